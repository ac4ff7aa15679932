"""Letting the players in on a secret."""

from ledger.deciding.draft import Draft, decider
from ledger.errors import Refused
from ledger.model.commands import Reveal
from ledger.model.outcomes import Revealed
from ledger.model.terms import action_of


@decider.register
def decide_reveal(reveal: Reveal, draft: Draft) -> None:
    """What the players are shown of the past follows from its standing in the story."""

    def check(who: str) -> None:
        if not draft[who].secret:
            raise Refused(f"{draft[who].name} is not hidden.", None, "not-allowed", "target")

    for who in draft.those_who(reveal.targets, check):
        draft.emit(Revealed(who))
    if not (wanted := reveal.of):
        return
    if not draft.world.stands(str(action_of(wanted))):
        raise Refused(f"#{action_of(wanted)} is not in the story.", None, "not-allowed", "target")
    for who, character in sorted(draft.world.board.items()):
        held = [
            *(each.secret for each in character.injuries),
            *(o.roll.secret for o in character.owed),
        ]
        for secret in dict.fromkeys(filter(None, held)):
            if wanted in (secret, str(action_of(secret))):
                draft.emit(Revealed(who, secret))
        if character.secret and wanted == str(action_of(who)):
            draft.emit(Revealed(who))

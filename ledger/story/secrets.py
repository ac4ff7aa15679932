"""What is secret today. A view of the past asks this too, so a revelation reaches back."""

from typing import TYPE_CHECKING

from ledger.model.commands import Add, Command, Reveal
from ledger.model.terms import action_of, index_of, secret_of

if TYPE_CHECKING:
    from ledger.story.story import Story


class Secrets:
    def __init__(self, story: "Story") -> None:
        self._story = story
        self._as_of = 0
        self._concealed: set[int] = set()
        self._known: dict[int, tuple[Command | None, set[str]]] = {}

    def hides(self, secret: str) -> bool:
        action = action_of(secret)
        return not self._about(action)[1] & {secret, str(action)}

    def kept_by(self, action: int) -> list[str]:
        command = self._about(action)[0]
        carried = filter(self.hides, command.carried_secrets(action)) if command else ()
        return [*self.made_by(action), *carried]

    def made_by(self, action: int) -> list[str]:
        """Less those that a newcomer only brought, which have nothing to do with one another."""
        command = self._about(action)[0]
        return [*filter(self.hides, command.secrets(action))] if command else []

    def cover(self, injury: str) -> bool:
        """A hidden character's old scars are seen when they are."""
        command = self._about(action := action_of(injury))[0]
        is_a_scar = isinstance(command, Add) and index_of(injury) <= len(command.recruits)
        return not is_a_scar and secret_of(injury) in self.kept_by(action)

    def _about(self, action: int) -> tuple[Command | None, set[str]]:
        """Its command, if it was ever a secret; and what has been revealed of it."""
        story = self._story
        if self._as_of != story.tip.seq:
            self._as_of, self._concealed, self._known = story.tip.seq, {*story.book.concealed}, {}
        if action not in self._concealed:
            return None, set()
        if action not in self._known:
            entry, tied = story.entry(action), map(story.entry, story.book.ties.get(action, ()))
            plays = (story.revision(each).play for each in tied if each and not each.undone)
            commands = (play.command for play in plays if play.state == "active")
            revealed = {each.of for each in commands if isinstance(each, Reveal) and each.of}
            self._known[action] = story.revision(entry).play.command if entry else None, revealed
        return self._known[action]

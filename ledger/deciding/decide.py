"""The one way in to the engine."""

from importlib import import_module
from pkgutil import iter_modules

from msgspec.structs import replace

from ledger.deciding import verbs
from ledger.deciding.draft import Draft, Supply, decider
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.reactions import is_due, react
from ledger.model.commands import BLANKS, Add
from ledger.model.outcomes import TimeApart, TimePassed
from ledger.model.records import Play
from ledger.model.world import World

# Importing a module registers its deciders.
for _module in iter_modules(verbs.__path__):
    import_module(f"{verbs.__name__}.{_module.name}")
_DECIDERS = {type(blank): decider.dispatch(type(blank)) for blank in BLANKS.values()}


def decide(world: World, action: int, play: Play, supply: Supply | None = None) -> Draft:
    """Raises Refused. A die that neither the play nor `supply` has is left owed."""
    draft = Draft(world, action, play.rolls, supply, play.injuries)
    draft.bonuses = play.bonuses
    if play.command.conceals and not isinstance(play.command, Add):
        draft.secret = draft.own_secret = f"{action}.1"
    _DECIDERS[type(play.command)](play.command, draft)
    if draft.changed and not isinstance(draft.outcomes[-1], TimePassed | TimeApart):
        about_one = isinstance(getattr(play.command, "target", None), str)
        for who in list(draft.changed):
            if is_due(draft, who):
                react(RuleContext(draft, who, shared=not about_one))
    if (
        draft.given
        and draft.given.keys() - play.injuries.keys()
        and play.injuries.keys() - draft.given.keys()
    ):
        # Some injuries have gone and others have come, so the new ones take the ids left free.
        kept = {source: id for source, id in play.injuries.items() if source in draft.given}
        return decide(world, action, replace(play, rolls=draft.rolls, injuries=kept))
    return draft

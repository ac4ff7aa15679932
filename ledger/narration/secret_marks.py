"""Which of an action's lines tell the GM what the players are not told."""

from collections.abc import Iterable
from itertools import groupby

from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.state import Character
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.narration.words import SECRET
from ledger.notation.text import listed

_SECRET_CAUSE = " (its cause is secret)"
# Their own words name no secret, and the players read them too.
_SYMPTOMS: dict[type, str] = {o.Died: _SECRET_CAUSE, o.Healed: " (a secret bears on this)"}


class SecretMarks:
    """Takes an action's changes in turn. If the `action` is a secret, its headline says so."""

    def __init__(self, world: World, action: int = 0) -> None:
        self.world, self.action = world, action
        self._within: dict[str, str | None] = {}

    def after(self, change: o.Change, before: Character | None) -> str:
        """What goes after its words."""
        if isinstance(change, o.Secretly):
            self._within[change.who] = change.secret
        if isinstance(change, o.Bled) and change.cause == "bleeding" and before:
            open_cuts = [each for each in before.injuries if each.bleeding]
            return _SECRET_CAUSE * bool(open_cuts and all(map(self.world.hides, open_cuts)))
        which = getattr(change, "injury", None) if before and before.burden.secrets else None
        injury = before.injury(which) if before and isinstance(which, str) else None
        secret = (injury and injury.secret) or self._within.get(change.who)
        in_the_headline = (
            secret and action_of(secret) == self.action and self.world.find(change.who)
        )
        if not secret or in_the_headline or isinstance(change, o.StatusChanged):
            return ""
        return _SYMPTOMS.get(type(change), SECRET) if self.world.secrets.hides(secret) else ""


def hidden_mark(world: World, command: c.Command) -> str:
    """For a headline, which the GM may be about to read aloud."""
    cast = filter(
        None, map(world.find, () if isinstance(command, c.Reveal) else c.cast_of(command))
    )
    names = [each.name for each in cast if world.hides(each)]
    return f" ({listed(names, most=4)} {'are' if names[1:] else 'is'} hidden)" if names else ""


def with_one_mark(phrases: Iterable[str], between: str) -> str:
    """Joins them. Several in a row that are marked share a mark."""
    told: list[str] = []
    for marked, run in groupby(phrases, key=lambda phrase: phrase.endswith(SECRET)):
        first, *more = run
        bare = between.join(each.removesuffix(SECRET) for each in (first, *more))
        told.append(f"[secret: {bare}]" if marked and more else first if marked else bare)
    return between.join(told)

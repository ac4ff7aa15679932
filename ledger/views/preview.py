"""What a correction changes: the gravest first."""

from collections.abc import Iterator
from functools import cached_property

from ledger.model.outcomes import Outcome, RollOwed
from ledger.narration.actions import tell
from ledger.narration.deeds import named
from ledger.narration.owing import how_to_settle
from ledger.narration.words import state_text
from ledger.notation.spans import span_text
from ledger.notation.voice import either, on_a_screen, plainly, without_ids
from ledger.story.recompute import Difference, Recomputation
from ledger.views.changes import FactChange, SheetChange, Turnabout, sheet_changes
from ledger.views.on_the_way import turnabout
from ledger.views.sheet import Sheet

_MOST_TOLD = 8


class Preview:
    """When `settling`, nothing was wrong, so the action is not shown as it was. Only a screen is
    told what changes `on_the_way`."""

    def __init__(self, walk: Recomputation, own: set[int], settling: bool) -> None:
        self.walk = walk
        self.own = own
        self.settling = settling
        self.changed: list[int] = []
        self.lapsed: list[int] = []
        self.on_the_way: list[Turnabout] = []
        self._own: list[list[str]] = []
        self._later: list[list[str]] = []
        self._lapses: list[list[str]] = []
        self._owed: list[list[str]] = []

    def see(self, difference: Difference) -> None:
        action, _, was, now = difference
        old, new = self.walk.old, self.walk.new
        if on_a_screen() and (turn := turnabout(self.walk, difference, action in self.own)):
            self.on_the_way.append(turn)
        if action in self.own and now.play.state != "active":
            self._own.append([f"#{action} {named(now.play, old)}: {state_text(now.play.state)}"])
        elif action in self.own:
            earlier = (
                [f"#{action} was: {named(was.play, old)}"] if was and not self.settling else []
            )
            lines = self._unsettled(difference)
            self._own.append(lines if on_a_screen() else earlier + _told(f"#{action} is: ", lines))
        elif now.play.state == "lapsed":
            self.lapsed.append(action)
            why = plainly(now.play.lapse or "")
            self._lapses.append([f"  #{action} {named(now.play, old)}: {why}"])
        elif was:
            self.changed.append(action)
            before, after = tell(old, action, was), tell(new, action, now)
            gone = [f"    was: {line}" for line in before if line not in after]
            come = [f"    now: {line}" for line in after if line not in before]
            told = gone + come or ["    it is told as before; only a count behind it differs"]
            self._later.append([f"  #{action} {named(now.play, old)}", *told])
        owed_before = _owed_in(was.outcomes if was else [])
        for place, owed in _owed_in(now.outcomes).items():
            if place not in owed_before and action not in self.own:
                name = new.name_of(owed.who)
                self._owed.append([f"  #{action} {name}: {how_to_settle(now.play, name, owed)}"])

    def opening(self) -> list[str]:
        """The corrected actions themselves."""
        return list(_section(None, self._own))

    def clock(self) -> list[str]:
        shift = self.walk.new.clock - self.walk.old.clock
        moved = f"The clock moves {'on' if shift > 0 else 'back'} by {span_text(abs(shift))}"
        return [moved] if shift else []

    def consequences(self) -> list[str]:
        return [
            *(as_things_stand(self.changes) or ["As things stand now, no sheet changes"]),
            *_section("Lapses:", self._lapses),
            *_section("Rolls now owed:", self._owed),
            *_section("Later actions that change:", self._later),
        ]

    def killed(self) -> list[Sheet]:
        """The player characters who were alive, and would be dead."""
        dead = (change.after for change in self.changes if change.kills)
        return [sheet for sheet in dead if sheet and not sheet.npc]

    @cached_property
    def changes(self) -> list[SheetChange]:
        return sheet_changes(self.walk.old, self.walk.new)

    def _unsettled(self, difference: Difference) -> list[str]:
        """The action's lines, less the reminders of saves that a later `save` has made."""
        action, _, was, now = difference
        board = self.walk.story.world.board.values()
        owing = {owed.roll.shot for each in board for owed in each.owed if owed.action == action}
        made = {e.roll.shot for e in _owed_in(was.outcomes if was else []).values()} - owing
        kept = [
            e
            for e in now.outcomes
            if not (isinstance(e, RollOwed) and e.save and e.roll.shot in made)
        ]
        return tell(self.walk.new, action, now._replace(outcomes=kept))


def as_things_stand(changes: list[SheetChange]) -> list[str]:
    return list(_section("As things stand now:", list(map(_change, changes)), most=40))


def gravest(changes: list[SheetChange]) -> list[str]:
    facts = sorted(
        ((fact, change.name) for change in changes for fact in change.facts),
        key=lambda pair: pair[0].rank,
    )
    told = [[f"  {name}, {_fact(fact)}"] for fact, name in facts if fact.rank < 2]
    return list(_section("Above all:", told))


def _change(change: SheetChange) -> list[str]:
    if not (change.before and change.after):
        return [f"  {change.name}", f"    is {'now' if change.after else 'no longer'} in the story"]
    return [f"  {change.name}", *(f"    {_fact(fact)}" for fact in change.facts)]


def _fact(fact: FactChange) -> str:
    return (
        f"{without_ids(fact.what)}: {fact.was or 'none'} {either('->', '→')} {fact.now or 'none'}"
    )


def _told(opening: str, lines: list[str]) -> list[str]:
    return [opening + lines[0], *(f"  {line}" for line in lines[1:])]


def _owed_in(outcomes: list[Outcome]) -> dict[tuple[str, str, int], RollOwed]:
    return {(e.who, e.roll.kind, e.roll.shot): e for e in outcomes if isinstance(e, RollOwed)}


def _section(title: str | None, blocks: list[list[str]], most: int = _MOST_TOLD) -> Iterator[str]:
    if blocks and title:
        yield title
    yield from (line for block in blocks[:most] for line in block)
    if len(blocks) > most:
        yield f"  and {len(blocks) - most:,} more"

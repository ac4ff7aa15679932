"""What a correction changes: the gravest first."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.model.outcomes import Outcome, RollOwed
from ledger.model.state import OwedRoll
from ledger.narration import shot_lines
from ledger.narration.actions import tell
from ledger.narration.spelling import spell
from ledger.narration.words import pace_text, signed
from ledger.notation.spans import clock_text, span_text
from ledger.notation.text import listed, spoken
from ledger.story.recompute import Difference, Recomputation
from ledger.views.sheet import Sheet, sheet_of

_MOST_TOLD = 8


class Preview:
    def __init__(self, walk: Recomputation, own: set[int]) -> None:
        self.walk = walk
        self.own = own
        self.changed: list[int] = []
        self.lapsed: list[int] = []
        self._own: list[list[str]] = []
        self._later: list[list[str]] = []
        self._lapses: list[list[str]] = []
        self._owed: list[list[str]] = []

    def see(self, difference: Difference) -> None:
        action, _, was, now = difference
        old, new = self.walk.old, self.walk.new
        if action in self.own and now.play.state != "active":
            self._own.append([f"#{action} {spell(now.play, old)}: {now.play.state}"])
        elif action in self.own:
            earlier = [f"#{action} was: {spell(was.play, old)}"] if was else []
            self._own.append(earlier + _told(f"#{action} is: ", self._unsettled(difference)))
        elif now.play.state == "lapsed":
            self.lapsed.append(action)
            self._lapses.append([f"  #{action} {spell(now.play, old)}: {now.play.lapse}"])
        elif was:
            self.changed.append(action)
            before, after = tell(old, action, was), tell(new, action, now)
            gone = [f"    was: {line}" for line in before if line not in after]
            come = [f"    now: {line}" for line in after if line not in before]
            told = gone + come or ["    the rest that counts towards healing, or a save's terms"]
            self._later.append([f"  #{action} {spell(now.play, old)}", *told])
        owed_rolls = _owed_rolls(was.outcomes) if was else []
        for who, owed in _owed_rolls(now.outcomes):
            if (who, owed) not in owed_rolls and action not in self.own:
                line = shot_lines.owed(now.play, new.board[who], owed).removeprefix("Owed: ")
                self._owed.append([f"  #{action} {new.name_of(who)}: {line}"])

    def _unsettled(self, difference: Difference) -> list[str]:
        """The action's lines, less the reminders of saves that a later `save` has settled."""
        action, _, was, now = difference
        board = self.walk.story.world.board.values()
        owing = {owed.shot for character in board for owed in character.owed}
        settled = {owed.shot for _, owed in _owed_rolls(was.outcomes if was else [])} - owing
        kept = [
            e
            for e in now.outcomes
            if not (isinstance(e, RollOwed) and e.owed.stakes and e.owed.shot in settled)
        ]
        return tell(self.walk.new, action, now._replace(outcomes=kept))

    def lines(self) -> list[str]:
        return [
            *_section(None, self._own),
            *self._present(),
            *_section("Lapses:", self._lapses),
            *_section("Rolls now owed:", self._owed),
            *_section("Later actions that change:", self._later),
        ]

    def _present(self) -> Iterator[str]:
        old, new = self.walk.old, self.walk.new
        if shift := new.clock - old.clock:
            yield f"The clock moves {'on' if shift > 0 else 'back'} by {span_text(abs(shift))}"
        touched = []
        for who in {**old.board, **old.bench, **new.board, **new.bench}:
            was, now = old.find(who), new.find(who)
            if was and now and was.died_at is not None and now.died_at == was.died_at + shift:
                was = replace(was, died_at=now.died_at)
            if was != now or (who in old.board) != (who in new.board):
                before = sheet_of(old, was) if was else None
                after = sheet_of(new, now) if now else None
                if found := sorted(_contrast(before, after), key=lambda line: line[0]):
                    name = new.name_of(who) if now else old.name_of(who)
                    touched.append((found[0][0], [f"  {name}", *(f"    {t}" for _, t in found)]))
        touched.sort(key=lambda each: each[0])
        if touched:
            yield from _section("As things stand now:", [lines for _, lines in touched], most=40)
        else:
            yield "As things stand now, no sheet changes"


def _told(opening: str, lines: list[str]) -> list[str]:
    return [opening + lines[0], *(f"  {line}" for line in lines[1:])]


def _owed_rolls(outcomes: list[Outcome]) -> list[tuple[str, OwedRoll]]:
    return [
        (e.who, OwedRoll(e.owed.shot, e.owed.roll)) for e in outcomes if isinstance(e, RollOwed)
    ]


def _section(title: str | None, blocks: list[list[str]], most: int = _MOST_TOLD) -> Iterator[str]:
    if blocks and title:
        yield title
    yield from (line for block in blocks[:most] for line in block)
    if len(blocks) > most:
        yield f"  and {len(blocks) - most:,} more"


def _contrast(before: Sheet | None, after: Sheet | None) -> Iterator[tuple[int, str]]:
    """Each with its rank: deaths are 0, permanent injuries 1, and the rest 2."""
    if before is None or after is None:
        yield 1, "is now in the story" if after else "is no longer in the story"
        return
    old, new = _facts(before), _facts(after)
    for what in old | new:
        if old.get(what) != new.get(what):
            rank = int(what != "status" or "dead" not in (before.status, after.status))
            rank += bool(rank and not what.startswith("permanent"))
            yield rank, f"{what}: {old.get(what) or 'none'} -> {new.get(what) or 'none'}"


def _facts(sheet: Sheet) -> dict[str, str]:
    died = "" if sheet.died_at is None else f" ({clock_text(sheet.died_at)})"
    facts = {
        "status": sheet.status + died,
        "name": sheet.name,
        "place": "dismissed" if sheet.dismissed else "on the board",
        "plays as": "NPC" if sheet.npc else "player character",
        "body": sheet.body,
        **{name: f"{pool.current}/{pool.max}" for name, pool in sheet.pools.items()},
        **{name: str(number) for name, number in sheet.stats.items()},
        **{f"armour, {part}": str(points) for part, points in sheet.armour.items()},
        "penalties": ", ".join(sorted(signed(sheet.penalties))),
        "abilities": ", ".join(sorted(signed(sheet.abilities))),
        "movement": pace_text(sheet.movement),
        "bleeding": f"{sheet.bleeding} a minute" if sheet.bleeding else "",
        "conditions": ", ".join(sheet.conditions),
        "aim": f"{sheet.aim.to_hit:+} to hit" if sheet.aim else "",
        "owes": listed(f"{owed.roll} for #{owed.action}" for owed in sheet.owed),
    }
    for injury in sheet.injuries:
        name = f"injury {injury.id}, {spoken(injury.location or 'ruling')}"
        if injury.permanent:
            facts[f"permanent {name}"] = injury.permanent
        if injury.temporary:
            facts[name] = injury.temporary
    return facts

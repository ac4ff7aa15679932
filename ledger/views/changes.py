"""How the sheets differ between a campaign without an action and the same campaign with it."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.world import World
from ledger.narration.words import signed
from ledger.notation.calendar import Dates
from ledger.notation.spans import span_ahead, span_text
from ledger.notation.text import listed
from ledger.notation.voice import either, label, on_a_screen
from ledger.views.facts import countdown, facts_of, stage_text, unhelped, upcoming
from ledger.views.sheet import Sheet, sheet_of


class FactChange(Struct):
    """`rank` is 0 for a death, 1 for what is permanent, and 2 for the rest.

    One that hangs on a die which the ledger has yet to roll is not `known`.
    """

    rank: int
    what: str
    was: str | None
    now: str | None
    known: bool = True


class SheetChange(Struct, dict=True):
    """A sheet is None where the character is not in the story. The gravest facts come first."""

    name: str
    before: Sheet | None
    after: Sheet | None
    facts: list[FactChange]

    @cached_property
    def worlds(self) -> tuple[World, World] | None:
        """Those that the sheets are of, once they are set. They are no part of its data."""
        return None

    @property
    def who(self) -> str:
        return next(sheet.id for sheet in (self.before, self.after) if sheet)

    @property
    def kills(self) -> bool:
        was_dead = self.before is not None and self.before.status == "dead"
        return self.after is not None and self.after.status == "dead" and not was_dead

    @property
    def maims(self) -> bool:
        return any(fact.what.startswith("permanent") and fact.now for fact in self.facts)


class Turnabout(Struct, frozen=True):
    """What a correction changes in one action, which `deed` names. `rank` is as for a fact."""

    rank: int
    action: int
    session: int | None
    deed: str
    text: str


def sheet_changes(old: World, new: World, countdowns: bool = True) -> list[SheetChange]:
    """The gravest first. A death that has only moved with the clock is no change."""
    changes, shift = [], new.clock - old.clock
    ruled_otherwise = old.rules is not new.rules and old.rules != new.rules
    for who in {**old.board, **old.bench, **new.board, **new.bench}:
        was, now = old.find(who), new.find(who)
        if was and now and was.died_at is not None and now.died_at == was.died_at + shift:
            was = replace(was, died_at=now.died_at)
        present = who in new.board
        if was != now or (who in old.board) != present or (ruled_otherwise and present):
            before = sheet_of(old, was) if was else None
            after = sheet_of(new, now) if now else None
            contrast = _contrast(before, after, new.dates, countdowns)
            if facts := sorted(contrast, key=lambda fact: fact.rank):
                name = (new if now else old).name_of(who)
                changes.append(SheetChange(name, before, after, facts))
                changes[-1].worlds = old, new
    return sorted(changes, key=lambda change: change.facts[0].rank)


def _contrast(
    before: Sheet | None, after: Sheet | None, dates: Dates, countdowns: bool
) -> Iterator[FactChange]:
    if before is None or after is None:
        yield FactChange(1, "in the story", "yes" if before else "no", "yes" if after else "no")
        return
    old, new = _facts(before, dates, countdowns), _facts(after, dates, countdowns)
    for what in old | new:
        if old.get(what, "") != new.get(what, ""):
            death = what == "status" and "dead" in (before.status, after.status)
            rank = 0 if death else 1 if what.startswith("permanent") else 2
            yield FactChange(rank, what, old.get(what) or None, new.get(what) or None)


def _facts(sheet: Sheet, dates: Dates, countdowns: bool) -> dict[str, str]:
    sheet = sheet if countdowns else replace(sheet, given={})
    died = "" if sheet.died_at is None else f" ({dates.moment(sheet.died_at)})"
    facts = {
        "status": either("ok", "conscious") if sheet.status == "ok" else sheet.status + died,
        "name": sheet.name,
        "place": "dismissed" if sheet.dismissed else "on the board",
        "plays as": either("NPC", "foe") if sheet.npc else "player character",
        "body": sheet.body,
        "to the players": "hidden" if sheet.secret else "in sight",
        "points kept": "elsewhere" if sheet.elsewhere else "here",
        **{label(name): f"{pool.current}/{pool.max}" for name, pool in sheet.pools.items()},
        **{label(name): str(number) for name, number in sheet.stats.items()},
        **{label(name): ", ".join(words) for name, words in sheet.lists.items()},
        **{f"armour, {label(part)}": str(points) for part, points in sheet.armour.items()},
        "penalties": ", ".join(sorted(signed(sheet.penalties))),
        **{fact.label: ", ".join(sorted(fact.value.split(", "))) for fact in facts_of(sheet)},
        "also in secret": ", ".join(sheet.also_in_secret),
        "aim": f"{sheet.aim.to_hit:+} to hit" if sheet.aim else "",
        "owes": listed(f"{owed.name} for #{owed.action}" for owed in sheet.owed),
    }
    # A tile shows these, so one that differs in them must be previewed.
    if countdowns and on_a_screen():
        facts |= {unhelped(sheet): ", ".join(countdown(sheet)), "next": "; ".join(upcoming(sheet))}
    if countdowns and sheet.ahead:
        facts["ahead of the others by"] = span_text(sheet.ahead)
    for injury in sheet.injuries:
        ill = injury.kind == "affliction" and on_a_screen()
        name = f"affliction, {injury.title}" if ill else f"injury {injury.id}, {injury.title}"
        if injury.for_good:
            facts[f"permanent injury {injury.id}, {injury.lasting_title}"] = (
                injury.permanent or "a scar"
            )
        if injury.healing:
            told = filter(None, [stage_text(injury), injury.temporary])
            facts[name] = ", ".join(told) or "not yet healed"
        if countdowns and injury.next_at is not None:
            facts[f"{name}, next"] = f"{injury.next} in {span_ahead(injury.next_at - sheet.clock)}"
        if countdowns and injury.fatal_at is not None:
            facts[f"{name}, fatal in"] = span_text(injury.fatal_at - sheet.clock)
        wait = (injury.heals_at or sheet.clock) - sheet.clock
        if countdowns and (injury.name or on_a_screen()) and wait > 0:
            facts[f"{name}, heals in"] = span_ahead(wait)
        facts[f"{name}, hidden from the players"] = "yes" * injury.secret
        facts[f"{name}, aid"], facts[f"{name}, story"] = injury.aid or "", injury.story or ""
    return facts

"""An owed roll as its player is asked for it: what it is for, and what they need."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ledger.actions.unit_of_work import Transaction
from ledger.deciding.decide import decide
from ledger.errors import Refused
from ledger.model.outcomes import Died
from ledger.model.records import Rolled
from ledger.model.state import OwedRoll
from ledger.model.terms import NeededRoll
from ledger.narration.words import roll_name, total_wanted
from ledger.notation.dice import parse_dice
from ledger.notation.text import capital, listed
from ledger.rules.looks import look_of_check
from ledger.rules.ranges import range_text
from ledger.sharing.witnessed import deed_for_players
from ledger.story.lookup import standing_offer
from ledger.story.story import Story
from ledger.views.workings import Working, supposed, working_of

_MOST_TOTALS = 1_000


class Needed(Struct):
    """`hope` is what the die must show, such as "12 or more". `terms` say why, and the `fatal`
    totals would kill them. What they have `offered` waits for the GM."""

    id: str
    action: int
    title: str
    name: str
    dice: str
    wants: str
    cause: str
    offered: int | None
    hope: str = ""
    terms: list[str] = []
    fatal: list[int] = []


def needed(txn: Transaction, owed: OwedRoll) -> Needed:
    story, need = txn.story, owed.roll
    cause = story.entry(owed.action) and deed_for_players(next(story.scenes(owed.action)))
    offered = standing_offer(story, owed)
    dice = parse_dice(owed.dice or "").text
    name = f"{owed.save.name} save" if owed.save else roll_name(need)
    shown = Needed(
        owed.id, owed.action, _title(need, name, dice), name, dice, total_wanted(dice),
        cause or "", offered.total if offered else None,
    )  # fmt: skip
    with suppress(Refused):
        _explain(shown, story, need)
    return shown


def _title(need: NeededRoll, name: str, dice: str) -> str:
    if name == "roll":
        return f"Roll {dice}"
    if need.kind not in ("save", "check"):
        return f"Roll for {name}"
    name = name if name.endswith(("save", "check")) else f"{name} check"
    return f"Roll {'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def _explain(shown: Needed, story: Story, need: NeededRoll) -> None:
    """What it is against is the same whatever the die shows, so any total will do."""
    action, purpose = shown.action, shown.id.partition(":")[2]
    _, play, _, world = scene = next(story.whole.scenes(action))
    totals = parse_dice(shown.dice).totals
    would = supposed(story, scene, purpose, Rolled(shown.dice, totals[0]))
    if working := working_of(action, would, purpose, world):
        shown.terms += _terms(working.seen_in(world))
    grade = decide(world, action, play).grading.get(purpose)
    if not grade or len(totals) > _MOST_TOTALS:
        return
    by_grade: dict[object, list[int]] = {}
    for total in totals:
        by_grade.setdefault(grade(total), []).append(total)
    for some in by_grade.values():
        would = supposed(story, scene, purpose, Rolled(shown.dice, some[0]))
        # Whatever else that action does to them counts too, such as the round's other damage.
        died = [each.who for each in would.outcomes if isinstance(each, Died)]
        shown.fatal += some if (need.roller or need.about) in died else []
    if need.kind in ("save", "check"):
        look = look_of_check(world.rules, need.what.partition(" (")[0])
        if passing := [n for n in totals if grade(n) is True or grade(n) in look.passes]:
            shown.hope = _hope(passing, totals)
        elif need.kind == "check":
            shown.terms += _grades(by_grade)
        shown.terms += filter(None, [look.help])
    if shown.fatal:
        shown.terms.append(f"If it shows {_hope(sorted(shown.fatal), totals)}, you die.")


def _terms(working: Working) -> Iterator[str]:
    if particulars := working.name.partition(" (")[2].rstrip(")"):
        yield f"{capital(particulars)}."
    added = listed(f"{amount:+} for {what}" for what, amount in working.added)
    if working.target is not None:
        (source, _), *others = working.against
        why = f" ({source})" if source != "the rules" and not others else ""
        yield f"Against {working.target}{why}" + (f", with {added}." if added else ".")
    elif added:
        yield f"With {added}."


def _runs(totals: list[int]) -> list[tuple[int, int]]:
    firsts, lasts = ([n for n in totals if n + step not in totals] for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _hope(passing: list[int], totals: Sequence[int]) -> str:
    low, high = passing[0], passing[-1]
    if len(passing) > 1 and passing == [n for n in totals if low <= n <= high]:
        if high == totals[-1]:
            return f"{low} or more"
        if low == totals[0]:
            return f"{high} or less"
    return listed((range_text(*run) for run in _runs(passing)), "or")


def _grades(by_grade: dict[object, list[int]]) -> Iterator[str]:
    for name, some in by_grade.items():
        yield f"{listed((range_text(*run) for run in _runs(some)), 'or')}: {name}."

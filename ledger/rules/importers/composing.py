"""A ruleset file around an imported table."""

import tomlkit
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import Dice
from ledger.notation.files import Place
from ledger.notation.text import listed, slug
from ledger.rules.importers.found import COMMON_DICE, Found, FoundRow, fitting_die
from ledger.rules.importers.parts import part_names, says_more
from ledger.rules.loading import examine, load, source_of
from ledger.rules.schema import FORMAT, Row, Table
from ledger.rules.to_toml import table_toml

_GUIDE = """\
# A row's note is shown on a hit, and does nothing else. To have the ledger track an effect, add
# keys to the row, such as:
#   penalties = { physical = -2 }    permanent = { physical = -1 }    lasts = "3d"
#   conditions = ["limping"]         movement = 0.5                   bleed = 1
#   multiplier = 2                   threshold = 10                   to_hit = -4
# Then `injury-ledger rules check` this file.
"""
_INJURY_GUIDE = """\
# A row's note is shown with the injury, and does nothing else. To have the ledger track an effect,
# add keys to the row, such as:
#   part = "left-leg"       penalties = { climbing = -2 }    conditions = ["limping"]
#   lasts = "2d6 days"      lasts = "for good"               movement = 0.5
#   lost = true             fatal_in = "10 minutes"          cured_by = ["surgery"]
# Then `injury-ledger rules check` this file.
"""


def rows_of(found: Found) -> list[Row]:
    names = part_names([row.label for row in found.rows])
    return [_row(row, part) for row, part in zip(found.rows, names, strict=True)]


def _row(row: FoundRow, part: str) -> Row:
    prose = says_more(row.label, part)
    note = " ".join(filter(None, [row.label if prose else "", row.note]))
    return Row(part, (row.low, row.high), "" if prose else row.label, note)


def playable_die(found: Found, dice: Dice) -> Dice:
    """A guessed die must be beyond doubt, and a stated one gives way only to an exact fit."""
    faults, fitting = found.faults(dice), fitting_die(found.rows)
    doubtful = not found.whole or found.open_ended or dice.bonus not in (0, -1)
    if not faults and found.die is None and doubtful:
        raise Refused(
            f"{found.name} names no die, and {dice.text} is only guessed from its rows.",
            "see what was understood without --out, then say which with --die.",
        )
    if not faults:
        return dice
    one_off = fitting and abs(len(fitting.totals) - len(dice.totals)) == 1 and found.whole
    if fitting and one_off and fitting.text in COMMON_DICE and not found.faults(fitting):
        return fitting
    said = listed([fault.rstrip(".") for fault in faults], most=5)
    raise Refused(
        f"{found.name} cannot be played as it stands: {said}.",
        "mend those rows in the file; or, if the die is wrong, give --die.",
    )


def compose(found: Found, dice: Dice, base: Place) -> str:
    """The base loses its tables of locations, and the limbs that they named."""
    table = Table(found.name[: limits.NAME], dice.text, tuple(rows_of(found)))
    document = _on_the_base(base, table.name, keeping=load(base).injury_tables)
    document.get("thresholds", {}).pop("limbs", None)
    return _sound(document, _GUIDE, table)


def compose_injuries(
    title: str, dice: Dice, rows: list[Row], base: Place, when: tuple[str, ...]
) -> str:
    """It replaces the one table that the base rolls on a hit, and is rolled as that was."""
    rules = load(base)
    table, kept = Table(title[: limits.NAME], dice.text, tuple(rows)), rules.tables
    if len(rolled := [each for each in rules.injury_tables if each.when]) == 1:
        table = replace(rolled[0], die=dice.text, rows=table.rows)
        kept = tuple(each for each in kept if each is not rolled[0])
    document = _on_the_base(base, title[: limits.NAME], kept)
    document["format"] = FORMAT
    return _sound(document, _INJURY_GUIDE, replace(table, when=when, test=True) if when else table)


def _on_the_base(base: Place, title: str, keeping: tuple[Table, ...]) -> tomlkit.TOMLDocument:
    """It keeps its own comments."""
    rules, document = load(base), tomlkit.parse(source_of(base))
    for index in reversed(range(len(rules.tables))):
        if rules.tables[index] not in keeping:
            del document["tables"][index]
    if not keeping:
        document.pop("tables", None)
    document["name"] = slug(title)[: limits.NAME] or "house-rules"
    document["about"] = f"{title}, on the rules of {rules.name}."
    return document


def _sound(document: tomlkit.TOMLDocument, guide: str, table: Table) -> str:
    source = f"{tomlkit.dumps(document).rstrip()}\n\n{guide}{table_toml(table)}"
    if faults := examine(source)[1]:
        raise Refused(f"{table.name} does not make a sound ruleset: {faults[0]}")
    return source

"""A ruleset file around an imported table."""

from collections import Counter

import tomlkit
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.notation.dice import Dice
from ledger.notation.files import Place
from ledger.notation.text import key, listed, slug
from ledger.notation.voice import either
from ledger.rules.importers.found import COMMON_DICE, Found, FoundRow, fitting_die
from ledger.rules.importers.parts import part_names, says_more
from ledger.rules.loading import examine, load, source_of
from ledger.rules.schema import Row, Table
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
            either(
                "see what was understood without “Out”, then say which with “Die”.",
                "say which under “Die”.",
            ),
        )
    if not faults:
        return dice
    one_off = fitting and abs(len(fitting.totals) - len(dice.totals)) == 1 and found.whole
    if fitting and one_off and fitting.text in COMMON_DICE and not found.faults(fitting):
        return fitting
    said = listed([fault.rstrip(".") for fault in faults], most=5)
    raise Refused(
        f"{found.name} cannot be played as it stands: {said}.",
        "mend those rows in the file; or, if the die is wrong, give “Die”.",
    )


def as_table(found: Found, dice: Dice, rows: list[Row]) -> Table:
    return Table(found.name[: limits.NAME], dice.text, tuple(rows))


def compose(tables: list[Table], base: Place) -> str:
    """The base loses its tables of locations, and the limbs that they named.

    Where there are several, `--from` picks one by a word of its name.
    """
    document = _on_the_base(base, tables[0].name, keeping=load(base).injury_tables)
    document.get("thresholds", {}).pop("limbs", None)
    tables = _told_apart(tables)
    if tables[1:]:
        words = [slug(table.name).split("-") for table in tables]
        shared = set.intersection(*map(set, words))
        sides = part_names(
            [" ".join(w for w in each if w not in shared) or "main" for each in words]
        )
        tables = [replace(table, sides=(side,)) for table, side in zip(tables, sides, strict=True)]
    return _sound(document, _GUIDE, tables)


def compose_injuries(tables: list[Table], base: Place, when: tuple[str, ...]) -> str:
    """The first replaces the one table that the base rolls on a hit, and is rolled as that was."""
    rules, (first, *others) = load(base), _told_apart(tables)
    title, kept = first.name, rules.tables
    if len(rolled := [each for each in rules.injury_tables if each.when]) == 1:
        first = replace(rolled[0], die=first.die, rows=first.rows)
        kept = tuple(each for each in kept if each is not rolled[0])
    document = _on_the_base(base, title, kept)
    document["format"] = max(rules.format, 2)  # the first with injury tables
    first = replace(first, when=when, test=True) if when else first
    return _sound(document, _INJURY_GUIDE, [first, *others])


def _told_apart(tables: list[Table]) -> list[Table]:
    names = Counter(key(table.name) for table in tables)
    return [
        replace(table, name=f"{table.name[:90]} {n}") if names[key(table.name)] > 1 else table
        for n, table in enumerate(tables, 1)
    ]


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
    document.get("screen", {}).pop("title", None)
    return document


def _sound(document: tomlkit.TOMLDocument, guide: str, tables: list[Table]) -> str:
    source = f"{tomlkit.dumps(document).rstrip()}\n\n{guide}" + "\n".join(map(table_toml, tables))
    if faults := examine(source)[1]:
        raise Refused(f"{tables[0].name} does not make a sound ruleset: {faults[0]}")
    return source

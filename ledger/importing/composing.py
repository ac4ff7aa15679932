"""A ruleset file around an imported table."""

import tomlkit

from ledger import limits
from ledger.errors import Refused
from ledger.importing.found import Found, FoundRow, fitting_die
from ledger.importing.parts import part_names, says_more
from ledger.notation.dice import Dice
from ledger.notation.files import Place
from ledger.notation.text import listed, slug
from ledger.rules.loading import examine, load, source_of
from ledger.rules.schema import Row, Table
from ledger.rules.writing import table_toml

_COMMON_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100")
_GUIDE = """\
# A row's note is shown on a hit, and does nothing else. To have the ledger track an effect, add
# keys to the row, such as:
#   penalties = { physical = -2 }    permanent = { physical = -1 }    lasts = "3d"
#   conditions = ["limping"]         movement = 0.5                   bleed = 1
#   multiplier = 2                   threshold = 10                   to_hit = -4
# Then `injury-ledger rules check` this file.
"""


def rows_of(found: Found) -> list[Row]:
    names = part_names([row.label for row in found.rows])
    return [_row(row, part) for row, part in zip(found.rows, names, strict=True)]


def _row(row: FoundRow, part: str) -> Row:
    prose = says_more(row.label, part)
    note = " ".join(filter(None, [row.label * prose, row.note]))
    return Row(part, (row.low, row.high), "" if prose else row.label, note)


def playable_die(found: Found, dice: Dice) -> Dice:
    """A slip in the stated die is put right only where the rows fill a common one exactly."""
    faults, fitting = found.faults(dice), fitting_die(found.rows)
    if not (found.die or found.whole or dice.text in _COMMON_DICE or len(dice.sides) > 1):
        faults.append("a row is left out, and the die is only guessed from the rest")
    if not faults:
        return dice
    if fitting and fitting.text in _COMMON_DICE and not found.faults(fitting):
        return fitting
    said = listed([fault.rstrip(".") for fault in faults], most=5)
    raise Refused(
        f"{found.name} cannot be played as it stands: {said}.",
        "mend those rows in the file, and import it again.",
    )


def compose(found: Found, dice: Dice, base: Place) -> str:
    """The base keeps its own comments, and loses its tables and the limbs that they named."""
    base_name, title = load(base).name, found.name[: limits.NAME]
    document = tomlkit.parse(source_of(base))
    del document["tables"]
    document.get("thresholds", {}).pop("limbs", None)
    document["name"] = slug(title)[: limits.NAME] or "house-rules"
    document["about"] = f"{title}, on the rules of {base_name}."
    table = table_toml(Table(title, dice.text, tuple(rows_of(found))))
    source = f"{tomlkit.dumps(document).rstrip()}\n\n{_GUIDE}{table}"
    if faults := examine(source)[1]:
        raise Refused(f"{found.name} does not make a sound ruleset: {faults[0]}")
    return source

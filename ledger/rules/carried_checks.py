"""`rules check`, for the steps and formulas that injuries bring with them from another campaign."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.rules.checking import faults_in
from ledger.rules.schema import FORMAT, Affliction, Row, Ruleset, Table

_OURS = re.compile(r'"carried (\d+)[^:]*: (.*)', re.DOTALL)


def carried_faults(
    rules: Ruleset, carried: Sequence[tuple[Row, Affliction | None]]
) -> dict[int, str]:
    """The first fault of each that has one, by its place. A name that these rules lack is none,
    since what reads it then comes to nothing, as it does after a change of rules."""
    names = [f"carried {number}" for number in range(len(carried))]
    tables, courses = [], []
    for name, (row, course) in zip(names, carried, strict=True):
        tables.append(Table(name, "d2", (replace(row, roll=(1, 2), injury=name),)))
        courses += [replace(course, name=name)] if course else []
    trial = replace(
        rules, format=FORMAT, tables=(*rules.tables, *tables), afflictions=tuple(courses)
    )
    found: dict[int, str] = {}
    for fault in faults_in(trial):
        if (ours := _OURS.search(fault)) and not ours[2].lower().startswith("there is no "):
            found.setdefault(int(ours[1]), ours[2])
        elif fault.startswith(("A ruleset can have", "tables: more than")):
            return dict.fromkeys(range(len(carried)), "there are too many such injuries.")
    return found

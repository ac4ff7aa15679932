"""`rules check`, for the steps and formulas that injuries bring with them from another campaign."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.rules.checking import faults_in
from ledger.rules.schema import FORMAT, Affliction, Row, Ruleset, Table

InjuryRules = tuple[Row, Affliction | None]
_LACKED = re.compile(r'there is no [^"]*"(.*?)"', re.IGNORECASE)
_OURS = re.compile(r'"carried (\d+)[^:]*: (.*)', re.DOTALL)


class Findings(NamedTuple):
    """A name that the rules are `lacking` is no fault: what reads it comes to nothing, as it does
    after a change of rules."""

    faults: list[str]
    lacking: list[str]


def check_carried(rules: Ruleset, carried: Sequence[InjuryRules]) -> list[Findings]:
    tables, courses = [], []
    for number, (row, course) in enumerate(carried):
        name = f"carried {number}"
        tables.append(Table(name, "d2", (replace(row, roll=(1, 2), injury=name),)))
        courses += [replace(course, name=name)] if course else []
    trial = replace(
        rules, format=FORMAT, tables=(*rules.tables, *tables), afflictions=tuple(courses)
    )
    found = [Findings([], []) for _ in carried]
    for fault in faults_in(trial) if carried else ():
        if fault.startswith(("A ruleset can have", "tables: more than")):
            return [Findings(["there are too many such injuries."], []) for _ in carried]
        if (ours := _OURS.search(fault)) and int(ours[1]) < len(found):
            lacked, findings = _LACKED.match(ours[2]), found[int(ours[1])]
            (findings.lacking if lacked else findings.faults).append(
                lacked[1] if lacked else ours[2]
            )
    return found

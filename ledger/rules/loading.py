"""Rulesets from TOML: built in, or a user's file."""

import tomllib
from importlib.resources import files
from pathlib import Path

from ledger.errors import Refused
from ledger.notation.files import Place, Uploaded, read_text
from ledger.notation.text import counted, key, listed, nearest, quoted
from ledger.rules.checking import faults_in
from ledger.rules.doubts import doubts_in
from ledger.rules.schema import FORMAT, Ruleset
from ledger.rules.shape_checks import shaped

_BUILT_IN = files("ledger.rules") / "builtin"


def built_in() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _BUILT_IN.iterdir())


def source_of(name_or_file: Place) -> str:
    name = key(str(name_or_file))
    if isinstance(name_or_file, Uploaded):
        return read_text(name_or_file)
    if name in built_in():
        return (_BUILT_IN / f"{name}.toml").read_text(encoding="utf-8")
    if Path(name).name == Path(name).stem and not Path(name_or_file).exists():
        raise Refused(
            f"{quoted(name_or_file)} is neither a built-in ruleset nor a file.",
            nearest(name, built_in()) or f"the built-in ones are {listed(built_in())}.",
        )
    return read_text(name_or_file)


def examine(source: str, to_play: bool = False) -> tuple[Ruleset | None, list[str]]:
    """As much of the ruleset as stands, and every fault in it; or those that bar it from play."""
    try:
        raw = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        return None, [f"not valid TOML: {error}"]
    if isinstance(version := raw.get("format"), int) and not 0 < version <= FORMAT:
        return None, [
            f"format: this release reads formats up to {FORMAT}, not {version}; upgrade it."
        ]
    faults: list[str] = []
    if raw.keys() == {"tables"} and isinstance(raw["tables"], list) and "injury" in source:
        raw = _on_a_base(raw["tables"])
    rules = shaped(raw, Ruleset, faults)
    faults += faults_in(rules) if rules else []
    if rules and not faults and not (to_play and rules.format < FORMAT):
        faults += doubts_in(rules)
    return rules, faults


def load(name_or_file: Place) -> Ruleset:
    rules, faults = examine(source_of(name_or_file), to_play=True)
    if rules is None or faults:
        lines = "".join(f"\n  {fault}" for fault in faults)
        raise Refused(f"{name_or_file} has {counted(len(faults), 'fault')}:{lines}")
    return rules


def base_for(triggered: bool) -> str:
    """Where an injury table goes if nothing is said. A hit can only set one off if it can hurt."""
    return "hit-points" if triggered else "injuries-only"


def _on_a_base(tables: list[object]) -> dict[str, object]:
    """A file may be nothing but injury tables."""
    triggered = any(isinstance(table, dict) and table.get("when") for table in tables)
    base = tomllib.loads(source_of(base_for(triggered)))
    return base | {"name": "house-rules", "tables": [*base.get("tables", []), *tables]}

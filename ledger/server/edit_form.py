"""A character as the form that edits them first shows them."""

from ledger.rules.schema import Ruleset
from ledger.views.sheet import Sheet


def edit_values(rules: Ruleset, sheet: Sheet) -> dict[str, str]:
    """A pool is edited by its maximum, unless the rules work that out."""
    derived = {pool.name for pool in rules.pools if pool.max is not None}
    numbers = sheet.stats | sheet.counters
    for key, pool in sheet.pools.items():
        numbers[key] = (
            pool.current
            if key.partition(".")[0] in derived
            else pool.max + sheet.lowered.get(key, 0)
        )
    numbers |= {
        "armour" if part == "all" else f"armour.{part}": n for part, n in sheet.armour.items()
    }
    values = {name: str(number) for name, number in numbers.items()}
    values |= {name: ",".join(words) for name, words in sheet.lists.items()}
    return {f"stats.{name}": text for name, text in values.items()} | {
        "stats.body": sheet.body,
        "name": sheet.name,
        "npc": str(sheet.npc).lower(),
    }

"""The names that a formula may use besides those that its ruleset declares."""

from ledger.notation.arithmetic import Meaning

OF_A_CHARACTER = ("status", "standing", "npc", "armour", "part", "vital", "elsewhere")
_OF_A_SHOT = ("damage", "critical", "type", "against", "save_bonus")
# By where the formula is. A table or a check may be reached from anywhere.
GIVEN = {
    "damage": _OF_A_SHOT,
    "shot": (*_OF_A_SHOT, "excess", "down"),
    "change": ("typed",),
    "heal": ("amount",),
    "treatment": ("dead_for",),
    "check": (*_OF_A_SHOT, "excess", "down", "roll", "total", "target"),
}
# What each is where there is no such event.
OF_AN_EVENT: dict[str, Meaning] = {name: 0 for names in GIVEN.values() for name in names}
OF_AN_EVENT["type"] = ""

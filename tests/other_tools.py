"""Small files of our own, in the shapes that other tools write."""

import json
from pathlib import Path


def save(name, value):
    Path(name).write_text(json.dumps(value), encoding="utf-8")
    return name


def actor(name="Oda", type="character", own="system", hp=None, classes=None, **more):
    """A Foundry dnd5e actor. Before version 10, what is its `own` was called `data`."""
    classes = [{"levels": 5, "hd": {"denomination": "d10"}}] if classes is None else classes
    system = {
        "abilities": {"con": {"value": 15, "proficient": int(type == "character")}},
        "attributes": {"hp": hp or {"value": 31, "max": None, "temp": None}, "exhaustion": 0},
        "traits": {"dr": {"value": ["cold"], "custom": ""}, "di": {"value": []}},
    }
    items = [{"name": "A class", "type": "class", own: each} for each in classes]
    items.append({"name": "Rope", "type": "loot", own: {"weight": 3}})
    return {"name": name, "type": type, own: system, "items": items} | more


def rat():
    return actor("Rat", "npc", hp={"value": 7, "max": 7, "formula": "2d4 + 2"}, classes=[])


def month(name, days, leap=None, number=1, **more):
    lengths = {"numberOfDays": days, "numberOfLeapYearDays": days if leap is None else leap}
    return {"name": name, "numericRepresentation": number, **lengths, **more}


def moors():
    """Simple Calendar's. Its week is of five days, and its festivals stand outside that."""
    return {
        "name": "Moors",
        "currentDate": {"year": 803, "month": 3, "day": 4},
        "leapYear": {"rule": "custom", "customMod": 4},
        "months": [
            month("Thaw", 20),
            month("Bonfire", 1, number=-1, intercalary=True),
            month("Moot", 0, 1, number=-2, intercalary=True),
            month("Reap", 21, number=2),
        ],
        "weekdays": [{"name": name} for name in ("Ash", "Birch", "Cedar", "Date", "Elm")],
        "year": {"yearZero": 800, "firstWeekday": 2, "postfix": " AM"},
        "moons": [{"name": "Pale"}],
    }

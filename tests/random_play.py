"""Random commands for each game. A character is a number, and an injury is picked later."""

from pathlib import Path
from typing import NamedTuple

from hypothesis import strategies as st
from tabletop import MARSH, MISHAPS, Table

from ledger import Refused

WHO = st.integers(0, 4)
PICK = st.integers(0, 1_000)
SOME = st.lists(WHO, min_size=1, max_size=2, unique=True)
CONDITION = st.sampled_from(["prone", "soaked"])
SECRET = st.sampled_from([False, False, True])
TWO_TYPES = "5 slashing + 1d6 fire"
NAME = st.uuids().map(str)


class Game(NamedTuple):
    """`variant` changes the ruleset's text into a house rule, to be adopted."""

    rules: str
    stats: dict
    commands: list
    variant: tuple[str, str]

    def write_rules(self):
        text = Table("none.db").say(["rules", "show", self.rules, "--toml"])
        assert self.variant[0] in text
        Path("printed.toml").write_text(text, encoding="utf-8")
        Path("house.toml").write_text(text.replace(*self.variant), encoding="utf-8")


def command(verb, **inputs):
    drawn = {k: v if isinstance(v, st.SearchStrategy) else st.just(v) for k, v in inputs.items()}
    return st.tuples(st.just(verb), st.fixed_dictionaries(drawn))


def one_of(*values):
    return st.sampled_from(values)


@st.composite
def hits(draw, each_shot, **shared):
    targets = draw(st.lists(WHO, min_size=1, max_size=2, unique=True))
    damage = draw(st.lists(st.integers(0, 12) | one_of("2d6", "7-1d6"), min_size=1, max_size=2))
    shots = len(targets) * len(damage)
    inputs = {"target": targets, "damage": damage, "by": draw(st.none() | WHO)}
    inputs |= {k: draw(st.lists(v, min_size=shots, max_size=shots)) for k, v in each_shot.items()}
    return "hit", inputs | {name: draw(strategy) for name, strategy in shared.items()}


def in_any_game(stats, pool, options):
    points = st.dictionaries(st.just(pool), st.integers(1, 15), min_size=1)
    return [
        command("tick", span=one_of("1r", "3r", "1m", "90m", "2d", "5w")),
        st.one_of(
            command("tick", span=one_of("2r", "40m", "3d"), only=SOME),
            command("turn", target=WHO),
        ),
        command(
            "condition",
            target=SOME,
            word=CONDITION,
            lasts=one_of(None, "2r", "1d4 hours"),
            secret=SECRET,
        )
        | command("condition", target=SOME, word=CONDITION, end=True),
        command("treat", target=WHO),
        command("heal", target=WHO, pools=points),
        command("edit", target=WHO, stats=points) | command("edit", target=WHO, name=NAME),
        command(
            "ruling",
            target=WHO,
            bleed=1,
            lasts="3m",
            conditions=one_of((), ("deaf",)),
            secret=SECRET,
        ),
        command("reveal", target=WHO, injury=PICK) | command("reveal", target=SOME),
        command("recover", target=WHO, injury=PICK, including_permanent=st.booleans()),
        st.one_of(
            command("set_rules", options=one_of(*options)),
            command("adopt_rules", rules=one_of("house.toml", "printed.toml")),
            command("add", name=NAME, stats=stats),
            command("add", name=NAME, stats=stats, npc=True, secret=True),
        ),
        st.one_of(
            command("dismiss", target=WHO),
            command("recall", target=WHO | SOME, rested=st.booleans()),
            command("ruling", target=WHO, alive=True),
        ),
    ]


def spycraft():
    stats = {"vitality": 4, "wounds": 12}
    options = [{"fatigue": False}, {"dead_at": -4}, {"wounds_per_day": 3}, {"natural_saves": False}]
    place = st.integers(1, 100) | one_of("", "later", "none", "left-knee")
    shots = {"location": place, "save": st.integers(1, 20) | one_of("", "later")}
    own = [
        *[hits(shots, critical=st.booleans(), save_bonus=one_of(0, 3))] * 3,
        command("aim", target=WHO, threat=st.integers(0, 3)),
        command("save", target=WHO, face=st.integers(1, 20)),
        command("attack", by=WHO, target=WHO, roll=st.integers(1, 20), damage=st.integers(1, 9)),
    ]
    return Game(
        "spycraft", stats, own + in_any_game(stats, "wounds", options), ("dc = 10", "dc = 4")
    )


def living_and_dying():
    stats = {"hp": 40}
    options = [{"damage_threshold": False}, {"hp_per_day": 2}, {"leg_hours_per_damage": 0}]
    shots = {"location": st.integers(1, 100) | one_of("", "later", "none", "left-knee")}
    own = [
        *[hits(shots, bleed=st.integers(0, 1), side=one_of(None, "left"))] * 3,
        command("aim", target=WHO, location=one_of("neck", "left-hand")),
    ]
    commands = own + in_any_game(stats, "hp", options)
    return Game("living-and-dying", stats, commands, ('fade_every = "1h"', 'fade_every = "2h"'))


def mishaps():
    stats, table = {"hp": 9}, one_of("mishaps", "fears")
    shots = {"location": st.integers(1, 20) | one_of("", "later")}
    own = [
        *[hits(shots, critical=st.booleans())] * 2,
        command("injure", target=WHO, table=table, modifier=one_of(0, -2), ago=one_of(None, "4d")),
        command(
            "injure", target=WHO, row=one_of("Leg off", "Clouded eye", "Holed lung"), secret=SECRET
        ),
        command("aid", target=WHO, injury=PICK, text="a peg", movement=0.75)
        | command("aid", target=WHO, injury=PICK, remove=True),
        command("treat", target=WHO, treatment=one_of("surgery", "regrowth")),
        command("ruling", target=WHO, name="Infection", fatal_in="1d4 hours", because=PICK)
        | command("ruling", target=WHO, name="Curse", fatal_in="1d4 days", cured_by="prayer")
        | command("treat", target=WHO, treatment="prayer")
        | command("ruling", target=WHO, location="left-hand", lost=True, because=PICK),
        command("tick", span="1d6 hours") | command("heal", target=WHO, pools="1d6"),
        command("heal", target=st.lists(WHO, min_size=2, max_size=3, unique=True), pools="1d4"),
        command("set_calendar", calendar="gregorian", today="1984-02-28"),
    ]
    commands = own + in_any_game(stats, "hp", [{"hp_per_day": 3}])
    return Game(str(MISHAPS), stats, commands, ('"10 minutes"', '"2 hours"'))


def marsh():
    stats = {"hp": 14, "grit": 1}
    ailment = one_of("bog ague", "adder venom", "grave rot")
    own = [
        *[
            command(
                "afflict",
                target=WHO,
                affliction=ailment,
                stage=one_of(None, None, 2),
                secret=SECRET,
            )
        ]
        * 2,
        command("afflict", target=WHO, affliction="bog ague", dc=one_of(None, 3), critical=True),
        *[command("tick", span=one_of("1d", "3d"))] * 2,
        command("treat", target=WHO, treatment=one_of("willow-bark", "antivenom", "prayer")),
        command("edit", target=WHO, stats=one_of({"hp": "elsewhere"}, {"resist": "poison"})),
        hits({}),
    ]
    commands = own + in_any_game(stats, "hp", [{"hp_per_day": 2}, {"kept_elsewhere": True}])
    return Game(str(MARSH), stats, commands, ("target = 12", "target = 6"))


def fifth_edition():
    stats = {"hp": 12, "level": 2, "resist": "fire"}
    own = [
        *[hits({}, critical=st.booleans(), type=one_of(None, "fire"))] * 3,
        command("tick", span=one_of("1r", "2r", "3h")),
        command("rest", kind=one_of("short", "long"))
        | command("rest", kind=one_of("short", "long"), target=SOME, apart=st.booleans()),
        command("treat", target=WHO, treatment=one_of("hit-die", "revivify", "regenerate"))
        | command("treat", target=WHO, treatment="hit-die", details={"count": 2})
        | command(
            "treat", target=WHO, treatment="lesser-restoration", details={"ends": "poisoned"}
        ),
        command("hit", target=SOME, damage=[TWO_TYPES], nonlethal=st.booleans(), bypass=SECRET),
        command(
            "afflict", target=WHO, affliction=one_of("sewer", "cackle", "crawler"), secret=SECRET
        )
        | command("condition", target=SOME, word=one_of("raging", "unconscious"), secret=SECRET)
        | command("add", like="wolf", roll_hp=st.booleans()),
        command("heal", target=WHO, pools={"temp": 4})
        | command(
            "edit", target=WHO, stats=one_of({"exhaustion+": 2}, {"level": 4}, {"drain+": 5})
        ),
    ]
    options = [{"injury_on_critical": True}, {"injury_when_down": False}, {"edition": 2014}]
    return Game(
        "5e", stats, own + in_any_game(stats, "hp", options), ("target = 10", "target = 15")
    )


def cairn():
    stats = {"hp": 6, "str": 14, "dex": 9, "wil": 10}
    own = [
        *[hits({})] * 2,
        command("hit", target=st.lists(WHO, min_size=1, max_size=1), damage=one_of([3], [6])),
        hits({}, pool=one_of("dex", "wil")),
        command("injure", target=WHO),
        command("rest", kind=one_of("short", "week")),
    ]
    commands = own + in_any_game(stats, "hp", [{"dice": "table"}])
    return Game("cairn", stats, commands, ('lasts = "10m"', 'lasts = "4h"'))


def d100():
    stats, part = {"con": 12, "siz": 13, "endurance": 70}, one_of("head", "left-arm")
    shots = {"location": one_of(17, 20, "", "later")}
    own = [
        *[hits(shots, against=one_of(None, 40))] * 3,
        command("treat", target=WHO, treatment=one_of("first-aid", "surgery"), location=part),
        command("heal", target=WHO, pools={"hp.left-arm": 3}),
        command("tick", span=one_of("1d", "9d", "40d")),
        command("edit", target=WHO, stats={"fatigue+": 4})
        | command("condition", target=SOME, word="bleeding", lasts="3r"),
    ]
    commands = own + in_any_game(stats, "con", [{"dice": "table"}])
    return Game("d100-locations", stats, commands, ("con / 6", "con / 3"))


def pf2e():
    stats = {"hp": 14, "level": 2, "fortitude": 6, "resist": "fire:2", "weak": "slashing:1"}
    changes = one_of({"persistent": "fire:1d4,bleed:1"}, {"drained+": 1}, {"doomed+": 1})
    grades = st.fixed_dictionaries({"grade": one_of("success", "fumble")})
    own = [
        *[hits({}, critical=st.booleans(), nonlethal=SECRET)] * 2,
        command("hit", target=SOME, damage=[TWO_TYPES]),
        command("tick", span=one_of("1r", "2r", "11m")),
        command("edit", target=WHO, stats=changes),
        command("treat", target=WHO, treatment="treat-wounds", details=grades)
        | command("treat", target=WHO, treatment="hero-point"),
        command("afflict", target=WHO, affliction=one_of("reed", "cellar"), secret=SECRET),
        command("rest", kind=one_of("night", "day")),
    ]
    commands = own + in_any_game(stats, "hp", [{"injury_when_down": True}, {"npcs_die": False}])
    return Game("pf2e", stats, commands, ('"10 + dying"', '"5 + dying"'))


def brp():
    stats = {"con": 13, "siz": 17, "pow": 10, "armour": 1}
    grades = st.fixed_dictionaries({"grade": one_of("success", "critical", "fumble")})
    own = [
        *[hits({}, critical=st.booleans())] * 3,
        *[command("treat", target=WHO, treatment="first-aid", injury=PICK, details=grades)] * 2,
        command("heal", target=WHO, pools="1d6") | command("injure", target=WHO),
        command("tick", span=one_of("2r", "8d")),
    ]
    commands = own + in_any_game(stats, "con", [{"total_hp": True}])
    return Game("brp", stats, commands, ('"5 * pow"', '"2 * pow"'))


_ALL = (
    spycraft(), living_and_dying(), mishaps(), marsh(), fifth_edition(), cairn(), d100(), pf2e(),
    brp(),
)  # fmt: skip
GAMES = {Path(game.rules).stem: game for game in _ALL}


def as_given(verb, inputs):
    """An injury that is to be revealed takes its character's place."""
    return {"target": inputs["injury"]} if verb == "reveal" and "injury" in inputs else inputs


def with_names(campaign, verb, inputs):
    """With its numbers turned into characters and injuries."""
    cast, inputs = campaign.status(everyone=True).characters, dict(inputs)
    for key in {"injury", "because"} & inputs.keys():
        injuries = [each.id for each in cast[inputs["target"] % len(cast)].injuries] or ["1.1"]
        inputs[key] = injuries[inputs[key] % len(injuries)]
    for key in ("target", "by", "only"):
        if (who := inputs.get(key)) is not None:
            names = [cast[n % len(cast)].name for n in (who if isinstance(who, list) else [who])]
            inputs[key] = names if isinstance(who, list) else names[0]
    return as_given(verb, inputs)


def play(campaign, verb, inputs, **place):
    """None if it is refused."""
    try:
        return campaign.perform(verb, with_names(campaign, verb, inputs), **place)
    except Refused:
        return None

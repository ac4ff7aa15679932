"""The templates, and with them the pieces of the ruleset format that no shipped game uses."""

import base64
from pathlib import Path

import pytest
from tabletop import DAY, HOUR, Table, prose


def game(name, character):
    table = Table("shape.db", name, "--set", "dice=table")
    table.play(f"add Al {character}")
    return table


def names(table):
    return [injury.name for injury in table.sheet("al").injuries]


def own_game(more, character="hp=9"):
    Path("own.toml").write_text(f'format = 3\nname = "own"\n{more}')
    return game("own.toml", character)


def test_they_are_listed_as_templates_after_the_games(serve):
    listed = Table("none.db").play("rules list")["rulesets"]
    templates = ["critical-tables", "dice-pools", "three-dice", "wound-track"]
    assert [each["name"] for each in listed if each["template"]] == templates
    offered = serve(Table("new.db")).get("gm", "games")["games"]
    assert sorted(each["name"] for each in offered[-4:]) == templates


def test_a_hit_always_costs_1_and_each_location_has_its_table():
    table = game("critical-tables", "wounds=10 toughness=3 armour=2")
    table.play("hit al 2 --location 50")
    assert (names(table), table.points("al")) == ([], 9)
    table.play("hit al 6 --location 85 --critical --rolls 61,9")
    table.play("hit al 15 --location 5 --rolls 41,9")
    assert names(table) == ["Broken leg", "Rung like a bell"]
    table.play("hit al 10 --location 20 --rolls 50")
    assert table.sheet("al").status == "dead"


def test_a_row_bleeds_by_the_round_and_care_shortens_it():
    table = game("critical-tables", "wounds=10 toughness=0")
    table.play("hit al 1 --location 1 --critical --rolls 5,8", "tick 39s", "treat al")
    assert table.points("al") == 6
    told = table.play("treat al --with care --injury 3.1 days=3")["text"]
    assert (table.sheet("al").injuries[0].heals_at, told[1]) == (
        5 * DAY,
        "Split brow (3.1) will heal 3 d sooner",
    )
    table.play("treat al --with care --injury 3.1 days=5")
    assert names(table) == [] and table.campaign.verify().ok


def test_a_gm_s_upload_takes_a_stand_in_s_place_and_is_rolled_as_that_was(serve):
    table = game("critical-tables", "wounds=1 toughness=0")
    data = base64.b64encode(b"d100,Injury\n1-69,Thick ear\n70-100,Lost wits\n").decode()
    serve(table).post(
        "gm", "upload", name="mine.csv", data=data, replaces="head criticals", yes=True
    )
    table.play("hit al 2 --location 1 --rolls 60")
    assert names(table) == ["Lost wits"]


def test_a_lethal_row_counts_sixes_each_time_that_its_limit_passes():
    table = game("dice-pools", "health=3")
    table.play("hit al 3 --rolls 53,12", "tick 1h --rolls 1,6,2")
    table.play("treat al --with nursing --injury 3.1", "tick 23h")
    assert table.sheet("al").owed == []
    assert "does nothing" in table.refuses("treat al --with nursing --injury 3.1")
    table.play("tick 1h --rolls 5,5,1 --yes")
    assert table.sheet("al").died_at == DAY + HOUR


def test_nursing_halves_what_is_left_and_a_row_s_timer_ends_with_its_injury():
    table = game("dice-pools", "health=3")
    table.play("hit al 3 --rolls 11,5", "tick 1d", "treat al --with nursing --injury 3.1")
    assert table.sheet("al").injuries[0].heals_at == 3 * DAY
    hit = table.act("hit al 3 --rolls 66,9")
    table.play(f"recover al {hit}.1", "tick 1y")
    assert (table.sheet("al").owed, table.sheet("al").timers) == ([], [])


@pytest.mark.parametrize(
    ("hit", "left", "injuries"),
    [
        ("5 --location left-arm", 5, []),
        ("4 --location left-arm --type cut --rolls 2", 4, ["Crippled"]),
        ("6 --location left-arm --type imp", 4, ["Severed"]),
        ("3 --location head", 6, []),
        ("4 --location chest --type PI+", 4, []),
        ("'2 pi+ + 4 pi- + 1 pi+1 burn' --location chest", 3, []),
    ],
)
def test_a_type_may_end_in_a_sign_and_damage_to_a_limb_is_capped(hit, left, injuries):
    table = game("three-dice", "hp=10")
    table.play(f"hit al {hit}")
    assert (table.points("al", "hp"), names(table)) == (left, injuries)


@pytest.mark.parametrize(
    ("hit", "status"),
    [("19", "ok"), ("30 --rolls 10,10", "ok"), ("30 --rolls 10,11", "dead"), ("60", "dead")],
)
def test_death_is_rolled_for_at_each_multiple(hit, status):
    table = game("three-dice", "hp=10")
    assert table.play(f"hit al {hit} --location chest")["warnings"] == []
    assert (table.sheet("al").status, table.sheet("al").owed) == (status, [])


def test_a_rule_is_called_by_name_with_a_modifier_to_its_check():
    table = game("three-dice", "hp=10")
    called = table.play("call al 'Stay conscious' bonus=-2 --rolls 9")
    assert called["text"][:2] == [
        "Stay conscious, for Al (bonus -2)",
        "Health roll 9 +2 = 11 against 10: failure",
    ]
    table.play(f"amend {called['action']} bonus=-1 --yes")
    assert table.sheet("al").status == "ok" and table.campaign.verify().ok
    assert "did you mean stay-conscious?" in prose(table.refuses("call al stay-consious"))


def test_27_damage_against_12_health_is_two_wounds_and_bleeding_is_damage():
    table = game("wound-track", "health=12")
    table.play("hit al 27 --type sharp --rolls 1,3,7,9")
    assert (names(table), table.points("al", "health")) == (["Nicked", "Laid open"], 9)
    table.play("tick 4r")
    assert table.sheet("al").counters == {"wounds": 2, "bleeding": 2}
    table.play("tick 1r --yes")
    assert table.sheet("al").status == "dead"


def test_what_a_pool_cannot_take_goes_to_its_rule():
    table = own_game(
        'pools = [{ name = "end", direct = true }, { name = "hp" }]\n'
        '[[rules]]\nname = "on"\nwhen = "pool"\nof = ["end"]\nsteps = [{ change.hp = "-excess" }]',
        "end=3 hp=9",
    )
    table.play("hit al 5 --pool end")
    assert (table.points("al", "end"), table.points("al", "hp")) == (0, 7)


def test_a_timer_knows_whether_they_are_resting():
    table = own_game(
        'pools = [{ name = "hp" }]\n'
        'timers = [{ name = "t", every = "1d", steps = [{ change.hp = "2 if resting else -1" }] }]',
        "hp=5/20",
    )
    table.play("tick 2d", "tick 1d --no-rest")
    assert table.points("al", "hp") == 8


def test_an_injury_can_lower_a_stat_for_a_time_and_a_repeat_is_bounded():
    table = own_game(
        'stats = { might = 9 }\npools = [{ name = "hp", cap = "might.now" }]\n'
        '[[rules]]\nname = "sap"\nwhen = "called"\n'
        'steps = [{ give = { injury = "Sapped", losses.might = "1d4", lasts = "1d" } }]\n'
        '[[rules]]\nname = "spin"\nwhen = "called"\n'
        "steps = [{ while = true, then = [{ let.x = 1 }] }]"
    )
    table.play("call al sap --rolls 3")
    assert (table.sheet("al").abilities, table.sheet("al").pools["hp"].max) == ({"might": -3}, 6)
    table.play("tick 1d")
    assert (table.points("al", "hp"), table.sheet("al").pools["hp"].max) == (6, 9)
    assert "more than 100 times" in prose(table.refuses("call al spin"))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('bestiary = "x"', 'no bestiary "x"'),
        ('rules = [{ name = "r", when = "shot", steps = [{ each = true }] }]', "go under `then`"),
        ('rules = [{ name = "r", when = "shot", steps = [{ drop = "x" }] }]', "no list of types"),
        (
            'rules = [{ name = "r", when = "shot", inputs.x = {}, steps = [{ stop = true }] }]',
            '"called"',
        ),
        ('treatments = [{ name = "t", inputs.hp = {} }]', "not taken"),
        (
            'treatments = [{ name = "t", inputs.x.choices = ["a"], only_cures = "x == \'b\'" }]',
            'no x "b"',
        ),
        ('afflictions = [{ name = "a", stages = [{}], tallies.n = 1 }]', 'no tally "n"'),
        (
            'afflictions = [{ name = "a", stages = [{}], save = { target = 9, after = "nap" } }]',
            'no rest "nap"',
        ),
        (
            'afflictions = [{ name = "a", stages = [{}], save = { target = 9, moves.x = 1 } }]',
            'no grade "x"',
        ),
    ],
)
def test_rules_check_knows_the_new_pieces(text, fault):
    Path("own.toml").write_text(f'format = 3\nname = "own"\npools = [{{ name = "hp" }}]\n{text}')
    assert fault in prose(Table("none.db").invoke("rules check own.toml").stdout)


def test_a_file_of_format_2_keeps_its_own_meaning_of_the_new_names():
    text = (
        'format = 2\nname = "own"\npools = [{ name = "hp" }]\n'
        '[[timers]]\nname = "t"\nevery = "1d"\n'
        "steps = [{ let = { resting = 2, kind = 1, bypass = 1 } }, "
        '{ change.hp = "-resting - kind" }]'
    )
    Path("own.toml").write_text(text)
    table = game("own.toml", "hp=9")
    table.play("tick 1d")
    assert table.points("al", "hp") == 6 and "no use for" in table.refuses("hit al 1 --bypass")
    Path("own.toml").write_text(text.replace("{ let", "{ end = true, each = true }, { let"))
    assert "each: this needs format = 3" in prose(table.invoke("rules check own.toml").stdout)

"""Fifth edition: conditions, drain, the restorations, pulled blows and the rules of 2014."""

from pathlib import Path

import pytest
from tabletop import HOUR, Table, prose


@pytest.fixture
def table():
    table = Table("5e.db", "5e", "--set=dice=table", "--set=injury_when_down=false")
    table.play("add Ila hp=40 level=5 con=2")
    return table


def hp(table, who="ila"):
    pool = table.sheet(who).pools["hp"]
    return pool.current, pool.max


SHOWN = "blinded charmed deafened frightened incapacitated invisible poisoned prone"


@pytest.mark.parametrize("given", ["condition ila {}", "ruling ila --condition {}"])
@pytest.mark.parametrize(
    ("word", "shown", "movement", "status"),
    [
        *((word, [word], 1, "ok") for word in SHOWN.split()),
        ("grappled", ["grappled"], 0, "ok"),
        ("restrained", ["restrained"], 0, "ok"),
        ("stunned", ["incapacitated", "stunned"], 1, "ok"),
        ("paralyzed", ["incapacitated", "paralyzed"], 0, "ok"),
        ("petrified", ["incapacitated", "petrified"], 0, "ok"),
        ("unconscious", [], 0, "unconscious"),
    ],
)
def test_a_condition_has_its_effects_however_it_is_given(
    table, given, word, shown, movement, status
):
    assert table.play(given.format(word))["warnings"] == []
    sheet = table.sheet("ila")
    assert (sheet.conditions, sheet.movement, sheet.status) == (shown, movement, status)


@pytest.mark.parametrize(
    ("first", "blow", "lost"),
    [
        ("condition ila petrified", "9", 4),
        ("condition ila petrified", "9 --type fire", 4),
        ("condition ila raging", "'9 bludgeoning + 9 piercing + 9 slashing + 3 fire'", 15),
        ("condition ila raging", "9 --type slashing --bypass", 9),
        ("edit ila immune=cold", "9 --type cold --bypass", 9),
        ("edit ila vulnerable=cold", "'3 fire + 1d6 cold + 2 fire' --rolls 4", 13),
        ("edit ila resist=cold", "'3 fire + 5' --type cold", 5),
        ("edit ila resist=cold", "'9 + 4 fire' --type cold", 8),
        ("edit ila resist=cold", "'9+4 cold'", 6),
        ("edit ila resist=cold", "'3 fire + 7 cold' --half ila", 2),
        ("heal ila temp=5", "'3 fire + 1d6+1 cold' --rolls 4", 2),
    ],
)
def test_each_type_of_a_blow_is_adjusted_by_itself(table, first, blow, lost):
    table.play(first, f"hit ila {blow}")
    assert hp(table) == (40 - lost, 40) and table.campaign.verify().ok


def test_resistances_never_stack_and_two_types_are_one_blow(table):
    table.play("edit ila resist=slashing", "condition ila raging", "hit ila 9 --type slashing")
    assert hp(table) == (36, 40)
    told = table.play("hit ila '38 piercing + 57 fire'")["text"]
    assert told[0].startswith("Ila takes 38 piercing + 57 fire -19 resistance = 76")
    assert "Ila dies (massive damage)" in told


def test_the_parts_of_a_blow_can_be_owed_amended_and_misspelt(table):
    blow = table.act("hit ila '1d8 slashing + 2d6 fire' --rolls 5")
    assert [owed.what for owed in table.sheet("ila").owed] == ["fire damage"]
    table.play("settle ila 7", f"amend {blow} --rolls ,2 --yes")
    assert hp(table) == (33, 40)
    assert "did you mean fire?" in table.refuses("hit ila '3 cold + 4 fier'")
    assert "did nothing" in table.play("hit ila '1 cold' --type fire")["warnings"][0]
    assert "No type was given for the 1" in table.play("hit ila '1 + 1 cold'")["warnings"][0]
    assert table.play("odds hit ila '1d4 cold + 1d4 fire'")["damage"] == 5


@pytest.mark.parametrize(
    ("line", "raging"),
    [
        ("tick 599s", True),
        ("tick 10m", False),
        ("condition ila stunned", False),
        ("condition ila unconscious", False),
        ("hit ila 40", False),
    ],
)
def test_a_rage_ends(table, line, raging):
    table.play("condition ila raging", line)
    assert ("raging" in table.sheet("ila").conditions) == raging


def test_a_rage_that_another_condition_ends_is_told_of(table):
    told = table.play("condition ila raging", "condition ila unconscious")["text"]
    assert told[0] == "Ila is unconscious" and "no longer raging" in told[1]
    assert table.play("condition ila raging")["text"][1] == "Ila: is no longer raging"


def test_falling_to_0_adds_no_condition(table):
    table.play("hit ila 40")
    assert (table.sheet("ila").conditions, table.sheet("ila").movement) == ([], 1)


def test_those_who_are_immune_to_a_condition_cannot_be_given_it(table):
    table.play("edit ila condition_immune=prone,exhaustion")
    assert "immunity" in table.refuses("condition ila Prone")
    assert "immunity" in table.refuses("edit ila exhaustion+=1")
    table.play("afflict ila cackle --stage 1")
    assert table.sheet("ila").counters == {}
    assert "did you mean prone?" in table.refuses("edit ila condition_immune=pron")


@pytest.mark.parametrize(
    ("typed", "con", "said"),
    [
        (5, 5, None),
        (6, 6, "as it is typed"),
        (10, 10, "as it is typed"),
        (11, 0, "a score"),
        (16, 3, "a score"),
    ],
)
def test_con_above_10_is_a_score(table, typed, con, said):
    warnings = table.play(f"add Oz hp=9 con={typed} hit_die=D12")["warnings"]
    assert [said in each for each in warnings] == [True] * bool(said)
    assert (table.sheet("oz").stats["con"], table.sheet("oz").stats["hit_die"]) == (con, 12)


def test_one_score_in_a_roster_makes_scores_of_its_column(table):
    Path("party.csv").write_text("Name,hp,con\nAl,9,8\nBo,9,14\nCy,9,10\n")
    table.play("add --roster party.csv")
    assert [table.sheet(who).stats["con"] for who in ("al", "bo", "cy")] == [-1, 2, 0]


def test_drain_lowers_the_maximum_and_heals_nothing_when_it_goes(table):
    table.play("hit ila 5", "edit ila drain+=3")
    assert hp(table) == (35, 37)
    table.play("edit ila drain+=7", "edit ila hp=45")
    assert (hp(table), table.sheet("ila").lowered) == ((35, 35), {"hp": 10})
    table.play("edit ila drain-=4")
    assert hp(table) == (35, 39)
    table.play("rest long")
    assert hp(table) == (45, 45)
    table.play("edit ila drain=44")
    assert table.sheet("ila").status == "ok"
    table.play("edit ila drain+=1")
    assert table.sheet("ila").status == "dead"


def test_a_change_is_worked_out_again_and_a_plus_sign_only_sets(table):
    first = table.act("edit ila exhaustion=1")
    table.play("edit ila exhaustion+=2 level+=1", f"amend {first} exhaustion=2 --yes")
    assert (table.sheet("ila").counters, table.sheet("ila").stats["level"]) == (
        {"exhaustion": 4},
        6,
    )
    assert "write exhaustion+=1" in table.play("edit ila exhaustion=+1")["warnings"][0]
    assert table.sheet("ila").counters == {"exhaustion": 1}
    assert "a counter or a stat" in prose(table.refuses("edit ila hp+=1"))


def test_rules_with_no_cap_give_the_maximum_back(table):
    table.play("edit ila drain=9", "rules adopt hit-points")
    assert hp(table) == (31, 40)


@pytest.mark.parametrize("waking", ["tick 1h", "heal ila 1", "treat ila"])
def test_a_pulled_blow_leaves_1_hit_point_and_neither_kills_nor_injures(table, waking):
    table.play("rules set injury_when_down=true injury_on_critical=true")
    table.play("hit ila 200 --nonlethal --critical", "tick 59m")
    sheet = table.sheet("ila")
    assert (hp(table), sheet.status, sheet.owed) == ((1, 40), "unconscious", [])
    table.play(waking)
    assert (table.sheet("ila").status, table.sheet("ila").injuries) == ("ok", [])


@pytest.mark.parametrize(
    ("spell", "word"),
    [
        *(("lesser", word) for word in ("blinded", "deafened", "paralyzed", "poisoned")),
        *(("greater", word) for word in ("charmed", "petrified")),
    ],
)
def test_a_restoration_ends_one_condition(table, spell, word):
    line = f"treat ila --with {spell}-restoration ends={word}"
    table.play(f"condition ila {word}", "condition ila prone", "injure ila --roll 5", line)
    assert (table.sheet("ila").conditions, len(table.sheet("ila").injuries)) == (["prone"], 1)
    assert "nothing of that kind" in prose(table.refuses(line))


def test_a_restoration_ends_what_gives_the_condition_or_with_no_input_cures(table):
    table.play("afflict ila malice", "injure ila --roll 5", "edit ila drain=4 exhaustion=2")
    table.play("treat ila --with lesser-restoration ends=poisoned")
    assert [each.name for each in table.sheet("ila").injuries] == ["Burst eardrum"]
    table.play(*(f"treat ila --with greater-restoration ends={e}" for e in ("drain", "exhaustion")))
    assert (table.sheet("ila").counters, hp(table)) == ({"exhaustion": 1}, (36, 40))
    table.play("treat ila --with lesser-restoration")
    assert table.sheet("ila").injuries == []
    assert "does nothing" in table.refuses("treat ila --with lesser-restoration")
    assert "ends is blinded" in prose(table.refuses("treat ila --with lesser-restoration ends=x"))
    assert "did you mean ends?" in table.refuses("treat ila --with lesser-restoration end=blinded")


def test_each_hit_die_has_its_own_modifier_and_minimum(table):
    table.play("edit ila con=-2", "hit ila 30", "treat ila --with hit-die count=2 --rolls 1,8")
    table.play("treat ila --with hit-die die=d12 --rolls 12")
    assert (hp(table), table.points("ila", "hit_dice")) == ((27, 40), 2)
    assert "that many" in table.refuses("treat ila --with hit-die count=3")


@pytest.mark.parametrize(
    ("line", "counters"),
    [
        ("save ila 8", {"successes": 1}),
        ("save ila 7", {"failures": 1}),
        ("save ila 5 --bonus 3", {"successes": 1}),
        ("settle ila 18", {"successes": 1}),
        ("settle ila 1 --bonus 19", {"failures": 2}),
    ],
)
def test_a_bonus_to_a_death_save_is_added_to_its_total_and_never_to_its_face(table, line, counters):
    table.play("edit ila death_save=2", "hit ila 40", "turn ila", line)
    assert table.sheet("ila").counters == counters and table.campaign.verify().ok


def test_that_bonus_can_be_amended(table):
    turn = table.act("hit ila 40", "turn ila")
    table.play("save ila 8 --bonus 2", f"amend {turn} --bonus 1 --yes")
    assert table.sheet("ila").counters == {"failures": 1}
    assert "no --bonus" in table.refuses(f"amend {turn - 1} --bonus 1")


def test_regeneration_counts_from_the_first_loss_and_stops_at_0(table):
    table.play("edit ila regen=3", "tick 4s", "hit ila 10", "tick 11s")
    assert hp(table) == (33, 40)
    table.play("hit ila 33", "tick 1r --rolls 12")
    assert hp(table) == (0, 40)


@pytest.mark.parametrize(
    ("level", "shown", "movement", "most"),
    [(1, 1, 1, 37), (2, 1, 0.5, 37), (3, 2, 0.5, 37), (4, 2, 0.5, 18), (5, 2, 0, 18)],
)
def test_in_2014_the_levels_of_exhaustion_add_up(table, level, shown, movement, most):
    table.play("rules set edition=2014", f"edit ila exhaustion={level} drain=3")
    sheet = table.sheet("ila")
    assert (len(sheet.conditions), sheet.movement, sheet.penalties) == (shown, movement, {})
    assert hp(table) == (most, most)


def test_in_2014_a_save_has_disadvantage_from_level_3_and_reviving_leaves_5(table):
    assert "2024 or 2014" in table.refuses("rules set edition=2020")
    table.play("rules set edition=2014", "edit ila exhaustion=3", "hit ila 40", "turn ila")
    assert [owed.dice for owed in table.sheet("ila").owed] == ["2d20kl1"]
    table.play("save ila 10", "ruling ila --dead", "treat ila --with revivify")
    assert table.sheet("ila").counters == {"exhaustion": 3}
    table.play("edit ila exhaustion=6", "treat ila --with revivify")
    assert table.sheet("ila").counters == {"exhaustion": 5}


def test_in_2014_a_long_rest_returns_half_the_hit_dice_and_a_hit_die_may_heal_nothing(table):
    table.play("rules set edition=2014", "edit ila con=-2 exhaustion=4", "hit ila 9")
    table.play("treat ila --with hit-die count=5 --rolls 1,1,1,1,1")
    assert hp(table) == (11, 20)
    table.play("rest long")
    assert (hp(table), table.points("ila", "hit_dice")) == ((40, 40), 2)
    table.play("add Oz hp=5 hit_dice=0", "rest long oz")
    assert table.points("oz", "hit_dice") == 1


def test_in_2014_a_pulled_blow_a_stun_a_rage_and_lesser_restoration_differ(table):
    table.play("afflict ila sewer --rolls 4")
    assert "2014" in table.refuses("treat ila --with lesser-restoration ends=disease")
    table.play("rules set edition=2014", "treat ila --with lesser-restoration ends=disease")
    table.play("condition ila raging")
    assert (table.sheet("ila").injuries, table.sheet("ila").given) == ([], {"raging": 60})
    table.play("condition ila stunned", "hit ila 200 --nonlethal --rolls 1")
    sheet = table.sheet("ila")
    assert (sheet.movement, sheet.status, hp(table)) == (0, "stable", (0, 40))
    assert [timer.due_at for timer in sheet.timers] == [HOUR]

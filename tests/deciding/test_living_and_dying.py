import pytest


@pytest.fixture
def vera(living):
    living.play("add Vera hp=100", "add Ivo")
    return living


def test_each_injury_heals_a_point_at_each_full_hour_since_its_hit_resting_or_not(vera):
    vera.play("hit vera 10 --location 41", "tick 30m", "hit vera 14 --location 45")
    assert [injury.heals_at for injury in vera.sheet("vera").injuries] == [10_800, 9_000]
    for span, penalty in [("1799s", -5), ("1s", -4), ("30m", -3), ("1h", -1)]:
        vera.play(f"tick {span} --no-rest")
        assert vera.sheet("vera").penalties == {"right-arm": penalty}


def test_a_penalty_that_rounds_to_nothing_is_no_injury(vera):
    assert [hit["injury"] for hit in vera.play("hit vera 4 5 --location 33,33")["hits"]] == [
        None,
        "4.2",
    ]


def test_the_worst_leg_sets_the_pace_for_an_hour_a_point(vera):
    vera.play("hit vera 2 6 --location 77,60")
    for span, movement in [("7199s", 0.25), ("1s", 0.5), ("4h", 1)]:
        vera.play(f"tick {span}")
        assert vera.sheet("vera").movement == movement


def test_an_injury_keeps_the_terms_under_which_it_began(vera):
    vera.play("rules set leg_hours_per_damage=0", "hit vera 2 --location 60")
    vera.play("rules set leg_hours_per_damage=1", "tick 1y")
    assert (vera.sheet("vera").movement, vera.sheet("vera").injuries[0].heals_at) == (0.5, None)
    vera.play("recover vera right-thigh")
    assert vera.sheet("vera").movement == 1


def test_a_destroyed_part_takes_those_below_it_for_good(vera):
    vera.play("hit vera 11 --location left-knee", "tick 9y")
    sheet = vera.sheet("vera")
    assert (sheet.useless, sheet.movement) == (["left-foot", "left-knee", "left-lower-leg"], 0.25)
    assert "useless already" in vera.say("hit vera 1 --location left-foot")


def test_a_destroyed_head_kills_and_leaves_no_injury(vera):
    hit = vera.play("hit vera 16 --location head --bleed 2")["hits"][0]
    assert (hit["injury"], hit["at_once"], vera.sheet("vera").bleeding) == (None, [], 0)


def test_thresholds_can_be_switched_off(vera):
    vera.play("rules set damage_threshold=false", "hit vera 60 --location right-hand")
    assert vera.sheet("vera").penalties == {"right-hand": -15}


def test_a_called_shot_lands_every_shot_from_the_aims_side(vera):
    assert vera.play("aim ivo --location hand --from left")["to_hit"] == -10
    hits = vera.play("hit vera 5 5 --by ivo")["hits"]
    assert [hit["location"] for hit in hits] == ["left-hand"] * 2
    assert vera.sheet("vera").penalties == {"left-arm": -2}


def test_a_hits_own_location_overrules_the_call(vera):
    vera.play("aim ivo --location head")
    assert vera.play("hit vera 1 --by ivo --location 60")["hits"][0]["location"] == "right-thigh"
    assert vera.sheet("ivo").aim is None


def test_from_one_side_the_gm_may_name_the_other(vera):
    vera.play("hit vera 10 --from left --location right-hand")
    assert vera.sheet("vera").penalties == {"right-arm": -2}


def test_bleeding_takes_hp_to_nothing_and_no_further(vera):
    hit = vera.play("hit vera 5 --location head --bleed 3 --shock 4")["hits"][0]
    assert (hit["bleeding"], hit["shock"]) == (6, 8)
    vera.play("tick 100y")
    assert (vera.points("vera", "hp"), vera.sheet("vera").status) == (0, "unconscious")
    vera.play("treat vera", "heal vera hp=1")
    assert vera.sheet("vera").status == "ok"


def test_only_heal_restores_hp_unless_the_option_adds_rest(vera):
    vera.play("hit vera 10 --location torso", "tick 1y")
    assert vera.points("vera", "hp") == 90
    vera.play("rules set hp_per_day=3", "tick 2d")
    assert vera.points("vera", "hp") == 96


def test_a_full_pool_ends_no_injury(vera):
    vera.play("hit vera 10 --location 41", "heal vera hp=99")
    assert vera.sheet("vera").penalties == {"right-arm": -3}


@pytest.mark.parametrize(
    "line",
    [
        "hit vera 1 --critical",
        "hit vera 1 --save 3",
        "aim ivo --threat 1",
        "treat vera --only-stabilize",
        "ruling vera --crippled --location head",
    ],
)
def test_a_flag_of_the_other_game_is_refused(vera, line):
    assert "no use for" in vera.refuses(line)


def test_attack_is_refused_with_a_hint(vera):
    assert "hit TARGET DAMAGE --by NAME" in vera.refuses("attack ivo vera")

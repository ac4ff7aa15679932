"""Injuries from a table, from their first day to their last."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tabletop import DAY, HOUR, MINUTE, MISHAPS, Table, prose


def names(table, who="wren"):
    return [injury.name for injury in table.sheet(who).injuries]


def injure(table, flags):
    return table.act(f"injure wren --table mishaps {flags}")


def test_a_row_with_no_numbers_is_an_injury_that_only_recover_ends(wren):
    wren.play("hit wren 3 --location 1 --critical --rolls 1", "heal wren 3", "tick 10y")
    (injury,) = wren.sheet("wren").injuries
    assert (injury.name, injury.description, injury.heals_at) == (
        "Rattled",
        "Your ears ring.",
        None,
    )
    wren.play("recover wren rattled")
    assert names(wren) == []


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("--roll 1 --modifier -5", "Rattled"),
        ("--roll 3 --modifier 1", "Clouded eye"),
        ("--roll 9 --modifier 40", "Run through"),
        ("--row 'CLOUDED eye'", "Clouded eye"),
    ],
)
def test_a_row_is_found_by_its_modified_roll_or_by_its_name(wren, flags, name):
    assert wren.play(f"injure wren --table mishaps {flags}")["injuries"] == [
        {"id": "3.1", "name": name}
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("injure wren", "several injury tables"),
        ("injure wren --table fear", "did you mean fears"),
        ("injure wren --row 'Lose a wing'", "No injury is called"),
        ("injure wren --row Gash --roll 2", "each say which row"),
        ("injure wren --table fears --roll 5", "cannot come up on d4"),
        ("ruling wren --dead --for 3d", "--fatal-in"),
        ("ruling wren --lost", "needs a part"),
        ("ruling wren --condition sore --for 1d6d", "could be dice"),
        ("treat wren --with leeches", "no treatment"),
        ("treat wren --with surgery", "does nothing for Wren"),
    ],
)
def test_bad_input_names_its_cause(wren, line, cause):
    assert cause in prose(wren.refuses(line))


@pytest.mark.parametrize(
    ("hit", "rolls"),
    [("9", 0), ("10", 1), ("1 --critical", 1), ("10 --critical", 1), ("0 --critical", 0)],
)
def test_a_hit_rolls_once_on_a_critical_or_on_going_down(wren, hit, rolls):
    wren.play(f"hit wren {hit} --location 1")
    assert [owed.dice for owed in wren.sheet("wren").owed] == ["d10"] * rolls


def test_one_who_is_down_already_does_not_go_down_again(wren):
    wren.play("hit wren 10 --location 1 --rolls 1", "hit wren 3 --location 1")
    assert wren.sheet("wren").owed == []


def test_a_row_may_roll_on_another_table_and_each_injury_keeps_its_id(wren):
    action = injure(wren, "--roll 8 --rolls 4")
    ids = {injury.name: injury.id for injury in wren.sheet("wren").injuries}
    assert ids == {"Knock on the head": "3.1", "Fear of the dark": "3.1.2"}
    wren.play(f"amend {action} --rolls 1,5 --yes", "tick 1h")
    (left,) = wren.sheet("wren").injuries
    assert (left.id, left.name, left.heals_at) == ("3.1.2", "Jumpy", 5 * HOUR)


def test_an_injury_is_in_force_while_its_duration_is_owed(wren):
    injure(wren, "--roll 2")
    wren.play("tick 5d")
    sheet = wren.sheet("wren")
    assert (sheet.penalties, sheet.injuries[0].heals_at) == ({"climbing": -1}, None)
    assert "heals in 2d6 days, not yet rolled" in prose(wren.say("sheet wren"))
    wren.play("settle wren 4")
    assert wren.campaign.history("wren").injuries[0].healed_at == 4 * DAY


def test_what_a_row_leaves_stays_when_the_rest_has_healed(wren):
    wren.play("hit wren 1 --critical --location left-leg --rolls 5")
    sheet = wren.sheet("wren")
    assert (sheet.penalties, sheet.movement) == ({"climbing": -3}, 0.5)
    wren.play("tick 3w")
    sheet = wren.sheet("wren")
    assert (sheet.penalties, sheet.movement, sheet.conditions) == ({"climbing": -1}, 1, ["limp"])
    assert sheet.injuries[0].location == "left-leg"


def test_a_deadline_kills_at_its_last_second(wren):
    injure(wren, "--roll 6 --rolls 2")
    wren.play("tick 7199s")
    assert (wren.sheet("wren").status, wren.sheet("wren").dies_at) == ("dying", 2 * HOUR)
    assert "would die" in wren.refuses("tick 1s")
    wren.play("tick 1s --yes")
    assert wren.campaign.history("wren").deaths[0].cause == "Holed lung"


def test_a_character_is_dying_until_their_last_deadline_is_met(wren):
    lung, _ = injure(wren, "--roll 6 --rolls 2"), injure(wren, "--roll 7")
    wren.play(f"treat wren --injury {lung}.1")
    assert (wren.sheet("wren").status, wren.sheet("wren").dies_at) == ("dying", 10 * MINUTE)
    wren.play("treat wren")
    assert wren.sheet("wren").status == "ok"


def test_an_old_injury_has_run_its_timers_and_met_its_deadline(wren):
    injure(wren, "--roll 6 --ago 2d")
    injure(wren, "--roll 2 --rolls 3 --ago 1y")
    sheet = wren.sheet("wren")
    assert (sheet.status, names(wren)) == ("ok", ["Holed lung"])
    assert (sheet.injuries[0].since, sheet.injuries[0].heals_at) == (-2 * DAY, 5 * DAY)
    assert [each.state for each in wren.campaign.history("wren").injuries] == ["healing", "healed"]


def test_no_recap_calls_backstory_new(wren):
    wren.play("session start", "ruling wren --name 'Old burn' --ago 9y")
    wren.play("ruling wren --name 'Split lip' --story 'A brawl in Trieste' --note SECRET")
    recap = wren.say("recap")
    assert "Split lip (a scar): A brawl in Trieste" in recap
    assert "Old burn" not in recap and "SECRET" not in recap


def test_an_aid_eases_its_own_injury_and_never_past_nothing(wren):
    leg = injure(wren, "--roll 7 --ago 1y")
    injure(wren, "--roll 2 --rolls 12")
    wren.play(f"aid wren {leg}.1 'a clockwork leg' --offset climbing=9 --movement 3/4")
    sheet = wren.sheet("wren")
    assert (sheet.penalties, sheet.movement, sheet.injuries[0].lost) == (
        {"climbing": -1},
        0.75,
        True,
    )
    assert "no penalty to swimming" in wren.refuses(f"aid wren {leg}.1 fins --offset swimming=1")
    wren.play("tick 1d", f"aid wren {leg}.1 --remove")
    assert wren.sheet("wren").penalties == {"climbing": -5}
    assert "a clockwork leg from day 1 to day 2" in prose(wren.say("history wren"))


def test_regrowth_and_resurrection_read_as_what_they_are(wren):
    injure(wren, "--roll 7 --ago 1y")
    assert "is restored by regrowth" in prose(wren.say("treat wren --with regrowth"))
    wren.play("ruling wren --dead --name Drowned", "ruling wren --alive --name 'a bargain'")
    history = prose(wren.say("history wren"))
    assert "restored by regrowth" in history and "healed" not in history
    assert "died (Drowned); brought back to life (a bargain)" in history
    assert (wren.sheet("wren").movement, names(wren)) == (1, [])


def test_a_scar_needs_only_a_name_and_may_be_anywhere(mara):
    answer = mara.play("ruling mara --name 'Duelling scar' --location 'left cheek'")
    (scar,) = mara.sheet("mara").injuries
    assert (scar.location, scar.for_good, answer["warnings"]) == ("left-cheek", True, [])
    assert (
        "did you mean left-knee"
        in mara.play("ruling mara --name x --location left-kne")["warnings"][0]
    )


def test_a_ruling_lapses_with_its_cause_and_returns_with_it(wren):
    eye = injure(wren, "--roll 4")
    wren.play("treat wren --with surgery", "tick 1y")
    dread = wren.act(f"ruling wren --name Nightmares --because {eye}.1")
    assert dread in wren.play(f"void {eye} --yes")["lapsed"]
    wren.play(f"restore {eye} --yes")
    assert names(wren) == ["Nightmares"]
    assert "not in the story" in wren.refuses("ruling wren --name x --because 99")


def test_time_away_counts_as_rest_only_if_the_gm_says_so(wren):
    wren.play("hit wren 8 --location 1", "dismiss wren")
    away = wren.act("tick 3d")
    wren.play("recall wren")
    assert wren.points("wren", "hp") == 2
    wren.play("undo", "recall wren --rested")
    assert wren.points("wren", "hp") == 5
    wren.play(f"amend {away} --span 6d --yes")
    assert wren.points("wren", "hp") == 8


def test_healing_may_be_rolled(wren):
    wren.play("hit wren 9 --location 1", "heal wren 2d4+2")
    assert wren.points("wren", "hp") == 1
    wren.play("settle wren 7")
    assert wren.points("wren", "hp") == 8


def test_with_no_pools_a_name_is_enough_and_nothing_can_be_healed():
    table = Table("bare.db", "injuries-only")
    table.play("add Wren", "ruling wren --location left-hand --lost")
    assert table.sheet("wren").useless == ["left-hand"]
    assert "no usual pool" in table.refuses("heal wren 5")


def test_a_roster_may_list_scars(wren, tmp_path):
    (tmp_path / "r.csv").write_text(
        "Name,hp,Scars\nIvo,5,left cheek: a sabre cut; no eyebrows\nOz,5,\n"
    )
    wren.play("add --roster r.csv")
    scars = [(each.name, each.location, each.for_good) for each in wren.sheet("ivo").injuries]
    assert scars == [("a sabre cut", "left-cheek", True), ("no eyebrows", None, True)]
    assert names(wren, "oz") == []


HURTS = st.sampled_from(
    ["2 --rolls 2", "5", "6 --rolls 1", "7", "8 --rolls 1,2", "9", "2 --rolls 3 --ago 2d"]
)
CUTS = st.lists(st.integers(1, 700) | st.integers(1, 4 * DAY), min_size=2, max_size=5)


@given(hurts=st.lists(HURTS, min_size=1, max_size=3), cuts=CUTS, treated=st.booleans())
def test_how_time_is_cut_never_matters_to_an_injury(tmp_path_factory, hurts, cuts, treated):
    table = Table(tmp_path_factory.mktemp("cut") / "c.db", MISHAPS)
    lines = ["add Wren hp=4/9", *(f"injure wren --table mishaps --roll {each}" for each in hurts)]
    table.say("run -", "\n".join(lines))
    if treated and table.sheet("wren").status == "dying":
        table.play("treat wren")
    table.say("run - --yes", "\n".join(f"tick {cut}s" for cut in cuts))
    cut_up = table.sheet("wren"), table.campaign.history("wren").injuries
    table.play(f"undo --steps {len(cuts)}", f"tick {sum(cuts)}s --yes")
    assert (table.sheet("wren"), table.campaign.history("wren").injuries) == cut_up

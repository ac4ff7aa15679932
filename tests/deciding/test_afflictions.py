"""Diseases, poisons and curses that go by stages, and the damage that they deal."""

from pathlib import Path

import pytest
from tabletop import DAY, HOUR, MARSH, MINUTE, Table, prose

AGUE = "afflict wren 'bog ague'"


def stage(table):
    return [injury.stage for injury in table.sheet("wren").injuries]


def with_rules(tmp_path, game, more):
    text = Table("none.db").say(["rules", "show", game, "--toml"])
    Path("own.toml").write_text(text.replace("format = 2", "format = 3") + more, encoding="utf-8")
    return Table(tmp_path / "own.db", "own.toml", "--set=dice=table")


def test_a_failure_goes_a_stage_up_and_a_success_a_stage_down_until_it_is_over(marsh):
    marsh.play(f"{AGUE} --rolls 2")
    assert (stage(marsh), marsh.sheet("wren").penalties) == ([0], {})
    seen = []
    for line in ("2d", "1d --rolls 10,4", "1d --rolls 11", "1d --rolls 11"):
        marsh.play(f"tick {line}")
        seen.append((stage(marsh), marsh.sheet("wren").penalties, marsh.points("wren", "hp")))
    assert seen == [
        ([1], {"athletics": -1}, 20),
        ([2], {"athletics": -2}, 16),
        ([1], {"athletics": -1}, 16),
        ([], {}, 16),
    ]
    (past,) = marsh.campaign.history("wren").injuries
    assert (past.worst_stage, past.healed_at, past.state) == (2, 5 * DAY, "healed")


def test_the_last_stage_repeats_and_what_it_leaves_stays_once_and_through_a_cure(marsh):
    marsh.play(f"{AGUE} --stage 3", "tick 4d --rolls 1,1")
    sheet = marsh.sheet("wren")
    assert (stage(marsh), sheet.status, sheet.injuries[0].permanent) == (
        [3],
        "unconscious",
        "wheeze",
    )
    assert marsh.points("wren", "hp") == 20, "a stage that is skipped deals nothing"
    assert "does nothing" in marsh.refuses("treat wren --injury 'Bog Ague'")
    assert "nothing to treat" in marsh.refuses("treat wren")
    marsh.play("treat wren --with willow-bark")
    assert (stage(marsh), marsh.sheet("wren").status) == ([None], "ok")
    assert marsh.sheet("wren").conditions == ["wheeze"]
    assert "does nothing" in marsh.refuses("treat wren --with willow-bark")
    assert "can be cured" not in marsh.say("sheet wren")
    assert "cured by willow bark" in prose(marsh.say("history wren"))


def test_the_same_one_is_refused_while_it_runs_and_recover_ends_it_by_its_name(marsh):
    marsh.play(f"{AGUE} --stage 3", "treat wren --with willow-bark", f"{AGUE} --rolls 1")
    assert "has bog ague already" in marsh.refuses(AGUE)
    marsh.play("recover wren 'bog ague'")
    assert stage(marsh) == [None], "the name means the one that is running"


def test_with_no_save_it_goes_through_its_stages_and_ends(marsh):
    marsh.play("add Ox hp=20 resist=poison", "afflict wren adder", "afflict ox adder-venom")
    assert marsh.sheet("wren").injuries[0].heals_at == HOUR + MINUTE
    told = marsh.play("tick 2h")["text"]
    assert (marsh.points("wren", "hp"), marsh.points("ox", "hp"), stage(marsh)) == (14, 17, [])
    assert "takes 4 poison from adder venom, -2 resistance (17/20 hp left)" in told[2]


def test_a_stage_with_no_end_stays_and_its_deadline_kills_unless_it_is_cured(marsh):
    marsh.play("afflict wren grave", "tick 3d --rolls 2")
    assert [each.name for each in marsh.sheet("wren").injuries] == ["grave rot", "Grey hand"]
    assert (marsh.sheet("wren").dies_at, marsh.sheet("wren").status) == (7 * DAY, "ok")
    assert "uncured dead in 4 d" in prose(marsh.say("sheet wren"))
    marsh.play("tick 3d")
    end = marsh.act("tick 9d --yes")
    assert marsh.campaign.history("wren").deaths[0].cause == "grave rot"
    assert marsh.sheet("wren").died_at == 7 * DAY
    marsh.play(f"treat wren --with prayer --before {end} --yes")
    assert marsh.sheet("wren").status == "ok" and marsh.campaign.verify().ok


def test_dc_replaces_the_target_and_a_critical_begins_worse_after_the_onset(marsh):
    marsh.play(f"{AGUE} --dc 5 --critical --rolls 1", "tick 1d --rolls 3")
    assert (stage(marsh), marsh.points("wren", "hp")) == ([2], 17)
    assert "a save against 5 in 1 d (day 3, 00:00)" in prose(marsh.say("sheet wren"))
    marsh.play("tick 1d --rolls 4")
    assert stage(marsh) == [1]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("'bog age'", "did you mean bog ague?"),
        ("plague", "it has bog ague, adder venom and grave rot"),
        ("bog --stage 4", "has 3 stages"),
        ("bog --stage 2 --critical", "each say where it begins"),
        ("adder --dc 12", "no use for"),
        ("adder --critical", "no use for"),
    ],
)
def test_what_makes_no_sense_is_refused(marsh, line, why):
    assert why in prose(marsh.refuses(f"afflict wren {line}"))


def test_while_a_die_is_owed_its_time_waits_and_settling_it_plays_on(marsh):
    marsh.play(AGUE, "tick 3d")
    assert "waits for a roll" in marsh.say("sheet wren") and stage(marsh) == [0]
    marsh.play("settle wren 2 --yes")
    assert [each.what for each in marsh.sheet("wren").owed] == [
        "bog ague save (stage 1, against 12)"
    ]
    marsh.play("save wren 2 --rolls 6 --yes")
    assert (stage(marsh), marsh.points("wren", "hp")) == ([2], 14)


def test_it_keeps_its_course_under_later_rules_that_lack_it_and_its_stat(marsh):
    marsh.play(f"{AGUE} --stage 1")
    assert "Whoever has it keeps it" in marsh.play("rules adopt hit-points")["warnings"][-1]
    marsh.play("tick 1d --rolls 11,1")
    assert stage(marsh) == [2]


def test_a_century_for_one_who_never_recovers_is_refused_and_one_who_lies_still_is_not(tmp_path):
    table = Table(tmp_path / "t.db", MARSH)
    table.play("add Wren hp=20 grit=-30", f"{AGUE} --stage 3")
    assert "in steps" in table.refuses("tick 100y")
    table.play("tick 1y", "recover wren bog-ague", "tick 100y")
    assert table.sheet("wren").conditions == ["wheeze"]


SPORES = """
[[afflictions]]
name = "spores"
stages = [{ lasts = "1r", damage = 9, type = "poison" }, { lasts = "1r", damage = 1 }]
"""


def test_its_damage_is_a_shot_so_that_temporary_points_and_dying_apply(tmp_path):
    table = with_rules(tmp_path, "5e", SPORES)
    table.play("rules set injury_when_down=false", "add Wren hp=6", "heal wren temp=3")
    table.play("afflict wren spores")
    assert (table.sheet("wren").status, table.sheet("wren").counters) == ("dying", {})
    table.play("tick 1r --rolls 12")
    assert table.sheet("wren").counters == {"successes": 1, "failures": 1}


@pytest.mark.parametrize(
    ("game", "stats"), [("injuries-only", ""), ("d100-locations", "con=12 siz=13")]
)
def test_damage_that_no_pool_can_take_is_left_to_the_table(tmp_path, game, stats):
    table = with_rules(tmp_path, game, SPORES.replace(', type = "poison"', ""))
    told = table.play(f"add Wren {stats}", "afflict wren spores")["text"]
    assert "Takes 9 damage (to be applied at the table)" in told


def test_any_rule_can_deal_damage(tmp_path):
    table = with_rules(
        tmp_path,
        "hit-points",
        '[[treatments]]\nname = "cautery"\nsteps = [{ damage = "1d4" }, { treat = true }]',
    )
    table.play("add Wren hp=3", "treat wren --with cautery --rolls 3")
    assert table.sheet("wren").status == "unconscious"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("stages = [{}, {}]", "stage 2: it can never be reached: stage 1 lasts until"),
        ('stages = [{ lasts = "1d", fatal_in = "instant" }, {}]', "stage 1 kills at once"),
        ('save.target = 1\nstages = [{ lasts = "1d" }, {}]', "a save that cannot be failed"),
        ('save.target = 9\nstages = [{ lasts = "0 days" }]', "a loop that takes no time"),
        ('save.target = 9\nstages = [{ lasts = "(2 - 2) days" }]', "a loop that takes no time"),
        ('save = { target = 9, modifier = "grt" }\nstages = [{}]', 'no name "grt"'),
        ('stages = [{ damage = "1d6 + hq" }]', 'no name "hq"'),
        ('stages = [{ damage = 1, type = "fire" }]', 'no damage type "fire"'),
        ('cured_by = ["treat"]\nstages = [{}]', "first aid cures no affliction"),
        ('onset = "soon"\nstages = [{}]', "is not a span of time"),
        ("stages = []", "stages"),
        ('stages = [{}]\n[[rules]]\nname = "r"\nwhen = "shot"\nsteps = [{ damage = 1 }]', "a loop"),
    ],
)
def test_rules_check_finds_what_is_wrong_with_one(text, fault):
    head = 'format = 3\nname = "g"\npools = [{ name = "hp" }]\n[[afflictions]]\nname = "pox"\n'
    Path("g.toml").write_text(head + text)
    checked = Table("none.db").invoke("rules check g.toml")
    assert checked.exit_code == 1 and fault in prose(checked.output)


def test_the_recap_and_the_timeline_tell_its_course_and_what_it_left(marsh, serve):
    marsh.play("session start", f"{AGUE} --stage 2 --rolls 1", "tick 1d --rolls 1")
    marsh.play("session end", "session start", "treat wren --with willow-bark")
    (first,), (second,) = (marsh.campaign.recap(n).parts for n in (1, 2))
    assert (
        "was afflicted: bog ague, up to stage 3. Lost " in first
        and "**Wren**: bog ague (wheeze)" in first
    )
    assert "bog ague, cured by willow bark" in second
    course, left = serve(marsh).get("gm", "timeline")["lanes"][0]["spans"]
    assert (course["kind"], course["state"], left["kind"]) == ("affliction", "cured", "scar")
    assert ([stage for _, stage in course["stages"]], left["end"]) == ([2, 3], None)


def test_a_long_stretch_dates_each_stage_and_what_it_left_and_lists_the_last(marsh, serve):
    told = marsh.play(f"{AGUE} --rolls 1", "tick 5d --rolls 1,2,20,1,3,1")["text"][1]
    assert "eases to stage 1 (-1 athletics) after 3 d" in told
    assert marsh.sheet("wren").injuries[0].left_at == 5 * DAY
    assert "bog ague, since day 6" in marsh.say("sheet wren").partition("Permanent")[2]
    line = serve(marsh).get("gm", "story")["lines"][-1]["text"]
    assert line.count("at stage") == 1 and "bog ague at stage 3" in line


def test_the_story_and_the_recap_tell_of_every_save_and_of_the_worst_stage(marsh, serve):
    marsh.play("edit wren hp=99", "session start", "hit wren 1", "afflict wren bog --stage 1")
    marsh.play("tick 7d --rolls 2,4,2,2,19,1,19")
    assert "bog ague save 2 x3" in marsh.say("log")
    told = serve(marsh).ask("gm", "story").data.decode()
    assert "5 damage" in told and "save 5 times (failure: 3, success: 2)" in told
    assert "took 1 from 1 hit. Also: bog ague, up to stage 3" in marsh.say("recap")

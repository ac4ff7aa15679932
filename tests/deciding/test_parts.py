"""What a rule does for one part leaves the others alone.

The left arm is the middle of three parts, so that neither the first nor the last can pass for it.
"""

from pathlib import Path

import pytest
from tabletop import HOUR, Table

BODY = """
format = 2
name = "three parts"
status = "rules"
armour = true
pools = [{ name = "hp", per_part = true, max = "10" }]
counters = [{ name = "stitches", per_part = true }]

[[tables]]
name = "body"
die = "d3"
rows = [
  { roll = 1, part = "head" },
  { roll = 2, part = "left-arm" },
  { roll = 3, part = "right-arm" },
]
"""
PARTS = ["head", "left-arm", "right-arm"]
ALL_OVER = "hit al 4 4 4 --location head,left-arm,right-arm"


def game(*rules):
    Path("parts.toml").write_text("\n".join([BODY, *rules]))
    table = Table("parts.db", "parts.toml")
    table.play("add Al")
    return table


def on_a_shot(step):
    return f'[[rules]]\nname = "a shot"\nwhen = "shot"\nsteps = [{step}]'


def cuts(terms=""):
    return on_a_shot(f'{{ give = {{ injury = "Cut", part = "{{part}}"{terms} }} }}')


def salve(step, needs_part="true"):
    return f'[[treatments]]\nname = "salve"\nneeds_part = {needs_part}\nsteps = [{step}]'


def injured(table):
    return sorted(each.location for each in table.sheet("al").injuries)


def hp(table):
    return [table.points("al", f"hp.{part}") for part in PARTS]


def stitches(table):
    return [table.sheet("al").counters.get(f"stitches.{part}", 0) for part in PARTS]


@pytest.mark.parametrize(
    "rules",
    [[cuts(), salve('{ end = "Cut" }')], [cuts(', cured_by = ["salve"]')]],
    ids=["by a step", "as its cure"],
)
def test_treating_one_arm_ends_only_that_arms_injury(rules):
    table = game(*rules)
    table.play(ALL_OVER, "treat al --with salve --location left-arm")
    assert injured(table) == ["head", "right-arm"]


def test_a_treatment_for_no_part_ends_the_injury_on_every_part():
    table = game(cuts(), salve('{ end = "Cut" }', needs_part="false"))
    table.play(ALL_OVER, "treat al --with salve")
    assert injured(table) == []


def test_treating_one_arm_ends_an_injury_of_the_whole_body():
    table = game(on_a_shot('{ give = { injury = "Shock" } }'), salve('{ end = "Shock" }'))
    table.play("hit al 4 --location head")
    assert injured(table) == [None]
    table.play("treat al --with salve --location left-arm")
    assert injured(table) == []


def test_injured_asks_about_the_part_that_was_hit():
    cut = 'give = { injury = "Cut", part = "{part}" }'
    table = game(on_a_shot(f"""{{ if = "not injured('Cut')", {cut} }}"""))
    table.play(ALL_OVER, "hit al 1 --location left-arm")
    assert injured(table) == PARTS


@pytest.mark.parametrize(
    "timer",
    [
        '[[timers]]\nname = "rot"\nper_part = true\nwhile = "hp < hp.max"\nevery = "2h"\n'
        "steps = [{ change.hp = -1 }]",
        cuts(', timer = { name = "rot", every = "2h", steps = [{ change.hp = -1 }] }'),
    ],
    ids=["the ruleset's", "an injury's own"],
)
def test_each_part_has_its_own_timer_to_restart_and_to_suffer(timer):
    table = game(timer, salve('{ restart = ["rot"] }'))
    table.play(ALL_OVER, "tick 1h", "treat al --with salve --location left-arm")
    due = {each.part: each.due_at for each in table.sheet("al").timers}
    assert due == {"head": 2 * HOUR, "left-arm": 3 * HOUR, "right-arm": 2 * HOUR}
    table.play("tick 1h")
    assert hp(table) == [5, 6, 5]
    table.play("tick 1h")
    assert hp(table) == [5, 5, 5]


def test_a_step_reads_and_changes_only_its_own_parts_numbers():
    table = game(salve('{ change.stitches = "hp.max - hp" }, { change.hp = "stitches" }'))
    table.play("hit al 1 2 3 --location head,left-arm,right-arm", "edit al stitches.head=7")
    table.play("treat al --with salve --location left-arm")
    assert (hp(table), stitches(table)) == ([9, 10, 7], [7, 2, 0])


def test_a_rule_on_change_applies_once_to_each_part_that_changed():
    rule = '[[rules]]\nname = "sewn"\nwhen = "change"\nof = ["hp"]\nif = "not typed"'
    table = game(rule, "steps = [{ change.stitches = 1 }]")
    table.play(ALL_OVER, "heal al hp.left-arm=1 hp.right-arm=1", "heal al hp.left-arm=1")
    assert stitches(table) == [1, 3, 2]


def test_a_rule_on_healing_asks_about_the_part_that_is_healed():
    rule = '[[rules]]\nname = "sewn"\nwhen = "heal"\nof = ["hp"]'
    table = game(rule, 'steps = [{ let.amount = "amount + stitches" }]')
    table.play(ALL_OVER, "edit al stitches.left-arm=2")
    table.play("heal al hp.head=1 hp.left-arm=1 hp.right-arm=1")
    assert hp(table) == [7, 9, 7]


def test_an_injury_ends_by_its_own_part_and_takes_its_last_steps_there():
    table = game(cuts(', until = "hp == hp.max", on_end = [{ change.stitches = 1 }]'))
    table.play(ALL_OVER, "heal al hp.left-arm=4")
    assert (injured(table), stitches(table)) == (["head", "right-arm"], [0, 1, 0])


def test_an_injury_is_recoverable_by_its_own_part():
    table = game(cuts(', recoverable = "stitches > 0"'))
    table.play(ALL_OVER, "edit al stitches.left-arm=1")
    table.refuses("recover al head")
    table.play("recover al left-arm")
    assert injured(table) == ["head", "right-arm"]


def test_armour_on_one_part_counts_there_alone_in_a_shot_and_in_a_formula():
    table = game(on_a_shot('{ set.stitches = "armour" }'))
    table.play("edit al armour=1 armour.left-arm=2", ALL_OVER)
    assert (hp(table), stitches(table)) == ([7, 9, 7], [1, 3, 1])

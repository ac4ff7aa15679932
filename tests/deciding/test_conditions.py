"""A condition is a passing state, which no record keeps."""

from pathlib import Path

import pytest
from tabletop import Table


@pytest.fixture
def pair(tmp_path):
    table = Table(tmp_path / "5e.db", "5e")
    table.play("add Brakka hp=40", "add Pim hp=10", "session start")
    return table


def conditions(table):
    return [each.conditions for each in table.campaign.status().characters]


def test_it_is_on_the_sheet_and_in_no_record(pair):
    told = pair.play("condition brakka,pim Prone")
    assert (told["text"], told["injuries"]) == (["Brakka and Pim are prone"], [])
    pair.play("condition pim 'soaked through' --for 10m")
    assert conditions(pair) == [["prone"], ["prone", "soaked through"]]
    assert pair.sheet("pim").injuries == pair.campaign.history("pim").injuries == []
    assert "soaked through for 10 min" in pair.say("sheet pim")
    assert "prone" not in pair.say("recap")
    assert "Pim: is no longer soaked through" in pair.say("tick 10m")
    assert "prone" in pair.say("why pim")


def test_given_again_it_takes_the_new_end(pair):
    pair.play("condition pim prone --for 1m", "condition pim prone --for 5m", "tick 4m")
    assert pair.sheet("pim").given == {"prone": 300}
    pair.play("condition pim prone", "tick 1d")
    assert pair.sheet("pim").given == {"prone": None}


def test_ending_needs_one_of_them_to_have_been_given_it(pair):
    pair.play("condition pim prone", "ruling brakka --condition prone")
    assert pair.play("condition brakka,pim prone --end")["text"] == ["Pim is no longer prone"]
    assert "were not given the condition prone" in pair.refuses("condition brakka,pim prone --end")
    assert "contradict" in pair.refuses("condition pim prone --end --for 1m")
    assert conditions(pair) == [["prone"], []]


def test_a_correction_carries_it_and_its_end_lapses_without_it(pair):
    given, ended = pair.act("condition pim prone"), pair.act("condition pim prone --end")
    assert pair.play(f"amend {given} --target brakka --yes")["lapsed"] == [ended]
    assert conditions(pair) == [["prone"], []] and pair.campaign.verify().ok


def test_a_ruleset_can_give_it_effects():
    Path("mud.toml").write_text(
        'format = 3\nname = "mud"\n[[effects]]\nname = "mired"\nwhile = "has(\'mired\')"\n'
        "movement = 0.5\npenalties.dodging = -2\n"
    )
    table = Table("mud.db", "mud.toml")
    table.play("add Al", "condition al mired --for 1h")
    assert (table.sheet("al").movement, table.sheet("al").penalties) == (0.5, {"dodging": -2})
    table.play("tick 1h")
    assert table.sheet("al").penalties == {}

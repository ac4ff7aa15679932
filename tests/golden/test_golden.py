"""Campaigns, exports and rulesets as earlier releases wrote them. Never make these files again."""

import json
import shutil
from pathlib import Path

import pytest
from tabletop import Table, as_then, reworded

HERE = Path(__file__).parent
WAYS_IN = ["as it is", "rebuilt", "imported"]


def opened_whole(golden, way_in):
    table = Table("old.db")
    if way_in == "imported":
        table.play(f"import '{golden / 'export.jsonl'}'")
    else:
        shutil.copyfile(golden / "campaign.db", table.db)
    if way_in == "rebuilt":
        table.play("rebuild")
    sheets = reworded(json.loads((golden / "sheets.json").read_text()))
    assert as_then(table.play("status --all"), sheets) == sheets
    table.play("export again.jsonl")
    assert Path("again.jsonl").read_bytes() == (golden / "export.jsonl").read_bytes()
    return table


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_a_format_1_campaign_opens_whole_and_plays_on(way_in):
    table = opened_whole(HERE / "format-1", way_in)
    table.play("amend 9 --save 20 --yes", "tick 1d", "session end")
    assert table.sheet("bo").permanent_penalties == {"physical": -1}
    assert table.campaign.verify().ok


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_a_format_2_campaign_opens_whole_and_plays_on(way_in):
    table = opened_whole(HERE / "format-2", way_in)
    table.play("amend 9 --damage 30 --yes", "tick 1d")
    assert table.sheet("wren").status == "dead"
    assert table.campaign.verify().ok


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_a_format_3_campaign_opens_whole_and_plays_on(way_in):
    table = opened_whole(HERE / "format-3", way_in)
    table.play("amend 6 --target wren --yes")
    assert [table.points(name, "grit") for name in ("wren", "bo")] == [8, 5]
    assert table.campaign.verify().ok


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_a_format_4_campaign_opens_whole_and_plays_on(way_in):
    table = opened_whole(HERE / "format-4", way_in)
    assert "sewer plague" not in table.say("recap") and "sewer plague" in table.say("recap --gm")
    table.play("amend 9 --damage '1 piercing + 6 fire' --yes")
    assert table.points("bo", "hp") == 8
    [session] = table.play(f"verify --slip '{HERE / 'format-4' / 'slip.json'}'")["sessions"]
    assert (session["salts"], session["vouched"]) == (["fig"], 1)


def test_a_ruleset_file_with_an_affliction_and_an_input_still_plays():
    table = Table("new.db", HERE / "format-4" / "fen.toml")
    table.play("add Wren hp=12", "afflict wren shivers --stage 2 --rolls 4")
    table.play("treat wren --with poultice leaves=1")
    assert table.points("wren", "hp") == 10


def test_a_calendar_file_still_gives_its_dates():
    table = Table("new.db", "hit-points")
    table.play(f"calendar set '{HERE / 'format-4' / 'orsk.toml'}' --today '120 Harvest 412'")
    assert "it is Lantern 412" in table.say("tick 1d")


def test_a_format_3_ruleset_file_still_plays():
    table = Table("new.db", HERE / "format-3" / "grit.toml")
    table.play("add Wren grit=10", "hit wren 3")
    assert table.points("wren", "grit") == 7


def test_a_format_1_ruleset_file_still_plays():
    table = Table("new.db", HERE / "format-1" / "house.toml")
    table.play("add Wolf hp=18 body=quadruped", "hit wolf 6 --location 7")
    assert table.sheet("wolf").useless == ["left-foreleg"]


def test_a_format_2_ruleset_file_still_plays():
    table = Table("new.db", HERE / "format-2" / "injuries.toml")
    table.play("add Wren hp=10", "injure wren --table mishaps --roll 1")
    assert len(table.sheet("wren").injuries) == 1

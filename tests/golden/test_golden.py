"""Campaigns, exports and rulesets as earlier releases wrote them. Never make these files again."""

import json
import shutil
from pathlib import Path

import pytest
from tabletop import Table, as_then

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.mark.parametrize("golden", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("way_in", ["as it is", "rebuilt", "imported"])
def test_an_old_campaign_opens_whole_and_plays_on(golden, way_in):
    table = Table("old.db")
    if way_in == "imported":
        table.play(f"import '{golden / 'export.jsonl'}'")
    else:
        shutil.copyfile(golden / "campaign.db", table.db)
    if way_in == "rebuilt":
        table.play("rebuild")
    sheets = json.loads((golden / "sheets.json").read_text())
    assert as_then(table.play("status --all"), sheets) == sheets
    table.play("export again.jsonl")
    assert Path("again.jsonl").read_bytes() == (golden / "export.jsonl").read_bytes()
    table.play("amend 9 --save 20 --yes", "tick 1d", "session end")
    assert table.sheet("bo").permanent_penalties == {"physical": -1}
    assert table.campaign.verify().ok


@pytest.mark.parametrize("golden", FORMATS, ids=lambda folder: folder.name)
def test_an_old_ruleset_file_still_plays(golden):
    table = Table("new.db", golden / "house.toml")
    table.play("add Wolf hp=18 body=quadruped", "hit wolf 6 --location 7")
    assert table.sheet("wolf").useless == ["left-foreleg"]

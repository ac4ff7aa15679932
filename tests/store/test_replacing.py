"""What may take another file's place, and what is said of the one that goes."""

import shutil
from pathlib import Path

import pytest
from freezegun import freeze_time
from tabletop import Table, prose


def test_a_campaign_that_is_being_served_is_not_replaced(mara, serve):
    mara.play("backup copy.db")
    first, second = serve(mara), serve(mara)
    for site in (first, second):
        assert "is being served" in mara.refuses("import copy.db --replace")
        site.stop()
    assert mara.play("import copy.db --replace")["ok"] and not [*Path().glob(".*")]


def test_a_restore_says_how_much_it_sets_aside(mara):
    def restored(file):
        return mara.play(f"import {file} --replace")["warnings"][-1]

    mara.play("export early.jsonl")
    with freeze_time("2031-05-06"):
        mara.play("tick 1h", "tick 1h", "undo")
    assert (
        restored("early.jsonl")
        == "It held 3 actions that this copy lacks, from #3 on (2031-05-06)."
    )
    assert restored("early.jsonl") == "It held nothing that this copy lacks."
    Table("other.db", "cairn")
    assert restored("other.db") == "It was another campaign, of 2 actions."


@pytest.mark.parametrize(
    "line", ["export", "backup", "report --out", "recap --out", "export --character mara"]
)
def test_another_campaigns_export_is_never_overwritten(mara, line):
    Table("other.db", "cairn").play("export theirs.jsonl")
    mara.play("session start")
    shutil.copy("theirs.jsonl", "kept")
    assert "campaign's export" in prose(mara.refuses(f"{line} theirs.jsonl --yes"))
    assert Path("theirs.jsonl").read_bytes() == Path("kept").read_bytes()


def test_an_export_gives_way_only_to_one_that_holds_all_of_it(mara):
    mara.play("backup early.db", "export ours.jsonl", "tick 1h", "export ours.jsonl --yes")
    mara.play("import early.db --replace", "tick 2h")
    assert "holds actions that this one lacks" in prose(mara.refuses("export ours.jsonl --yes"))


def test_a_receipt_from_before_a_restore_names_the_events_that_differ(mara):
    mara.play("backup early.db", "tick 1h")
    old = mara.campaign.receipt()
    mara.play("import early.db --replace", "tick 2h")
    faults = [
        f.message
        for c in mara.campaign.verify([old, mara.campaign.receipt()]).checks
        for f in c.faults
    ]
    assert len(faults) == 1 and faults[0].startswith("something in events 1 to 5 was rewritten, or")

"""Every command that the ledger prints is one that it accepts, and does the same again."""

import pytest
from tabletop import Table

LINES = [
    "edit 'Old Tom' --pc --name \"O'Neil\"",
    "edit mara level=2 wounds=3/9 --npc",
    "add cop vitality=1 wounds=5 --npc --count 3",
    "dismiss mara 'Old Tom'",
    "aim mara --threat 0",
    "attack 'Old Tom' mara --bonus -2 --roll 19 --damage 2d6 --rolls 7 --location 8 --save 2",
    "hit 'mara,Old Tom' 1 1d4 --rolls 2 --half mara --location 8,none,,35 --save 2,,,3 --critical",
    "save 'Old Tom' 9 --bonus -1",
    "roll 7-1d6 --by 'Old Tom' --roll 3",
    "tick '1d 6h' --care 'Old Tom' --active mara",
    "heal 'Old Tom' wounds=1",
    "ruling mara --condition 'very cold' --penalty 'fine work=-1' --movement 0.000001 --for 90m",
    "ruling mara --movement 1/3 --ability str=2 --permanent",
    "rules set fatigue=false dead_at=-3",
    "rules adopt hit-points",
]


@pytest.mark.parametrize("line", LINES)
def test_what_undo_and_why_print_can_be_typed_again(mara, line):
    mara.play("rules set dice=table", "add 'Old Tom' vitality=0 wounds=9 --npc")
    mara.play("hit old 2 --location 8", "backup twin.db")
    action = mara.act(line)
    printed, board = mara.campaign.why(action).command, mara.play("status --all")
    assert mara.play("undo")["text"] == [f"Undid #{action}: {printed}"]
    twin = Table("twin.db")
    twin.say("run -", printed)
    assert twin.play("status --all") == board

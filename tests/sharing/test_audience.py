"""The one filter on what players see."""

import msgspec

from ledger.sharing.audience import Audience

PLAYERS = Audience(gm=False)


def test_players_see_all_of_their_own_sheets_and_none_of_an_npcs_numbers(mara):
    mara.play(
        "add thug vitality=0 wounds=777 fort=77 --npc",
        "hit mara,thug 7 --location 76,76 --save 1,1",
    )
    own, thug = mara.sheet("mara"), mara.sheet("thug")
    assert PLAYERS.shown(own) == own
    shown = PLAYERS.shown(thug)
    assert (shown.name, shown.injuries[0].location) == ("thug", "left-knee")
    assert not {"7", "-"} & set(msgspec.json.encode(shown).decode().replace("left-knee", ""))


def test_a_field_is_hidden_until_it_is_listed():
    secretive = msgspec.defstruct("Secretive", [("name", str), ("plot", str)])
    assert PLAYERS.shown(secretive("Mara", "a double agent"), npc=False).plot is None

"""The one filter on what players see."""

from types import SimpleNamespace

import msgspec

from ledger.sharing.audience import Audience


def players_of(table):
    cast = {sheet.id: sheet for sheet in table.campaign.status().characters}
    return Audience(SimpleNamespace(find=cast.get), gm=False)


def test_players_see_all_of_their_own_sheets_and_none_of_an_npcs_numbers(mara):
    mara.play(
        "add thug vitality=0 wounds=777 fort=77 --npc",
        "hit mara,thug 7 --location 76,76 --save 1,1",
    )
    players, own, thug = players_of(mara), mara.sheet("mara"), mara.sheet("thug")
    assert players.shown(own.id, own) == own
    shown = players.shown(thug.id, thug)
    assert (shown.name, shown.injuries[0].location) == ("thug", "left-knee")
    assert not {"7", "-"} & set(msgspec.json.encode(shown).decode().replace("left-knee", ""))


def test_a_field_is_hidden_until_it_is_listed(mara):
    secretive = msgspec.defstruct("Secretive", [("name", str), ("plot", str)])
    own = mara.sheet("mara")
    assert players_of(mara).shown(own.id, secretive("Mara", "a double agent")).plot is None

"""`log --find`, on chapters so short that the index has many to choose among."""

import pytest
from tabletop import Table

from ledger.story import story


@pytest.fixture
def told(tmp_path, monkeypatch):
    monkeypatch.setattr(story, "CHAPTER", 3)
    table = Table(tmp_path / "told.db", "spycraft", "--set", "dice=table")
    table.play(
        "add Zoë vitality=0 wounds=40",  # 2
        "add Sniper vitality=9 wounds=9 --npc",
        "hit zoë 1 --by sniper --location 76 --save 1 --note 'From the belfry'",  # 4
        *["roll d6 --roll 1"] * 4,
        "miss sniper",  # 9
        "dismiss sniper",
        "ruling zoë --name 'Straße rash' --for 1d --penalty looks=-1 --story 'Dragged by a van'",
        *["roll d6 --roll 1"] * 4,
        "tick 2d",  # 16
        "edit zoë --name Agnes",
        "amend 4 --damage 2 --note 'A heavier round' --yes",
        "dispute 9 --note 'He never fired'",
        *["roll d6 --roll 1"] * 4,
    )
    return table


FOUND = {
    "SNIP": [3, 4, 9, 10],
    "agnes": [2, 4, 11, 16, 17],
    "ZOË": [2, 4, 11, 16, 17],
    "left knee": [4, 16],
    "strasse": [11, 16],
    "van": [11],
    "belfry": [4],
    "heavier": [4],
    "never fired": [9],
    "zoe": [2, 4, 11, 16, 17],
    "scars": [4],
    "died": [],
    "d6": [],
}


@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_search_looks_in_names_injuries_stories_and_notes(told, rebuilt):
    if rebuilt:
        told.play("rebuild")
    found = {text: [each.action for each in told.campaign.log(find=text)] for text in FOUND}
    assert found == FOUND


def test_a_search_follows_corrections_and_can_be_narrowed(told):
    told.play("amend 11 --story 'Fell off a tram' --yes", "void 9 --yes")
    assert told.play("log --find van")["actions"] == []
    assert "#11" in told.say("log --find TRAM --character agnes --session 1")
    assert [each.action for each in told.campaign.log(find="sniper")] == [3, 4, 10]
    assert 9 in [each.action for each in told.campaign.log(find="sniper", everything=True)]
    assert "1 to" in told.refuses(["log", "--find", " "])


def test_a_players_search_looks_only_in_what_they_may_see(mara, serve):
    mara.play("add Ogre vitality=9 wounds=9 --npc", "hit mara 1 --location none --note 'A trap'")
    mara.play("ruling ogre --name Curse --story 'A trap too'", "ruling mara --name Cursed")
    site = serve(mara)

    def found(who, text):
        return [each["action"] for each in site.get(who, f"log?find={text}")["actions"]]

    assert (found("gm", "trap"), found("Mara", "trap")) == ([4, 5], [])
    assert (found("gm", "curse"), found("Mara", "curse")) == ([5, 6], [6])
    mara.play("ruling mara --dead")
    assert (found("Mara", "died"), found("Mara", "scars")) == ([7], [6])

import json
from pathlib import Path

import pytest
from other_tools import actor, rat, save
from tabletop import Table, prose


@pytest.fixture
def fifth():
    return Table("t.db", "5e")


def added(table, value, words=""):
    return " ".join(table.play(f"add --from {save('a.json', value)} {words}")["warnings"])


@pytest.mark.parametrize(
    "oda",
    [
        actor(classes=[{"levels": 5, "hd": {"denomination": "d10", "spent": 2}}]),
        actor(classes=[{"levels": 5, "hitDice": "d10", "hitDiceUsed": 2}]),
        actor(own="data", classes=[{"levels": "5", "hitDice": "d10", "hitDiceUsed": 2}]),
        [
            actor(
                classes=[
                    {"levels": 1, "hitDice": "d6"},
                    {"levels": 4, "hitDice": "d10", "hitDiceUsed": 2},
                ]
            )
        ],
    ],
    ids=["new", "older", "oldest", "two classes"],
)
def test_an_actor_of_any_version_has_its_numbers(fifth, oda):
    said = added(fifth, oda, "hp=44")
    sheet = fifth.sheet("oda")
    assert {name: (p.current, p.max) for name, p in sheet.pools.items()} == {
        "hp": (31, 44),
        "hit_dice": (3, 5),
    }
    assert [sheet.stats[name] for name in ("con", "level", "hit_die", "con_save")] == [2, 5, 10, 5]
    assert (sheet.npc, sheet.lists) == (False, {"resist": ["cold"]})
    assert "its items and spells" in said and ("different dice" in said) == isinstance(oda, list)


def test_a_maximum_that_the_file_lacks_is_asked_for(fifth):
    said = prose(fifth.refuses(f"add --from {save('a.json', actor())}"))
    assert "Oda's maximum hit points" in said and "hp=N" in said


def test_nothing_is_asked_where_hit_points_are_kept_elsewhere(fifth):
    fifth.play("rules set kept_elsewhere=true")
    added(fifth, actor(hp={"value": 3, "max": 9}))
    assert fifth.sheet("oda").elsewhere


def test_a_low_score_is_a_score_and_an_actor_at_nothing_is_said_to_be_stable(fifth):
    oda = actor(hp={"value": 0, "max": 9})
    oda["system"]["abilities"]["con"]["value"] = 8
    oda["system"]["attributes"] |= {"death": {"success": 1, "failure": 2}, "exhaustion": 3}
    answer = fifth.play(f"add --from {save('a.json', oda)}")
    sheet = fifth.sheet("oda")
    assert (sheet.stats["con"], sheet.counters) == (-1, {"exhaustion": 3})
    assert "Oda is stable" in answer["text"] and "failed death saves" in answer["warnings"][-1]


def test_an_npc_can_be_several_with_rolled_hit_points(fifth):
    added(fifth, rat(), "--count 2 --roll-hp --rolls 4,10")
    rats = fifth.campaign.status().characters
    assert [(r.name, r.npc, r.pools["hp"].max) for r in rats] == [
        ("Rat-1", True, 4),
        ("Rat-2", True, 10),
    ]


def test_what_cannot_be_taken_is_named(fifth):
    cursed = {"name": "Ring", "changes": [{"key": "system.traits.dr.value", "value": "fire"}]}
    oda = actor(effects=[cursed, cursed | {"name": "Off", "disabled": True}])
    oda["system"]["traits"]["dr"] |= {"custom": "Fire; spells", "bypasses": ["mgc"]}
    said = added(fifth, oda, "hp=31")
    assert fifth.sheet("oda").lists == {"resist": ["cold", "fire"]}
    assert "resist spells" in said and '"Ring"' in said and "Off" not in said
    assert "Some weapons pass by its resistances" in said


def test_another_game_takes_only_what_it_has():
    table = Table("t.db", "hit-points")
    assert "constitution score 15" in added(table, rat())
    assert table.sheet("rat").pools["hp"].max == 7


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (actor(_stats={"systemId": "other"}), 'an actor of "other"'),
        (actor(system={"details": {}}), "an actor of another system"),
        (actor(type="vehicle"), '"vehicle", which is no character'),
        ([rat(), rat()], "holds 2 actors"),
        ({"name": "Rope", "type": "loot", "system": {}}, "a Foundry item"),
        ({"name": "Knocks", "results": []}, "`rules import a.json`"),
        ("name: Oda\ntype: npc\n", "is YAML"),
        ("Name,HP\nOda,9\n", "`add --roster a.json`"),
        ('{"name": "Oda", ', "not valid"),
    ],
)
def test_anything_else_is_refused_as_what_it_is(fifth, content, words):
    Path("a.json").write_text(content if isinstance(content, str) else json.dumps(content))
    assert words in prose(fifth.refuses("add --from a.json"))


def test_an_actor_is_the_same_however_it_was_saved(fifth):
    text = json.dumps(rat(), indent="\t").replace("\n", "\r\n")
    Path("a.json").write_bytes(f"\ufeff\r\n{text}\r\n".encode())
    fifth.play("add --from a.json", f"add Clean --from {save('b.json', rat())}")
    one, other = fifth.campaign.status().characters
    assert (one.stats, one.pools, one.lists) == (other.stats, other.pools, other.lists)

"""Fifth edition: its diseases and poisons, and its bestiary."""

import pytest
from tabletop import DAY, HOUR, Table, prose

from ledger.rules.bestiary import monsters_of
from ledger.rules.loading import load


@pytest.fixture
def table():
    table = Table("5e.db", "5e", "--set=dice=table", "--set=injury_when_down=false")
    table.play("add Ila hp=40 level=3 con=2")
    return table


def state(table):
    sheet = table.sheet("ila")
    return sheet.pools["hp"].current, sheet.counters.get("exhaustion", 0), len(sheet.injuries)


def test_cackle_fever_holds_its_exhaustion_until_the_third_success(table):
    table.play("afflict ila cackle --rolls 2", "rest long")
    assert (state(table), table.sheet("ila").owed) == ((40, 0, 1), [])
    table.play("tick 40h", "edit ila exhaustion+=1 con_save=5")
    assert "a save after each long rest" in prose(table.say("sheet ila"))
    for roll in (10, 9, 10):
        table.play(f"rest long --rolls {roll}", "tick 16h")
        assert state(table) == (40, 1, 1)
    assert table.sheet("ila").injuries[0].temporary == "2 saved"
    table.play("rest long --rolls 10", "tick 16h")
    assert state(table) == (40, 1, 0)
    table.play("rest long")
    assert state(table) == (40, 0, 0) and table.campaign.verify().ok


def test_sewer_plague_spoils_rest_and_ends_with_the_last_exhaustion(table):
    table.play("hit ila 30", "afflict ila sewer --rolls 1", "tick 1d")
    table.play("treat ila --with hit-die count=2 --rolls 5,2", "tick 1d --rolls 10", "rest long")
    assert state(table) == (15, 2, 1)
    table.play("tick 16h --rolls 13")
    assert state(table) == (15, 1, 1)
    table.play("tick 1d --rolls 11")
    assert state(table) == (15, 0, 0)


def test_a_hit_die_that_a_secret_plague_halves_says_so_and_is_still_the_players_to_roll(
    table, serve
):
    table.play("hit ila 30", "afflict ila sewer --secret --stage 1", "rules set dice=players")
    table.play("treat ila --with hit-die")
    assert [owed["dice"] for owed in serve(table).get("Ila", "sheet/Ila")["owed"]] == ["d8"]
    table.play("settle ila 5")
    told = table.play("treat ila --with hit-die --rolls 5")["warnings"]
    assert told == ["Ila is so ill that a hit die heals only half, rounded down."]


def test_sight_rot_blinds_until_it_is_cured(table):
    table.play("afflict ila sight", "tick 1y")
    assert table.sheet("ila").conditions == ["blinded"]
    table.play("treat ila --with lesser-restoration")
    assert table.sheet("ila").conditions == []


def test_burnt_othur_fumes_deal_damage_until_the_third_success(table):
    table.play(
        "edit ila resist=poison", "afflict ila burnt --rolls 12", "tick 3r --rolls 11,10,6,11"
    )
    assert state(table) == (31, 0, 1)
    table.play("tick 5r --rolls 11")
    assert (state(table), table.sheet("ila").owed) == ((31, 0, 0), [])


@pytest.mark.parametrize(("rolls", "ends_at"), [("10,11", 12), (",".join("1" * 9), 60)])
def test_crawler_mucus_ends_with_a_success_or_a_minute(table, rolls, ends_at):
    table.play("afflict ila crawler")
    assert table.sheet("ila").conditions == ["incapacitated", "paralyzed", "poisoned"]
    assert table.play(f"tick 2m --rolls {rolls}")["warnings"] == []
    assert [each.healed_at for each in table.campaign.history("ila").injuries] == [ends_at]


@pytest.mark.parametrize(
    ("given", "hp", "conditions", "movement", "lasts"),
    [
        ("assassin --rolls 12", 28, ["poisoned"], 1, DAY),
        ("malice", 40, ["blinded", "poisoned"], 1, HOUR),
        ("torpor --rolls 24", 40, ["poisoned"], 0.5, 24 * HOUR),
    ],
)
def test_a_poison_with_no_save_lasts_its_time(table, given, hp, conditions, movement, lasts):
    table.play(f"afflict ila {given}", f"tick {lasts - 1}s")
    sheet = table.sheet("ila")
    assert (sheet.conditions, sheet.movement) == (conditions, movement)
    table.play("tick 1s")
    assert state(table) == (hp, 0, 0)


def test_an_affliction_goes_on_under_rules_that_lack_what_it_reads(table):
    table.play("afflict ila crawler", "rules adopt hit-points", "tick 1r --rolls 13")
    assert table.sheet("ila").injuries == []


def test_each_of_the_330_monsters_can_be_added(table):
    monsters, campaign = monsters_of(load("5e")).values(), table.campaign
    with campaign.transaction():
        warnings = [each for m in monsters for each in campaign.add(like=m.name).warnings]
    assert (len(campaign.status().characters), warnings) == (331, [])
    dragon = table.sheet("adult black dragon")
    assert (dragon.npc, dragon.pools["hp"].max, dragon.lists) == (True, 195, {"immune": ["acid"]})


def test_monsters_are_numbered_and_their_numbers_can_be_changed_or_rolled(table):
    table.play("add --like SKELETON", "add --like skeleton hp=20")
    rolled = table.act("add Guard --like skeleton --count 2 --roll-hp --rolls 8")
    assert [(each.name, each.pools["hp"].max) for each in table.campaign.status().characters] == [
        ("Ila", 40), ("Skeleton", 13), ("Skeleton-1", 20), ("Guard-1", 8), ("Guard-2", 13),
    ]  # fmt: skip
    table.play("settle guard-2 20", f"amend {rolled} --like zombie --unset roll-hp --yes")
    assert table.sheet("guard-2").pools["hp"].max == 15 and table.campaign.verify().ok
    assert "did you mean Skeleton?" in prose(table.refuses("add --like skelton"))
    assert "Adult Red Dragon" in prose(table.refuses("add --like 'red dragon'"))


def test_a_character_s_exact_name_wins_and_they_are_copied_unhurt(table):
    table.play("add Wolf hp=99 resist=cold", "hit wolf 9", "edit wolf drain=5", "dismiss wolf")
    assert "no dice" in table.play("add --like wolf --roll-hp")["warnings"][0]
    sheet = table.sheet("wolf-1")
    assert (sheet.pools["hp"].current, sheet.lists, sheet.counters) == (
        99,
        {"resist": ["cold"]},
        {},
    )


def test_anyone_can_be_copied_in_a_game_with_no_bestiary(tmp_path):
    table = Table(tmp_path / "d.db", "d100-locations")
    table.play("add Bear con=13 siz=34 body=quadruped armour.head=2", "add Cub --like bear siz=9")
    cub = table.sheet("cub")
    assert (cub.body, cub.armour, cub.pools["hp.head"].max) == ("quadruped", {"head": 2}, 5)
    assert "Nobody in this campaign" in table.refuses("add --like skeleton")


def test_no_poison_gives_a_condition_that_they_cannot_have(table):
    given = table.play("add --like skeleton", "afflict skeleton crawler")
    assert given["warnings"] == ["Skeleton cannot be poisoned, even by crawler mucus."]
    assert table.sheet("skeleton").conditions == ["incapacitated", "paralyzed"]


def test_where_hit_points_are_kept_elsewhere_so_are_a_monster_s_and_drain_is_told(table):
    table.play("rules set kept_elsewhere=true", "add --like ogre", "add Big --like ogre hp=99")
    assert [table.sheet(who).elsewhere for who in ("ogre", "big")] == [True, False]
    assert "maximum" in table.play("edit ogre drain+=3")["warnings"][0]

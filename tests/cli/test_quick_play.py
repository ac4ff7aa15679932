"""What saves a GM typing, and what they must not miss."""

import pytest
from click.testing import CliRunner
from tabletop import Table, prose

from ledger.cli.main import root


@pytest.fixture
def fight(spy):
    spy.play(
        "rules set dice=table",
        "add Mara vitality=0 wounds=13 fort=4",
        "add guard vitality=0 wounds=10 --npc --count 12",
    )
    return spy


def asking(*answers):
    left = list(answers)

    def ask(question):
        ask.questions.append(question)
        return left.pop(0)

    ask.questions = []
    return ask


def test_an_attack_that_hits_asks_for_its_damage_and_a_miss_does_not(fight):
    ask = asking(18, "roll", "1d6", 4, 76, 20)
    result = fight.campaign.attack("mara", "guard-1", ask=ask)
    assert ask.questions[1] == "Damage to guard-1, a total or dice"
    assert "without its dice" in ask.questions[2]
    assert (result.hits[0].damage, fight.points("guard-1")) == (4, 6)
    assert fight.campaign.attack("mara", "guard-1", ask=asking(2)).attack.result == "miss"


def test_unanswered_damage_is_not_owed(fight):
    assert fight.campaign.attack("mara", "guard-1", roll=18, ask=asking(None)).hits == []
    assert (fight.points("guard-1"), fight.sheet("guard-1").owed) == (10, [])


def test_an_amendment_asks_only_for_the_die_that_it_has_made_necessary(fight):
    hit = fight.act("hit mara,guard-1 0")
    ask = asking(76, 20, None)
    fight.campaign.amend(hit, damage=3, ask=ask)
    assert [len(fight.sheet(name).owed) for name in ("mara", "guard-1")] == [0, 1]
    fight.campaign.amend(hit, damage=4, ask=asking())
    assert fight.points("mara") == 9


def test_a_location_is_not_asked_for_where_it_cannot_save_an_npc(fight):
    fight.campaign.hit("guard-1", 30, ask=asking())
    fight.play("rules set armour=true", "edit guard-2 armour.chest=25")
    fight.campaign.hit("guard-2", 30, ask=asking(35, 20))
    assert [fight.sheet(name).status for name in ("guard-1", "guard-2")] == ["dead", "ok"]
    assert fight.campaign.hit("mara", 30, ask=asking(35)).hits[0].location == "chest"


def test_a_name_may_be_its_start_and_its_number(fight):
    assert [fight.sheet(typed).name for typed in ("g2", "GU12", "g 1")] == [
        "guard-2",
        "guard-12",
        "guard-1",
    ]
    fight.play("add goon vitality=0 wounds=5 --npc --count 2")
    assert "guard-2 or goon-2" in fight.refuses("sheet g2")
    assert "Nobody" in fight.refuses("sheet g13")


def test_a_character_remembers_their_attack(fight):
    edit = fight.act("edit mara attack_bonus=5 attack_damage=2d6+3")
    first = fight.play("attack mara g1 --roll 6 --rolls 7 --location none")
    assert (first["attack"]["total"], first["hits"][0]["damage"]) == (11, 7)
    second = fight.play("attack mara g2 --roll 6 --bonus 2 --damage 1 --location none")
    assert (second["attack"]["total"], second["hits"][0]["damage"]) == (13, 1)
    fight.play(f"amend {edit} attack_bonus=2 --yes")
    assert (fight.points("g1"), fight.points("g2")) == (10, 9)
    fight.play("edit mara attack_damage=none")
    assert fight.play("attack mara g3 --roll 19")["hits"] == []
    assert "sharp" in fight.refuses("edit mara attack_damage=sharp")
    assert fight.campaign.verify().ok


@pytest.mark.parametrize(
    ("span", "warned"), [("1m", []), ("61s", ["1 min 1 s"]), ("17d", ["17 d"])]
)
def test_an_aim_over_a_minute_old_is_pointed_out(fight, span, warned):
    aim = fight.act("aim mara --threat 1")
    fight.play("tick 9d", "undo", f"tick {span}")
    told = fight.play("attack mara g1 --roll 18")["warnings"]
    assert told == [f"That used Mara's aim from {age} ago (#{aim})." for age in warned]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_the_board_cuts_no_value_and_keeps_each_under_its_heading(fight, width):
    fight.play(
        "dismiss g5,g6,g7,g8,g9,g10,g11,g12",
        "hit mara 5 --location 35 --save 2",
        "ruling mara --location right-hand --lost --penalty fine-work=-3 --penalty climbing=-2",
        "aim g1 --threat 2",
        "hit g2 11 --location 76 --save later",
    )
    words = ["--db", fight.db, "status"]
    shown = CliRunner().invoke(root, words, env={"COLUMNS": str(width)}).stdout
    header, *rows = shown.splitlines()[1:7]
    assert max(map(len, shown.splitlines())) <= width and "~" not in shown
    assert [row[header.index("status") :].split()[0] for row in rows] == [
        "ok",
        "ok",
        "dying",
        "ok",
        "ok",
    ]
    for fact in ("-2 str", "fatigued", "right hand lost", "-3 fine", "3/min"):
        assert fact in prose(shown)


def test_the_latest_shock_is_on_the_sheet_until_they_are_whole(living):
    living.play("add Vera hp=40", "hit vera 3 --location head --shock 4")
    assert "shock 8" in prose(living.say("sheet vera"))
    living.play("heal vera 3", "tick 1w")
    assert living.sheet("vera").shock == 0
    living.play("hit vera 3 --location head")
    assert living.sheet("vera").shock == 0


def test_it_says_things_as_a_person_would(fight):
    assert "1 wound (" in fight.say("hit mara 1 --location none")
    fight.play("ruling mara --penalty physical=-1 --for 1d", "hit g1 12 --location 35 --save later")
    said = prose(fight.invoke("tick 1d").output)
    assert "regains 1 wound (" in said and "is over" in said
    assert "dies" in said and "still owes" not in said
    assert "Now a player character" in fight.say("edit g2 --pc")


def test_a_name_answers_to_any_one_of_its_words_and_a_bar_is_full_only_when_its_pool_is():
    table = Table("t.db", "hit-points")
    table.play("add 'Brother Odo' hp=28", "add 'Brother Tuck' hp=9", "hit odo 1")
    assert "[#########.] 27/28" in table.say("sheet odo")
    assert "could be" in table.refuses("sheet brother")


def test_a_percentage_may_have_its_sign():
    table = Table("t.db", "d100-locations")
    table.play("add Dag con=12 siz=13 endurance=60%")
    assert table.sheet("dag").stats["endurance"] == 60


def test_a_name_needs_no_accents_but_one_that_fits_as_typed_comes_first():
    table = Table("t.db", "hit-points")
    table.play("add 'Brünhild Stone' hp=9", "add Zoë hp=9", "add Élan hp=9", "add Ela hp=9")
    table.play("hit brun 1", "hit ZOE 2", "hit el 3", "hit elan 4")
    assert [table.points(name, "hp") for name in ("stone", "zoë", "ela", "élan")] == [8, 7, 6, 5]


def test_the_log_tells_what_was_corrected_from_what_only_followed():
    table = Table("t.db", "5e")
    table.play("add Wil hp=9", "hit wil 9 --rolls 20", "turn wil --rolls 8", "hit wil 1")
    table.play("amend 3 --damage 5 --yes", "hit wil 1 --before 5 --yes")
    tags = {line[:2]: line.rpartition(" ")[2] for line in table.say("log").splitlines()}
    assert [tags[n] for n in ("#3", "#7", "#5")] == ["[corrected]"] * 2 + ["[recomputed]"]
    assert "check, death save" in table.say("dice") and "check, death save" in table.say("why 4")


def test_a_monster_joins_with_its_own_numbers_and_no_defaults():
    assert Table("t.db", "5e").play("add --like wolf")["text"] == [
        "Wolf joins (NPC): hp 11/11, con 1"
    ]


def test_bleeding_counts_down_to_death():
    table = Table("bleeding.db", "d100-locations")
    table.play("add Ketta con=14 siz=13", "edit ketta fatigue=6", "condition ketta bleeding")
    sheet = table.sheet("ketta")
    assert (sheet.collapses_at, sheet.dies_at, sheet.needs_a_cure) == (10, 15, False)
    table.play("treat ketta")
    assert table.sheet("ketta").dies_at is None

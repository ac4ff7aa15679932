"""A correction reaches every later action that depends on what it changed.

`verify` skips the same actions as a correction does, so it is no witness here. A second table is,
which plays the story as it should have gone.
"""

import pytest
from afresh import anonymous, sheets
from tabletop import MISHAPS, Table

STATS = {
    "spycraft": "vitality=10 wounds=12",
    "living-and-dying": "",
    "5e": "hp=20",
    MISHAPS: "hp=20",
}
KNEE = "--location left-knee --save 2"
KNEES = "--location left-knee --save 2,2"


def party(db, rules="spycraft"):
    """Actions 2 and 3 add Al and Bo."""
    table = Table(db, rules, "--set", "dice=table")
    table.play(f"add Al {STATS[rules]}", f"add Bo {STATS[rules]}")
    return table


def seen(table):
    return anonymous(sheets(table.campaign))


@pytest.mark.parametrize(
    ("played", "as_if"),
    [
        ([f"hit bo 5 {KNEE}"], None),
        ([f"hit al,bo 5 {KNEES}"], None),
        ([f"attack al bo --roll 19 --damage 5 {KNEE}"], None),
        ([f"hit al 5 {KNEE}", "amend 5.1 --target bo"], [f"hit bo 5 {KNEE}"]),
        ([f"hit al 5 5 {KNEES}", "amend 5.2 --target bo"], [f"hit al,bo 5 {KNEES}"]),
        (
            [f"hit al 5 5 {KNEES}", "amend 5.1 --damage 4", "amend 5.2 --target bo"],
            [f"hit al 4 {KNEE}", f"hit bo 5 {KNEE}"],
        ),
        (["heal bo vitality=5"], None),
        (["edit bo vitality=5"], None),
        (["tick 5h"], None),
        (["dismiss bo", "tick 5h", "recall bo --rested"], None),
    ],
    ids=lambda lines: "; ".join(lines or []),
)
def test_a_harder_hit_on_bo_changes_what_happened_to_him_next(played, as_if):
    corrected, afresh = party("corrected.db"), party("afresh.db")
    corrected.play("hit bo 1", *played)
    assert corrected.play("amend 4 --damage 9 --yes")["changed"]
    afresh.play("hit bo 9", *(as_if or played))
    assert seen(corrected) == seen(afresh)


@pytest.mark.parametrize(
    ("rules", "forgotten", "played"),
    [
        ("spycraft", "ruling bo --penalty physical=-5", "attack bo al --roll 12 --damage 3"),
        ("living-and-dying", "aim bo --location right-elbow", "hit al 9 --by bo"),
        ("spycraft", "edit bo --npc", "dismiss al --npcs"),
        ("5e", "hit bo 9", "rest long"),
        ("5e", "hit bo 9", "rest long al bo"),
        ("spycraft", "hit bo 23 --location none", "rules adopt living-and-dying"),
    ],
)
def test_something_forgotten_about_bo_changes_an_action_that_is_not_his_alone(
    rules, forgotten, played
):
    corrected, afresh = party("corrected.db", rules), party("afresh.db", rules)
    assert corrected.play(played, f"{forgotten} --before 4 --yes")["changed"] == [4]
    afresh.play(forgotten, played)
    assert seen(corrected) == seen(afresh)


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (
            "spycraft",
            [
                "ruling bo --name Gash --bleed 1 --penalty climbing=-1",
                "treat bo",
                "aid bo 4.1 'a sling'",
                "recover bo 4.1",
                "aim bo --threat 1",
                "miss bo",
                "attack bo al --roll 2",
                "attack al bo --roll 2",
                "hit al 1 --by bo",
                "roll d6 --by bo --roll 1",
                "hit bo 11 --location left-knee --save later",
                "save bo 20",
                "heal bo 1",
                "edit bo level=2",
                "dismiss bo",
            ],
        ),
        (MISHAPS, ["injure bo --table mishaps --roll 1"]),
        ("5e", ["rest long bo"]),
    ],
    ids=["spycraft", "injury tables", "5e"],
)
def test_whatever_needed_bo_lapses_if_he_had_already_left(rules, lines):
    table = party("corrected.db", rules)
    played = {table.act(line): line for line in lines}
    lapsed = table.play("dismiss bo --before 4 --yes")["lapsed"]
    assert [played[action] for action in lapsed] == lines


@pytest.fixture
def crippled():
    """#4 hits Bo's knee, and he fails its save in #5: 11 -2 against DC 12."""
    table = party("crippled.db")
    table.play("hit bo 12 --location left-knee --save later", "save bo 11")
    return table


def haunted(table, who):
    return "Nightmares" in [each.name for each in table.sheet(who).injuries]


@pytest.mark.parametrize("who", ["bo", "al"])
@pytest.mark.parametrize(
    "correction", ["amend 5 --save 20", "void 5", "amend 4 --damage 3", "amend 3 fort=9"]
)
def test_a_ruling_lapses_with_an_injury_that_a_later_save_gave(crippled, correction, who):
    ruling = crippled.act(f"ruling {who} --name Nightmares --because 4.1")
    assert ruling in crippled.play(f"{correction} --yes")["lapsed"]
    assert not haunted(crippled, who)


def test_a_ruling_returns_when_its_save_is_failed_again(crippled):
    crippled.play("ruling al --name Nightmares --because 4.1", "amend 5 --save 20 --yes")
    assert not haunted(crippled, "al")
    crippled.play("amend 5 --save 3 --yes")
    assert haunted(crippled, "al")


def test_a_ruling_stands_while_its_save_still_fails(crippled):
    crippled.play("ruling al --name Nightmares --because 4.1", "amend 5 --save 3 --yes")
    assert haunted(crippled, "al")


def test_a_ruling_lapses_with_the_ruling_that_it_follows_from(crippled):
    crippled.play("ruling bo --name Limp --because 4.1", "ruling al --name Nightmares --because 6")
    assert crippled.play("amend 5 --save 20 --yes")["lapsed"] == [6, 7]


@pytest.mark.parametrize("who", ["bo", "al"])
@pytest.mark.parametrize("struck", [4, 5])
def test_a_ruling_lapses_and_returns_with_the_save_that_it_names(crippled, who, struck):
    crippled.play(f"ruling {who} --name Nightmares --because 5")
    assert 6 in crippled.play(f"void {struck} --yes")["lapsed"]
    assert not haunted(crippled, who)
    crippled.play(f"restore {struck} --yes")
    assert haunted(crippled, who) and crippled.campaign.verify().ok

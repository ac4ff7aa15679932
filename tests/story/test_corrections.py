from pathlib import Path

import pytest
from tabletop import prose

from ledger import Refused


@pytest.fixture
def bled(mara):
    """#3 cripples her chest, #4 is a minute's bleeding and #5 first aid."""
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m", "treat mara")
    return mara


def states(table):
    return {a["action"]: a["state"] for a in table.play("log --all")["actions"]}


def test_the_same_die_passes_and_the_bleeding_never_happened(bled):
    answer = bled.play("amend 3 --damage 4 --yes")
    assert (answer["changed"], answer["lapsed"]) == ([4], [5])
    assert (bled.points("mara"), bled.sheet("mara").penalties) == (9, {})
    assert (bled.points("mara", at=4), bled.points("mara", at=4, as_played=True)) == (9, 4)


def test_a_lapsed_action_counts_again_when_it_is_valid_again(bled):
    bled.play("amend 3 --damage 4 --yes")
    assert bled.play("amend 3 --damage 6 --yes")["changed"] == [4, 5]
    assert (states(bled)[5], bled.sheet("mara").bleeding) == ("active", 0)


def test_it_asks_only_if_another_action_changes(bled):
    assert "--yes" in bled.refuses("amend 3 --damage 4")
    assert bled.play("amend 3 --save 11")["changed"] == []


def test_a_dry_run_only_shows(bled):
    before = bled.campaign.events
    answer = bled.play("amend 3 --damage 4 --dry-run")
    assert (answer["action"], answer["lapsed"], bled.campaign.events) == (None, [5], before)


def test_declined_interrupted_or_overtaken_it_leaves_the_log_as_it_was(bled):
    def interrupted(preview):
        raise KeyboardInterrupt

    def overtaken(preview):
        return bool(bled.play("tick"))

    with pytest.raises(Refused, match="Declined"):
        bled.campaign.amend(3, damage=4, confirm=lambda preview: False)
    with pytest.raises(KeyboardInterrupt):
        bled.campaign.amend(3, damage=4, confirm=interrupted)
    with pytest.raises(Refused, match="Someone else keeps writing"):
        bled.campaign.amend(3, damage=4, confirm=overtaken)
    kinds = [a.kind for a in bled.campaign.log(everything=True)]
    assert set(kinds[kinds.index("treat") + 1 :]) == {"tick"}


def test_the_preview_puts_deaths_then_scars_before_lapses_and_owed_rolls(spy):
    spy.play(
        "add Al vitality=9 wounds=12", "add Bo vitality=9 wounds=12", "add Cy vitality=0 wounds=2"
    )
    grenade = spy.act("hit al,bo,cy 1 --location 8,76,none --save 20,2,")
    spy.play("hit al 1", "heal cy wounds=1")
    text = spy.say(f"amend {grenade} --damage 12 --dry-run")
    marks = ["status: ok -> dead", "permanent injury 5.2", "Lapses:", "Rolls now owed:"]
    assert sorted(marks, key=text.index) == marks


def test_a_correction_never_rolls_unasked_and_a_preview_never_rolls_at_all(spy):
    spy.play("add Bo vitality=10 wounds=12", "hit bo 2", "hit bo 5", "amend 3 --damage 9 --yes")
    assert spy.play("sheet bo")["owed"] == [
        {"action": 4, "roll": "location", "dice": "d100", "what": "location", "id": "4:location.1"}
    ]
    [die] = spy.play("amend 4 --location roll --dry-run")["unknown"]["dice"]
    assert "location" in die.lower()
    assert spy.campaign.dice().spreads == []
    spy.play("amend 4 --location roll --save roll")
    assert [die.source for die in spy.campaign.why(4).dice] == ["ledger", "ledger"]


def test_a_roll_that_later_actions_depend_on_is_asked_about_first(mara):
    mara.play("hit mara 3 --location 35 --save later", "tick 1h")
    assert "--yes" in mara.refuses("amend 3 --save roll")


def test_a_typed_die_that_was_not_needed_is_there_for_a_correction(spy):
    spy.play(
        "add Bo vitality=10 wounds=12", "hit bo 2 --location 76 --save 2", "amend 3 --critical"
    )
    assert spy.sheet("bo").permanent_penalties == {"physical": -1}
    spy.play("amend 3 --unset critical")
    assert spy.sheet("bo").injuries == []


def test_a_save_stays_with_its_own_shot_and_follows_it_to_a_new_target(mara):
    mara.play("add Bo vitality=0 wounds=9")
    mara.play("hit mara 1 --location 16 --save later", "hit mara 2 --location 35 --save later")
    mara.play("save mara 2", "save mara 19", "amend 4 --target bo --yes")
    assert (mara.sheet("mara").penalties, mara.sheet("bo").penalties) == ({}, {"physical": -1})
    assert mara.play("void 4 --yes")["lapsed"] == [6]
    assert mara.sheet("mara").injuries == []


def test_dropping_one_target_leaves_the_others_their_own_dice(mara):
    mara.play(
        "add Bo vitality=0 wounds=9", "hit mara,bo 1 --location 35,76 --save 20,later", "save bo 2"
    )
    assert mara.play("amend 4 --target bo")["changed"] == []
    assert [(i.id, i.location) for i in mara.sheet("bo").injuries] == [("4.2", "left-knee")]


def test_an_action_on_several_lapses_only_for_those_it_no_longer_fits(living):
    living.play("add Vera", "add Ivo", "hit vera,ivo 9 --location right-elbow", "tick --care ivo")
    answer = living.play("ruling ivo --dead --before 4 --yes")
    assert (answer["changed"], answer["lapsed"]) == ([4, 5], [])
    assert (living.sheet("vera").penalties, living.sheet("ivo").penalties) == (
        {"right-arm": -2},
        {},
    )


def test_forgotten_first_aid_undoes_a_death(mara):
    mara.play("hit mara 3 --location 50 --save 2", "tick 2d --yes", "session end")
    answer = mara.play("treat mara --before 4 --yes")
    assert (answer["session"], answer["changed"]) == (1, [4])
    assert (mara.sheet("mara").died_at, mara.points("mara")) == (None, 12)
    assert [action.kind for action in mara.campaign.replay()] == ["hit", "treat", "tick"]


def test_insertions_nest_and_answer_with_both_sets_of_keys(mara):
    mara.play("hit mara 1 --location none")
    answer = mara.play("hit mara 2 --before 3")
    assert (answer["hits"][0]["location"], answer["lapsed"]) == (None, [])
    mara.play("miss mara --before 3", "miss mara --before 4", "rebuild")
    assert [action.action for action in mara.campaign.replay()] == [6, 4, 5, 3]


def test_a_forgotten_call_overrules_the_ledgers_roll(living):
    living.play(
        "add Vera", "add Ivo", "hit vera 1 --by ivo", "aim ivo --location neck --before 4 --yes"
    )
    assert living.campaign.history("vera").hits[0].location == "neck"


def test_a_shifted_clock_is_no_change(mara):
    mara.play("tick", "hit mara 3 --location 35 --save 2", "tick 1w --yes")
    died = mara.sheet("mara").died_at
    answer = mara.play("amend 3 --span 3h")
    assert answer["changed"] == [] and "no sheet changes" in answer["text"][-1]
    assert mara.sheet("mara").died_at == died + 7_200


def test_a_correction_uses_the_rules_of_its_time(living):
    living.play("add Vera", "hit vera 1 --location head", "rules set damage_threshold=false")
    living.play("amend 3 --damage 16")
    assert living.sheet("vera").status == "dead"
    living.play("rules set damage_threshold=false --before 3 --yes")
    assert living.sheet("vera").status == "ok"


def test_at_an_earlier_point_a_character_answers_to_either_name(living):
    living.play("add Vera", "tick", "edit vera --name Nell")
    living.play(
        "hit nell 3 --location 41 --before 3 --yes", "hit vera 6 --location 41 --before 3 --yes"
    )
    assert living.sheet("nell", at=3).penalties == {"right-arm": -1}


def test_voiding_a_session_spares_its_adds_and_can_be_restored(living):
    living.play("session start", "add Vera", "hit vera 11 --location 51", "session end", "tick")
    living.play("void --session 1")
    assert (living.sheet("vera").useless, living.sheet("vera").clock) == ([], 3_600)
    living.play("restore --session 1")
    assert living.sheet("vera").useless == ["right-hand"]


@pytest.mark.parametrize(
    ("played", "amendment", "as_if"),
    [
        (
            "add Cy vitality=1 wounds=5 fort=3",
            "wounds=6 --name Di --npc --unset fort",
            "add Di vitality=1 wounds=6 --npc",
        ),
        (
            "add cop vitality=1 wounds=5 --count 2",
            "--count 3 --name spy",
            "add spy vitality=1 wounds=5 --count 3",
        ),
        ("edit mara level=2 fort=1", "level=3 --target bo", "edit bo level=3 fort=1"),
        ("dismiss mara", "--target bo", "dismiss bo"),
        ("aim mara --threat 1", "--threat 3 --target bo", "aim bo --threat 3"),
        (
            "attack mara bo --roll 5",
            "--roll 19 --threat-from 19 --critical --damage 2 --location 8 --save 2",
            "attack mara bo --roll 19 --threat-from 19 --critical --damage 2 --location 8 --save 2",
        ),
        (
            "attack mara bo --roll 5 --damage 2 --defense 30",
            "--bonus 5 --unset defense",
            "attack mara bo --roll 10 --damage 2",
        ),
        (
            "hit mara 1 --location 8 --save 2",
            "--damage 1,2 --location ,76 --save ,3",
            "hit mara 1 2 --location 8,76 --save 2,3",
        ),
        ("save mara 2", "--save 19", "save mara 19"),
        (
            "tick 1r --no-rest",
            "--span 2h --unset no-rest --care bo --yes",
            "tick 2h --care bo --yes",
        ),
        ("treat mara", "--injury 4.1", "treat mara --injury 4.1"),
        ("heal mara wounds=1", "wounds=2", "heal mara wounds=2"),
        (
            "recover mara 4.1",
            "--injury 4.3 --including-permanent",
            "recover mara 4.3 --including-permanent",
        ),
        (
            "ruling mara --condition deaf --for 1d",
            "--unset for --permanent --penalty x=-1",
            "ruling mara --condition deaf --permanent --penalty x=-1",
        ),
        ("rules set fatigue=true", "fatigue=false", "rules set fatigue=false"),
    ],
)
def test_any_input_of_any_action_can_be_amended(mara, played, amendment, as_if):
    mara.play(
        "add Bo vitality=2/9 wounds=9", "hit mara 1 1 1 1 --location 35,6,76,8 --save 2,2,2,later"
    )
    mara.say("backup copy.db")
    copy = type(mara)("copy.db")
    mara.play(f"amend {mara.act(played)} {amendment}")
    copy.play(as_if)
    assert mara.play("status --all") == copy.play("status --all")


def test_a_roll_can_be_amended(living):
    living.play("roll d20 --roll 4", "amend 2 --dice 2d6 --roll 11")
    assert living.campaign.why(2).outcome == ["Roll: 2d6 = 11"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("void 1", "start of the campaign"),
        ("void 99", "no action 99"),
        ("amend 6 --damage 1", "bookkeeping"),
        ("void 7", "is a correction"),
        ("void 8", "has been undone"),
        ("miss mara --before 8", "has been undone"),
        ("void 9", "record of an undo"),
        ("void 5", "void already"),
        ("amend 5 --only-stabilize", "restore 5"),
        ("restore 3", "not void"),
        ("amend 3", "Nothing to amend"),
        ("amend 3 --span 1h", "no --span"),
        ("amend 3 --unset target", "no --target"),
        ("amend 4 --unset span", "cannot do without"),
        ("amend 3 --location 101", "cannot come up"),
        ("treat mara --before 3", "nothing to treat"),
        ("miss mara --before 2", "had not been added"),
    ],
)
def test_what_cannot_be_corrected_says_why(bled, line, why):
    bled.play("session end", "void 5", "edit mara level=2", "undo")
    assert why in prose(bled.refuses(f"{line} --yes"))


def test_amending_a_long_healed_scratch_appends_a_handful_of_events(spy):
    evening = "hit bo 3\nhit bo 4 --critical --location 8 --save 20\ntick 1w\nsession end\n"
    spy.say("run -", "add Bo vitality=10 wounds=12\n" + evening * 200)
    before, sheet = spy.campaign.events, spy.sheet("bo")
    assert spy.play("amend 3 --damage 2 --yes")["changed"] == [5]
    assert spy.campaign.events - before <= 8
    assert (spy.sheet("bo"), spy.points("bo", "vitality", at=3)) == (sheet, 8)


def test_amending_one_shot_of_a_burst_keeps_the_others_and_dropping_them_is_pointed_out(mara):
    assert "amend 3 --damage ,N,`" in mara.say("hit mara 1 later 3 --location none")
    mara.play("amend 3 --damage ,2,")
    assert mara.points("mara") == 7
    assert "drops 2 shots" in mara.invoke("amend 3 --damage 1").stderr


def test_the_preview_names_everyone_and_asks_for_no_save_that_has_been_made(mara):
    mara.play("hit mara 1 --location nose --save later", "save mara 2")
    assert "Owed" not in mara.say("amend 3 --damage 2 --dry-run")
    assert "#3 hit Mara 1" in mara.say("void 2 --dry-run")


def test_a_lapsed_save_cannot_be_given_a_die_that_would_be_lost(mara):
    mara.play("hit mara 6 --location 35 --save later", "save mara 2", "void 3 --yes")
    assert "calls for no save" in mara.refuses("amend 4 --save 20")


def test_an_amended_roster_moves_nobodys_wounds(living):
    Path("party.csv").write_text("name,hp\nVera,9\nIvo,9")
    living.play("add --roster party.csv", "hit vera 3 --location torso")
    Path("party.csv").write_text("name,hp\nAl,9\nIvo,9\nVera,20")
    living.play("amend 2 --roster party.csv")
    assert [living.points(name, "hp") for name in ("al", "ivo", "vera")] == [9, 9, 17]
    Path("party.csv").write_text("name,hp\nAl,9\nIvo,9")
    assert "lacks Vera" in living.refuses("amend 2 --roster party.csv")


def test_a_correction_follows_a_character_off_the_board_and_back(mara):
    mara.play("hit mara 1 --location none", "dismiss mara", "tick", "recall mara", "tick 9d")
    assert mara.play("amend 3 --damage 5 --yes")["changed"] == [7]
    assert mara.points("mara") == 13


def test_a_correction_reaches_someone_who_was_dismissed_hundreds_of_actions_ago(mara):
    lines = ["hit mara 1 --location none", "dismiss mara", *["roll d2 --roll 1"] * 600]
    mara.say("run -", "\n".join([*lines, "recall mara"]))
    mara.play("amend 3 --damage 5")
    assert mara.points("mara") == 8
    assert mara.campaign.verify().ok


def test_a_rename_lapses_when_a_correction_gives_the_name_to_someone_dismissed(mara):
    mara.play("add Bo vitality=1 wounds=1", "dismiss bo", "edit mara --name Cy")
    assert mara.play("amend 3 --name Cy --yes")["lapsed"] == [5]

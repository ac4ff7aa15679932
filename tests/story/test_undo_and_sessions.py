import pytest
from freezegun import freeze_time
from tabletop import prose


@pytest.fixture
def ticked(living):
    """Ticks of 1, 2 and 4 seconds, so that the clock tells which stand."""
    living.play("session start", "tick 1s", "session end", "session start", "tick 2s", "tick 4s")
    return living


def clock(table, flags=""):
    return table.play(f"status {flags}")["clock"]


def test_undo_goes_further_back_each_time_and_says_what_it_took(ticked):
    assert "Undid #7: tick 4s" in ticked.say("undo")
    assert ticked.play("undo --steps 2")["undone"] == [6, 3]
    assert "nothing to undo" in ticked.refuses("undo")
    ticked.play("redo --steps 2")
    assert clock(ticked) == 3


def test_too_many_steps_are_refused_whole(ticked):
    assert "Only 3 actions" in ticked.refuses("undo --steps 4")
    ticked.play("undo")
    assert "Only 1 action" in ticked.refuses("redo --steps 2")


@pytest.mark.parametrize(
    ("between", "survives"),
    [("session end", True), ("dispute 3 --note hm", True), ("tick", False), ("void 3", False)],
)
def test_new_play_or_a_correction_clears_redo_and_bookkeeping_does_not(ticked, between, survives):
    ticked.play("undo", between)
    assert (ticked.invoke("redo").exit_code == 0) == survives


def test_the_last_session_goes_as_one_with_the_corrections_made_in_it(ticked):
    ticked.play("amend 3 --span 8s", "undo --last-session")
    assert clock(ticked) == 1
    assert "already stand" in ticked.refuses("undo --last-session")
    ticked.play("redo")
    assert clock(ticked) == 14


def test_undoing_the_last_session_brings_back_what_it_undid(ticked):
    ticked.play("undo --steps 3", "tick 8s", "undo --last-session")
    assert clock(ticked) == 1
    ticked.play("undo")
    assert clock(ticked) == 0


def test_ids_are_never_reused_and_the_log_keeps_everything(ticked):
    ticked.play("undo", "void 6", "undo", "void 3")
    everything = [(a["action"], a["kind"], a["state"]) for a in ticked.play("log --all")["actions"]]
    assert everything == [
        (1, "init", "active"), (2, "session", "active"), (3, "tick", "void"),
        (4, "session", "active"), (5, "session", "active"), (6, "tick", "active"),
        (7, "tick", "undone"), (8, "undo", "active"), (9, "void", "undone"),
        (10, "undo", "active"), (11, "void", "active"),
    ]  # fmt: skip
    assert [action["action"] for action in ticked.play("log")["actions"]] == [6]


def test_the_past_is_shown_corrected_or_as_played(ticked):
    ticked.play("amend 3 --span 8s", "undo", "redo")
    assert [clock(ticked, f"--session {n}") for n in (1, 2)] == [8, 14]
    assert [clock(ticked, f"--session {n} --as-played") for n in (1, 2)] == [1, 14]
    assert (clock(ticked, "--at 6"), clock(ticked, "--at 6 --as-played")) == (10, 3)


def test_only_fighting_and_ledger_dice_open_a_session(living):
    assert [living.play(line)["session"] for line in ("add Vera", "tick", "roll d6 --roll 2")] == [
        None
    ] * 3
    for number, line in enumerate(["miss vera", "roll d6"], 1):
        assert living.play(line)["session"] == number
        living.play("session end")


def test_sessions_count_upwards_from_where_the_table_is(living):
    living.play("session start 'The heist' --number 40")
    assert "still open" in living.refuses("session start")
    living.play("session end")
    assert "No session is open" in living.refuses("session end")
    assert "last was 40" in living.refuses("session start --number 40")
    living.play("session start")
    listed = [
        (s["session"], s["title"], s["open"]) for s in living.play("session list")["sessions"]
    ]
    assert listed == [(40, "The heist", False), (41, None, True)]


def test_the_log_filters_by_day_character_and_session(living):
    with freeze_time("2031-03-01 12:00"):
        living.play("add Vera", "add Ivo", "hit vera 1 --by ivo --location 9", "session end")
    with freeze_time("2031-03-08 12:00"):
        living.play("miss vera", "amend 4 --damage 2")

    def ids(flags):
        return [action["action"] for action in living.play(f"log {flags}")["actions"]]

    assert (ids("--since 2031-03-05"), ids("--character ivo"), ids("--session 1")) == (
        [6],
        [3, 4],
        [4],
    )
    assert living.campaign.why(4).at == "2031-03-01T12:00:00Z"


def test_the_log_names_everyone_whom_one_hit_struck(mara):
    mara.play("add Di vitality=10 wounds=10", "add Ed vitality=10 wounds=10")
    mara.play("hit di,ed 3", "hit di 1 1")
    assert [action.summary.partition("; ")[2] for action in mara.campaign.log()[-2:]] == [
        "2 shots on Di and Ed",
        "2 shots",
    ]


def test_a_replay_tells_game_time_and_what_each_action_changed(mara):
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m", "treat mara")
    told = prose(mara.say("replay"))
    assert "Mara: bleeds 3 wounds (4/13) [day 1, 00:01] #5 Mara is treated" in told


def test_a_redo_of_several_steps_leaves_the_next_one_to_be_redone(living):
    living.play("tick 1s", "tick 10s", "tick 100s", "undo --steps 3", "redo --steps 2")
    assert living.play("redo")["redone"] == [4]
    assert living.campaign.status().clock == 111


def test_undo_and_redo_find_their_step_far_back_in_a_long_log(mara):
    mara.say("run -", "hit mara 1 --location none\n" + "miss mara\n" * 1_100 + "undo\n" * 1_100)
    assert mara.play("undo")["undone"] == [3] and mara.points("mara") == 13
    assert mara.play("redo --steps 600")["redone"] == list(range(3, 603))
    assert mara.play("undo")["undone"] == [602] and mara.campaign.verify().ok


def test_an_undo_or_a_redo_says_whom_it_kills_or_brings_back(mara):
    mara.play("hit mara 25 --location 35 --save 1", "amend 3 --damage 1 --yes")
    assert mara.play("undo")["text"][1:] == ["Mara is now dead"]
    assert mara.play("redo")["text"][1:] == ["Mara is no longer dead"]
    assert mara.play("undo --steps 2")["text"][2:] == []

import json
from pathlib import Path

import pytest
from tabletop import prose


def test_why_shows_dice_modifiers_row_consequences_revisions_and_disputes(mara):
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m", "treat mara")
    mara.play(
        "dispute 3 --note 'it was 5'",
        "amend 3 --damage 5 --note miscounted",
        "resolve 3 --note agreed",
    )
    told = prose(mara.say("why 3"))
    for fact in (
        "save, shot 1 d20 12 rolled at the table",
        "+4 Mara's fort",
        "-2 the row for chest",
        "28-47 chest save -2, -4 physical, bleeding 3",
        "14 against DC 15: crippled",
        "#4 Mara bleeds 3 wounds",
        "#5 chest (3.1) stops bleeding",
        "14 against DC 16: crippled",
        "miscounted",
        "it was 5",
        "agreed",
    ):
        assert fact in told


def test_why_names_the_injury_behind_an_attacks_penalty(mara):
    mara.play("add Bo vitality=9 wounds=9", "hit mara 1 --location 14 --save 2", "attack mara bo")
    why = mara.play("why 5")
    assert why["modifiers"] == [
        {"to": "attack", "amount": -2, "source": "physical, from left wrist (4.1)"}
    ]
    assert why["dice"][0]["source"] == "ledger"


def test_why_tells_an_undone_action_as_it_was_played(mara):
    mara.play("hit mara 6 --location none", "undo --steps 2")
    why = mara.play("why 3")
    assert (why["state"], why["outcome"]) == ("undone", ["Mara takes 6: 6 wounds (7/13 left)"])


def test_why_traces_each_number_on_a_sheet(mara):
    mara.play("hit mara 2 --location 76 --save later", "save mara 2", "edit mara fort=5", "tick 1d")
    figures = {
        f["what"]: {a for c in f["causes"] for a in c["actions"]}
        for f in mara.play("why mara")["figures"]
    }
    assert [figures[what] for what in ("wounds", "fort", "physical", "movement")] == [
        {2, 3, 6},
        {5},
        {3, 4},
        {3, 4},
    ]


def test_an_open_dispute_is_marked_until_it_is_resolved(mara):
    mara.play("miss mara", "dispute 3 --note 'I hit'")
    assert "[disputed]" in mara.say("log") and "[disputed]" in mara.say("replay")
    assert "in dispute already" in mara.refuses("dispute 3 --note again")
    mara.play("resolve 3 --note 'you did not'")
    assert "[disputed]" not in mara.say("log")
    assert mara.play("disputes")["disputes"][0]["resolution"] == "you did not"
    assert "no open dispute" in mara.refuses("resolve 3 --note again")


def test_words_are_taken_only_until_the_first_roll(living):
    living.play("session start", "session word plum", "roll d6")
    assert "already rolled" in living.refuses("session word pear")


def test_the_counter_is_never_undone(living):
    living.play("roll 2d6", "undo", "roll d6")
    drawn = living.sql("SELECT body FROM events WHERE type = 'dice_drawn'")
    assert [json.loads(body)["counter"] for (body,) in drawn] == [0, 2]


def test_no_unrevealed_seed_is_shown_or_exported(mara):
    shown = mara.say("session start") + mara.say("hit mara 1d6")
    [(commitment, seed)] = mara.sql("SELECT * FROM seeds")
    for line in (
        "status",
        "log --all",
        "why 3",
        "why 4",
        "replay",
        "session list",
        "dice",
        "verify",
        "export log.jsonl --yes",
    ):
        shown += mara.say(line) + mara.say(f"{line} --json")
    assert commitment in shown and seed not in shown + Path("log.jsonl").read_text()
    assert mara.play("session end")["seed"] == seed


def test_dice_lists_every_roll_that_was_taken_back(mara):
    mara.play(
        "roll d20 --by mara",
        "undo",
        "roll d20 --roll 3",
        "void 5",
        "roll d20",
        "amend 7 --roll roll",
    )
    taken = [
        (t["action"], t["roller"], t["source"], t["how"]) for t in mara.play("dice")["taken_back"]
    ]
    assert taken[:2] == [(3, "Mara", "ledger", "undone"), (5, "GM", "table", "void")]
    assert taken[2:] == [(7, "GM", "ledger", "amended")]


@pytest.mark.parametrize(
    ("counts", "chance", "verdict"),
    [
        ([3, 3], None, "too few"),
        ([10] * 6, 1.0, "nothing unusual"),
        ([60, 40], 0.0455, "1 time in 22"),  # chi-squared 4 on one degree of freedom
        ([20, 5, 5], 0.00055, "very uneven"),  # 15 on two
        ([5, 8, 9, 8, 10, 20], 0.0199, "1 time in 50"),  # 13.4 on five
    ],
)
def test_dice_gives_an_honest_word(living, counts, chance, verdict):
    rolls = (f"roll d{len(counts)} --roll {face}\n" * n for face, n in enumerate(counts, 1))
    living.say("run -", "".join(rolls))
    spread = living.play("dice")["spreads"][0]
    assert spread["chance"] == (chance and pytest.approx(chance, rel=0.01))
    assert verdict in spread["verdict"] and verdict in prose(living.say("dice"))


@pytest.mark.parametrize(
    ("played", "overruled", "purpose"),
    [
        ("hit mara 1 --save 20", "--location nose", "location.1"),
        ("hit mara 1d4 --location none", "--damage 0", "damage.1"),
        ("hit mara 1 --location nose", "--damage 0", "save.1"),
    ],
)
def test_a_roll_that_an_amendment_sets_aside_is_taken_back_too(mara, played, overruled, purpose):
    mara.play(played, f"amend 3 {overruled}")
    assert [taken["purpose"] for taken in mara.play("dice")["taken_back"]] == [purpose]
    assert "rolled by the ledger, not used" in prose(mara.say("why 3.1"))


def test_a_second_roll_is_on_record_even_if_it_falls_like_the_first(living):
    living.play("roll d1")
    assert living.play("amend 2 --roll roll")["action"] == 3
    assert [taken["how"] for taken in living.play("dice")["taken_back"]] == ["amended"]
    assert living.campaign.verify().ok

"""Each way that a GM could choose the dice, against a player who keeps what the manual says."""

import hashlib
import itertools
import json
import shutil
from pathlib import Path

import forgery
import pytest
from tabletop import Table, prose

from ledger.model.terms import ENGINE


def verdict(told):
    """It comes before the first check."""
    return told.partition(" chain ")[0]


class Player:
    """Keeps a slip by hand, as docs/formats.md describes it."""

    def __init__(self, table):
        self.table = table
        self.commitment = table.play("session start")["commitment"]
        self.slip = {
            "slip": 1,
            "campaign": table.play("receipt")["receipt"][:16],
            "characters": [table.sheet("mara").id],
            "sessions": [{"session": 1, "commitment": self.commitment, "engine": ENGINE}],
            "rolls": [],
            "receipts": [],
        }

    def watch(self):
        self.slip["receipts"].append(self.table.play("receipt")["receipt"])

    def ask(self, salt):
        roll = {"session": 1, "salt": salt, "dice": "d1000", "commitment": self.commitment}
        self.slip["rolls"].append(roll)
        return roll

    def roll(self, salt):
        roll = self.ask(salt)
        roll["total"] = self.table.play(f"roll d1000 --by mara --salt {salt}")["total"]
        return roll["total"]

    def verify(self, flags="--slip slip.json", events=None):
        """The exit status, and all that is printed."""
        Path("slip.json").write_text(json.dumps(self.slip))
        if events:
            forgery.write("log.jsonl", forgery.rehash(events))
        else:
            self.table.play("export log.jsonl --yes")
        result = Table("none.db").invoke(f"verify --file log.jsonl {flags}")
        return result.exit_code, prose(result.output)


@pytest.fixture
def player(mara):
    return Player(mara)


def exported(table):
    table.play("export honest.jsonl --yes")
    return forgery.read("honest.jsonl")


def sealed_seed(table):
    return table.sql("SELECT secret FROM seeds")[0][0]


def test_an_honest_evening_holds_and_says_what_it_proves(player, mara):
    total = player.roll("fig")
    player.watch()
    seed = mara.play("session end")["seed"]
    status, told = player.verify()
    assert status == 0 and "could not choose the 1 salted roll" in told and "as you kept it" in told
    assert total == forgery.salted_die(seed, player.slip["campaign"], 1, "fig", 0, 1000)


def test_the_gms_own_last_word_is_shown_plainly_and_does_not_touch_a_salted_die(player, mara):
    mara.play("session word plum")
    seed, campaign = sealed_seed(mara), player.slip["campaign"]
    tries = (f"w{n}" for n in itertools.count())
    word = next(w for w in tries if forgery.die(seed, campaign, 1, ["plum", w], 0, 20) == 20)
    assert mara.play(f"session word {word}", "roll d20")["total"] == 20
    assert player.roll("fig") == forgery.salted_die(seed, campaign, 1, "fig", 0, 1000)
    mara.play("session end")
    status, told = player.verify()
    assert status == 0 and f"Words plum / {word}" in told
    assert verdict(told).endswith(
        f'the last word, "{word}", they could have chosen the sealed dice.'
    )
    assert f"Words, in order: plum / {word}" in mara.say("recap")


def test_abandoning_the_seed_fails_and_shows_everywhere(player, mara):
    mara.play("session word plum", "export out.jsonl")
    player.table = again = Table("again.db")
    assert "abandoned" in " ".join(again.play("import out.jsonl")["warnings"])
    assert f"Abandoned {player.commitment}" in prose(again.say("session list"))
    second = again.play("roll d20")["commitment"]
    again.play("session end")
    status, told = player.verify(f"--commitment {player.commitment}")
    assert status == 1 and "dice came from another seed" in told
    assert player.verify(f"--commitment {second}")[0] == 1
    assert verdict(player.verify("")[1]).endswith("so the GM could have chosen its dice.")
    assert again.play("verify")["sessions"][0]["abandoned"] is True
    for view in ("session list", "recap"):
        assert player.commitment in again.say(view) and second in again.say(view)
    assert "abandoned" in again.say("log") and "abandoned" in again.say("recap")


def test_swapping_seed_and_commitment_fails(player, mara):
    mara.play("roll d20", "session end")
    events, campaign = exported(mara), player.slip["campaign"]
    seeds = (f"{n:064x}" for n in itertools.count())
    seed = next(each for each in seeds if forgery.die(each, campaign, 1, [], 0, 20) == 20)
    twenty, sealed = {"total": 20, "faces": [20]}, hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    for kind, change in {
        "session_started": lambda body: body.update(commitment=sealed),
        "dice_drawn": lambda body: body["throw"].update(twenty),
        "roll_played": lambda body: body["throws"]["roll"].update(twenty),
        "session_ended": lambda body: body.update(seed=seed),
    }.items():
        forgery.alter(forgery.first(events, kind), change)
    status, told = player.verify("", events)
    assert status == 0 and verdict(told).endswith("nothing proves that the seed came first.")
    status, told = player.verify(f"--commitment {player.commitment}", events)
    assert status == 1 and "no session began with" in told


def test_dropping_the_last_roll_fails(player, mara):
    roll = mara.act("roll d20")
    player.watch()
    mara.play("session end")
    events = [each for each in exported(mara) if each["action"] != roll]
    events[-1]["action"] = roll
    assert player.verify("", events)[0] == 0
    assert player.verify(f"--receipt {player.slip['receipts'][0]}", events)[0] == 1


def test_restoring_a_backup_to_roll_something_else_fails(player, mara):
    mara.play("backup before.db")
    total = player.roll("fig")
    shutil.copy("before.db", mara.db)
    mara.play("roll d1000 --by mara --roll 1", "session end")
    status, told = player.verify()
    assert status == 1 and f"came up {total}, but the log does not hold it" in told


def test_the_documented_way_to_restore_abandons_an_open_seed(player, mara):
    mara.play("backup before.db")
    restored = Table("restored.db")
    restored.play("import before.db")
    assert "seed is not here" in restored.refuses("roll d6 --by mara --salt fig")
    assert restored.play("roll d6")["commitment"] not in (None, player.commitment)


def test_forging_a_players_salt_while_they_watch_fails(player, mara):
    player.roll("fig")
    player.watch()
    mara.play("roll d1000 --by mara --salt chosen-by-the-gm")
    player.watch()
    status, told = player.verify()
    assert status == 1 and '"chosen-by-the-gm", that is not on the slip' in told


def test_two_slips_of_one_player_hold_together(player, mara):
    player.roll("fig")
    Path("old.json").write_text(json.dumps(player.slip))
    player.slip["rolls"] = []
    player.roll("date")
    alone, both = player.verify(), player.verify("--slip slip.json --slip old.json")
    assert (alone[0], both[0]) == (0, 0)
    assert "Unclaimed fig (on no slip given)" in alone[1] and "Unclaimed" not in both[1]


def test_withholding_a_salted_roll_is_named_and_then_changing_the_seed_fails(player, mara):
    player.ask("fig")
    status, told = player.verify()
    assert status == 0 and 'salt "fig") went unanswered' in told
    player.table = again = Table("again.db")
    again.play("import log.jsonl", "session word x")
    line = f"roll d1000 --by mara --salt fig --commitment {player.commitment}"
    assert "not the open session's commitment" in again.refuses(line)
    assert "the seed was then abandoned" in player.verify()[1]
    again.play("roll d1000 --by mara --salt fig", "session end")
    status, told = player.verify()
    assert status == 1 and "under another commitment" in told


def test_claiming_another_engine_number_fails_or_is_shown(player, mara):
    mara.play("hit mara 6 --location 35 --save 19", "session end")
    events = exported(mara)
    forgery.alter(forgery.first(events, "hit_played"), lambda body: body.update(engine=ENGINE + 1))
    forgery.alter(forgery.first(events, "shot_landed"), lambda b: b.update(losses={"wounds": 12}))
    status, told = player.verify("", events)
    assert status == 0 and "went unchecked" in told.partition("Session 1")[0]
    status, told = player.verify(events=events)
    assert status == 1 and f"claims engine {ENGINE + 1}" in told
    assert f"Engine: {ENGINE}" in mara.say("recap")


def test_a_players_word_cannot_be_left_out(player):
    player.slip["words"] = [{"session": 1, "word": "plum"}]
    assert "lacks this player's word" in player.verify()[1]


def test_every_roll_that_was_taken_back_or_replaced_is_told(player, mara):
    total = player.roll("fig")
    mara.play("amend 4 --roll 1", "roll d6 --roll 3", "undo", "roll d8 --roll 5", "undo", "redo")
    (session,) = mara.play("session end", "verify")["sessions"]
    assert session["taken_back"] == [
        f"#4 roll, d1000 = {total} (salted): replaced or struck in #5",
        "#6 roll, d6 = 3 (typed): undone in #7",
    ]
    assert [session[kind] for kind in ("salted", "sealed", "typed", "unverifiable")] == [1, 0, 3, 0]


def test_the_same_request_gets_its_first_answer_and_another_is_refused(player, mara):
    total, events = player.roll("fig"), mara.campaign.events
    assert (player.roll("fig"), mara.campaign.events) == (total, events)
    assert "used for another roll" in mara.refuses("roll d20 --by mara --salt fig")
    mara.play("undo")
    assert "used for another roll" in mara.refuses("roll d20 --by mara --salt fig")
    assert player.roll("fig") == total
    assert mara.play("session end", "verify")["ok"]


def test_an_owed_roll_can_be_salted_once(player, mara):
    mara.play("hit mara 1 1 --location later")
    first = mara.play("settle mara --salt fig")
    assert "salted with fig" in prose(mara.say("why 4"))
    assert "used for another roll" in mara.refuses("settle mara --salt fig")
    again = mara.campaign.settle("mara", salt="fig", owed="4:location.1")
    assert (again.action, again.total) == (None, first["total"])
    assert 1 <= mara.play("save mara --salt date")["total"] <= 20
    assert mara.play("session end", "verify")["sessions"][0]["salted"] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll d6 --salt fig", "with --by"),
        ("roll d6 --by mara --salt fig --roll 3", "takes no total"),
        ("roll d6 --by mara --salt ' '", "cannot be empty"),
        ("roll d6 --by mara --salt fig", "needs an open session"),
    ],
)
def test_a_bad_salted_request_names_its_cause(mara, line, cause):
    assert cause in mara.refuses(line)


def test_a_salted_die_that_was_changed_fails_with_no_slip(player, mara):
    throw = {"total": player.roll("fig") % 1000 + 1}
    throw["faces"] = [throw["total"]]
    mara.play("session end")
    events = exported(mara)
    forgery.alter(forgery.first(events, "dice_salted"), lambda body: body["throw"].update(throw))
    forgery.alter(forgery.first(events, "roll_played"), lambda b: b["throws"]["roll"].update(throw))
    assert "the seed gives" in player.verify("", events)[1]


def typo(text):
    return text[:-1] + ("0" if text[-1] != "0" else "1")


def test_a_bad_slip_receipt_or_commitment_is_never_read_as_cheating(player, mara):
    ended = mara.play("session end")
    campaign, seq, digest = ended["receipt"].split("-")
    Path("torn.json").write_text(json.dumps(player.slip)[:-9])
    Path("other.json").write_text(json.dumps(player.slip | {"campaign": "0" * 16}))
    for flags, cause in {
        f"--receipt {typo(ended['receipt'])}": "miscopied",
        f"--receipt {campaign}-{seq}0-{digest}": "miscopied",
        f"--receipt {typo(campaign)}-{seq}-{digest}": "miscopied",
        f"--commitment {typo(player.commitment)}": "miscopied",
        f"--commitment {player.commitment[:40]}": "not a commitment",
        f"--commitment {ended['seed']}": "is the seed of session 1",
        f"--commitment {ended['receipt']}": "is a receipt",
        "--slip torn.json": "slip torn.json cannot be read",
        "--slip other.json": "from another campaign",
        "--slip missing.json": "Cannot read missing.json",
    }.items():
        assert cause in prose(mara.refuses(f"verify {flags}")), flags
    assert mara.play(f"verify --commitment '`{player.commitment.upper()}`'")["ok"]


def test_a_receipt_gives_away_nothing_of_a_hidden_event(mara):
    mara.play("add Boss vitality=1 wounds=50 --npc", "hit boss 1", "undo", "dispute 2 --note x")
    firsts = {each["action"]: each for each in reversed(exported(mara))}.values()
    nonces = {json.loads(each["body"])["nonce"] for each in firsts}
    assert len(nonces) == 6 and {len(bytes.fromhex(nonce)) for nonce in nonces} == {16}
    mara.play("report --out page.html")
    shown = Path("page.html").read_text() + mara.say("recap") + mara.say("log --all --json")
    assert not any(nonce in shown for nonce in nonces)

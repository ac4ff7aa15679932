import json
import re
from pathlib import Path

import forgery
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from make_corpus import read
from tabletop import Table

from ledger import Campaign

CORPUS = Path(__file__).parents[1] / "corpus"
EVENING = """add Mara vitality=0 wounds=99 fort=4
session start
session word 'zoë'
session word marmalade
hit mara 6 --location 35 --save 12 --note 'one\u2028line'
tick 1m
treat mara
roll 3d20
hit mara 1d4
amend 6 --damage 4 --yes
undo
redo
"""


@pytest.fixture
def evening(spy):
    spy.say("run -", EVENING)
    spy.receipt = spy.play("session end")["receipt"]
    spy.play("tick 1s", "export log.jsonl")
    spy.events = forgery.read("log.jsonl")
    return spy


def verify(events, *receipts):
    forgery.write("forged.jsonl", events)
    flags = "".join(f" --receipt {receipt}" for receipt in receipts)
    result = Table("nowhere.db").invoke(f"verify --file forged.jsonl --json{flags}")
    verdict = json.loads(result.stdout)
    assert result.exit_code == (not verdict["ok"])
    verdict["status"] = {check["name"].split()[0]: check["status"] for check in verdict["checks"]}
    return verdict


def test_an_untouched_log_passes_every_check(evening):
    verdict = evening.play(f"verify --receipt {evening.receipt}")
    assert {check["status"] for check in verdict["checks"]} == {"ok"}
    assert verdict["events"] == len(evening.events)
    assert verdict["after_last_receipt"] == verdict["events"] - int(evening.receipt.split("-")[1])


def test_without_a_receipt_it_claims_only_consistency(evening):
    verdict = verify(evening.events)
    assert verdict["ok"] and verdict["status"]["receipts"] == "unverifiable"
    assert "internally consistent, and no more" in verdict["claim"]


def test_an_open_session_is_unverifiable_and_no_failure(evening):
    evening.play("roll d6", "export open.jsonl")
    verdict = verify(forgery.read("open.jsonl"))
    assert (
        verdict["ok"] and verdict["status"]["dice"] == verdict["status"]["seeds"] == "unverifiable"
    )


def test_a_changed_byte(evening):
    evening.events[6]["at"] = "1" + evening.events[6]["at"][1:]
    verdict = verify(evening.events, evening.receipt)
    assert verdict["first_bad_event"] == 7
    assert verdict["status"]["chain"] == verdict["status"]["receipt"] == "failed"


def test_a_dropped_line(evening):
    del evening.events[8]
    verdict = verify(evening.events)
    assert (verdict["first_bad_event"], verdict["status"]["outcomes"]) == (9, "unverifiable")


def test_swapped_lines(evening):
    evening.events[8], evening.events[9] = evening.events[9], evening.events[8]
    assert verify(evening.events)["first_bad_event"] == 9


def test_a_cut_tail_needs_a_receipt_to_show(evening):
    kept = evening.events[: forgery.first(evening.events, "session_ended")["seq"] - 1]
    assert verify(kept)["ok"]
    assert verify(kept, evening.receipt)["first_bad_event"] == len(kept) + 1


def test_a_history_rewritten_and_rehashed_needs_a_receipt_to_show(evening):
    forgery.alter(forgery.first(evening.events, "tick_played"), lambda body: body.update(note="x"))
    forged = forgery.rehash(evening.events)
    assert verify(forged)["ok"]
    assert verify(forged, evening.receipt)["first_bad_event"] == int(evening.receipt.split("-")[1])


def test_a_ledger_die_changed_and_rehashed(evening):
    def change(throw):
        throw["faces"][0] = throw["faces"][0] % 20 + 1
        throw["total"] = sum(throw["faces"])

    seq = forgery.alter(forgery.first(evening.events, "dice_drawn"), lambda b: change(b["throw"]))
    forgery.alter(
        forgery.first(evening.events, "roll_played"), lambda b: change(b["throws"]["roll"])
    )
    verdict = verify(forgery.rehash(evening.events))
    assert (verdict["first_bad_event"], verdict["status"]["dice"]) == (seq, "failed")


@pytest.mark.parametrize(
    ("kind", "change", "check"),
    [
        ("save_resolved", {"passed": True}, "outcomes"),
        ("bled", {"amount": 1}, "outcomes"),
        ("roll_played", {"throws": {"roll": {"dice": "3d20", "total": 61}}}, "dice"),
        ("dice_drawn", {"counter": 5}, "counter"),
        ("session_ended", {"seed": "0" * 64}, "seeds"),
        ("rewound", {"switches": []}, "outcomes"),
        ("corrected", {"switches": []}, "outcomes"),
    ],
)
def test_an_event_changed_and_rehashed_is_named_even_if_it_was_later_revised(
    evening, kind, change, check
):
    seq = forgery.alter(forgery.first(evening.events, kind), lambda body: body.update(change))
    verdict = verify(forgery.rehash(evening.events))
    assert (verdict["first_bad_event"], verdict["status"][check]) == (seq, "failed")


def test_a_receipt_from_another_campaign_fails(evening, living):
    receipt = living.play("session start", "session end")["receipt"]
    assert "another campaign" in evening.invoke(f"verify --receipt {receipt}").stdout
    assert "not a receipt" in evening.refuses("verify --receipt abc")


def test_a_campaign_changed_in_place_is_found_out(evening):
    evening.sql("DROP TRIGGER events_no_update")
    evening.sql("UPDATE events SET body = 'rubbish' WHERE seq = 3")
    assert evening.campaign.verify().first_bad_event == 3
    assert "damaged: event 3" in evening.refuses("rebuild")


def test_a_stranger_can_recompute_every_hash_and_die(evening):
    assert forgery.rehash(forgery.read("log.jsonl")) == evening.events
    bodies = [(event["type"], json.loads(event["body"])) for event in evening.events]
    campaign, seed = bodies[0][1]["campaign"], dict(bodies)["session_ended"]["seed"]
    words = [body["word"] for kind, body in bodies if kind == "word_given"]
    throws = [body["throw"] for kind, body in bodies if kind == "dice_drawn"]
    dice = [(int(t["dice"].split("d")[1]), face) for t in throws for face in t["faces"]]
    assert [sides for sides, _ in dice] == [20, 20, 20, 4, 100, 20]
    for counter, (sides, face) in enumerate(dice):
        assert forgery.die(seed, campaign, 1, words, counter, sides) == face
    commitment = forgery.hashlib.sha256(bytes.fromhex(seed)).hexdigest()
    assert dict(bodies)["session_started"]["commitment"] == commitment


@pytest.mark.parametrize(
    "content", [b"", b"\n\n", b"[]\n", b"\xff\xfe{", b'{"seq": 1}\n', b"[" * 100_000], ids=range(6)
)
def test_a_malformed_or_empty_export_is_a_clear_failure(content):
    Path("bad.jsonl").write_bytes(content)
    result = Table("nowhere.db").invoke("verify --file bad.jsonl")
    assert result.exit_code == 1 and "FAILED" in result.stdout and " OK " not in result.stdout


JUNK = st.none() | st.integers(-5, 10**12) | st.text(max_size=3) | st.just([]) | st.just({})


@settings(max_examples=150)
@given(number=st.integers(0, 999), key=st.integers(0, 99), junk=JUNK, in_body=st.booleans())
def test_no_forgery_crashes_verify(evening, number, key, junk, in_body):
    events = forgery.read("log.jsonl")

    def spoil(fields):
        fields[sorted(fields)[key % len(fields)]] = junk

    event = events[number % len(events)]
    forgery.alter(event, spoil) if in_body else spoil(event)
    forgery.write("forged.jsonl", forgery.rehash(events))
    verdict = Campaign.verify_export("forged.jsonl", [evening.receipt])
    assert not verdict.ok or verdict.after_last_receipt is not None


def test_a_die_cannot_be_burnt_on_a_purpose_that_nothing_has(evening):
    def burn(body):
        body["throws"] = {"junk": body["throws"]["roll"], "roll": {"dice": "3d20", "total": 60}}

    forgery.alter(forgery.first(evening.events, "dice_drawn"), lambda b: b.update(purpose="junk"))
    seq = forgery.alter(forgery.first(evening.events, "roll_played"), burn)
    assert verify(forgery.rehash(evening.events))["first_bad_event"] == seq


def test_a_seed_cannot_be_abandoned_for_itself(evening):
    started, ended = (
        forgery.first(evening.events, f"session_{end}") for end in ("started", "ended")
    )
    evening.events.insert(
        ended["seq"] - 1, ended | {"type": "seed_abandoned", "body": started["body"]}
    )
    assert verify(forgery.rehash(evening.events))["first_bad_event"] == ended["seq"] - 1


def test_values_that_no_command_could_give_are_refused(evening):
    tick = [event for event in evening.events if event["type"] == "tick_played"][-1]
    revised = [e for e in evening.events if e["type"] == "hit_played"][-1]
    forgery.alter(evening.events[-1], lambda body: body.update(seconds=-1))
    for event, spoil in [
        (tick, lambda: forgery.alter(tick, lambda body: body["command"].update(span=-1))),
        (revised, lambda: forgery.alter(revised, lambda body: body.update(session=77))),
        (evening.events[1], lambda: evening.events[1].update(at="soon")),
    ]:
        spoil()
        assert verify(forgery.rehash(evening.events))["first_bad_event"] == event["seq"]


def long_log():
    return forgery.rehash(read(CORPUS / "2.0.0/spycraft-table.json.xz")["events"])


def test_a_long_export_with_blank_lines_and_other_line_ends(monkeypatch):
    monkeypatch.setattr("ledger.store.log._BLOCKS_KEPT", 1)
    forgery.write("clean.jsonl", long_log())
    lines = Path("clean.jsonl").read_bytes().split(b"\n")
    spaced = [line + b"\r\n" * (1 + (number % 700 == 0)) for number, line in enumerate(lines)]
    Path("saved.jsonl").write_bytes(b"\xef\xbb\xbf" + b"".join(spaced).rstrip())
    verdict = Campaign.verify_export("saved.jsonl")
    assert verdict.ok and verdict == Campaign.verify_export("clean.jsonl")


@pytest.mark.parametrize(
    "text, times, fault",
    [("{", 1, "is not an event"), ("x", 51 * 10**6, "is over the limit of 50 MB")],
    ids=["broken", "endless"],
)
def test_a_bad_line_far_into_an_export_is_named(text, times, fault):
    lines = [json.dumps(event) for event in long_log()]
    Path("log.jsonl").write_text("\n".join(["", *lines[:2000], text * times, *lines[2000:]]))
    verdict = Campaign.verify_export("log.jsonl")
    assert verdict.first_bad_event == 2001
    assert f"line 2002 {fault}" in str(verdict.checks[0].faults[0])


def test_the_verdict_comes_first_and_a_session_is_shown_if_it_is_amiss_or_asked_for(mara):
    mara.play("roll d6", "export open.jsonl", "import open.jsonl --replace", "session end")
    mara.play(*["roll d6", "session end"] * 4)

    def shown(flags):
        lines = mara.say(f"verify {flags}").splitlines()
        assert lines[0].startswith("The log is internally consistent")
        return [int(line.split()[1]) for line in lines if re.fullmatch(r"Session \d+", line)]

    assert (shown(""), shown("--session 3"), shown("--all")) == ([1, 5], [3], [1, 2, 3, 4, 5])

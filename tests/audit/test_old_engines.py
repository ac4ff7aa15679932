"""An older engine excuses only what it did otherwise. See engine-*/played.toml for each log."""

import json
from pathlib import Path

import forgery
import pytest
from make_corpus import read
from tabletop import Table, prose

from ledger import Campaign
from ledger.audit.old_engines import OLD_WAYS

HERE = Path(__file__).parent
# For each log: words of the reason, and the actions that the old release decided otherwise.
EXCUSED = {
    "typed-total": ("typed for one set of dice", [3]),
    "no-bleeding": ("no location caused no bleeding", [3]),
    "still-dying": ("kept their status", [4]),
    "recalled-dying": ("kept their status", [6]),
    "one-still-dying": ("kept their status", [5]),
    "no-such-part": ("did not have its part", [3]),
    "no-such-stat": ("only if the rules listed it", [3, 5]),
    "no-bonus": ("did not add an attack_bonus", [5]),
    "stopped-timer": ("death stopped the timer", [8]),
    "struck-save": ("named a save as its cause", [6, 7]),
    "lapsed-save": ("named a save as its cause", [5]),
}


def engine_and_log(name):
    for path in HERE.glob("engine-*/logs.json.xz"):
        if events := read(path).get(name):
            return int(path.parent.name.removeprefix("engine-")), events
    raise KeyError(name)


def log(name):
    return engine_and_log(name)[1]


def corpus(name):
    return read(HERE.parent / "corpus" / f"{name}.json.xz")["events"]


def verified(events):
    forgery.write("log.jsonl", forgery.rehash(events))
    return Campaign.verify_export("log.jsonl")


def of(events, action, kind):
    return [event for event in events if (event["subject"], event["type"]) == (action, kind)]


def change(event, **fields):
    return forgery.alter(event, lambda body: body.update(fields))


@pytest.mark.parametrize("name", EXCUSED)
def test_what_the_old_release_did_otherwise_is_excused_with_its_reason(name):
    (words, actions), (engine, events) = EXCUSED[name], engine_and_log(name)
    forgery.write("log.jsonl", events)
    verdict = Table("none.db").play("verify --file log.jsonl")
    [excused] = verdict["excused"]
    assert (excused["engine"], excused["actions"]) == (engine, actions)
    assert verdict["unchecked"] == actions
    assert words in excused["reason"]
    told = prose(Table("none.db").say("verify --file log.jsonl"))
    assert f"#{actions[-1]} otherwise: {excused['reason']}" in told and "outcomes OK" in told


def test_every_entry_of_the_list_has_a_log():
    for way in OLD_WAYS:
        assert any(words in way.reason for words, _ in EXCUSED.values()), way.reason


@pytest.mark.parametrize(
    ("name", "action", "kind", "forged"),
    [
        ("typed-total", 3, "shot_landed", {"losses": {"hp": 1}}),
        ("typed-total", 3, "shot_landed", {"location": "head"}),
        ("no-bleeding", 3, "shot_landed", {"bleeding": 0}),  # of the shot that had a location
        ("no-bleeding", 3, "shot_landed", {"losses": {}}),
        ("recalled-dying", 6, "recalled", {"who": "2.2"}),
        ("no-such-stat", 3, "add_played", {"state": "void"}),
        ("no-bonus", 5, "attack_resolved", {"result": "miss"}),
        ("no-bonus", 5, "attack_resolved", {"modifiers": [["bonus", -3]]}),
        ("stopped-timer", 8, "healed", {"amount": 1}),
    ],
)
def test_a_forgery_in_an_excused_action_fails(name, action, kind, forged):
    events = log(name)
    seq = change(of(events, action, kind)[-1], **forged)
    assert verified(events).first_bad_event == seq


def test_an_excused_ruling_may_lapse_but_not_be_void():
    events = log("no-such-part")
    seq = change(of(events, 3, "ruling_played")[1], state="void")
    assert verified(events).first_bad_event == seq


def test_a_ruling_on_a_part_of_the_table_may_not_lapse():
    events = log("no-such-part")
    for event in of(events, 3, "ruling_played"):
        forgery.alter(event, lambda body: body["command"].update(location="head"))
    for event in of(events, 3, "injured"):
        forgery.alter(event, lambda body: body["injury"].update(location="head"))
    assert verified(events).first_bad_event == of(events, 3, "ruling_played")[1]["seq"]


@pytest.mark.parametrize(("name", "action"), [("recalled-dying", 6), ("still-dying", 4)])
def test_keeping_a_status_is_no_excuse_for_giving_one(name, action):
    """The log is cut after the action, and ends with a change of status."""
    events = [event for event in log(name) if event["action"] <= action]
    body = json.dumps({"who": "2.1", "status": "unconscious"})
    events.append(events[-1] | {"type": "status_changed", "body": body})
    assert verified(events).first_bad_event == len(events)


def test_a_stopped_timer_is_no_excuse_for_an_injury_that_should_have_ended():
    events = log("stopped-timer")
    deaf = next(each for each in of(events, 8, "injury_ended") if '"7.1"' in each["body"])
    events.remove(deaf)
    assert not verified(events).ok


def test_a_typed_total_is_not_reused_for_dice_that_cannot_show_it():
    events = corpus("1.0.0/awkward")
    amended = of(events, 3, "hit_played")[1]
    forgery.alter(amended, lambda body: body["command"].update(damage=["1d20+7"]))
    assert verified(events).first_bad_event == amended["seq"] + 1


def test_the_actions_after_an_excused_one_are_still_checked_in_a_correction():
    events = log("no-bleeding")
    seq = change(of(events, 4, "bled")[-1], amount=1)
    assert verified(events).first_bad_event == seq


def test_a_correction_may_not_leave_out_an_action_after_an_excused_one():
    """Ann is now dying, so her day of rest has to go."""
    events = log("still-dying")
    correction = forgery.first(events, "corrected")
    events = [each for each in events if (each["action"], each["subject"]) != (6, 5)]
    forgery.alter(correction, lambda body: body["switches"].pop())
    [fault] = next(check.faults for check in verified(events).checks if check.faults)
    assert "should have changed #5" in fault.message


def test_a_ruling_that_names_anything_but_a_save_has_no_excuse():
    events = log("struck-save")
    verified([each for each in events if each["action"] <= 7])
    table = Table("old.db")
    table.play("import log.jsonl", "ruling al --name Fear --because 7", "void 7 --yes")
    table.play("export log.jsonl --yes")
    events = [e for e in forgery.read("log.jsonl") if (e["action"], e["subject"]) != (9, 8)]
    forgery.alter(events[-1], lambda body: body["switches"].pop())
    for event in events:
        if "engine" in json.loads(event["body"]):
            change(event, engine=2)
    [fault] = next(check.faults for check in verified(events).checks if check.faults)
    assert "should have changed #8" in fault.message


def test_a_later_engine_has_no_excuse_of_an_earlier_one():
    events = log("no-bleeding")
    hit = of(events, 3, "hit_played")[0]
    change(hit, engine=2)
    verdict = verified([event for event in events if event["action"] <= 3])
    assert (verdict.first_bad_event, verdict.excused) == (hit["seq"] + 1, [])


def test_engine_1_excuses_nothing_under_rules_that_it_could_not_read():
    events = log("no-bleeding")
    forgery.alter(events[0], lambda body: body["rules"].update(format=2))
    assert verified(events).first_bad_event == of(events, 3, "shot_landed")[0]["seq"]


def test_a_forged_hit_in_an_old_export_fails_and_is_imported_with_a_warning():
    events = forgery.read(HERE.parent / "golden" / "format-1" / "export.jsonl")
    seq = change(forgery.first(events, "shot_landed"), losses={})
    assert verified(events).first_bad_event == seq
    table = Table("new.db")
    assert table.invoke("verify --file log.jsonl").exit_code == 1
    warning = table.play("import log.jsonl")["warnings"][0]
    assert f"event {seq}:" in warning and "`verify` will fail" in warning
    assert table.invoke("verify").exit_code == 1


def test_an_excused_campaign_is_imported_with_no_warning():
    forgery.write("log.jsonl", log("no-bleeding"))
    assert Table("new.db").play("import log.jsonl")["warnings"] == []


def test_import_refuses_any_other_fault_of_an_old_export():
    events = log("no-bleeding")
    seq = change(of(events, 3, "hit_played")[0], session=7)
    verified(events)
    assert f"event {seq}:" in prose(Table("new.db").invoke("import log.jsonl").stderr)
    assert not Path("new.db").exists()


def test_no_number_of_old_differences_hides_one_under_today_s_engine_from_import():
    verified(corpus("1.0.0/spycraft-table"))
    Table("old.db").play("import log.jsonl", "add Zed vitality=0 wounds=9", "hit zed 2")
    Table("old.db").play("export log.jsonl --yes")
    events = forgery.read("log.jsonl")
    shots = [event for event in events if event["type"] == "shot_landed"]
    seqs = [change(event, shock=1) for event in shots]
    assert next(check for check in verified(events).checks if check.faults).more_faults
    assert f"event {seqs[-1]}:" in prose(Table("new.db").invoke("import log.jsonl").stderr)
    assert not Path("new.db").exists()

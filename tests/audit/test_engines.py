"""Logs from other releases: what can be checked of them, and what is said of the rest."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import forgery
import pytest
from tabletop import Table, prose

from ledger import Campaign
from ledger.model.terms import ENGINE

TOP = Path(__file__).parents[2]


@pytest.fixture
def events(mara):
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m", "roll d20", "session end")
    mara.play("export log.jsonl")
    return forgery.read("log.jsonl")


def forged(events):
    forgery.write("forged.jsonl", forgery.rehash(events))
    verdict = Campaign.verify_export("forged.jsonl")
    return verdict, {check.name: check for check in verdict.checks}


def claim_engine(events, number):
    for event in events:
        if event["type"].endswith("_played"):
            forgery.alter(event, lambda body: body.update(engine=number))


def next_release(*changes):
    """The command of a copy of the source, with these changes made to it."""
    for folder, home in [
        ("ledger", "ledger"),
        ("cli", "ledger/cli"),
        ("migrations", "ledger/migrations"),
    ]:
        shutil.copytree(TOP / folder, Path("next") / home)
    for name, old, new in changes:
        path = Path("next/ledger") / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    start = "import sys; sys.path.insert(0, 'next'); from ledger.cli.main import main; main()"
    return lambda line: subprocess.run(
        [sys.executable, "-c", start, *line.split()], capture_output=True, text=True
    )


MENDED = ("deciding/interpreter/stretches.py", "sum([rate *", "sum([2 * rate *")
RAISED = [
    ("model/terms.py", "\nENGINE = ", "\nENGINE = 1 + "),
    ("model/terms.py", "LAST_RELEASE_OF = {", f'LAST_RELEASE_OF = {{{ENGINE}: "as it is today", '),
]
# A release that tells nobody to fall down, and lists that they used to.
NO_STAGGER = ("deciding/interpreter/location_injuries.py", "if at_once:", "if at_once and STAGGER:")
LISTED = [
    (NO_STAGGER[0], "\ndef nonzero", "\nSTAGGER = []\n\ndef nonzero"),
    (
        "audit/old_engines.py",
        "\nOLD_WAYS = (",
        f"""
def _staggers(decide, case):
    from ledger.deciding.interpreter.location_injuries import STAGGER
    STAGGER.append(True)
    revision = decide(case)
    STAGGER.clear()
    return revision

OLD_WAYS = (OldWay({ENGINE}, "They staggered.", _staggers),""",
    ),
]


def test_a_release_that_mends_a_rule_and_does_not_list_it_still_imports_an_old_export(events):
    run = next_release(MENDED, *RAISED)
    imported = run("--db next.db import log.jsonl")
    assert imported.returncode == 0 and "`verify` will fail" in prose(imported.stderr)
    assert (
        json.loads(run("--db next.db sheet mara --json").stdout)["pools"]["wounds"]["current"] == 4
    )
    assert run("--db next.db tick 1m").returncode == 0
    assert run("--db next.db verify").returncode == 1
    assert Table("next.db").points("mara") == 4 - 6
    assert "upgrade" in Table("next.db").refuses("treat mara")


def test_a_release_that_lists_its_mend_excuses_that_and_no_forgery(living):
    living.play("add Vera hp=20", "hit vera 4 --location 3", "amend 2 hp=3 --yes")
    living.play("export log.jsonl")
    run = next_release(NO_STAGGER, *RAISED, *LISTED)
    verdict = json.loads(run("verify --file log.jsonl --json").stdout)
    assert verdict["ok"]
    assert verdict["excused"] == [{"engine": ENGINE, "reason": "They staggered.", "actions": [3]}]
    events = forgery.read("log.jsonl")
    forgery.alter(forgery.first(events, "shot_landed"), lambda body: body.update(losses={"hp": 1}))
    forged(events)
    assert run("verify --file forged.jsonl").returncode == 1


def test_the_same_mend_without_a_new_engine_number_is_caught(events):
    assert next_release(MENDED)("verify --file log.jsonl").returncode == 1


def test_a_forger_who_claims_an_older_engine_fails(events):
    claim_engine(events, 1)
    seq = forgery.alter(forgery.first(events, "bled"), lambda body: body.update(amount=1))
    verdict, checks = forged(events)
    assert (verdict.first_bad_event, verdict.unchecked) == (seq, [])
    assert "Injury Ledger 1.0.0" in checks["outcomes"].faults[0].message


def test_a_forger_who_claims_a_later_engine_is_called_unchecked_before_all_else(events):
    claim_engine(events, 99)
    forgery.alter(forgery.first(events, "bled"), lambda body: body.update(amount=1))
    verdict, checks = forged(events)
    assert (verdict.ok, verdict.unchecked, checks["outcomes"].status) == (True, [4], "unverifiable")
    assert "#4" in checks["outcomes"].detail and "a later release" in checks["outcomes"].detail
    lead = "The outcomes of 1 action went unchecked"
    assert verdict.claim.startswith(lead)
    assert Table("none.db").say("verify --file forged.jsonl").startswith(lead)


def test_the_engine_number_never_falls(events):
    seq = forgery.alter(forgery.first(events, "tick_played"), lambda body: body.pop("engine"))
    assert forged(events)[0].first_bad_event == seq


@pytest.mark.parametrize("newer", [{"version": 99}, {"type": "cursed"}])
def test_dice_are_checked_even_behind_an_event_from_a_newer_release(events, newer):
    forgery.first(events, "bled").update(newer)
    verdict, checks = forged(events)
    assert verdict.ok and "newer release" in verdict.claim.partition(".")[0]
    assert (checks["outcomes"].status, checks["dice"].status) == ("unverifiable", "ok")
    for flag in ("", "--anyway"):
        assert "upgrade" in Table("new.db").invoke(f"import forged.jsonl {flag}").stderr
    forgery.alter(forgery.first(events, "session_ended"), lambda body: body.update(seed="0" * 64))
    assert forged(events)[1]["seeds"].status == "failed"


def test_a_die_that_claims_to_be_from_a_newer_release_is_not_called_checked(events):
    forgery.first(events, "dice_drawn")["version"] = 99
    verdict, checks = forged(events)
    assert verdict.ok and {checks[name].status for name in ("dice", "seeds")} == {"unverifiable"}


@pytest.mark.parametrize("kind", ["hit_played", "injured", "added", "session_started"])
def test_an_unknown_field_is_refused_even_anyway(events, kind):
    seq = forgery.alter(forgery.first(events, kind), lambda body: body.update(luck=1))
    assert forged(events)[0].first_bad_event == seq
    assert "cannot be read" in Table("new.db").invoke("import forged.jsonl --anyway").stderr


def test_anyway_takes_a_log_that_fails_a_check_but_never_a_broken_chain(events):
    forgery.alter(forgery.first(events, "bled"), lambda body: body.update(amount=1))
    forgery.write("broken.jsonl", events)
    forged(events)
    rescued = Table("new.db")
    assert "(chain)" in rescued.invoke("import broken.jsonl --anyway").stderr
    assert "--anyway" in rescued.invoke("import forged.jsonl").stderr
    assert "does not verify" in rescued.play("import forged.jsonl --anyway")["warnings"][0]
    assert rescued.points("mara") == 6


def test_a_logged_ruleset_is_not_judged_by_the_checks_on_new_ones(events):
    forgery.alter(events[0], lambda body: body["rules"]["stats"].update({"Bad Name": 1}))
    forgery.alter(
        forgery.first(events, "added"), lambda b: b["character"]["stats"].update({"Bad Name": 1})
    )
    assert forged(events)[0].ok and Table("new.db").play("import forged.jsonl")["ok"]


def test_an_amendment_cannot_pass_itself_off_as_a_settlement(mara):
    mara.play("hit mara 6 --location 35 --save 12", "amend 3 --save 19", "export log.jsonl")
    events = forgery.read("log.jsonl")
    seq = forgery.alter(forgery.first(events, "corrected"), lambda body: body.update(verb="settle"))
    assert forged(events)[0].first_bad_event == seq

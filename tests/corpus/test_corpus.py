"""Campaigns as each release played them, with its answers. Never make these files again."""

from pathlib import Path

import forgery
import pytest
from make_corpus import answer_to, read
from tabletop import as_then, reworded

from ledger import Campaign

CORPUS = sorted(Path(__file__).parent.glob("*/*.json.xz"))
# The only actions that today's engine may decide otherwise, with words of the reason for each.
DECIDED_OTHERWISE = {
    "1.0.0/awkward": {
        3: "typed for one set of dice",
        6: "kept their status",
        8: "no location caused no bleeding",
    }
}


def name_of(path):
    return f"{path.parent.name}/{path.name.split('.')[0]}"


every_campaign = pytest.mark.parametrize("path", CORPUS, ids=name_of)


def exported(path):
    campaign = read(path)
    events = forgery.rehash(campaign["events"])
    assert events[-1]["hash"] == campaign["hash"]
    forgery.write("log.jsonl", events)
    return campaign


@every_campaign
def test_every_action_is_decided_as_it_was(path):
    exported(path)
    verdict = Campaign.verify_export("log.jsonl")
    assert (verdict.ok, verdict.unreadable) == (True, None)
    otherwise = DECIDED_OTHERWISE.get(name_of(path), {})
    assert verdict.unchecked == sorted(otherwise)
    reasons = {action: each.reason for each in verdict.excused for action in each.actions}
    assert all(words in reasons[action] for action, words in otherwise.items())
    assert {check.name: check.status for check in verdict.checks}["dice"] == "ok"


@every_campaign
def test_its_log_gives_the_same_views(path):
    views = exported(path)["views"]
    Campaign.from_export("log.jsonl")
    for line, then in reworded(views):
        now = answer_to(line, 0)
        # 1.0.0 left armour and multipliers out of `why`, and refused what it could not parse back.
        if now and "modifiers" in now and path.parent.name == "1.0.0":
            now["modifiers"] = [m for m in now["modifiers"] if not m["to"].startswith("damage")]
        # It and 2.0.0 called a lost part useless in `why NAME`.
        for figure in (now or {}).get("figures", ()):
            if figure["what"] == "lost" and path.parent.name in ("1.0.0", "2.0.0"):
                figure["what"] = "useless"
        assert then is None or as_then(now, then) == then, line


@every_campaign
def test_its_commands_get_the_same_answers(path):
    for number, (line, then) in enumerate(read(path)["played"]):
        assert as_then(answer_to(line, number), then) == then, line

"""Campaigns as each release played them, with its answers. Never make these files again."""

from pathlib import Path

import forgery
import pytest
from make_corpus import answer_to, read
from tabletop import as_then

from ledger import Campaign

CORPUS = sorted(Path(__file__).parent.glob("*/*.json.xz"))
every_campaign = pytest.mark.parametrize(
    "path", CORPUS, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}"
)


def exported(path):
    campaign = read(path)
    events = forgery.rehash(campaign["events"])
    assert events[-1]["hash"] == campaign["hash"]
    forgery.write("log.jsonl", events)
    return campaign


@every_campaign
def test_every_action_is_decided_as_it_was(path):
    exported(path)
    checks = {check.name: check.status for check in Campaign.verify_export("log.jsonl").checks}
    assert (checks["chain"], checks["dice"], checks["outcomes"]) == ("ok", "ok", "ok")


@every_campaign
def test_its_log_gives_the_same_views(path):
    views = exported(path)["views"]
    Campaign.from_export("log.jsonl")
    for line, then in views:
        assert as_then(answer_to(line, 0), then) == then, line


@every_campaign
def test_its_commands_get_the_same_answers(path):
    for number, (line, then) in enumerate(read(path)["played"]):
        assert as_then(answer_to(line, number), then) == then, line

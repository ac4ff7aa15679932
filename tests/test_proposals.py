"""What another front builds on: proposals, and refusals as data."""

import pytest

from ledger import Refused


def test_a_proposal_asks_for_each_die_in_turn_and_shows_before_and_after(mara):
    mara.play("rules set dice=table")
    campaign, hit, before = mara.campaign, {"target": "Mara", "damage": 6}, mara.campaign.events
    first = campaign.propose("hit", hit)
    assert [(roll.purpose, roll.dice, roll.by_ledger) for roll in first.rolls] == [
        ("location.1", "d100", False)
    ]
    second = campaign.propose("hit", hit, answers={"location.1": 35})
    assert second.rolls[0].question == "Mara's Fortitude (chest, DC 16)"
    last = campaign.propose("hit", hit, answers={"location.1": 35, "save.1": 12}, entered_by="Jo")
    (change,) = last.changes
    assert (last.rolls, change.before.bleeding, change.after.bleeding) == ([], 0, 3)
    assert campaign.events == before == last.position
    assert campaign.why(campaign.commit(last).action).entered_by == "Jo"
    assert campaign.sheet("Mara") == change.after


def test_a_proposal_rolls_nothing_and_committing_it_does(mara):
    proposal = mara.campaign.propose("roll", {"dice": "d6"})
    assert (proposal.preview.total, proposal.rolls[0].by_ledger) == (None, True)
    assert mara.campaign.commit(proposal).total in range(1, 7)


def test_a_proposal_is_refused_once_the_log_has_moved(mara):
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m")
    proposal = mara.campaign.propose("amend", {"action": 3, "damage": 4})
    assert (proposal.preview.consent, proposal.preview.changed) == ("needed", [4])
    mara.play("treat mara")
    with pytest.raises(Refused) as refusal:
        mara.campaign.commit(proposal)
    assert (refusal.value.cause, mara.points("mara")) == ("stale", 4)


@pytest.mark.parametrize(
    ("verb", "inputs", "cause", "input"),
    [
        ("hit", {"target": "Nobody", "damage": 1}, "unknown-name", "target"),
        ("hit", {"target": "Mara", "damage": "x"}, "bad-value", "damage"),
        ("hit", {"target": "Mara", "damage": 1, "location": "tail"}, "bad-value", "location"),
        ("hit", {"target": "Mara", "damage": 1, "bleed": 1}, "not-in-these-rules", "bleed"),
        ("roll", {"dice": "d6", "roll": 7}, "bad-value", "roll"),
        ("ruling", {"target": "Mara", "dead": True, "alive": True}, "conflict", "alive"),
        ("treat", {}, "missing", "target"),
        ("treat", {"target": "Mara"}, "not-allowed", None),
        ("hti", {}, "unknown-name", "verb"),
    ],
)
def test_a_refusal_names_its_cause_and_the_input_at_fault(mara, verb, inputs, cause, input):
    with pytest.raises(Refused) as refusal:
        mara.campaign.perform(verb, inputs)
    assert (refusal.value.cause, refusal.value.input) == (cause, input)

"""What a program can do that the command line cannot."""

import pytest

from ledger import Refused


@pytest.mark.parametrize(
    "call",
    [
        lambda c: c.add("Bo", {"vitality": 1, "wounds": 1}, npc=1),
        lambda c: c.ruling("Mara", dead="false"),
        lambda c: c.hit("Mara", 4.5),
        lambda c: c.dispute(2.0, "hm"),
        lambda c: c.tick(before=2.0),
        lambda c: c.void("2"),
        lambda c: c.amend(2, nonsense=1),
    ],
)
def test_a_value_of_the_wrong_type_never_reaches_the_log(mara, call):
    with pytest.raises(Refused):
        call(mara.campaign)
    assert mara.campaign.rebuild() == 3


def test_a_number_may_come_as_text(mara):
    assert mara.campaign.start_session(number="3").session == 3
    assert mara.campaign.undo("1").undone == [2]
    assert mara.campaign.verify(mara.campaign.end_session().receipt).after_last_receipt == 0


def test_an_empty_list_in_an_amendment_empties_the_input(spy):
    spy.play("add Bo vitality=0/9 wounds=9", "tick --active bo")
    spy.campaign.amend(3, active=[])
    assert spy.points("bo", "vitality") == 1


def test_a_refusal_inside_a_transaction_can_be_caught_and_leaves_no_trace(mara):
    campaign = mara.campaign
    with campaign.transaction():
        with pytest.raises(Refused):
            campaign.hit("Mara", "1d4", location="tail")
        assert campaign.tick().session is None
    assert campaign.verify().ok and campaign.sessions() == []

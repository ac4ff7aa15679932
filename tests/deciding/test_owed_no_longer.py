"""A roll that can no longer matter is not shown, and one that is put off is really owed."""

import pytest
from tabletop import Table


@pytest.fixture
def ann(tmp_path):
    table = Table(tmp_path / "5e.db", "5e", "--set=dice=table", "--set=injury_when_down=false")
    table.play("add Ann hp=10")
    return table


def owed(table):
    return [each.roll for each in table.sheet("ann").owed]


@pytest.mark.parametrize(
    ("owing", "kind", "ending"),
    [
        (["hit ann 10", "treat ann"], "period", "heal ann 4"),
        (["hit ann 10", "treat ann", "tick 59m"], "period", "heal ann 4"),
        (["ruling ann --penalty speed=-5 --for '1d4 days'"], "duration", "recover ann 3.1"),
        (["ruling ann --name Venom --fatal-in '1d4 hours'"], "deadline", "treat ann"),
    ],
)
def test_it_is_hidden_until_a_correction_makes_it_matter_again(ann, owing, kind, ending):
    ann.play(*owing)
    assert owed(ann) == [kind]
    ended = ann.act(ending)
    assert (ann.play("tick 1d")["warnings"], owed(ann)) == ([], [])
    assert "owes no roll" in ann.refuses("settle ann 1")
    assert "owed" not in ann.say("log").lower()
    ann.play(f"void {ended} --yes")
    assert owed(ann) == [kind]
    assert ann.campaign.verify().ok


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (["hit ann 10", "treat ann", "tick 1h", "heal ann 4"], "period"),
        (["ruling ann --name Venom --fatal-in '1d4 hours'", "tick 2h", "treat ann"], "deadline"),
        (["hit ann 10", "tick 1r", "heal ann 4"], "check"),
    ],
)
def test_one_that_may_have_come_first_stays_owed(ann, lines, kind):
    ann.play(*lines)
    assert owed(ann) == [kind]


def test_a_plain_roll_that_is_put_off_can_be_settled(ann):
    roll = ann.act("roll 2d6 --by ann --roll later")
    assert owed(ann) == ["roll"]
    ann.play("settle ann 7")
    assert (owed(ann), ann.campaign.why(roll).dice[0].total) == ([], 7)

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refused


@pytest.mark.parametrize(
    ("span", "seconds"),
    [
        ("3", 10_800),
        ("2r", 12),
        ("90m", 5_400),
        ("1h30m", 5_400),
        ("1.5H", 5_400),
        ("2d", 172_800),
        ("1w", 604_800),
        ("6mo", 15_552_000),
        ("1y", 31_536_000),
        ("'3 rounds'", 18),
        ("1 hour and 2 minutes", 3_720),
        ("", 3_600),
    ],
)
def test_spans(living, span, seconds):
    assert living.play(f"tick {span}")["clock"] == seconds


@pytest.mark.parametrize(
    ("dice", "sides", "total"),
    [
        ("2d6+3", [6, 6], lambda a, b: a + b + 3),
        ("D20", [20], lambda a: a),
        ("d%", [100], lambda a: a),
        ("d66", [6, 6], lambda a, b: 10 * a + b),
        ("'1d8 - 1d4 - 1'", [8, 4], lambda a, b: a - b - 1),
    ],
)
def test_dice(living, dice, sides, total):
    answer = living.play(f"roll {dice}")
    assert [die["sides"] for die in answer["dice"]] == sides
    assert all(1 <= die["face"] <= die["sides"] for die in answer["dice"])
    assert answer["total"] == total(*(die["face"] for die in answer["dice"]))


@settings(max_examples=400)
@given(text=st.text() | st.text("0123456789dD%+-. hmoyr,²٣", max_size=12))
def test_no_text_crashes_the_dice_or_the_span_parser(living, text):
    campaign = living.campaign
    with suppress(Refused):
        assert campaign.roll(text, dry_run=True).action is None
    with suppress(Refused):
        assert campaign.tick(text, dry_run=True).clock > 0

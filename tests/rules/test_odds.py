"""Each expected value is worked out by hand from the printed tables, in the comment above it."""

import pytest
from pytest import approx


def chances(table, line):
    before = table.campaign.events
    odds = table.play(f"odds hit {line}")
    assert table.campaign.events == before
    assert sum(part["chance"] for part in odds["locations"]) == approx(1)
    return odds["crippled"], odds["permanent"], odds["dead"]


def test_a_spycraft_wound(mara):
    """DC 16 at +4 fails on 11 faces, and on one more for each point of a row's save modifier.

    Those modifiers, times their faces, come to 4 + 4 + 3 + 4 + 2 + 4 + 40 + 60 + 16 = 137.
    Twenty-eight faces leave something permanent, and none of them has a modifier.
    """
    assert chances(mara, "mara 6") == approx(((1_100 + 137) / 2_000, 0.28 * 11 / 20, 0))


def test_vitality_and_dice(spy):
    """Only 5 or 6 gets past 4 vitality, for DC 11 or 12. A critical kills on 11 or 12."""
    spy.play("add Bo vitality=4 wounds=1")
    assert chances(spy, "bo d6 --location left-knee") == approx(((10 + 11) / 120,) * 2 + (0,))
    assert chances(spy, "bo 2d6 --critical")[2] == approx(3 / 36)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        # 11 destroys the neck (2 faces), and elbows, hands, knees and feet (4 + 6 + 4 + 6).
        ("vera 11", (0.68, 0.20, 0.02)),
        # From the side, 16 kills on 13 faces and destroys on 2 + 6 + 4 + 3 + 12 + 7.
        ("vera 16 --from left", (0.62, 0.34, 0.13)),
        ("vera d20 --location head", (0, 0, 0.25)),
    ],
)
def test_living_and_dying(living, line, expected):
    living.play("add Vera")
    assert chances(living, line) == approx(expected)


def test_threat_trades_hits_for_criticals(mara):
    """At +10 against 10, threat N hits on 2N or more and threatens on 20 - N or more."""
    mara.play("add Bo vitality=99 wounds=1")
    choices = mara.play("odds aim mara bo --bonus 10 --damage 11")["choices"]
    assert [(c["to_hit"], c["hit"], c["dead"]) for c in choices[:3]] == [
        (0, 0.95, 0.05),
        (-2, 0.95, 0.1),
        (-4, 0.85, 0.15),
    ]
    assert [(c["threat"], c["dead"]) for c in choices if c["best"]] == [(6, 0.35)]
    assert "<- best" in mara.say("odds aim mara bo --bonus 10")


def test_called_shots_are_weighed_by_gain_for_each_point_of_penalty(living):
    """16 kills on the head for -5, and on the neck for -12; unaimed, on 7 faces."""
    living.play("add Vera", "add Ivo")
    choices = living.play("odds aim ivo vera --damage 16 --goal dead")["choices"]
    assert [(c["to_hit"], c["dead"], c["best"]) for c in choices[:3]] == [
        (0, 0.07, False),
        (-5, 1, True),
        (-12, 1, False),
    ]
    assert len(choices) == 20 and "no attack die" in living.say("odds aim ivo vera --damage 16")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit mara 100d1000", "limit of 200,000"),
        ("hit mara 1,2", "one shot"),
        ("hit mara 1 --from left", "no use"),
    ],
)
def test_odds_that_cannot_be_given_are_refused(mara, line, cause):
    assert cause in mara.refuses(f"odds {line}")

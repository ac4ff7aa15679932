"""A rule that fails, or that would: there is a way on, and it is told."""

import re
from math import comb
from pathlib import Path

import pytest
from tabletop import Table, prose

NOWHERE = Table("none.db")
BASE = """format = 2
name = "house"
stats = { grit = 0 }
pools = [{ name = "hp" }]
counters = [{ name = "stress" }]
"""
FAILS = '[{ change.hp = "6 / grit" }]'


def table_of(name, row, when='["down"]'):
    rows = f'[{{ roll = "1-2", {row} }}]'
    return f'[[tables]]\nname = "{name}"\ndie = "d2"\nwhen = {when}\nrows = {rows}\n'


def playing(more):
    Path("house.toml").write_text(BASE + more)
    Path("mended.toml").write_text((BASE + more).replace("6 / grit", "6"))
    table = Table("t.db", "house.toml", "--set=dice=table")
    table.play("add Al hp=5")
    return table


@pytest.mark.parametrize("way", [0, 1])
@pytest.mark.parametrize(
    ("more", "lines", "stuck"),
    [
        *(
            (table_of("t", f'injury = "Cut", {key}'), ["hit al 5 --rolls 1"], "tick 2h")
            for key in (
                f'lasts = "1h", on_end = {FAILS}',
                f'timer = {{ name = "ache", every = "1h", steps = {FAILS} }}',
            )
        ),
        (table_of("t", f'injury = "Cut", steps = {FAILS}'), ["hit al 5"], "settle al 1"),
    ],
)
def test_either_way_that_the_hint_gives_leads_on(more, lines, stuck, way):
    table = playing(more)
    table.play(*lines)
    hinted = re.findall("`(.*?)`", prose(table.refuses(stuck)))
    assert hinted == ["rules adopt FILE --before 3", "void 3"]
    table.play(hinted[way].replace("FILE", "mended.toml") + " --yes")
    table.play("tick 2h" if way else stuck)
    assert table.points("al", "hp") == 5 and table.campaign.verify().ok


@pytest.mark.parametrize("dice", [1, 8, 40])
def test_the_odds_of_counted_dice_are_exact_however_many_there_are(dice):
    steps = '[{ if = "hits(damage, 6, 5) >= 2", die = "ill luck" }]'
    table = playing(f'[[rules]]\nname = "z"\nwhen = "shot"\nsteps = {steps}')
    spared = sum(comb(dice, n) * 2 ** (dice - n) for n in range(min(dice, 1) + 1)) / 3**dice
    assert table.play(f"odds hit al {dice}")["dead"] == pytest.approx(1 - spared)


def chain(length):
    rows = [f'roll_on = "t{n}"' for n in range(1, length)] + ['injury = "Cut"']
    return "".join(table_of(f"t{n}", row, "[]" if n else '["down"]') for n, row in enumerate(rows))


@pytest.mark.parametrize(("length", "sound"), [(20, True), (21, False), (900, False)])
def test_a_chain_of_tables_is_sound_only_if_it_can_be_played(length, sound):
    table = playing(chain(length))
    assert (NOWHERE.invoke("rules check house.toml").exit_code == 0) == sound
    assert (table.invoke(f"hit al 5 --rolls {','.join('1' * length)}").exit_code == 0) == sound


def test_a_span_of_less_than_nothing_is_found_or_else_told_of():
    table = playing(table_of("t", 'injury = "Cut", lasts = "(grit - 3) years"'))
    assert table.play("hit al 5 --rolls 1")["warnings"] == [
        "Al's healing time, (grit - 3) years, comes to less than nothing. "
        "It is taken as one second."
    ]
    Path("sure.toml").write_text(BASE + table_of("t", 'injury = "Cut", lasts = "-3 * 1 years"'))
    assert "less than no time" in prose(NOWHERE.invoke("rules check sure.toml").output)


def test_a_long_flat_sum_is_not_nested():
    ones = "+".join("1" * 240)
    table = playing(f'[[rules]]\nname = "z"\nwhen = "shot"\nsteps = [{{ set.stress = "{ones}" }}]')
    table.play("hit al 1")
    assert table.sheet("al").counters == {"stress": 240}

"""[screen]: how a ruleset says that its numbers look."""

import pytest
from msgspec.structs import replace

from ledger.rules.loading import built_in, examine, load
from ledger.rules.looks import look_of, title_of
from ledger.rules.schema import Screen

OWN = """
format = 3
name = "own"
stats.size = 1
pools = [{ name = "grit" }, { name = "spell_points", takes_damage = false }]
counters = [{ name = "doom", max = 3 }, { name = "debt" }, { name = "mark", shown = false }]
"""


def test_with_nothing_said_each_number_has_a_plain_look():
    rules, faults = examine(OWN)
    looks = [look_of(rules, name) for name in (*rules.numbers, "size")]
    assert faults == []
    assert [(look.label, look.shown_as) for look in looks] == [
        ("grit", "bar"),
        ("spell points", "chip"),
        ("doom", "pips"),
        ("debt", "chip"),
        ("mark", "sheet"),
        ("size", "sheet"),
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('numbers.grot.label = "x"', "grit"),
        ('numbers.size.as = "bar"', "only a pool"),
        ('numbers.debt.as = "pips"', "20 or less"),
        ('numbers.grit.as = "extra"', "only a counter"),
        ('numbers.grit.as = "dial"', "must be bar"),
        ('numbers.size.choices.big = "Big"', "not a whole number"),
        ('numbers.grit.choices.1 = "One"', "for a stat"),
        ('types = ["fire"]', "damage type"),
        ('asks = ["gore"]', "option"),
        ('spends.bandage = "grit"', "treatment"),
    ],
)
def test_a_look_that_cannot_be_drawn_is_a_fault(line, fault):
    [found] = examine(f"{OWN}[screen]\n{line}")[1]
    assert fault in found and found.startswith("screen")


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_format_has_no_screen(version):
    source = OWN.replace("format = 3", f"format = {version}") + 'screen.title = "Own"'
    assert [each for each in examine(source)[1] if "screen" in each] == [
        "screen: this needs format = 3, at the top of the file."
    ]


@pytest.mark.parametrize("game", built_in())
def test_every_built_in_game_labels_and_explains_all_that_it_shows(game):
    rules = load(game)
    shown = [name for name, each in rules.numbers.items() if getattr(each, "shown", True)]
    looks = [rules.screen.numbers[name] for name in (*shown, *rules.stats)]
    assert rules.screen.title and all(look.label and look.help for look in looks)


def test_a_campaign_under_a_games_older_file_gets_todays_words():
    old = replace(load("5e"), format=2, screen=Screen())
    assert (title_of(old), look_of(old, "con").label) == ("Fifth edition", "Constitution modifier")

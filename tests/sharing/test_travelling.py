"""Whatever has befallen a character, they are the same in their next campaign."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_play import GAMES, play

from ledger import Campaign, Refused
from ledger.notation.dice import parse_dice

ROUNDS = 8
OF_THE_CAMPAIGN = ("id", "action", "session", "ahead", "backstory", "campaign", "given_in_secret")


def as_of(value, clock):
    """With no ids, and with every time counted from now."""
    if isinstance(value, list):
        return [as_of(each, clock) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {name: as_of(v, clock) for name, v in value.items() if name not in OF_THE_CAMPAIGN}
    times = [name for name in kept if name in ("clock", "since") or name.endswith("_at")]
    kept |= {name: kept[name] - clock for name in times if kept[name] is not None}
    if "given" in kept:
        kept["given"] = {word: end and end - clock for word, end in kept["given"].items()}
    return kept


def all_about(campaign, name):
    sheet = campaign.sheet(name)
    secrets = sorted(sheet.given_in_secret)
    return as_of(msgspec.to_builtins([sheet, campaign.history(name), secrets]), sheet.clock)


def dice(seed):
    luck = Random(seed)
    return lambda question: luck.choice(parse_dice(question.rpartition(", ")[2]).totals)


def a_year_on(campaign, name, seed):
    try:
        campaign.tick("1y", only=name, ask=dice(seed))
    except Refused as refusal:
        return refusal.cause
    return all_about(campaign, name)


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_character_has_the_same_sheet_in_a_new_campaign_then_and_a_year_later(game):
    game.write_rules()
    names, compared = (f"{number}.db" for number in count()), []

    @settings(max_examples=ROUNDS, phases=[Phase.generate])
    @given(st.lists(st.one_of(game.commands), min_size=25, max_size=25), st.integers(0, 999))
    def travel(story, seed):
        old = Campaign.create(next(names), rules=game.rules)
        for name in ("Al", "Bo"):
            old.add(name, game.stats)
        for verb, inputs in story:
            play(old, verb, inputs)
        old.set_rules({"dice": "table"})
        Path("rules.toml").write_text(old.rules_toml(), encoding="utf-8")
        for name in (each.name for each in old.status(everyone=True).characters[:3]):
            with suppress(Refused):
                old.recall(name, ask=dice(seed))
            while old.sheet(name).owed:
                old.settle(name, "roll", ask=dice(seed))
            old.export_character(name, "they.json", gm=True, overwrite=True)
            new = Campaign.create(next(names), rules="rules.toml")
            new.tick("3d")
            assert new.add(file="they.json").warnings == []
            assert all_about(new, name) == all_about(old, name)
            assert a_year_on(new, name, seed) == a_year_on(old, name, seed)
            assert new.verify().ok
            compared.append(json.loads(Path("they.json").read_text("utf-8"))["past"])

    travel()
    assert sum("injuries" in past for past in compared) >= 3

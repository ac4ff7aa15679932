"""Whatever is played and corrected, no word of a secret reaches a player."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_play import GAMES, WHO, command, one_of, play
from tabletop import Table

from ledger import Refused

ROUNDS = 3
HUSHED = [
    command("ruling", target=WHO, name="Hush", secret=True, lasts="1d4 hours", bleed=one_of(0, 1)),
    command("ruling", target=WHO, name="Hush", secret=True, fatal_in="2h", cured_by="hush"),
    command("treat", target=WHO, treatment="hush"),
    command("condition", target=WHO, word="hushed", secret=True),
    command("afflict", target=WHO, affliction="hush", secret=True),
]
AILMENT = """
[[afflictions]]
name = "hush"
save = { target = 15 }
cured_by = ["hush"]
stages = [{ lasts = "1d", damage = "1d4" }, { lasts = "9d", unconscious = true, leaves = {} }]
"""
UNHURRIED = "from ledger import limits; limits.REQUESTS.update(player=9999)"


def with_the_ailment(file):
    whole = Table(f"{file}.db", file).say("rules show --toml")
    return whole.replace("format = 2", "format = 3") + AILMENT


def correct(campaign, luck):
    action = luck.choice(campaign.log(everything=True)[4:] or [None])
    with suppress(Refused):
        if action:
            luck.choice([campaign.void, campaign.restore, lambda _: campaign.undo()])(action.action)


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_route_fails_and_none_tells_of_a_secret(game, serve):
    game.write_rules()
    for name in ("printed.toml", "house.toml"):
        Path(name).write_text(with_the_ailment(name), "utf-8")
    table = Table("t.db", "printed.toml")
    campaign = table.campaign
    for name in ("Al", "Bo"):
        campaign.add(name, game.stats)
    campaign.add("Hush", game.stats, npc=True, secret=True, count=2)
    site = serve(table, first=UNHURRIED)
    plays = st.lists(st.one_of(game.commands) | st.one_of(HUSHED), min_size=25, max_size=25)

    @settings(max_examples=ROUNDS, phases=[Phase.generate])
    @given(plays, st.integers(0, 999))
    def evening(story, seed):
        luck, since = Random(seed), campaign.events
        for verb, inputs in (each for each in story if each[0] != "reveal"):
            play(campaign, verb, inputs)
            if luck.random() < 0.2:
                correct(campaign, luck)
        latest = [each.action for each in campaign.log(everything=True)][-20:]
        paths = ["screen", "log", "story", "timeline", "status", f"notices?since={since}"]
        paths += ["history/%232.1", "character/%232.1", "story?find=hush"]
        paths += (path for action in latest for path in (f"why/{action}", f"step?at={action}"))
        for path in paths:
            reply = site.ask("Al", path)
            assert reply.status != 500, path
            assert re.findall(".{0,80}hush.{0,30}", reply.data.decode().lower()) == [], path
        campaign.report("page.html", overwrite=True)
        shared = [
            part for each in campaign.sessions() for part in campaign.recap(each.session).parts
        ]
        assert "hush" not in " ".join([*shared, Path("page.html").read_text("utf-8")]).lower()

    evening()
    assert "Hush" in table.say("log --all")

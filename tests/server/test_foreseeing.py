"""What a correction's dialog shows is what lands, in every game."""

import random
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_play import GAMES, PICK, play
from serving import Served
from tabletop import Table

from ledger import Refused
from ledger.notation.dice import parse_dice


def foresee(site, verb, request, roll):
    """With a total typed for each die that it comes to ask for."""
    sent = {
        "verb": verb,
        "request": request,
        "since": site.get("gm", "screen")["events"],
        "dice": {},
    }
    while (found := site.post("gm", "foresee", **sent))["waiting"]:
        die = next(d for d in found["dice"] if d["new"] and d["purpose"] not in sent["dice"])
        dice = parse_dice(die["wants"].split()[1].rstrip(","))
        sent["dice"][die["purpose"]] = str(dice.total([roll(1, sides) for sides in dice.sides]))
    return found


def tiles(site):
    return {each["id"]: each["tile"] for each in site.get("gm", "party")["members"]}


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=2, phases=[Phase.generate])
@given(data=st.data())
def test_the_tiles_after_are_those_that_confirm_gives(tmp_path_factory, game, data):
    game.write_rules()
    table = Table(tmp_path_factory.mktemp("c") / "c.db", "printed.toml", "--set", "dice=table")
    campaign, roll, landed = table.campaign, random.Random(data.draw(PICK)).randint, 0
    for name in ("Al", "Bo", "Cy"):
        campaign.add(name, game.stats)
    for command in data.draw(st.lists(st.one_of(game.commands), min_size=12, max_size=16)):
        play(campaign, *command)
    with suppress(Refused):
        campaign.start_session()
    campaign.end_session()
    site = Served("--db", table.db, "serve", "--port", "0")
    try:
        for old in campaign.log()[3:]:
            hit = {"target": "Al", "damage": roll(1, 12)}
            verb, request = [
                ("void", {"actions": [old.action]}),
                ("hit", hit | {"before": old.action}),
                ("hit", hit | {"end_of": 1}),
                ("amend", {"action": old.action, "damage": roll(1, 12)}),
            ][roll(0, 3 if old.kind == "hit" else 2)]
            before, found = tiles(site), foresee(site, verb, request, roll)
            if found["ready"] and not found["shown"]["unknown"]:
                terms = {name: found[name] for name in ("answers", "proposal", "position")}
                site.post("gm", verb, **request, **terms, yes=True, note="A reason")
                for pair in found["shown"]["pairs"]:
                    who = (pair["before"] or pair["after"])["id"]
                    before[who] = pair["after"] and pair["after"]["tile"]
                assert tiles(site) == {who: tile for who, tile in before.items() if tile}
                landed += 1
    finally:
        assert site.stop() == ""
    assert landed and campaign.verify().ok


def test_settling_a_roll_cannot_change_another_that_was_made(mara, serve):
    mara.play("hit mara 3 --location 76 --save later", "amend 3 --damage 4")
    sent = {"target": "Mara", "total": 5, "answers": {"location.1": 35}, "yes": True}
    assert "cannot change" in serve(mara).ask("gm", "settle", sent).json["message"]


@pytest.mark.parametrize(
    ("verb", "sent"),
    [("amend", {"action": 3, "damage": [3, 3, 3]}), ("settle", {"target": "Mara"})],
)
def test_the_ledger_rolls_no_die_that_was_left_owed_on_purpose(mara, serve, verb, sent):
    mara.play("hit mara 2 2 --location later,later")
    site, before = serve(mara), [owed.id for owed in mara.sheet("mara").owed]
    found = site.post("gm", "foresee", verb=verb, request=sent, since=mara.campaign.events)
    site.post("gm", verb, **sent, answers=found["answers"], yes=True, proposal=found["proposal"])
    assert [owed.id for owed in mara.sheet("mara").owed] == before[verb == "settle" :]


def test_a_tile_that_only_the_rules_change_is_previewed(mara, serve):
    option = mara.act("rules set dead_at=-4")
    mara.play("hit mara 15 --location none")
    (pair,) = foresee(serve(mara), "void", {"actions": [option]}, min)["shown"]["pairs"]
    alerts = [pair[side]["tile"]["alerts"] for side in ("before", "after")]
    assert alerts == [["untreated, dead in 12 seconds"], ["untreated, dead in 48 seconds"]]

"""In random campaigns with corrections, the Story tells what the terminal does."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_play import GAMES, PICK, play
from serving import Served
from tabletop import Table

from ledger import Campaign, Refused
from ledger.story import story

SHORT_CHAPTERS = "from ledger.story import story; story.CHAPTER = 4"
MOVES = ["play"] * 6 + ["before", "end of", "void", "restore", "amend", "undo", "redo", "session"]


def make(campaign, move, command, number):
    """The answer, if it was ordinary play."""
    actions = [each for each in campaign.log(everything=True)[4:] if each.clock is not None]
    old = actions[number % len(actions)].action if actions else 0
    match move:
        case "play":
            return play(campaign, *command)
        case "before":
            play(campaign, *command, before=old)
        case "end of":
            play(campaign, *command, end_of=1 + number % 3)
        case "void" | "restore":
            campaign.perform(move, {"actions": [old]})
        case "amend":
            hits = [each.action for each in actions if each.kind == "hit"] or [0]
            campaign.amend(hits[number % len(hits)], damage=number % 15)
        case "undo" | "redo" if actions:
            getattr(campaign, move)()
        case "session":
            (campaign.end_session if campaign.status().session else campaign.start_session)()
    return None


def on_the_sheets(board):
    return [
        (
            sheet.name,
            sheet.status,
            [[pool.current, pool.max] for pool in sheet.pools.values()],
            sorted(sheet.penalties.values()),
            bool(sheet.bleeding),
            {int(injury.id.split(".")[0]) for injury in sheet.injuries},
        )
        for sheet in board.characters
    ]


def on_the_screen(step):
    return [
        (
            card["name"],
            tile["status"] if tile["status"] not in ("", "bleeding") else "ok",
            [pool[1:] for pool in card["pools"]],
            sorted(int(penalty.split()[0]) for penalty in card["penalties"]),
            any(fact.startswith("bleeding ") and "a minute" in fact for fact in card["facts"]),
            {
                a
                for part in ("fatal", "passing", "permanent")
                for e in card[part]
                for a in e["actions"]
            },
        )
        for card, tile in ((each["card"], each["tile"]) for each in step["characters"])
    ]


def check_steps(campaign, site, seen_then):
    for action in (each for each in campaign.log(everything=True) if each.clock is not None):
        at = action.action
        as_played = campaign.status(at=at, as_played=True)
        assert seen_then.get(at, as_played.characters) == as_played.characters
        assert on_the_screen(site.get("gm", f"step?at={at}&as_played")) == on_the_sheets(as_played)
        step = site.get("gm", f"step?at={at}")
        assert step["state"] == action.state
        if action.state != "undone":
            assert on_the_screen(step) == on_the_sheets(campaign.status(at=at))
        listed = site.get("gm", f"story?at={at}")["lines"]
        [line] = (each for each in listed if each["action"] == at)
        assert line["as_corrected"] == (action.state == "active") != line["struck"]


def check_bars(campaign, site):
    lanes = {lane["name"]: lane["spans"] for lane in site.get("gm", "timeline")["lanes"]}
    party = {sheet.name for sheet in campaign.status(everyone=True).characters if not sheet.npc}
    assert lanes.keys() == party
    order = [each.action for each in campaign.log()]
    for name, spans in lanes.items():
        life = campaign.history(name)
        bars = [span for span in spans if span["kind"] != "death"]
        assert [(bar["id"], bar["state"], bar["kind"] == "scar") for bar in bars] == [
            (injury.id, injury.state, injury.for_good) for injury in life.injuries
        ]
        assert [(s["action"], bool(s["ended_by"])) for s in spans if s["kind"] == "death"] == [
            (death.action, death.overruled) for death in life.deaths
        ]
        for bar in bars:
            assert (bar["end"] is None) == (bar["state"] in ("healing", "permanent"))
            if last := bar["ended_by"]:
                at = order[order.index(last) - 1], last
                held = [
                    bar["id"] in [i.id for i in campaign.sheet(name, at=a).injuries] for a in at
                ]
                assert held == [not bar["id"].startswith(f"{last}."), False]
                assert bar["start"] <= bar["end"]


def check_search(campaign):
    """The index may save reading, but it may not lose a match."""
    for text in ("al", "bo", "left", "a"):
        everywhere = campaign.log(find=text, everything=True)
        standing = [
            e for e in everywhere if e.clock is not None and e.state in ("active", "lapsed")
        ]
        assert campaign.log(find=text) == standing


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=3, phases=[Phase.generate])
@given(data=st.data())
def test_the_replay_the_timeline_and_search_agree_with_the_terminal(tmp_path_factory, game, data):
    moves = st.tuples(st.sampled_from(MOVES), st.one_of(game.commands), PICK)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(story, "CHAPTER", 4)
        game.write_rules()
        table = Table(tmp_path_factory.mktemp("c") / "c.db")
        campaign, seen_then = Campaign.create(table.db, rules="printed.toml"), {}
        with campaign.transaction():
            for name in ("Al", "Bo", "Cy"):
                campaign.add(name, game.stats)
            for move, command, number in data.draw(st.lists(moves, min_size=40, max_size=50)):
                with suppress(Refused):
                    if played := make(campaign, move, command, number):
                        seen_then[played.action] = campaign.status().characters
        site = Served("--db", table.db, "serve", "--port", "0", first=SHORT_CHAPTERS)
        try:
            check_steps(campaign, site, seen_then)
            check_bars(campaign, site)
        finally:
            assert site.stop() == ""
        check_search(campaign)
        assert campaign.verify().ok

"""The page's data and the recap, held to `sheet --session N`."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pages import page_at
from random_play import GAMES, WHO, command, play
from tabletop import prose

from ledger import Campaign
from ledger.notation.spans import span_ahead, span_text
from ledger.notation.voice import for_a_screen, label
from ledger.rules.loading import load
from ledger.rules.looks import labels_of


def said_of(sheet):
    """What any account of a living character must say, in the voice of the moment."""
    gone = {part for injury in sheet.injuries for part in injury.lost_parts}
    parts = [
        *({*sheet.useless} - gone),
        *(i.location for i in sheet.injuries if i.lost and i.location),
    ]
    said = [f"{points:+} {label(scope)}" for scope, points in sheet.penalties.items()]
    said += [*map(label, sheet.conditions), *(part.replace("-", " ") for part in parts)]
    said += [f"{label(name)} {count}" for name, count in sheet.counters.items()]
    said += [f"for #{owed.action}" for owed in sheet.owed]
    lingers = any(i.lingering and i.fatal_at == sheet.dies_at for i in sheet.injuries)
    told = span_ahead if lingers else span_text
    said += [f"dead in {told(sheet.dies_at - sheet.clock)}"] if sheet.dies_at else []
    said += [f"bleeding {sheet.bleeding}"] if sheet.bleeding else []
    return said + (["movement"] if sheet.movement != 1 else [])


def waits_of(sheet):
    healing = (i for i in sheet.injuries if i.healing and (i.heals_at or 0) > sheet.clock)
    return [f"in {span_ahead(injury.heals_at - sheet.clock)}" for injury in healing]


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=15)
@given(data=st.data())
def test_the_page_and_the_recap_agree_with_every_sessions_sheets(tmp_path_factory, game, data):
    game.write_rules()
    campaign = Campaign.create(tmp_path_factory.mktemp("c") / "c.db", rules="printed.toml")
    commands = st.one_of([*game.commands, command("edit", target=WHO, npc=st.booleans())])
    sessions = data.draw(
        st.lists(st.lists(commands, min_size=3, max_size=8), min_size=2, max_size=4)
    )
    with campaign.transaction():
        for name in ("Al", "Bo", "Cy"):
            campaign.add(name, game.stats)
        for evening in sessions:
            campaign.start_session()
            for verb, inputs in evening:
                play(campaign, verb, {name: inputs[name] for name in inputs.keys() - {"secret"}})
            campaign.end_session()
    today = {sheet.id: sheet.name for sheet in campaign.status(everyone=True).characters}
    for number in range(1, len(sessions) + 1):
        cards, recap = page_at(campaign, number - 1), "\n".join(campaign.recap(number).parts)
        party = recap.partition("**The party now**")[2].replace("\\", "")
        sheets = [s for s in campaign.status(everyone=True, session=number).characters if not s.npc]
        assert cards.keys() == {sheet.name for sheet in sheets}
        for sheet in sheets:
            card, pools = cards[sheet.name], [[p.current, p.max] for p in sheet.pools.values()]
            assert ([pool[1:] for pool in card["pools"]], card["dismissed"]) == (
                pools,
                sheet.dismissed,
            )
            assert sheet.status in ("ok", card["badge"])
            line = "".join(re.findall(rf"- \*\*{today[sheet.id]}\*\*: (.*)", party)[:1])
            assert bool(line) != sheet.dismissed
            with for_a_screen(labels_of(load("printed.toml"))):
                shown, waits = said_of(sheet), waits_of(sheet)
            if sheet.status != "dead":
                told = " ".join([*card["penalties"], *card["facts"], *card["urgent"]])
                assert [fact for fact in shown if fact not in told] == []
                lasting = replace(sheet, conditions=[*{*sheet.conditions} - {*sheet.given}])
                assert sheet.dismissed or [f for f in said_of(lasting) if f not in line] == []
            unhealed = {
                key for key, entry in card["record"].items() if "not healed" in entry["lines"]
            }
            hurts = (i for i in sheet.injuries if i.kind != "state")
            assert unhealed == {i.id for i in hurts if i.healing or i.fatal}
            assert [
                wait for wait in waits if wait not in str(card["fatal"] + card["passing"])
            ] == []


def test_a_later_cure_or_a_later_maximum_does_not_change_the_past(mara):
    mara.play("hit mara 2 --location 8 --save 1", "session end", "session start", "tick 2d")
    mara.play("session end", "session start", "edit mara wounds=40")
    mara.play("recover mara left-shoulder --including-permanent")
    card = page_at(mara.campaign, 1)["Mara"]
    assert card["pools"][-1] == ["wounds", 13, 13]
    assert card["record"]["3.1"]["lines"][-1] == "healed day 3, 00:00"


def test_numbers_are_open_only_for_the_time_that_a_character_is_a_players(mara):
    mara.play("add Spy vitality=0 wounds=8765 --npc", "hit spy 4321 --location 8 --save 20")
    mara.play("session end", "session start", "edit mara --npc", "edit spy --pc wounds=9/9")
    assert [list(page_at(mara.campaign, frame)) for frame in (0, 1)] == [["Mara"], ["Spy"]]
    assert page_at(mara.campaign, 1)["Spy"]["record"]["4.1"]["lines"] == ["hit"]
    told = Path("page.html").read_text() + mara.say("recap --session 1")
    assert not re.search(r"\b(4321|8765|4444)\b", told)


def test_a_hits_note_follows_it_to_a_later_save_and_to_a_death(mara):
    mara.play("hit mara 3 --location 76 --save later --note SNIPER", "save mara 1")
    mara.play("hit mara 40 --location none --note POISON")
    for told in (mara.say("history mara"), str(page_at(mara.campaign, 0, gm=True))):
        assert "SNIPER" in told and "POISON" in told


def test_scars_that_are_alike_are_grouped_and_each_injury_has_its_own_session(mara):
    mara.play("session start", "hit mara 1 --location 68 --save 1", "session end", "tick 36h")
    mara.play("ruling mara --location left-hip --crippled --healed", "session start")
    card = page_at(mara.campaign, 1)["Mara"]
    (hip,) = card["permanent"]
    assert hip["aside"] == "2 scars"
    assert hip["lines"] == ["each -1 physical; in all -2 physical", "since day 1 and day 2"]
    assert [each["aside"] for each in card["record"].values()] == [
        "Session 1, day 1",
        "Between sessions, day 2",
    ]


def test_the_log_of_one_character_tells_what_a_grenade_did_to_them(mara):
    mara.play("add Marcus vitality=5 wounds=20", "hit mara,marcus 8 --location none --half marcus")
    assert "Marcus takes 8 halved = 4: 4 vitality" in prose(mara.say("log --character marcus"))

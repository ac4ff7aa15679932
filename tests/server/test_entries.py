"""What a player's key may enter, and which dice go to their phone."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest
from tabletop import Table

UNHURRIED = "from ledger import limits; limits.REQUESTS.update(player=9999)"


@pytest.fixture
def party(tmp_path):
    table = Table(tmp_path / "party.db", "5e", "--set=dice=players", "--set=players_enter=true")
    table.play("add Ann hp=20 level=2", "add Bo hp=20", "add Ogre hp=9 --npc", "session start")
    return table


def owed(table, name):
    return [each.roll for each in table.sheet(name).owed]


def test_a_players_own_dice_are_owed_and_the_ledger_rolls_the_rest(party):
    party.play("rules set npcs_die=false", "hit ann,ogre 1d2+19", "ruling ogre --alive")
    assert (owed(party, "ann"), owed(party, "ogre")) == (["injury"], [])
    assert "Ann still owes the injury" in party.play("tick 1r --yes")["warnings"][0]
    party.play("settle ann 20")
    assert owed(party, "ann") == ["check"] and party.sheet("ann").injuries[0].heals_at
    party.play("injure bo", "hit bo 1", "treat bo --with hit-die", "heal bo 1d4", "roll d6 --by bo")
    assert owed(party, "bo") == ["roll", "effect"]
    assert party.campaign.verify().ok


def test_an_entry_is_an_ordinary_action_marked_as_theirs(party, serve):
    site = serve(party)
    action = site.post("Ann", "hit", damage=6, type="fire")["action"]
    assert (party.points("ann", "hp"), party.campaign.why(action).entered_by) == (14, "Ann")
    assert site.get("Bo", f"why/{action}")["entered_by"] == "Ann"
    site.post("Ann", "heal", target="ann", pools={"hp": 2})
    site.post("Ann", "edit", stats={"level": 3})
    party.play("undo --steps 2")
    assert (party.points("ann", "hp"), party.sheet("ann").stats["level"]) == (14, 2)


@pytest.mark.parametrize(
    ("verb", "sent"),
    [
        *(("hit", {"damage": 1, name: value}) for name, value in {
            "before": 4, "end_of": 1, "dry_run": True, "secret": True, "entered_by": "Bo",
            "by": "Bo", "target": "Bo", "half": ["Bo"], "note": "x",
        }.items()),
        ("hit", {"damage": 1, "target": ["Ann", "Ogre"]}),
        ("hit", {"damage": 1, "target": "Ann,Bo"}),
        ("heal", {"target": "Bo", "pools": {"hp": 1}}),
        ("edit", {"name": "Bo2"}),
        ("edit", {"npc": True}),
        ("treat", {}),
        ("treat", {"treatment": "regenerate"}),
        ("undo", {"steps": 2}),
    ],
)  # fmt: skip
def test_nothing_else_is_theirs_to_enter(party, serve, verb, sent):
    before = party.campaign.events
    assert serve(party).ask("Ann", verb, sent).status == 403
    assert party.campaign.events == before


@pytest.mark.parametrize(("damage", "words"), [(40, "would kill"), ("1d20+30", "could kill")])
def test_one_that_may_kill_asks_first(party, serve, damage, words):
    site, before = serve(party), party.campaign.events
    asked = site.ask("Ann", "hit", {"damage": damage})
    assert (asked.status, party.campaign.events) == (409, before)
    assert words in asked.json["message"]
    assert site.ask("Ann", "hit", {"damage": damage, "yes": True, "proposal": "0"}).status == 409
    site.post("Ann", "hit", damage=damage, yes=True, proposal=asked.json["proposal"])
    assert party.points("ann", "hp") == 0


def test_only_their_own_latest_entry_with_no_die_can_be_taken_back(party, serve):
    site = serve(party)

    def takes_back(who):
        return site.ask(who, "undo", {}).status == 200

    party.play("hit ann 1")
    assert not takes_back("Ann")
    site.post("Ann", "hit", damage="1d4")
    assert not takes_back("Ann")
    site.post("Ann", "hit", damage=2)
    assert [takes_back(who) for who in ("Bo", "Ann", "Ann")] == [False, True, False]
    site.post("Ann", "treat", treatment="hit-die")
    site.post("Ann", "settle", total=1)
    assert not takes_back("Ann")
    assert party.campaign.verify().ok


def test_where_the_table_rolls_the_dice_of_their_own_entry_are_theirs(party, serve):
    party.play("rules set dice=table")
    site = serve(party)
    site.post("Ann", "hit", damage=20)
    site.post("Ann", "settle", total=20)
    site.post("Ann", "settle", total=2)
    assert owed(party, "ann") == []
    party.play("hit bo 20")
    assert site.ask("Bo", "settle", {"total": 20}).status == 403


def test_a_players_why_has_their_modifiers_rows_and_consequences(mara, serve):
    hit = mara.act("hit mara 6 --location 76 --save 3 --note HUSH")
    mara.play("tick 30d", f"amend {hit} --save 2 --yes --note HUSH")
    site = serve(mara)
    theirs, gms = (site.get(who, f"why/{hit}") for who in ("Mara", "gm"))
    for name in ("modifiers", "rows", "led_to", "outcome", "characters"):
        assert theirs[name] == gms[name] != []
    assert "Fortitude (left knee) 3 +4" in str(theirs["revisions"][0]["text"])
    assert "HUSH" not in str(theirs)


def test_an_answer_is_for_the_players_and_a_note_for_the_gm(party):
    party.play("hit ann 1", "dispute 6 --note no", "resolve 6 --answer Yes --note HUSH")
    party.play("dispute 6 --note no", "resolve 6 --answer Still", "dispute 6 --note no")
    assert "cannot be empty" in party.refuses("resolve 6 --answer ' '")
    assert party.invoke("resolve 6").exit_code == 2
    found = party.play("disputes")["disputes"]
    assert [(d["answer"], d["resolution"]) for d in found[:2]] == [("Yes", "HUSH"), ("Still", None)]
    assert "resolved (Yes)" in party.say("recap") and "HUSH" not in party.say("recap")


@pytest.mark.parametrize("meanwhile", ["turn ann --rolls 11", "tick 1r --rolls 11"])
def test_a_turn_that_arrives_after_the_gm_gave_it_is_not_a_second_one(party, serve, meanwhile):
    party.play("hit ann 20 --rolls 20")
    site, position = serve(party), party.campaign.events
    party.play(meanwhile)
    late = site.ask("Ann", "turn", {"position": position})
    assert (late.status, owed(party, "ann")) == (422, [])
    position = party.campaign.events
    party.play("hit ogre 1")
    site.post("Ann", "turn", position=position)
    assert owed(party, "ann") == ["check"]


def test_a_server_that_is_killed_while_players_write_loses_nothing_and_doubles_nothing(
    store, serve
):
    store.play(
        "rules set players_enter=true", "add P vitality=9000 wounds=9 --count 3", "session start"
    )
    sent, moments = dict.fromkeys(("P-1", "P-2", "P-3"), 0), random.Random(4)

    def enter(site, who, most=1_000):
        """A phone sends its latest again until it has an answer."""
        with suppress(OSError, HTTPException):
            for _ in range(most):
                key = str(sent[who])
                assert site.ask(who, "hit", {"damage": 1}, Idempotency_Key=key).status == 200
                sent[who] += 1

    for _ in range(4):
        site, before = serve(store, first=UNHURRIED), sum(sent.values())
        with ThreadPoolExecutor(3) as phones:
            writing = [phones.submit(enter, site, who) for who in sent]
            while sum(sent.values()) < before + 3 and not any(each.done() for each in writing):
                time.sleep(0.01)
            time.sleep(moments.random() / 20)
            site.process.kill()
        assert [each.result() for each in writing] == [None] * 3
    site = serve(store)
    for who in sent:
        enter(site, who, most=1)
    assert {who: 9000 - store.points(who, "vitality") for who in sent} == sent
    assert store.campaign.verify().ok

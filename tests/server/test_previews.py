"""What a preview shows is what lands, whichever dice are known and whoever else is writing."""

import random
import shutil
import uuid
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_play import GAMES, PICK, WHO, command, hits, in_any_game, one_of, with_names
from tabletop import Table

from ledger import Refused
from ledger.notation.dice import parse_dice

PLAY = {name: (game.rules, game.stats, game.commands) for name, game in GAMES.items()} | {
    "hit-points": ("hit-points", {"hp": 9}, [hits({}), *in_any_game({"hp": 9}, "hp", [{}])]),
    "injuries-only": (
        "injuries-only",
        {},
        [
            command("ruling", target=WHO, name="Fever", fatal_in="1d4 hours", lasts="1d6 hours"),
            command("ruling", target=WHO, location="left-hand", lost=True),
            command("tick", span=one_of("2h", "1d4 hours")),
            command("treat", target=WHO) | command("recover", target=WHO, injury=PICK),
        ],
    ),
}


@pytest.fixture
def party(tmp_path):
    """Action 5 is the one that others are put before."""
    table = Table(tmp_path / "party.db", "spycraft", "--set", "dice=table")
    table.play("add Bo vitality=10 wounds=12 fort=2", "add Ivo vitality=0 wounds=12")
    table.play("session start", "tick 1h")
    return table


def converse(site, verb, body, reply):
    """Every question, and the answer. `reply` gives a die's answer, and is told of each preview."""
    sent, asked, key = {"answers": {}, "review": True}, [], uuid.uuid4().hex
    while (turn := site.ask("gm", verb, body | sent, Idempotency_Key=key)).status == 409:
        asked.append(question := turn.json)
        assert sum("proposal" in each for each in asked) <= 2, "consent is never taken"
        sent = {"answers": sent["answers"], "review": True, "position": question["position"]}
        if "die" in question:
            sent["answers"] = sent["answers"] | {question["die"]["purpose"]: reply(question)}
        else:
            reply(question)
            sent |= {"yes": True, "proposal": question["proposal"]}
    return asked, turn


def in_turn(*answers):
    waiting = list(answers)
    return lambda question: waiting.pop(0) if "die" in question else None


def shown(preview):
    return {(c["name"], f["what"]): f["now"] for c in preview["changes"] for f in c["facts"]}


def test_the_preview_comes_after_the_dice_and_shows_the_scar_that_they_give(party, serve):
    blow = {"target": "Bo", "damage": 21, "before": 5}
    (*dice, preview), answer = converse(serve(party), "hit", blow, in_turn(76, 2))
    assert [each["die"]["dice"] for each in dice] == ["d100", "d20"]
    assert ("Bo", "permanent injury 6.1, left knee") in shown(preview)
    assert ("Bo", "owes") not in shown(preview) and "unknown" not in preview
    assert answer.json["text"] == preview["text"]
    assert party.sheet("Bo").injuries[0].for_good


@pytest.mark.parametrize(
    ("damage", "location", "killed", "maimed"),
    [(21, 35, ["Bo"], []), (21, 76, [], ["Bo"]), (21, "roll", ["Bo"], ["Bo"])],
)
def test_a_die_left_to_the_ledger_is_named_with_what_it_could_do(
    party, serve, damage, location, killed, maimed
):
    """A crippled chest bleeds to death within the hour. A knee does not bleed, but is scarred."""
    blow = {"target": "Bo", "damage": damage, "before": 5}
    asked, answer = converse(serve(party), "hit", blow, in_turn(location, "roll"))
    preview, unknown = asked[-1], asked[-1]["unknown"]
    assert (unknown["could_kill"], unknown["tried_all"]) == (killed, True)
    assert set(maimed) <= set(unknown["could_maim"])
    assert ("d100" if location == "roll" else "d20") in unknown["dice"][0]
    assert "not known yet" in " ".join(preview["text"])
    assert unknown["text"][0].count("d20") == 1
    assert "owe" not in str(preview).lower()
    assert "Fortitude" in " ".join(answer.json["text"]) and party.sheet("Bo").owed == []


def test_a_preview_says_when_no_roll_can_do_harm_and_when_it_cannot_tell(party):
    harmless = party.play("heal bo vitality=1d4 --rolls roll --dry-run")["unknown"]
    assert (harmless["could_kill"], harmless["could_maim"], harmless["tried_all"]) == ([], [], True)
    party.play("rules set dice=ledger")
    volley = party.play("hit bo,ivo 9d10 9d10 9d10 --dry-run")
    assert not volley["unknown"]["tried_all"] and "it may" in volley["text"][-1]
    assert volley["text"][0] == "Hit: Bo and Ivo"


@pytest.mark.parametrize("at", ["location", "save", "consent"])
@pytest.mark.parametrize("before", [5, None])
def test_a_write_at_any_turn_is_told_and_the_gm_is_asked_again(party, serve, at, before):
    turns = ["location", "save", "consent", "again"]

    def reply(question):
        if (turn := turns.pop(0)) == at:
            party.play("hit Ivo 3 --location 76 --save 20")
        return {"location": 76, "save": 20}.get(turn)

    blow = {"target": "Ivo", "damage": 2, "before": before}
    asked, _ = converse(serve(party), "hit", blow, reply)
    assert asked[-1]["meanwhile"] == ["#6 Ivo takes 3: 3 wounds (9/12 left)"]
    assert len(asked) == (4 if at == "consent" else 3)
    assert shown(asked[-1])["Ivo", "wounds"] == f"{party.points('Ivo')}/12"


def test_a_die_is_not_asked_for_without_word_that_its_hit_was_moved(party, serve):
    party.play("hit Bo 1")

    def reply(question):
        if not question["meanwhile"]:
            party.play("amend 6 --target Ivo --location later --yes")
        return 20

    (location, save, _), _ = converse(serve(party), "amend", {"action": 6, "damage": 13}, reply)
    assert "Bo" in location["question"] and "Ivo" in save["question"]
    [told] = save["meanwhile"]
    assert told.startswith("#7 amend #6, which is now: Ivo takes 1")


def test_consent_does_not_carry_over_to_other_answers(party, serve):
    site, blow = serve(party), {"target": "Bo", "damage": 21, "before": 5, "review": True}
    passed = site.ask("gm", "hit", blow | {"answers": {"location.1": 35, "save.1": 20}}).json
    agreed = {"yes": True, "proposal": passed["proposal"], "position": passed["position"]}
    failed = site.ask("gm", "hit", blow | agreed | {"answers": {"location.1": 35, "save.1": 2}})
    assert (failed.status, party.sheet("Bo").status) == (409, "ok")
    assert shown(failed.json)["Bo", "status"].startswith("dead")


def test_the_command_box_has_the_same_questions_and_the_same_preview(party, serve):
    line = {"line": "hit bo 21 --before 5"}
    (*_, preview), answer = converse(serve(party), "command", line, in_turn(76, 2))
    assert ("Bo", "permanent injury 6.1, left knee") in shown(preview)
    assert answer.status == 200 and party.sheet("Bo").injuries[0].for_good


def test_the_replies_of_release_2_still_answer_its_questions(party, serve):
    site, blow, replies = serve(party), {"target": "Ivo", "damage": 2}, []
    for total in ("76", "player"):
        asked = site.ask("gm", "hit", blow | {"replies": replies}).json
        assert asked["answered"] == len(replies)
        replies.append([asked["question"], total])
    site.post("gm", "hit", **blow, replies=replies)
    site.post("Ivo", "settle", total=20)
    assert (party.points("Ivo"), party.sheet("Ivo").owed) == (10, [])


def facts_in(site):
    """What matters most on every sheet, read from `status` and not from any preview."""
    found = {}
    for sheet in site.get("gm", "status?all")["characters"]:
        facts = {name: "{current}/{max}".format(**pool) for name, pool in sheet["pools"].items()}
        facts |= {"status": sheet["status"], "name": sheet["name"]}
        facts |= {
            f"permanent injury {e['id']}": e["permanent"] or "a scar"
            for e in sheet["injuries"]
            if e["for_good"]
        }
        found[sheet["id"]] = facts
    return found


def check_foretold(preview, before, after):
    """Whatever the preview gives as known is so, and nothing that it left out has changed."""
    unknown = preview.get("unknown")
    for who in before.keys() & after.keys():
        name, was, now = after[who]["name"], before[who], after[who]
        facts = [f for each in preview["changes"] if each["name"] == name for f in each["facts"]]
        foretold, open_to_the_dice = dict(was), {f["what"] for f in facts if not f["known"]}
        for fact in sorted(facts, key=lambda fact: fact["now"] is not None):
            what = fact["what"].partition(",")[0]
            if fact["known"] and (what in now or what in was):
                foretold[what] = fact["now"].split()[0] if what == "status" else fact["now"]
        differing = {what for what in {*foretold, *now} if foretold.get(what) != now.get(what)}
        if not unknown:
            assert differing == set(), name
        elif unknown["tried_all"]:
            assert all(
                any(each.startswith((what, "new ")) for each in open_to_the_dice)
                for what in differing
            ), name
            assert (
                now["status"] != "dead" or was["status"] == "dead" or name in unknown["could_kill"]
            )
            scars = {what for what in now.keys() - was.keys() if what.startswith("permanent")}
            assert not scars or name in unknown["could_maim"]


@pytest.mark.parametrize("game", PLAY)
def test_any_correction_lands_as_its_preview_showed(game, serve, monkeypatch):
    # The ledger's seed is fixed, so that a failure comes back.
    monkeypatch.setattr("secrets.token_hex", lambda size: "5e" * size)
    rules, stats, commands = PLAY[game]
    table = Table("live.db", rules, "--set", "dice=table")
    campaign, landed = table.campaign, []
    for name in ("Al", "Bo", "Cy"):
        campaign.add(name, stats)
    campaign.start_session()
    site = serve(table)
    shutil.copy("live.db", "start.db")
    any_command = st.one_of(commands).filter(lambda each: each[0] != "adopt_rules")

    @settings(max_examples=8, phases=[Phase.generate])
    @given(
        st.lists(any_command, min_size=8, max_size=8),
        st.lists(any_command, min_size=6, max_size=6),
        st.integers(),
    )
    def play(story, forgotten, seed):
        luck, turns = random.Random(seed), count(seed)

        def total_of(dice):
            return luck.choice(parse_dice(dice).totals) if dice[-1].isdigit() else 5

        def enter(verb, inputs):
            with suppress(Refused):
                typed = with_names(campaign, verb, inputs)
                campaign.perform(verb, typed, ask=lambda q: total_of(q.rpartition(", ")[2]))

        def reply(question):
            if next(turns) % 7 == 0:
                enter(*luck.choice(story))
                campaign.tick("1s")
            if "die" not in question:
                seen[:] = [facts_in(site)]
            elif dice := question["die"]["dice"]:
                return luck.choice([total_of(dice)] * 5 + ["roll", "later"])
            return 5

        shutil.copy("start.db", "live.db")
        for each in story:
            enter(*each)
        for verb, inputs in forgotten:
            old = luck.choice([each.action for each in campaign.log()])
            verb, body = luck.choice(
                [
                    *[(verb, with_names(campaign, verb, inputs) | {"before": max(old, 5)})] * 4,
                    ("void", {"actions": [max(old, 5)]}),
                    ("amend", {"action": old, "damage": luck.choice([1, 9, "2d6"])}),
                    ("amend", {"action": old, "rolls": "roll"}),
                    ("settle", {"target": luck.choice(["Al", "Bo", "Cy"])}),
                ]
            )
            seen = []
            asked, answer = converse(site, verb, body, reply)
            assert answer.status in (200, 422), answer.data
            if answer.status == 200:
                landed.append(preview := asked[-1])
                check_foretold(preview, seen[0], facts_in(site))
                if "unknown" not in preview:
                    told = {key: answer.json[key] for key in ("changed", "lapsed")}
                    assert told == {key: preview[key] for key in told}
                    assert answer.json["text"][: len(preview["text"])] == preview["text"]

    play()
    assert len(landed) >= 10 and any(each["meanwhile"] for each in landed)


def test_someone_who_would_be_dying_already_is_not_said_to_be_spared_it(serve):
    table = Table("t.db", "5e", "--set=injury_when_down=false")
    table.play("add Pip hp=20", "hit pip 6", "hit pip 14")
    sent = {"verb": "amend", "request": {"action": 3, "damage": ["20"]}}
    shown = serve(table).post("gm", "foresee", **sent, since=table.campaign.events)["shown"]
    assert [(each["action"], each["text"]) for each in shown["on_the_way"]] == [
        (3, "Pip is dying.")
    ]

"""A character's file: what it holds, what another game takes of it, and that it is not trusted."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from other_tools import save
from tabletop import DAY, Table, prose

from ledger import Refused

VECTOR = Path(__file__).parents[1] / "golden/character-1/wren.json"


@pytest.fixture
def ila():
    table = Table("old.db", "5e", "The Mill", "--set", "injury_when_down=false")
    table.play(
        "add Ila hp=20 con=2 level=3 resist=fire",
        "ruling ila --name 'Lost hand' --location left-hand --lost --note 'my fault'",
        "aid ila 3.1 'a hook'",
        "ruling ila --name Bruise --penalty wits=-1 --for 1d",
        "ruling ila --name Sprain --penalty climbing=-1 --for 10d",
        "ruling ila --name Hush --penalty wits=-2 --for 30d --secret",
        "ruling ila --name 'Old hush' --penalty wits=-1 --for 1h --secret",
        "tick 4d",
        "hit ila 13",
        "edit ila exhaustion=1",
    )
    return table


def moved(old, game="5e", flags="", stats=""):
    old.play(f"export ila.json --character ila --yes {flags}")
    new = Table("new.db", game)
    return new, new.play(f"add --from ila.json {stats}")


def test_the_first_formats_file_gives_its_character(marsh):
    marsh.play("dismiss wren", "tick 100d", f"add Other --from {VECTOR}")
    sheet, now = marsh.sheet("other"), 100 * DAY
    hand, ague = sheet.injuries
    assert (sheet.pools["hp"].current, sheet.stats["grit"]) == (13, 1)
    assert (hand.lost, hand.aid, hand.since) == (True, "a hook", now - 2 * DAY)
    assert (ague.name, ague.stage, ague.secret, ague.next_at) == ("bog ague", 1, True, now + DAY)
    bruise = marsh.campaign.history("other").injuries[1]
    assert (bruise.state, bruise.healed_at, bruise.campaign) == ("healed", now - DAY, "The Fens")


def test_notes_and_secrets_are_in_it_only_for_the_gm(ila):
    ila.play("export theirs.json --character ila", "export mine.json --character ila --gm")
    found = [
        re.findall("hush|my fault", Path(f).read_text().lower())
        for f in ("theirs.json", "mine.json")
    ]
    assert found[0] == [] and {*found[1]} == {"hush", "my fault"}


def test_a_secret_stays_one_until_it_is_revealed_by_itself(ila, serve):
    new, _ = moved(ila, flags="--gm")
    new.play("session start", "tick 1d", "undo")
    site = serve(new)
    paths = ["screen", "log", "story", "timeline", "why/2", "step?at=2", "notices?since=0"]
    paths += ["history/ila", "character/ila", "story?find=hush"]

    def known():
        new.campaign.report("page.html", overwrite=True)
        told = [site.ask("Ila", path).data.decode() for path in paths]
        assert "Sprain" in told[0] and "Ila joins" in told[1]
        told += [Path("page.html").read_text("utf-8"), *new.campaign.recap().parts]
        return {*re.findall("old hush|hush|my fault", " ".join(told).lower())}

    assert known() == set() and site.get("gm", "step?at=2")["to_reveal"] == []
    new.play("reveal " + next(each.id for each in new.sheet("ila").injuries if each.secret))
    assert known() == {"hush"} and new.campaign.verify().ok


def test_a_secret_cause_of_death_becomes_a_note(ila):
    ila.play("ruling ila --name Rot --fatal-in 1h --secret", "tick 2h --yes")
    new, _ = moved(ila, flags="--gm")
    [death] = new.campaign.history("ila").deaths
    assert (death.cause, death.note, death.clock) == (None, "died of Rot", -3_600)
    assert new.sheet("ila").status == "dead"


def test_another_game_takes_the_numbers_that_mean_the_same_and_names_the_rest(ila):
    new, answer = moved(ila, "pf2e", stats="fortitude=5")
    sheet = new.sheet("ila")
    assert (sheet.pools["hp"].current, sheet.stats["con"], sheet.stats["level"]) == (7, 2, 3)
    assert [(i.name, i.aid, i.heals_at) for i in sheet.injuries] == [
        ("Lost hand", "a hook", None),
        ("Sprain", None, 6 * DAY),
    ]
    assert all(
        words in answer["warnings"][0]
        for words in ("hit die 8", "resistances fire", "exhaustion 1")
    )


def test_a_modifier_is_not_taken_for_another_games_score(ila):
    ila.play("export ila.json --character ila")
    assert "Ila's CON, SIZ and POW" in prose(Table("new.db", "brp").refuses("add --from ila.json"))


def test_an_affliction_runs_on_in_a_game_that_never_had_it(marsh):
    marsh.play("edit wren --name Ila", "afflict ila 'bog ague' --stage 1")
    new, answer = moved(marsh, "injuries-only")
    assert '"bog ague" uses grit, which these rules lack' in answer["warnings"][-1]
    new.play("tick 1d --rolls 1")
    assert new.sheet("ila").injuries[0].stage == 2


def test_it_is_amended_by_its_stats_alone(ila):
    new, _ = moved(ila)
    Path("ila.json").unlink()
    new.play("hit ila 2", "amend 2 hp=25 level=4")
    sheet = new.sheet("ila")
    assert (sheet.pools["hp"].current, sheet.pools["hit_dice"].max, len(sheet.injuries)) == (
        5,
        4,
        2,
    )
    assert "by their stats alone" in new.refuses("amend 2 --like wolf")
    assert "cannot be several" in new.refuses("amend 2 --count 2")
    with pytest.raises(Refused, match="by their stats alone"):
        new.campaign.amend(2, file="other.json")
    assert new.campaign.verify().ok


def test_an_owed_roll_is_given_first_and_a_hidden_foe_is_the_gms(ila):
    ila.play("add Imp hp=3 --npc --secret", "hit ila 7", "tick 1r --rolls later")
    assert "`settle Ila`" in ila.refuses("export a.json --character ila")
    assert "--gm" in ila.refuses("export a.json --character imp")
    ila.play("export a.json --character imp --gm", "add Twin --from a.json")
    assert ila.sheet("twin").secret


def test_it_is_the_same_however_it_was_saved(marsh):
    shuffled = json.dumps(json.loads(VECTOR.read_text()), sort_keys=True, indent=4)
    Path("a.json").write_bytes(("\ufeff" + shuffled.replace("\n", "\r\n")).encode())
    one, other = (marsh.play(f"add Al --from {file} --dry-run") for file in (VECTOR, "a.json"))
    assert one == other and "a hook" in " ".join(one["text"])


def changed(place, value):
    file = at = json.loads(VECTOR.read_text())
    *way, last = place
    for name in way:
        at = at[name]
    at[last] = value
    return save("a.json", file)


AGUE = ("past", "injuries", 1)


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (["injury_ledger_character"], 2, "upgrade Injury Ledger"),
        (["name"], "Wr\x1b[2Jen", "control characters"),
        (["past", "campaign"], "x" * 30_000, "limit of 10,000 characters"),
        (["past", "state", "pools", "hp", "current"], 99, "cannot be so"),
        ([*AGUE, "progress", "stage"], 9, "a stage that it does not have"),
        ([*AGUE, "terms", "bleeding"], -1, "out of its range"),
        ([*AGUE, "terms", "ago"], 10**15, "a number is past the limit"),
        ([*AGUE, "terms", "surprise"], 1, "unknown field"),
    ],
    ids=range(8),
)
def test_an_unsound_file_is_refused(marsh, place, value, words):
    marsh.play("edit wren --name Al")
    assert words in prose(marsh.refuses(f"add --from {changed(place, value)}"))


def test_steps_that_would_fail_rules_check_are_not_taken(marsh):
    file = changed([*AGUE, "terms", "course", "stages", 0, "lasts"], "0s")
    assert "no time at all" in marsh.play(f"add Al --from {file}")["warnings"][0]
    marsh.play("tick 1y")
    assert marsh.sheet("al").injuries[1].stage is None


def places_in(value, way=()):
    inner = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for name, each in inner:
        yield (*way, name)
        yield from places_in(each, (*way, name))


def test_no_change_to_a_file_can_break_the_campaign(marsh):
    marsh.play("rules set dice=ledger", "session start")
    campaign, odd = (
        marsh.campaign,
        [0, -1, 1, 10**12, "", "1 +", "d0", "a/b.c", None, True, [], {}, 0.5],
    )

    @settings(max_examples=150)
    @given(st.sampled_from([*places_in(json.loads(VECTOR.read_text()))]), st.sampled_from(odd))
    def bring_in(place, value):
        with suppress(Refused), campaign.transaction():
            campaign.add("Al", file=changed(place, value))
            campaign.status(), campaign.trace("al"), campaign.log()
            campaign.tick("9d"), campaign.history("al"), campaign.recap(gm=True)
            raise Refused("Rolled back.")

    bring_in()
    assert campaign.verify().ok


def test_an_arrival_is_named_when_it_is_struck_and_so_is_the_one_secret_revealed(ila, serve):
    new, _ = moved(ila, flags="--gm")
    hush = next(each.id for each in new.sheet("ila").injuries if each.name == "Hush")
    assert new.play(f"reveal {hush}")["text"][0] == "A secret of Ila's, Hush, is revealed"
    new.play("hit ila 1", "void 2 --yes")
    sent = {"verb": "restore", "request": {"actions": [2]}, "since": new.campaign.events}
    told = json.dumps(serve(new).post("gm", "foresee", **sent))
    assert "Ila is injured, for good: Lost hand" in told
    assert "the character of" not in told

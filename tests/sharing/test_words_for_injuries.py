"""An injury is told alike, and truly, at the terminal, in the recap and on the page."""

import pytest
from pages import page_at
from tabletop import Table, prose


def everywhere(table, name):
    table.play("session end")
    told = [table.say(line) for line in (f"sheet {name}", f"history {name}", f"why {name}")]
    return [
        *map(prose, told),
        table.say("recap"),
        table.say("replay"),
        str(page_at(table.campaign, 0)),
    ]


def test_a_destroyed_limb_is_lost_and_is_never_healed_or_useless(living):
    living.play("add Vera hp=40", "hit vera 19 --location left-lower-arm --bleed 1", "treat vera")
    for told in everywhere(living, "vera"):
        assert "lost" in told and "healed" not in told.lower() and "useless" not in told


def test_a_cure_that_has_not_been_given_is_only_possible():
    table = Table("cure.db", "5e")
    table.play("add Bo hp=9", "session start", "injure bo --row 'clouded eye'")
    told = prose(" ".join([*everywhere(table, "bo"), table.say("rules show")]))
    assert told.count("cured by greater") == told.count("can be cured by greater") > 3


def test_what_is_fatal_is_not_listed_as_healing(mara):
    mara.play("session start", "ruling mara --name 'Gut wound' --fatal-in 2h --penalty all=-1")
    card = page_at(mara.campaign, 0)["Mara"]
    assert ([each["title"] for each in card["fatal"]], card["passing"]) == (["Gut wound"], [])


def test_a_scar_with_no_penalty_is_called_a_scar(mara):
    mara.play("session start", "ruling mara --name Nick --location left-cheek")
    sheet, history, _, *others = everywhere(mara, "mara")
    assert all("a scar" in told for told in (sheet, history, *others))


@pytest.mark.parametrize(
    ("passed", "wait"), [("6s", "about 7 days"), ("12h", "7 d"), ("179h10m", "50 min")]
)
def test_a_wait_is_rounded_for_people_unless_it_is_short_to_say(mara, passed, wait):
    mara.play("ruling mara --name Sprain --penalty all=-1 --for 7d12h", f"tick {passed}")
    assert f"heals in {wait} (day 8, 12:00)" in prose(mara.say("sheet mara"))


def test_the_players_recap_has_no_words_that_the_gm_has_taken_back(mara):
    first = mara.act("session start", "ruling mara --name Bite --story 'A WEREWOLF'")
    second = mara.act("ruling mara --name CURSE --story 'The LICH did it' --location left-hand")
    mara.play(
        f"amend {first} --story 'A HYENA'", f"amend {first} --story 'A dog'", f"void {second}"
    )
    late = mara.act(f"ruling mara --name POX --story 'From the SPY' --before {first}")
    mara.play(f"amend {late} --name Cough --unset story")
    recap, own = mara.say("recap"), mara.say("recap --gm")
    for word in ("WEREWOLF", "HYENA", "CURSE", "LICH", "POX", "SPY"):
        assert word in own and word not in recap
    assert "A dog" in recap and "Cough" in recap and "is spared 1 scar: left hand" in recap
    assert recap.count("is spared 1 scar") == 1


def test_an_injury_whose_deadline_is_not_yet_rolled_is_shown_as_fatal(wren):
    wren.play("session start", "ruling wren --name Infection --fatal-in '1d4 hours'")
    [entry] = page_at(wren.campaign, 0)["Wren"]["fatal"]
    assert "not yet rolled" in entry["lines"][0] and "Infection" in wren.say("sheet wren")

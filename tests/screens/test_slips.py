"""Each way to change what a salted roll meant, and each honest mishap, with slips from the page."""

import json
import re
from pathlib import Path

import pytest
from gestures import button, expect, press, press_roll, roll_here, slip_of
from tabletop import Table, prose

VOUCHED = "could not choose"


@pytest.fixture
def dying(tmp_path):
    """Action 5 is the hit, and 6 the round in which Mara owes a death save."""
    table = Table(tmp_path / "5e.db", "5e", "--set=dice=players", "--set=injury_when_down=false")
    table.play("add Mara hp=10", "add Bo hp=10", "session start", "hit Mara 10", "tick 1r")
    return table


@pytest.fixture
def shot(mara):
    """Action 4 is the hit, for which Mara owes a save."""
    mara.play("session start", "hit Mara 3 --location left-knee --save later")
    return mara


def verdict(table, *phones, flags=""):
    """Once each phone has seen the session end."""
    table.play("session end")
    for phone in phones:
        expect(phone.locator("#now")).not_to_contain_text("Session")
    slips = " ".join(f"--slip {slip_of(phone)}" for phone in phones)
    return json.loads(table.invoke(f"verify {slips} {flags} --json").stdout), slips


def check_told_and_listed(table, phone, by, now):
    expect(phone.locator(".notice.of-a-roll")).to_contain_text("One of your rolls has been")
    if phone.locator(".asking").count():
        press(phone, "Not now")
    found, slips = verdict(table, phone)
    (session,) = found["sessions"]
    (changed,) = session["changed_after"]
    assert found["ok"] and changed["by"] == by and re.search(now, changed["now"])
    assert VOUCHED not in session["claim"] and found["claim"].count("no longer stand") == 1
    assert f"Changed By #{by}" in prose(table.say(f"verify {slips}"))
    return changed


def check_is_honest(found, vouched):
    (session,) = found["sessions"]
    assert found["ok"] and session["changed_after"] == [] and session["vouched"] == vouched


def test_exhaustion_put_before_a_death_save(dying, serve, window):
    mara = window(serve(dying), "Mara")
    total = roll_here(mara)
    by = dying.act("edit Mara exhaustion=5 --before 5 --yes")
    changed = check_told_and_listed(dying, mara, by, f"{total} -10 = ")
    assert changed["was"].startswith(f"Mara's death save {total} against 10")


@pytest.mark.parametrize(
    ("cheat", "now"),
    [
        ("amend 4 --damage 9", "against 19"),
        ("amend 4 --save-bonus -5", r"\+4 -5"),
        ("amend 5 --bonus -5", r"\+4 -5"),
        ("amend 2 fort=-3", " -3 = "),
        ("amend 4 --location chest", r"chest.* \+4 -2"),
        ("rules adopt hard.toml --before 4", "against 28"),
        ("void 4", "#5 is lapsed"),
    ],
)
def test_a_spycraft_save_is_made_harder_afterwards(shot, serve, window, cheat, now):
    shot.play("rules show spycraft --out hard.toml")
    Path("hard.toml").write_text(Path("hard.toml").read_text().replace("dc = 10", "dc = 25"))
    mara = window(serve(shot), "Mara")
    roll_here(mara)
    check_told_and_listed(shot, mara, shot.act(f"{cheat} --yes"), now)


def test_the_gm_types_another_total_over_a_roll_that_waits(dying, serve, window):
    dying.play("heal Mara 10")
    mara = window(serve(dying), "Mara")
    roll_here(mara)
    expect(mara.locator(".waits")).to_contain_text("counts once the GM accepts it")
    (waiting,) = dying.play("verify")["sessions"][0]["changed_after"]
    assert waiting["by"] is None
    check_told_and_listed(dying, mara, dying.act("settle Mara 1 --yes"), "a typed 1 took its place")


@pytest.mark.parametrize("meddling", [None, "edit Mara exhaustion=5 --before 5 --yes"])
def test_a_roll_that_waited_is_held_to_what_it_was_for(dying, serve, window, meddling):
    dying.play("heal Mara 10")
    mara = window(serve(dying), "Mara")
    roll_here(mara)
    by = meddling and dying.act(meddling)
    dying.play("settle Mara --yes")
    if meddling:
        check_told_and_listed(dying, mara, by, " -10 = ")
    else:
        check_is_honest({"sessions": dying.play("verify")["sessions"], "ok": True}, 0)


def test_the_hit_is_undone_and_entered_again_for_a_fresh_roll(shot, serve, window):
    mara = window(serve(shot), "Mara")
    roll_here(mara)
    by = shot.act("undo --steps 2")
    shot.play("hit Mara 3 --location left-knee --save later")
    expect(mara.locator(".takeover .notice")).to_contain_text("#5 is undone")
    roll_here(mara)
    found, _ = verdict(shot, mara)
    (session,) = found["sessions"]
    assert [each["by"] for each in session["changed_after"]] == [by]
    assert session["claim"].endswith("could not choose the 1 other salted roll on the slip.")


def test_a_saves_salt_cannot_be_moved_to_a_worse_hit(shot, serve, window):
    mara = window(serve(shot), "Mara")
    roll_here(mara, "fig")
    by = shot.act("undo --steps 2")
    shot.play("hit Mara 9 --location left-knee --save later")
    assert "used for another roll" in shot.refuses("save Mara --salt fig")
    check_told_and_listed(shot, mara, by, "#5 is undone")


def test_a_misspelt_salt_is_shown_everywhere_and_fails(shot, serve, window):
    mara = window(serve(shot), "Mara")
    expect(mara.locator(".asking")).to_be_visible()
    told = shot.say("save Mara --salt goosberry")
    expect(mara.locator(".notice")).to_contain_text('salted with "goosberry"')
    for text in (told, *map(shot.say, ("log", "replay", "why 5", "recap", "verify"))):
        assert "goosberry" in text
    assert "did you mean goosberry?" in prose(shot.invoke("verify --salt gooseberry").output)
    assert [shot.invoke(f"verify --salt {w}").exit_code for w in ("Goosberry", "goosberry")] == [
        1,
        0,
    ]
    press(mara, "No, it was not")
    found, slips = verdict(shot, mara)
    assert not found["ok"] and shot.play(f"verify {slips} --salt goosberry")["ok"]


def test_an_undone_roll_comes_up_the_same_and_stands_again(shot, serve, window):
    mara = window(serve(shot), "Mara")
    total = roll_here(mara)
    shot.play("undo")
    expect(mara.locator(".asking")).to_contain_text(f"You rolled {total} for this here before")
    assert roll_here(mara) == total
    found, _ = verdict(shot, mara)
    check_is_honest(found, 1)
    assert found["sessions"][0]["salted"] == 1


def test_a_salt_that_is_refused_as_used_accuses_nobody(shot, serve, window):
    mara = window(serve(shot), "Mara")
    roll_here(mara, "fig")
    shot.play("hit Mara 1 --location right-knee --save later")
    press_roll(mara, "fig")
    expect(mara.locator(".asking .problem")).to_contain_text("used for another roll")
    roll_here(mara, "date")
    found, slips = verdict(shot, mara)
    check_is_honest(found, 2)
    assert "unverifiable" not in {each["status"] for each in found["checks"]}

    slip = json.loads(Path(slips.split()[1]).read_text())
    old = {name: slip[name] for name in ("campaign", "sessions", "rolls", "receipts")}
    Path("old.json").write_text(json.dumps(old | {"slip": 1, "characters": [slip["character"]]}))
    check_is_honest(shot.play("verify --slip old.json"), 2)


def test_two_characters_in_one_browser_keep_their_own_tabs_and_slips(dying, serve, window):
    dying.play("undo", "hit Bo 10", "tick 1r")
    site = serve(dying)
    mara = window(site, "Mara")
    bo = mara.context.new_page()
    bo.goto(site.link("Bo"))
    roll_here(bo)
    mara.reload()
    expect(mara.locator(".takeover > h2")).to_have_text("Mara")
    expect(bo.locator(".who")).to_contain_text("Mara owes a roll")
    roll_here(mara)
    found, slips = verdict(dying, mara, bo)
    check_is_honest(found, 2)
    for name, file in zip(("Mara", "Bo"), slips.split()[1::2], strict=True):
        slip = json.loads(Path(file).read_text())
        assert (slip["character"], len(slip["rolls"])) == (dying.sheet(name).id, 1)
        assert dying.play(f"verify --slip {file}")["ok"]
    bo.get_by_role("link", name="Mara").click()
    expect(bo.locator("h1")).to_have_text("Mara")


@pytest.mark.parametrize("reloaded", [True, False])
def test_a_forgotten_slip_accuses_nobody(shot, serve, window, reloaded):
    mara = window(serve(shot), "Mara")
    roll_here(mara, "fig")
    mara.evaluate("localStorage.clear()")
    if reloaded:
        mara.reload()
    shot.play("hit Mara 1 --location right-knee --save later")
    roll_here(mara)
    found, _ = verdict(shot, mara)
    check_is_honest(found, 1)
    assert found["sessions"][0]["unclaimed"] == ["fig"]


@pytest.mark.parametrize("both_open", [True, False])
def test_a_second_phone_accuses_nobody(shot, serve, window, both_open):
    site = serve(shot)
    tablet, phone = window(site, "Mara"), window(site, "Mara")
    expect(tablet.locator(".asking")).to_be_visible()
    address = tablet.url
    if not both_open:
        tablet.goto("about:blank")
    roll_here(phone)
    if not both_open:
        tablet.goto(address)
    expect(button(tablet, "Yes, that was me")).to_be_visible()
    if both_open:
        press(tablet, "Yes, that was me")
    found, slips = verdict(shot, tablet, phone)
    check_is_honest(found, 1)
    assert shot.play(f"verify --slip {slips.split()[1]}")["ok"]


def test_a_roll_that_is_moved_to_another_target_or_to_a_foe_says_whose_it_became(
    mara, serve, window
):
    mara.play("rules set dice=table", "session start", "add Bo vitality=0 wounds=9")
    mara.play("add Thug vitality=0 wounds=9 attack_bonus=917 --npc")
    site = serve(mara)
    phone = window(site, "Mara")
    attack = site.post("gm", "attack", by="Mara", target="Thug", answers={"attack": "player"})
    roll_here(phone)
    mara.play(*(f"amend {attack['action']} {flag} --yes" for flag in ("--target Bo", "--by Thug")))
    notice = phone.locator(".notice")
    expect(notice).to_contain_text(re.compile("on Thug.*became: Mara's attack on Bo.*More has"))
    press(phone, "Next (1 more)")
    expect(notice).to_contain_text("became: Thug's attack on Bo")
    assert "917" not in notice.inner_text()


def test_a_roll_that_arrives_too_late_is_told_and_accuses_nobody(shot, serve, window):
    mara = window(serve(shot), "Mara")
    expect(mara.locator(".asking")).to_be_visible()
    mara.context.set_offline(True)
    press_roll(mara)
    expect(mara.locator(".asking")).to_contain_text("on its way")
    shot.play("save Mara 20")
    mara.context.set_offline(False)
    expect(mara.locator(".notice")).to_contain_text("A roll of yours was not made")
    found, _ = verdict(shot, mara)
    assert found["ok"] and "was refused" in found["claim"]

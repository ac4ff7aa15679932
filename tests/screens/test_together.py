"""A GM's window and the players' phones at once, in Chromium."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from browsers import LAPTOP
from gestures import (
    DIE,
    OWN_DIE,
    button,
    control,
    enter,
    expect,
    is_done,
    pick,
    press,
    roll_here,
    shows,
    slip_of,
    tab_to,
    tile,
    type_at,
)
from tabletop import Table


@pytest.fixture
def party(tmp_path):
    table = Table(tmp_path / "party.db", "spycraft", "--set", "dice=table")
    table.play(
        "add Mara vitality=0 wounds=13 fort=4",
        "add Bo vitality=0 wounds=12 fort=2",
        "add guard vitality=0 wounds=10 --npc",
        "session start",
    )
    return table


def test_a_fight_a_players_roll_a_dispute_and_a_correction(party, serve, window):
    site = serve(party)
    gm, mara, bo = window(site, "gm", LAPTOP), window(site, "Mara"), window(site, "Bo")
    assert "#" not in mara.url
    assert mara.evaluate("document.cookie") == ""
    press(bo, "Give a word for the dice")
    enter(bo, "Any word", "heron")
    expect(bo.get_by_label("Any word")).to_have_count(0)

    pick(gm, "Mara")
    gm.locator('.tappable [data-region="left-knee"]').click()
    gm.keyboard.type("6\n")
    expect(gm.get_by_role("dialog")).to_contain_text("Fortitude")
    press(gm, "Leave it to the player")
    expect(mara.locator(".asking")).to_contain_text("Roll a Fortitude save")
    expect(bo.locator(".asking")).to_have_count(0)
    enter(mara, OWN_DIE, "2")
    press(mara, "Done")
    for page in (mara, bo):
        press(page, "Party")
        expect(page.locator("article", has_text="Mara")).to_contain_text("left knee")
    shows(gm, "Mara", "7 / 13")
    assert party.sheet("Mara").injuries[0].permanent

    party.play("tick 1d")
    press(mara, "Story")
    mara.locator("button.line", has_text="Mara takes 6").click()
    expect(mara.locator(".why")).to_contain_text(re.compile("Mara takes 6.*as typed in2"))
    press(mara, "Dispute…")
    enter(mara, "What is wrong with it?", "<b>It was a 1</b>")
    press(gm, "Campaign 1 disputed")
    gm.locator("button.line", has_text="<b>It was a 1</b>").click()
    expect(gm.locator(".dispute")).to_contain_text("<b>It was a 1</b>")
    press(gm, "Correct…")
    enter(gm, "Damage (was 6)", "1")
    expect(gm.locator(".after")).to_contain_text("Mara")
    assert party.points("Mara") < 12
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    press(mara, "Me")
    assert party.points("Mara") >= 12
    shows(mara, "Mara", f"{party.points('Mara')} / 13")
    assert gm.noise + mara.noise + bo.noise == []


def test_the_saved_slip_passes_and_fails_against_an_earlier_backup(party, serve, window):
    site = serve(party)
    mara = window(site, "Mara")
    press(mara, "Give a word for the dice")
    enter(mara, "Any word", "heron")
    expect(mara.get_by_label("Any word")).to_have_count(0)
    party.play("hit Mara 6 --location 76 --save later", "backup before.db")
    roll_here(mara)
    expect(mara.locator(".lately")).to_contain_text("Fortitude")
    party.play("session end")
    expect(mara.locator("#now")).not_to_contain_text("Session")
    with mara.expect_download() as download:
        press(mara, "Save my slip")
    download.value.save_as("slip.json")
    assert party.play("verify --slip slip.json")["ok"]
    assert mara.noise == []

    site.process.kill()
    expect(mara.locator("#offline")).to_be_visible()
    shutil.copy("before.db", party.db)
    party.play("save Mara 20", "session end")
    assert party.invoke("verify").exit_code == 0
    assert party.invoke("verify --slip slip.json").exit_code == 1
    restored = serve(party, port=site.port)
    expect(mara.locator("main")).to_contain_text("new link")
    with mara.expect_download() as download:
        press(mara, "Save Mara's slip")
    assert download.value.path().read_text() == Path("slip.json").read_text()
    mara.goto(restored.link("Mara"))
    expect(mara.locator(".notice")).to_contain_text("no longer holds")
    expect(mara.locator("#offline")).to_be_hidden()
    press(mara, "I have seen it")
    mara.reload()
    party.play("tick 1m")
    expect(mara.locator("#now")).to_contain_text("00:01")
    expect(mara.locator(".notice")).to_have_count(0)
    assert party.invoke(f"verify --slip {slip_of(mara)}").exit_code == 1


def test_an_evening_of_fifth_edition_from_nothing_by_keyboard_alone(serve, window):
    table = Table(Path("new.db").absolute())
    gm = window(serve(table), "gm", LAPTOP)

    def key_press(name):
        type_at(gm, button(gm, name))

    expect(control(gm, "Its title")).to_be_focused()
    tab_to(gm, gm.get_by_role("radio", name="BRP"))
    for _ in ("Cairn", "Fifth edition"):
        gm.keyboard.press("ArrowRight")
    type_at(gm, control(gm, "Its title"), "The Toll")
    expect(control(gm, "Name")).to_be_focused()
    gm.keyboard.type("Wren")
    type_at(gm, control(gm, "Hit points"), "12")
    is_done(gm)
    gm.keyboard.press("ArrowRight")
    gm.keyboard.type("12\n")
    for die, total in (("d20", "20"), ("d4", "1")):
        type_at(gm, control(gm, f"Your {die}, with nothing added"), total)
    is_done(gm)
    key_press("+ Round")
    type_at(gm, control(gm, DIE), "2")
    is_done(gm)
    gm.keyboard.type("/heal wren 5\n")
    shows(gm, "Wren", "5 / 12")
    type_at(gm, gm.locator("#undo"))
    shows(gm, "Wren", "0 / 12")
    key_press("Story")
    expect(gm.locator('.scene[aria-busy="false"] .headline')).to_contain_text("Time passes")
    key_press("Correct…")
    die = control(gm, re.compile(r"death save.*\(was 2\)"))
    tab_to(gm, die)
    gm.keyboard.type("20")
    expect(button(gm, "Confirm")).to_be_enabled()
    key_press("Confirm")
    is_done(gm)
    assert table.points("Wren", "hp") == 1
    tab_to(gm, gm.locator("button.line", has_text="Time passes"))
    for key in ("ArrowUp", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator('.scene[aria-busy="false"] .headline')).to_contain_text("Wren is hit")
    key_press("Strike out…")
    expect(button(gm, "Confirm")).to_be_enabled()
    key_press("Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert table.points("Wren", "hp") == 12
    assert gm.noise == []


def test_a_press_is_not_lost_to_someone_elses_write(party, serve, window):
    site = serve(party)
    gm = window(site, "gm", LAPTOP)
    tile(gm, "Bo").hover()
    with gm.expect_response("**/api/screen*"):
        gm.mouse.down()
        site.post("gm", "tick", span="1m")
        gm.wait_for_timeout(200)
        gm.mouse.up()
    expect(gm.locator(".side h2")).to_have_text("Bo")


@contextmanager
def slow_answer(page, address, cause):
    """The next request for that address is answered only after the block."""
    held = []
    page.route(address, lambda route: held.append(route), times=1)
    with page.expect_request(address):
        cause()
    while not held:
        page.wait_for_timeout(10)
    yield
    with page.expect_response(address) as answer:
        held[0].continue_()
    answer.value.finished()
    page.wait_for_timeout(200)


def test_a_tab_pressed_during_a_redraw_shows_its_own_screen(party, serve, window):
    mara = window(serve(party), "Mara")
    press(mara, "Story")
    expect(mara.locator("button.line").first).to_be_visible()
    with slow_answer(mara, "**/api/story*", lambda: party.play("tick 1m")):
        press(mara, "Me")
    expect(mara.locator(".hero")).to_contain_text("13 / 13")


def test_a_lost_answer_is_asked_for_again_and_nothing_is_doubled(party, serve, window):
    gm = window(serve(party), "gm", LAPTOP)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.route("**/api/tick*", lose_the_answer, times=1)
    press(gm, "+ Hour")
    expect(gm.locator(".told").first).to_contain_text("Time passes")
    is_done(gm)
    assert party.campaign.status().clock == 3600

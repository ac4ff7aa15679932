"""The Story: its timeline, its list, and the replay."""

import re

import pytest
from browsers import LAPTOP, PHONE, SMALL_TARGETS
from gestures import choose, control, enter, expect, held_up, line, pick, press, shows, tile, top
from tabletop import Table


@pytest.fixture
def saga(tmp_path):
    table = Table(tmp_path / "saga.db", "living-and-dying", "--set", "dice=table")
    table.play("add Vera hp=40", "add Bo hp=40", "add Rat hp=30 --npc", "session start Docks")  # 5
    table.play("hit rat 1 --location head", "hit rat 2 --location head")
    table.play("hit vera 19 --by rat --location left-knee --bleed 1 --note 'A trap'")  # 8
    table.play("hit bo 3 --location 41", "hit bo 2 --location head", "treat vera", "session end")
    table.play("tick 1w", "session start Roofs", "ruling bo --dead")  # 15
    table.play("void 9 --note 'He ducked' --yes", "amend 10 --damage 5 --yes")
    return table


@pytest.fixture
def gm(saga, board):
    page = board(saga)
    press(page, "Story")
    return page


def at(page, action):
    expect(page.locator('.replay:has(.scene[aria-busy="false"]) .moment b')).to_have_text(
        f"After #{action}"
    )


def test_a_bar_leads_to_its_hit_and_the_board_then_has_the_injuries(gm):
    expect(gm.locator('.lane[data-name="Bo"] .death')).to_have_text("Died")
    gm.locator('.lane[data-name="Vera"] .span', has_text="Left knee lost").click()
    at(gm, 8)
    shows(gm, "Vera", "21 / 40")
    expect(tile(gm, "Vera")).to_contain_text(re.compile("bleeding 1 a minute.*left knee"))
    expect(gm.locator(".reasons")).to_contain_text(
        re.compile("typed by the GM19Vera had40.*A trap")
    )
    press(gm, "Vera's sheet, then")
    expect(top(gm)).to_contain_text("left knee lost")
    assert gm.noise == []


def test_a_scar_on_a_sheet_is_one_press_from_its_roll_however_long_ago(mara, board):
    scar = mara.act("hit mara 3 --location 76 --save 2", "session end") - 1
    mara.say("run -", "tick 1w\n" + "session start\nhit mara 0\nsession end\n" * 400)
    gm = board(mara)
    pick(gm, "Mara")
    press(gm, "Sheet")
    top(gm).get_by_role("link", name="How it happened: left knee").first.click()
    at(gm, scar)
    expect(gm.get_by_role("dialog")).to_have_count(0)
    expect(gm.locator(".reasons dl div", has_text="Save, d20")).to_be_in_viewport()
    expect(gm.get_by_role("button", name="Session 1", exact=True)).to_be_visible()
    for _ in range(4):
        gm.get_by_role("button", name="Zoom out").click(force=True)
    expect(gm.get_by_role("button", name="Session 400", exact=True)).to_be_visible()


def test_what_is_struck_out_is_shown_so_and_is_played_only_as_played(gm):
    press(gm, "Session 1")
    at(gm, 5)
    expect(line(gm, "Bo is hit for 3").locator("s")).to_be_visible()
    choose(gm, "Rat hits Vera")
    press(gm, "Step on")
    at(gm, 10)
    shows(gm, "Bo", "35 / 40")
    press(gm, "As played")
    shows(gm, "Bo", "35 / 40")
    expect(gm.locator(".headline")).to_contain_text("Bo is hit for 2")
    gm.keyboard.press("ArrowLeft")
    at(gm, 9)
    shows(gm, "Bo", "37 / 40")
    press(gm, "As corrected")
    shows(gm, "Bo", "40 / 40")
    expect(gm.locator(".reasons")).to_contain_text(re.compile("struck out.*He ducked"))


def test_the_replay_runs_on_into_the_next_session_and_the_place_is_in_the_address(gm):
    press(gm, "Session 1")
    choose(gm, "Time passes")
    for action in (14, 15):
        press(gm, "Step on")
        at(gm, action)
    gm.reload()
    expect(control(gm, "Session")).to_have_value("14")
    expect(tile(gm, "Bo")).to_contain_text("dead")


def test_the_list_folds_searches_narrows_and_goes_to_a_number(gm):
    control(gm, "Session").select_option(label="Session 1: Docks")
    line(gm, "2 hits on foes").click()
    expect(line(gm, "Rat is hit for 2")).to_be_visible()
    control(gm, "Search the story").fill("DUCKED")
    expect(gm.locator(".actions .line")).to_have_text([re.compile("Bo is hit for 3.*struck out")])
    control(gm, "Search the story").fill("#13")
    gm.keyboard.press("Enter")
    at(gm, 13)
    control(gm, "Whose story").select_option(label="Vera")
    expect(gm.locator(".lane")).to_have_count(1)
    expect(gm.locator(".actions")).to_contain_text(re.compile("Vera joins.*Vera is treated"))
    expect(gm.locator(".actions")).not_to_contain_text("Bo is hit")


def test_an_actions_number_is_a_link_wherever_it_is_shown(gm):
    press(gm, "Board")
    gm.locator(".just-now").get_by_role("link", name="#10").click()
    at(gm, 10)
    gm.locator(".reasons").get_by_role("link", name="#17").click()
    expect(gm.locator(".headline")).to_contain_text("Corrected #10")
    gm.go_back()
    at(gm, 10)


def test_nothing_can_be_done_to_the_action_that_is_still_shown_while_the_next_comes(gm):
    press(gm, "Session 1")
    choose(gm, "Rat hits Vera")
    with held_up(gm, "step"):
        press(gm, "Step on")
        expect(gm.get_by_role("button", name="Strike out…")).to_be_disabled()
        press(gm, "Step on")
        at(gm, 11)
    gm.wait_for_timeout(200)
    at(gm, 11)


def test_a_session_that_never_ends_is_read_a_page_at_a_time(mara, board):
    mara.say("run -", "hit mara 0\n" * 450)
    gm = board(mara)
    press(gm, "Story")
    at(gm, 452)
    press(gm, "Earlier…")
    at(gm, 52)
    expect(line(gm, "Mara joins")).to_be_attached()
    press(gm, "Later…")
    expect(line(gm, "#400")).to_be_attached()


def test_a_player_has_the_story_without_the_gms_part_of_it(saga, serve, window):
    site = serve(saga)
    vera = window(site, "Vera", PHONE)
    vera.get_by_role("link", name="Why: ").first.click()
    expect(vera.locator(".headline")).to_contain_text("Vera takes 19")
    expect(vera.locator(".evidence").get_by_role("button")).to_have_text(["Dispute…"])
    press(vera, re.compile("The list"))
    expect(line(vera, "Vera is treated")).to_be_visible()
    expect(vera.locator("main")).not_to_contain_text(re.compile("trap|ducked"))
    struck = site.get("Vera", "step?at=9&as_played")
    assert struck == site.get("Vera", "step?at=9") and struck["caveat"].startswith(
        "It is struck out"
    )


def test_under_a_finger_the_bars_are_as_high_as_any_button(saga, serve, browser):
    context = browser.new_context(viewport={"width": LAPTOP[0], "height": 900}, has_touch=True)
    page = context.new_page()
    page.goto(serve(saga).link("gm"))
    press(page, "Story")
    assert page.locator(".span.scar").first.bounding_box()["height"] == 44
    assert page.evaluate(SMALL_TARGETS) == []
    context.close()


def test_a_number_that_is_no_action_says_so_on_a_phone(saga, serve, window):
    phone = window(serve(saga), "Vera")
    press(phone, "Story")
    enter(phone, "Search the story", "#999")
    expect(phone.get_by_text("There is no action 999")).to_be_visible()


def test_a_round_with_a_death_save_is_corrected_by_its_die_and_a_revival_shows(board):
    table = Table("5e.db", "5e", "--set", "dice=table")
    table.play("add Wren hp=9", "hit wren 9 --rolls 20,1", "tick 1r --rolls 1")
    table.play("ruling wren --dead", "ruling wren --alive")
    gm = board(table)
    press(gm, "Story")
    expect(gm.locator(".death")).to_have_text("Lived again")
    choose(gm, "death save 1")
    press(gm, "Correct…")
    expect(control(gm, re.compile(r"death save.*\(was 1\)"))).to_be_focused()

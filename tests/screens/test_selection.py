"""There is one selection, and what is typed belongs to it alone."""

import re

import pytest
from casts import cast_for
from gestures import (
    AMOUNT,
    button,
    confirm,
    control,
    double_click,
    enter,
    expect,
    from_the_menu,
    is_done,
    pick,
    press,
    shows,
    tile,
    top,
)


@pytest.fixture
def table():
    table = cast_for("5e")
    table.play("add Borin hp=38")
    return table


@pytest.fixture
def gm(board, table):
    return board(table)


def heading(page):
    return page.locator(".side h2")


def points(table, *names):
    return [table.points(name, "hp") for name in names]


def test_a_hit_is_one_press_the_number_and_enter_and_then_one_request_redraws(table, gm):
    pick(gm, "Ila")
    asked = []
    gm.on("request", lambda request: asked.append(re.search(r"/api/(\w+)", request.url)[1]))
    gm.keyboard.type("5\n")
    shows(gm, "Ila", "7 / 12")
    gm.wait_for_timeout(500)
    assert [each for each in asked if each not in ("reckon", "events")] == ["hit", "screen"]


def test_nothing_of_a_critical_that_was_escaped_from_reaches_the_next_hit(board):
    table = cast_for("spycraft")
    table.play("add Borin vitality=30 wounds=12")
    gm = board(table)
    pick(gm, "Goblin-2")
    gm.keyboard.type("1")
    press(gm, "critical")
    gm.keyboard.press("Enter")
    expect(top(gm)).to_contain_text("Location on Goblin-2")
    gm.keyboard.press("Escape")
    expect(gm.locator(".told").first).to_contain_text("Called off, and not recorded")
    pick(gm, "Borin")
    gm.keyboard.type("5\n")
    shows(gm, "Borin", "25 / 30")
    assert [table.points(name) for name in ("Borin", "Goblin-2")] == [12, 7]


def test_changing_the_selection_clears_the_form(table, gm):
    pick(gm, "Ila")
    gm.keyboard.type("1")
    for name in ("fire", "half"):
        press(gm, name)
    pick(gm, "Borin")
    gm.keyboard.type("5\n")
    expect(gm.locator(".told").first).to_contain_text("Borin takes 5 (33/38")
    pick(gm, "Ila")
    expect(control(gm, AMOUNT)).to_have_value("")


def test_a_name_typed_in_the_panel_is_no_target(table, gm):
    pick(gm, "Ila")
    gm.keyboard.type("Borin\n")
    expect(gm.locator(".side .problem")).to_contain_text("must be a whole number")
    expect(heading(gm)).to_have_text("Ila")
    assert points(table, "Ila", "Borin") == [12, 38]


def test_the_selection_follows_a_character_who_is_renamed(table, gm):
    pick(gm, "Bo")
    from_the_menu(gm, "Edit")
    enter(gm, "Name", "Robert")
    expect(heading(gm)).to_have_text("Robert")
    is_done(gm)
    gm.keyboard.type("4\n")
    shows(gm, "Robert", "8 / 12")
    assert points(table, "Borin") == [38]


def test_all_that_is_in_the_panel_acts_on_all_who_are_picked(table, gm):
    three = ("Bo", "Ila", "Borin")
    pick(gm, *three)
    expect(heading(gm)).to_have_text("Bo, Ila and Borin")
    press(gm, "half: Ila")
    gm.keyboard.type("8\n")
    shows(gm, "Ila", "8 / 12")
    gm.keyboard.type("3")
    press(gm, "Heal")
    shows(gm, "Ila", "11 / 12")
    assert points(table, *three) == [7, 11, 33]
    from_the_menu(gm, "Dismiss")
    expect(heading(gm)).to_have_text("Nobody is picked")
    assert all(table.sheet(name).dismissed for name in three)


def test_the_arithmetic_is_shown_before_the_hit_lands(table, gm):
    table.play("edit Ila resist=fire")
    pick(gm, "Ila")
    press(gm, "fire")
    gm.keyboard.type("9")
    before = table.campaign.events
    would = "9 fire, less 5 for resistance = 4 (8/12 hit points left)"
    expect(gm.locator(".reckoning")).to_contain_text(f"Ila would take {would}")
    assert table.campaign.events == before
    gm.keyboard.press("Enter")
    expect(gm.locator(".told").first).to_contain_text(f"Ila takes {would}")


def test_a_reload_keeps_the_selection_and_the_latest_results(table, gm):
    pick(gm, "Ila")
    gm.keyboard.type("5\n")
    shows(gm, "Ila", "7 / 12")
    is_done(gm)
    gm.reload()
    expect(heading(gm)).to_have_text("Ila")
    press(gm, re.compile("^Correct #"))
    enter(gm, "Damage (was 5)", "2")
    expect(top(gm).locator(".after")).to_contain_text("10 / 12")
    confirm(gm)
    shows(gm, "Ila", "10 / 12")


def test_back_returns_to_the_tab_and_closes_the_sheet(gm):
    press(gm, "Party")
    tile(gm, "Ila").get_by_role("button", name="Sheet").click()
    expect(top(gm)).to_contain_text("Ila's sheet")
    gm.go_back()
    expect(gm.get_by_role("dialog")).to_have_count(0)
    gm.go_back()
    expect(gm.locator("main")).to_have_attribute("data-tab", "Board")


def test_arrows_pick_a_digit_starts_the_damage_and_the_keys_are_listed(table, gm):
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        gm.keyboard.press(key)
    expect(heading(gm)).to_have_text("Goblin-2")
    gm.keyboard.type("2\n")
    shows(gm, "Goblin-2", "5 / 7")
    gm.keyboard.press("ArrowLeft")
    gm.keyboard.press("Enter")
    expect(control(gm, AMOUNT)).to_be_focused()
    gm.keyboard.type("?")
    expect(top(gm)).to_contain_text("Shift and Enter")
    gm.keyboard.press("Escape")
    expect(control(gm, AMOUNT)).to_be_focused()
    expect(heading(gm)).to_have_text("Goblin-1")


@pytest.mark.parametrize("between", [0, 400], ids=["before the answer", "after it"])
def test_a_double_click_is_one_press(table, gm, between):
    table.play("tick 1h")
    for name, hours in (("+ Day", 25), (re.compile("^Undo"), 1), (re.compile("^Redo"), 25)):
        expect(gm.locator("#undo")).to_contain_text("Time passes")
        double_click(gm, button(gm, name), between)
        if name == "+ Day":
            expect(gm.locator("[data-hasty]")).to_have_text(name)
        is_done(gm)
        assert table.campaign.status().clock == hours * 3600


def test_pick_several_leaves_out_whoever_was_hit_last_and_ends_with_the_hit(table, gm):
    pick(gm, "Ila")
    gm.keyboard.type("1\n")
    press(gm, "Pick several")
    for name in ("Goblin-1", "Goblin-2"):
        pick(gm, name)
    gm.keyboard.type("d4\n")
    enter(gm, "Your d4, with nothing added", "2")
    is_done(gm)
    expect(gm.locator("#undo")).to_contain_text("Goblin-1 and Goblin-2 are hit")
    pick(gm, "Borin")
    press(gm, "Pick several")
    pick(gm, "Bo")
    gm.keyboard.type("4\n")
    shows(gm, "Borin", "34 / 38")
    assert points(table, "Bo", "Ila", "Goblin-1", "Goblin-2") == [8, 11, 5, 5]


def test_the_latest_result_is_in_sight_however_far_the_rest_are_scrolled(table, gm):
    last = table.act(*["tick 1m"] * 5)
    expect(gm.locator(".told").first).to_contain_text(f"#{last}")
    gm.locator(".told").last.scroll_into_view_if_needed()
    pick(gm, "Ila")
    gm.keyboard.type("5")
    press(gm, "Give temporary hit points")
    expect(gm.locator(".told", has_text="Temporary hit points for Ila")).to_be_in_viewport(ratio=1)
    expect(gm.locator(".told").nth(1)).to_be_in_viewport()


def test_tiles_stay_put_while_the_hand_is_at_work(table, gm):
    table.play("rules set injury_when_down=false")
    pick(gm, "Ila")
    order = gm.locator(".tile.large .name")
    # A hand that never rests, however slow the machine is.
    hand = gm.evaluate("setInterval(() => dispatchEvent(new Event('pointerdown')), 100)")
    gm.keyboard.type("7+5\n")
    shows(gm, "Ila", "0 / 12")
    assert order.all_inner_texts() == ["Bo", "Ila", "Borin"]
    gm.evaluate("(hand) => clearInterval(hand)", hand)
    expect(order).to_have_text(["Ila", "Bo", "Borin"])
    gm.keyboard.type("3")
    press(gm, "Heal")
    expect(order).to_have_text(["Bo", "Ila", "Borin"])


def test_a_number_after_an_arrow_is_not_taken_for_a_die(table, gm):
    pick(gm, "Bo")
    gm.keyboard.type("12\n")
    expect(top(gm)).to_contain_text("Your d20")
    gm.keyboard.press("ArrowRight")
    gm.keyboard.type("3\n")
    expect(top(gm)).to_contain_text("what you entered earlier (Hit on Bo: 12)")
    expect(top(gm).get_by_role("textbox")).to_have_value("")
    gm.on("dialog", lambda leaving: leaving.accept())
    gm.reload()
    expect(gm.locator(".note")).to_contain_text("before this was finished: Hit on Bo: 12")
    assert points(table, "Bo") == [12]


def test_a_rest_does_not_pass_unasked_over_an_owed_death_save(table, gm):
    table.play("hit Bo 12 --rolls 12", "tick 1r")
    expect(tile(gm, "Bo").locator(".owed")).to_have_count(2)
    press(gm, "Short rest")
    expect(top(gm)).to_contain_text("Bo still owes the death save")
    assert table.campaign.status().clock == 6


def test_an_arrow_after_a_number_starts_afresh_on_the_next_tile(table, gm):
    pick(gm, "Goblin-1")
    gm.keyboard.type("3")
    gm.keyboard.press("ArrowRight")
    gm.keyboard.type("2\n")
    shows(gm, "Goblin-2", "5 / 7")
    assert points(table, "Goblin-1") == [7]


def test_a_death_in_the_past_is_told_by_its_time(table, gm):
    table.play("hit Bo 12 --rolls 20,1", "tick 1r --rolls 1", "tick 1r", "heal Bo 6")
    press(gm, "Death save: roll owed")
    enter(gm, "Your d20, with nothing added", "4")
    expect(top(gm)).to_contain_text("Bo would die at day 1, 00:00:12")


def test_a_number_half_typed_outlasts_a_change_of_the_rules(table, gm):
    pick(gm, "Ila")
    gm.keyboard.type("1")
    table.play("rules set injury_when_down=false")
    expect(gm.locator("#undo")).to_contain_text("From now on")
    gm.keyboard.type("0\n")
    shows(gm, "Ila", "2 / 12")

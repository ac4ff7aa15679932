"""Dice, previews and lost answers, as the GM meets them in Chromium."""

import pytest
from browsers import LAPTOP
from gestures import (
    AMOUNT,
    DIE,
    answers_lost,
    button,
    command,
    control,
    enter,
    expect,
    held_up,
    is_done,
    pick,
    press,
    roll_here,
    shows,
    slip_of,
    tile,
    top,
)
from tabletop import DAY, HOUR, Table


@pytest.fixture
def party(tmp_path):
    table = Table(tmp_path / "party.db", "spycraft", "--set", "dice=table")
    table.play("add Bo vitality=10 wounds=12 fort=2", "session start", "tick 1h")
    return table


@pytest.fixture
def gm(party, serve, window):
    return window(serve(party), "gm", LAPTOP)


def test_a_new_press_is_never_taken_for_one_whose_answer_was_lost(party, gm):
    with answers_lost(gm, "tick"):
        press(gm, "+ Hour")
    press(gm, "Close")
    for name in ("+ Day", "+ Hour"):
        press(gm, name)
    is_done(gm)
    assert party.campaign.status().clock == DAY + 3 * HOUR


def test_giving_up_on_an_answer_clears_the_form_so_that_enter_does_not_hit_again(party, gm):
    pick(gm, "Bo")
    with answers_lost(gm, "hit"):
        gm.keyboard.type("3\n")
    expect(top(gm)).to_contain_text("Hit on Bo: 3")
    press(gm, "Close")
    expect(gm.locator(".note")).to_contain_text("No answer came to: Hit on Bo: 3")
    expect(control(gm, AMOUNT)).to_have_value("")
    assert party.points("Bo", "vitality") == 7


def test_a_hit_that_is_entered_while_another_is_on_its_way_waits_its_turn(party, gm):
    party.play("add Cy vitality=10 wounds=12")
    with held_up(gm, "hit"):
        for name, typed in (("Bo", "3\n\n"), ("Cy", "5\n"), ("Bo", "1")):
            pick(gm, name)
            gm.keyboard.type(typed)
    is_done(gm)
    assert [party.points(name, "vitality") for name in ("Bo", "Cy")] == [7, 5]
    expect(control(gm, AMOUNT)).to_have_value("1")


def test_presses_of_every_kind_land_in_the_order_in_which_they_were_made(party, gm):
    with held_up(gm, "hit"):
        pick(gm, "Bo")
        gm.keyboard.type("3\n")
        press(gm, "+ Round")
        command(gm, "Heal bo vitality=1")
        enter(gm, AMOUNT, "2")
        gm.locator("#undo").click()
    expect(top(gm)).to_contain_text("Something else has landed since")
    assert [each.kind for each in party.campaign.log()][-5:] == [
        "tick",
        "hit",
        "tick",
        "heal",
        "hit",
    ]


def test_a_late_question_does_not_take_what_is_typed_for_the_next_hit(party, gm):
    party.play("add Cy vitality=10 wounds=12")
    with held_up(gm, "hit"):
        pick(gm, "Bo")
        gm.keyboard.type("12\n")
        pick(gm, "Cy")
    expect(top(gm)).to_contain_text("what you entered earlier (Hit on Bo: 12)")
    gm.keyboard.type("3\n")
    expect(gm.get_by_label(DIE)).to_have_value("")
    gm.get_by_label(DIE).click()
    gm.keyboard.type("76\n")
    expect(top(gm)).to_contain_text("left knee")
    gm.keyboard.type("20\n")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert [die.total for die in party.campaign.why(6).dice] == [76, 20]


def test_a_dialog_that_is_sending_takes_nothing_that_it_would_lose(party, gm):
    press(gm, "Add to the party")
    for label, text in (("Vitality", "9"), ("Wounds", "9"), ("Name", "Fay")):
        top(gm).get_by_label(label, exact=True).fill(text)
    with held_up(gm, "add"):
        gm.keyboard.type("\nGus\n")
        expect(top(gm).get_by_label("Name", exact=True)).to_have_value("Fay")
    expect(tile(gm, "Fay")).to_be_visible()


def test_a_hit_does_not_wait_for_a_line_that_only_looks(party, gm):
    with held_up(gm, "command"):
        command(gm, "odds hit bo 2d6")
        pick(gm, "Bo")
        gm.keyboard.type("3\n")
        shows(gm, "Bo", "7 / 10")


def test_a_refused_line_is_told_even_when_the_next_has_been_typed(party, gm):
    gm.keyboard.type("/")
    with held_up(gm, "command"):
        gm.keyboard.type("hit Zed 1\nhit Bo 2\n")
    expect(gm.locator(".printed .problem")).to_contain_text("hit Zed 1 Not recorded")
    expect(gm.locator(".told").first).to_contain_text("Bo takes 2")


def test_time_that_is_pressed_while_more_is_on_its_way_passes_too(party, gm):
    hour = gm.get_by_role("button", name="+ Hour")
    with held_up(gm, "tick"):
        hour.click()
        hour.click()
        expect(hour).to_have_attribute("aria-busy", "true")
    expect(hour).to_have_attribute("aria-busy", "false")
    assert party.campaign.status().clock == 3 * HOUR


def test_the_page_is_not_left_unasked_while_a_press_is_on_its_way(party, gm):
    with held_up(gm, "tick"), gm.expect_event("dialog") as asked:
        gm.once("dialog", lambda dialog: dialog.dismiss())
        press(gm, "+ Hour")
        gm.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


def test_the_page_is_not_left_unasked_while_an_entry_waits(party, gm):
    pick(gm, "Bo")
    with held_up(gm, "hit"), gm.expect_event("dialog") as asked:
        gm.once("dialog", lambda dialog: dialog.dismiss())
        gm.keyboard.type("1\n2\n")
        gm.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    shows(gm, "Bo", "7 / 10")


@pytest.mark.parametrize("place", ["", "--before 4 --yes"], ids=["now", "in the past"])
def test_a_phones_roll_whose_answer_is_lost_is_sent_again_and_told(party, serve, window, place):
    party.play(f"hit bo 12 --location 76 --save later {place}")
    phone = window(serve(party), "Bo")
    phone.route("**/api/settle*", lambda route: (route.fetch(), route.abort()), times=1)
    total = roll_here(phone)
    expect(phone.locator(".lately")).to_contain_text(f"Fortitude (left knee), rolled {total}")
    party.play("session end")
    [session] = party.play(f"verify --slip {slip_of(phone)}")["sessions"]
    assert (session["salted"], session["on_a_slip"]) == (1, 1)


@pytest.mark.parametrize(("reply", "left"), [("No, it was the die", 10), ("Yes, record it", 3)])
def test_a_number_typed_ahead_of_a_die_is_no_hit_until_the_gm_says_so(party, gm, reply, left):
    pick(gm, "Bo")
    with held_up(gm, "hit"):
        gm.keyboard.type("12\n7\n")
    for die, total in (("d100", "7"), ("d20", "20")):
        enter(gm, f"Your {die}, with nothing added", total)
    expect(top(gm)).to_contain_text("Hit on Bo: 7")
    press(gm, reply)
    if left == 3:
        expect(top(gm)).to_contain_text("Location on Bo")
        press(gm, "Later")
    is_done(gm)
    assert party.points("Bo") == left


def test_closing_a_question_does_not_throw_several_dice_away_unasked(party, gm):
    pick(gm, "Bo")
    gm.keyboard.type("12, 1\n")
    for die, total in (("d100", "76"), ("d20", "20")):
        enter(gm, f"Your {die}, with nothing added", total)
    expect(top(gm)).to_contain_text("Location on Bo")
    gm.keyboard.press("Escape")
    expect(top(gm)).to_contain_text("Call it off?")
    press(gm, "Go on")
    expect(top(gm)).to_contain_text("Location on Bo")
    press(gm, "Later")
    is_done(gm)
    assert [die.total for die in party.campaign.why(5).dice] == [76, 20]


def test_an_owed_roll_goes_on_to_the_die_that_it_calls_for(party, gm):
    party.play("add Cy vitality=10 wounds=12", "hit Bo 12")
    pick(gm, "Cy")
    press(gm, "Location: roll owed")
    for die, total in (("d100", "76"), ("d20", "8")):
        enter(gm, f"Your {die}, with nothing added", total)
    is_done(gm)
    assert (party.sheet("Bo").owed, party.points("Cy", "vitality")) == ([], 10)


def test_damage_that_could_not_be_owed_cannot_be_put_off(party, gm):
    party.play("add Cy vitality=10 wounds=12")
    pick(gm, "Cy")
    press(gm, "Make an attack…")
    control(gm, "Target").select_option(label="Bo")
    enter(gm, "The die", "15")
    expect(top(gm)).to_contain_text("Damage to Bo")
    expect(top(gm).get_by_role("button")).to_have_text(["Enter", "Close"])


def test_a_preview_that_has_gone_stale_cannot_be_confirmed_until_it_is_read(party, gm):
    party.play("hit bo 21 --location 35 --save 2")
    press(gm, "+ Hour")
    expect(top(gm)).to_contain_text("is dead")
    party.play("roll d6 --roll 1")
    before = party.campaign.events
    for _ in range(3):
        button(gm, "Confirm").click(force=True)
        expect(top(gm)).to_contain_text("Written meanwhile")
    assert party.campaign.events == before
    press(gm, "I have read this")
    press(gm, "Confirm")
    is_done(gm)
    assert party.sheet("Bo").status == "dead"

"""Dice, previews and lost answers, as the GM meets them in Chromium."""

import re

import pytest
from browsers import LAPTOP
from gestures import (
    AMOUNT,
    DIE,
    answers_lost,
    command,
    control,
    enter,
    expect,
    held_up,
    is_done,
    pick,
    press,
    shows,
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


def forget_a_hit(page, damage):
    """It goes before the hour that passed."""
    press(page, "Story")
    page.locator("button.line", has_text="Time passes").click()
    for name in ("Put another before it", "Hit", "Bo"):
        top(page).get_by_role("button", name=name, exact=True).first.click()
    enter(page, "Damage", damage)
    expect(top(page)).to_contain_text("Location on Bo")


def make_it_two_hours(page):
    control(page, "How long: unit").select_option("hours")
    enter(page, "How long: how many", "2")


def answer(page, total, then):
    enter(page, DIE, total)
    expect(top(page)).to_contain_text(then)


def test_the_table_shows_the_scar_that_confirm_gives(party, gm):
    forget_a_hit(gm, "21")
    answer(gm, "760", then="cannot come up on d100")
    gm.keyboard.type("76\n")
    expect(top(gm)).to_contain_text("Fortitude")
    answer(gm, "2", then="permanent injury, left knee")
    expect(gm.get_by_role("table")).not_to_contain_text("owes")
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert party.sheet("Bo").injuries[0].for_good and gm.noise[1:] == []


def test_a_die_left_to_the_ledger_warns_of_death_and_the_answer_tells_what_happened(party, gm):
    forget_a_hit(gm, "21")
    answer(gm, "35", then="Fortitude")
    press(gm, "Roll it for me")
    expect(top(gm)).to_contain_text("It could kill Bo")
    expect(top(gm)).not_to_contain_text("owe")
    expect(gm.get_by_role("row", name="Bo: status")).to_contain_text("not known yet")
    press(gm, "Confirm")
    expect(top(gm)).to_contain_text("This is what happened")
    [_, save] = party.campaign.why(5).dice
    expect(top(gm)).to_contain_text(f"Fortitude {save.total}")


def test_a_write_while_a_die_is_asked_for_is_in_the_preview(party, gm):
    forget_a_hit(gm, "12")
    party.play("hit bo 19 --location 76 --save 20")
    answer(gm, "76", then="Fortitude")
    expect(top(gm)).to_contain_text("#5 Bo takes 19")
    answer(gm, "20", then="Confirm")
    expect(top(gm)).to_contain_text("#5 Bo takes 19")
    after = gm.get_by_role("row", name="Bo: wounds").get_by_role("cell").last.inner_text()
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert after == f"{party.points('Bo')}/12" != "10/12"


def test_a_double_click_does_not_confirm_a_preview_that_it_has_not_seen(party, gm):
    forget_a_hit(gm, "12")
    answer(gm, "76", then="Fortitude")
    answer(gm, "20", then="Confirm")
    party.play("roll d6 --roll 1")
    before = party.campaign.events
    press(gm, "Confirm")
    expect(top(gm)).to_contain_text("Written meanwhile")
    gm.keyboard.press("Enter")
    top(gm).get_by_role("button", name="Confirm").hover()
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    gm.wait_for_timeout(300)
    assert party.campaign.events == before


def test_a_lost_answer_to_confirm_is_sent_again_and_lands_once(party, gm):
    forget_a_hit(gm, "12")
    answer(gm, "76", then="Fortitude")
    answer(gm, "20", then="Confirm")
    with answers_lost(gm, "hit"):
        press(gm, "Confirm")
    press(gm, "Send it again")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert [each.kind for each in party.campaign.log()].count("hit") == 1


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


def test_a_correction_that_was_closed_does_not_come_back_as_the_next_ones_preview(party, gm):
    press(gm, "Story")
    hour = gm.locator("button.line", has_text="Time passes")
    hour.click()
    press(gm, "Correct")
    with held_up(gm, "amend"):
        make_it_two_hours(gm)
        for _ in range(2):
            top(gm).get_by_role("button", name="Close").click()
        hour.click()
        press(gm, "Strike it out")
    expect(top(gm)).to_contain_text(re.compile("This is what would change.*Strikes out #4"))
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert party.campaign.status().clock == 0
    press(gm, "Board")
    expect(gm.locator(".note")).to_contain_text("not recorded: Correct #4")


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


def test_a_write_while_an_amendment_is_being_typed_is_told_and_enter_does_not_confirm(party, gm):
    press(gm, "Story")
    gm.locator("button.line", has_text="Time passes").click()
    press(gm, "Correct")
    party.play("hit bo 3")
    make_it_two_hours(gm)
    expect(top(gm)).to_contain_text("#5 Bo takes 3")
    gm.keyboard.press("Enter")
    gm.wait_for_timeout(300)
    assert party.campaign.status().clock == HOUR


LEFT_OWED = {
    "inserted": ["hit bo 21 --location 35 --save later --before 4 --yes"],
    "amended": [
        "undo",
        "hit bo 1",
        "tick 1h",
        "amend 6 --damage 21 --location 35 --save later --yes",
    ],
}


@pytest.mark.parametrize("lines", LEFT_OWED.values(), ids=LEFT_OWED)
@pytest.mark.parametrize("whose", ["gm", "Bo"])
def test_a_save_that_a_correction_left_owed_is_settled_in_the_past(
    party, serve, window, lines, whose
):
    """A crippled chest bleeds to death within the hour that followed."""
    party.play(*lines)
    site = serve(party)
    gm = window(site, "gm", LAPTOP)
    if whose == "gm":
        press(gm, "Save: roll owed")
        enter(gm, DIE, "2")
    else:
        enter(window(site, "Bo"), DIE, "2")
        press(gm, "They rolled 2: see what it changes")
    expect(gm.get_by_role("row", name="Bo: status")).to_contain_text("dead")
    assert party.sheet("Bo").status == "ok"
    press(gm, "Confirm")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert party.sheet("Bo").status == "dead" and party.campaign.verify().ok


@pytest.mark.parametrize("place", ["", "--before 4 --yes"], ids=["now", "in the past"])
def test_a_phones_roll_whose_answer_is_lost_is_sent_again_and_told(party, serve, window, place):
    party.play(f"hit bo 12 --location 76 --save later {place}")
    phone = window(serve(party), "Bo")
    with answers_lost(phone, "settle"):
        press(phone, "Roll")
    press(phone, "Send it again")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(phone.locator("main")).to_contain_text(re.compile(r"Fortitude \d+|You rolled \d+"))
    with phone.expect_download() as download:
        press(phone, "Save my slip")
    download.value.save_as("slip.json")
    party.play("session end")
    [session] = party.play("verify --slip slip.json")["sessions"]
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

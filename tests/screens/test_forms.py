"""A form asks for exactly what it wants, and loses nothing that is put in it."""

import re

import pytest
from casts import cast_for
from gestures import (
    AMOUNT,
    DIE,
    control,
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


def fill(page, **boxes):
    for label, text in boxes.items():
        control(page, label.replace("_", " ")).fill(text)


def test_constitution_is_picked_by_its_score(board):
    table = cast_for("5e")
    gm = board(table)
    press(gm, "Add to the party")
    fill(gm, Name="Cy", Hit_points="9")
    control(gm, "Constitution modifier").select_option(label="+2 (score 14 or 15)")
    press(gm, "Add")
    shows(gm, "Cy", "9 / 9")
    assert table.sheet("Cy").stats["con"] == 2


def test_a_wrong_level_marks_the_level_and_what_was_typed_stays(board):
    gm = board(cast_for("5e"))
    press(gm, "Add to the party")
    fill(gm, Name="Cy", Hit_points="9")
    enter(gm, "Level", "third")
    expect(control(gm, "Level")).to_have_attribute("aria-invalid", "true")
    expect(gm.locator("[aria-invalid]")).to_be_focused()
    expect(control(gm, "Hit points")).to_have_value("9")


def test_armour_for_one_part_goes_with_the_other_stats(board):
    table = cast_for("d100-locations")
    gm = board(table)
    press(gm, "Add to the party")
    fill(gm, Name="Cy", CON="11", SIZ="12")
    top(gm).get_by_text("Armour, part by part").click()
    enter(gm, "Head", "4")
    pick(gm, "Cy")
    from_the_menu(gm, "Edit")
    fill(gm, CON="16")
    top(gm).get_by_text("Armour, part by part").click()
    enter(gm, "Chest", "2")
    is_done(gm)
    sheet = table.sheet("Cy")
    assert (sheet.stats["con"], sheet.stats["siz"]) == (16, 12)
    assert sheet.armour == {"head": 4, "chest": 2}


def test_an_edit_leaves_alone_what_changed_while_it_was_open(board):
    table = cast_for("5e")
    gm = board(table)
    pick(gm, "Bo")
    from_the_menu(gm, "Edit")
    table.play("edit Bo hp=20", "hit Bo 3")
    enter(gm, "Level", "4")
    is_done(gm)
    assert (table.points("Bo", "hp"), table.sheet("Bo").stats["level"]) == (17, 4)


def test_an_aid_eases_one_of_its_injurys_own_penalties_by_a_number(board):
    table = cast_for("injuries-only")
    table.play("ruling Bo --name Stump --penalty climbing=-4 --permanent")
    gm = board(table)
    pick(gm, "Bo")
    press(gm, "Treat Stump")
    press(gm, re.compile("^Fit an aid"))
    control(gm, "What the aid is").fill("an oak peg")
    control(gm, "Penalties that it eases, 1: to what").select_option(label="Climbing")
    enter(gm, "Penalties that it eases, 1: how much", "3")
    expect(tile(gm, "Bo")).to_contain_text("-1 climbing")


def test_a_penalty_with_no_number_is_not_dropped(board):
    table = cast_for("5e")
    gm, before = board(table), table.campaign.events
    pick(gm, "Bo")
    press(gm, "Give an injury…")
    control(gm, "Penalties, 1: to what").select_option(label="Speed")
    enter(gm, "What it is called", "Limp")
    expect(top(gm).get_by_role("alert")).to_contain_text("a number")
    assert table.campaign.events == before


def test_heal_opens_with_the_cursor_in_the_amount(board):
    table = cast_for("5e")
    table.play("hit Bo 6")
    gm = board(table)
    pick(gm, "Bo")
    from_the_menu(gm, "Heal")
    gm.keyboard.type("4\n")
    shows(gm, "Bo", "10 / 12")


def test_a_hit_die_is_a_button_that_says_how_many_are_left(board):
    table = cast_for("5e")
    table.play("edit Bo con=2", "hit Bo 9")
    gm = board(table)
    pick(gm, "Bo")
    gm.keyboard.type("5")
    press(gm, "Hit die (3 left)")
    enter(gm, "Your d8, with nothing added", "5")
    shows(gm, "Bo", "10 / 12")
    expect(gm.get_by_role("button", name="Hit die (2 left)")).to_be_visible()
    expect(control(gm, AMOUNT)).to_have_value("")
    expect(gm.locator(".told").first).to_contain_text("1 hit die (2/3)")


def test_the_large_button_heals_what_has_been_lost(board):
    table = cast_for("spycraft")
    table.play("hit Bo 3")
    gm = board(table)
    pick(gm, "Bo")
    gm.keyboard.type("2")
    gm.keyboard.press("Shift+Enter")
    shows(gm, "Bo", "3 / 4")


def test_whoever_is_picked_takes_aim_and_their_tile_shows_it_until_they_shoot(board):
    table = cast_for("spycraft")
    gm = board(table)
    pick(gm, "Bo")
    press(gm, "Take aim…")
    expect(top(gm)).to_contain_text("Bo takes aim")
    enter(gm, "Widen the threat range by", "1")
    expect(tile(gm, "Bo")).to_contain_text("aiming, -2 to hit, threat +1")
    pick(gm, "Ila")
    press(gm, "by Bo, who aims")
    gm.keyboard.type("2\n")
    expect(tile(gm, "Bo")).not_to_contain_text("aiming")
    assert table.points("Ila", "vitality") == 2


@pytest.mark.parametrize("typed", ["lots", "-3", "1.5", "+4"])
def test_a_bad_amount_is_told_beside_its_box_and_what_was_typed_stays(board, typed):
    table = cast_for("spycraft")
    gm = board(table)
    pick(gm, "Goblin-1")
    control(gm, "Where").select_option(label="Left knee")
    enter(gm, AMOUNT, typed)
    expect(gm.locator(".side .problem")).to_contain_text(typed)
    table.play("hit Bo 1")
    shows(gm, "Bo", "3 / 4")
    expect(control(gm, AMOUNT)).to_have_value(typed)
    expect(control(gm, "Where")).to_have_value("left-knee")


def test_a_number_typed_in_a_list_is_taken_or_refused_and_never_dropped(board):
    table = cast_for("5e")
    gm = board(table)
    press(gm, "Add to the party")
    fill(gm, Name="Cy", Hit_points="9")
    control(gm, "Hit die").press_sequentially("10")
    control(gm, "Constitution modifier").press_sequentially("14")
    press(gm, "Add")
    expect(top(gm).get_by_role("alert")).to_contain_text("not among the choices")
    gm.keyboard.type("-1")
    press(gm, "Add")
    is_done(gm)
    assert table.sheet("Cy").stats.items() >= {"con": -1, "level": 1, "hit_die": 10}.items()


def test_what_is_typed_as_an_edit_opens_takes_the_old_numbers_place(board):
    gm = board(cast_for("5e"))
    pick(gm, "Bo")
    from_the_menu(gm, "Edit")
    gm.keyboard.type("31\n")
    shows(gm, "Bo", "31 / 31")


def test_first_aid_starts_at_the_one_part_that_is_hurt(board):
    table = cast_for("d100-locations")
    table.play("hit Bo 3 --location left-arm")
    gm = board(table)
    pick(gm, "Bo")
    press(gm, "First aid")
    press(gm, "Treat")
    enter(gm, DIE, "2")
    shows(gm, "Bo", "4 / 5")
    expect(gm.locator(".told").first).to_contain_text("First aid for Bo")


def test_one_foe_is_not_numbered_and_the_first_hit_says_that_a_session_begins(board):
    gm = board(cast_for("5e"))
    press(gm, "Add foes")
    fill(gm, Name="Ogre", How_many="1")
    enter(gm, "Hit points", "59")
    pick(gm, "Ogre")
    gm.keyboard.type("70\n")
    told = re.compile(r"Ogre takes 70 \(0/59 hit points left\).*Session 1 begins")
    expect(gm.locator(".told").first).to_contain_text(told)


def test_stabilising_tells_only_how_they_end_up(board):
    table = cast_for("d100-locations")
    table.play("hit Bo 12 --location left-arm --rolls 99")
    gm = board(table)
    press(gm, "Stabilise")
    expect(gm.locator(".told").first).to_contain_text("Bo is conscious")
    expect(gm.locator(".told").first).not_to_contain_text("unconscious")


def test_healing_the_dead_says_how_to_bring_them_back(board):
    table = cast_for("5e")
    table.play("hit Goblin-1 7")
    gm = board(table)
    pick(gm, "Goblin-1")
    gm.keyboard.type("2")
    press(gm, "Heal")
    expect(gm.locator(".side .problem")).to_contain_text("They live after all")
    from_the_menu(gm, "They live after all")
    enter(gm, DIE, "2")
    expect(tile(gm, "Goblin-1")).not_to_contain_text("dead")
    expect(gm.locator(".side .problem")).to_have_count(0)

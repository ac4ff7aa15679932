"""What the bestiary, inputs and rules that are called look like on the board."""

import re

from casts import cast_for
from gestures import control, is_done, pick, press, shows, tile
from playwright.sync_api import expect
from tabletop import Table


def test_add_searches_the_bestiary_as_the_gm_types(board):
    table = cast_for("5e")
    page = board(table)
    press(page, "Add foes")
    page.get_by_role("textbox", name="The same as").fill("skel")
    expect(page.locator(".found .chip").first).to_have_text("Skeleton, 13 hit points")
    press(page, "Minotaur Skeleton, 45 hit points")
    control(page, "How many").fill("2")
    press(page, "Add")
    shows(page, "Minotaur Skeleton-2", "45 / 45")
    assert table.sheet("minotaur skeleton-1").stats["con"] == 2


def test_a_blow_of_two_types_a_pulled_blow_and_a_restoration(board):
    table = cast_for("5e")
    table.play("edit bo resist=fire", "condition bo poisoned")
    page = board(table)
    pick(page, "Bo")
    page.keyboard.type("3 cold + 4 fire\n")
    shows(page, "Bo", "7 / 12")
    press(page, "Lesser restoration")
    control(page, "What it ends").select_option(label="Poisoned")
    press(page, "Treat")
    expect(tile(page, "Bo")).not_to_contain_text("poisoned")
    press(page, "nonlethal")
    page.keyboard.type("30\n")
    expect(tile(page, "Bo")).to_contain_text(re.compile("unconscious", re.IGNORECASE))
    shows(page, "Bo", "1 / 12")


def test_persistent_damage_is_set_shown_and_ended(board):
    page = board(cast_for("pf2e"))
    pick(page, "Bo")
    for typed, shown in (("fire:1d6", 1), ("", 0)):
        press(page, "Persistent damage…")
        page.get_by_role("dialog").get_by_role("textbox").fill(typed)
        press(page, "Save")
        is_done(page)
        expect(tile(page, "Bo").get_by_text("persistent fire d6")).to_have_count(shown)


def test_first_aid_is_given_beside_its_wound(board):
    table = cast_for("brp")
    table.play("hit bo 4")
    page = board(table)
    pick(page, "Bo")
    press(page, "Treat Minor wound")
    press(page, re.compile("^First aid"))
    control(page, "The medic's result").select_option(label="Success")
    press(page, "Treat")
    page.get_by_role("dialog", name=re.compile("first.aid", re.IGNORECASE)).last.get_by_label(
        "d3"
    ).fill("3")
    page.keyboard.press("Enter")
    shows(page, "Bo", "11 / 12")
    expect(page.locator(".side .ailments")).to_contain_text("1 unhealed")


def test_a_rule_that_is_called_is_a_button(board, tmp_path):
    table = Table(tmp_path / "t.db", "three-dice", "--set=dice=table")
    table.play("add Dai hp=10")
    page = board(table)
    pick(page, "Dai")
    press(page, "Stay conscious")
    control(page, "Bonus, or a penalty with its minus").fill("-3")
    press(page, "Call for a rule")
    page.get_by_label("3d6").fill("8")
    page.keyboard.press("Enter")
    expect(tile(page, "Dai")).to_contain_text("Passed out")


def test_a_horse_is_offered_only_its_own_parts(board):
    table = cast_for("d100-locations")
    table.play("edit bo body=quadruped")
    page = board(table)
    pick(page, "Bo")
    expect(page.locator(".where select")).to_contain_text("Hindquarters")
    expect(page.locator(".where select")).not_to_contain_text(re.compile("wing|arm|Chest"))


def test_a_certain_death_is_counted_down_once_and_the_tile_offers_what_could_stop_it(board):
    table = Table("t.db", "brp")
    table.play("add Ylva con=11 siz=11 pow=10", "hit ylva 11 --rolls 5,1")
    ylva = tile(gm := board(table), "Ylva")
    for left in (24, 12):
        expect(ylva).to_contain_text(f"dead in {left} seconds")
        expect(ylva).not_to_contain_text(re.compile("fatal wound", re.IGNORECASE))
        if left == 24:
            press(gm, "+ Round")
    ylva.get_by_role("button", name="First aid: Limp").click()
    control(gm, "The medic's result").select_option(label="Success")
    press(gm, "Treat")
    expect(ylva).not_to_contain_text("dying")

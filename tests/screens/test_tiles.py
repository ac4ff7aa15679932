"""What the GM's board puts first."""

import re

from casts import cast_for
from gestures import control, expect, pick, press, tile, top
from tabletop import Table

CUT_SHORT = """() => [...document.querySelectorAll(".tile .within *")]
  .filter((node) => !node.closest(".unseen"))
  .filter((node) => node.getBoundingClientRect().right
    > node.closest(".tile").getBoundingClientRect().right
    || (node.clientWidth && node.scrollWidth > node.clientWidth + 1))
  .map((node) => node.outerHTML)"""


def names(page):
    return page.locator(".tile.large .name")


def check_levels(page, name, levels):
    expect(tile(page, name).locator(".level")).to_have_text(levels)


def test_whoever_dies_soonest_comes_first(board):
    table = Table("party.db", "spycraft")
    table.play(*(f"add {name} vitality=5 wounds=12" for name in ("Al", "Bo", "Cy", "Di")))
    table.play("ruling al --fatal-in 10m", "ruling bo --fatal-in 3h", "ruling di --fatal-in 90s")
    table.play("hit al 2 --critical --location none", "edit bo vitality=0")
    page = board(table)
    expect(names(page)).to_have_text(["Di", "Al", "Bo", "Cy"])
    expect(tile(page, "Di")).to_contain_text("dead in 1 minute 30 seconds")
    check_levels(page, "Al", ["vitality 5 / 5", "wounds 10 / 12"])
    check_levels(page, "Bo", ["wounds 12 / 12"])

    table.play("treat di", "ruling cy --fatal-in 1h")
    expect(names(page)).to_have_text(["Al", "Cy", "Bo", "Di"])


def test_of_two_who_are_dying_the_one_with_more_failures_is_first_and_nothing_is_cut(board):
    table = cast_for("5e")
    table.play("hit Bo 12 --rolls 12,2", "hit Ila 12 --rolls 12,2", "tick 1r --rolls 15,1")
    page = board(table)
    expect(names(page)).to_have_text(["Ila", "Bo"])
    for name, saved, failed in (("Ila", 0, 2), ("Bo", 1, 0)):
        for count in (f"saved {saved} of 3", f"failed {failed} of 3"):
            expect(tile(page, name).get_by_role("img", name=count)).to_be_in_viewport(ratio=1)
        expect(tile(page, name)).to_contain_text("-2 sleight of hand")
    assert page.evaluate(CUT_SHORT) == []
    press(page, "Death save: their turn")
    expect(top(page)).to_contain_text("Ila's death save")


def test_the_unhurt_show_their_numbers(board):
    page = board(cast_for("cairn"))
    check_levels(page, "Bo", ["HP 4 / 4", "STR 12 / 12"])
    check_levels(page, "Goblin-1", ["HP 3 / 3", "STR 8 / 8"])
    expect(tile(page, "Bo").locator(".tag")).to_have_text(["DEX 10", "WIL 9", "armour 1"])


def test_the_party_show_every_part_and_a_foe_those_that_are_hurt(board):
    table = cast_for("d100-locations")
    table.play("hit Bo 3 --location left-arm", "hit Goblin-1 1 2 --location head,chest")
    page = board(table)
    expect(tile(page, "Bo").locator(".level")).to_have_count(7)
    expect(tile(page, "Bo")).to_contain_text("L arm 2 / 5")
    check_levels(page, "Goblin-1", ["chest 4 / 6", "head 3 / 4"])
    check_levels(page, "Goblin-2", ["weakest part 3 / 3"])
    assert page.evaluate(CUT_SHORT) == []


def test_a_gms_own_game_gets_a_bar_and_pips_without_asking(board):
    page = board(cast_for("own"))
    check_levels(page, "Bo", ["raw grit 12 / 12"])
    expect(tile(page, "Bo").get_by_role("img", name="bad luck 1 of 3")).to_be_visible()


def test_a_round_takes_no_day_off_an_injury(board):
    table = cast_for("5e")
    table.play("ruling Bo --name Limp --penalty speed=-5 --for 7d", "tick 1r")
    expect(tile(board(table), "Bo")).to_contain_text("Limp, 7 days")


def test_an_injury_whose_deadline_is_not_yet_rolled_is_no_scar_and_takes_first_aid(serve):
    table = Table("party.db", "injuries-only", "--set", "dice=table")
    table.play("add Al", "ruling al --name Venom --location chest --fatal-in '1d4 hours'")
    (al,) = serve(table).get("gm", "screen")["characters"]
    assert al["card"]["marks"] == [["chest", "hurt"]]
    assert [offer["name"] for offer in al["injuries"][0]["offers"]] == ["Give first aid"]


def test_conditions_are_chips_and_time_passes_for_whoever_is_picked(board):
    table = cast_for("5e")
    page = board(table)
    pick(page, "Bo", "Ila")
    press(page, "prone")
    expect(tile(page, "Ila")).to_contain_text("prone")
    press(page, "more…")
    control(page, "Condition").fill("Soaked")
    page.get_by_role("dialog").locator(".span-field input").fill("2")
    page.get_by_role("dialog").locator(".span-field select").select_option(label="days")
    press(page, "Give it")
    expect(tile(page, "Bo")).to_contain_text("soaked for 2 days")
    pick(page, "Bo")
    press(page, "End: prone")
    press(page, "Time apart…")
    press(page, re.compile("^Long rest"))
    expect(tile(page, "Bo")).to_contain_text("away until day 1, 08:00")
    assert [table.sheet(name).conditions for name in ("Bo", "Ila")] == [
        ["soaked"],
        ["prone", "soaked"],
    ]
    press(page, "Wait for them…")
    page.get_by_role("dialog").locator("button.primary").click()
    expect(tile(page, "Bo")).not_to_contain_text("away")
    assert table.campaign.status().clock == 8 * 3_600


def test_a_rest_for_everyone_names_whoever_was_away(board):
    table = cast_for("5e")
    table.play("tick 2d --only Bo", "rest long")
    expect(board(table).get_by_role("button", name="Undo")).to_contain_text("(long), without Bo")


def test_the_bare_address_speaks_as_a_screen_too(board):
    page = board(cast_for("5e"))
    page.goto(page.url.partition("/gm")[0])
    pick(page, "Bo")
    page.keyboard.type("3\n")
    expect(page.locator(".unseen[role=status]")).to_contain_text("9/12 hit points")

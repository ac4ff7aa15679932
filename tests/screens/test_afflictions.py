"""Designing an affliction, giving it, and a table that keeps its hit points in another tool."""

import re

import browsers
from gestures import AMOUNT, control, expect, is_done, pick, press, tile, top
from tabletop import Table


def span(within, label, number, unit):
    within.get_by_label(f"{label}: how many").fill(number)
    within.get_by_label(f"{label}: unit").select_option(unit)


def stage(page, number):
    return page.get_by_role("region", name=f"Stage {number}")


def test_a_gm_designs_one_stage_by_stage_gives_it_and_sees_what_comes_next(board, tmp_path):
    table = Table(tmp_path / "t.db", "5e", "--set=dice=table")
    table.play("add Ila hp=24 con=2")
    page = board(table)
    pick(page, "Ila")
    press(page, "Afflict…")
    press(page, re.compile("^Design"))
    control(page, "What it is called").fill("Bog ague")
    span(page, "It shows after", "2", "days")
    control(page, "Its cures").fill("Willow bark")
    control(page, "They save against").fill("12")
    control(page, "To that save they add").select_option("con")
    for _ in range(2):
        press(page, "+ Another stage")
    stage(page, 1).get_by_label("Conditions").fill("shivering")
    stage(page, 2).get_by_label("Conditions").fill("a slip")
    stage(page, 3).get_by_label("Damage").fill("1d")
    press(page, "Remove stage 2")
    press(page, "Add it to the rules…")
    expect(stage(page, 2).get_by_role("alert")).to_contain_text("is not dice")
    stage(page, 2).get_by_label("Damage").fill("3")
    press(page, "Add it to the rules…")
    expect(stage(page, 1).get_by_role("alert")).to_contain_text("stage 2 would never come")
    span(stage(page, 1), "It lasts", "1", "days")
    press(page, "Add it to the rules…")
    expect(top(page)).to_contain_text("Stage 1, for 1 day, shivering")
    press(page, "Confirm")
    expect(top(page).get_by_role("radio", name=re.compile("^Bog ague"))).to_be_checked()
    press(page, "Afflict")
    is_done(page)
    expect(tile(page, "Ila")).to_contain_text("Bog ague, incubating")
    expect(page.locator(".side")).to_contain_text("shows in 2 days (day 3, 00:00)")
    table.play("tick 2d")
    expect(page.locator(".side")).to_contain_text("stage 1 of 2 · a save against 12 in 1 day")
    table.play("tick 1d --rolls 9")
    expect(tile(page, "Ila")).to_contain_text("21 / 24")
    press(page, "Story")
    expect(page.locator(".timeline .span.affliction")).to_have_text("Bog ague")
    press(page, "Board")
    press(page, "Treat Bog ague")
    press(page, re.compile("^Willow bark"))
    expect(tile(page, "Ila")).not_to_contain_text("ague")
    assert table.campaign.verify().ok


def test_one_is_changed_in_the_same_form_unless_it_says_more_than_the_form_can(board, marsh):
    marsh.play("afflict wren adder")
    page = board(marsh)
    press(page, "Campaign")
    press(page, "Change adder venom")
    press(page, "Change it…")
    expect(top(page).get_by_role("alert")).to_contain_text("Nothing about it has been changed")
    stage(page, 2).get_by_label("Damage").fill("9")
    press(page, "Change it…")
    press(page, "Confirm")
    is_done(page)
    expect(page.get_by_role("button", name="Change grave rot")).to_have_count(0)
    press(page, "Remove grave rot")
    press(page, "Confirm")
    is_done(page)
    rules = marsh.campaign.rules().afflictions
    assert [*rules] == ["bog ague", "adder venom"] and "9 poison damage" in rules["adder venom"][2]
    marsh.play("tick 1m")
    assert marsh.points("wren", "hp") == 14, "whoever has it goes on as it was"


def test_a_campaign_under_a_format_1_ruleset_can_have_one_and_keeps_its_words(serve, tmp_path):
    old = 'format = 1\nname = "hit-points"\npools = [{ name = "hp" }]\n'
    old += 'tables = [{ name = "t", die = "d2", rows = [{ roll = "1-2", part = "head" }] }]'
    (tmp_path / "old.toml").write_text(old)
    table = Table(tmp_path / "old.db", "old.toml")
    site = serve(table)
    site.post("gm", "design", design={"name": "pox", "stages": [{"damage": 2}]}, yes=True)
    table.play("add Bo hp=5", "afflict bo pox")
    (bo,) = site.get("gm", "screen")["characters"]
    assert (bo["tile"]["bars"][0]["label"], bo["tile"]["bars"][0]["current"]) == ("hit points", 3)
    assert "pox" not in site.ask("table", "story").data.decode().split("joins")[0]


def test_with_hit_points_elsewhere_the_panel_leads_with_injure_and_afflict(serve, window):
    table = Table("new.db")
    page = window(serve(table), "gm", browsers.LAPTOP)
    control(page, "Its title").fill("The Fen")
    page.get_by_text("Fifth edition", exact=True).click()
    page.get_by_text("In another tool").click()
    press(page, "Start")
    control(page, "Name").fill("Ila")
    page.keyboard.press("Enter")
    is_done(page)
    pick(page, "Ila")
    expect(page.locator(".side button.primary")).to_have_text(["Injure…", "Afflict…"])
    expect(page.get_by_role("button", name="Injure…")).to_be_focused()
    for gone in (page.get_by_label(AMOUNT), page.get_by_role("button", name=re.compile("Hit die"))):
        expect(gone).to_have_count(0)
    press(page, "Long rest")
    expect(page.locator(".just-now")).to_contain_text("regains all hit points (to be applied at")
    press(page, "More for them")
    press(page, re.compile("^Keep their hit points here"))
    control(page, "Hit points").fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_label(AMOUNT)).to_be_visible()

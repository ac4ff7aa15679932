"""Secrets, as the GM marks and reveals them while a phone looks on."""

import re

import browsers
from gestures import choose, control, expect, is_done, line, pick, press, tile, top


def test_a_secret_is_marked_wherever_the_gm_sees_it_and_reveal_is_beside_it(marsh, serve, window):
    site = serve(marsh)
    page, phone = window(site, "gm", browsers.LAPTOP), window(site, "Wren")
    pick(page, "Wren")
    press(page, "Afflict…")
    page.get_by_text("Adder venom", exact=True).click()
    control(page, "A secret").check()
    press(page, "Afflict")
    is_done(page)
    expect(tile(page, "Wren").locator(".tag:has(.lock)")).to_have_text(
        ["queasy", "Adder venom, stage 1 of 2"]
    )
    expect(tile(phone, "Wren")).to_contain_text("18 / 20")
    expect(phone.locator("body")).not_to_contain_text(re.compile("venom|queasy"))
    for place in (".side", ".just-now"):
        expect(page.locator(f"{place} .reveal")).to_have_count(1)
    press(page, "Sheet")
    expect(top(page)).to_contain_text("queasy (secret)")
    expect(top(page).locator("li:has(.lock) .reveal").first).to_be_visible()
    press(page, "Close")
    press(page, "Story")
    expect(page.locator(".timeline .span .lock")).to_have_count(1)
    expect(line(page, "adder venom").locator(".lock")).to_be_visible()
    choose(page, "adder venom")
    press(page, re.compile("^Reveal"))
    press(page, "Reveal")
    expect(tile(phone, "Wren")).to_contain_text("Adder venom")
    expect(page.locator(".lock")).to_have_count(0)


def test_foes_are_prepared_hidden_and_revealed_together(marsh, serve, window):
    site = serve(marsh)
    page, television = window(site, "gm", browsers.LAPTOP), window(site, "table")
    press(page, "Add foes")
    for label, text in (("Name", "Wight"), ("How many", "3"), ("Hp", "9")):
        control(page, label).fill(text)
    control(page, "Hidden").check()
    press(page, "Add")
    is_done(page)
    expect(tile(page, "Wight-3").locator(".tag:has(.lock)")).to_have_text("hidden")
    pick(page, "Wight-1")
    press(page, "Reveal them")
    expect(television.locator(".tile .name")).to_have_text(["Wight-1"])
    press(page, "Reveal the hidden (2)")
    press(page, "Reveal")
    expect(television.locator(".tile .name")).to_have_count(3)
    expect(page.locator(".tile .lock")).to_have_count(0)


def test_a_secret_condition_is_a_chip_of_its_own(marsh, board):
    page = board(marsh)
    pick(page, "Wren")
    press(page, "+ condition")
    control(page, "Condition").fill("charmed")
    control(page, "A secret").check()
    press(page, "Give it")
    expect(tile(page, "Wren").locator(".tag:has(.lock)")).to_have_text("charmed")
    press(page, "End, in secret: charmed")
    expect(tile(page, "Wren")).not_to_contain_text("charmed")


def test_the_gm_sees_any_phone_live_and_can_enter_nothing_from_it(marsh, board):
    marsh.play("rules set players_enter=true", "add Ox hp=9", "afflict wren adder --secret")
    page = board(marsh)
    press(page, "More")
    press(page, re.compile("^See it as a player"))
    top(page).get_by_role("button", name="Wren").click()
    phone = page.frame_locator("iframe")
    expect(phone.locator(".hero")).to_contain_text("18 / 20")
    expect(phone.locator("body")).not_to_contain_text("venom")
    events = marsh.campaign.events
    phone.get_by_label("Damage or healing").fill("3")
    phone.get_by_role("button", name="Take").click()
    expect(phone.get_by_role("alert")).to_contain_text("only looking")
    assert marsh.campaign.events == events
    marsh.play("hit wren 1")
    expect(phone.locator(".hero")).to_contain_text("17 / 20")
    top(page).get_by_role("button", name="Ox").click()
    expect(phone.locator(".hero")).to_contain_text("9 / 9")
    assert page.evaluate("localStorage.length") == 0


def test_a_secret_of_the_dead_is_revealed_from_the_panel(marsh, board):
    marsh.play("ruling wren --name Mark --secret", "ruling wren --dead")
    page = board(marsh)
    pick(page, "Wren")
    page.locator(".side .ailments .reveal").click()
    press(page, "Reveal")
    expect(page.locator(".side .ailments")).to_have_count(0)
    assert [each.secret for each in marsh.sheet("wren").injuries] == [False]


def test_an_owed_roll_takes_its_die_at_once_and_is_told_in_full_once(marsh, board):
    marsh.play("afflict wren bog --stage 1", "tick 1d")
    page = board(marsh)
    for die, button in ((2, "Bog ague save: roll owed"), (5, None)):
        if button:
            tile(page, "Wren").get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog").locator("input:focus")).to_have_value("")
        page.keyboard.type(f"{die}\n")
        expect(page.locator(".just-now")).to_contain_text(f"{'save 2' if button else 'takes 5'}")
    expect(page.locator(".just-now li", has_text="takes 5")).to_have_count(1)

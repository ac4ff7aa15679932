"""A walk through the screens and their refusals, in every game."""

import re

import pytest
from browsers import CONTRAST, LAPTOP, PHONE, SMALL_TARGETS, TABLET
from casts import STATS, cast_for
from gestures import AMOUNT, enter, expect, front, pick, press, top

TERMINAL_WORDS = re.compile(
    r"`|(?<![\w-])--[a-z]|\b[a-z]+_[a-z]+\b|\w=\w|injury-ledger"
    r"|\b(NAME|TOTAL|None(?! is| of)|True)\b"
    r"|\b(hp|str|dex|wil|con|siz|temp|fort)\.[a-z]|\b(hp|npcs?|temp|siz|wil)\b|#\d+\.\d|\$\."
    r"|\b(left|right|sleight|hit)-[a-z]+|Traceback|Expected |\b(undefined|null|NaN)\b|\[object"
)
WORDS = """(node) => [node.innerText, ...[...node.querySelectorAll("*")].flatMap((each) =>
  ["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name) ?? "")
)].join("\\n")"""
AT_REST = """() => !/Loading…|Working it out…/.test(document.body.innerText) && (
  [...document.querySelectorAll("dialog")].pop() ?? document
).querySelector('[aria-busy="true"]:is(form, .scene)') === null"""
PLAYED = {
    "5e": ["hit Bo 12 --type fire --rolls 12,2", "heal Ila temp=4", "tick 1r"],
    "pf2e": ["hit Bo '9 cold + 3 fire'", "edit Ila persistent=fire:1d6 drained=1", "tick 1r"],
    "brp": ["hit Bo 7 --rolls 55,90,3", "hit Ila 2"],
    "cairn": ["hit Bo 10 --rolls 19", "hit Ila 5"],
    "d100-locations": ["hit Bo 7 --location left-leg --rolls 95,3", "hit Ila 2"],
    "living-and-dying": ["hit Bo 8 --location left-thigh --bleed 2", "aim Ila --location head"],
    "spycraft": ["hit Bo 9 --location 76 --save 2", "hit Ila 9 --location 35"],
    "hit-points": ["hit Bo 13 --location left-arm"],
    "injuries-only": [],
    "own": ["hit Bo 3"],
}


def played(game):
    table = cast_for(game)
    table.play(*PLAYED[game], "ruling Bo --location left-hand --penalty climbing=-2 --for 3d")
    return table


class Walk:
    def __init__(self, page):
        self.page, self.found, self.seen = page, set(), set()

    def look(self):
        self.page.wait_for_function(AT_REST)
        place = front(self.page)
        words = (place.locator("body") if place is self.page else place).evaluate(WORDS)
        self.seen.add(words.partition("\n")[0])
        self.found |= {line for line in words.splitlines() if TERMINAL_WORDS.search(line)}

    def opens(self, *presses):
        """Any form in it is sent with nonsense in each of its first boxes, and nothing lands."""
        for name in presses:
            expect(front(self.page).get_by_role("button", name=name).first).to_be_visible()
            press(self.page, name)
        expect(top(self.page)).to_be_visible()
        self.look()
        dialog = top(self.page)
        for summary in dialog.locator("summary").all():
            summary.dispatch_event("click")
        self.look()
        for box in dialog.locator(".number-field > input, .span-field input").all()[:2]:
            box.fill("x")
            box.press("Enter")
            self.look()
        while self.page.get_by_role("dialog").count():
            self.page.keyboard.press("Escape")


@pytest.mark.parametrize("game", STATS)
def test_no_word_of_the_command_line_is_shown(board, game):
    page = board(played(game))
    walk = Walk(page)
    pick(page, "Bo")
    if game != "injuries-only":
        page.get_by_text("More about the hit").click()
        for nonsense in ("x", "99999999", "1d"):
            enter(page, AMOUNT, nonsense)
            expect(page.locator(".side .problem")).to_contain_text(re.compile(r"\w"))
            walk.look()
    for name in page.locator(".side .row button").all_inner_texts():
        if name.endswith("…"):
            walk.opens(name)
    for item in ("Edit", "Treat"):
        walk.opens("More for them", re.compile(f"^{item}"))
    walk.opens(re.compile("^Treat Left hand"), re.compile("^Fit an aid"))
    for name in ("Sheet", "Add to the party", "Add foes", "Other…"):
        walk.opens(name)
    for each in page.get_by_role("button", name=re.compile("^Correct #")).all():
        walk.opens(each.get_attribute("aria-label"))
    for name in ("Story", "What mattered"):
        press(page, name)
    expect(page.locator(".scene")).to_be_visible()
    for each in page.locator(".line:not(.fold)").all():
        each.click()
        walk.look()
    for presses in (["Strike out…"], ["Add before it…", "Give an injury"]):
        walk.opens(*presses)
    for tab in ("Party", "Campaign"):
        press(page, tab)
        walk.look()
    for name in ("Change the options…", "Change the game…", "Set the calendar…"):
        walk.opens(name)
    for each in page.get_by_role("button", name=re.compile("^The rows of")).all():
        walk.opens(each.get_attribute("aria-label"))
    assert walk.found == set() and len(walk.seen) > 15


@pytest.mark.parametrize("game", STATS)
def test_no_word_of_the_command_line_is_shown_on_a_phone(serve, window, game):
    table = played(game)
    table.play("rules set players_enter=true")
    page = window(serve(table), "Ila")
    walk = Walk(page)
    table.play("edit Ila --name Ilse --before 4 --yes")
    expect(page.locator(".notice")).to_be_visible()
    if page.locator(".asking").count():
        walk.look()
        press(page, "Not now")
    walk.look()
    press(page, "I have seen it")
    if game != "injuries-only":
        page.get_by_label(AMOUNT).fill("x")
        press(page, "Take")
        expect(page.locator(".problem")).to_be_visible()
        walk.look()
    for name in ("Whole sheet", "Edit my numbers"):
        walk.opens(name)
    for name in ("Party", "Story", "What mattered"):
        press(page, name)
        walk.look()
    for each in page.locator(".line:not(.fold)").all():
        each.click()
        expect(page.locator(".why")).to_be_visible()
        walk.look()
        press(page, re.compile("The list"))
    assert walk.found == set() and len(walk.seen) >= 3


@pytest.mark.parametrize(
    ("game", "size", "scheme"),
    [
        ("spycraft", PHONE, "dark"),
        ("5e", TABLET, "dark"),
        ("living-and-dying", LAPTOP, "dark"),
        ("5e", LAPTOP, "light"),
        ("d100-locations", TABLET, "light"),
    ],
)
def test_every_screen_fits_and_can_be_read_and_pressed(serve, window, game, size, scheme):
    table = played(game)
    table.play(f"add '<img src=x onerror=alert(1)>' {STATS[game][0]}", "hit Goblin-1 20")
    table.play("rules set players_enter=true")
    site = serve(table)
    tabs = {"gm": ["Story", "Party", "Campaign", "Board"], "Bo": ["Party", "Story", "Me"]}

    def check(page, name):
        page.wait_for_function(AT_REST)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], name
        assert page.evaluate(CONTRAST) >= 4.5, name
        assert page.evaluate(SMALL_TARGETS) == [], name

    for who, names in tabs.items():
        page = window(site, who, size, scheme)
        if page.locator(".asking").count():
            check(page, "a roll")
            press(page, "Not now")
        for name in names:
            press(page, name)
            check(page, name)
        if who == "gm":
            pick(page, "Bo")
            check(page, "the panel")
            assert size == PHONE or page.evaluate("document.body.scrollHeight") <= size[1]
            press(page, "Give an injury…")
            check(page, "a form")
        assert page.noise == []

"""What people do at a screen, and what a poor connection does to them."""

import re
import uuid
from contextlib import contextmanager

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

AMOUNT = "Damage or healing"
DIE = re.compile(r"^Your \d*d\d")
OWN_DIE = re.compile("type your own", re.IGNORECASE)


def top(page):
    return page.get_by_role("dialog").last


def front(page):
    """The topmost dialog, if one is open."""
    return top(page) if page.get_by_role("dialog").count() else page


def button(page, name):
    return front(page).get_by_role("button", name=name, exact=isinstance(name, str)).first


def press(page, name):
    button(page, name).click()


def control(page, label):
    return page.get_by_label(label, exact=isinstance(label, str)).last


def enter(page, label, text):
    control(page, label).fill(text)
    page.keyboard.press("Enter")


def tile(page, name):
    return page.locator(f'.tile[data-name="{name}"]')


def pick(page, *names):
    for n, name in enumerate(names):
        corner = {"x": 8, "y": 8}
        tile(page, name).locator(".cover").click(modifiers=["Shift"] * bool(n), position=corner)


def shows(page, name, numbers):
    expect(tile(page, name)).to_contain_text(re.compile(rf"(?<![\d-]){numbers}(?!\d)"))


def from_the_menu(page, name):
    press(page, "More for them")
    press(page, re.compile(f"^{name}"))


def command(page, line):
    if not page.locator(".command-box").count():
        press(page, "More")
        press(page, re.compile("^The command box"))
    enter(page, "A command, as at the prompt", line)


def is_done(page):
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".waiting")).to_have_count(0)


def tab_to(page, place):
    """As someone with no mouse would get there."""
    expect(place).to_be_visible()
    for _ in range(60):
        way = place.evaluate("(node) => document.activeElement.compareDocumentPosition(node)")
        if not way:
            return
        page.keyboard.press("Shift+Tab" if way & 2 else "Tab")
    pytest.fail(f"the keyboard cannot reach {place}")


def type_at(page, place, text=""):
    tab_to(page, place)
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def double_click(page, place, between=0):
    place.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(between)


@contextmanager
def answers_lost(page, verb):
    """Each request lands, and the browser hears nothing."""
    losing = True

    def lose(route):
        if not losing:
            return route.fallback()
        route.fetch()
        return route.abort()

    # The route stays: Playwright fails a handler that is removed while it runs.
    page.route(f"**/api/{verb}*", lose)
    yield
    expect(top(page)).to_contain_text("No answer came")
    losing = False


@contextmanager
def held_up(page, verb):
    """The first request waits until the block ends."""
    held = []
    page.route(f"**/api/{verb}*", lambda route: held.append(route), times=1)
    yield
    for _ in range(1000):
        if not held:
            page.wait_for_timeout(20)
    held[0].continue_()


def line(page, words):
    """Of the Story's list."""
    return page.locator(".actions .line", has_text=words).first


def choose(page, words):
    """In the Story's list; and its evidence has come."""
    line(page, words).click()
    expect(page.locator('.scene[aria-busy="false"] .headline')).to_contain_text(words)


def confirm(page):
    """Playwright waits until it is no longer disabled."""
    top(page).get_by_role("button", name="Confirm").click()
    is_done(page)


def press_roll(phone, salt=None):
    """As late as a person could, since a press that comes sooner is taken for a stray one."""
    expect(button(phone, "Roll it here")).to_be_visible()
    if salt:
        if not control(phone, "A salt of your own").is_visible():
            phone.get_by_text("Use my own salt").click()
        control(phone, "A salt of your own").fill(salt)
    phone.wait_for_timeout(650)
    press(phone, "Roll it here")


def roll_here(phone, salt=None):
    """What it came to."""
    press_roll(phone, salt)
    total = int(phone.locator(".rolled h2").inner_text().split()[-1])
    press(phone, re.compile("^(Done|On to the next roll)$"))
    return total


def slip_of(phone):
    """The name of its file."""
    press(phone, "Me")
    with phone.expect_download() as download:
        phone.locator(".mine").get_by_role("button", name="Save my slip").click()
    download.value.save_as(name := f"{uuid.uuid4().hex}.json")
    return name

"""Takes the manual's pictures from the demo's campaign: python tests/pictures.py"""

import re
import tempfile
from base64 import b64encode
from contextlib import chdir
from pathlib import Path

import browsers
from gestures import OWN_DIE, choose, control, enter, pick, press, top
from playwright.sync_api import sync_playwright
from serving import Served

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WINDOW = (1366, 860)


def picture(page, name=None, of=None):
    page.mouse.move(0, 0)
    page.wait_for_timeout(800)
    return (of or page).screenshot(path=name and IMAGES / f"{name}.png")


def the_board(gm):
    pick(gm, "Borin")
    gm.keyboard.type("7")
    picture(gm, "board")


def the_story(gm):
    press(gm, "Story")
    gm.get_by_text("Hand hewn off").first.click()
    choose(gm, "Ogre hits Zoë")
    picture(gm, "story")
    press(gm, "Correct…")
    control(gm, "Damage (was 19)").fill("9")
    control(gm, "Why, for the record").fill("Resistance from the ring")
    picture(gm, "correction", top(gm))


def the_phones(zoe, bo, sheet):
    shots = [picture(zoe), picture(bo)]
    enter(bo, OWN_DIE, "7")
    press(bo, "Done")
    bo.locator(".lately").get_by_text("Why?").click()
    shots.append(picture(bo))
    images = "".join(f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in shots)
    sheet.set_content(f'<p style="display: inline-flex; gap: 14px">{images}</p>')
    picture(sheet, "phones", sheet.locator("p"))


def the_page(gm):
    press(gm, re.compile("^Campaign"))
    with gm.expect_download() as download:
        press(gm, "The players' page")
    download.value.save_as("party.html")
    gm.goto(Path("party.html").absolute().as_uri())
    picture(gm, "report")


def take_all(browser, site):
    def window(who=None, size=WINDOW, scheme="light"):
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme=scheme)
        if who:
            page.goto(site.link(who))
        return page

    the_board(window("gm"))
    the_story(window("gm"))
    the_page(window("gm", (1240, 1000)))
    the_phones(*(window(who, browsers.PHONE, "dark") for who in ("Zoë", "Bo")), window())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), sync_playwright() as playwright:
        demo = Served("demo", "--serve")
        try:
            take_all(browsers.launch(playwright), demo)
        finally:
            demo.stop()

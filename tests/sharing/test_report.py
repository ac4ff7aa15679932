import random
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from tabletop import Table

HOSTILE = "</script><img src=x onerror=alert(1)>{{7*7}}<!--" + "W" * 50
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@contextmanager
def opened(browser, table, flags="", **settings):
    """On a phone, offline. It must stay inside the screen and leave the console clean."""
    table.play(f"report --out page.html {flags}")
    page = browser.new_page(viewport={"width": 375, "height": 700}, offline=True, **settings)
    noise = []
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, lambda happening: noise.append(happening))
    page.goto(Path("page.html").absolute().as_uri())
    yield page
    if settings.get("java_script_enabled", True):
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert noise == []
    page.close()


def marks(page):
    script = "ps => ps.map(p => [p.dataset.region, p.querySelector('title').textContent])"
    found = page.eval_on_selector_all("#party path:has(title)", script)
    return {region: title.split(": ")[1] for region, title in found}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_slider_moves_the_whole_page_through_the_sessions(browser, mara, scheme):
    mara.play("miss mara", "session end", "hit mara 3 --location 76 --save 2", "session end")
    mara.play("tick 1w")
    with opened(browser, mara, color_scheme=scheme) as page:
        assert (page.inner_text("#moment"), marks(page)) == ("Now", {"left-knee": "scar"})
        page.fill("#slider", "1")
        assert marks(page) == {"left-knee": "hurt"}
        assert all(fact in page.inner_text("#party") for fact in ("10/13", "heals in 3 days"))
        page.click("#earlier")
        assert (page.inner_text("#moment"), marks(page)) == ("Session 1", {})
        assert "knee" not in page.text_content("#party")
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(paper[4:].split(",")[0]) < 128) == (scheme == "dark")


@pytest.mark.parametrize("rules", ["spycraft", "living-and-dying"])
def test_every_location_has_its_place_and_the_left_is_on_the_readers_right(browser, rules):
    table = Table("parts.db", rules)
    parts = table.campaign.vocabulary().parts
    stats = "vitality=1 wounds=1" if rules == "spycraft" else ""
    table.say(
        "run -",
        "".join(f"add {p} {stats}\nruling {p} --location {p} --condition sore\n" for p in parts),
    )
    with opened(browser, table) as page:
        for part, card in zip(parts, page.query_selector_all("article"), strict=True):
            figure, mark = (
                card.query_selector(s).bounding_box() for s in (".figure", ".figure .hurt")
            )
            offset = mark["x"] + mark["width"] / 2 - figure["x"] - figure["width"] / 2
            side = "left" if offset > 2 else "right" if offset < -2 else None
            assert side == next((s for s in ("left", "right") if part.startswith(s)), None), part


def test_lost_parts_are_marked(browser, living):
    living.play("add Vera", "hit vera 11 --location right-knee")
    with opened(browser, living) as page:
        assert marks(page) == {
            f"right-{part}": "lost" for part in ("knee", "calf", "ankle", "foot")
        }


def test_an_injury_is_on_the_page_years_later_with_its_story_and_its_aid(browser, wren):
    wren.play("calendar set gregorian --today 1984-02-28", "session start")
    wren.play("ruling wren --location left-hand --lost --name Forfeit --story 'For theft'")
    wren.play("injure wren --row rattled", "aid wren left-hand 'a hook'", "session end", "tick 10y")
    with opened(browser, wren) as page:
        assert marks(page) == {f"left-{part}": "lost" for part in ("hand", "finger", "thumb")}
        page.click("article summary")
        for fact in ("Rattled", "For theft", "With a hook", "Session 1, 28 February 1984"):
            assert fact in page.inner_text("article")


def test_names_and_notes_stay_text(browser):
    table = Table("hostile.db", "living-and-dying", HOSTILE)
    table.play(f"session start '{HOSTILE}'", f"add '{HOSTILE}'")
    table.play(f"ruling '</' --condition '{HOSTILE}' --note '{HOSTILE}'")
    with opened(browser, table, "--gm") as page:
        page.click("article summary")
        assert page.inner_text("h1") == page.inner_text("article h2") == HOSTILE
        assert f"Note: {HOSTILE}" in page.inner_text("article") and not page.query_selector("img")


def test_without_scripts_it_still_shows_how_things_stand(browser, mara):
    mara.play("hit mara 3 --location 76 --save 2")
    with opened(browser, mara, java_script_enabled=False) as page:
        assert "wounds 10/13" in page.inner_text("main")


def test_npcs_and_notes_are_absent_from_the_players_source(mara):
    mara.play(
        "add Boss vitality=43219 wounds=87659 --npc", "hit boss 5 --critical --location 8 --save 2"
    )
    mara.play("hit mara 3 --by boss --location 76 --save 2 --note SECRET")
    mara.play("report --out players.html", "report --out gm.html --gm")
    for secret in ("Boss", "43219", "87659", "SECRET"):
        assert (
            secret in Path("gm.html").read_text() and secret not in Path("players.html").read_text()
        )
    assert "--yes" in mara.refuses("report --out gm.html")


def test_five_hundred_sessions_stay_under_two_megabytes(spy):
    campaign, roll = spy.campaign, random.Random(5).randint
    party = ["Al", "Bo", "Cy", "Di", "Ed"]
    with campaign.transaction():
        for name in party:
            campaign.add(name, {"vitality": 5, "wounds": 30, "fort": 8})
        for _ in range(500):
            for name in party:
                if (
                    campaign.hit(name, roll(6, 12), location=roll(1, 100), save=roll(1, 20))
                    .hits[0]
                    .injury
                    and campaign.sheet(name).bleeding
                ):
                    campaign.treat(name)
            campaign.end_session()
            campaign.tick("1w")
    campaign.report("page.html", gm=True)
    assert Path("page.html").stat().st_size < 2_000_000

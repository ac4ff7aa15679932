import random
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from browsers import CONTRAST, installed, listen
from tabletop import Table, prose

HOSTILE = "</script><img src=x onerror=alert(1)>{{7*7}}<!--" + "W" * 50


@contextmanager
def opened(browser, table, flags="", **settings):
    """On a phone. It must fetch nothing, stay inside the screen and leave the console clean."""
    table.play(f"report --out page.html {flags}")
    page = browser.new_page(viewport={"width": 375, "height": 720}, **settings)
    noise = listen(page)
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or noise.append(sent))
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
        for fact in ("Rattled", "For theft", "with a hook", "Session 1, 28 February 1984"):
            assert fact in page.inner_text("article")


@pytest.fixture
def five(spy):
    """Two sessions. The cards above the last grow in the second, and Flo joins only then."""
    spy.play(
        "add Al vitality=0 wounds=40",
        *(f"add {n} vitality=0 wounds=40" for n in ("Bo", "Cy", "Di", "Ed")),
    )
    spy.play("miss al", "session end", "add Flo vitality=0 wounds=1500")
    spy.play(
        "hit al,bo,cy,ed 1 1 --location 8,76,8,76,8,76,8,76 --save 1,1,1,1,1,1,1,1", "session end"
    )
    return spy


def top_of(page, name):
    return page.locator("article", has=page.get_by_role("heading", name=name)).bounding_box()["y"]


@pytest.mark.parametrize("name", ["Ed", "Flo"])
def test_on_a_phone_the_card_being_read_stays_put(browser, five, name):
    with opened(browser, five) as page:
        page.select_option("#jump", label=name)
        top = top_of(page, name)
        assert 0 < top - page.locator("nav").bounding_box()["height"] < 20
        for button in ("#earlier", "#later"):
            page.click(button)
            assert top_of(page, name) == pytest.approx(top, abs=1)


def test_in_firefox_too_the_card_stays_put_and_printing_opens_the_records(five, firefox):
    five.play("report --out page.html")
    firefox.open_on_a_phone("page.html")
    tops, width, opened = firefox.run(
        """() => {
          const top = () => document.getElementById("character-4").getBoundingClientRect().top;
          jump.value = "character-4";
          jump.dispatchEvent(new Event("change"));
          const tops = [top(), (earlier.click(), top()), (later.click(), top())];
          dispatchEvent(new Event("beforeprint"));
          const opened = document.querySelectorAll("article details[open]").length;
          return [tops, document.documentElement.scrollWidth, opened];
        }""",
    )
    assert tops == pytest.approx([tops[0]] * 3, abs=1) and 0 < tops[0] < 150
    assert width <= 390 and opened == 6


def test_after_back_the_thumb_and_the_page_agree(browser, five):
    with opened(browser, five) as page:
        page.click("#earlier")
        page.goto("data:text/html,elsewhere")
        page.go_back(wait_until="commit")
        page.wait_for_selector("article")
        page.wait_for_function("() => moment.textContent === `Session ${Number(slider.value) + 1}`")


def test_printed_it_is_a_sheet_for_each_character(browser, five):
    with opened(browser, five, color_scheme="dark") as page:
        page.pdf(path="party.pdf", format="A4")
    *pages, _ = subprocess.check_output(
        [installed("pdftotext"), "party.pdf", "-"], text=True
    ).split("\f")
    for name, sheet in zip(["Al", "Bo", "Cy", "Di", "Ed", "Flo"], pages, strict=True):
        assert name in sheet.split("\n") and "Bleeding" in sheet and "Go to" not in sheet
        assert ("not healed" in sheet) == (name in ("Al", "Bo", "Cy", "Ed"))
        assert ("Left" in sheet.partition("LIFETIME")[0]) == ("not healed" in sheet)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(browser, five, scheme):
    five.play(
        "ruling di --bleed 1",
        "ruling ed --dead",
        "recover cy left-knee",
        "recover cy left-shoulder",
    )
    with opened(browser, five, color_scheme=scheme) as page:
        assert page.evaluate(CONTRAST) >= 4.5


def test_it_counts_down_and_shows_what_is_owed(browser, spy):
    spy.play("add Vera vitality=0 wounds=11", "hit vera 13 --critical --location 93 --save 1")
    spy.play("add Bo vitality=0 wounds=9", "ruling bo --bleed 1", "hit bo 1 --location later")
    with opened(browser, spy) as page:
        vera, bo = map(prose, page.locator("article").all_inner_texts())
        assert "dead in 48 seconds" in vera and "if they live, heals in 13 days" in vera
        assert bo.startswith("Bo bleeding") and "the location for #6" in bo


def test_the_dead_have_a_cause_and_no_future(browser, living):
    living.play("add Vera hp=40", "hit vera 4 --location head", "hit vera 9 --location 41")
    living.play("hit vera 11 --location neck --note SNIPER", "session end", "ruling vera --alive")
    with opened(browser, living, "--gm") as page:
        page.click("article summary")
        assert "A death, overruled" in page.inner_text("article")
        page.click("#earlier")
        card = prose(page.inner_text("article"))
        assert "(a hit to the neck)" in card and "note: SNIPER" in card and "overruled" not in card
        assert "A hit to the head Session 1, day 1 4 damage" in card
        assert "HEALING" not in card and not page.is_visible(".bar")


def test_names_and_notes_stay_text(browser):
    table = Table("hostile.db", "living-and-dying", HOSTILE)
    table.play(f"session start '{HOSTILE}'", f"add '{HOSTILE}'")
    table.play(f"ruling '</' --condition '{HOSTILE}' --note '{HOSTILE}'")
    with opened(browser, table, "--gm") as page:
        page.click("article summary")
        assert page.inner_text("h1") == page.inner_text("article h2") == HOSTILE
        assert f"note: {HOSTILE}" in page.inner_text("article") and not page.query_selector("img")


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


def test_a_bar_of_the_timeline_leads_to_its_session_and_its_record(browser, five):
    five.play("session start", "tick 1w", "session end")
    with opened(browser, five) as page:
        page.locator('#timeline .lane[data-name="Ed"] .span').first.click()
        assert page.inner_text("#moment") == "Session 2"
        assert 0 < top_of(page, "Ed") - page.locator("nav").bounding_box()["height"] < 20
        assert page.locator("article", has_text="Ed").locator("details[open]").count() == 1


@pytest.fixture
def veteran(five):
    """Al's record runs to several screens and pages. Di is dead, and has been dismissed."""
    scars = (f"ruling al --name 'Scar number {n}' --story 'From a duel'" for n in range(45))
    five.play("session start", *scars, "ruling di --dead", "dismiss di", "session end")
    return five


def test_deep_in_a_record_its_name_is_in_sight_and_stays_when_the_record_is_shorter(
    browser, veteran
):
    with opened(browser, veteran) as page:
        page.locator("article summary").first.click()
        page.get_by_text("Scar number 3", exact=True).last.scroll_into_view_if_needed()
        for _ in range(3):
            edge = page.locator("nav").bounding_box()["height"]
            top = "y => document.elementFromPoint(40, y).closest('.head')?.innerText ?? ''"
            assert page.evaluate(top, edge + 32).startswith("Al")
            page.evaluate("earlier.click()")


def test_the_dead_and_dismissed_are_listed_and_printed_and_each_page_has_its_name(browser, veteran):
    with opened(browser, veteran) as page:
        page.pdf(path="party.pdf", format="A4")
        page.select_option("#jump", label="Di, dead")
        assert 0 < top_of(page, "Di") - page.locator("nav").bounding_box()["height"] < 20
    text = subprocess.check_output([installed("pdftotext"), "party.pdf", "-"], text=True)
    names = [
        {*sheet.split("\n")} & {"Al", "Bo", "Cy", "Di", "Ed", "Flo"}
        for sheet in text.split("\f")[:-1]
    ]
    assert names[:2] == [{"Al"}, {"Al"}] and {"Di"} in names and all(names)


def test_with_a_calendar_a_phone_shows_the_whole_title_and_date(browser, mara):
    mara.play("calendar set gregorian --today 1984-09-26", "session start 'The long dead drop'")
    with opened(browser, mara) as page:
        cut = "n => n.scrollWidth > n.clientWidth || n.getBoundingClientRect().right > innerWidth"
        assert [page.eval_on_selector(each, cut) for each in ("#moment", "#clock")] == [False] * 2
        assert page.inner_text("#clock").startswith("Wednesday 26 September 1984")


def test_the_gms_copy_has_every_note_and_the_players_none(browser, mara):
    mara.play("session start --note N1", "tick 1h --note N2", "miss mara --note N3")
    mara.play("amend 4 --span 2h --note N4 --yes", "void 5 --note N5", "dispute 4 --note N6")
    mara.play("resolve 4 --note N7", "undo --note N8", "session end --note N9")
    with opened(browser, mara, "--gm") as page:
        assert re.findall(r"N\d", page.inner_text("#notes")) == [f"N{n}" for n in range(9, 0, -1)]
    mara.play("report --out players.html")
    assert not re.search(r'"N\d"', Path("players.html").read_text())


def test_a_reload_comes_back_to_the_same_session(browser, five):
    with opened(browser, five) as page:
        page.click("#earlier")
        page.wait_for_function("() => history.state?.frame === 0")
        page.reload()
        assert page.inner_text("#moment") == "Session 1"

"""What the GM's board puts first, in Chromium."""

import pytest
from browsers import LAPTOP
from tabletop import Table

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 20_000  # milliseconds


@pytest.fixture
def board(window, serve):
    return lambda table: window(serve(table), "gm", LAPTOP)


def check_bars(page, name, bars):
    tile = page.locator(".tile", has=page.get_by_text(name, exact=True))
    expect(tile.locator(".pool")).to_have_text(bars, use_inner_text=True, timeout=PATIENCE)


def test_whoever_dies_soonest_is_on_top_and_a_tile_shows_both_of_two_pools(board):
    table = Table("party.db", "spycraft")
    table.play(*(f"add {name} vitality=5 wounds=12" for name in ("Al", "Bo", "Cy", "Di")))
    table.play("ruling al --fatal-in 10m", "ruling bo --fatal-in 3h", "ruling di --fatal-in 90s")
    table.play("hit al 2 --critical --location none", "edit bo vitality=0")
    page = board(table)
    in_danger = page.get_by_role("list", name="In danger").locator("b")
    expect(in_danger).to_have_text(["Di", "Al", "Bo"], timeout=PATIENCE)
    check_bars(page, "Al", ["vitality 5/5", "wounds 10/12"])
    check_bars(page, "Bo", ["wounds 12/12"])

    table.play("treat di", "ruling cy --fatal-in 1h")
    expect(in_danger).to_have_text(["Al", "Cy", "Bo"], timeout=PATIENCE)


def test_of_many_pools_a_tile_shows_the_two_with_the_least_share_left(board):
    """Ketta's arm has the fewest points left, and her abdomen has lost more than her arm."""
    table = Table("party.db", "d100-locations")
    table.play("add Ketta con=14 siz=13", "add Orm con=14 siz=13")
    table.play("hit ketta 1 4 5 3 --location right-leg,abdomen,chest,left-arm")
    table.play("hit orm 1 --location head")
    page = board(table)
    check_bars(page, "Ketta", ["chest hp 3/8", "left arm hp 2/5"])
    check_bars(page, "Orm", ["head hp 5/6"])

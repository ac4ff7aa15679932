"""Whatever changes the rules, or cannot be undone, says what it will do and asks first."""

import re
from pathlib import Path

import pytest
from casts import cast_for
from gestures import control, expect, is_done, press, tile, top
from tabletop import Table

TABLE = "d4,Injury,Duration\n1-3,Sprained ankle,3 days\n4,Lose an eye,permanent\n"


@pytest.fixture
def table():
    return cast_for("5e")


@pytest.fixture
def gm(board, table):
    page = board(table)
    press(page, "Campaign")
    return page


def upload(page, text=TABLE):
    Path("Bad luck.csv").write_text(text)
    press(page, "Upload a table…")
    page.locator("#file").set_input_files("Bad luck.csv")


def use_it(page):
    press(page, "Use this table…")
    expect(top(page)).to_contain_text("This is what would change")
    press(page, "Confirm")
    is_done(page)


def injuries(table, line):
    return [each["name"] for each in table.play(line)["injuries"]]


def owed(table, name):
    return [each.what for each in table.sheet(name).owed]


def test_with_nothing_ticked_an_upload_replaces_nothing_and_is_rolled_only_on_request(table, gm):
    upload(gm)
    expect(top(gm).get_by_role("row", name="1-3 Sprained ankle")).to_be_visible()
    expect(top(gm)).to_contain_text(re.compile("replaces nothing.*only when you ask"))
    use_it(gm)
    expect(gm.locator(".result")).to_contain_text('"Bad luck" replaces nothing')
    expect(gm.locator(".panel", has_text="The rules").first).to_contain_text("Fifth edition")
    assert injuries(table, "hit Bo 12 --rolls 12,2") == ["Jammed fingers"]
    assert owed(table, "Bo") == []
    assert injuries(table, "injure Ila --table 'bad luck' --roll 4") == ["Lose an eye"]


def test_a_table_for_going_down_spares_goblins_and_heeds_the_games_option(table, gm):
    upload(gm)
    expect(top(gm)).to_contain_text("only when you ask")
    press(gm, "On going down")
    expect(top(gm)).to_contain_text("It is rolled on going down, never for foes")
    use_it(gm)
    table.play("rules set npcs_die=false", "hit Goblin-1 7")
    assert owed(table, "Goblin-1") == []
    assert "Lose an eye" in injuries(table, "hit Bo 12 --rolls 12,2,4")
    table.play("rules set injury_when_down=false", "hit Ila 12")
    assert owed(table, "Ila") == []


def test_a_table_replaces_the_games_own_only_when_that_is_picked(table, gm):
    upload(gm)
    control(gm, "It goes").select_option(label="In place of lasting injuries")
    expect(top(gm)).to_contain_text('replaces "lasting injuries"')
    use_it(gm)
    assert injuries(table, "hit Bo 12 --rolls 4") == ["Lose an eye"]


def test_a_file_that_holds_no_table_says_why(table, gm):
    upload(gm, "Shopping\nmilk\n")
    expect(top(gm).get_by_role("alert")).to_contain_text("table")
    expect(top(gm)).not_to_contain_text("/")


def test_changing_the_game_shows_who_could_be_hit_no_more_and_asks(table, gm):
    before = table.campaign.events
    press(gm, "Change the game…")
    top(gm).get_by_text("Cairn", exact=True).click()
    press(gm, "Change the game")
    warning = "cannot be hit until given STR, DEX and WIL"
    expect(top(gm)).to_contain_text(warning)
    expect(top(gm)).to_contain_text("no use for temporary hit points")
    expect(top(gm)).to_contain_text('"lasting injuries" is left behind')
    assert table.campaign.events == before
    press(gm, "Confirm")
    expect(gm.locator(".result")).to_contain_text(warning)


def test_ending_a_session_asks_first_and_keeps_the_latest_ten_backups(table, gm):
    Path("backups").mkdir()
    for n in range(10, 21):
        Path(f"backups/cast-2001-01-{n}-120000-session-{n}.db").touch()
    Path("backups/mine.db").touch()
    table.play("hit Bo 3")
    press(gm, "End session")
    expect(top(gm)).to_contain_text("cannot be undone")
    gm.keyboard.press("Enter")
    assert table.campaign.sessions()[0].open
    press(gm, "End the session")
    expect(top(gm)).to_contain_text("A backup is in the folder backups")
    *kept, latest, mine = sorted(Path("backups").glob("*.db"))
    assert (len(kept), kept[0].stem[-2:], mine.name) == (9, "12", "mine.db")
    assert Table(latest).points("Bo", "hp") == 9
    expect(gm.locator(".panels")).to_contain_text(f"The latest is {latest.name}")


def test_a_backup_that_fails_says_so(table, gm):
    Path("backups").write_text("in the way")
    table.play("hit Bo 3")
    press(gm, "End session")
    press(gm, "End the session")
    expect(top(gm).locator(".warning")).to_contain_text("No backup was written")
    press(gm, "Close")
    gm.route("**/api/download/*", lambda route: route.abort())
    press(gm, "A backup")
    expect(top(gm)).to_contain_text("That did not go through")


@pytest.mark.parametrize("line", ["dismiss Bo", "edit Bo --npc"])
def test_the_link_of_a_player_who_has_left_can_be_revoked(table, serve, window, line):
    site = serve(table)
    table.play(line)
    gm, phone = window(site, "gm", (1366, 650)), window(site, "Bo")
    press(gm, "Party")
    tile(gm, "Bo").get_by_role("button", name="Revoke").click()
    expect(top(gm)).to_contain_text("It stops working at once")
    assert site.ask("Bo", "screen").status == 200
    press(gm, "Revoke")
    expect(phone.locator("main")).to_contain_text("no longer does")
    assert site.ask("Bo", "screen").status == 401


def test_an_upload_says_what_would_keep_it_from_working(gm):
    upload(gm, "d2,Injury,Effect\n1,Broken arm,-2 attacks\n2,Bruise,\n")
    expect(top(gm)).to_contain_text("kept as words alone")
    press(gm, "On a critical")
    expect(top(gm)).to_contain_text("It is not rolled on a critical until you turn on")


def test_a_table_of_places_keeps_what_the_game_knows_of_its_parts(board):
    table = cast_for("d100-locations")
    gm = board(table)
    press(gm, "Campaign")
    upload(gm, "Roll,Location\n1-5,Chest\n6,Head\n")
    control(gm, "Its rows are").select_option("locations")
    expect(top(gm)).to_contain_text('replaces "humanoid"')
    use_it(gm)
    table.play("add Cy con=14 siz=13")
    assert {key: pool.max for key, pool in table.sheet("Cy").pools.items()} == {
        "hp.chest": 8,
        "hp.head": 6,
    }

"""Files that come and go by the screens, and the buttons that post."""

import re
from pathlib import Path

from gestures import (
    answers_lost,
    button,
    control,
    double_click,
    expect,
    is_done,
    press,
    shows,
    tile,
    top,
)
from other_tools import actor, moors, rat, save
from stand_in import TOKEN
from tabletop import Table


def choose_files(page, *names):
    with page.expect_file_chooser() as chooser:
        press(page, re.compile("^Choose a"))
    chooser.value.set_files(names)


def test_a_party_comes_in_from_several_files_each_with_its_preview(board):
    table = Table("t.db", "5e")
    Path("party.csv").write_text("Name;Max HP;Player\n<b>Ada</b>;30;Sam\nBo;12;Kim")
    page = board(table)
    press(page, "Add to the party")
    press(page, "From a file…")
    choose_files(page, "party.csv", save("oda.json", actor()), save("rat.json", rat()))
    expect(top(page)).to_contain_text("<b>Ada</b> and Bo join")
    expect(top(page)).to_contain_text('Skipped 1 column: "Player"')
    assert table.campaign.events == 1
    double_click(page, button(page, "Add"))
    expect(top(page)).to_contain_text("does not have Oda's maximum hit points")
    control(page, re.compile("^Hit points")).fill("44")
    expect(top(page)).to_contain_text("Oda joins: hit points 31/44")
    press(page, "Add")
    control(page, "How many").fill("2")
    expect(top(page)).to_contain_text("Rat-1 to Rat-2 join")
    with answers_lost(page, "arrive"):
        press(page, "Add")
    press(page, "Send it again")
    is_done(page)
    names = [each.name for each in table.campaign.status().characters]
    assert names == ["<b>Ada</b>", "Bo", "Oda", "Rat-1", "Rat-2"]


def test_a_file_that_was_mended_can_be_chosen_again(board):
    page = board(Table("t.db", "5e"))
    press(page, "Party")
    press(page, "Add from a file…")
    for cell, said in (("ten", "line 2: hit points must be a whole number"), ("10", "Ada joins")):
        Path("party.csv").write_text(f"Name,HP\nAda,{cell}")
        choose_files(page, "party.csv")
        expect(top(page)).to_contain_text(re.compile(said, re.IGNORECASE))


def test_a_character_is_saved_from_one_campaign_and_added_to_the_next(board):
    old = Table("old.db", "5e", "The Mill")
    old.play(
        "add Ila hp=20", "hit ila 3", "ruling ila --name Limp", "ruling ila --name Hush --secret"
    )
    page = board(old)
    press(page, "Party")
    press(page, "Save as a file…")
    with page.expect_download() as download:
        press(page, re.compile("^For their player"))
    download.value.save_as(name := download.value.suggested_filename)
    page = board(Table("new.db", "hit-points"))
    press(page, "Party")
    press(page, "Add from a file…")
    choose_files(page, name)
    expect(top(page)).to_contain_text("Skipped: Constitution modifier 0")
    press(page, "Add")
    shows(page, "Ila", r"17 ?/ ?20")
    tile(page, "Ila").get_by_role("button", name="Sheet").click()
    expect(top(page)).to_contain_text("In The Mill")
    expect(top(page)).not_to_contain_text("Hush")


def test_a_calendar_is_shown_before_it_is_set(board):
    page = board(Table("t.db", "injuries-only"))
    press(page, "Campaign")
    press(page, "Upload one…")
    choose_files(page, save("moors.json", {"calendars": [moors()]}))
    expect(top(page)).to_contain_text("Moot (0 days, or 1 in a leap year, outside the week)")
    expect(top(page)).to_contain_text("its moons")
    control(page, "The date in the game now").fill("Bonfire 804")
    press(page, "Use this calendar")
    expect(page.locator("#now")).to_contain_text("Bonfire 804")


def test_each_button_posts_once_and_says_what_came_of_it(board, discord):
    table = Table("t.db", "hit-points")
    page = board(table)
    press(page, "Start session")
    press(page, "Start")
    double_click(page, button(page, "Post to Discord"))
    expect(top(page)).to_contain_text("The commitment was posted to Discord.")
    press(page, "On to the game")
    press(page, "End session")
    press(page, "End the session")
    discord.answers = [(404, {}, {})]
    press(page, "Post to Discord")
    expect(top(page)).to_contain_text("The recap was not posted.")
    with answers_lost(page, "post"):
        press(page, "Try again")
    press(page, "Send it again")
    expect(top(page)).to_contain_text("The recap was posted to Discord.")
    page.keyboard.press("Escape")
    press(page, "Campaign")
    press(page, "The receipt…")
    press(page, "Post to Discord")
    expect(top(page)).to_contain_text("The receipt was posted to Discord.")
    assert len(discord.messages) == 3 and table.campaign.receipt() in discord.messages[2]


def test_an_address_is_saved_and_never_shown_again(board):
    page = board(Table("t.db", "hit-points"))
    press(page, "Campaign")
    press(page, "Save an address…")
    for host, said in (
        ("example.org", "not the address of a Discord"),
        ("discord.com", "An address is saved"),
    ):
        control(page, "The webhook's address").fill(f"https://{host}/api/webhooks/1/{TOKEN}")
        press(page, "Save")
        expect(page.locator("body")).to_contain_text(said)
    assert TOKEN not in page.content()

"""A correction's one dialog, in Chromium."""

import re

import pytest
from browsers import LAPTOP
from casts import STATS, cast_for
from gestures import (
    OWN_DIE,
    answers_lost,
    button,
    choose,
    confirm,
    control,
    enter,
    expect,
    is_done,
    line,
    press,
    top,
)
from tabletop import HOUR, Table

DAMAGE, REASON = re.compile("^Damage"), "Why, for the record"
LOCATION, SAVE = re.compile("^Location on Bo"), re.compile("^Bo's Fortitude")


@pytest.fixture
def party(tmp_path):
    """Action 4 is the hour that passed."""
    table = Table(tmp_path / "party.db", "spycraft", "--set", "dice=table")
    table.play("add Bo vitality=10 wounds=12 fort=2", "session start", "tick 1h")
    return table


def story_of(table, board):
    page = board(table)
    press(page, "Story")
    press(page, "What mattered")
    return page


def after(page, name="Bo"):
    return page.locator(f'.foreseen[aria-busy="false"] [data-name="{name}"] .after')


def forget_a_hit(page, damage, *dice):
    choose(page, "Time passes")
    for name in ("Add before it…", "Hit"):
        press(page, name)
    top(page).get_by_role("group", name="Who", exact=True).get_by_role("button", name="Bo").click()
    control(page, DAMAGE).fill(damage)
    for label, total in zip((LOCATION, SAVE), dice, strict=False):
        control(page, label).fill(total)


def test_dice_are_asked_for_in_place_and_the_preview_shows_the_scar_that_lands(party, board):
    gm = story_of(party, board)
    forget_a_hit(gm, "21", "760")
    expect(top(gm)).to_contain_text("cannot come up on d100")
    control(gm, LOCATION).fill("76")
    expect(top(gm)).to_contain_text("A die is needed")
    enter(gm, SAVE, "2")
    expect(after(gm)).to_contain_text(re.compile("1 / 12.*for good: left knee"))
    expect(gm.get_by_role("dialog")).to_have_count(1)
    assert party.sheet("Bo").injuries == []
    confirm(gm)
    expect(gm.locator(".headline")).to_contain_text("Bo is hit for 21")
    assert party.sheet("Bo").injuries[0].for_good and gm.noise == []


def test_a_die_left_to_the_ledger_warns_of_death_and_the_answer_tells_what_happened(party, board):
    gm = story_of(party, board)
    forget_a_hit(gm, "21", "35", "")
    press(gm, "The ledger rolls them")
    expect(top(gm)).to_contain_text("It could kill Bo")
    expect(after(gm)).to_contain_text("Not known until the ledger has rolled")
    press(gm, "Confirm")
    expect(top(gm)).to_contain_text("This is what happened")
    [_, save] = party.campaign.why(5).dice
    expect(top(gm)).to_contain_text(f"Fortitude {save.total}")


def test_a_write_meanwhile_is_told_and_confirm_waits_until_that_is_read(party, board):
    gm = story_of(party, board)
    forget_a_hit(gm, "12", "76", "20")
    expect(after(gm)).to_contain_text("10 / 12")
    party.play("hit bo 9 --location 76 --save 20")
    before = party.campaign.events
    expect(top(gm).locator(".callout").get_by_text("Bo takes 9")).to_be_in_viewport()
    for _ in range(2):
        button(gm, "Confirm").click(force=True)
    expect(after(gm)).to_contain_text("2 / 12")
    assert party.campaign.events == before
    press(gm, "I have read this")
    confirm(gm)
    assert party.points("Bo") == 2


def test_a_lost_answer_to_confirm_is_sent_again_and_lands_once(party, board):
    gm = story_of(party, board)
    forget_a_hit(gm, "3")
    with answers_lost(gm, "hit"):
        press(gm, "Confirm")
    press(gm, "Send it again")
    is_done(gm)
    assert [each.kind for each in party.campaign.log()].count("hit") == 1


def test_the_main_field_comes_first_and_takes_a_burst_and_enter_does_not_confirm(party, board):
    hit = party.act("hit bo 3")
    gm = story_of(party, board)
    choose(gm, "Bo is hit")
    press(gm, "Correct…")
    expect(control(gm, "Damage (was 3)")).to_be_focused()
    gm.keyboard.type("4 6\n")
    expect(after(gm)).to_contain_text("0 / 10")
    gm.keyboard.press("Enter")
    control(gm, REASON).fill("It was a burst")
    assert party.points("Bo", "vitality") == 7
    confirm(gm)
    why = party.campaign.why(hit)
    assert (why.command, why.revisions[-1].note) == ("hit Bo 4 6", "It was a burst")


def test_what_is_no_longer_possible_is_named_and_the_gravest_is_in_sight(party, board):
    party.play("hit bo 12 --location 76 --save 2", "aid bo left-knee 'a brace'")
    party.play(*(f"ruling bo --name 'Ache {n}' --because 5" for n in range(14)))
    gm = story_of(party, board)
    choose(gm, "Bo is hit")
    press(gm, "Strike out…")
    expect(top(gm).locator(".on-the-way")).to_contain_text(
        re.compile("#6 Bo is given a braceThis is no longer possible")
    )
    expect(after(gm)).to_be_in_viewport()
    control(gm, REASON).fill("Wrong night")
    confirm(gm)
    press(gm, "Put back…")
    control(gm, REASON).fill("Right night")
    confirm(gm)
    assert [each.note for each in party.campaign.why(5).revisions[1:]] == [
        "Wrong night",
        "Right night",
    ]
    gm.locator("#undo").click()
    expect(gm.locator("#redo")).to_have_text("Redo: Put back #5: Bo is hit for 12")


def test_something_forgotten_goes_at_the_end_of_an_old_session(party, board):
    party.play("session end", "tick 1d", "session start")
    gm = story_of(party, board)
    press(gm, "Session 1")
    expect(control(gm, "Session")).to_have_value("3")
    press(gm, "+ Add something that you forgot, at the end of session 1")
    press(gm, "Give an injury")
    control(gm, "Who").select_option(label="Bo")
    control(gm, "What it is called").fill("Notched ear")
    confirm(gm)
    expect(line(gm, "Notched ear")).to_contain_text("added later")
    assert [each.kind for each in party.campaign.replay(1)] == ["tick", "ruling"]


@pytest.mark.parametrize("item", ["Undo it all", "Strike it all out"])
def test_a_whole_session_goes_after_a_preview(party, board, item):
    party.play("hit bo 4", "hit bo 2")
    gm = story_of(party, board)
    press(gm, "Undo all…")
    press(gm, re.compile(f"^{item}"))
    expect(after(gm)).to_contain_text("10 / 10")
    confirm(gm)
    assert (party.points("Bo", "vitality"), party.campaign.status().clock) == (10, 0)
    expect(gm.locator(".actions s")).to_have_count(3)
    if "Undo" in item:
        expect(gm.locator("#redo")).to_have_text("Redo: the whole session, 3 actions")


def test_a_span_a_switch_and_a_target_start_as_they_were_entered(party, board):
    party.play("add Cy vitality=10 wounds=12", "hit bo 2 --critical --location none")
    gm = story_of(party, board)
    choose(gm, "Time passes")
    press(gm, "Correct…")
    expect(control(gm, "How long (was 1 hour): unit")).to_have_value("hours")
    control(gm, "How long (was 1 hour): how many").fill("2")
    confirm(gm)
    choose(gm, "Bo is hit")
    press(gm, "Correct…")
    top(gm).get_by_text("Change something else").click()
    control(gm, "Critical").uncheck()
    control(gm, "Who").select_option(label="Cy")
    confirm(gm)
    assert party.campaign.status().clock == 2 * HOUR
    assert party.campaign.why(6).command == "hit Cy 2 --location none"


@pytest.mark.parametrize("game", STATS)
def test_every_actions_dialog_opens_with_nothing_changed(board, game):
    table = cast_for(game)
    table.play(
        "ruling Bo --name Ow --location left-hand --penalty climbing=-2 --for '1d4 days' --rolls 2"
    )
    table.play(
        "aid Bo left-hand 'a splint' --offset climbing=1", "edit Ila --name Ilse", "tick 90s"
    )
    if game != "injuries-only":
        table.play("hit Bo,Ilse 1 2 --by Goblin-1")
    table.play("roll d6 --by Bo --roll 3", "dismiss Goblin-2", "recall Goblin-2")
    gm = story_of(table, board)
    for action in table.campaign.log():
        gm.locator(".line", has_text=re.compile(f"#{action.action}$")).click()
        expect(gm.locator(".moment")).to_contain_text(f"After #{action.action}")
        press(gm, "Correct…")
        expect(top(gm).get_by_role("status")).to_have_text("Nothing is changed yet.")
        press(gm, "Cancel")
    assert gm.noise == []


LEFT_OWED = {
    "inserted": ["hit bo 21 --location 35 --save later --before 4 --yes"],
    "amended": [
        "undo",
        "hit bo 1",
        "tick 1h",
        "amend 6 --damage 21 --location 35 --save later --yes",
    ],
}


@pytest.mark.parametrize("lines", LEFT_OWED.values(), ids=LEFT_OWED)
@pytest.mark.parametrize("whose", ["gm", "Bo"])
def test_a_save_that_a_correction_left_owed_is_settled_in_the_past(
    party, serve, window, lines, whose
):
    """A crippled chest bleeds to death within the hour that followed."""
    party.play(*lines)
    site = serve(party)
    gm = window(site, "gm", LAPTOP)
    if whose == "gm":
        press(gm, "Save: roll owed")
        gm.keyboard.type("2\n")
    else:
        enter(window(site, "Bo"), OWN_DIE, "2")
        press(gm, "They rolled 2: see what it changes")
    expect(top(gm).locator(".after")).to_contain_text("is dead")
    assert party.sheet("Bo").status == "ok"
    confirm(gm)
    assert party.sheet("Bo").status == "dead" and party.campaign.verify().ok


def test_one_shot_of_several_has_only_its_own_dice_and_one_target(party, board):
    party.play("add Cy vitality=0 wounds=30", "add Di vitality=0 wounds=30")
    hit = party.act("hit cy,di 2d4 --rolls 7 --location 76,40 --save later,later")
    gm = story_of(party, board)
    choose(gm, "are hit")
    press(gm, "Correct…")
    expect(control(gm, "The damage dice (was 7)")).to_be_visible()
    control(gm, "Which shot").select_option("1")
    expect(top(gm).locator(".die-field label")).to_have_text([re.compile("Cy")] * 2)
    control(gm, DAMAGE).fill("3")
    confirm(gm)
    assert [party.points(name) for name in ("Cy", "Di")] == [27, 23]
    assert [owed.action for owed in party.sheet("Di").owed] == [hit]


def test_on_the_board_a_forgotten_hit_does_not_read_as_a_new_one(party, board):
    party.play("hit bo 3 --before 4 --yes")
    gm = board(party)
    expect(gm.locator(".told").first).to_contain_text("Added later, in session 1")
    expect(gm.locator("#undo")).to_contain_text("Added later")


def test_an_undone_correction_is_not_told_as_if_it_stood_and_keeps_its_dice(party, board):
    party.play("hit bo 12")
    thrown_away = party.act("settle bo 5")
    party.play("undo", "settle bo 76")
    gm = board(party)
    expect(gm.locator(".told", has_text="which is now")).to_have_count(1)
    gm.goto(f"{gm.url}?tab=story&action={thrown_away}")
    expect(gm.locator(".reasons")).to_contain_text(re.compile("undone.*location 5"))


def test_an_injury_that_would_heal_sooner_is_told_on_the_way(party, board):
    party.play("ruling bo --name Sprain --penalty all=-1 --for 2h --before 4 --yes")
    gm = story_of(party, board)
    choose(gm, "Time passes")
    press(gm, "Correct…")
    control(gm, "How long (was 1 hour): how many").fill("3")
    expect(top(gm).locator(".on-the-way")).to_contain_text("Bo's Sprain now ends here")
    gm.go_back()
    is_done(gm)
    assert party.campaign.status().clock == HOUR


def test_what_was_not_typed_over_follows_an_amendment_made_meanwhile(party, board):
    hit = party.act("add Cy vitality=10 wounds=12", "hit bo 3")
    gm = story_of(party, board)
    choose(gm, "Bo is hit")
    press(gm, "Correct…")
    control(gm, DAMAGE).fill("5")
    top(gm).get_by_text("Change something else").click()
    party.play(f"amend {hit} --target cy --damage 1")
    press(gm, "I have read this")
    expect(control(gm, "Who").locator("option:checked")).to_have_text("Cy")
    confirm(gm)
    assert party.campaign.why(hit).command == "hit Cy 5"


def test_putting_a_session_back_leaves_out_what_was_struck_by_itself(party, board):
    party.play("hit bo 1", "hit bo 2", "void 5 --yes", "void --session 1")
    gm = story_of(party, board)
    press(gm, "Undo all…")
    press(gm, re.compile("^Put it all back"))
    confirm(gm)
    assert (party.points("Bo", "vitality"), party.campaign.status().clock) == (8, HOUR)


def test_a_span_may_be_typed_with_its_unit(party, board):
    gm = story_of(party, board)
    choose(gm, "Time passes")
    press(gm, "Correct…")
    control(gm, "How long (was 1 hour): how many").fill("2 days")
    confirm(gm)
    assert party.campaign.status().clock == 48 * HOUR


def test_what_changes_on_the_way_is_told_beside_confirm_when_the_preview_is_out_of_sight(board):
    table = Table("t.db", "5e", "--set=injury_when_down=false")
    table.play("add Bo hp=9", "hit bo 9", "turn bo --rolls 2", "hit bo 3 --critical")
    table.play("ruling bo --alive", "heal bo 9")
    gm = story_of(table, board)
    choose(gm, "Bo is hit for 3")
    press(gm, "Correct…")
    top(gm).get_by_text("Change something else").click()
    control(gm, "Critical").uncheck()
    expect(top(gm).get_by_text("#5: Bo no longer dies here")).to_be_in_viewport()

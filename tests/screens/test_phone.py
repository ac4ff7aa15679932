"""Players keep their own characters, on their phones, in Chromium."""

import re

import pytest
from browsers import LAPTOP, SMALL_TARGETS
from gestures import (
    AMOUNT,
    DIE,
    OWN_DIE,
    button,
    choose,
    control,
    double_click,
    enter,
    expect,
    is_done,
    line,
    pick,
    press,
    press_roll,
    roll_here,
    shows,
    tile,
    top,
)
from tabletop import Table

PARTY = ("Ann", "Bo", "Cy")


@pytest.fixture
def party(tmp_path):
    options = ("dice=players", "players_enter=true", "injury_when_down=false")
    table = Table(tmp_path / "party.db", "5e", *(f"--set={each}" for each in options))
    table.play(*(f"add {name} hp=20 level=2 con=1" for name in PARTY), "add Ogre hp=50 --npc")
    table.play("session start")
    return table


def take(phone, amount, how="Take"):
    control(phone, AMOUNT).fill(str(amount))
    press(phone, how)
    expect(control(phone, AMOUNT)).to_have_value("")


def why(phone):
    phone.locator(".lately").get_by_role("link", name="Why?").click()
    return phone.locator('.scene[aria-busy="false"] .why')


def test_three_phones_take_damage_make_death_saves_spend_hit_dice_and_read_why(
    party, serve, window
):
    site = serve(party)
    gm, phones = window(site, "gm", LAPTOP), {name: window(site, name) for name in PARTY}
    party.play("edit Bo exhaustion=1")
    for name, phone in phones.items():
        take(phone, 20)
        shows(gm, name, "0 / 20")
        expect(gm.locator(".told").first).to_contain_text(f"Entered by {name}")
        expect(why(phone)).to_contain_text(f"Entered by {name}'s player")
    press(gm, "+ Round")
    expect(tile(gm, "Cy")).to_contain_text("their phone is asking")
    for name, phone in phones.items():
        expect(phone.locator(".asking")).to_contain_text(
            f"You need {12 if name == 'Bo' else 10} or more"
        )
        assert phone.evaluate(SMALL_TARGETS) == []
        total = roll_here(phone)
        press(phone, "Me")
        expect(why(phone)).to_contain_text(f"Your d20, rolled on this phone{total}")
        expect(phone.locator(".holds")).to_be_visible()
    expect(phones["Bo"].locator(".why")).to_contain_text("Exhaustion−2")  # noqa: RUF001
    for name, phone in phones.items():
        press(phone, "Me")
        take(phone, 3, "Heal")
        before = party.points(name, "hp")
        press(phone, "Hit die (2 left)")
        expect(phone.locator(".asking")).to_contain_text("Roll for hit die")
        total = roll_here(phone)
        assert party.points(name, "hp") == before + total + 1
        expect(button(phone, "Hit die (1 left)")).to_be_visible()
        expect(why(phone)).to_contain_text(f"modifier+1Regains {total + 1} hit points")
        expect(phone.locator(".why")).not_to_contain_text("ledger's roll")
    assert [each for page in (gm, *phones.values()) for each in page.noise] == []
    assert party.play("session end", "verify")["sessions"][0]["salted"] == 6


def test_an_entry_lands_once_can_be_taken_back_and_asks_before_it_kills(party, serve, window):
    ann = window(serve(party), "Ann")
    control(ann, AMOUNT).fill("6")
    press(ann, "fire")
    double_click(ann, button(ann, "Take"))
    expect(ann.locator(".lately")).to_contain_text("Ann takes 6 fire")
    assert party.points("Ann", "hp") == 14
    press(ann, "Take that back")
    shows(ann, "Ann", "20 / 20")
    expect(button(ann, "Take that back")).to_have_count(0)

    control(ann, AMOUNT).fill("60")
    press(ann, "Take")
    expect(top(ann)).to_contain_text("This would kill Ann.")
    press(ann, "Not now")
    expect(control(ann, AMOUNT)).to_have_value("60")
    assert party.sheet("Ann").status == "ok"
    press(ann, "Take")
    press(ann, "Confirm")
    expect(ann.locator(".lately")).to_contain_text("dies")
    party.play("undo")
    expect(ann.locator(".notice")).to_contain_text(re.compile("Status: dead.* → conscious"))
    expect(ann.locator(".lately")).not_to_contain_text("dies")

    press(ann, "Edit my numbers")
    expect(top(ann).get_by_label("Name")).to_have_count(0)
    enter(ann, "Level", "3")
    is_done(ann)
    expect(button(ann, "Hit die (3 left)")).to_be_visible()


def test_a_roll_takes_over_wherever_they_were_and_keeps_what_they_typed(party, serve, window):
    ann = window(serve(party), "Ann")
    hit = party.act("hit Ann 20")
    press(ann, "Story")
    choose(ann, "Ann takes 20")
    press(ann, "Dispute…")
    control(ann, "What is wrong with it?").fill("I dodged")
    party.play("tick 1r")
    control(ann, OWN_DIE).fill("14")
    ann.wait_for_timeout(650)
    ann.get_by_role("button", name="Roll it here").click()
    expect(ann.locator(".asking .problem")).to_contain_text("You have typed 14")
    enter(ann, OWN_DIE, "later")
    expect(ann.locator(".asking .problem")).not_to_contain_text("You have typed")
    assert party.sheet("Ann").owed
    enter(ann, OWN_DIE, "14")
    ann.get_by_role("button", name="Done").click()
    press(ann, "Dispute")
    expect(ann.locator(".why")).to_contain_text("You: “I dodged”")
    assert party.sheet("Ann").counters["successes"] == 1
    assert party.campaign.disputes()[0].action == hit


@pytest.mark.parametrize("lands", [True, False])
def test_a_roll_over_a_dropped_connection_is_made_once_and_then_shown(party, serve, window, lands):
    ann = window(serve(party), "Ann")
    party.play("hit Ann 20", "tick 1r")
    cut = []

    def lose(route):
        if not cut and lands:
            route.fetch()
        cut.append(route.request.url)
        route.abort()

    expect(ann.locator(".asking")).to_be_visible()
    down = True
    ann.route("**/api/settle*", lambda route: lose(route) if down else route.fallback())
    ann.route("**/api/screen*", lambda route: route.abort() if down and cut else route.fallback())
    press_roll(ann)
    if not lands:
        expect(ann.locator(".asking")).to_contain_text("on its way")
    expect(ann.get_by_text("did not go through")).to_have_count(0)
    down = False
    expect(ann.locator(".rolled")).to_contain_text("rolled on this phone")
    assert party.play("session end", "verify")["sessions"][0]["salted"] == 1


def test_a_dispute_is_answered_and_outlives_the_action_and_old_dice_stay_in_sight(
    party, serve, window
):
    site = serve(party)
    gm, ann, bo = window(site, "gm", LAPTOP), window(site, "Ann"), window(site, "Bo")
    tick = party.act("hit Ann 20", "tick 1r --rolls 17")
    expect(ann.locator(".lately")).to_contain_text("death save 17")
    why(ann)
    press(ann, "Dispute…")
    enter(ann, "What is wrong with it?", "It was a 20")
    expect(ann.locator(".why")).to_contain_text("The GM has not answered yet")
    party.play(f"amend {tick} --rolls 3 --yes --note HUSH")
    expect(ann.locator(".notice")).to_contain_text(re.compile("death save 17.*a typed 3 took"))
    press(ann, "I have seen it")
    expect(ann.locator(".why")).to_contain_text(re.compile("As it was before.*death save 17"))

    gm.goto(f"{gm.url}?tab=story&action={tick}")
    press(gm, "Answer Ann…")
    control(gm, "A note of your own").fill("HUSH")
    enter(gm, "Your answer", "The photo shows 3")
    expect(ann.locator(".notice")).to_contain_text("The GM has answered your dispute")
    press(ann, "I have seen it")
    party.play(f"void {tick} --yes")
    expect(ann.locator(".why")).to_contain_text(
        re.compile("struck out.*You: “It was a 20”The GM: “The photo shows 3”Closed in session 1")
    )
    press(bo, "Story")
    expect(line(bo, "Time passes")).to_contain_text("struck out")
    choose(bo, "Time passes")
    expect(bo.locator(".why")).to_contain_text("The photo shows 3")
    assert "It was a 20" not in bo.content() and "HUSH" not in ann.content() + bo.content()


def test_a_foes_wounds_are_in_sight_and_a_story_is_found_behind_many_hidden_actions(
    party, serve, window
):
    party.play(
        "hit Ann 3", "ruling Ogre --name Gash --location chest --penalty speed=-917 --for 2d"
    )
    party.play(*["roll d20"] * 45)
    ann = window(serve(party), "Ann")
    press(ann, "Party")
    expect(tile(ann, "Ogre")).to_contain_text("Gash")
    assert "917" not in ann.locator("main").inner_text()
    press(ann, "Story")
    expect(line(ann, "Ann takes 3")).to_be_visible()
    expect(ann.locator(".lane")).to_have_count(1)
    press(ann, "Show the whole party's lanes")
    expect(ann.locator(".lane")).to_have_count(3)


def test_what_is_left_to_a_player_reaches_their_phone_and_the_gm_is_told_if_there_is_none(
    mara, serve, window
):
    mara.play("rules set dice=table", "add Bo vitality=0 wounds=9", "session start")
    mara.play("add Thug vitality=0 wounds=30 defense=17 --npc")
    site = serve(mara)
    gm, phone = window(site, "gm", LAPTOP), window(site, "Mara")

    def asked(verb, **inputs):
        return site.ask("gm", verb, inputs | {"answers": {}}).json

    assert not asked("attack", by="Thug", target="Mara")["for_a_player"]
    assert asked("attack", by="Mara", target="Thug")["for_a_player"]
    attack = site.post("gm", "attack", by="Mara", target="Thug", answers={"attack": "player"})
    expect(phone.locator(".asking")).to_contain_text(re.compile("for attack.*Mara attacks Thug"))
    enter(phone, OWN_DIE, "3")
    expect(phone.locator(".rolled")).to_contain_text("Miss")
    assert "17" not in phone.locator(".rolled").inner_text()
    press(phone, "Done")
    assert mara.campaign.why(attack["action"]).dice[0].total == 3

    roll = site.post("gm", "roll", dice="2d4+2", by="Mara", answers={"roll": "player"})
    expect(phone.locator(".asking")).to_contain_text("your own 2d4+2, counting the +2")
    total = roll_here(phone)
    assert (roll["warnings"], mara.campaign.why(roll["action"]).dice[0].total) == ([], total)

    pick(gm, "Bo")
    gm.keyboard.type("2\n")
    control(gm, DIE).fill("35")
    press(gm, "Leave it to the player")
    expect(top(gm)).to_contain_text("You have typed 35")
    control(gm, DIE).fill("")
    press(gm, "Leave it to the player")
    is_done(gm)
    expect(gm.locator(".told").first).to_contain_text("No phone has opened Bo's link")


def test_a_hit_shows_the_save_that_was_made_for_it_later(mara, serve, window):
    hit = mara.act("session start", "hit Mara 5 --location left-knee --save later")
    site = serve(mara)
    phone = window(site, "Mara")
    expect(phone.locator(".asking")).to_contain_text("You need 11 or more")
    enter(phone, OWN_DIE, "5")
    press(phone, "Done")
    phone.get_by_role("link", name=re.compile("^Why: left knee")).first.click()
    expect(phone.locator(".why")).to_contain_text(
        re.compile(r"typed in5Fortitude bonus\+4Total9.*The rules10What the shot cost\+5Target15")
    )
    told = phone.locator(".why").inner_text() + mara.say(f"why {hit}") + mara.say("replay")
    assert "not yet rolled" not in told + str(site.get("Mara", "log"))


def test_their_own_location_die_is_shown_and_a_save_that_they_made_is_not_called_owed(
    mara, serve, window
):
    mara.play("rules set dice=table players_enter=true", "session start")
    site = serve(mara)
    phone = window(site, "Mara")
    take(phone, 3)
    enter(phone, OWN_DIE, "76")
    expect(phone.locator(".rolled")).to_contain_text(re.compile("You rolled 76.*Left knee"))
    press(phone, "On to the next roll")
    enter(phone, OWN_DIE, "6")
    press(phone, "Done")
    sent = {"verb": "amend", "request": {"action": 5, "damage": 2}, "since": mara.campaign.events}
    assert [die["purpose"] for die in site.post("gm", "foresee", **sent)["dice"]] == ["location.1"]


def test_an_entry_that_changes_nothing_says_so_and_several_shots_are_all_told(party, serve, window):
    ann = window(serve(party), "Ann")
    take(ann, 6, "Heal")
    expect(ann.locator(".lately")).to_contain_text("but nothing changes")
    press(ann, "Take that back")
    take(ann, "4 7")
    press(ann, "Story")
    expect(line(ann, "Ann is hit")).to_contain_text("for 4 and 7")


def test_rounds_need_not_wait_for_a_phone_and_a_typed_die_that_kills_asks(party, serve, window):
    party.play("hit Ann 20", "tick 1r", "tick 1r")
    ann = window(serve(party), "Ann")
    enter(ann, OWN_DIE, "5")
    press(ann, "On to the next roll")
    enter(ann, OWN_DIE, "1")
    expect(top(ann)).to_contain_text("A 1 kills Ann")
    press(ann, "No, go back")
    enter(ann, OWN_DIE, "17")
    press(ann, "Done")
    assert party.sheet("Ann").counters == {"successes": 1, "failures": 1}


def test_a_roll_that_the_gm_gives_first_takes_its_question_away_and_says_so(party, serve, window):
    party.play("hit Ann 20", "tick 1r --rolls 1", "tick 1r")
    ann = window(serve(party), "Ann")
    enter(ann, OWN_DIE, "4")
    expect(top(ann)).to_contain_text("A 4 kills Ann")
    party.play("settle Ann 14")
    expect(ann.locator(".notice")).to_contain_text(re.compile("given a roll for you.*save 14"))
    expect(ann.get_by_role("dialog")).to_have_count(0)


def test_three_phones_keep_their_conditions_and_turns_while_the_gm_enters_only_the_foes_damage(
    party, serve, window
):
    site = serve(party)
    gm, phones = window(site, "gm", LAPTOP), {name: window(site, name) for name in PARTY}
    pick(gm, "Ogre")
    gm.keyboard.type("9\n")
    for name, phone in phones.items():
        press(phone, "+ condition")
        press(phone, "prone")
        press(phone, "Give it")
        expect(tile(gm, name)).to_contain_text("prone")
        is_done(phone)
        take(phone, 20)
        press(phone, "My turn: death save")
        enter(phone, OWN_DIE, "12")
        press(phone, "Done")
        take(phone, 5, "Heal")
        press(phone, "End: prone")
        expect(tile(gm, name)).not_to_contain_text("prone")
    entered = [each.entered_by for each in party.campaign.log(session=1)]
    assert entered == [None, *(name for name in PARTY for _ in range(5))]
    assert party.points("Ogre", "hp") == 41


def test_my_turn_sent_again_after_the_gm_gave_it_says_so(party, serve, window):
    party.play("hit Ann 20")
    ann = window(serve(party), "Ann")
    ann.route("**/api/turn*", lambda route: route.abort())
    press(ann, "My turn: death save")
    expect(top(ann)).to_contain_text("No answer came")
    party.play("turn Ann --rolls 11")
    ann.unroute("**/api/turn*")
    press(ann, "Send it again")
    expect(ann.get_by_text("Ann has had that turn meanwhile").first).to_be_visible()
    assert (party.sheet("Ann").owed, party.sheet("Ann").ahead) == ([], 6)

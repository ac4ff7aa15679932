"""A fight and its aftermath in every game. The same is typed at a terminal, and must agree."""

import re
from collections import defaultdict

import pytest
from browsers import LAPTOP
from casts import STATS, cast_for
from firefox import ENTER, until
from gestures import (
    AMOUNT,
    DIE,
    button,
    control,
    expect,
    pick,
    press,
    tab_to,
    tile,
    top,
    type_at,
)

# What a tile calls each pool that it gives a bar.
BARS = {"hit points": "hp", "HP": "hp", "STR": "str", "raw grit": "raw_grit"}
FLAGS = {"Location on": "location", "Fortitude": "save"}
TILES = """() => [...document.querySelectorAll(".tile")].map((tile) => ({
  name: tile.dataset.name,
  state: tile.querySelector(".state")?.textContent ?? "ok",
  levels: [...tile.querySelectorAll(".level")]
    .map((level) => [level.dataset.label, level.querySelector(".numbers").textContent]),
  pips: [...tile.querySelectorAll(".pips")].map((pips) => pips.querySelectorAll(".full").length),
  tags: [...tile.querySelectorAll(".tag")].map((tag) => tag.textContent),
}))"""
NEXT = """() => {
  const dialog = [...document.querySelectorAll("dialog")].pop();
  if (dialog?.querySelector('form[aria-busy="true"], button[aria-busy="true"]')) return null;
  return dialog ? dialog.innerText : !document.querySelector(".waiting") && "done";
}"""


class Mouse:
    def __init__(self, page):
        self.page = page

    def pick(self, *names):
        pick(self.page, *names)

    def press(self, name):
        press(self.page, name)

    def fill(self, label, text):
        control(self.page, label).fill(text)

    def choose(self, label, words):
        control(self.page, label).select_option(label=words)

    def hit(self, amount):
        self.fill(AMOUNT, amount)
        self.press("Hit")

    def heal(self, amount):
        self.fill(AMOUNT, amount)
        self.press(re.compile("^Heal"))


class Keyboard(Mouse):
    def pick(self, first, *others):
        """Any others are those that come next."""
        self.page.keyboard.press("Escape")
        names = [each["name"] for each in self.page.evaluate(TILES)]
        for _ in range(names.index(first) + 1):
            self.page.keyboard.press("ArrowRight")
        for _ in others:
            self.page.keyboard.press("Shift+ArrowRight")

    def press(self, name):
        type_at(self.page, button(self.page, name))

    def fill(self, label, text):
        tab_to(self.page, control(self.page, label))
        self.page.keyboard.type(text)

    choose = fill

    def hit(self, amount):
        self.page.keyboard.type(f"{amount}\n")

    def heal(self, amount):
        self.fill(AMOUNT, amount)
        self.page.keyboard.press("Shift+Enter")


def pool_named(label):
    part = re.sub(r"^R ", "right-", re.sub(r"^L ", "left-", label))
    return BARS.get(label) or (label if label in ("vitality", "wounds") else f"hp.{part}")


def check_tiles(page, table):
    sheets = {sheet["name"]: sheet for sheet in table.play("status")["characters"]}
    tiles = page.evaluate(TILES)
    assert sorted(each["name"] for each in tiles) == sorted(sheets)
    for shown in tiles:
        sheet = sheets[shown["name"]]
        bleeds = sheet["status"] == "ok" and sheet["bleeding"]
        assert shown["state"] == ("bleeding" if bleeds else sheet["status"])
        pools = {key: f"{pool['current']} / {pool['max']}" for key, pool in sheet["pools"].items()}
        levels = {pool_named(label): numbers for label, numbers in shown["levels"]}
        if sheet["status"] == "dead":
            continue
        assert bool(levels) == bool(pools)
        levels.pop("hp.weakest part", None)
        assert levels.items() <= pools.items()
        hurt = {key for key, pool in sheet["pools"].items() if pool["current"] < pool["max"]}
        assert hurt - {"hit_dice"} <= levels.keys()
        told = [f"{n:+} {scope}" for scope, n in sheet["penalties"].items()] + sheet["conditions"]
        if not (sheet["npc"] and any(tag.endswith(" more") for tag in shown["tags"])):
            assert {re.sub(r"(?<=\w)-", " ", each) for each in told} <= {*shown["tags"]}
        if sheet["status"] == "dying" and shown["pips"]:
            counted = ["dying"] if "dying" in sheet["counters"] else ["successes", "failures"]
            assert shown["pips"] == [sheet["counters"].get(name, 0) for name in counted]


@pytest.mark.parametrize("hands", [Mouse, Keyboard])
@pytest.mark.parametrize("game", STATS)
def test_a_fight_and_its_aftermath(board, game, hands):
    table, typed = cast_for(game), cast_for(game, "typed.db")
    page = board(table)
    gm = hands(page)

    def lands_as(line):
        """Every die that is asked for shows a low number."""
        rolls = defaultdict(list)
        while (asked := page.wait_for_function(NEXT).json_value()) != "done":
            if die := re.search(r"Your (\d*)d\d+, (?:counting the (\S+))?", asked):
                total = str(max(int(die[1] or 1), 2) + int(die[2] or 0))
                flag = next((flag for word, flag in FLAGS.items() if word in asked), "rolls")
                rolls[flag].append(total)
                expect(control(page, DIE)).to_be_focused()
                page.keyboard.type(f"{total}\n")
            else:
                gm.press("Confirm")
        dice = "".join(f" --{flag} {','.join(totals)}" for flag, totals in rolls.items())
        typed.play(line if line == "undo" else f"{line}{dice} --yes")
        assert table.campaign.status().characters == typed.campaign.status().characters
        check_tiles(page, table)
        assert page.evaluate("document.activeElement !== document.body")

    if game != "injuries-only":
        for names, amount in (("Goblin-1", "20"), ("Ila", "3"), ("Goblin-2,Goblin-3", "2")):
            gm.pick(*names.split(","))
            gm.hit(amount)
            lands_as(f"hit {names} {amount}")
        gm.pick("Bo")
        gm.hit("13")
        lands_as("hit Bo 13")
    gm.pick("Ila")
    gm.press("Give an injury…")
    gm.fill("What it is called", "Gash")
    gm.fill("Conditions", "dazed")
    gm.fill("It heals in: how many", "2")
    gm.choose("It heals in: unit", "days")
    gm.press("Give an injury")
    lands_as("ruling Ila --name Gash --condition dazed --for 2d")
    gm.press("+ Round")
    lands_as("tick 1r")

    if game in ("5e", "living-and-dying"):
        assert (game == "5e") == (table.sheet("Bo").status == "dying")
    if tile(page, "Bo").locator(".offers").count() and game != "brp":
        gm.pick("Bo")
        gm.press(re.compile("^(Stabilise|Stop the bleeding)$"))
        lands_as("treat Bo")
    if game != "injuries-only":
        gm.pick("Bo")
        if by_part := game == "d100-locations":
            gm.choose("Where", "Right leg")
        gm.heal("2")
        lands_as("heal Bo hp.right-leg=2" if by_part else "heal Bo 2")
    gm.press("Clear all")
    lands_as("dismiss Goblin-1 Goblin-2 Goblin-3")
    gm.press({"5e": "Long rest", "cairn": "Week rest"}.get(game, "+ Day"))
    lands_as({"5e": "rest long", "cairn": "rest week"}.get(game, "tick 1d"))
    gm.press(re.compile("^Undo"))
    lands_as("undo")
    assert table.campaign.verify().ok and page.noise == []


def test_a_short_fight_in_firefox(serve, firefox):
    table = cast_for("5e")
    firefox.open(serve(table).link("gm"), LAPTOP)
    firefox.click('[data-name="Goblin-2"] .cover')
    firefox.type(f"3{ENTER}")
    until(lambda: "4 / 7" in firefox.text('[data-name="Goblin-2"]'))
    firefox.click('[data-name="Bo"] .cover')
    firefox.type(f"12{ENTER}")
    for die, total in (("d20", "20"), ("d4", "1")):
        until(lambda die=die: f"Your {die}," in firefox.text("dialog"))
        firefox.type(total + ENTER)
        until(lambda die=die: f"Your {die}," not in firefox.run("() => document.body.innerText"))
    until(lambda: "dying" in firefox.text('[data-name="Bo"]'))
    table.play("heal Bo 5")
    until(lambda: "5 / 12" in firefox.text('[data-name="Bo"]'))
    assert firefox.run("() => document.activeElement.id") == "strike-damage"
    assert firefox.run("() => document.documentElement.scrollHeight <= innerHeight")
    assert [table.points(name, "hp") for name in ("Bo", "Goblin-2")] == [5, 4]


def test_a_death_save_is_offered_on_the_tile_and_asks_for_the_bare_die(board):
    table = cast_for("5e")
    table.play("hit Bo 12 --rolls 20,1", "edit Bo exhaustion=1")
    page = board(table)
    press(page, "Death save: their turn")
    expect(top(page)).to_contain_text("Bo's death save")
    expect(control(page, "Your d20, with nothing added")).to_be_focused()
    page.keyboard.type("11\n")
    expect(tile(page, "Bo").get_by_role("img", name="failed 1 of 3")).to_be_visible()
    expect(page.locator(".told").first).to_contain_text("11 -2 = 9")

"""What holds in every built-in game."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete
from hypothesis import given, settings
from hypothesis import strategies as st
from tabletop import DAY, Table, prose

import ledger
from ledger.cli.main import root

NOWHERE = Table("none.db")
GAMES = sorted(each.stem for each in (Path(ledger.__file__).parent / "rules/builtin").iterdir())


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_listed_and_has_a_demo_that_verifies(game, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert f"{game}\n" in NOWHERE.say("rules list")
    demo = NOWHERE.play(f"demo --rules {game}")
    assert [warning for each in demo["commands"] for warning in each.get("warnings", [])] == []
    assert Table(demo["db"]).play("verify")["ok"]


@pytest.mark.parametrize("game", GAMES)
def test_a_campaigns_rules_can_be_written_out_and_adopted_again(game):
    table = Table("a.db", game)
    Path("again.toml").write_text(table.say("rules show --toml"), encoding="utf-8")
    assert Table("b.db", "again.toml").campaign.rules_toml() == table.campaign.rules_toml()
    assert table.play("tick --no-rest")["clock"] == 3_600


OF_A_GAME = re.compile(
    r"^(wounds|fort|drained|wounded)$|spycraft|vitality|fortitude|death.save|deprived|exhaustion"
    r"|endurance|cairn|\b(5e|pf2e|brp|hit.dice)\b",
    re.IGNORECASE,
)


def words_in(path):
    """Its names and its texts, less the help's examples, which are commands for some game."""
    if path.suffix == ".js":
        return re.findall(r"\w+", path.read_text("utf-8"))
    nodes = [*ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = (node for node in nodes if isinstance(node, ast.Call))
    helps = (call for call in calls if getattr(call.func, "id", "") in ("Verb", "verb"))
    examples = {id(node) for call in helps for node in ast.walk(call)}
    examples |= {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    keys = ("id", "attr", "arg", "name", "value")
    found = (getattr(node, key, None) for node in nodes if id(node) not in examples for key in keys)
    return [each for each in found if isinstance(each, str)]


def test_no_code_knows_a_game_outside_the_folder_of_format_1():
    tops = [Path(ledger.__file__).parent, Path(inspect.getfile(ledger.cli.main)).parent]
    files = [path for top in tops for kind in ("*.py", "*.js") for path in top.rglob(kind)]
    knowing = {path for path in files if any(map(OF_A_GAME.search, words_in(path)))}
    assert len(files) > 300 and {path.parent.name for path in knowing} == {"format1"}


def offered(game, *words):
    Path("campaign.db").unlink(missing_ok=True)
    Table("campaign.db", game)
    shell = ShellComplete(root, {}, "injury-ledger", "")
    return [item.value for item in shell.get_completions(list(words[:-1]), words[-1])]


def test_completion_offers_what_this_game_has():
    assert offered("5e", "rest", "") == ["short", "long"]
    assert offered("5e", "hit", "x", "1", "--type", "f") == ["fire", "force"]
    assert offered("cairn", "hit", "x", "1", "--pool", "") == ["str", "dex", "wil"]
    assert offered("d100-locations", "treat", "x", "--with", "") == ["first-aid", "surgery"]
    assert offered("d100-locations", "hit", "--a") == ["--armour", "--against"]
    assert offered("5e", "hit", "--a") == []
    assert "rest" in offered("cairn", "res") and "rest" not in offered("spycraft", "res")


def test_help_says_what_this_game_has():
    table = Table("5e.db", "5e")
    assert "KIND short or long" in prose(table.say("rest --help"))
    assert re.search("No use for .*--location", prose(table.say("hit --help")))
    assert "In this campaign" not in NOWHERE.say("hit --help")


def test_spycraft_has_armour_only_as_an_option(mara):
    assert "rules set armour=true" in mara.refuses("edit mara armour=2")
    assert "no use for --armour" in mara.refuses("hit mara 3 --armour 1")
    mara.play("rules set armour=true", "edit mara armour=2 armour.chest=1")
    assert mara.play("hit mara 7 --location chest --save 20")["hits"][0]["wounds"] == 4


HURTS = {
    "pf2e": (
        "hp=9",
        ["hit x 9", "edit x persistent=fire:1", "afflict x cellar", "edit x wounded=1"],
    ),
    "brp": ("con=12 siz=12 pow=9", ["hit x 2", "hit x 7 --rolls 15,20", "ruling x --bleed 1"]),
    "5e": (
        "hp=9",
        ["hit x 9 --rolls 20,2", "hit x 1", "ruling x --bleed 2", "ruling x --fatal-in 20s"],
    ),
    "cairn": ("hp=3 str=9 dex=9 wil=9", ["hit x 3", "hit x 4 --rolls 1", "ruling x --bleed 1"]),
    "d100-locations": (
        "con=12 siz=12",
        [
            "hit x 3 --location head",
            "edit x fatigue=5",
            "hit x 8 --location chest --rolls 99,2",
            "hit x 9 --location left-arm --rolls 10\ntreat x --with surgery --location left-arm",
        ],
    ),
}
CUTS = st.lists(st.integers(1, 20) | st.integers(1, 20 * DAY), min_size=2, max_size=5)


@pytest.mark.parametrize("game", HURTS)
@settings(max_examples=30)
@given(data=st.data(), cuts=CUTS, care=st.sampled_from([(), ("x",)]))
def test_given_the_same_dice_it_never_matters_how_time_is_cut(
    tmp_path_factory, game, data, cuts, care
):
    stats, hurts = HURTS[game]
    table = Table(tmp_path_factory.mktemp("cut") / "c.db", game, "--set", "dice=table")
    chosen = data.draw(st.lists(st.sampled_from(hurts), min_size=1, max_size=2, unique=True))
    table.say("run -", "\n".join([f"add x {stats}", *chosen]))
    faces, campaign = (
        data.draw(st.lists(st.integers(1, 20), min_size=9, max_size=9)),
        table.campaign,
    )

    def after(ticks):
        dice = iter(faces)

        def ask(question):
            return min(next(dice, 2), int(question.rpartition("d")[2]))

        for seconds in ticks:
            campaign.tick(f"{seconds}s", care=care, ask=ask)
        sheet = campaign.sheet("x")
        campaign.undo(len(ticks))
        return sheet

    assert after(cuts) == after([sum(cuts)])

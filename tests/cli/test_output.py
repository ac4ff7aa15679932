import json
import subprocess
import sys
import tempfile

import pytest
from tabletop import Table, prose

HOSTILE = "[bold]<b>@everyone</b>"
NOTE = "\x1b]0;owned\x07\x1b[2J\x9b31m\u202e"


def test_a_hit_shows_its_arithmetic(spy):
    spy.play("add Mara vitality=10 wounds=13 fort=4", "session start")
    assert spy.say("hit mara 16 --location 35 --save 12").splitlines() == [
        "#4  Mara takes 16: 10 vitality, 6 wounds (7/13 left)",
        "    Location 35: chest",
        "    Fortitude 12 +4 -2 = 14 against DC 16: crippled",
        "    Injury 4.1: -4 physical, bleeding 3 a minute",
        "    Untreated, Mara is unconscious in 3 min and dead in 3 min 48 s",
    ]


def test_a_sheet_says_what_will_pass_when_and_what_will_stay(mara):
    mara.play("hit mara 3 --location 76 --save 2")
    passing, lasting = prose(mara.say("sheet mara")).split("Temporary")[1].split("Permanent")
    assert "-4 physical, movement 1/2; heals in 3 d (day 4, 00:00)" in passing
    assert "left knee -1 physical" in lasting


def test_the_figure_faces_the_reader(living):
    living.play("add Vera", "hit vera 11 5 --location left-hand,right-knee")
    figure = [line[:15] for line in living.say("sheet vera").splitlines()[2:10]]
    assert (figure[0].split(), figure[4].strip()[-1], figure[6].split()) == (
        ["R", "(", ")", "L"],
        "X",
        ["*", "|"],
    )


@pytest.mark.parametrize("rules", ["spycraft", "living-and-dying"])
def test_thirteen_hurt_combatants_fit_80_by_24(rules):
    table, spy = Table("fight.db", rules), rules == "spycraft"
    lines = [
        f"add 'Praetorian of the gate' --count 13 {'vitality=10 wounds=13' if spy else 'hp=100'}"
    ]
    for number in range(1, 14):
        name = f"'praetorian of the gate-{number}'"
        lines.append(f"aim {name} {'--threat 2' if spy else '--location left-upper-arm'}")
        hit = (
            "11 1 1 1 --location 1,3,76,8 --save 2,2,2,later"
            if spy
            else "9 9 11 1 --location 41,54,77,later --bleed 1"
        )
        lines.append(f"hit {name} {hit}")
    table.say("run -", "\n".join(lines))
    screen = table.say("status").splitlines()
    assert len(screen) <= 23 and max(map(len, screen)) <= 80
    facts = (
        ["-13", "9/13", "-8", "1/2", "5/min", "2m", "save"]
        if spy
        else ["-13", "70/100", "R.arm", "1/4", "3/min", "24m", "loc"]
    )
    assert [fact for fact in facts if fact not in screen[14]] == []


@pytest.mark.parametrize(
    "line",
    [
        "status",
        "log --all",
        "replay",
        "why 3",
        "history [bold]",
        "disputes",
        "undo",
        "hit \x1b[2J 1",
        "status \x1b]0;x\x07",
    ],
)
def test_users_text_cannot_act_on_a_terminal(living, line):
    living.play(
        f"add '{HOSTILE}'",
        f"hit [bold] 9 --location 41 --note '{NOTE}'",
        f"dispute 3 --note '{NOTE}'",
    )
    output = living.invoke(line).output
    assert not set(output) & set("\x1b\x07\x9b\u202e")
    assert HOSTILE in output or "\\x1b" in output


def test_every_view_fits_80_columns(mara):
    mara.play("hit mara 1 1 1 --location 1,3,66 --save 1,2,3", "tick 1m", "treat mara", "tick 1y")
    for line in (
        "sheet mara --at 3",
        "history mara",
        "log --all",
        "replay",
        "why 3",
        "why mara",
        "dice",
        "verify",
        "rules show",
        "rules list",
        "rules show living-and-dying",
        "void 3 --dry-run",
        "session list",
    ):
        assert max(map(len, mara.say(line).splitlines())) <= 80, line
        assert len(mara.say(f"{line} --json").splitlines()) == 1, line


def test_the_demo_leaves_a_scar_and_a_correction_in_a_scratch_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    table = Table("untouched.db")
    demo = Table(json.loads(table.say("demo --json"))["db"])
    assert demo.sheet("bo").penalties == {"physical": -1}
    assert demo.sheet("mara", at=8, as_played=True).bleeding == 3
    assert demo.sheet("mara", at=8).bleeding == 0
    assert "critical" in table.say("demo") and not (tmp_path / "untouched.db").exists()


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"sqlalchemy", "msgspec"}),
        (
            ["hit", "mara", "1"],
            {"alembic", "jinja2", "prompt_toolkit", "tomlkit", "sqlalchemy.orm"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(mara, arguments, unwanted):
    code = (
        "import sys; from ledger.cli.main import root;"
        "root(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, "--db", mara.db, *arguments]
    imported = set(
        subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    )
    assert "click" in imported and not imported & unwanted


@pytest.mark.parametrize("condition", ["fatigued", "deaf"])
def test_the_board_shows_a_condition_whatever_it_is_called(living, condition):
    living.play("add Vera", f"ruling vera --condition {condition}")
    assert f"Vera: {condition}" in living.say("status")


def test_why_reaches_a_character_whose_name_is_a_number(living):
    living.play("add 47 hp=3", "add 2 hp=4")
    assert living.play("why 47")["name"] == "47"
    assert "why --character 2" in living.invoke("why 2").stderr
    assert (living.play("why 2")["action"], living.play("why --character 2")["name"]) == (2, "2")

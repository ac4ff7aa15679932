import json
from pathlib import Path

import pytest

SCRIPT = """# the ambush
add Vera hp=20   # our hero

hit vera 9 --location 41 --note 'take #2'
sheet vera
"""


@pytest.mark.parametrize(
    "saved", [SCRIPT, "\ufeff" + SCRIPT.replace("\n", "\r\n"), SCRIPT.replace("\n", "\r")]
)
def test_a_script_answers_one_object_a_command(living, saved):
    Path("fight.txt").write_bytes(saved.encode())
    answers = [json.loads(line) for line in living.say("run fight.txt --json").splitlines()]
    assert [answer.get("action") for answer in answers] == [2, 3, None]
    assert answers[2]["penalties"] == {"right-arm": -3}
    assert living.campaign.log()[-1].note == "take #2"


@pytest.mark.parametrize(
    "line",
    [
        "hit nobody 1",
        "hit vera",
        "smite vera",
        "add O'Neil",
        "run -",
        "init --rules spycraft",
        "export x",
        "--db x status",
    ],
)
def test_one_bad_line_refuses_the_whole_script_by_its_number(living, line):
    assert "line 6" in living.refuses("run -", f"{SCRIPT}{line}\n")


def test_a_script_never_asks(mara):
    script = "hit mara 14 --location none\ntick 1h\n"
    assert "would die" in mara.refuses("run -", script)
    mara.say("run - --yes", script)
    assert mara.sheet("mara").status == "dead"


def test_a_lines_yes_ends_with_it(mara):
    assert "line 3" in mara.refuses("run -", "tick --yes\nhit mara 14 --location none\ntick 1h")


def test_a_script_can_correct_itself(living):
    living.say("run -", f"{SCRIPT}amend 3 --damage 3\nundo\nredo\nrebuild\ntick 1m")
    assert living.points("vera", "hp") == 17
    assert living.campaign.verify().ok

"""What needs a real terminal, through a pseudo-terminal and an emulated 80x24 screen."""

import os
import time

import pytest
from tabletop import COMMAND

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")


class Terminal:
    def __init__(self, table, line, **environment):
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        home = {"HOME": os.path.realpath("."), "XDG_CONFIG_HOME": os.path.realpath(".")}
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], "--db", table.db, *line.split()],
            env=inherited | home | {"TERM": "xterm"} | environment,
            dimensions=(24, 80),
            encoding="utf-8",
        )
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, self.text
            try:
                self.raw += (more := self.child.read_nonblocking(10_000, 0.1))
                self.stream.feed(more)
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                assert holds(), self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def type(self, keys, ending):
        """Sends keys, then waits until the screen ends that way."""
        seen = len(self.raw)
        self.child.send(keys)
        self.until(lambda: len(self.raw) > seen and self.text.endswith(ending))

    def exit_code(self):
        self.child.expect(pexpect.EOF)
        self.raw += self.child.before
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def prompt(mara):
    terminal = Terminal(mara, "play")
    terminal.sees("day 1, 00:00\n>")
    yield terminal
    terminal.child.close(force=True)


def test_tab_completes_verbs_names_flags_and_parts(prompt, mara):
    mara.play("add 'Big Bo' vitality=0 wounds=9")
    prompt.type("tre\t", "> treat")
    prompt.child.send("\x15hit bi\t")
    prompt.sees("> hit 'Big Bo'")
    prompt.type("3 --loc\t", "--location")
    prompt.type("left-k\t", "left-knee")
    prompt.child.send("--save 2\r")
    prompt.sees("crippled")
    assert mara.sheet("big").movement == 0.5


def test_the_status_line_keeps_up_with_other_writers(prompt, mara):
    mara.play("hit mara 1 1 --location 35,8 --save 2,later", "tick 1m")
    prompt.sees("day 1, 00:01 | session 1 | bleeding: Mara 3m | owed: Mara save #3")


def test_neither_a_slip_nor_ctrl_c_ends_it_and_history_outlives_it(prompt, mara):
    for slip, answer in [
        ("hit nobody 1", "Nobody"),
        ("hti", "did you mean hit?"),
        ("add O'Neil", "quotes"),
        ("play", "from here"),
    ]:
        prompt.child.send(f"{slip}\r")
        prompt.sees(answer)
    prompt.type("hit mara 99", "hit mara 99")
    prompt.type("\x03", "\n>")
    prompt.type("tick 2r\r", "day 1, 00:00:12\n>")
    prompt.child.send("\x04")
    assert (prompt.exit_code(), mara.points("mara")) == (0, 13)
    again = Terminal(mara, "play")
    again.sees("\n>")
    again.type("\x1b[A", "> tick 2r")
    again.child.close(force=True)


def test_table_dice_are_asked_for_just_when_the_rules_need_them(prompt, mara):
    mara.play("rules set dice=table")
    prompt.type("hit mara 6\r", "Location on Mara, d100 (or roll) [later]:")
    prompt.child.send("101\r")
    prompt.sees("cannot come up")
    prompt.type("35\r", "(chest, DC 16), d20 (or roll) [later]:")
    prompt.type("\x03", "\n>")
    assert mara.points("mara") == 13
    prompt.type("hit mara 6 --location 35\r", "[later]:")
    prompt.child.send("12\r")
    prompt.sees("12 +4 -2 = 14 against DC 16")
    assert [die.source for die in mara.campaign.why(4).dice] == ["table", "table"]


@pytest.mark.parametrize(
    ("answer", "code", "wounds"), [("y\r", 0, 9), ("n\r", 1, 4), ("\x03", 1, 4)]
)
def test_a_correction_shows_what_it_changes_and_asks(mara, answer, code, wounds):
    mara.play("hit mara 6 --location 35 --save 12", "tick 1m")
    terminal = Terminal(mara, "amend 3 --damage 4")
    terminal.sees("Go ahead?")
    assert "wounds: 4/13 -> 9/13" in terminal.text
    terminal.child.send(answer)
    assert (terminal.exit_code(), mara.points("mara")) == (code, wounds)


def test_a_stepped_replay_waits_for_a_key_and_holds_no_lock(mara):
    mara.play("miss mara", "tick 1r", "tick 2r")
    terminal = Terminal(mara, "replay --step")
    terminal.sees("#3")
    mara.play("tick 3r")
    assert "#4" not in terminal.text
    terminal.child.send(" ")
    terminal.sees("#4")
    terminal.child.waitnoecho()
    terminal.child.send("q")
    assert terminal.exit_code() == 0 and "#5" not in terminal.raw


@pytest.mark.parametrize("environment", [{}, {"NO_COLOR": "1"}])
def test_colour_is_for_terminals_that_want_it(mara, environment):
    terminal = Terminal(mara, "sheet mara", **environment)
    assert terminal.exit_code() == 0
    assert ("\x1b[" in terminal.raw) == (not environment)


def test_long_work_shows_its_progress_only_on_a_terminal(mara):
    assert mara.invoke("run -", "tick 1r\n" * 6_000).stderr == ""
    for line, label in [("rebuild", "Rebuilding"), ("amend 2 fort=1", "Reading the story")]:
        terminal = Terminal(mara, line)
        assert terminal.exit_code() == 0
        assert label in terminal.raw and "100%" in terminal.raw


def test_the_shell_completes_names_from_the_campaign(mara):
    words = {"COMP_WORDS": f"injury-ledger --db {mara.db} sheet m", "COMP_CWORD": "4"}
    terminal = Terminal(mara, "", _INJURY_LEDGER_COMPLETE="bash_complete", **words)
    assert (terminal.exit_code(), terminal.raw.split()) == (0, ["plain,Mara"])


def test_a_correction_that_doubles_the_shots_asks_at_a_terminal_and_points_to_one_shot(mara):
    mara.play("add Bo vitality=0 wounds=9", "hit mara,bo 8 --location none")
    terminal = Terminal(mara, "amend 4 --damage 8,4")
    terminal.sees("Go ahead?")
    assert "4.2" in terminal.text
    terminal.child.send("n\r")
    assert (terminal.exit_code(), mara.points("bo")) == (1, 1)


def test_what_matters_most_is_next_to_the_question_however_long_the_preview(mara):
    mara.play("edit mara wounds=60", "hit mara 6 --location 76 --save 2")
    mara.play(*["hit mara 1 --location 18 --save 20", "tick 1d"] * 9, "tick 1y")
    terminal = Terminal(mara, "amend 4 --damage 5 --save 20")
    terminal.sees("Go ahead?")
    assert "Mara, permanent injury 4.1, left knee" in terminal.text.splitlines()[-2]
    terminal.child.close(force=True)


def test_an_amendment_asks_for_the_die_that_it_needs(mara):
    mara.play("rules set dice=table", "hit mara 0")
    terminal = Terminal(mara, "amend 4 --damage 3 --save 20")
    terminal.sees("Location on Mara")
    terminal.child.sendline("76")
    assert terminal.exit_code() == 0
    assert (mara.points("mara"), mara.sheet("mara").owed) == (10, [])

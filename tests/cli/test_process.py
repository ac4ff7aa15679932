"""The command in a process of its own, in whatever state a shell leaves it."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from tabletop import COMMAND, Table

LEDGER = shlex.join(COMMAND)


def shell(line, **env):
    done = subprocess.run(["sh", "-c", line], capture_output=True, env=os.environ | env)
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
    return done.returncode, done.stdout, done.stderr.decode()


@pytest.mark.parametrize("line", ["status", "log --json", "--help", "miss mara"])
def test_output_that_cannot_be_written_gets_a_message(mara, line):
    code, _, said = shell(f"{LEDGER} --db {mara.db} {line} >/dev/full")
    assert code == 1 and "The output cannot be written: No space left" in said


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&-", ">&- 2>&- <&-"])
def test_a_closed_stream_stops_no_action(mara, closed):
    assert shell(f"{LEDGER} --db {mara.db} hit mara 2 --location none {closed}")[0] == 0
    assert mara.points("mara") == 11 and mara.campaign.verify().ok


def test_run_says_when_there_is_no_standard_input(mara):
    code, _, said = shell(f"{LEDGER} --db {mara.db} run - <&-")
    assert code == 1 and "Standard input is closed" in said


@pytest.mark.parametrize("line", ["status", "init --rules 5e", "--db {} export log.jsonl"])
def test_a_deleted_working_folder_gets_a_message(mara, line):
    code, _, said = shell(f"mkdir gone; cd gone; rmdir ../gone; {LEDGER} {line.format(mara.db)}")
    assert code == 1 and said.startswith("Error: ")


def test_a_tilde_that_names_no_user_is_part_of_the_name():
    Table("~draft.db", "hit-points")
    assert Path("~draft.db").is_file()


def test_redirected_output_is_utf8_whatever_the_system_prefers(mara):
    mara.play("add Zoë-李 vitality=0 wounds=9", "hit zoë 1 --location none")
    printed = shell(f"{LEDGER} --db {mara.db} recap", PYTHONIOENCODING="cp1252")[1]
    assert "Zoë-李" in printed.decode("utf-8")


@pytest.mark.parametrize(
    "typed, meant",
    [
        (r"saves\spring.db", r"saves\spring.db"),
        (r'"C:\My Games\new.db"', r"C:\My Games\new.db"),
        (r"\\nas\games\new.db", r"\\nas\games\new.db"),
        (r'"\\nas\my games"', r"\\nas\my games"),
        (r"saves\\spring.db", r"saves\spring.db"),
        (r"Old\ Tom\ O\'Neil", "Old Tom O'Neil"),
        (r'"say \"no\""', 'say "no"'),
        (r"'a\\b'", r"a\\b"),
        (r"\#7", "#7"),
    ],
)
def test_a_line_keeps_the_backslashes_of_a_windows_path(mara, typed, meant):
    mara.say("run -", f"miss mara --note {typed}")
    assert mara.campaign.log()[-1].note == meant


def test_a_line_takes_a_tilde_for_the_home_folder(mara, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    mara.say("run -", "rules show --out ~/mine.toml\nrules adopt ~/mine.toml\n")
    assert (home / "mine.toml").is_file()


@pytest.mark.parametrize("name", ["Old Tom", "O'Neil $(x) *"])
@pytest.mark.parametrize("opening", ["", '"', "'"])
def test_bash_completes_a_name_as_one_word(mara, name, opening):
    mara.play(f"add {shlex.quote(name)} vitality=0 wounds=9")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "INJURY_LEDGER_DB": mara.db, "TERM": "dumb"}
    bash = pexpect.spawn("bash --norc", env=env, encoding="utf-8")
    bash.sendline('eval "$(_INJURY_LEDGER_COMPLETE=bash_source injury-ledger)"')
    bash.sendline(f"injury-ledger hit {opening}O\t 2 --location none; exit")
    bash.expect(pexpect.EOF)
    assert mara.points(name) == 7


def test_windows_does_not_expand_a_name_or_a_note(mara):
    """click decides by `os.name` whether to do what a POSIX shell would have done."""
    as_on_windows = (
        "import os, types, click.core; from ledger.cli.main import main; "
        "click.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'}); main()"
    )
    Path("abc").mkdir()
    words = ["--db", mara.db, "add", "???", "vitality=0", "wounds=9", "--note", "$HOME"]
    subprocess.run([sys.executable, "-c", as_on_windows, *words], check=True)
    assert mara.sheet("???").name == "???" and mara.campaign.log()[-1].note == "$HOME"

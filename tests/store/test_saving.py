"""The files that commands write."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

WRITERS = ["export", "backup", "report --out", "recap --out", "rules show --out"]
# Stops in the middle of a backup, and waits to be killed.
STALLED = """
import sys, time
from ledger import Campaign
from ledger.cli.process import prepare_process
prepare_process()
def stall(*_):
    print(flush=True)
    time.sleep(60)
Campaign.open(sys.argv[1], progress=stall).backup("copy.db")
"""


def mode(path):
    return Path(path).stat().st_mode & 0o777


@pytest.fixture
def played(mara):
    mara.play("hit mara 1")
    return mara


def test_a_new_backup_is_private_since_it_holds_the_seed(played):
    played.play("backup copy.db")
    assert mode("copy.db") == 0o600


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("permissions", [0o600, 0o664])
def test_a_link_is_followed_and_its_target_keeps_its_permissions(played, line, permissions):
    Path("real").write_text("stale")
    Path("real").chmod(permissions)
    Path("link").symlink_to("real")
    played.play(f"{line} link --yes")
    assert Path("link").is_symlink() and Path("real").read_bytes() != b"stale"
    assert mode("real") == permissions


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("place", ["/", ".", "''"])
def test_a_folder_is_no_place_to_write(played, line, place):
    assert "not a plain file" in played.refuses(f"{line} {place} --yes")


@pytest.mark.parametrize("how, leaves", [(signal.SIGTERM, False), (signal.SIGKILL, True)])
def test_what_a_killed_backup_leaves_is_in_plain_sight_and_goes_with_the_next(played, how, leaves):
    with subprocess.Popen([sys.executable, "-c", STALLED, played.db], stdout=-1) as stalled:
        stalled.stdout.readline()
        stalled.send_signal(how)
    assert bool(list(Path().glob("copy.db.*.part"))) == leaves
    played.play("backup copy.db")
    assert sorted(path.name for path in Path().iterdir()) == ["copy.db", "spy.db"]


def test_out_saves_what_would_have_been_printed_as_utf8(mara):
    mara.play("add Zoë-李 vitality=0 wounds=9", "hit zoë 1 --location none")
    for number, line in enumerate(["recap", "rules show --toml"]):
        assert mara.say(f"{line} --out {number}.txt") == f"Wrote {number}.txt\n"
        assert Path(f"{number}.txt").read_text("utf-8") == mara.say(line)
        assert "--yes" in mara.refuses(f"{line} --out {number}.txt")
    assert "Zoë-李" in Path("0.txt").read_text("utf-8")

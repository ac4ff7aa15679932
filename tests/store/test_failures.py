import socket
import subprocess
from pathlib import Path

import pytest
from tabletop import COMMAND, Table

from ledger import StoreError
from ledger.store.rows import Row, link


def test_a_read_only_campaign_can_be_read_but_not_written(store):
    store.sql("DELETE FROM caches")
    if store.is_file:
        # File modes do not bind root, but SQLite opens this header read-only for anyone.
        with Path(store.db).open("r+b") as file:
            file.seek(18)
            file.write(b"\3")
    else:
        store.sql(
            f"ALTER DATABASE {store.engine.url.database} SET default_transaction_read_only = on"
        )
    assert "is read-only" in store.refuses("hit mara 1")
    assert store.points("mara") == 13
    assert store.play("verify")["ok"] and store.play("backup copy.db")["ok"]


def with_room_for(size, *words, stdin=""):
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [*COMMAND, *words],
        input=stdin,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


def test_a_full_disk_gets_a_message_and_loses_nothing(mara):
    size = Path(mara.db).stat().st_size
    done = with_room_for(size, "--db", mara.db, "run", "-", stdin="miss mara\n" * 2_000)
    assert (done.returncode, done.stdout) == (1, "")
    assert "full" in done.stderr and "Traceback" not in done.stderr
    assert len(mara.campaign.log()) == 1 and mara.campaign.verify().ok


@pytest.fixture
def long(mara):
    """So long that a copy meets the disk while it is still reading."""
    mara.say("run -", f"miss mara --note {'x' * 600}\n" * 4_100)
    return mara


def test_a_full_disk_is_not_blamed_on_the_backup_that_is_being_read(long):
    done = with_room_for(500_000, "--db", "new.db", "import", long.db)
    assert "new.db" in done.stderr and "full" in done.stderr


@pytest.mark.parametrize("line", ["backup new.db", "--db new.db import {}"])
def test_damage_is_not_blamed_on_the_copy_that_is_being_written(long, line):
    with Path(long.db).open("r+b") as file:
        file.seek(file.read().index(b"x" * 600, 10**6) // 4_096 * 4_096)
        file.write(b"\xff" * 4_096)
    assert f"{long.db} is damaged" in long.invoke(line.format(long.db)).stderr


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:6_000], lambda data: data[:4_096].ljust(len(data), b"\x55")]
)
def test_a_damaged_file_gets_a_message(mara, spoil):
    Path(mara.db).write_bytes(spoil(Path(mara.db).read_bytes()))
    for line in ("status", "miss mara", "verify", "export log.jsonl"):
        result = mara.invoke(line)
        assert result.exit_code == 1 and "damaged" in result.stderr


@pytest.mark.parametrize("newer", [None, (None, "cursed", 1), (3, "tick_played", 99)])
def test_a_campaign_from_a_newer_release_asks_for_an_upgrade(store, newer):
    if newer:
        row = (4, 3, *newer, "2026-01-01T00:00:00Z", "{}")
        previous = store.sql("SELECT hash FROM events WHERE seq = 3")[0][0]
        store.sql(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row, link(previous, Row(*row))
        )
    else:
        store.sql("UPDATE alembic_version SET version_num = '9999'")
    for line in ("status", "miss mara"):
        result = store.invoke(line)
        assert (
            result.exit_code == 1
            and "newer release" in result.stderr
            and "upgrade" in result.stderr
        )


def test_a_lost_connection_gets_a_message_and_the_next_command_works(postgres):
    postgres.play("init --rules living-and-dying")
    campaign = postgres.campaign
    with pytest.raises(StoreError, match="lost"), campaign.transaction():
        campaign.add("Vera")
        postgres.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert campaign.add("Vera").action == 2


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://gm:hunter2@127.0.0.1:{}/club",
        "postgresql://gm@127.0.0.1:{}/club?password=hunter2",
        "postgresql://gm:x@hunter2@127.0.0.1:{}/club",
        "postgresql://gm:hunter2/club",
        "host=127.0.0.1 port={} dbname=club password=hunter2",
        "password = 'hunter2' port={}",
        "postgresql:/gm:hunter2@127.0.0.1:{}/club",
        "mysql://gm:hunter2@127.0.0.1:{}/club",
    ],
)
@pytest.mark.parametrize("line", ["status", "init --rules spycraft"])
def test_no_message_shows_a_password(url, line):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = Table(url.format(ours.getsockname()[1])).invoke(line)
    assert result.exit_code == 1 and "Error" in result.output and "hunter2" not in result.output


def test_an_empty_database_is_no_campaign_and_a_used_one_is_never_overwritten(empty):
    assert "no campaign" in empty.invoke("status").stderr
    empty.play("init --rules spycraft")
    assert "never overwritten" in empty.refuses("init --rules living-and-dying")

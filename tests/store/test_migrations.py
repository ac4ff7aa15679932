import subprocess
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DBAPIError
from tabletop import COMMAND

CONFIG = Config(Path(__file__).parents[2] / "alembic.ini")
OLDEST, *LATER = reversed(
    [s.revision for s in ScriptDirectory.from_config(CONFIG).walk_revisions()]
)


@pytest.fixture
def old(empty, mara, monkeypatch):
    """A campaign as the first schema held it."""
    mara.play("hit mara 3 --location 76 --save 2")
    monkeypatch.setenv("INJURY_LEDGER_DB", empty.db)
    command.upgrade(CONFIG, OLDEST)
    empty.rows = mara.sql("SELECT * FROM events ORDER BY seq")
    for row in empty.rows:
        empty.sql("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
    return empty


def test_the_models_match_the_migrations(store, monkeypatch):
    monkeypatch.setenv("INJURY_LEDGER_DB", store.db)
    command.check(CONFIG)
    assert store.sql("SELECT * FROM alembic_version") == [(LATER[-1],)]


def test_every_migration_keeps_every_event_and_trigger(old):
    for revision in LATER:
        command.upgrade(CONFIG, revision)
        assert old.sql("SELECT * FROM events ORDER BY seq") == old.rows
        for statement in (
            "DELETE FROM events",
            "UPDATE events SET at = ''",
            "INSERT INTO events VALUES (99, 9, 9, '', 1, '', '', '')",
        ):
            with pytest.raises(DBAPIError, match="append-only"):
                old.sql(statement)


def test_racing_upgrades_are_safe_and_a_file_is_copied_aside_once(old):
    racers = [
        subprocess.Popen([*COMMAND, "--db", old.db, *line.split()], stdout=subprocess.DEVNULL)
        for line in ("status", "miss mara") * 2
    ]
    assert [racer.wait() for racer in racers] == [0] * 4
    assert old.sql("SELECT * FROM alembic_version") == [(LATER[-1],)]
    assert len(old.campaign.log()) == 4 and old.campaign.verify().ok
    copies = [type(old)(path) for path in Path().glob("*.bak")]
    assert [copy.sql("SELECT * FROM events ORDER BY seq") for copy in copies] == [
        old.rows
    ] * old.is_file
    assert all(copy.sql("SELECT * FROM alembic_version") == [(OLDEST,)] for copy in copies)

"""Bringing a database up to the newest schema. Imported only when it is behind: alembic is slow."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ledger.notation.saving import free_name, scratch_beside, take_place, writing_to


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("ledger.migrations")).replace("%", "%%"))
    return config


def is_known(revision: str) -> bool:
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return any(script.revision == revision for script in scripts)


def migrate(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def copy_aside(path: Path, revision: str) -> None:
    """The caller holds the write lock. An earlier copy is never overwritten."""
    aside = free_name(path, f"schema-{revision}")
    with writing_to(aside), scratch_beside(aside, private=True) as scratch:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(scratch)) as copy:
            source.backup(copy)
        take_place(scratch, aside, like=path)

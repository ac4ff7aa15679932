"""One suite for both databases."""

import os
import uuid

import pytest
from sqlalchemy import NullPool, create_engine, make_url
from tabletop import Table

SERVER = os.environ.get("INJURY_LEDGER_TEST_POSTGRES")


class Store(Table):
    """A place for a campaign, with a way in behind the ledger's back."""

    @property
    def is_file(self):
        return "://" not in self.db

    @property
    def engine(self):
        url = f"sqlite:///{self.db}" if self.is_file else self.db.replace("://", "+psycopg://", 1)
        return create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")

    def sql(self, statement, *values):
        with self.engine.connect() as connection:
            result = connection.exec_driver_sql(
                statement.replace("?", "?" if self.is_file else "%s"), values or None
            )
            return [tuple(row) for row in result] if result.returns_rows else None


@pytest.fixture
def postgres():
    if not SERVER:
        pytest.skip("no PostgreSQL server: set INJURY_LEDGER_TEST_POSTGRES to one's URL")
    name, admin = f"ledger_{uuid.uuid4().hex}", Store(SERVER)
    admin.sql(f"CREATE DATABASE {name}")
    yield Store(make_url(SERVER).set(database=name).render_as_string(hide_password=False))
    admin.sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    return (
        Store(tmp_path / "store.db")
        if request.param == "sqlite"
        else request.getfixturevalue("postgres")
    )


@pytest.fixture
def store(empty):
    empty.play("init --rules spycraft", "add Mara vitality=0 wounds=13 fort=4")
    return empty

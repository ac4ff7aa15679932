"""A campaign in either database, so that one suite serves both."""

import os

from sqlalchemy import NullPool, create_engine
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

"""Runs migrations on a connection that already holds the campaign's write lock."""

from alembic import context
from sqlalchemy import Connection

from ledger.store.connect import Server
from ledger.store.schema import metadata


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, transactional_ddl=True)
    with context.begin_transaction():
        context.run_migrations()


if held := context.config.attributes.get("connection"):
    migrate(held)
else:
    with Server(None).transaction(write=True, create=True) as opened:
        migrate(opened)

"""The tables as the newest migration leaves them."""

from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "0003"

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("action", Integer, nullable=False),
    Column("subject", Integer),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Index("events_action", "action"),
    Index("events_subject", "subject", "type"),
)

seeds = Table(
    "seeds",
    metadata,
    Column("commitment", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)

caches = Table(
    "caches",
    metadata,
    Column("key", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# What must be remembered, and not by the log: the keys and answers of `serve`, and the webhook.
serving = Table(
    "serving",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("seq", Integer, nullable=False),
)

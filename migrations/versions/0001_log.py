"""The append-only log, and the seeds of its dice."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSAL = "the log is append-only"
NEXT = "(SELECT coalesce(max(seq), 0) + 1 FROM events)"


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("action", sa.Integer, nullable=False),
        sa.Column("subject", sa.Integer),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
    )
    op.create_index("events_action", "events", ["action"])
    op.create_index("events_subject", "events", ["subject", "type"])
    op.create_table(
        "seeds",
        sa.Column("commitment", sa.Text, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
    )
    if op.get_bind().dialect.name == "sqlite":
        guard_sqlite()
    else:
        guard_postgresql()


def guard_sqlite() -> None:
    """INSERT OR REPLACE fires no delete trigger, so inserts are guarded too."""
    for name, when in {
        "events_no_update": "UPDATE ON events",
        "events_no_delete": "DELETE ON events",
        "events_in_order": f"INSERT ON events WHEN NEW.seq <> {NEXT}",
    }.items():
        op.execute(
            f"CREATE TRIGGER {name} BEFORE {when} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        )


def guard_postgresql() -> None:
    op.execute(f"""
        CREATE FUNCTION events_guard() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'INSERT' THEN
                IF NEW.seq = {NEXT} THEN RETURN NEW; END IF;
            END IF;
            RAISE EXCEPTION '{REFUSAL}';
        END $$ SET search_path FROM CURRENT
    """)
    for name, when in {
        "events_no_change": "UPDATE OR DELETE OR TRUNCATE ON events FOR EACH STATEMENT",
        "events_in_order": "INSERT ON events FOR EACH ROW",
    }.items():
        op.execute(f"CREATE TRIGGER {name} BEFORE {when} EXECUTE FUNCTION events_guard()")

"""Alembic migrations. None may rewrite an event or leave a trigger dropped."""

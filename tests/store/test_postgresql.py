"""What is particular to a server."""

import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy import make_url
from stores import Store


@pytest.fixture
def guest(postgres):
    """The campaign, as a user who has been granted nothing."""
    postgres.play("init --rules hit-points", "add Bo hp=9")
    name = f"guest_{uuid.uuid4().hex}"
    postgres.sql(f"CREATE ROLE {name} LOGIN PASSWORD 'guest'")
    url = make_url(postgres.db).set(username=name, password="guest")
    yield name, Store(url.render_as_string(hide_password=False))
    postgres.sql(f"DROP OWNED BY {name}")
    postgres.sql(f"DROP ROLE {name}")


@pytest.fixture
def pooled(postgres):
    """The database behind PgBouncer, with one server connection for every transaction."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    url = make_url(postgres.db)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    password = f"password={url.password}" if url.password else ""
    Path("pooler.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port or 5432} user={url.username} {password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
    )
    user = ["-u", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, "-q", *user, "pooler.ini"]) as pooler:
        while pooler.poll() is None:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        yield Store(url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False))
        pooler.kill()


def test_a_permission_error_says_what_was_denied(postgres, guest):
    name, theirs = guest
    said = theirs.invoke("status").stderr
    assert "permission denied for table" in said and "can still be read" not in said
    postgres.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    assert theirs.points("bo", "hp") == 9
    assert "permission denied for table" in theirs.refuses("hit bo 1")


def test_a_campaign_plays_behind_a_pooler_in_transaction_mode(pooled):
    pooled.play("init --rules hit-points", "add Bo hp=99")
    for _ in range(3):
        pooled.say("run -", "hit bo 1 --location none\nundo\nredo\n" * 9)
    assert pooled.points("bo", "hp") == 72 and pooled.campaign.verify().ok


def test_a_server_is_not_replaced_by_a_restore(postgres):
    postgres.play("init --rules hit-points", "export log.jsonl")
    assert "a new, empty database" in postgres.refuses("import log.jsonl --replace")

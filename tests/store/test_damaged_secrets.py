"""Seeds, keys and the webhook lie beside the log, where its chain does not cover them."""

from pathlib import Path

import pytest
from tabletop import prose

ADDRESS = "https://discord.com/api/webhooks/1/s3cret-t0ken"
FLIPS = pytest.mark.parametrize("bit", [0x01, 0x80], ids=["still text", "no longer text"])


def flip(table, secret, bit):
    data = bytearray(Path(table.db).read_bytes())
    data[data.index(secret.encode()) + len(secret) - 3] ^= bit
    Path(table.db).write_bytes(data)


def fails_verify(table, secret, words):
    result = table.invoke("verify")
    assert result.exit_code == 1 and secret[:12] not in result.output
    assert words in prose(result.output) and "`import --replace`" in prose(result.output)


def is_cured(table):
    table.play(f"import {table.db} --replace")
    return table.campaign.verify().ok


@FLIPS
@pytest.mark.parametrize("is_open", [True, False])
def test_a_damaged_seed_fails_verify_and_stops_nothing_else(mara, bit, is_open):
    mara.play("roll d20", "roll d6" if is_open else "session end")
    [(seed,)] = mara.sql("SELECT secret FROM seeds")
    mara.sql(
        "UPDATE seeds SET secret = CAST(? AS TEXT)",
        bytes([seed.encode()[0] ^ bit]) + seed[1:].encode(),
    )
    fails_verify(mara, seed[1:], "1 stored seed")
    assert ("the open session's" in prose(mara.invoke("verify").output)) == is_open
    mara.play("backup copy.db", "roll d20")
    assert is_cured(mara)


@FLIPS
@pytest.mark.parametrize("who", ["gm", "Mara"])
def test_a_damaged_key_fails_verify_and_is_replaced_when_next_served(mara, serve, bit, who):
    old = serve(mara).keys
    flip(mara, old[who], bit)
    fails_verify(mara, old[who], "the key of 1 link")
    site = serve(mara)
    assert [name for name in old if site.keys[name] != old[name]] == [who]
    assert site.get(who, "status") and mara.campaign.verify().ok
    assert "was damaged, and is replaced" in prose(site.stop())


@FLIPS
def test_a_damaged_address_is_never_posted_to(mara, serve, discord, monkeypatch, bit):
    monkeypatch.delenv("INJURY_LEDGER_WEBHOOK")
    serve(mara).post("gm", "webhook", address=ADDRESS)
    flip(mara, "s3cret-t0ken", bit)
    fails_verify(mara, "s3cret", "Discord webhook")
    assert "No Discord webhook" in mara.refuses("receipt --post") and discord.requests == []

"""The documented formats, followed with the standard library alone, as a stranger would."""

import hashlib
import hmac
import itertools
import json
from pathlib import Path


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().split(b"\n") if line]


def write(path, events):
    Path(path).write_text("".join(json.dumps(event) + "\n" for event in events))


def hash_of(previous, event):
    columns = [event[key] for key in ("seq", "action", "subject", "type", "version", "at", "body")]
    text = "\n".join([previous, *("" if value is None else str(value) for value in columns)])
    return hashlib.sha256(text.encode()).hexdigest()


def rehash(events):
    previous = "0" * 64
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
        previous = event["hash"] = hash_of(previous, event)
    return events


def die(seed, campaign, session, words, counter, sides):
    spoken = hashlib.sha256("\n".join(words).encode()).hexdigest()
    return face(seed, f"{campaign}\n{session}\n{spoken}\n{counter}", sides)


def salted_die(seed, campaign, session, salt, place, sides):
    return face(seed, f"salted\n{campaign}\n{session}\n{salt}\n{place}", sides)


def face(seed, about, sides):
    for attempt in itertools.count():
        message = f"{about}\n{attempt}".encode()
        value = int(hmac.new(bytes.fromhex(seed), message, "sha256").hexdigest()[:16], 16)
        if value < 2**64 - 2**64 % sides:
            return value % sides + 1
    raise AssertionError


def first(events, kind):
    return next(event for event in events if event["type"] == kind)


def alter(event, change):
    body = json.loads(event["body"])
    change(body)
    event["body"] = json.dumps(body)
    return event["seq"]

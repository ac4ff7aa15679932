"""A table to play at: the real command line, in this process, on a real database."""

import json
import re
import shlex
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from ledger import Campaign
from ledger.cli.main import root

# The command in a process of its own, from whichever environment runs the tests.
COMMAND = [sys.executable, "-c", "from ledger.cli.main import main; main()"]

MISHAPS = Path(__file__).with_name("mishaps.toml")
MARSH = Path(__file__).with_name("marsh.toml")
MINUTE, HOUR, DAY = 60, 3_600, 86_400


class Table:
    def __init__(self, db, *init):
        self.db = str(db)
        if init:
            self.play(f"init --rules {shlex.join(map(str, init))}")

    def invoke(self, line, stdin=None):
        words = shlex.split(line) if isinstance(line, str) else line
        return CliRunner().invoke(
            root, ["--db", self.db, *words], stdin, {"COLUMNS": "80"}, catch_exceptions=False
        )

    def say(self, line, stdin=None):
        result = self.invoke(line, stdin)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        return result.stdout

    def play(self, *lines):
        """The last line's answer."""
        return [json.loads(self.say(f"{line} --json")) for line in lines][-1]

    def act(self, *lines):
        """The last line's action id."""
        return self.play(*lines)["action"]

    def refuses(self, line, stdin=None):
        before = self.campaign.events
        result = self.invoke(line, stdin)
        assert result.exit_code == 1, f"{line}\n{result.output}"
        assert result.stdout == ""
        assert self.campaign.events == before
        return result.stderr

    @property
    def campaign(self):
        return Campaign.open(self.db)

    def sheet(self, name, **when):
        return self.campaign.sheet(name, **when)

    def points(self, name, pool="wounds", **when):
        return self.sheet(name, **when).pools[pool].current

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.db)) as connection, connection:
            return connection.execute(statement, values).fetchall()


def prose(text):
    """Output with its wrapping and alignment taken out."""
    return " ".join(text.split())


def as_then(now, then):
    """Today's answer, without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {key: as_then(now.get(key, "missing"), value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def reworded(then):
    """An earlier release's answer, with its wrong phrases put right: a destroyed part is lost, not
    useless; a cure that a table allows has not been given; and a rule's spare die is of no shot.
    And `dice` has a third value.
    """
    if isinstance(then, list):
        return [*map(reworded, then)]
    if not isinstance(then, dict):
        return then
    now = {key: reworded(value) for key, value in then.items()}
    if now.get("kind") == "destroyed" and "useless" in (now.get("permanent") or ""):
        pace = re.findall(r"movement [\d/]+", now["permanent"])
        now["permanent"] = ", ".join([f"{now['location'].replace('-', ' ')} lost", *pace])
    if str(now.get("about")).endswith("ledger or table"):
        now["about"] = now["about"].replace(" or table", ", table or players")
    if spare := re.match(r"(\w+), shot \d+/([^@#]+)", str(now.get("what"))):
        now["what"] = f"{spare[1]}, {spare[2].replace('-', ' ')}"
    if isinstance(now.get("effects"), str):
        now["effects"] = re.sub("(?<!can be )cured by", "can be cured by", now["effects"])
    return now

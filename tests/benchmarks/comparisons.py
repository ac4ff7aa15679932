"""The ledger against something else: another package, its first release, another database."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from statistics import median

from figures import HERE, ledger, medians, ratio, report, spawn

FIRST_RELEASE = "0141e68"
SERVER = os.environ.get("INJURY_LEDGER_TEST_POSTGRES")
HIT = "hit Probe 12 --location 76 --save 2"


def with_eventsourcing(folder, db, events):
    rates = [sys.executable, HERE / "replay_rates.py", db, folder]
    theirs, bare, checked = json.loads(subprocess.check_output(rates))
    for name, ours, least in (("less its check of the chain", bare, 10), ("whole", checked, None)):
        detail = f"{events / ours:,.0f} and {events / theirs:,.0f} events a second"
        measure = f"`rebuild`, {name}, against `eventsourcing`"
        report(measure, theirs / ours, least=least, detail=detail)


def with_first_release(folder, db, size):
    """Each release plays the same commands, and then verifies and imports its own log."""
    source, site = folder / "first-source", folder / "first-site"
    spawn("git", "clone", "--quiet", "--no-checkout", HERE.parents[1], source)
    spawn("git", "-C", source, "checkout", "--quiet", FIRST_RELEASE)
    spawn(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, source)
    as_first, old = ["env", f"PYTHONPATH={site}"], folder / "first.db"
    spawn(*as_first, sys.executable, HERE / "campaigns.py", old, size)
    releases, fresh = {db: [], old: as_first}, folder / "fresh.db"
    took = {(verb, each): [] for verb in ("verify", "import") for each in releases}
    for each, release in releases.items():
        spawn(*release, *ledger(each, f"export {each}.jsonl"))
    for _ in range(5):
        for (verb, each), times in took.items():
            line = ledger(each, verb) if verb == "verify" else ledger(fresh, f"import {each}.jsonl")
            times.append(spawn(*releases[each], *line))
            fresh.unlink(missing_ok=True)
    for verb in ("verify", "import"):
        now, then = ([*map(median, zip(*took[verb, each], strict=True))] for each in releases)
        ratio(f"`{verb}` against release 1.0.0", now[0], then[0], 0.5)
        ratio(f"`{verb}` against release 1.0.0, work on all cores", now[1], then[1])


@contextmanager
def database():
    import psycopg

    name = f"bench_{uuid.uuid4().hex}"
    with psycopg.connect(SERVER, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{SERVER.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def with_postgresql(folder, db):
    if not SERVER:
        print("PostgreSQL was not measured: set INJURY_LEDGER_TEST_POSTGRES.", file=sys.stderr)
        return
    file = folder / "beside.db"
    with database() as served, database() as new:
        for line in (f"import {db}.jsonl", "verify", "rebuild", f"export {file}.jsonl --yes"):
            took = [spawn(*ledger(place, line))[0] for place in (served, file)]
            ratio(f"`{line.split()[0]}`, PostgreSQL against SQLite", *took)
        spawn(*ledger(new, "init --rules spycraft"))
        commands = {}
        for place in (served, file, new):
            spawn(*ledger(place, "add Probe vitality=10 wounds=13"))
            commands |= {(line, place): ledger(place, line) for line in (HIT, "undo")}
        took = medians(commands)
        ratio("`hit`, PostgreSQL against SQLite", took[HIT, served], took[HIT, file])
        ratio("`hit` on PostgreSQL, medium against new", took[HIT, served], took[HIT, new], 1.2)

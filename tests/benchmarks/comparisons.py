"""The ledger against something else: another package, an earlier release, another database."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from figures import AGAINST_NEW, HERE, LEDGER, ledger, medians, ratio, report, spawn

RELEASE, RELEASE_COMMIT = "2.0.0", "a8dc881"
AGAINST_RELEASE = 1.25
SERVER = os.environ.get("INJURY_LEDGER_TEST_POSTGRES")
HIT = "hit Probe 12 --location 76 --save 2"


def with_eventsourcing(folder, db, events):
    rates = [sys.executable, HERE / "replay_rates.py", db, folder]
    theirs, bare, checked = json.loads(subprocess.check_output(rates))
    for name, ours, least in (("less its check of the chain", bare, 8), ("whole", checked, None)):
        detail = f"{events / ours:,.0f} and {events / theirs:,.0f} events a second"
        measure = f"`rebuild`, {name}, against `eventsourcing`"
        report(measure, theirs / ours, least=least, detail=detail)


def install_release(folder):
    """The words that start Python, and those that start the command, with that release's code."""
    source, site = folder / "release-source", folder / "release-site"
    spawn("git", "clone", "--quiet", "--no-checkout", HERE.parents[1], source)
    spawn("git", "-C", source, "checkout", "--quiet", RELEASE_COMMIT)
    spawn(sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, source)
    # Its helper process inherits the path.
    environment = ["env", f"PYTHONPATH={site}"]
    where = [*environment, sys.executable, "-P", "-c", "import ledger; print(ledger.__file__)"]
    found = Path(subprocess.check_output(where, text=True).strip())
    if not found.is_relative_to(site):
        sys.exit(f"Release {RELEASE} would run the code in {found.parent}, and not its own.")
    return [*environment, sys.executable], [*environment, site / "bin" / "injury-ledger"]


def with_release(folder, db, size):
    """Each release plays the same commands, and then verifies and imports its own log."""
    old_python, old_command = install_release(folder)
    old, fresh = folder / "release.db", folder / "fresh.db"
    spawn(*old_python, HERE / "campaigns.py", old, size)
    releases = {db: [LEDGER], old: old_command}
    took = {(verb, each): [] for verb in ("verify", "import") for each in releases}
    for each, command in releases.items():
        spawn(*command, "--db", each, "export", f"{each}.jsonl")
    for _ in range(5):
        for (verb, each), times in took.items():
            line = [each, verb] if verb == "verify" else [fresh, verb, f"{each}.jsonl"]
            times.append(spawn(*releases[each], "--db", *line))
            fresh.unlink(missing_ok=True)
    for verb in ("verify", "import"):
        now, then = ([*map(median, zip(*took[verb, each], strict=True))] for each in releases)
        measure = f"`{verb}` against release {RELEASE}"
        ratio(measure, now[0], then[0], AGAINST_RELEASE)
        ratio(f"{measure}, work on all cores", now[1], then[1], AGAINST_RELEASE)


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
        measure = "`hit` on PostgreSQL, medium against new"
        ratio(measure, took[HIT, served], took[HIT, new], AGAINST_NEW)

"""Prints every speed and memory figure of docs/performance.md, from one run.

python tests/benchmarks/bench.py [--quick]

It exits 1 if a target is missed. The campaigns are built by other processes, so that this one
stays small and does not count towards its children's peak memory.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import comparisons
from figures import (
    AGAINST_NEW,
    HERE,
    LEDGER,
    ROUNDS,
    ledger,
    medians,
    megabytes,
    missed,
    ratio,
    report,
    spawn,
    weigh,
)
from served import Served

SIZES = (2_000, 20_000, 100_000) if "--quick" in sys.argv else (20_000, 200_000, 1_000_000)
CONNECT = "import click, sqlalchemy; sqlalchemy.create_engine('sqlite:///{}').connect()"
GAMES = {
    "spycraft": ("vitality=5 wounds=14", "9 --location left-knee"),
    "living-and-dying": ("hp=40", "9 --location left-elbow"),
    "hit-points": ("hp=20", "9"),
    "5e": ("hp=9", "9"),
    "pf2e": ("hp=9", "9"),
    "brp": ("con=13 siz=14 pow=10", "7"),
    "cairn": ("hp=3 str=10 dex=10 wil=10", "3"),
    "d100-locations": ("con=14 siz=13", "9 --location left-arm"),
}


def whole_log_work(folder, db):
    export, fresh = db.with_suffix(".jsonl"), folder / "fresh.db"
    work = {
        "rebuild": weigh(*ledger(db, "rebuild")),
        "verify": weigh(*ledger(db, "verify")),
        "export": weigh(*ledger(db, f"export {export}")),
        "import": weigh(*ledger(fresh, f"import {export}")),
    }
    fresh.unlink()
    return work


def single_commands(small, large, new, facts):
    commands = {"floor": [sys.executable, "-c", CONNECT.format(new)]}
    for db in (small, large):
        known = facts[db]
        commands["amend", db] = ledger(db, f"amend {known['hit']} --damage 12 --yes")
        commands["unamend", db] = ledger(db, "undo")
        commands["past", db] = ledger(db, f"sheet Agent1 --session {known['sessions'] // 2}")
    lines = ["hit Probe 12 --location 76 --save 2", "sheet Probe", "status", "undo"]
    for db in (new, large):
        spawn(*ledger(db, "add Probe vitality=10 wounds=13"))
        commands |= {(line, db): ledger(db, line) for line in lines}
    commands |= {"help": [LEDGER, "--help"], "click": [sys.executable, "-c", "import click"]}
    took = medians(commands)
    for line in lines:
        verb = line.split()[0]
        ratio(f"`{verb}`, large against new", took[line, large], took[line, new], AGAINST_NEW)
        ratio(f"`{verb}`, large against the bare imports", took[line, large], took["floor"], 1.5)
    ratio("`--help` against importing click", took["help"], took["click"], 2)
    ratio(
        "`amend` in the last session, large against small",
        *(took["amend", d] for d in (large, small)),
        2,
    )
    ratio("`sheet --session`, large against small", took["past", large], took["past", small], 2)


def live_screens(small, large, new, facts):
    sites = {db: Served(ledger(db, "serve --json --port 0")) for db in (new, small, large)}
    site, hits, commands = sites[large], {new: [], large: []}, []
    for _ in range(4 * ROUNDS):
        for db, times in hits.items():
            times.append(sites[db].post("hit", target="Probe", damage=12, location=76, save=2))
            sites[db].post("undo")
            sites[db].drain()
    for _ in range(ROUNDS):
        took = spawn(*ledger(large, "hit Probe 12 --location 76 --save 2"))[0]
        commands.append((took, site.heard(time.perf_counter())))
        site.post("undo")
        site.drain()
    hit = {db: median(answered for answered, _ in times) for db, times in hits.items()}
    slowest = quantiles([heard for _, heard in hits[large]], n=20)[-1]
    ratio("HTTP hit against the command, large", hit[large], median(c[0] for c in commands), 0.25)
    ratio("HTTP hit, large against new", hit[large], hit[new], AGAINST_NEW)
    ratio("HTTP hit on every stream, 95th percentile, against the hit", slowest, hit[large], 3)
    late = 1_000 * max(heard for _, heard in commands)
    report("A command on every stream, at worst", late, 500, unit=" ms")
    loads = {db: [] for db in (small, large)}
    for _ in range(ROUNDS):
        for db, times in loads.items():
            sites[db].post("roll", dice="1d6")
            paths = ["screen", "story", f"step?at={facts[db]['hit']}"]
            paths.append("character/Agent1")
            times.append(sum(map(sites[db].get, paths)) + sites[db].get("story", "table"))
    ratio("Every screen, large against small", median(loads[large]), median(loads[small]), 2)
    memory = {db: megabytes(each.stop()) for db, each in sites.items()}
    report("`serve`, peak memory, large", memory[large], 200, unit=" MB")


def each_game(folder):
    """Every command is undone, so that each round meets the same party: four, and all hurt."""
    commands = {"floor": [sys.executable, "-c", CONNECT.format(folder / "new.db")]}
    for game, (stats, hurt) in GAMES.items():
        db = folder / f"{game}.db"
        spawn(*ledger(db, f"init --rules {game}"))
        spawn(*ledger(db, f"add p {stats} --count 5"))
        spawn(*ledger(db, f"hit p-1,p-2,p-3,p-4 {hurt}"))
        for line in (f"hit p-5 {hurt}", "tick 1h --yes", "tick 100y --yes"):
            commands |= {
                (game, line.split()[1]): ledger(db, line),
                (game, line): ledger(db, "undo"),
            }
    took = medians(commands)
    for game in GAMES:
        ratio(f"`hit` against the bare imports, {game}", took[game, "p-5"], took["floor"], 1.3)
        ratio(f"`tick 100y` against `tick 1h`, {game}", took[game, "100y"], took[game, "1h"], 1.2)


def growth(folder, small, medium):
    measured = subprocess.check_output([sys.executable, HERE / "growth.py", folder, medium, small])
    for measure, large, tenth in map(json.loads, measured.splitlines()):
        ratio(f"{measure}, against a tenth", large, tenth, 12)


def the_past(folder):
    sessions = "50" if "--quick" in sys.argv else "500"
    measured = subprocess.check_output([sys.executable, HERE / "past.py", folder, sessions])
    for row in measured.splitlines():
        ratio(*json.loads(row))


def main(folder):
    small, medium, large = dbs = [folder / f"{size}.db" for size in SIZES]
    for db, size in zip(dbs, SIZES, strict=True):
        spawn(sys.executable, HERE / "campaigns.py", db, size)
    facts = {db: json.loads(db.with_suffix(".json").read_text()) for db in dbs}
    sizes = ", ".join(f"{facts[db]['events']:,}" for db in dbs)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"Small, medium and large: {sizes} events; large is {large.stat().st_size / 1e6:.0f} MB")
    print("\n| Measure | Result | Target | From |\n|---|---|---|---|")
    comparisons.with_eventsourcing(folder, medium, facts[medium]["events"])
    comparisons.with_release(folder, medium, SIZES[1])
    work = whole_log_work(folder, large)
    for verb, (seconds, memory) in work.items():
        report(
            f"`{verb}`, peak memory, large", memory, 200, unit=" MB", detail=f"in {seconds:.1f} s"
        )
    new = folder / "new.db"
    spawn(*ledger(new, "init --rules spycraft"))
    single_commands(small, large, new, facts)
    live_screens(small, large, new, facts)
    each_game(folder)
    growth(folder, small, medium)
    the_past(folder)
    comparisons.with_postgresql(folder, medium)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    sys.exit(bool(missed))

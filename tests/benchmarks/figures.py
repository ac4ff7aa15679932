"""Timing whole processes, and printing the rows of the table."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
LEDGER = str(Path(sys.executable).with_name("injury-ledger"))
ROUNDS = 15
AGAINST_NEW = 1.3  # the most that a long campaign may slow one action
missed = []


def spawn(*command):
    """Seconds on the clock, and seconds of work on all cores."""
    start = time.perf_counter()
    usage = _ended(subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL))
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def weigh(*command):
    """Seconds, and the peak memory in MB of a process together with those that it starts."""
    start, peak = time.perf_counter(), 0
    child = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor() as pool:
        ending = pool.submit(_ended, child)
        while not wait([ending], timeout=0.25).done:
            listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="])
            rows = [[*map(int, line.split())] for line in listed.splitlines()]
            peak = max(peak, sum(kib for *ids, kib in rows if child.pid in ids) / 976.6)
    return time.perf_counter() - start, max(peak, megabytes(ending.result()))


def _ended(child):
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        sys.exit(f"failed: {child.args}")
    return usage


def megabytes(usage):
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6)


def ledger(db, line):
    return [LEDGER, "--db", db, *line.split()]


def medians(commands, rounds=ROUNDS):
    """The commands take turns, so that a busy moment falls on all of them."""
    took = [[spawn(*command)[0] for command in commands.values()] for _ in range(rounds)]
    return dict(zip(commands, map(median, zip(*took, strict=True)), strict=True))


def report(measure, value, most=None, least=None, unit="x", detail=""):
    holds = value >= least if least else most is None or value <= most
    if not holds:
        missed.append(measure)
    target = f"at least {least}{unit}" if least else f"at most {most}{unit}" if most else "none"
    figure = f"{value:.2f}x" if unit == "x" else f"{value:.0f}{unit}"
    print(f"| {measure} | {figure}{'' if holds else ' MISSED'} | {target} | {detail} |", flush=True)


def ratio(measure, slow, quick, most=None):
    report(measure, slow / quick, most, detail=f"{slow:.3f} s, {quick:.3f} s")

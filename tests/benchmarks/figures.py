"""Timing whole processes, and printing the rows of the table."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
LEDGER = str(Path(sys.executable).with_name("injury-ledger"))
ROUNDS = 15
missed = []


def spawn(*command):
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    child = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, megabytes(usage)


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

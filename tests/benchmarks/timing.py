"""Timing work inside this process."""

import gc
import time
from statistics import mean, median

ROUNDS = 5
ENOUGH = 4  # seconds; quick work is repeated until it has had this long


def seconds(work):
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(*works, rounds=ROUNDS):
    """The median of each one's turns. A turn lasts as long as the slowest work takes, so that a
    busy moment is as likely to fall on one as on another."""
    took = [[seconds(work)] for work in works]
    turn, start = max(took)[0], time.perf_counter()
    while len(took[0]) < rounds or time.perf_counter() - start < ENOUGH:
        for work, times in zip(works, took, strict=True):
            times.append(mean(seconds(work) for _ in range(max(round(turn / times[0]), 1))))
    return [median(times) for times in took]

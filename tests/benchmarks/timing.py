"""Timing work inside this process."""

import gc
import time

ROUNDS = 3
ENOUGH = 3  # seconds; quick work is repeated until it has had this long


def seconds(work):
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(*works):
    """They take turns, so that a busy moment falls on all of them."""
    rounds = []
    while len(rounds) < ROUNDS or sum(map(sum, rounds)) < ENOUGH:
        rounds.append([seconds(work) for work in works])
    return [min(times) for times in zip(*rounds, strict=True)]

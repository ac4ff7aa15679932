"""Bounds on input, each well above real use. docs/limits.md states them."""

NUMBER = 1_000_000
DICE = 100
SIDES = 1_000
SHOTS = 1_000
COUNT = 1_000
YEARS = 10_000
NAME = 100
NOTE = 10_000
ROWS = 2_000
FILE_BYTES = 2_000_000
EVENT_BYTES = 50_000_000
SCRIPT_BYTES = 50_000_000

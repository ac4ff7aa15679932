"""The process's own streams and signals, in whatever state the shell has left them."""

import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from .terminal import harmless


def prepare_process() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Unwinding rolls a transaction back, and takes a half-written file away.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if "_INJURY_LEDGER_COMPLETE" in os.environ:
        from .bash import quote_completions

        quote_completions()


def give_up(error: OSError) -> NoReturn:
    """The ledger's own files have messages of their own, so this is most often the output."""
    what = f"Cannot use {error.filename}" if error.filename else "The output cannot be written"
    with suppress(OSError):
        print(harmless(f"Error: {what}: {error.strerror or error}."), file=sys.stderr)
        print("Hint: an action lands whole or not at all; `log` shows which.", file=sys.stderr)
    # What is still buffered would fail again as Python shuts down.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(1)

"""Writing the files that users ask for: whole, or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import Refused
from ledger.notation.files import Place, is_database, is_export, journal_of, located

SQLITES_OWN = ("journal", "wal", "shm")
_PRIVATE, _USUAL = 0o600, 0o666


def save_text(path: Place, text: str, overwrite: bool) -> None:
    with new_file(path, overwrite) as scratch:
        scratch.write_text(text, encoding="utf-8")


@contextmanager
def new_file(
    path: Place, overwrite: bool, database: bool = False, export: bool = False
) -> Iterator[Path]:
    """Yields a scratch path beside the target, which takes its place only once it is whole.

    A link is followed, and a file that is replaced keeps its permissions. A new database may hold
    a sealed seed, so only its owner can read it. Only another `export` may take an export's place.
    """
    with writing_to(path) as target:
        if is_export(target) and not export:
            raise Refused(f"{path} is a campaign's export, so nothing else may overwrite it.")
        _check(path, target, overwrite, database)
        with scratch_beside(target, private=database) as scratch:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            _check(path, target, overwrite, database)
            take_place(scratch, target)


@contextmanager
def writing_to(path: Place) -> Iterator[Path]:
    """The file that the path leads to, which must be a plain one if it is there."""
    try:
        target = Path(os.path.realpath(located(path)))
        if os.path.lexists(target) and not target.is_file():
            raise Refused(f"{path} is not a plain file.", "give a file's name.")
        yield target
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def scratch_beside(target: Path, private: bool) -> Iterator[Path]:
    """It is named after the target. What a killed attempt left there is cleared away first."""
    stem = target.name[:50]
    for ending in (".part", ".part-journal"):
        for left in target.parent.glob(f"{glob.escape(stem)}.{'[0-9a-f]' * 12}{ending}"):
            with suppress(OSError):
                left.unlink()
    scratch = target.with_name(f"{stem}.{os.urandom(6).hex()}.part")
    scratch.touch(_PRIVATE if private or target.exists() else _USUAL, exist_ok=False)
    try:
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)


def take_place(scratch: Path, target: Path, like: Path | None = None) -> None:
    """With the permissions of the file `like`, or else of the one that it replaces."""
    with suppress(FileNotFoundError):
        shutil.copymode(like or target, scratch)
    scratch.replace(target)


def free_name(path: Path, tag: str) -> Path:
    """NAME.TAG.bak beside it, or NAME.TAG.2.bak if that is taken."""
    free, number = path.with_name(f"{path.name}.{tag}.bak"), 1
    while free.exists() or journal_of(free).exists():
        number += 1
        free = path.with_name(f"{path.name}.{tag}.{number}.bak")
    return free


def check_not_a_journal(path: Place, target: Path) -> None:
    database, _, ending = target.name.rpartition("-")
    if ending.lower() in SQLITES_OWN and (target.parent / database).is_file():
        raise Refused(
            f"{path} is a name that SQLite keeps for {database}, and it would delete the file.",
            "choose another name.",
        )


def _check(path: Place, target: Path, overwrite: bool, database: bool) -> None:
    check_not_a_journal(path, target)
    if not database and is_database(target):
        raise Refused(f"{path} is a campaign or another database, and is never overwritten.")
    if database and journal_of(target).exists():
        raise Refused(
            f"{journal_of(target).name} is beside {path}, and would ruin a new file of that name.",
            "choose another name.",
        )
    if target.exists() and not overwrite:
        raise Refused(f"{path} already exists.", "choose another name, or overwrite it.").offering(
            None, overwrite=True
        )

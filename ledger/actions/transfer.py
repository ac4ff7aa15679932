"""Whole campaigns out and in: export, import and backup."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from ledger.audit.helper import helping
from ledger.audit.kept import Kept
from ledger.audit.source import Source
from ledger.audit.verdict import Fault, Verdict
from ledger.audit.verify import verify_log
from ledger.errors import Refused, StoreError
from ledger.model.records import Concealed
from ledger.notation.files import Place, is_database, is_export, located
from ledger.notation.saving import (
    SQLITES_OWN,
    check_not_a_journal,
    free_name,
    new_file,
    scratch_beside,
    take_place,
    writing_to,
)
from ledger.notation.text import counted
from ledger.store.codec import NAMES, NONSENSE, UPGRADE
from ledger.store.database import Database
from ledger.store.exports import lines_of, open_export
from ledger.store.in_use import is_served
from ledger.store.log import Progress, checked_blocks
from ledger.store.rows import Row
from ledger.store.sqlite_file import mark_as_backup
from ledger.store.tables import Tables
from ledger.story.cache import save_story
from ledger.story.rebuild import replay


def export(tables: Tables, path: Place, overwrite: bool, progress: Progress | None) -> int:
    if is_export(path) and not _is_earlier_export(tables, path):
        raise Refused(
            f"{path} is another campaign's export, or holds actions that this one lacks, "
            "so it is never overwritten.",
            "choose another name.",
        )
    with new_file(path, overwrite, export=True) as scratch, scratch.open("wb") as file:
        for rows in checked_blocks(tables.log, "Exporting", progress):
            file.write(lines_of(rows))
    return tables.log.size


def import_export(
    database: Database, path: Place, anyway: bool, progress: Progress | None, parallel: bool
) -> list[str]:
    """Returns a warning for each check that it went ahead without.

    A backup's open seed is left behind, since it may have been revealed since.
    """
    with database.create() as tables, ExitStack() as opened:
        source: Source
        if is_database(path):
            source = opened.enter_context(Database(located(path)).open(write=False, upgrade=False))
        else:
            source = opened.enter_context(open_export(path))
        shared = str(located(path)) if parallel else None
        helper = opened.enter_context(helping(source, shared, importing=True))
        verdict, story = verify_log(source, Kept(), progress, tables, helper)
        warnings = list(_accepted(verdict, path, anyway))
        try:
            story = story or replay(tables, verdict.events, progress)
            save_story(tables, story, afresh=True)
        except NONSENSE as error:
            raise Refused(f"No story can be made of {path}, even with “Anyway”.") from error
    for session in verdict.sessions:
        if session.open:
            warnings.append(
                f"Session {session.session} was open, so its seed is abandoned: its dice so far "
                "can never be checked, and `verify` will tell the players so."
            )
        elif session.abandoned:
            warnings.append(f"Session {session.session}'s first seed had been abandoned.")
    return warnings


def import_in_place(
    database: Database, path: Place, anyway: bool, progress: Progress | None, parallel: bool
) -> list[str]:
    """What was there is set aside with its journal, once its successor is whole."""
    if database.server.path is None:
        hint = "make a new, empty database, and import into that."
        raise Refused("Only a campaign in a file can be replaced.", hint, input="replace")
    with writing_to(database.server.path) as target, scratch_beside(target, False) as scratch:
        check_not_a_journal(database.server.label, target)
        _check_is_not_served(database, target)
        warnings = import_export(Database(scratch), path, anyway, progress, parallel)
        database.wait_for_writers()
        _check_is_not_served(database, target)
        lost = _set_aside(database, Database(scratch))
        aside = free_name(target, "replaced")
        for ending in ("", *(f"-{each}" for each in SQLITES_OWN)):
            old, kept = Path(f"{target}{ending}"), Path(f"{aside}{ending}")
            if old.exists():
                old.rename(kept)
                warnings.append(f"The old {old.name} is kept as {kept.name}.")
        take_place(scratch, target, like=aside)
    return warnings + lost


def _check_is_not_served(database: Database, file: Path) -> None:
    if is_served(file):
        raise Refused(
            f"{database.server.label} is being served, so its screens could still write to it.",
            "stop the server with Ctrl-C in its window, and try again.",
        )


def _set_aside(old: Database, new: Database) -> list[str]:
    """What the old one has and the new one lacks, if the old one can be read."""
    with (
        suppress(StoreError, *NONSENSE),
        old.open(write=False, upgrade=False) as was,
        new.open(write=False) as now,
    ):
        both = range(1, min(was.log.size, now.log.size) + 1)
        shared = bisect_left(both, True, key=lambda seq: was.hash_at(seq) != now.hash_at(seq))
        if shared == was.log.size:
            return ["It held nothing that this copy lacks."]
        first, last = was.log.row(shared + 1), was.log.row(was.log.size)
        actions = counted(last.action - first.action + 1, "action")
        if not shared:
            return [f"It was another campaign, of {actions}."]
        when = " to ".join(dict.fromkeys(row.at[:10] for row in (first, last)))
        return [f"It held {actions} that this copy lacks, from #{first.action} on ({when})."]
    return []


def _accepted(verdict: Verdict, path: Place, anyway: bool) -> Iterator[str]:
    """The list of what older engines did otherwise may lack something, and an honest campaign must
    not be locked out for that. So a difference under one of them is only warned of."""
    chain, *others = verdict.checks

    def unsound(message: str, also: str = "") -> Refused:
        hint = f"{also}verifying it lists every fault."
        return Refused(message, hint).offering("verify", file=path)

    if chain.faults:
        raise unsound(f"{path} does not verify (chain): {_first(chain.faults)}.")
    if verdict.unreadable:
        message = f"{path} cannot be read: {verdict.unreadable.rstrip('.')}."
        raise Refused(message, UPGRADE) if verdict.ok else unsound(message)
    for check in others:
        older = [fault for fault in check.faults if fault.older_engine]
        faults = [fault for fault in check.faults if not fault.older_engine]
        if faults and not anyway:
            raise unsound(
                f"{path} does not verify ({check.name}): {_first(faults)}.",
                "if the campaign is your own, “Anyway” takes it as it is; ",
            )
        if faults:
            yield f"It does not verify ({check.name}): {_first(faults)}."
        if older:
            yield (
                "A result from an older release does not follow from the rules "
                f"({_first(older)}). It is imported as it stands, and `verify` will fail."
            )
        if check.status == "unverifiable" and check.name == "outcomes":
            yield f"Its {check.name} could not all be checked: {check.detail}."


def _first(faults: list[Fault]) -> str:
    fault = faults[0]
    return f"event {fault.event}: {fault.message}" if fault.event else fault.message


def backup(
    tables: Tables, live: Path | None, path: Place, overwrite: bool, progress: Progress | None
) -> int:
    """Unlike an export, it holds the open session's seed."""
    if is_database(path) and not _is_earlier_copy(tables, live, located(path)):
        raise Refused(
            f"{path} is a live campaign, or holds actions that this one lacks, "
            "so it is never overwritten.",
            "choose another name.",
        )
    with new_file(path, overwrite, database=True) as scratch:
        copy_log(tables, scratch, tables.secrets(), progress)
    return tables.log.size


def copy_log(
    tables: Tables, path: Path, seeds: Mapping[str, str], progress: Progress | None
) -> None:
    with Database(path).create() as copy:
        mark_as_backup(copy.connection)
        copy.keep_secrets(seeds)
        for rows in checked_blocks(tables.log, "Copying", progress):
            copy.append(rows)
        save_story(copy, replay(copy, copy.log.size, progress), afresh=True)


def _is_earlier_copy(tables: Tables, live: Path | None, path: Path) -> bool:
    if live and path.samefile(live):
        return False
    try:
        with Database(path).open(write=False, upgrade=False) as copy:
            return copy.hash_at(copy.log.size) == tables.hash_at(copy.log.size)
    except StoreError:
        return False


def _is_earlier_export(tables: Tables, path: Place) -> bool:
    with open_export(path) as earlier:
        last = deque((row for rows in earlier.scan() for row in rows if isinstance(row, Row)), 1)
    return all(
        0 < row.seq <= tables.log.size and tables.hash_at(row.seq) == row.hash for row in last
    )


def holds_secrets(tables: Tables) -> bool:
    return any(tables.bookkeeping(NAMES[Concealed]))

"""The backups that ending a session leaves beside the campaign's file."""

import re
from datetime import datetime
from pathlib import Path

from ledger.errors import Refused
from ledger.server.calls import Call

KEPT = 10
FOLDER = "backups"


def write_backup(call: Call, session: int) -> str:
    """Says what it did. Older ones go only once the new one is whole."""
    if (live := call.site.database.server.path) is None:
        raise Refused("A campaign on a database server has no folder for one, so download one.")
    name = f"{live.stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}-session-{session}.db"
    try:
        (live.parent / FOLDER).mkdir(exist_ok=True)
        call.campaign.backup(live.parent / FOLDER / name, overwrite=True)
        for old in backups_of(live)[KEPT:]:
            old.unlink()
        call.site.note_a_change()
    except OSError as error:
        raise Refused(f"The folder {FOLDER} cannot be written to: {error.strerror}.") from error
    return (
        f"A backup is in the folder {FOLDER}, beside the campaign's file, as {name}. "
        f"The latest {KEPT} are kept"
    )


def backups_of(live: Path) -> list[Path]:
    """The latest first. Any other file in the folder is somebody else's."""
    ours = re.compile(rf"{re.escape(live.stem)}-\d{{4}}-\d\d-\d\d-\d{{6}}-session-\d+\.db")
    found = (live.parent / FOLDER).glob("*.db")
    return sorted((path for path in found if ours.fullmatch(path.name)), reverse=True)

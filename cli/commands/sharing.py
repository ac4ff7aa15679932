"""For the players."""

import click

from ledger.errors import Refused

from ..app import App
from ..flags import OVERWRITE, POST, SESSION, option
from ..verbs import verb

_gm = option("--gm", is_flag=True, help="Include NPCs' numbers and the GM's notes.")


@verb(
    "recap",
    "recap --session 3\nrecap --out recap.md\nrecap --post",
    "looks",
    SESSION,
    _gm,
    option("--out", type=click.Path(), metavar="FILE", help="Save it there."),
    POST,
    OVERWRITE,
)
def recap(app: App, session: int | None, gm: bool, out: str | None, post: bool) -> None:
    """Write up a session as Markdown for the group chat.

    The default is the latest. A long one comes in parts of at most 2,000 characters.
    """
    if post and (gm or out):
        raise Refused(
            "--post sends what the players may see, so it takes no --gm or --out.", "give one."
        )
    written = app.campaign.recap(session, gm=gm)
    data = {"session": written.session, "parts": written.parts}
    data |= app.post("recap", written.session) if post else {}
    app.show_file("text", "\n\n---\n\n".join(written.parts), data, out)


@verb(
    "report",
    "report --out party.html",
    "looks",
    option("--out", required=True, type=click.Path(), metavar="FILE", help="The page to write."),
    _gm,
    OVERWRITE,
)
def report(app: App, out: str, gm: bool) -> None:
    """Write the campaign as one HTML page that works offline."""
    app.campaign.report(out, gm=gm, overwrite=app.may_overwrite(out))
    app.show(
        {"ok": True, "to": out}, lambda: [f"Wrote {out}, for {'the GM' if gm else 'the players'}."]
    )

"""For the players."""

import click

from ..app import App
from ..flags import OVERWRITE, SESSION, option
from ..verbs import verb

_gm = option("--gm", is_flag=True, help="Include NPCs' numbers and the GM's notes.")


@verb(
    "recap",
    "recap --session 3\nrecap --out recap.md",
    "looks",
    SESSION,
    _gm,
    option("--out", type=click.Path(), metavar="FILE", help="Save it there."),
    OVERWRITE,
)
def recap(app: App, session: int | None, gm: bool, out: str | None) -> None:
    """Write up a session as Markdown for the group chat.

    The default is the latest. A long one comes in parts of at most 2,000 characters.
    """
    written = app.campaign.recap(session, gm=gm)
    app.show_file("text", "\n\n---\n\n".join(written.parts), written, out)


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

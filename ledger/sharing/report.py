"""The campaign as one page that needs nothing but a browser."""

import re
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.notation.files import Place
from ledger.notation.saving import new_file
from ledger.notation.voice import for_a_screen
from ledger.rules.looks import labels_of
from ledger.sharing.audience import Audience
from ledger.sharing.players_story import for_players
from ledger.sharing.report_data import ReportData
from ledger.store.tables import Tables
from ledger.story.story import Story

_MODULES = ("patch.js", "figure.js", "card.js", "timeline.js", "report.js")


def templates() -> Environment:
    pages = Environment(
        loader=PackageLoader("ledger.sharing", "page"), autoescape=True, undefined=StrictUndefined
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return pages


def report_html(tables: Tables, story: Story, gm: bool) -> str:
    story = story if gm else for_players(story)
    with for_a_screen(labels_of(story.world.rules)):
        report = ReportData(tables, story, Audience(gm))
        data = report.data()
    latest = (track.states[-1][1] for track in report.tracks.values() if track.states)
    receipts = filter(None, (s.receipt(story.campaign) for s in reversed(story.book.sessions)))
    return (
        templates()
        .get_template("report.html")
        .render(
            title=story.title,
            gm=gm,
            present=[card for card in latest if card and not card.dismissed],
            receipt=next(receipts, None),
            data=data,
            script=_one_script(),
        )
    )


def write_report(tables: Tables, story: Story, path: Place, gm: bool, overwrite: bool) -> None:
    with new_file(path, overwrite) as scratch:
        scratch.write_text(report_html(tables, story, gm), encoding="utf-8")


def _one_script() -> str:
    """A page in one file has nothing to import from, so its modules are joined."""
    sources = ((files("ledger.sharing") / "page" / name).read_text("utf-8") for name in _MODULES)
    return re.sub(r"^import [^;]*;\n", "", "".join(sources), flags=re.MULTILINE)

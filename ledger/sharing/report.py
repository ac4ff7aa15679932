"""The campaign as one page that needs nothing but a browser."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.notation.files import Place, new_file
from ledger.sharing.audience import Audience
from ledger.sharing.report_data import ReportData
from ledger.story.story import Story
from ledger.views.sheet import board_of


def write_report(story: Story, path: Place, gm: bool, overwrite: bool) -> None:
    pages = Environment(
        loader=PackageLoader("ledger.sharing", "page"), autoescape=True, undefined=StrictUndefined
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    pages.filters.update(clock=story.world.dates.moment)
    audience, board = Audience(story.world, gm), board_of(story, story.world, None).characters
    receipts = filter(None, (s.receipt(story.campaign) for s in reversed(story.book.sessions)))
    with new_file(path, overwrite) as scratch:
        page = pages.get_template("report.html").render(
            title=story.title,
            gm=gm,
            present=[
                audience.shown(sheet.id, sheet) for sheet in board if audience.knows(sheet.id)
            ],
            receipt=next(receipts, None),
            data=ReportData(story, audience).data(),
        )
        scratch.write_text(page, encoding="utf-8")

"""The calendar."""

from ..app import App
from ..verbs import Verbs, verb
from . import playing


@verb("show", "calendar show")
def show(app: App) -> None:
    """Show today's date, and the calendar's months."""
    from ..render.calendar import calendar_lines

    dates, board = app.campaign.dates(), app.campaign.status()
    data = {"date": board.date, "weekday": dates.weekday(board.clock), "calendar": dates.calendar}
    app.show(data, lambda: calendar_lines(dates, board.clock))


calendar = Verbs(
    "calendar", [*playing.section("calendar"), show], help="Give the days their dates."
)

"""What the Party and Campaign tabs show."""

from msgspec import Struct

from ledger.actions.posting import Source, source_of
from ledger.narration.rule_words import setting_text, when_rolled
from ledger.notation.text import capital
from ledger.rules.looks import about_game, title_of
from ledger.rules.options import current
from ledger.rules.ranges import range_text
from ledger.rules.schema import Ruleset, Table
from ledger.server.backups import KEPT, backups_of
from ledger.server.calls import Call
from ledger.server.requests import Nothing
from ledger.server.screens import Seen, seen
from ledger.views.log import SessionSummary, sessions_of
from ledger.views.rulebook import row_view
from ledger.views.sheet import in_order_added, sheet_of

_MOST_FOES = 30


class Party(Struct):
    """`foes` are those who left the board most lately."""

    members: list[Seen]
    foes: list[Seen]


class ShownRow(Struct):
    roll: str
    name: str
    effects: str


class ShownTable(Struct):
    """`when` says when it is rolled. One of `injuries` can be replaced by an upload."""

    name: str
    die: str
    when: str
    injuries: bool
    rows: list[ShownRow]


class Keeping(Struct):
    """`backups` is None where the campaign is in no file. `webhook` says where its address is."""

    sessions: list[SessionSummary]
    game: str
    about: str
    credit: str
    options: list[str]
    tables: list[ShownTable]
    has_calendar: bool
    backups: list[str] | None
    backups_kept: int
    webhook: Source | None


def party(call: Call, sent: Nothing) -> Party:
    """Everyone who ever played, with the dismissed and the dead."""
    with call.reading() as txn:
        world = txn.story.world
        everyone = in_order_added(txn.story, world.everyone().values())
        gone = [each for each in everyone if each.npc and each.id not in world.board]
        gone.sort(key=lambda each: -(each.left_at or 0))
        return Party(
            [seen(world, sheet_of(world, each)) for each in everyone if not each.npc],
            [seen(world, sheet_of(world, each)) for each in gone[:_MOST_FOES]],
        )


def campaign(call: Call, sent: Nothing) -> Keeping:
    """Its sessions, its rules and its backups."""
    live = call.site.database.server.path
    with call.reading() as txn:
        rules = txn.story.world.rules
        return Keeping(
            sessions_of(txn.tables, txn.story),
            title_of(rules),
            about_game(rules),
            rules.credit,
            [capital(setting_text(rules, *option)) for option in current(rules).items()],
            [shown_table(rules, table) for table in rules.tables],
            txn.story.world.dates.calendar is not None,
            None if live is None else [path.name for path in backups_of(live)],
            KEPT,
            source_of(txn.tables),
        )


def shown_table(rules: Ruleset, table: Table) -> ShownTable:
    rows = [
        ShownRow(
            range_text(*row.roll) if row.roll else "",
            capital((view := row_view(rules, row)).label),
            "; ".join(filter(None, [view.effects, view.note and f"“{view.note}”"])),
        )
        for row in table.rows
    ]
    when = when_rolled(rules, table)
    return ShownTable(table.name, table.die, when, not table.locates, rows)

"""A table from the GM's own file: first how it was read, and then its place in the rules."""

from typing import Literal

from msgspec import Struct

from ledger.errors import Refused, blaming
from ledger.notation.dice import Dice, parse_dice
from ledger.notation.text import capital, listed, quoted
from ledger.rules.importers.composing import as_table, playable_die, rows_of
from ledger.rules.importers.found import Found
from ledger.rules.importers.injury_rows import columns_of, injury_rows
from ledger.rules.importers.placing import Placing, placed
from ledger.rules.importers.reading import read_tables
from ledger.rules.schema import Ruleset
from ledger.server.adopting import adopt
from ledger.server.calls import Call
from ledger.server.fields import Choice, Field
from ledger.server.keeping import ShownTable, shown_table
from ledger.server.requests import Uploading, Word
from ledger.views.answers import Answer

_ROLES = {
    "name": "The injury's name",
    "part": "The part",
    "lasts": "How long it lasts",
    "fatal": "How soon it kills",
    "penalty": "Penalties",
    "movement": "Movement left",
    "conditions": "Conditions",
    "lost": "Whether the part is lost",
    "cured-by": "What cures it",
    "note": "Words alone",
}
_WORDS_ALONE = (
    "What is in quotes is kept as words alone: it gives no penalty, and ends nothing. "
    "For those, give the file columns headed Penalty and Duration."
)


class Upload(Uploading, kw_only=True):
    """`table` is its number in the file. It goes beside the game's own, or `replaces` one."""

    kind: Literal["injuries", "locations"] = "injuries"
    table: int = 1
    die: Word | None = None
    columns: dict[str, str] = {}
    replaces: str | None = None
    when: list[Literal["critical", "down"]] = []
    foes: bool = False


class TableRead(Struct):
    """`fields` are the choices that there are to make. With a `problem`, it cannot be used yet."""

    fields: list[Field]
    table: ShownTable | None = None
    place: str = ""
    messages: list[str] = []
    problem: str | None = None


def read_table(call: Call, sent: Upload) -> TableRead:
    """How an upload would be read, what it would replace, and when it would be rolled."""
    read = TableRead([])
    try:
        with call.reading() as txn:
            _read(txn.story.world.rules, sent, read)
    except Refused as refusal:
        read.problem = " ".join(capital(each) for each in (refusal.message, refusal.hint) if each)
    return read


def upload(call: Call, sent: Upload) -> Answer:
    """Put a table into the rules in force, once the GM has agreed."""

    def change(rules: Ruleset) -> tuple[Ruleset, list[str]]:
        new = _read(rules, sent, read := TableRead([]))
        assert read.table
        return new, [read.place, read.table.when]

    return adopt(call, sent, change)


@blaming("data")
def _read(rules: Ruleset, sent: Upload, read: TableRead) -> Ruleset:
    """The rules with the table in them. `read` is filled in as far as it gets."""
    injuries = sent.kind == "injuries"
    read.fields += [_KIND, _DIE, *(_placing_fields(rules, sent) if injuries else ())]
    tables, read.messages = _tables_in(sent)
    if tables[1:]:
        which = [Choice(str(n), found.name) for n, (found, _) in enumerate(tables, 1)]
        read.fields.insert(0, Field("table", "Which table", "choice", choices=which, value="1"))
    if not 0 < sent.table <= len(tables):
        raise Refused(f"The file has no table {sent.table}.")
    found, stated = tables[sent.table - 1]
    columns = {h: role for h, role in sent.columns.items() if h in columns_of(found, {})}
    if injuries:
        read.fields += (_column(*each) for each in columns_of(found, columns).items())
    rows = injury_rows(found, columns) if injuries else rows_of(found)
    dice = playable_die(found, stated)
    read.messages += found.messages
    if dice != stated:
        read.messages.append(
            f"It is rolled on {dice.text}, which its rows fill, not {stated.text}."
        )
    how = Placing(sent.replaces if injuries else None, tuple(sent.when), sent.foes)
    new, table = placed(rules, as_table(found, dice, rows), how)
    gone = [quoted(each.name) for each in rules.tables if each not in new.tables]
    read.table = shown_table(new, table)
    if injuries and any(row.note for row in rows):
        read.messages.append(_WORDS_ALONE)
    if alike := [quoted(t.name) for t in new.tables if t != table and {*t.when} & {*table.when}]:
        read.table.when += f" Whenever {listed(alike)} is rolled too, they get both injuries."
    read.place = (
        f"The table {quoted(found.name)} replaces {listed(gone)}."
        if gone
        else f"The table {quoted(table.name)} replaces nothing."
    )
    return new


def _tables_in(sent: Upload) -> tuple[list[tuple[Found, Dice]], list[str]]:
    with blaming("die"):
        die = None if sent.die is None else parse_dice(str(sent.die))
    reading = read_tables(sent.file, die, sent.kind == "injuries")
    return reading.tables, reading.messages


_KIND = Field(
    "kind",
    "Its rows are",
    "choice",
    choices=[Choice("injuries", "Injuries"), Choice("locations", "Places where a hit lands")],
    value="injuries",
    required=True,
)
_DIE = Field("die", "Die", help="Only if the file does not say, or says wrongly.")


def _placing_fields(rules: Ruleset, sent: Upload) -> list[Field]:
    own = [Choice(each.name, f"In place of {each.name}") for each in rules.injury_tables]
    beside = Choice("", "Beside the others")
    fields = [Field("replaces", "It goes", "choice", choices=[beside, *own])] if own else []
    if sent.replaces or not rules.pools:
        return fields
    when = [Choice("down", "On going down"), Choice("critical", "On a critical")]
    fields.append(Field("when", "Roll it by itself", "ticks", choices=when))
    if sent.when and not any(each.when for each in rules.injury_tables):
        fields.append(Field("foes", "For foes too", "switch"))
    return fields


def _column(header: str, role: str | None) -> Field:
    choices = [Choice(*each) for each in _ROLES.items()]
    group = "What each column holds"
    return Field(
        f"columns.{header}", header, "choice", group=group, choices=choices, value=role or ""
    )

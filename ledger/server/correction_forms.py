"""The form of a correction: under the rules of its day, with the characters of its day, and for an
amendment filled in with what was entered."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Refused
from ledger.model import commands as c
from ledger.model.world import World
from ledger.narration.deeds import deed
from ledger.narration.words import injury_label
from ledger.notation.ratios import ratio_text
from ledger.notation.text import capital, counted, spoken
from ledger.server.calls import Call
from ledger.server.fields import Choice, Field, span_values
from ledger.server.forms import form_of
from ledger.story.lookup import played, with_everyone_named
from ledger.story.story import Story
from ledger.verbs.declaring import Input
from ledger.verbs.playing import VERBS
from ledger.views.sheet import in_order_added
from ledger.views.vocabulary import vocabulary_of

_THE_REST = "Change something else"
_TYPED = ("text", "number", "shots", "span")
_SELDOM = ("half", "side", "pool", "against")  # folded away, to leave room for the preview
_MAIN = {"hit": "damage", "attack": "damage", "tick": "span", "ruling": "name", "aid": "text"}


class CorrectionQuery(Struct):
    """To amend an `action`, or one `shot` of it; or to put a `verb` in."""

    action: int | None = None
    shot: int | None = None
    verb: str | None = None
    before: int | None = None
    end_of: int | None = None


class CorrectionForm(Struct):
    """`values` are what its controls hold at first. `injuries` are each character's, and `shots`
    are those that can be corrected one at a time."""

    when: str
    fields: list[Field]
    deed: str = ""
    values: dict[str, str] = {}
    injuries: dict[str, list[Choice]] = {}
    shots: list[Choice] = []


def correction_form(call: Call, sent: CorrectionQuery) -> CorrectionForm:
    """The fields for amending an action, or for putting a forgotten one in."""
    with call.reading() as txn:
        story = txn.story
        if sent.end_of is not None:
            last = story.book.session(sent.end_of).last
            world = story.world_at(last) if last else story.world
            return _for_inserting(story, world, sent, f"At the end of {_when(story, sent.end_of)}")
        entry = played(txn.tables, story, sent.action or sent.before or 0)
        _, play, _, world = with_everyone_named(story, next(story.scenes(entry.action)))
        when, done = _when(story, play.session), deed(play, world)
        if sent.before:
            return _for_inserting(story, world, sent, f"Just before “{done}”, in {when}")
        form = _for_amending(story, world, play.command, sent.shot)
        if isinstance(play.command, c.Tick) and play.used:  # Its dice are the likelier mistake.
            form.fields = [replace(each, group=each.group or "How long") for each in form.fields]
        return replace(form, when=capital(when), deed=done)


def _when(story: Story, session: int | None) -> str:
    if session is None:
        return "the time between sessions"
    ago = sum(each.number > session for each in story.book.sessions)
    return f"session {session}" + (f", {counted(ago, 'session')} ago" if ago else "")


def _for_inserting(story: Story, world: World, sent: CorrectionQuery, when: str) -> CorrectionForm:
    if sent.verb not in c.BLANKS:
        raise Refused("There is no such kind of action.", input="verb")
    form = _blank(story, world, c.BLANKS[sent.verb])
    fields = [replace(each, group="More") if each.name in _SELDOM else each for each in form.fields]
    return replace(form, when=when, fields=fields)


def _blank(story: Story, world: World, command: c.Command) -> CorrectionForm:
    """Its dice are asked for as they are needed, so they have no fields."""
    verb, cast = VERBS[command.kind], in_order_added(story, world.board.values())
    names = [Choice(f"#{each.id}", each.name) for each in cast]
    dice = {each.name for each in verb.inputs if each.reads == "die"} | {"save"}
    fields = [
        replace(each, choices=names) if each.control.startswith("character") else each
        for each in form_of(verb, world.rules, vocabulary_of(world)).inputs
        if each.name not in dice
    ]
    injuries = {
        f"#{each.id}": [Choice(injury.id, injury_label(injury)) for injury in each.injuries]
        for each in cast
    }
    return CorrectionForm("", fields, injuries=injuries)


def _for_amending(
    story: Story, world: World, command: c.Command, shot: int | None
) -> CorrectionForm:
    form = _blank(story, world, command)
    if isinstance(command, c.Hit) and len(shots := [*command.shots()]) > 1:
        form.shots = [
            Choice(str(s.number), f"{world.name_of(s.target)}: {command.damage_of(s)[0]}")
            for s in shots
        ]
        command = next((_alone(command, each) for each in shots if each.number == shot), command)
    form.values = {
        name: value
        for declared in command.declared.inputs
        for name, value in _values(declared, _entered(command, declared), world)
    }
    # To pick another is then to replace them, and not to add a second.
    if form.values.get("target", "").count("#") == 1:
        form.fields = [
            replace(each, control="character") if each.name == "target" else each
            for each in form.fields
        ]
    main = _MAIN.get(command.kind)
    fields = [_amendable(each, form.values, world, main) for each in form.fields]
    form.fields = sorted(fields, key=lambda each: each.name != main)
    return form


def _alone(hit: c.Hit, shot: c.Shot) -> c.Hit:
    located = {1: hit.locations[shot.number]} if shot.number in hit.locations else {}
    return replace(
        hit.for_shot(shot.number), targets=(shot.target,), damage=(hit.damage_of(shot)[0],),
        numbers=(), changes={}, locations=located,
    )  # fmt: skip


def _amendable(field: Field, values: dict[str, str], world: World, main: str | None) -> Field:
    """What was entered is in the open, but for who it was. A choice keeps what it held."""
    name = field.alias or field.name
    value, rows = values.get(name, ""), [values[k] for k in values if k.rpartition(":")[0] == name]
    held = rows if field.control in ("pairs", "losses") else value.split(",")
    choices = field.choices
    if field.choices or field.control in ("pairs", "losses", "character", "characters"):
        extra = [each for each in held if each and each not in (choice.value for choice in choices)]
        choices = [*choices, *(Choice(each, _words(each, world)) for each in extra)]
    entered = (value or rows) and not field.control.startswith("character")
    is_open = name == main or (entered and main != "damage")
    if field.control == "span" and value:
        unit = values[f"{name}:unit"]
        value = f"{value} {unit.removesuffix('s') if value == '1' else unit}"
    was = f" (was {value})" if value and field.control in _TYPED and len(value) < 12 else ""
    return replace(
        field, name=name, label=field.label + was, choices=choices, value="",
        group="" if is_open else _THE_REST, required=field.required and bool(value),
        help="" if is_open else field.help,
    )  # fmt: skip


def _words(value: str, world: World) -> str:
    return world.name_of(value[1:]) if value.startswith("#") else capital(spoken(value))


def _entered(command: c.Command, declared: Input) -> Any:
    if isinstance(command, c.Add):
        first, several = command.recruits[0], len(command.recruits) > 1
        if several and not command.stem:
            return None
        count = len(command.recruits) if command.stem else None
        given = {"name": command.stem or first.name, "stats": first.stats, "npc": first.npc}
        return (given | {"count": count}).get(declared.name)
    if isinstance(command, c.Hit) and declared.name == "location":
        places = {command.locations.get(shot.number) for shot in command.shots()}
        return None if len(places) > 1 or c.BY_DIE in places else places.pop()
    unread = declared.reads in ("die", "date", "oldest save") or declared.is_file
    known = not unread and hasattr(command, declared.field) and command.has(declared.field)
    return getattr(command, declared.field) if known else None


def _values(declared: Input, value: Any, world: World) -> Iterator[tuple[str, str]]:
    """As `screen/drafts.js` holds them."""
    name = declared.alias
    if value is None or value is False:
        return
    if declared.shape == "keyed":
        yield from ((f"stats.{key}", _text(each)) for key, each in value.items())
    elif declared.shape == "pairs":
        for row, (scope, number) in enumerate(value.items()):
            shown = -number if declared.reads == "penalties" else number
            yield from ((f"{name}:{row}", scope), (f"{name}:{row}:number", str(shown)))
    elif declared.reads == "span":
        yield from span_values(name, value, world.rules).items()
    elif declared.reads in c.CHARACTERS or declared.name == "target":
        yield name, ",".join(f"#{who}" for who in ([value] if isinstance(value, str) else value))
    elif declared.reads == "share":
        yield name, ratio_text(value)
    else:
        yield name, ", ".join(value) if isinstance(value, tuple) else _text(value)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)

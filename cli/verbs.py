"""How a verb is declared: the flags that all verbs of its sort share, and its example."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

import click

from ledger.errors import Refused
from ledger.notation.text import key, listed, nearest, quoted
from ledger.verbs.declaring import Verb
from ledger.verbs.playing import VERBS

from . import completion
from .app import App
from .refusals import add_flags_and_commands
from .terminal import harmless

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from ledger.views.vocabulary import Vocabulary

Sort = Literal["looks", "writes", "corrects", "plays"]
_NEGATIVE = re.compile(r"-[\d.]")
_HIDDEN_MINUS = "\0"
_REPEATED = "ledger.repeated"
_OF_THE_GAME = ("stats", "sides", "tables", "treatments", "calls", "rests", "types", "pools")


class VerbCommand(click.Command):
    sort: Sort = "looks"

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A negative number is bad input with a cause of its own, not an unknown option."""
        valued = {
            name
            for param in self.params
            if isinstance(param, click.Option) and not param.is_flag
            for name in param.opts
        }
        marked = [
            _HIDDEN_MINUS + word if _NEGATIVE.match(word) and previous not in valued else word
            for previous, word in zip(["", *args], args, strict=False)
        ]
        try:
            if not ctx.resilient_parsing:
                self._note_repeats(ctx, self.make_parser(ctx).parse_args([*marked])[2])
            return super().parse_args(ctx, marked)
        except click.NoSuchOption as error:
            if error.option_name == "--db":
                ctx.fail(f"--db goes before the command: injury-ledger --db FILE {self.name} ...")
            raise

    def _note_repeats(self, ctx: click.Context, given: list[click.Parameter]) -> None:
        """Of a flag that takes one value, click keeps the last."""
        valued = (p for p in given if isinstance(p, click.Option) and not (p.is_flag or p.multiple))
        ctx.meta[_REPEATED] = [each.opts[0] for each, n in Counter(valued).items() if n > 1]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        unused = completion.unused(ctx, self.name or "") if incomplete.startswith("-") else []
        hidden = {flag for param in self.params if param.name in unused for flag in param.opts}
        return [
            item for item in super().shell_complete(ctx, incomplete) if item.value not in hidden
        ]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        declared = VERBS.get(self.name or "")
        words = completion.vocabulary(ctx) if declared else None
        if declared and words and (rows := list(_in_this_game(declared, words))):
            with formatter.section(harmless(f"In this campaign, under {words.game}")):
                formatter.write_dl([(name, harmless(text)) for name, text in rows])
        super().format_epilog(ctx, formatter)


def _in_this_game(declared: Verb, words: "Vocabulary") -> Iterator[tuple[str, str]]:
    unused = words.unused.get(declared.kind, [])
    if "" in unused:
        yield declared.kind, "It has no use."
        return
    for each in declared.inputs:
        offered = getattr(words, each.offers) if each.offers in _OF_THE_GAME else []
        if offered and each.name not in unused:
            yield each.metavar if each.words else each.flag, listed(offered, "or", most=40)
    if unused:
        yield "No use for", listed(each.flag for each in declared.inputs if each.name in unused)


class Verbs(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0].lower()
        if name not in self.commands and not name.startswith("-") and not ctx.resilient_parsing:
            hint = nearest(name, self.commands)
            ctx.fail(f"There is no command {quoted(name)}" + (f"; {hint}" if hint else "."))
        return super().resolve_command(ctx, [name, *args[1:]])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        words = completion.vocabulary(ctx)
        idle = [verb for verb, unused in words.unused.items() if "" in unused] if words else []
        return [item for item in super().shell_complete(ctx, incomplete) if item.value not in idle]


def verb(
    name: str, example: str, sort: Sort = "looks", *own: click.Parameter
) -> Callable[[Callable[..., None]], VerbCommand]:
    """The function is given the App, then its own parameters, then `note` and the like."""

    def declare(function: Callable[..., None]) -> VerbCommand:
        def run(json: bool, yes: bool = False, **params: Any) -> None:
            ctx = click.get_current_context()
            app = ctx.find_object(App)
            assert app
            app.check_params(ctx)
            app.json, app.yes, app.writing = app.json or json, app.yes or yes, sort != "looks"
            placed = any(params.get(name) is not None for name in ("before", "end_of"))
            app.correcting = sort == "corrects" or placed
            if app.writing and params["note"] is None:
                params["note"] = app.note
            if sort in ("plays", "corrects"):
                params["confirm"], params["ask"] = app.confirm, app.ask
            try:
                app.notes = _overridden(ctx.meta.get(_REPEATED, []))
                function(app, **{name: _unhidden(value) for name, value in params.items()})
            except Refused as refusal:
                add_flags_and_commands(refusal, ctx)
                raise

        lines = "".join(f"\n  injury-ledger {line}" for line in example.split("\n"))
        command = VerbCommand(
            name,
            callback=run,
            params=[*own, *_shared(sort)],
            help=function.__doc__,
            epilog=f"\b\nExample:{lines}",
        )
        command.sort = sort
        return command

    return declare


def _overridden(repeated: list[str]) -> list[str]:
    if "--type" in repeated:
        raise Refused(
            "--type is given twice, and it is for every shot.",
            'for one blow of two types, write the damage as "9 piercing + 4 fire".',
        )
    return [f"{flag} was given more than once, and only the last counts." for flag in repeated]


def _unhidden(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_unhidden, value))
    return value.removeprefix(_HIDDEN_MINUS) if isinstance(value, str) else value


def action_id(typed: str) -> int:
    """As it is printed, `#7`, or bare."""
    if not re.fullmatch(r"\0?#?-?[0-9]{1,18}", typed):
        raise ValueError(f"{quoted(typed)} is not an action's id.")
    return int(typed.lstrip(f"#{_HIDDEN_MINUS}"))


def action_or_shot(typed: str) -> int | str:
    """`7`, or `7.2` for its second shot."""
    return typed if re.fullmatch(r"#?[0-9]{1,18}\.[0-9]{1,9}", typed) else action_id(typed)


_NOTE = click.Option(["--note"], metavar="TEXT", help="Kept on record with the action.")
_REASON = click.Option(["--note"], metavar="TEXT", help="The reason, kept on record.")
_BEFORE = click.Option(
    ["--before"], type=action_id, metavar="ID", help="Put it earlier in the story, before ID."
)
_END_OF = click.Option(
    ["--end-of"], type=int, metavar="SESSION", help="Put it last in that session."
)
_DRY_RUN = click.Option(["--dry-run"], is_flag=True, help="Only show what would happen.")
_YES = click.Option(["--yes", "-y"], is_flag=True, help="Go ahead without asking.")
_JSON = click.Option(["--json"], is_flag=True, help="Print one JSON object instead.")
_ENTERED_BY = click.Option(["--entered-by"], metavar="NAME", help="Who typed it, kept on record.")
ROLLS = click.Option(
    ["--rolls"],
    metavar="N,...",
    help="Totals of the dice that have no flag of their own, in turn; or as ann=14,bob=2.",
)
SHARED = (_NOTE, _REASON, _ENTERED_BY, ROLLS, _BEFORE, _END_OF, _DRY_RUN, _YES, _JSON)


def _shared(sort: Sort) -> list[click.Parameter]:
    extra = {
        "looks": [],
        "writes": [_NOTE],
        "corrects": [_REASON, _ENTERED_BY, _DRY_RUN, _YES],
        "plays": [ROLLS, _NOTE, _ENTERED_BY, _BEFORE, _END_OF, _DRY_RUN, _YES],
    }
    return [*extra[sort], _JSON]


def pairs(
    typed: Iterable[str], shape: str = "KEY=N", bare: bool = False, may_be_empty: bool = False
) -> dict[str, str]:
    """With `bare`, a value may come without its name."""
    found: dict[str, str] = {}
    for text in map(str, map(_unhidden, typed)):
        name, equals, value = text.partition("=")
        if bare and not equals and re.fullmatch(r"[-+\dd%]+", text.lower()):
            name, value = "", text
        elif not (equals and name.strip() and (value.strip() or may_be_empty)):
            raise Refused(f"{quoted(text)} is not {shape}.", "a name with spaces needs quotes.")
        if key(name) in found:
            raise Refused(f"{quoted(name or text)} is given twice.")
        found[key(name)] = value
    return found

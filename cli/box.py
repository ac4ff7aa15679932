"""The command box of the GM's screen: the prompt's own lines, less whatever names a file."""

from dataclasses import dataclass

import click

from ledger import Campaign, Result
from ledger.actions.proposals import Confirm
from ledger.errors import Refused
from ledger.notation.text import key
from ledger.rules.loading import built_in

from .app import App, Output
from .script import perform, words_of

_AT_A_TERMINAL = ("demo", "init", "play", "run", "serve", "import", "verify")


@dataclass
class BoxApp(App):
    agree: Confirm | None = None

    def _confirm(self, preview: Result) -> bool:
        return bool(self.agree and self.agree(preview))

    def check_params(self, ctx: click.Context) -> None:
        for param in ctx.command.params:
            given = ctx.params.get(param.name or "")
            files = isinstance(param.type, click.Path) or param.name in (
                "calendar",
                "rules",
                "base",
            )
            known = param.name in ("calendar", "rules", "ruleset") and key(str(given)) in (
                *built_in(),
                "gregorian",
            )
            if files and given and not known:
                raise Refused("A line here cannot name a file.", "use the command line for that.")


def run_line(
    root: click.Command, campaign: Campaign, line: str, agree: Confirm | None
) -> list[str]:
    held: list[Output] = []
    words = words_of(line, comments=False)
    if words and words[0].lower() in _AT_A_TERMINAL:
        raise Refused(f"`{words[0]}` is for the command line.", input="line")
    app = BoxApp(opened=campaign, held=held, agree=agree)
    with click.Context(root, info_name="injury-ledger", obj=app) as outer:
        try:
            if not words or words[0] == "help" or {"--help", "-h"} & set(words):
                return _help(outer, [word for word in words if word != "help"])
            perform(app, words)
        except click.ClickException as error:
            raise Refused(error.format_message(), input="line") from error
    printed = ((*each.lines, *filter(None, [each.json]), *each.warnings) for each in held)
    return [str(line) for lines in printed for line in lines]


def _help(ctx: click.Context, words: list[str]) -> list[str]:
    for word in words:
        if isinstance(ctx.command, click.Group) and word in ctx.command.commands:
            ctx = click.Context(ctx.command.commands[word], ctx, word)
    return ctx.get_help().split("\n")

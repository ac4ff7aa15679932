"""The command box of the GM's screen: the prompt's own lines, less whatever names a file."""

from dataclasses import dataclass

import click

from ledger import Campaign, Result
from ledger.actions.proposals import Confirm
from ledger.errors import Refused
from ledger.inputs.from_afar import check_is_no_file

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
            if param.name and isinstance(param.type, click.Path):
                check_is_no_file(param.name, ctx.params.get(param.name))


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

"""The command box of the GM's screen: the prompt's own lines, less whatever names a file."""

from dataclasses import dataclass

import click

from ledger import Campaign
from ledger.errors import Refused
from ledger.inputs.from_afar import check_is_no_file
from ledger.notation.text import quoted

from .app import App, Output
from .script import perform, words_of
from .verbs import VerbCommand

_AT_A_TERMINAL = ("demo", "init", "play", "run", "serve", "import", "verify")


class BoxApp(App):
    def check_params(self, ctx: click.Context) -> None:
        if ctx.params.get("post"):
            raise Refused("Here, posting has its own buttons, under Campaign.", input="line")
        for param in ctx.command.params:
            if param.name and isinstance(param.type, click.Path):
                check_is_no_file(param.name, ctx.params.get(param.name))


@dataclass
class Box:
    root: click.Command

    def writes(self, line: str) -> bool:
        words, command = words_of(line, comments=False), self.root
        while isinstance(command, click.Group) and words:
            command = command.commands.get(words.pop(0).lower(), command)
        if not (isinstance(command, VerbCommand) and _may_write(command)):
            return False
        return not command.make_context("", words, resilient_parsing=True).params.get("dry_run")

    def writers(self) -> list[str]:
        assert isinstance(self.root, click.Group)
        return [name for name, command in self.root.commands.items() if _may_write(command)]

    def run(self, campaign: Campaign, line: str) -> list[str]:
        held: list[Output] = []
        words = words_of(line, comments=False)
        if words and words[0].lower() in _AT_A_TERMINAL:
            raise Refused(f"{quoted(words[0])} works only at a terminal.", input="line")
        app = BoxApp(opened=campaign, held=held)
        with click.Context(self.root, info_name="injury-ledger", obj=app) as outer:
            try:
                if not words or words[0] == "help" or {"--help", "-h"} & set(words):
                    return _help(outer, [word for word in words if word != "help"])
                perform(app, words)
            except click.ClickException as error:
                raise Refused(error.format_message(), input="line") from error
        printed = ((*each.lines, *filter(None, [each.json]), *each.warnings) for each in held)
        return [str(line) for lines in printed for line in lines]


def _may_write(command: click.Command) -> bool:
    if isinstance(command, click.Group):
        return any(map(_may_write, command.commands.values()))
    return isinstance(command, VerbCommand) and command.sort != "looks"


def _help(ctx: click.Context, words: list[str]) -> list[str]:
    for word in words:
        if isinstance(ctx.command, click.Group) and word in ctx.command.commands:
            ctx = click.Context(ctx.command.commands[word], ctx, word)
    return ctx.get_help().split("\n")

"""A refusal in the terminal's terms: its inputs as flags, and its remedies as commands."""

import re
from collections.abc import Iterator

import click

from ledger.errors import Refused, Remedy, label_of
from ledger.notation.text import as_word, listed
from ledger.verbs.playing import VERBS

_LABEL = re.compile("“([^“”]+)”")
# The methods of `Campaign` whose commands have other names.
_COMMANDS = {verb.method: verb.kind.replace("_", " ") for verb in VERBS.values()} | {
    "start_session": "session start",
    "end_session": "session end",
    "sessions": "session list",
    "rules": "rules show",
    "trace": "why",
    "import_tables": "rules import",
}
# And their arguments that have.
_PARAMETERS = {"overwrite": "yes", "name": "subject"}


def add_flags_and_commands(refusal: Refused, ctx: click.Context) -> None:
    """`ctx` is that of the command that was refused."""

    def as_typed(label: re.Match[str]) -> str:
        return next(_names_for(label[1], ctx), label[0])

    refusal.message = _LABEL.sub(as_typed, refusal.message)
    refusal.hint = refusal.hint and _LABEL.sub(as_typed, refusal.hint)
    if commands := listed((f"`{spelled(each, ctx)}`" for each in refusal.remedies), "or"):
        refusal.hint = f"{refusal.hint.rstrip('.')}: {commands}" if refusal.hint else commands
    refusal.remedies = []


def spelled(remedy: Remedy, ctx: click.Context) -> str:
    root = ctx.find_root().command
    words = _COMMANDS.get(remedy.verb, remedy.verb).split() if remedy.verb else []
    command = root if words else ctx.command
    for word in words:
        assert isinstance(command, click.Group)
        command = command.commands[word]
    params = {param.name: param for param in (*root.params, *command.params)}
    for name, value in remedy.inputs.items():
        if param := params.get(name) or params.get(_PARAMETERS.get(name, name)):
            words += _words(param, value)
    return " ".join(words)


def _names_for(label: str, ctx: click.Context) -> Iterator[str]:
    for param in ctx.command.params:
        if isinstance(param, click.Option):
            flags = (*param.opts, *param.secondary_opts)
            yield from (flag for flag in flags if label_of(flag) == label)
        elif label_of(param.name or "") == label:
            yield _blank(param)


def _words(param: click.Parameter, value: object) -> list[str]:
    flag = [param.opts[0]] if isinstance(param, click.Option) else []
    if isinstance(value, bool):
        return flag
    if isinstance(value, dict):
        return [*flag, *(f"{key}={'N' if each is ... else each}" for key, each in value.items())]
    return [*flag, _blank(param) if value is ... else as_word(str(value))]


def _blank(param: click.Parameter) -> str:
    """What stands for its value in the help."""
    return (param.metavar or str(param.name).upper()).partition("[,")[0].strip("[].")

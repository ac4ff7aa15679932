"""Writes docs/commands.md from the command line itself: python tests/reference.py"""

from inspect import cleandoc
from pathlib import Path

import click

from ledger.cli.main import SECTIONS
from ledger.cli.verbs import SHARED

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands

<!-- Written by tests/reference.py. -->

The campaign is `--db PATH_OR_URL` before the command, or `INJURY_LEDGER_DB`, or `./campaign.db`.
The exit status is 0 for done, 1 for refused or failed, and 2 for wrong usage. `NO_COLOR` is
honoured.

A name can be typed in any case, or cut short while it fits only one character on the board. An
exact name wins, and the dismissed need theirs in full. A flag that the ruleset has no use for is
refused.

| Shared flag | |
|---|---|
| `--json` | On every command: [one JSON object](json.md) instead of text |
| `--note TEXT` | Kept on record; on a correction, its reason |
| `--entered-by NAME` | Who typed it, kept on record |
| `--rolls N,N,...` | [Totals of the dice](dice.md) that have no flag of their own |
| `--before ID` | [Puts the action earlier](corrections.md) in the story |
| `--dry-run` | Only shows what would happen |
| `--yes`, `-y` | Goes ahead without asking. With no terminal, a command that would ask needs it |
"""


def leaves(command, path=""):
    name = f"{path} {command.name}".strip()
    if isinstance(command, click.Group):
        return [leaf for each in command.commands.values() for leaf in leaves(each, name)]
    return [(name, command)]


def entry(name, command):
    context = click.Context(command)
    arguments = [p.make_metavar(context) for p in command.params if isinstance(p, click.Argument)]
    options = [p for p in command.params if isinstance(p, click.Option)]
    shared = [f"`{p.opts[0]}`" for p in options if p in SHARED and p.name != "json"]
    lines = [f"### {name}", "", f"`{' '.join([name, *arguments])}`", "", cleandoc(command.help)]
    lines[-1] += f" Takes {', '.join(shared)}." * bool(shared)
    if own := [p for p in options if p not in SHARED]:
        lines += ["", "| Flag | |", "|---|---|"]
    for option in own:
        flag = "/".join([option.opts[0], *option.secondary_opts])
        value = "" if option.is_flag else " " + (option.metavar or "/".join(option.type.choices))
        lines.append(f"| `{flag}{value}` | {option.help} |")
    examples = [line.strip() for line in command.epilog.splitlines()[2:]]
    return "\n".join([*lines, "", "```sh", *examples, "```", ""])


def reference():
    parts = [OPENING]
    for title, commands in SECTIONS.items():
        parts += [f"## {title}\n", *(entry(*leaf) for each in commands for leaf in leaves(each))]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

"""The verbs that play. Each is built from its declaration, in `ledger.verbs`."""

from typing import Any

import click

from ledger.verbs.declaring import Verb
from ledger.verbs.playing import VERBS

from ..app import App
from ..flags import parameters_of
from ..verbs import verb


def section(title: str) -> list[click.Command]:
    return [_built(declared) for declared in VERBS.values() if declared.section == title]


def _built(declared: Verb) -> click.Command:
    def play(app: App, **given: Any) -> None:
        inputs = {each.name: given.pop(each.name) for each in declared.inputs}
        if declared.one_of and all(inputs[name] is None for name in declared.one_of):
            wanted = (each for each in declared.inputs if each.name in declared.one_of)
            shown = (
                each.metavar if each.words else f"{each.flag} {each.metavar}" for each in wanted
            )
            raise click.UsageError(f"Give {', or '.join(shown)}.")
        for each in declared.inputs:
            if each.reads == "span" and isinstance(inputs[each.name], tuple):
                inputs[each.name] = " ".join(inputs[each.name]) or None
        app.report(app.campaign.perform(declared.method, inputs, **given))

    play.__doc__ = declared.help
    name, examples = declared.kind.rpartition("_")[2], "\n".join(declared.examples)
    return verb(name, examples, "plays", *parameters_of(declared))(play)

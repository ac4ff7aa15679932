"""The `injury-ledger` command."""

import gc
from typing import Any

import click

from ledger.errors import LedgerError, Refused

from .app import App
from .commands import (
    auditing,
    calendar,
    correcting,
    keeping,
    looking,
    odds,
    playing,
    rules,
    scripted,
    serving,
    sessions,
    sharing,
    starting,
)
from .process import give_up, prepare_process
from .terminal import complain, complain_of_usage
from .verbs import Verbs

SECTIONS: dict[str, list[click.Command]] = {
    "Starting": [scripted.demo, serving.serve, starting.init, *playing.section("Starting")],
    "Playing": [*playing.section("Playing"), correcting.settle, scripted.play, scripted.run],
    "Looking": [
        looking.sheet, looking.status, looking.history, looking.log, looking.replay,
        odds.odds, sharing.recap, sharing.report,
    ],
    "Correcting": [
        sessions.session, correcting.undo, correcting.redo, correcting.amend, correcting.void,
        correcting.restore,
    ],
    "Auditing": [
        auditing.why, auditing.dispute, auditing.resolve, auditing.disputes, auditing.dice,
        auditing.receipt, auditing.verify,
    ],
    "Keeping": [
        rules.rules, calendar.calendar, keeping.rebuild, keeping.export, keeping.import_,
        keeping.backup,
    ],
}  # fmt: skip


class Root(Verbs):
    def invoke(self, ctx: click.Context) -> Any:
        app = ctx.obj = App(ctx.params["db"])
        try:
            return super().invoke(ctx)
        except LedgerError as error:
            app.bar.close(finished=False)
            complain(error, wrote_nothing=app.writing and isinstance(error, Refused))
            ctx.exit(1)
        except click.UsageError as error:
            complain_of_usage(error)
            ctx.exit(2)
        finally:
            app.bar.close(finished=False)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """At the prompt, where the campaign is open already, only what its game has a use for."""
        app = ctx.find_object(App)
        unused = app.opened.vocabulary().unused if app and app.opened else {}
        for title, section in SECTIONS.items():
            commands = [each for each in section if "" not in unused.get(each.name or "", ())]
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:<8}", c.get_short_help_str(66)) for c in commands])


@click.command(
    "injury-ledger",
    cls=Root,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["--help", "-h"]},
    epilog="`injury-ledger COMMAND --help` gives a command's flags and an example.",
)
@click.option(
    "--db",
    metavar="PATH_OR_URL",
    type=click.Path(readable=False),
    help="The campaign. Else INJURY_LEDGER_DB, else ./campaign.db.",
)
@click.version_option(package_name="injury-ledger")
def root(db: str | None) -> None:
    """An injury record for tabletop campaigns that is never wrong about the past."""


def main() -> None:
    prepare_process()
    # Start-up makes many objects and no garbage, and searching them costs a tenth of a command.
    gc.set_threshold(100_000)
    try:
        # Otherwise click would expand ?, * and %NAME% on Windows, in names and notes too.
        root(prog_name="injury-ledger", windows_expand_args=False)
    except OSError as error:
        give_up(error)
    finally:
        gc.freeze()

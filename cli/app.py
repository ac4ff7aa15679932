"""What one invocation knows: its campaign, where its output goes, and whether it may ask."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

import ledger
from ledger.errors import Refused

from .terminal import ProgressBar, Strong, Verbatim, harmless, say

if TYPE_CHECKING:
    from ledger import Campaign, Result
    from ledger.actions.posting import News
    from ledger.notation.calendar import Dates


@dataclass
class Output:
    """A line of JSON, or lines for people; and warnings either way."""

    json: str | None = None
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def print(self) -> None:
        if self.json is not None:
            click.echo(self.json)
        say(self.lines)
        say((f"Note: {warning}" for warning in self.warnings), err=True)


@dataclass
class App:
    """While `held` is a list, as it is inside `run`, output waits there and nothing is asked."""

    db: str | None = None
    json: bool = False
    yes: bool = False
    held: list[Output] | None = None
    note: str | None = None
    nested: bool = False
    writing: bool = False
    correcting: bool = False
    opened: Campaign | None = None
    bar: ProgressBar = field(default_factory=ProgressBar)
    notes: list[str] = field(default_factory=list)  # on how the command was typed
    _previewed: list[str] | None = field(default=None, init=False)

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            self.opened = ledger.Campaign.open(self.db, progress=self.progress)
        return self.opened

    @property
    def dates(self) -> Dates:
        return self.campaign.dates()

    @property
    def progress(self) -> ProgressBar | None:
        return self.bar if sys.stderr.isatty() else None

    @property
    def interactive(self) -> bool:
        return self.held is None and sys.stdin is not None and sys.stdin.isatty()

    def show(
        self, data: object, lines: Callable[[], Iterable[str]], warnings: Iterable[str] = ()
    ) -> None:
        self.bar.close()
        output = Output(warnings=[*self.notes, *warnings])
        if self.json:
            import json

            import msgspec

            output.json = json.dumps(msgspec.to_builtins(data))
        else:
            output.lines = list(lines())
        if self.held is None:
            output.print()
        else:
            self.held.append(output)

    def show_file(self, key: str, text: str, data: object, out: str | None = None) -> None:
        """Text that is meant to be saved or pasted is never wrapped or coloured."""
        import msgspec

        from ledger.notation.saving import save_text

        text_alone, answer = text.removesuffix("\n"), msgspec.to_builtins(data) | {key: text}
        if out is None:
            self.show(answer, lambda: map(Verbatim, text_alone.split("\n")))
        else:
            save_text(out, f"{text_alone}\n", self.may_overwrite(out))
            self.show(answer | {"to": out}, lambda: [f"Wrote {out}"])

    def post(self, what: News, session: int | None = None) -> dict[str, object]:
        """What the answer gains by it."""
        posted = self.campaign.post(what, session)
        self.notes.append(f"{posted.text}.")
        return {"posted": posted}

    def report(self, result: Result) -> None:
        from ledger.views.answers import answer_of

        from .render import results

        if result.text == self._previewed and self.correcting and not self.json:
            result.text = result.text[:1]
        result.warnings, self.notes = [*self.notes, *result.warnings], []
        data = answer_of(result, self.correcting)
        self.show(data, lambda: results.lines(result), result.warnings)

    @property
    def confirm(self) -> Callable[[Result], bool] | None:
        return None if self.yes else self._confirm

    @property
    def ask(self) -> Callable[[str], str] | None:
        return self._ask if self.interactive else None

    def check_params(self, ctx: click.Context) -> None:
        """For a front that allows less than a shell does."""

    def check_no_campaign_open(self, verb: str) -> None:
        if self.opened:
            raise Refused("This is a campaign already.", f"`{verb}` is given first, by itself.")

    def may_overwrite(self, path: str) -> bool:
        from ledger.notation.files import is_file

        if self.yes or not (self.interactive and is_file(path)):
            return self.yes
        if not click.confirm(harmless(f"{path} exists. Overwrite it?"), err=True):
            raise Refused("Declined.")
        return True

    def _confirm(self, preview: Result) -> bool:
        from .render import results

        if not self.interactive and preview.consent != "needed":
            return True
        self.bar.close()
        if preview.meanwhile:
            say(
                [Strong("Written meanwhile:"), *(f"  {line}" for line in preview.meanwhile)],
                err=True,
            )
        if self.held is None:
            say(results.lines(preview), err=True)
        if not self.interactive:
            why = " ".join(preview.warnings) or "That may change later actions."
            raise Refused(why, "add --yes to go ahead.")
        risks = preview.unknown.text[1:] if preview.unknown and preview.gravest else []
        say([*preview.gravest, *risks, *preview.warnings], err=True)
        self._previewed = preview.text
        return click.confirm("Go ahead?", err=True)

    def _ask(self, question: str) -> str:
        prompt = "\n".join(map(harmless, question.split("\n")))
        return str(click.prompt(f"{prompt} (or roll)", default="later", err=True))

"""Playing the log again command by command, to see that each did what the rules say."""

from itertools import groupby, islice, zip_longest
from operator import attrgetter

from msgspec.structs import asdict

from ledger.audit.seeds import DiceAudit
from ledger.audit.shape import Broken, Written, check_rules, read_event, revisions_in
from ledger.audit.verdict import Check
from ledger.errors import LedgerError
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.world import World
from ledger.notation.text import quoted
from ledger.store import codec
from ledger.store.log import Log, Progress
from ledger.store.rows import Row
from ledger.story import steps
from ledger.story.recompute import Edit, Recomputation, attempt
from ledger.story.story import Story

# What a forged log can make the engine trip over; the product's own logs raise none of these.
_NONSENSE = (LookupError, ValueError, TypeError, ArithmeticError, AttributeError, StopIteration)


class OutcomeAudit:
    def __init__(self, log: Log, progress: Progress | None) -> None:
        self.log = log
        self.check = Check("outcomes")
        self.dice = DiceAudit("")
        self.story: Story | None = None
        self.reached = self.decided = 0
        try:
            self._run(progress)
        except Broken as broken:
            self.check.fail(broken.seq, broken.message)
        except LedgerError as error:
            self.check.fail(self.reached + 1, error.message)
        except _NONSENSE as error:
            self.check.fail(self.reached + 1, f"its action makes no sense here ({error!r})")

    def _run(self, progress: Progress | None) -> None:
        for action, group in groupby(self.log.forward(), attrgetter("action")):
            rows = list(group)
            events = [read_event(row) for row in rows]
            if action != (self.story.tip.action + 1 if self.story else 1):
                raise Broken(rows[0].seq, f"action {action} comes out of turn")
            if self.story:
                self._command(self.story, rows, events)
                self.story.absorb(rows, events)
            else:
                self.story = Story.begin(self.log, rows[0])
                self.dice.campaign = self.story.campaign
                check_rules(1, self.story.world.rules)
                if len(rows) > 1:
                    raise Broken(2, "the start of a campaign is one event")
            self.reached = rows[-1].seq
            if progress:
                progress("Checking outcomes", self.reached, self.log.size)

    def _command(self, story: Story, rows: list[Row], events: list[r.Event]) -> None:
        action, closing = rows[0].action, events[-1]
        written = dict(revisions_in(rows, events))
        for row, event in zip(rows, events, strict=True):
            if row.subject is None:
                self.dice.see(row.seq, event)
        for subject, (span, revision) in written.items():
            entry = story.entry(subject) if subject != action else None
            old = story.revision(entry).play if entry else None
            self.dice.see_play(span[0], subject, revision, old.rolls if old else {})
            if revision.play.session != self._session_due(story, old, closing):
                self.check.fail(span[0], "it names the wrong session")
        self.dice.end_command()
        if isinstance(closing, r.Corrected):
            self._correction(story, rows[-1], closing, written)
        elif list(written) == [action] and rows[-1].subject == action:
            played = written[action]
            self._compare(played, attempt(story.world, action, played.revision.play))
        elif written:
            raise Broken(rows[0].seq, "it revises actions without being a correction")
        elif isinstance(closing, r.Rewound):
            self._rewinding(story, rows[-1], closing)
        elif isinstance(closing, r.Disputed | r.Resolved) and not 0 < closing.subject < action:
            self.check.fail(rows[-1].seq, f"there was no action {closing.subject} to dispute")

    def _session_due(self, story: Story, old: r.Play | None, closing: r.Event) -> int | None:
        if old:
            return old.session
        anchor = isinstance(closing, r.Corrected) and closing.before and story.entry(closing.before)
        return story.revision(anchor).play.session if anchor else self.dice.latest.session

    def _compare(self, written: Written, expected: r.Revision) -> None:
        self.decided += 1
        first, recorded = written.span[0], written.revision
        if recorded.play.state != expected.play.state:
            why = expected.play.lapse or f"it should be {expected.play.state}"
            self.check.fail(first, f"the rules do not allow this action: {why}")
        elif (recorded.play.command, recorded.play.rolls) != (
            expected.play.command,
            expected.play.rolls,
        ):
            self.check.fail(first, "its inputs changed, though it was not amended")
        elif recorded.outcomes != expected.outcomes:
            pairs = enumerate(zip_longest(recorded.outcomes, expected.outcomes), first + 1)
            seq, (found, due) = next((seq, pair) for seq, pair in pairs if pair[0] != pair[1])
            self.check.fail(seq, _discrepancy(found, due))

    def _correction(
        self, story: Story, row: Row, event: r.Corrected, written: dict[int, Written]
    ) -> None:
        def editing(action: int) -> Edit:
            def edit(world: World, was: r.Revision | None) -> r.Revision:
                play = written[action].revision.play
                if was and event.verb != "amend":
                    play = r.Play(was.play.command, was.play.rolls, state=play.state)
                if event.verb == "void":
                    return r.Revision(r.Play(play.command, play.rolls, state="void"), [])
                return attempt(world, action, play)

            return edit

        entries = {action: story.entry(action) for action in written}
        switches = tuple(
            r.Switch(action, entry.span if entry else None, written[action].span)
            for action, entry in entries.items()
        )
        inserted = [action for action, entry in entries.items() if not (entry and entry.span)]
        placed = event.before is None or story.entry(event.before)
        if (
            event.switches != switches
            or inserted != [row.action] * bool(event.before)
            or not placed
        ):
            raise Broken(row.seq, "the correction does not match the revisions that it wrote")
        edits = {action: editing(action) for action in event.targets}
        unexplained = dict(written)
        for difference in Recomputation(story, edits, event.before):
            if difference.action in unexplained:
                self._compare(unexplained.pop(difference.action), difference.now)
            else:
                self.check.fail(row.seq, f"the correction should have changed #{difference.action}")
        for action, (span, _) in unexplained.items():
            self.check.fail(span[0], f"the correction gives no cause to revise #{action}")

    def _rewinding(self, story: Story, row: Row, event: r.Rewound) -> None:
        before = self.log.cut(row.seq - 1)
        if event.whole:
            due = steps.back_to(before, story.book.session(None).first)
        else:
            moves = steps.undoable(before) if event.verb == "undo" else steps.redoable(before)
            due = steps.joined(islice(moves, event.steps))
        if due != steps.as_move(event):
            raise Broken(row.seq, f"the {event.verb} switches something other than it should")


def _discrepancy(found: o.Outcome | None, due: o.Outcome | None) -> str:
    if due is None:
        return "the rules give no such outcome"
    if found is None:
        return f"the action is cut short: its {codec.name_of(due)} event is missing"
    if type(found) is not type(due):
        return f"the log says {codec.name_of(found)}, where the rules give {codec.name_of(due)}"
    recorded, expected = asdict(found), asdict(due)
    name = next(name for name in expected if recorded[name] != expected[name])
    return f"its {name} is {quoted(recorded[name])}, where the rules give {quoted(expected[name])}"

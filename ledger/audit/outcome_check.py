"""Deciding the log again command by command, to see that each did what the rules say."""

from collections.abc import Mapping
from itertools import islice, zip_longest

from msgspec.structs import asdict

from ledger.audit.command_shape import Broken, Entered, Written
from ledger.audit.excuses import Excuses, LoggedRecomputation
from ledger.audit.old_engines import Case
from ledger.audit.verdict import Check
from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.format1 import as_recorded
from ledger.model.terms import ENGINE, LAST_RELEASE_OF
from ledger.model.world import World
from ledger.notation.text import counted, listed, quoted
from ledger.store import codec
from ledger.store.log import Log
from ledger.store.rows import Row
from ledger.story.moves import RedoStack, as_move, back_to, joined, redo_stack, undoable
from ledger.story.recompute import Edit, set_aside
from ledger.story.settlements import only_fills_in
from ledger.story.story import Story


class OutcomeAudit:
    """A difference is a failure, unless it is one of the `excuses` of an older engine. Nothing is
    known of a later engine: `unchecked` holds its actions that today's decides otherwise."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.check = Check("outcomes")
        self.story: Story | None = None
        self.excuses = Excuses()
        self.unchecked: set[int] = set()
        self.reached = self.decided = 0
        self._engine = 1
        self._undone = RedoStack()

    def rolls_held_by(self, action: int) -> Mapping[str, r.Rolled]:
        entry = self.story.entry(action) if self.story else None
        return self.story.revision(entry).play.rolls if self.story and entry else {}

    def see(self, command: Entered, session: int | None) -> None:
        """Raises Broken where nothing after the command can be decided."""
        rows = command.rows
        if rows[0].action != (self.story.tip.action + 1 if self.story else 1):
            raise Broken(rows[0].seq, f"action {rows[0].action} comes out of turn")
        if self.story:
            self._command(self.story, command, session)
            for span, revision in command.written.values():
                self.story.keep(span, revision)
            self.story.absorb(rows, command.events)
        elif len(rows) > 1:
            raise Broken(2, "the start of a campaign is one event")
        else:
            self.story = Story.begin(self.log, rows[0])
        self.reached = rows[-1].seq

    def go_on_from(self, story: Story) -> None:
        """As if it had seen that story's log so far, and found no fault."""
        story.log = self.log
        self.story, self.reached, self._engine = story, story.tip.seq, story.tip.engine
        self._undone = redo_stack(self.log.cut(self.reached))

    def conclude(self, doubt: str | None) -> None:
        later = _left_to_a_later_release(self.unchecked) if self.unchecked else None
        detail = f"{counted(self.decided, 'revision')} decided again"
        self.check.conclude(detail, "; ".join(filter(None, [later, doubt])))

    def _command(self, story: Story, command: Entered, session: int | None) -> None:
        rows, written = command.rows, command.written
        action, closing = rows[0].action, command.events[-1]
        for subject, (span, (play, _)) in written.items():
            self._undone.clear()
            self._stamp(span[0], play.engine)
            if play.session != _session_due(story, subject, closing, session):
                self.check.fail(span[0], "it names the wrong session")
        if isinstance(closing, r.Corrected):
            self._undone.clear()
            self._stamp(rows[-1].seq, closing.engine)
            self._correction(story, rows[-1], closing, written)
        elif rows[-1].subject == action and len(written) == 1:
            logged = written[action].revision
            case = Case(story, story.world, action, logged.play, logged.outcomes)
            self._compare(action, written[action], self.excuses.due(self._engine, case, logged))
        elif written:
            raise Broken(rows[0].seq, "it revises actions without being a correction")
        elif isinstance(closing, r.Rewound):
            self._rewinding(story, rows[-1], closing)
        elif isinstance(closing, r.Disputed | r.Resolved) and not 0 < closing.subject < action:
            self.check.fail(rows[-1].seq, f"there was no action {closing.subject} to dispute")

    def _stamp(self, seq: int, engine: int) -> None:
        if engine < self._engine:
            self.check.fail(seq, f"the engine number falls from {self._engine} to {engine}")
        else:
            self._engine = engine

    def _differs(self, action: int, seq: int, message: str) -> None:
        if self._engine > ENGINE:
            self.unchecked.add(action)
        elif self._engine == ENGINE:
            self.check.fail(seq, message)
        else:
            release = f"Injury Ledger {LAST_RELEASE_OF[self._engine]}"
            message = f"{message.rstrip('.')}, and {release} is not known to differ in this"
            self.check.fail(seq, message, older_engine=True)

    def _compare(self, action: int, written: Written, expected: r.Revision) -> None:
        self.decided += 1
        first, (play, outcomes) = written.span[0], written.revision
        due = as_recorded(expected.outcomes, play)
        if (play.command, play.rolls) != (expected.play.command, expected.play.rolls):
            self.check.fail(first, "its inputs changed, though it was not amended")
        elif play.state != expected.play.state:
            why = expected.play.lapse or f"it should be {expected.play.state}"
            self._differs(action, first, f"the rules do not allow this action: {why}")
        elif outcomes != due:
            pairs = enumerate(zip_longest(outcomes, due), first + 1)
            seq, pair = next((seq, pair) for seq, pair in pairs if pair[0] != pair[1])
            self._differs(action, seq, _discrepancy(*pair))
        elif play.engine > 1 and play.needed != expected.play.needed:
            self._differs(action, first, "it lists other rolls than the rules call for")

    def _correction(
        self, story: Story, row: Row, event: r.Corrected, written: dict[int, Written]
    ) -> None:
        entries = {action: story.entry(action) for action in written}
        switches = tuple(
            r.Switch(action, entry.span if entry else None, written[action].span)
            for action, entry in entries.items()
        )
        inserted = [action for action, entry in entries.items() if not (entry and entry.span)]
        if (
            event.switches != switches
            or inserted != ([row.action] if event.before else [])
            or not _is_placed(story, event)
        ):
            raise Broken(row.seq, "the correction does not match the revisions that it wrote")
        self._recompute(story, row, event, written)

    def _recompute(
        self, story: Story, row: Row, event: r.Corrected, written: dict[int, Written]
    ) -> None:
        def editing(action: int) -> Edit:
            def edit(world: World, was: r.Revision | None) -> r.Revision:
                logged = written[action].revision
                play = logged.play
                if was and event.verb == "settle":
                    self._settled(row, action, was.play, play)
                elif was and event.verb != "amend":
                    play = was.play
                if event.verb == "void":
                    return set_aside(play, "void")
                case = Case(story, world, action, play, logged.outcomes)
                return self.excuses.due(self._engine, case, logged)

            return edit

        edits = {action: editing(action) for action in event.targets}
        unexplained = dict(written)
        for action, _, _, now in LoggedRecomputation(story, edits, event, written, self.excuses):
            if action in unexplained:
                self._compare(action, unexplained.pop(action), now)
            else:
                self._differs(action, row.seq, f"the correction should have changed #{action}")
        for action, (span, _) in unexplained.items():
            self._differs(action, span[0], f"the correction gives no cause to revise #{action}")

    def _settled(self, row: Row, action: int, was: r.Play, now: r.Play) -> None:
        """No view calls it a correction, so it must change nothing that had been settled."""
        if not only_fills_in(was, now):
            self.check.fail(row.seq, f"it settles a roll, but changes more of #{action} than that")

    def _rewinding(self, story: Story, row: Row, event: r.Rewound) -> None:
        before = self.log.cut(row.seq - 1)
        if event.whole:
            due = back_to(before, story.book.session(None).first)
        else:
            moves = undoable(before) if event.verb == "undo" else self._undone.moves(before)
            due = joined(islice(moves, event.steps))
        if due != as_move(event):
            raise Broken(row.seq, f"the {event.verb} switches something other than it should")
        self._undone.see(event)


def _is_placed(story: Story, event: r.Corrected) -> bool:
    """Whether what it goes before is an action, or the end of the session that it names."""
    if event.before is None:
        return event.end_of is None
    if event.end_of is None:
        return bool(story.entry(event.before))
    return (event.end_of, event.before) in ((s.number, s.last) for s in story.book.sessions)


def _session_due(story: Story, action: int, closing: r.Event, session: int | None) -> int | None:
    """An action stays in its session, and one that is put before another joins that one's."""
    if action > story.tip.action and isinstance(closing, r.Corrected):
        if closing.end_of is not None:
            return closing.end_of
        action = closing.before or action
    entry = story.entry(action)
    return story.revision(entry).play.session if entry else session


def _left_to_a_later_release(actions: set[int]) -> str:
    return (
        f"this release decides {listed((f'#{action}' for action in sorted(actions)), most=20)} "
        "otherwise than a later engine did, which only a later release can check"
    )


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

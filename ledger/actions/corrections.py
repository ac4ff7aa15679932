"""Amend, void, restore, settle and --before: each lands whole, with all that it changes."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from ledger.actions import salting
from ledger.actions.batch import EventBatch
from ledger.actions.dice_source import DiceSource, Draw
from ledger.actions.plan import Plan, Request
from ledger.actions.sessions import announce
from ledger.actions.table_changes import Revised, table_changes
from ledger.actions.unit_of_work import Transaction
from ledger.actions.whose_dice import in_a_correction
from ledger.deciding.decide import decide
from ledger.deciding.interpreter.scope import in_the_past
from ledger.errors import Refused, labelled
from ledger.inputs.bind import bind, given_in
from ledger.inputs.form import Form
from ledger.inputs.names import Names
from ledger.inputs.settling import bind_settlement, oldest_owed
from ledger.inputs.totals import bind_bonus
from ledger.model import commands as c
from ledger.model.outcomes import PassedOver
from ledger.model.records import Corrected, Correcting, Play, Revision, Switch
from ledger.model.terms import ENGINE
from ledger.model.world import World
from ledger.narration.warnings import foretold_deaths
from ledger.narration.words import roll_name
from ledger.notation.text import listed, nearest, quoted
from ledger.notation.voice import either, on_a_screen
from ledger.story.lookup import action_and_shot, played, standing_offer
from ledger.story.recompute import Difference, Edit, Recomputation, attempt, set_aside
from ledger.story.settlements import only_fills_in
from ledger.views.preview import Preview, gravest
from ledger.views.results import Result, result_of

CORRECTIONS = ("amend", "void", "restore", "settle")
_HEADLINES = {"amend": "Amends", "void": "Voids", "restore": "Restores"}
_ON_A_SCREEN = {"amend": "Corrects", "void": "Strikes out", "restore": "Puts back"}


class Correction:
    """A die is drawn only where that was asked for: by `draw`, or else by the ledger."""

    def __init__(self, txn: Transaction, request: Request, draw: Draw | None) -> None:
        self.txn = txn
        self.story = txn.story
        self.request = request
        self.before = request.before
        self.batch = EventBatch(txn.tables, txn.story)
        self.draw = draw or salting.drawing(self.batch, request)
        self.dice: DiceSource | None = None
        self.notices: list[str] = []
        self.deaths_in_time: list[str] = []
        self.recounted = False

    def plan(self) -> Plan:
        verb, inputs = self.request.verb, self.request.inputs
        if verb in c.BLANKS:
            return self._insert(c.BLANKS[verb])
        if verb not in CORRECTIONS:
            hint = nearest(verb, [*c.BLANKS, *CORRECTIONS])
            raise Refused(f"There is no action {quoted(verb)}.", hint, "unknown-name", "verb")
        if self.request.is_placed:
            raise Refused(
                "A correction cannot go before another action, or at a session's end.",
                input="before" if self.request.end_of is None else "end_of",
            )
        match verb:
            case "amend":
                return self._amend(**_own(inputs, "action", *inputs))
            case "settle":
                return self._settle(**_own(inputs, "target", "total", "rolls", "owed", "bonus"))
            case "void":
                return self._void(**_own(inputs, None, "actions", "session"))
            case _:
                return self._restore(**_own(inputs, None, "actions", "session"))

    def _amend(self, /, action: int | str, unset: Sequence[str] = (), **inputs: Any) -> Plan:
        number, shot = action_and_shot(action)
        unset = [unset] if isinstance(unset, str) else unset
        if self._play(number).state == "void":
            raise Refused(f"#{number} is void.", "restore it first.").offering(
                "restore", actions=number
            )
        if not (unset or given_in(inputs) or self.request.answers):
            raise Refused(
                "Nothing to amend was given.", "fill in what should be different.", "missing"
            )

        def edit(world: World, was: Revision | None) -> Revision:
            assert was
            old = was.play
            form = bind(number, old, Names(world, self.story.world), inputs, unset, shot)
            self.recounted = _shots_in(old.command) not in (0, _shots_in(form.command))
            same = form.play(old) == old
            if same and not (form.answers or form.queue or self.request.answers):
                return was
            now = self._decide(world, form, old, was, old.command.declared.flagged)
            given = attrgetter("command", "rolls", "bonuses")
            return was if given(now.play) == given(old) else now

        return self._recompute("amend", {number: edit})

    def _insert(self, blank: c.Command) -> Plan:
        request, action = self.request, self.batch.action
        if (session := request.end_of) is None:
            session = self._play(request.before or 0).session
            headline = f"Goes before #{request.before}"
        else:
            self.before = self.story.book.session(session).last
            headline = f"Goes at the end of session {session}"
        base = Play(blank, session=session, note=request.note, entered_by=request.entered_by)

        def edit(world: World, was: Revision | None) -> Revision:
            form = bind(action, blank, Names(world, self.story.world), request.inputs)
            return self._decide(world, form, base, None, blank.declared.flagged)

        return self._recompute("insert", {action: edit}, headline)

    def _settle(
        self,
        target: str,
        total: Any = None,
        rolls: Any = None,
        owed: str | None = None,
        bonus: Any = None,
    ) -> Plan:
        rolled = total is not None or self.request.salt is not None
        character, due = oldest_owed(self.story.world, target, owed, rolled)

        def edit(world: World, was: Revision | None) -> Revision:
            assert was
            names = Names(world, self.story.world)
            form = bind_settlement(names, was.play, due, total, rolls)
            bind_bonus(form, [due.roll], bonus)
            if total is None and (offered := standing_offer(self.story, due)):
                form.rolls[due.roll.purpose] = offered
                del form.answers[due.roll.purpose]
            now = self._decide(world, form, was.play, was, flagged=())
            if not only_fills_in(was.play, now.play):
                raise Refused("Settling a roll cannot change one that was made.", "amend that.")
            return now

        headline = f"Settles {character.name}'s {roll_name(due.roll)} in #{due.action}"
        return self._recompute("settle", {due.action: edit}, headline)

    def _void(self, actions: Sequence[int] = (), session: int | None = None) -> Plan:
        def edit(world: World, was: Revision | None) -> Revision:
            assert was
            return set_aside(was.play, "void")

        return self._recompute("void", dict.fromkeys(self._chosen("void", actions, session), edit))

    def _restore(self, actions: Sequence[int] = (), session: int | None = None) -> Plan:
        def restoring(action: int) -> Edit:
            def edit(world: World, was: Revision | None) -> Revision:
                assert was
                now = attempt(world, action, was.play)
                if now.play.lapse and action in actions:
                    raise Refused(f"#{action} could not stand there now: {now.play.lapse}")
                return now

            return edit

        chosen = self._chosen("restore", actions, session)
        return self._recompute("restore", {action: restoring(action) for action in chosen})

    def _play(self, action: int) -> Play:
        return self.story.revision(played(self.txn.tables, self.story, action)).play

    def _chosen(self, verb: Correcting, actions: Sequence[int], session: int | None) -> list[int]:
        restoring = verb == "restore"
        for action in actions:
            if (self._play(action).state == "void") != restoring:
                raise Refused(f"#{action} is {'not void' if restoring else 'void already'}.")
        chosen = list(actions)
        if session is not None:
            chosen += [
                entry.action
                for entry, play, _, _ in self.story.session_scenes(session)
                if not entry.undone
                and (play.state == "void") == restoring
                and (restoring or not isinstance(play.command, c.Add))
            ]
        if not chosen:
            raise Refused(
                f"There is nothing to {verb}.", "give the numbers of actions, or “Session”."
            )
        return list(dict.fromkeys(chosen))

    def _decide(
        self, world: World, form: Form, base: Play, was: Revision | None, flagged: tuple[str, ...]
    ) -> Revision:
        cause, here = form.command.tied_to, self.before or form.action
        if cause and self.story.place(cause) >= self.story.place(here):
            raise Refused(f"#{cause} comes later in the story, so it is no cause.", input="because")
        form.answers |= self.request.answers
        usual = in_a_correction(world, form, settling=self.request.verb == "settle")
        self.dice = DiceSource(form, usual, self.draw, flagged)
        play = form.play(base)
        try:
            draft = decide(world, form.action, play, self.dice)
        except Refused as failure:
            in_the_past(failure, here, "of the rules as they were then")
            raise
        for who, refusal in draft.passed_over.items():
            if not was or (PassedOver(who) not in was.outcomes and not was.play.lapse):
                raise refusal
        self.dice.review(draft, was.outcomes if was else ())
        self.notices = [*form.notices, *self.dice.warnings(), *dict.fromkeys(draft.cautions)]
        self.deaths_in_time = foretold_deaths(draft, form.command, was.outcomes if was else ())
        return draft.revision(play)

    def _recompute(self, verb: Correcting, edits: dict[int, Edit], headline: str = "") -> Plan:
        note, targets = self.request.note, tuple(edits)
        walk = Recomputation(self.story, edits, self.before)
        preview, differences = Preview(walk, set(edits), settling=verb == "settle"), []
        result = Result(None, verb, self.batch.latest.session, [])
        for difference in walk:
            preview.see(difference)
            differences.append(difference)
            if difference.was is None or (verb == "settle" and difference.action in edits):
                result = result_of(walk.new, difference.action, difference.now)
        undrawn = bool(self.dice and self.dice.undrawn)
        revised = [
            Revised(each.action, each.was.outcomes, each.now.outcomes)
            if each.was
            else Revised(each.action, (), each.now.outcomes, self.before)
            for each in differences
        ]
        self.notices += () if undrawn else table_changes(self.story, revised)
        result.action, result.warnings = None, self.notices
        result.kind = result.kind if verb == "insert" else verb
        if not differences and not undrawn:
            result.text = [f"#{targets[0]} is that way already, so nothing changes"]
            idle = Plan(result, self.dice, list, lambda: result, result.text[0], result.text)
            idle.changes_nothing = True
            return idle
        does = either(_HEADLINES.get(verb, ""), _ON_A_SCREEN.get(verb, ""))
        headline = headline or f"{does} {listed((f'#{a}' for a in targets), most=6)}"
        headline += f": {note}" if note else ""
        opening = [headline, *preview.opening(), *preview.clock()]
        result.changed, result.lapsed = preview.changed, preview.lapsed
        result.gravest = gravest(preview.changes)
        result.text = [*opening, *(result.gravest if on_a_screen() else preview.consequences())]
        self._weigh(verb, result, preview, gamble=undrawn and self._anything_follows(targets))
        return Plan(
            result,
            self.dice,
            lambda: preview.changes,
            lambda: self._write(verb, targets, differences, result),
            headline,
            opening,
            walk.looked_at,
            preview.on_the_way,
            preview.clock(),
        )

    def _weigh(self, verb: Correcting, result: Result, preview: Preview, gamble: bool) -> None:
        """What an undrawn die does to later actions cannot be previewed, so it is asked about."""
        killed = preview.killed()
        deaths = self.deaths_in_time or [f"{sheet.name} would be dead." for sheet in killed]
        result.warnings = self.notices + deaths
        if verb == "settle":
            now = self.story.world.clock
            in_the_past = result.changed or any((sheet.died_at or 0) < now for sheet in killed)
            result.consent = "wanted" if result.lapsed or (killed and in_the_past) else None
        elif result.changed or result.lapsed or self.deaths_in_time or gamble:
            result.consent = "needed"
        elif killed or self.recounted:
            result.consent = "wanted"

    def _anything_follows(self, targets: tuple[int, ...]) -> bool:
        following = self.story.entries_from(self.before or min(targets))
        return any(not entry.undone and entry.action not in targets for entry in following)

    def _write(
        self,
        verb: Correcting,
        targets: tuple[int, ...],
        differences: list[Difference],
        preview: Result,
    ) -> Result:
        batch, request = self.batch, self.request
        for difference in differences:
            if difference.action in targets:
                batch.tie(difference.action, difference.now.play.command)
        switches = tuple(
            Switch(d.action, d.span, batch.revise(d.action, *d.now)) for d in differences
        )
        batch.note(
            Corrected(
                verb, targets, switches, self.before, batch.latest.session, request.note,
                ENGINE, request.entered_by, request.end_of,
            )
        )  # fmt: skip
        batch.commit()
        result = preview.recorded_as(batch.action, self.notices)
        return announce(batch, salting.with_its_salt(result, batch))


def _own(inputs: dict[str, Any], needed: str | None, *others: str) -> dict[str, Any]:
    inputs = given_in(inputs)
    for name in inputs.keys() - {needed, *others}:
        raise Refused(f"That correction has no {labelled(name)}.", input=name)
    if needed and needed not in inputs:
        raise Refused(f"That cannot do without {labelled(needed)}.", None, "missing", needed)
    return inputs


def _shots_in(command: c.Command) -> int:
    return len(command.targets) * len(command.damage) if isinstance(command, c.Hit) else 0

"""Amend, void, restore and --before: each lands whole, with all that it changes."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger.actions.batch import EventBatch
from ledger.actions.play import foretold_deaths
from ledger.actions.sessions import announce
from ledger.actions.transaction import NeedsConsent, Terms, Transaction
from ledger.deciding.decide import decide
from ledger.errors import Refused
from ledger.inputs.bind import bind, given_in
from ledger.inputs.form import Form
from ledger.inputs.names import Names
from ledger.model import commands as c
from ledger.model.outcomes import PassedOver
from ledger.model.records import Corrected, Play, Revision, Rolled, Switch
from ledger.model.world import World
from ledger.notation.dice import Dice
from ledger.notation.text import listed
from ledger.story.lookup import played
from ledger.story.recompute import Difference, Edit, Recomputation, attempt
from ledger.views.preview import Preview
from ledger.views.results import Result, result_of

Verb = Literal["amend", "void", "restore", "insert"]
_HEADLINES = {"amend": "Amends", "void": "Voids", "restore": "Restores"}


class Correction:
    def __init__(self, txn: Transaction, terms: Terms) -> None:
        self.txn = txn
        self.story = txn.story
        self.terms = terms
        self.note = terms.note
        self.batch = EventBatch(txn.tables, txn.story)
        self.may_draw = False
        self.undrawn = False
        self.deaths: list[str] = []
        self.notices: list[str] = []

    def amend(self, action: int, inputs: Mapping[str, object], unset: Sequence[str]) -> Result:
        if self._play(action).state == "void":
            raise Refused(f"#{action} is void.", f"`restore {action}` first.")
        if not unset and not given_in(inputs):
            raise Refused("Nothing to amend was given.", "give the action's own flags.")

        def edit(world: World, was: Revision | None) -> Revision:
            assert was
            form = bind(action, was.play, Names(world, self.story.world), inputs, unset)
            same = (form.command, form.rolls) == (was.play.command, was.play.rolls)
            if same and "roll" not in form.wishes.values():
                return was
            return self._decide(world, form, was.play, was)

        return self._carry_out("amend", {action: edit})

    def insert(self, blank: c.Command, inputs: Mapping[str, object], before: int) -> Result:
        session = self._play(before).session

        def edit(world: World, was: Revision | None) -> Revision:
            form = bind(self.batch.action, blank, Names(world, self.story.world), inputs)
            return self._decide(world, form, Play(blank, session=session, note=self.note), None)

        return self._carry_out("insert", {self.batch.action: edit}, before)

    def void(self, actions: Sequence[int], session: int | None) -> Result:
        def edit(world: World, was: Revision | None) -> Revision:
            assert was
            return Revision(replace(was.play, state="void", lapse=None), [])

        chosen = self._chosen("void", actions, session)
        return self._carry_out("void", dict.fromkeys(chosen, edit))

    def restore(self, actions: Sequence[int], session: int | None) -> Result:
        def restoring(action: int) -> Edit:
            def edit(world: World, was: Revision | None) -> Revision:
                assert was
                now = attempt(world, action, was.play)
                if now.play.lapse and action in actions:
                    raise Refused(f"#{action} could not stand there now: {now.play.lapse}")
                return now

            return edit

        chosen = self._chosen("restore", actions, session)
        return self._carry_out("restore", {action: restoring(action) for action in chosen})

    def _play(self, action: int) -> Play:
        return self.story.revision(played(self.txn.tables, self.story, action)).play

    def _chosen(self, verb: Verb, actions: Sequence[int], session: int | None) -> list[int]:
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
            raise Refused(f"There is nothing to {verb}.", "give action ids, or a --session.")
        return list(dict.fromkeys(chosen))

    def _decide(self, world: World, form: Form, base: Play, was: Revision | None) -> Revision:
        """A die is drawn only where it was asked for, and never for a preview."""

        def supply(purpose: str, dice: Dice, description: str) -> Rolled | None:
            if form.wishes.get(purpose) != "roll":
                return None
            self.undrawn = not self.may_draw
            return self.batch.draw(form.action, purpose, dice) if self.may_draw else None

        draft = decide(world, form.action, form.command, form.rolls, supply)
        for who, refusal in draft.passed_over.items():
            if not was or (PassedOver(who) not in was.outcomes and not was.play.lapse):
                raise refusal
        self.notices = form.notices
        self.deaths = foretold_deaths(draft, form.command, was.outcomes if was else ())
        play = Play(form.command, draft.rolls, base.session, base.note)
        return Revision(play, draft.outcomes)

    def _carry_out(self, verb: Verb, edits: dict[int, Edit], before: int | None = None) -> Result:
        self.may_draw = not self.terms.dry_run and self.terms.confirm is None
        result, differences = self._recompute(verb, edits, before)
        if not differences and not self.undrawn:
            result.text = [f"#{next(iter(edits))} is that way already, so nothing changes"]
            return result
        if not self.may_draw:
            result.text += ["The ledger rolls once this is confirmed"] * self.undrawn
            result.warnings = self.notices + self.deaths
            if self.terms.dry_run:
                return result
            if result.changed or result.lapsed or self.deaths or self._gambles(edits, before):
                raise NeedsConsent(result)
        if self.undrawn:
            self.may_draw = True
            result, differences = self._recompute(verb, edits, before)
        batch = self.batch
        switches = tuple(
            Switch(d.action, d.span, batch.revise(d.action, *d.now)) for d in differences
        )
        batch.note(Corrected(verb, tuple(edits), switches, before, batch.latest.session, self.note))
        batch.commit()
        result.action = batch.action
        return announce(batch, result)

    def _recompute(
        self, verb: Verb, edits: dict[int, Edit], before: int | None
    ) -> tuple[Result, list[Difference]]:
        walk = Recomputation(self.story, edits, before)
        preview, differences = Preview(walk, set(edits)), []
        result = Result(None, verb, self.batch.latest.session, [])
        for difference in walk:
            preview.see(difference)
            differences.append(difference)
            if difference.was is None:
                result = result_of(walk.new, difference.action, difference.now)
        targets = listed((f"#{action}" for action in edits), most=6)
        headline = f"Goes before #{before}" if before else f"{_HEADLINES[verb]} {targets}"
        result.action, result.warnings = None, self.notices
        result.text = [headline + (f": {self.note}" if self.note else ""), *preview.lines()]
        result.changed, result.lapsed = preview.changed, preview.lapsed
        return result, differences

    def _gambles(self, edits: dict[int, Edit], before: int | None) -> bool:
        """What an undrawn die does to later actions cannot be previewed, so it is asked about."""
        following = self.story.entries_from(before or min(edits))
        return self.undrawn and any(not e.undone and e.action not in edits for e in following)

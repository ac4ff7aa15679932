"""Random evenings of play, corrections, undo and redo, against a plain list of commands."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from afresh import Afresh, Step, anonymous, named, sheets
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from random_play import GAMES, PICK, SOME, WHO, as_given

from ledger import Campaign, Refused, limits
from ledger.story import story

PARTY = ["Al", "Bo", "Cy"]
SECONDS = st.sampled_from([6, 50, 700, 9_000, 200_000])
has_begun = precondition(lambda self: self.story)


class Evenings(RuleBasedStateMachine):
    game = compared = None

    @initialize(dice=st.sampled_from(["ledger", "table"]))
    def sit_down(self, dice):
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.campaign = Campaign.create(
            self.folder / "live.db", rules="printed.toml", options={"dice": dice}
        )
        for name in PARTY:
            self.campaign.add(name, self.game.stats)
        shutil.copy(self.folder / "live.db", self.folder / "start.db")
        self.story, self.past, self.future, self.rows = [], [], [], []
        self.ended, self.roots = [], {}

    def step(self, do, new_story):
        before = self.story, sheets(self.campaign)
        with suppress(Refused):
            if action := do().action:
                self.story = new_story(action)
                self.past.append(before)
                self.future = []

    def pick(self, number):
        index = number % len(self.story)
        return self.story[:index], self.story[index], self.story[index + 1 :]

    def character(self, number):
        cast = self.campaign.status(everyone=True).characters
        return cast[number % len(cast)]

    def with_ids(self, inputs):
        inputs = dict(inputs)
        for key in {"injury", "because"} & inputs.keys():
            injuries = [each.id for each in self.character(inputs["target"]).injuries] or ["1.1"]
            inputs[key] = injuries[inputs[key] % len(injuries)]
        for key in ("target", "by", "only"):
            if isinstance(who := inputs.get(key), list):
                inputs[key] = [self.character(each).id for each in who]
            elif who is not None:
                inputs[key] = self.character(who).id
        return inputs

    def as_it_is(self, step):
        """With the rolls that have been made for it, whoever made them, as if they were typed."""
        dice = {die.purpose: (die.dice, die.total) for die in self.campaign.why(step.action).dice}
        typed = {
            key: [
                dice[f"{key}.{n}"][1] if value == "later" and f"{key}.{n}" in dice else value
                for n, value in enumerate(step.inputs[key], 1)
            ]
            for key in ("location", "save")
            if step.verb == "hit" and key in step.inputs
        }
        return step._replace(inputs=step.inputs | typed, dice=dice)

    @rule(data=st.data(), count=st.integers(1, 4))
    def play(self, data, count):
        for _ in range(count):
            self.enter(*data.draw(st.one_of(self.game.commands)), len(self.story), None)

    @has_begun
    @rule(data=st.data(), number=PICK)
    def insert(self, data, number):
        earlier, anchor, _ = self.pick(number)
        self.enter(
            *data.draw(st.one_of(self.game.commands)),
            len(earlier),
            self.roots[anchor.action],
            before=anchor.action,
        )

    @rule(data=st.data(), number=PICK)
    def put_last_in_a_session(self, data, number):
        if self.ended:
            session, mark = self.ended[number % len(self.ended)]
            within = sum(self.roots[step.action] <= mark for step in self.story)
            self.enter(*data.draw(st.one_of(self.game.commands)), within, mark, end_of=session)

    def enter(self, verb, inputs, index, root, **place):
        """`root` is the action that was played in its turn, where this one stands."""
        inputs = self.with_ids(inputs)

        def new_story(action):
            self.roots[action] = root or action
            if verb == "save":
                inputs["shot"] = re.search(r"for shot (\S+)", self.campaign.why(action).command)[1]
            step = self.as_it_is(Step(action, verb, inputs, {}))
            return [*self.story[:index], step, *self.story[index:]]

        self.step(
            lambda: self.campaign.perform(
                verb, as_given(verb, named(self.campaign, inputs)), **place
            ),
            new_story,
        )

    @rule()
    def open_or_close_a_session(self):
        before, is_open = sheets(self.campaign), self.campaign.status().session
        mark = (self.campaign.end_session if is_open else self.campaign.start_session)()
        self.ended += [(mark.session, mark.action)] if is_open else []
        assert sheets(self.campaign) == before

    @has_begun
    @rule(who=WHO)
    def settle(self, who):
        sheet = self.character(who)
        owing = sheet.owed[0].action if sheet.owed else None
        if owing:
            self.step(
                lambda: self.campaign.settle(sheet.name),
                lambda _: [self.as_it_is(s) if s.action == owing else s for s in self.story],
            )

    @has_begun
    @rule(number=PICK)
    def void_or_restore(self, number):
        earlier, step, later = self.pick(number)
        correct = self.campaign.restore if step.void else self.campaign.void
        self.step(
            lambda: correct(step.action),
            lambda _: [*earlier, step._replace(void=not step.void), *later],
        )

    @has_begun
    @rule(number=PICK)
    def voiding_and_restoring_revives_what_lapsed(self, number):
        before, steps = sheets(self.campaign), len(self.past)
        self.void_or_restore(number)
        self.void_or_restore(number)
        assert len(self.past) < steps + 2 or sheets(self.campaign) == before

    @has_begun
    @rule(number=PICK, amount=st.integers(1, 14), who=st.none() | WHO)
    def amend(self, number, amount, who):
        earlier, step, later = self.pick(number)
        by_verb = {"tick": {"span": f"{amount}m"}, "attack": {"roll": amount}}
        changes = by_verb.get(step.verb)
        if step.verb == "hit":
            changes = {"damage": [amount, *step.inputs["damage"][1:]]}
            if who is not None and len(step.inputs["target"]) == 1:
                changes["target"] = [self.character(who).id]
        if changes:
            self.step(
                lambda: self.campaign.amend(step.action, **named(self.campaign, changes)),
                lambda _: [*earlier, step._replace(inputs=step.inputs | changes), *later],
            )

    @has_begun
    @rule(number=PICK)
    def amending_to_the_same_value_changes_nothing(self, number):
        _, step, _ = self.pick(number)
        if step.void or step.verb not in ("hit", "tick", "attack", "aim", "ruling"):
            return
        before, inputs = self.campaign.events, named(self.campaign, step.inputs)
        with suppress(Refused):
            assert self.campaign.amend(step.action, **inputs).action is None
        assert self.campaign.events == before

    @rule(steps=st.integers(1, 3), back=st.booleans())
    def undo_gives_the_earlier_state_and_redo_the_later(self, steps, back):
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        if len(source) < steps:
            with pytest.raises(Refused):
                (self.campaign.undo if back else self.campaign.redo)(steps + len(PARTY) * back)
            return
        state = self.story, sheets(self.campaign)
        for _ in range(steps):
            sink.append(state)
            state = source.pop()
        (self.campaign.undo if back else self.campaign.redo)(steps)
        self.story = state[0]
        assert sheets(self.campaign) == state[1]

    @has_begun
    @rule(splits=st.lists(st.tuples(st.just([]) | SOME, SECONDS), min_size=1, max_size=4))
    def one_long_tick_equals_many_short_ones_however_they_are_split(self, splits):
        copies = (shutil.copy(self.folder / "live.db", self.folder / f"{n}.db") for n in "ab")
        whole, split = map(Campaign.open, copies)
        for each in (whole, split):
            each.set_rules({"dice": "table"})
        board = [sheet.name for sheet in split.status().characters]
        for some, seconds in splits if board else ():
            split.tick(f"{seconds}s", only=sorted({board[n % len(board)] for n in some}))
        end = max(sheet.clock for sheet in (split.status(), *split.status().characters)) + 1
        for each in (whole, split):
            each.tick(f"{end - each.status().clock}s")
        assert anonymous(sheets(split)) == anonymous(sheets(whole))

    @invariant()
    def no_earlier_byte_changes(self):
        with closing(sqlite3.connect(self.folder / "live.db")) as connection:
            rows = connection.execute("SELECT * FROM events ORDER BY seq").fetchall()
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    @invariant()
    def it_equals_a_new_campaign_played_that_way(self):
        if self.compared == (now := (self.story, sheets(self.campaign))):
            return
        self.compared = now
        fresh = Campaign.open(shutil.copy(self.folder / "start.db", self.folder / "fresh.db"))
        Afresh(fresh, self.story)
        assert anonymous(sheets(fresh)) == anonymous(now[1])

    def teardown(self):
        if hasattr(self, "campaign"):
            live = sheets(self.campaign), self.campaign.log(everything=True)
            assert self.campaign.verify().ok
            self.campaign.rebuild()
            assert (sheets(self.campaign), self.campaign.log(everything=True)) == live
            for action in live[1]:
                assert self.campaign.why(action.action).state == action.state
            self.campaign.dice()
            self.campaign.report(self.folder / "page.html", gm=True)
            self.campaign.report(self.folder / "players.html")
            for session in self.campaign.sessions():
                self.campaign.recap(session.session)
            shutil.rmtree(self.folder)


@pytest.mark.usefixtures("seeded_dice")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_corrected_campaign_is_one_that_was_played_that_way(game, monkeypatch):
    # Short chapters make a short story cross as many of their borders as a long one would.
    monkeypatch.setattr(story, "CHAPTER", 5)
    # Nothing here reads a preview, so none need try the ways that its dice could come up.
    monkeypatch.setattr(limits, "SUPPOSING", 0)
    monkeypatch.setattr(Evenings, "game", game)
    game.write_rules()
    # Shrinking a failure would take many minutes.
    quick = settings(max_examples=20, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(Evenings, settings=quick)

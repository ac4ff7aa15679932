"""Random evenings of play, corrections, undo and redo, against a plain list of commands."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ledger import Campaign, Refused
from ledger.story import story

PARTY = ["Al", "Bo", "Cy"]
WHO = st.sampled_from(range(len(PARTY)))
PICK = st.integers(0, 1_000)


@st.composite
def hits(draw, spycraft):
    targets = draw(st.lists(WHO, min_size=1, max_size=2, unique=True))
    damage = draw(st.lists(st.integers(0, 12), min_size=1, max_size=2))

    def each(die):
        shots = len(targets) * len(damage)
        return draw(st.lists(die, min_size=shots, max_size=shots))

    inputs = {"target": targets, "damage": damage, "by": draw(st.none() | WHO)}
    inputs["location"] = each(st.integers(1, 100) | st.sampled_from(["", "none", "left-knee"]))
    if spycraft:
        inputs |= {"save": each(st.integers(1, 20) | st.just("")), "critical": draw(st.booleans())}
    else:
        inputs |= {"bleed": draw(st.integers(0, 1)), "side": draw(st.sampled_from([None, "left"]))}
    return "hit", inputs


@cache
def commands(spycraft):
    def command(verb, **inputs):
        return st.tuples(st.just(verb), st.fixed_dictionaries(inputs))

    options = [{"fatigue": False}, {"dead_at": -4}, {"wounds_per_day": 3}, {"natural_saves": False}]
    own = [
        command("aim", target=WHO, threat=st.integers(0, 3)),
        command("save", target=WHO, face=st.integers(1, 20)),
        command("attack", by=WHO, target=WHO, roll=st.integers(1, 20), damage=st.integers(1, 9)),
    ]
    if not spycraft:
        options = [{"damage_threshold": False}, {"hp_per_day": 2}, {"leg_hours_per_damage": 0}]
        own = [command("aim", target=WHO, location=st.sampled_from(["neck", "left-hand"]))]
    points = st.dictionaries(
        st.just("wounds" if spycraft else "hp"), st.integers(1, 15), min_size=1
    )
    return st.one_of(
        hits(spycraft),
        hits(spycraft),
        command("tick", span=st.sampled_from(["1r", "1m", "90m", "2d"])),
        command("treat", target=WHO),
        command("heal", target=WHO, pools=points),
        command("edit", target=WHO, stats=points),
        command("edit", target=WHO, name=st.uuids().map(str)),
        command("ruling", target=WHO, bleed=st.just(1), lasts=st.just("3m")),
        command("set_rules", options=st.sampled_from(options)),
        st.one_of(
            command("dismiss", target=WHO),
            command("recall", target=WHO),
            command("ruling", target=WHO, alive=st.just(True)),
        ),
        *own,
    )


def named(campaign, inputs):
    """The model knows characters by number, since their names change."""
    known = {key: inputs[key] for key in ("target", "by") if inputs.get(key) is not None}
    names = known and [sheet.name for sheet in campaign.status(everyone=True).characters]
    return inputs | {
        key: [names[n] for n in who] if isinstance(who, list) else names[who]
        for key, who in known.items()
    }


def perform(campaign, verb, inputs, **manner):
    inputs = named(campaign, inputs)
    first = [inputs.pop("target")] if verb == "dismiss" else []
    return getattr(campaign, verb)(*first, **inputs, **manner)


def sheets(campaign):
    return msgspec.json.encode(campaign.status(everyone=True).characters).decode()


def anonymous(text):
    """Two campaigns number their actions differently."""
    return re.sub(r'"(id|action)":[\d."]+', "", text)


class Evenings(RuleBasedStateMachine):
    rules_name = None

    @initialize()
    def sit_down(self):
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.spycraft = self.rules_name == "spycraft"
        self.campaign = Campaign.create(
            self.folder / "live.db", rules=self.rules_name, options={"dice": "table"}
        )
        for name in PARTY:
            self.campaign.add(name, {"vitality": 4, "wounds": 12} if self.spycraft else {"hp": 40})
        shutil.copy(self.folder / "live.db", self.folder / "start.db")
        self.story = []  # action id, verb, inputs, whether void
        self.past, self.future, self.rows = [], [], []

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

    @rule(data=st.data(), count=st.integers(1, 4))
    def play(self, data, count):
        for _ in range(count):
            self.enter(data.draw(commands(self.spycraft)), len(self.story), None)

    @precondition(lambda self: self.story)
    @rule(data=st.data(), number=PICK)
    def insert(self, data, number):
        earlier, (anchor, *_), _ = self.pick(number)
        self.enter(data.draw(commands(self.spycraft)), len(earlier), anchor)

    def enter(self, command, index, before):
        def new_story(action):
            verb, inputs = command
            if verb == "save":
                shot = re.search(r"for shot ([\d.]+)", self.campaign.why(action).command)[1]
                inputs = {"face": inputs["face"], "shot": shot}
            return [*self.story[:index], (action, verb, inputs, False), *self.story[index:]]

        self.step(lambda: perform(self.campaign, *command, before=before), new_story)

    @precondition(lambda self: self.story)
    @rule(number=PICK)
    def void_or_restore(self, number):
        earlier, (action, verb, inputs, void), later = self.pick(number)
        correct = self.campaign.restore if void else self.campaign.void
        self.step(
            lambda: correct(action), lambda _: [*earlier, (action, verb, inputs, not void), *later]
        )

    @precondition(lambda self: self.story)
    @rule(number=PICK)
    def voiding_and_restoring_revives_what_lapsed(self, number):
        before, steps = sheets(self.campaign), len(self.past)
        self.void_or_restore(number)
        self.void_or_restore(number)
        assert len(self.past) < steps + 2 or sheets(self.campaign) == before

    @precondition(lambda self: self.story)
    @rule(number=PICK, amount=st.integers(1, 14), who=st.none() | WHO)
    def amend(self, number, amount, who):
        earlier, (action, verb, inputs, void), later = self.pick(number)
        changes = {"tick": {"span": f"{amount}m"}, "attack": {"roll": amount}}.get(verb)
        if verb == "hit":
            changes = {"damage": [amount, *inputs["damage"][1:]]}
            if who is not None and len(inputs["target"]) == 1:
                changes["target"] = [who]
        if not changes:
            return
        self.step(
            lambda: self.campaign.amend(action, **named(self.campaign, changes)),
            lambda _: [*earlier, (action, verb, inputs | changes, void), *later],
        )

    @precondition(lambda self: self.story)
    @rule(number=PICK)
    def amending_to_the_same_value_changes_nothing(self, number):
        _, (action, verb, inputs, void), _ = self.pick(number)
        if void or verb not in ("hit", "tick", "attack", "aim", "ruling"):
            return
        before = self.campaign.events
        assert self.campaign.amend(action, **named(self.campaign, inputs)).action is None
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

    @invariant()
    def no_earlier_byte_changes(self):
        with closing(sqlite3.connect(self.folder / "live.db")) as connection:
            rows = connection.execute("SELECT * FROM events ORDER BY seq").fetchall()
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    @invariant()
    def it_equals_a_new_campaign_played_that_way(self):
        fresh = Campaign.open(shutil.copy(self.folder / "start.db", self.folder / "fresh.db"))
        self.shots = {}
        with fresh.transaction():
            for action, verb, inputs, void in self.story:
                if not void:
                    self.play_afresh(fresh, action, verb, inputs)
        assert anonymous(sheets(fresh)) == anonymous(sheets(self.campaign))

    def play_afresh(self, fresh, action, verb, inputs):
        """What would be refused is left out, as a table would leave it out."""
        if verb == "save":
            self.save_afresh(fresh, inputs)
            return
        shots = []
        if verb == "hit":
            board = fresh.status(everyone=True).characters
            each, targets = len(inputs["damage"]), inputs["target"]
            able = [n for n in targets if board[n].status != "dead" and not board[n].dismissed]
            shots = [i for i in range(len(targets) * each) if targets[i // each] in able]
            dice = {
                key: [inputs[key][i] for i in shots]
                for key in ("location", "save")
                if key in inputs
            }
            inputs = inputs | dice | {"target": able}
        with suppress(Refused):
            new = perform(fresh, verb, inputs).action
            numbers = enumerate(shots or [0], 1)
            self.shots.update({f"{action}.{old + 1}": f"{new}.{n}" for n, old in numbers})

    def save_afresh(self, fresh, inputs):
        """A save belongs to its shot, so any older ones are stepped over: rolled, then struck."""
        shot = self.shots.get(inputs["shot"])
        for sheet in fresh.status().characters:
            saves = []
            with suppress(Refused):
                while not saves or f"shot {shot}:" not in saves[-1].text[0]:
                    saves.append(fresh.save(sheet.name, inputs["face"]))
            if others := [save.action for save in saves if f"shot {shot}:" not in save.text[0]]:
                fresh.void(*others)

    def teardown(self):
        if hasattr(self, "campaign"):
            assert self.campaign.verify().ok
            assert all(spread.source == "table" for spread in self.campaign.dice().spreads)
            live = sheets(self.campaign), self.campaign.log(everything=True)
            self.campaign.rebuild()
            assert (sheets(self.campaign), self.campaign.log(everything=True)) == live
            assert self.campaign.verify().ok
            for action in live[1]:
                assert self.campaign.why(action.action).state == action.state
            shutil.rmtree(self.folder)


@pytest.mark.parametrize("rules", ["spycraft", "living-and-dying"])
def test_a_corrected_campaign_is_one_that_was_played_that_way(rules, monkeypatch):
    # Short chapters make a short story cross as many of their borders as a long one would.
    monkeypatch.setattr(story, "CHAPTER", 5)
    monkeypatch.setattr(Evenings, "rules_name", rules)
    run_state_machine_as_test(Evenings, settings=settings(max_examples=25, stateful_step_count=25))

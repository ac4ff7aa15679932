"""Playing a plain list of commands into a new campaign, as a table that made no mistakes would."""

import re
from contextlib import suppress
from typing import NamedTuple

import msgspec
from random_play import as_given

from ledger import Refused


class Step(NamedTuple):
    """Its inputs name characters and injuries by their ids in the corrected campaign.

    `dice` holds, by purpose, the dice and the total of each roll that was ever made for it.
    """

    action: int
    verb: str
    inputs: dict
    dice: dict
    void: bool = False


def sheets(campaign):
    return msgspec.json.encode(campaign.status(everyone=True).characters).decode()


def anonymous(text):
    """Two campaigns number their actions differently."""
    return re.sub(r'"(id|action)":[\d."]+|@\d+\.\d+|(?<=":)"\d+\.\d+"', "", text)


def named(campaign, inputs, ids=lambda who: who):
    names = {sheet.id: sheet.name for sheet in campaign.status(everyone=True).characters}

    def name(who):
        return [name(each) for each in who] if isinstance(who, list) else names.get(ids(who), "?")

    return inputs | {key: name(inputs[key]) for key in ("target", "by", "only") if inputs.get(key)}


class Afresh:
    """What would be refused is left out, as a table would leave it out."""

    def __init__(self, campaign, steps):
        self.campaign = campaign
        self.ids = {sheet.id: sheet.id for sheet in campaign.status().characters}
        with campaign.transaction():
            for step in steps:
                if not step.void:
                    with suppress(Refused):
                        self.save(step) if step.verb == "save" else self.play(step)

    def id_of(self, old):
        action, index, *further = old.split(".")
        return ".".join([self.ids.get(f"{action}.{index}", "1.1"), *further])

    def play(self, step):
        inputs, shots = self.on_the_able(step.inputs) if step.verb == "hit" else (step.inputs, [])
        inputs = named(self.campaign, inputs, self.id_of)
        inputs |= {key: self.id_of(inputs[key]) for key in ("injury", "because") if key in inputs}
        inputs = as_given(step.verb, inputs)
        for key in ("target", "only") if step.verb != "hit" else ():
            if isinstance(inputs.get(key), list):
                able = [who for who in inputs[key] if self.takes(step.verb, inputs | {key: [who]})]
                inputs[key] = able or inputs[key]
        answers = {}
        while (proposal := self.campaign.propose(step.verb, inputs, answers=answers)).rolls:
            roll = proposal.rolls[0]
            dice, total = step.dice.get(self.old_purpose(roll.purpose, shots), (None, None))
            answers[roll.purpose] = total if dice == roll.dice else "later"
        new = self.campaign.commit(proposal).action
        self.ids |= {f"{step.action}.{old}": f"{new}.{n}" for n, old in enumerate(shots or [1], 1)}

    def takes(self, verb, inputs):
        """An action on several passes over anyone for whom it would be refused."""
        with suppress(Refused):
            return self.campaign.propose(verb, inputs)
        return None

    def old_purpose(self, purpose, shots):
        old_ids = {new: old for old, new in self.ids.items()}
        if shots and not purpose.startswith("damage"):
            purpose = re.sub(r"(?<=\.)\d+", lambda n: str(shots[int(n[0]) - 1]), purpose, count=1)
        return re.sub(r"(?<=@)\d+\.\d+", lambda who: old_ids.get(who[0], ""), purpose)

    def on_the_able(self, inputs):
        """A hit without the targets that it would pass over, and the old numbers of its shots."""
        able = {sheet.id for sheet in self.campaign.status().characters if sheet.status != "dead"}
        each, targets = len(inputs["damage"]), inputs["target"]
        shots = [n for n in range(len(targets) * each) if self.id_of(targets[n // each]) in able]
        kept = {k: [inputs[k][n] for n in shots] for k in ("location", "save") if k in inputs}
        kept["target"] = [who for who in targets if self.id_of(who) in able]
        return inputs | kept, [n + 1 for n in shots]

    def save(self, step):
        """A save belongs to its shot, so any older ones are stepped over: rolled, then struck."""
        ours = f"shot {self.id_of(step.inputs['shot'])}:"
        for sheet in self.campaign.status().characters:
            saves = []
            with suppress(Refused):
                while not saves or ours not in saves[-1].text[0]:
                    saves.append(self.campaign.save(sheet.name, step.inputs["face"]))
            if others := [save.action for save in saves if ours not in save.text[0]]:
                self.campaign.void(*others)

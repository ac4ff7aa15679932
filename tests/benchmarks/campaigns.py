"""Builds a campaign as a weekly game would: python campaigns.py FILE EVENTS

Beside FILE it writes the same commands as a script for `run`, and the ids that the benchmark uses.
"""

import json
import random
import sys
from contextlib import suppress
from pathlib import Path

from ledger import Campaign, Refused


class Club:
    def __init__(self, campaign):
        self.campaign = campaign
        self.random = random.Random(1997)
        self.script = []
        self.party, self.heroes, self.hits = [], 0, []

    def do(self, line, method, *args, **inputs):
        with suppress(Refused):
            result = getattr(self.campaign, method)(*args, **inputs)
            self.script.append(line)
            return result
        return None

    def add(self, name, stats, flags="", **inputs):
        typed = " ".join(f"{stat}={value}" for stat, value in stats.items())
        self.do(f"add {name} {typed} {flags}", "add", name, stats, **inputs)

    def recruit(self, week):
        """The dead are replaced, and the longest-serving agent retires twice a year."""
        for sheet in self.campaign.status().characters:
            if sheet.status == "dead" or (week % 26 == 0 and sheet.name == self.party[0]):
                self.do(f"dismiss {sheet.name}", "dismiss", sheet.name)
        self.party = [sheet.name for sheet in self.campaign.status().characters]
        while len(self.party) < 5:
            self.heroes += 1
            self.party.append(f"Agent{self.heroes}")
            self.add(self.party[-1], {"vitality": 30, "wounds": 16, "fort": 4, "level": 4})

    def exchange(self, attacker, target):
        roll = self.random.randint
        dice = {"damage": roll(1, 9), "location": roll(1, 100), "save": roll(1, 20)}
        flags = f"--location {dice['location']} --save {dice['save']}"
        if roll(1, 8) == 1:
            self.do(f"aim {attacker} --threat 1", "aim", attacker, threat=1)
        if roll(1, 2) == 1:
            face = roll(1, 20)
            line = f"attack {attacker} {target} --roll {face} --damage {dice['damage']} {flags}"
            self.do(
                f"{line} --critical", "attack", attacker, target, roll=face, critical=True, **dice
            )
        elif hit := self.do(f"hit {target} {dice['damage']} {flags}", "hit", target, **dice):
            self.hits.append(hit.action)

    def fight(self):
        self.add("guard", {"vitality": 6, "wounds": 10}, "--npc --count 4", npc=True, count=4)
        mooks = [sheet.name for sheet in self.campaign.status().characters if sheet.npc]
        for _ in range(5):
            for hero in self.party:
                self.exchange(hero, self.random.choice(mooks))
            for mook in mooks:
                self.exchange(mook, self.random.choice(self.party))
            self.do("roll d20", "roll", "d20")
            self.do("tick 2r", "tick", "2r")
        for hero in self.party:
            self.do(f"treat {hero}", "treat", hero)
        self.do("dismiss --npcs", "dismiss", npcs=True)
        self.do("tick", "tick")

    def week(self, number):
        """Two fights, an undo, a correction, and every tenth week a correction from weeks ago."""
        self.do("session start", "start_session")
        self.recruit(number)
        self.fight()
        self.do("roll d6", "roll", "d6")
        self.do("undo", "undo")
        self.fight()
        for back in [10] + [300] * (number % 10 == 0):
            action, damage = self.hits[-back:][0], self.random.randint(1, 9)
            self.do(f"amend {action} --damage {damage}", "amend", action, damage=damage)
        self.do("tick 1w", "tick", "1w")
        self.do("session end", "end_session")


def build(path, events):
    club = Club(Campaign.create(path, rules="spycraft"))
    week = 0
    with club.campaign.transaction():
        while club.campaign.events < events or not week:
            week += 1
            club.week(week)
    path.with_suffix(".txt").write_text("\n".join(club.script))
    hits = [a.action for a in club.campaign.replay() if a.kind == "hit" and a.state == "active"]
    facts = {"events": club.campaign.events, "sessions": week, "hit": hits[0]}
    path.with_suffix(".json").write_text(json.dumps(facts))


if __name__ == "__main__":
    build(Path(sys.argv[1]), int(sys.argv[2]))

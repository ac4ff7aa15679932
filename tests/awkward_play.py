"""Plays one random campaign with the installed release: awkward_play.py SEED COMMANDS EXPORT

It seeks out what one release may decide otherwise than another. check_old_engines.py runs it.
"""

import os
import random
import shlex
import sys
import tempfile
from contextlib import chdir, suppress
from inspect import signature
from pathlib import Path

from make_corpus import HOUSE, FormulaGame, Game, answer_to

from ledger import Campaign, Refused

OWN = Path(__file__).parent / "audit" / "engine-1"
# For each ruleset: its life pool, the faces of its location die, and stats that it alone may have.
RULES = {
    "spycraft": ("wounds", 100, ["vitality=3 fort=2"]),
    "living-and-dying": ("hp", 100, [""]),
    str(HOUSE): ("hp", 20, ["", "armour=1", "body=quadruped"]),
    str(OWN / "duel.toml"): ("hp", 20, ["", "grit=3", "armour.head=2"]),
    str(OWN / "brawl.toml"): ("hp", 18, ["", "attack_bonus=3", "attack_damage=2", "body=beast"]),
}
PARTS = ["head", "ear", "chest", "left-knee", "knee", "tail", "hand", "7"]
DICE = ["1d6", "2d6", "1d20+5", "2d4+1", "d8-2"]  # each can show 6
HAS_CAUSES = "because" in signature(Campaign.ruling).parameters


class AwkwardGame(Game):
    """Goes from one ruleset of format 1 to another in the middle of its fights."""

    def __init__(self, seed):
        self.random = random.Random(f"awkward {seed}")
        self.played, self.kinds, self.added, self.pick = [], {}, 0, self.random.choice
        self.games = self.random.sample(list(RULES), self.pick([1, 2, 2, 3]))
        self.follow(self.games[0])
        self.play(f"init --rules {self.rules} --set dice={self.pick(['ledger', 'table'])}")

    def follow(self, rules):
        self.rules, self.spycraft = shlex.quote(rules), rules == "spycraft"
        self.pool, self.faces, self.extras = RULES[rules]

    def stats(self):
        return f"{self.pool}={4 + self.number(25)} {self.pick(self.extras)}"

    def add(self):
        self.added += 1
        return f"add C{self.added} {self.stats()}" + self.maybe("--npc" + self.maybe("--count 2"))

    def action(self, board):
        if len(board) < 3 or self.random.random() < 0.5:
            return super().action(board)
        who, other = (self.pick(board)["name"] for _ in range(2))
        part, face = self.pick(PARTS), self.pick([self.number(self.faces), "later", "roll"])
        dead = [each["name"] for each in board if each["status"] == "dead"]
        lines = [
            f"hit {who},{other} {self.number(6)} --location none{self.maybe('--bleed 2', 0.7)}",
            f"hit {who} 3 {self.pick(DICE)} --location none,{face} --bleed 1 --shock 1",
            f"hit {who} {self.pick(DICE)} --location {face}",
            f"hit {who} {self.number(20)} --location {part}{self.maybe('--from left', 0.1)}",
            f"hit {who} 1 --location ear{self.maybe('--save 1', 0.5)}",
            f"attack {other} {who} --roll {self.number(20)} --damage {self.pick(DICE)}",
            f"attack {other} {who} --roll later --damage 4 --location {face}",
            f"save {who} {self.number(20)}",
            f"ruling {who} --location {part} {self.pick(['--movement 1/2', '--crippled'])}",
            f"ruling {self.pick(dead or [who])} {'--alive' if dead else '--dead'}",
            f"edit {who} {self.stats()}",
            f"dismiss {who}{self.maybe('--npcs')}",
            f"recall C{self.number(self.added)}",
            "adopt",
        ]
        if HAS_CAUSES:
            cause = self.pick([self.recent("save", "ruling"), f"{self.recent('hit')}.1"])
            lines += [f"ruling {who} --penalty will=-1 --because {cause}"] * 2
        if (line := self.pick(lines)) != "adopt":
            return line
        self.follow(self.pick(self.games))
        return f"rules adopt {self.rules}"

    def correction(self, board):
        if self.random.random() < 0.4:
            return super().correction(board)
        hit, rules = self.recent("hit", "attack"), self.recent("rules_adopt")
        early = self.pick(list(self.kinds))
        names = ",".join({self.pick(board)["name"]: None for _ in range(self.number(3))})
        lines = [
            f"amend {hit} --damage {self.pick([*DICE, 'roll', 'later'])}",
            f"amend {hit} --target {names}",
            f"amend {hit} --location {self.pick(['none', 'later', self.number(12), *PARTS])}",
            f"amend {hit} {self.pick(['--bleed 2', '--unset bleed', '--critical', '--save 3'])}",
            f"amend {self.recent('attack')} --roll {self.number(20)}",
            f"amend {self.recent('roll')} --dice {self.pick(DICE)}",
            f"amend {self.recent('add', 'edit')} {self.stats()}",
            f"amend {rules} --rules {shlex.quote(self.pick(self.games))}",
            f"{self.pick(['void', 'restore'])} {self.pick([rules, early, f'{hit} {early}'])}",
            f"{self.pick(['void', 'restore'])} {self.recent('save')}",
            f"rules adopt {shlex.quote(self.pick(self.games))} --before {self.pick([hit, early])}",
        ]
        return f"{self.pick(lines)} --yes"

    def play(self, line):
        """The table types totals for some hits. A command asks for those only at a terminal."""
        match shlex.split(line):
            case ["hit", who, dice, "--location", place] if dice in DICE:
                self.played.append([line, None])
                with suppress(Refused):
                    result = Campaign.open().hit(who, dice, location=place, ask=lambda _: "6")
                    self.kinds[result.action] = "hit"
            case _:
                super().play(line)


def game_for(seed):
    """Every fourth is a game of formulas, if this release has them."""
    rules = list(FormulaGame.LINES)[seed // 4 % len(FormulaGame.LINES)]
    if seed % 4 or answer_to(f"rules show {rules}", 0) is None:
        return AwkwardGame(seed)
    game = FormulaGame(rules, random.Random(seed).choice(["ledger", "table"]))
    game.random.seed(f"awkward {seed}")
    return game


def main(seed, commands, export):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ.pop("INJURY_LEDGER_DB", None)
        game = game_for(seed)
        while len(game.played) < commands:
            board = answer_to("status", 0)["characters"]
            correcting = board and game.random.random() < 0.3
            game.play(game.correction(board) if correcting else game.action(board))
        game.play("session end")
        assert answer_to(f"export {shlex.quote(str(export))}", 0) is not None


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]).absolute())

"""Plays random campaigns with the installed release, and keeps them: make_corpus.py FOLDER

Run it once for each release, from an environment that holds that release.
"""

import hashlib
import json
import lzma
import random
import shlex
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from ledger.cli.main import root

HOUSE = Path(__file__).parent / "golden" / "format-1" / "house.toml"
# Wording may improve, and hashes and times differ from run to run.
UNKEPT = {"text", "summary", "outcome", "led_to", "warnings", "command", "parts", "causes"}
UNKEPT |= {"at", "started", "opened", "resolved", "receipt"}
COMMANDS = 900


def kept(answer):
    if isinstance(answer, dict):
        return {key: kept(value) for key, value in answer.items() if key not in UNKEPT}
    return [kept(each) for each in answer] if isinstance(answer, list) else answer


def answer_to(line, number, stdin=None):
    """None for a refusal. Seeds follow from `number`, so the ledger rolls the same dice again."""

    def token_hex(size):
        return hashlib.sha256(str(number).encode()).hexdigest()[: 2 * size]

    words = [*shlex.split(line.replace("HOUSE", shlex.quote(str(HOUSE)))), "--json"]
    with patch("secrets.token_hex", token_hex):
        result = CliRunner().invoke(root, words, stdin, catch_exceptions=False)
    assert result.exit_code in (0, 1), f"{line}\n{result.output}"
    return None if result.exit_code else kept(json.loads(result.stdout))


def read(path):
    return json.loads(lzma.decompress(path.read_bytes()))


class Game:
    """Makes up the lines of one campaign, mostly ones that its rules allow."""

    def __init__(self, rules, dice):
        self.rules, self.random = rules, random.Random(f"{rules} {dice}")
        self.played, self.kinds, self.added = [], {}, 0
        self.spycraft, self.pick = rules == "spycraft", self.random.choice
        self.pool = "wounds" if self.spycraft else "hp"
        self.faces = 20 if rules == "HOUSE" else 100
        self.play(f"init --rules {rules} --set dice={dice}")

    def play(self, line):
        answer = answer_to(line, len(self.played))
        self.played.append([line, answer])
        if answer and answer.get("action") and "kind" in answer:
            self.kinds[answer["action"]] = answer["kind"]

    def number(self, most):
        return self.random.randint(1, most)

    def maybe(self, words, chance=0.3):
        return f" {words}" if self.random.random() < chance else ""

    def recent(self, *kinds):
        actions = [action for action, kind in self.kinds.items() if kind in kinds]
        return self.pick(actions[-self.pick([4, 4, 12, 60]) :] or [1])

    def add(self):
        self.added += 1
        stats = f"{self.pool}={8 + self.number(30)}"
        if self.spycraft:
            stats += f" vitality={self.number(9)} fort={self.number(5)} level={self.number(4)}"
        if self.rules == "HOUSE":
            stats += self.maybe("armour=1") + self.maybe("armour.head=2")
        return f"add C{self.added} {stats}" + self.maybe("--npc" + self.maybe("--count 2"))

    def hit(self, names):
        targets = self.random.sample(names, min(self.pick([1, 1, 1, 2]), len(names)))
        damage = [self.pick([self.number(9), self.number(16), "1d6", "2d4+1"])]
        damage += [self.pick([0, 3, "later"])] if self.maybe("more", 0.15) else []
        shots = range(len(targets) * len(damage))
        places = [self.pick([self.number(self.faces)] * 4 + ["", "roll", "later"]) for _ in shots]
        line = f"hit {','.join(targets)} {' '.join(map(str, damage))}"
        line += self.maybe(f"--by {self.pick(names)}")
        if self.maybe("nowhere", 0.05):
            return f"{line} --location none"
        line += self.maybe(f"--location '{','.join(map(str, places))}'", 0.7)
        if not self.spycraft:
            return line + self.maybe("--bleed 1", 0.15) + self.maybe("--shock 2", 0.1)
        saves = ",".join(str(self.pick([self.number(20), "", "later"])) for _ in shots)
        return line + self.maybe(f"--save '{saves}'", 0.6) + self.maybe("--critical")

    def action(self, board):
        names = [sheet["name"] for sheet in board if sheet["status"] != "dead"]
        if len(names) < 3:
            return self.add()
        sheet = self.pick(board)
        who, other = sheet["name"], self.pick(names)
        injury = self.pick([each["id"] for each in sheet["injuries"]] or ["2.1"])
        part = "left-knee" if self.faces == 100 else "head"
        span = self.pick(["1r", "3r", "1m", "7m", "90m", "2d", "3w"])
        aim = f"--threat {self.number(3)}" if self.spycraft else f"--location {part}"
        option = "dead_at=-7 fatigue=false wounds_per_day=2" if self.spycraft else "hp_per_day=2"
        gone = [line.split()[1] for line, _ in self.played if line.startswith("dismiss")]
        lines = [self.hit(names)] * 7 + [
            *[f"tick {span}{self.maybe(f'--care {other}')}{self.maybe('--no-rest', 0.1)} --yes"]
            * 4,
            *(f"treat {each['name']}" for each in board if each["bleeding"]),
            *(f"dismiss {each['name']}" for each in board if each["status"] == "dead"),
            f"heal {who} {self.pool}={self.number(12)}",
            f"edit {who} {self.pool}={8 + self.number(30)}",
            f"recover {who} {injury}{self.maybe('--including-permanent')}",
            f"ruling {who} --condition deaf --penalty wits=-1{self.maybe(f'--for {span}', 0.7)}",
            f"ruling {who} --location {part} --movement 1/2{self.maybe('--permanent')}",
            f"ruling {who} {self.pick(['--alive', '--bleed 1 --for 3m', '--dead'])}",
            self.pick([f"aim {who} {aim}", f"miss {who}"]),
            self.pick([f"dismiss {who}", self.add()]),
            f"recall {self.pick(gone[-5:] or [who])}",
            f"roll {self.pick(['d20', '3d6', 'd66'])}{self.maybe(f'--by {who}')}",
            self.pick([f"rules set {self.pick(option.split())}", f"rules adopt {self.rules}"]),
        ]
        if self.spycraft:
            lines += [
                f"attack {other} {who} --bonus 4 --damage 1d8{self.maybe('--critical')}",
                f"attack {other} {who} --roll {self.number(20)}{self.maybe('--damage 5', 0.7)}",
                f"ruling {who} --location {part} --crippled{self.maybe('--healed')}",
                *(f"save {each['name']}{self.maybe('9', 0.6)}" for each in board if each["owed"]),
            ]
        return self.pick(lines)

    def correction(self, board):
        hit, any_ = self.recent("hit"), self.recent("hit", "tick", "treat", "heal", "ruling")
        place = self.pick([self.number(self.faces), "roll"])
        return self.pick(
            [
                f"amend {hit} --damage {self.number(12)} --yes",
                f"amend {hit} --location {place} --yes",
                f"amend {self.recent('tick')} --span {self.number(90)}m --yes",
                f"amend {self.recent('add')} {self.pool}={8 + self.number(30)} --yes",
                f"void {any_} --yes",
                f"restore {any_} --yes",
                f"{self.action(board).removesuffix(' --yes')} --before {any_} --yes",
                f"undo --steps {self.number(3)}",
                f"redo --steps {self.number(2)}",
                self.pick(["session end", "session start", "session word plum"]),
                self.pick([f"dispute {hit} --note no", f"resolve {hit} --note yes"]),
            ]
        )

    def campaign(self):
        while len(self.played) < COMMANDS:
            board = answer_to("status", 0)["characters"]
            correcting = board and self.random.random() < 0.22
            self.play(self.correction(board) if correcting else self.action(board))
        self.play("session end")


class FormulaGame(Game):
    """A game whose rules are formulas and steps. `{who}` is a name, and `{n}` a small number."""

    LINES = {
        "5e": [
            "hp=1{n} level=2 resist=fire",
            *["hit {who} {n} --critical", "hit {who} 1{n} --type fire", "hit {who},{other} 3d6"],
            *["treat {who} --with hit-die", "treat {who} --with revivify", "heal {who} temp={n}"],
            *["rest short", "rest long", "edit {who} exhaustion=2", "heal {who} {n}"],
            *["hit {who} '{n} slashing + 1d6 fire'", "edit {who} drain+={n}", "add --like wolf"],
            *["afflict {who} sewer --secret", "afflict {who} crawler", "rest short {who} --apart"],
        ],
        "pf2e": [
            "hp=1{n} level=2 fortitude=6 resist=fire:2",
            *["hit {who} {n} --critical", "hit {who},{other} '2d6 fire + {n} cold'", "rest night"],
            *["treat {who} --with treat-wounds grade=success", "treat {who} --with hero-point"],
            *["edit {who} persistent=bleed:1", "afflict {who} reed --secret", "heal {who} {n}"],
        ],
        "brp": [
            "con=1{n} siz=13 pow=10 armour=1",
            *["hit {who} {n}", "hit {who} 1d8 --critical", "injure {who}", "tick 8d --yes"],
            *["treat {who} --with first-aid --injury {injury} grade=success", "heal {who} 1d6"],
        ],
        "cairn": [
            "hp={n} str=12 dex=9 wil=1{n} armour=1",
            *["hit {who} {n}", "hit {who} d8", "hit {who} {n} --pool wil", "injure {who}"],
            *["rest short", "rest week", "heal {who} str={n}"],
        ],
        "d100-locations": [
            "con=1{n} siz=13 endurance=60",
            *["hit {who} {n}", "hit {who} 2d6 --location 1{n} --against 40", "tick 40d --yes"],
            *["treat {who} --with first-aid --location head", "heal {who} hp.left-arm={n}"],
            "treat {who} --with surgery --location left-arm",
        ],
    }

    def add(self):
        self.added += 1
        stats = self.LINES[self.rules][0].format(n=self.number(9))
        return f"add C{self.added} {stats}" + self.maybe("--npc")

    def action(self, board):
        names = [sheet["name"] for sheet in board if sheet["status"] != "dead"]
        if len(names) < 3:
            return self.add()
        sheet = self.pick(board)
        injury = self.pick([each["id"] for each in sheet["injuries"]] or ["2.1"])
        lines = [
            *self.LINES[self.rules][1:] * 2,
            *[f"tick {self.pick(['1r', '3r', '7m', '3h', '2d'])} --yes"] * 4,
            *(f"save '{each['name']}' --yes" for each in board if each["owed"]),
            *(f"dismiss '{each['name']}'" for each in board if each["status"] == "dead"),
            *["treat {who}", "recover {who} {injury}", "aid {who} {injury} peg --movement 1"],
            self.pick(["condition {who},{other} prone --for 2r", "turn {who} --yes"]),
            self.pick(["ruling {who} --name Curse --penalty luck=-1 --secret", "reveal {injury}"]),
            "tick {n}h --only {who} --yes",
            "ruling {who} --name Fever --fatal-in '1d4 hours'",
            "ruling {who} --location left-hand --lost",
            self.pick(["ruling {who} --alive", "dismiss {who}", "recall C{n} --rested"]),
        ]
        who, other = shlex.quote(sheet["name"]), shlex.quote(self.pick(names))
        return self.pick(lines).format(who=who, other=other, injury=injury, n=self.number(9))


def views_of():
    last = max(action["action"] for action in answer_to("log --all", 0)["actions"])
    board = answer_to("status --all", 0)["characters"]
    names = [shlex.quote(sheet["name"]) for sheet in board]
    lines = ["status --all", "log --all", "dice", "disputes", "session list", "rules show"]
    lines += [f"{verb} {name}" for name in names[::5] for verb in ("history", "why")]
    lines += [f"status --at {action}" for action in range(2, last, 19)]
    lines += [f"status --at {action} --as-played" for action in range(2, last, 97)]
    lines += [f"why {action}" for action in range(1, last, 11)]
    return [[line, answer_to(line, 0)] for line in lines]


def keep(path, played):
    """Hashes do not compress, so only the last is kept: it vouches for all the others."""
    answer_to("export log.jsonl", 0)
    events = [json.loads(line) for line in Path("log.jsonl").read_bytes().splitlines()]
    last = [event.pop("hash") for event in events][-1]
    whole = {"played": played, "views": views_of(), "events": events, "hash": last}
    path.write_bytes(lzma.compress(json.dumps(whole).encode()))


def main(folder):
    folder.mkdir()
    for name, rules, dice in [
        ("spycraft-ledger", "spycraft", "ledger"),
        ("spycraft-table", "spycraft", "table"),
        ("living-and-dying", "living-and-dying", "ledger"),
        ("house-rules", "HOUSE", "ledger"),
        ("5e", "5e", "ledger"),
        ("cairn", "cairn", "table"),
        ("d100-locations", "d100-locations", "ledger"),
        ("pf2e", "pf2e", "ledger"),
        ("brp", "brp", "table"),
    ]:
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            game = (FormulaGame if rules in FormulaGame.LINES else Game)(rules, dice)
            game.campaign()
            keep(folder / f"{name}.json.xz", game.played)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())

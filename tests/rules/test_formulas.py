"""Formulas, and the faults of rules: found by `rules check` where they can be, or else in play."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tabletop import Table, prose

from ledger import Refused
from ledger.notation.arithmetic import evaluate
from ledger.notation.formulas import parse_formula

NOWHERE = Table("none.db")
BASE = """format = 2
name = "house"
status = "rules"
damage_types = ["fire"]
stats = { luck = 0 }
pools = [{ name = "hp" }]
counters = [{ name = "doom" }, { name = "hope" }]
"""


class Highest:
    """Every name is 3, and every roll its highest."""

    def __init__(self):
        self.rolled = []

    def meaning(self, name):
        return {"type": "fire", "resist": ("fire",)}.get(name, 3)

    def answer(self, question, word):
        return word == "deaf"

    def roll(self, dice, counting=None):
        self.rolled.append(dice.text)
        return dice.totals[-1]


@pytest.mark.parametrize(
    ("formula", "value", "rolled"),
    [
        ("1 + 2 * 3 - -4", 11, []),
        ("10 - 3 - 2", 5, []),
        ("(a + 1) / 3 * 3", 4, []),
        ("1/3 + 0.5", Fraction(5, 6), []),
        ("floor(-7 / 2) + ceil(7 / 2) + abs(-1)", 1, []),
        ("min(4, a, 9) + max(1, hp.max)", 6, []),
        ("not a < 2 and a = 3 or 1 / 0", True, []),
        ("1 if a > 3 else 2 if a == 3 else d6", 2, []),
        ("type in resist and type != 'cold' and has('deaf')", True, []),
        ("4d8+15", 47, ["4d8+15"]),
        ("4d8 + 15", 47, ["4d8"]),
        ("10-1d6+2", 6, ["d6"]),
        ("2*d6+1", 13, ["d6"]),
        ("d6+1*2", 8, ["d6"]),
        ("dice(a - 1, 8)", 16, ["2d8"]),
        ("hits(a, 6, 6)", 3, ["d6"] * 3),
    ],
)
def test_a_formula_means_what_it_looks_like(formula, value, rolled):
    context = Highest()
    assert (evaluate(parse_formula(formula), context), context.rolled) == (value, rolled)


WORDS = (
    "1 0 999999999999 0.5 d6 100d1000 a hp.max type resist 'x' ( ) , + - * / < == in not and or if"
)
PIECES = st.sampled_from([*WORDS.split(), "else", "min(", "floor(", "dice(", "hits(", "has("])


@settings(max_examples=1_500)
@given(st.lists(PIECES, max_size=12).map(" ".join) | st.text(max_size=30))
@example("(" * 250 + "1" + ")" * 249)
@example("-" * 499 + "1")
@example("1+" * 249 + "1")
@example("*".join(["999999999999"] * 38))
@example("hits(999999999999, 6, 6)")
@example("9" * 500)
@example("__import__('os').system('true')")
def test_no_formula_crashes_or_hangs(text):
    with suppress(Refused):
        assert isinstance(evaluate(parse_formula(text), Highest()), int | Fraction | str | tuple)


def rule(steps, when="shot", more=""):
    return f'[[rules]]\nname = "odd"\nwhen = "{when}"\n{more}\nsteps = [{steps}]\n'


def timer(every, steps="{ change.doom = 1 }"):
    return f'[[timers]]\nname = "odd"\nevery = "{every}"\nsteps = [{steps}]\n'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (rule('{ change.hp = "2 +" }'), 'rule "odd", step 1, hp: "2 +" needs a number'),
        (rule('{ change.hp = "lukc" }'), "did you mean luck"),
        (rule('{ change.hp = "sqrt(4)" }'), "no function"),
        (rule('{ change.hp = "1 / 0" }'), "divides by zero"),
        (rule('{ change.hp = "type + 1" }'), "takes a number and a number"),
        (rule("{ if = \"status == 'dieing'\", die = 'x' }"), "did you mean dying"),
        (rule("{ if = \"injured('Limp')\", die = 'x' }"), "no injury"),
        (rule('{ if = "1 < hp < 3", die = "x" }'), "compares three things"),
        (rule("{ change.dom = 1 }"), "did you mean doom"),
        (rule('{ change.hp = 1, die = "x" }'), "one thing"),
        (rule('{ if = "hp" }'), "does nothing"),
        (rule('{ then = [{ check = "nerve" }] }'), "step 1, then, step 1: there is no check"),
        (rule("{ let.hp = 1 }"), "cannot take the name hp"),
        (rule('{ status = "asleep" }'), "must be ok, unconscious, dying or stable"),
        (rule("{ change.doom = 1 }", "change", 'of = ["doom"]'), "a loop"),
        (rule("{ change.doom = 1 }", "change"), "`of` names"),
        (
            rule('{ if = "doom", change.hope = 1 }', "change", 'of = ["doom"]')
            + rule("{ set.doom = 0 }", "change", 'of = ["hope"]').replace("odd", "even"),
            'sets off "even"',
        ),
        ('values = { a = "b + 1", b = "a" }', "values: a loop"),
        ('values = { a = "d6" }', "Dice cannot be rolled here"),
        (timer("0 rounds"), 'timer "odd", every: A span runs from 1 second'),
        (timer("(2 - 2) rounds"), "no time at all"),
        (timer("1h", '{ change.hp = "damage" }'), "damage has no value here"),
        (rule("{ then = [" * 30 + "{ stop = true }" + "] }" * 30), "nested"),
        (rule("{ then = [" * 150 + "{ stop = true }" + "] }" * 150), "nested"),
    ],
)
def test_rules_check_finds_a_fault_with_its_place(text, fault):
    Path("bad.toml").write_text(BASE + text)
    answer = NOWHERE.invoke("rules check bad.toml")
    assert answer.exit_code == 1 and fault in prose(answer.stdout)


def test_a_format_1_file_cannot_use_what_is_new():
    Path("bad.toml").write_text(BASE.replace("format = 2", "format = 1"))
    assert "counters: this key needs format = 2" in NOWHERE.invoke("rules check bad.toml").stdout


DOUBLING = "".join(f'v{n} = "v{n + 1} + v{n + 1}"\n' for n in range(40))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (rule('{ change.hp = "6 / luck" }'), "hit al 1", "divides by zero"),
        (rule('{ change.hp = "damage * damage" }'), "hit al 5000", "past the limit"),
        (rule('{ change.hp = "late" }, { let.late = 1 }'), "hit al 1", "no value here"),
        (
            rule('{ if = "doom", change.doom = 1 }', "change", 'of = ["doom"]'),
            "edit al doom=1",
            "set each other off",
        ),
        (timer("(1 - luck) rounds"), "add Bo hp=1 luck=1", "no time at all"),
        (timer("1s"), "tick 100y", "more work than one action"),
        (timer("1s", '{ give = { injury = "Boil" } }'), "tick 100y", "more work than one action"),
        (f"[values]\n{DOUBLING}v40 = 0\n" + rule('{ change.hp = "v0" }'), "hit al 1", "more work"),
        (
            'effects = [{ name = "odd", penalties.x = "-1 / (1 - luck)" }]',
            "edit al luck=1",
            "by zero",
        ),
    ],
    ids=range(9),
)
def test_a_rule_that_fails_in_play_refuses_the_action_by_name(text, line, cause):
    Path("house.toml").write_text(BASE + text)
    table = Table("house.db", "house.toml")
    table.play("add Al hp=9")
    refusal = prose(table.refuses(line))
    assert '"odd"' in refusal and cause in refusal
    assert table.sheet("al").status == "ok"


def test_a_tick_that_needs_too_many_dice_is_refused():
    Path("house.toml").write_text(BASE + timer("1s", '{ let.x = "hits(100, 6, 6)" }'))
    table = Table("house.db", "house.toml")
    table.play("add Al hp=9")
    assert "10,000 dice" in table.refuses("tick 101s")

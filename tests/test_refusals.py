"""A refusal's words suit every front, and the terminal adds its flags and commands."""

import ast
import re
from pathlib import Path

import click
import pytest

import ledger
from ledger import Refused
from ledger.cli.main import root
from ledger.cli.refusals import spelled
from ledger.errors import Remedy

SOURCES = {
    path: ast.parse(path.read_text("utf-8")) for path in Path(ledger.__file__).parent.rglob("*.py")
}
OF_THE_TERMINAL = re.compile(rf"(?<![\w-])--[a-z]|--$|`({'|'.join(root.commands)})\b|[A-Z]+=[A-Z]")


def calls_to(*names):
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            called = isinstance(node, ast.Call) and node.func
            if getattr(called, "id", getattr(called, "attr", None)) in names:
                yield f"{path.name}:{node.lineno}", node


def test_no_refusal_is_written_with_a_flag_or_a_command():
    calls = list(calls_to("Refused", "whole", "parse_ratio", "one_line"))
    texts = [
        (place, node.value)
        for place, call in calls
        for node in ast.walk(call)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(calls) > 200
    assert [each for each in texts if OF_THE_TERMINAL.search(each[1])] == []


def test_the_terminal_can_spell_every_remedy():
    offered = [(place, call) for place, call in calls_to("offering") if call.args[0].value]
    assert len(offered) > 30
    for place, call in offered:
        inputs = {each.arg: f"value-of-{each.arg}" for each in call.keywords}
        line = spelled(Remedy(call.args[0].value, inputs), click.Context(root))
        assert all(value in line for value in inputs.values()), place


@pytest.mark.parametrize(
    ("line", "call", "plainly", "at_the_terminal"),
    [
        (
            "hit bo 1",
            lambda c: c.hit("bo", 1),
            "Bo is dead. a ruling can overrule that.",
            "Hint: a ruling can overrule that: `ruling Bo --alive`",
        ),
        (
            "ruling mara --permanent --for 1d --name x",
            lambda c: c.ruling("mara", permanent=True, lasts="1d", name="x"),
            "“Permanent” and “For” contradict each other.",
            "--permanent and --for contradict each other.",
        ),
        (
            "add Ivo vitality=3",
            lambda c: c.add("Ivo", {"vitality": 3}),
            "Ivo needs wounds. give a number for each.",
            "Hint: give a number for each: `wounds=N`",
        ),
    ],
)
def test_each_front_words_a_refusal_in_its_own_way(mara, line, call, plainly, at_the_terminal):
    mara.play("add Bo vitality=0 wounds=9", "ruling bo --dead")
    with pytest.raises(Refused) as refusal:
        call(mara.campaign)
    assert plainly in f"{refusal.value.message} {refusal.value.hint}"
    assert at_the_terminal in mara.refuses(line)
    assert at_the_terminal in mara.refuses("run -", line)

"""The manual is true: its examples run, and its reference is whole."""

import hashlib
import hmac
import json
import re
import shlex
from pathlib import Path

import click
import event_reference
import forgery
import pytest
import reference
from tabletop import Table

import ledger
from ledger.cli.main import root
from ledger.model import seeds
from ledger.notation.dice import parse_dice

TOP = Path(__file__).parents[1]
PAGES = {page.name: page for page in [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]}
BLOCK = re.compile(r"^```(\w+)(?: >> (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def play_transcript(transcript):
    """A line of ... stands for any lines."""
    for step in transcript.split("$ injury-ledger ")[1:]:
        line, _, shown = step.partition("\n")
        line, _, saved = line.partition(" > ")
        printed = Table("campaign.db").say(line)
        if saved:
            Path(saved).write_text(printed, encoding="utf-8")
        else:
            pattern = "(?:.*\n)*".join(map(re.escape, shown.split("...\n")))
            assert re.fullmatch(pattern, printed), f"{line}\n{printed}"


@pytest.mark.parametrize(
    "name", [name for name in PAGES if re.search("```(console|python)", text(name))]
)
def test_a_pages_examples_run_as_shown(name):
    for language, file, body in BLOCK.findall(text(name)):
        if file:
            with Path(file).open("a", encoding="utf-8") as appended:
                appended.write(f"\n{body}")
        elif language == "console":
            play_transcript(body)
        elif language == "python":
            exec(body, {})


def test_the_command_reference_is_current():
    assert text("commands.md") == reference.reference(), "run: python tests/reference.py"


def test_the_event_reference_is_current():
    assert text("events.md") == event_reference.reference(), "run: python tests/event_reference.py"


@pytest.mark.parametrize(
    ("name", "command"),
    [leaf for c in root.commands.values() for leaf in reference.leaves(c)],
    ids=str,
)
def test_every_command_has_help_with_examples_that_parse(name, command):
    assert "Example:" in Table("none.db").say(f"{name} --help")
    for example in command.epilog.splitlines()[2:]:
        words = shlex.split(example.partition(f" {name}")[2])
        assert command.make_context(name, words, parent=click.Context(root)).args == []


def test_the_api_page_names_all_that_is_public():
    methods = [name for name in dir(ledger.Campaign) if not name.startswith("_")]
    assert [
        name for name in [*ledger.__all__, *methods] if f"`{name}`" not in text("python-api.md")
    ] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    links = {name: re.findall(r"\]\(([^)#]+)", text(name)) for name in PAGES}
    assert [
        link for name in PAGES for link in links[name] if not (PAGES[name].parent / link).exists()
    ] == []
    assert {Path(link).name for link in links["README.md"]} >= PAGES.keys() - {"README.md"}


def test_the_test_vectors_hold_for_the_ledger_and_for_a_stranger():
    page = text("formats.md")
    Path("vector.jsonl").write_text(BLOCK.search(page)[3], encoding="utf-8")
    words, digest, salted, receipt = re.findall(r"\| `([-0-9a-f]{64,})` \|", page)
    verdict = ledger.Campaign.verify_export("vector.jsonl", [receipt])
    assert {check.status for check in verdict.checks} == {"ok"}
    events, seed, campaign = forgery.read("vector.jsonl"), bytes(range(32)), receipt[:16]
    assert forgery.rehash(forgery.read("vector.jsonl")) == events
    assert words == hashlib.sha256("plum\nzoë".encode()).hexdigest()
    assert digest == hmac.new(seed, f"{campaign}\n1\n{words}\n0\n0".encode(), "sha256").hexdigest()
    assert (
        salted == hmac.new(seed, f"salted\n{campaign}\n1\nfig\n0\n0".encode(), "sha256").hexdigest()
    )
    shown = seeds.salted_faces(seed.hex(), campaign, 1, "fig", parse_dice("2d20"))
    assert "shows {} and {}.".format(*shown) in page
    Path("slip.json").write_text(BLOCK.findall(page)[1][2], encoding="utf-8")
    assert ledger.Campaign.verify_export("vector.jsonl", slips=["slip.json"]).ok
    faces = json.loads(forgery.first(events, "dice_drawn")["body"])["throw"]["faces"]
    assert faces == [forgery.die(seed.hex(), campaign, 1, ["plum", "zoë"], n, 20) for n in (0, 1)]

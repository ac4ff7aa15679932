"""A verb, an outcome or a step cannot be half added. Each failure names the file that lacks it.

What these leave out is left to `mypy`: an outcome's words, and all that is done with a step.
"""

import inspect
from typing import get_args

import pytest
from msgspec.structs import fields
from tabletop import Table

from ledger import Campaign
from ledger.deciding import decide  # noqa: F401 (importing it registers the deciders)
from ledger.deciding.draft import decider
from ledger.inputs.readers import READERS
from ledger.model import commands, evolve, outcomes, records
from ledger.rules.schema import Formula, Step
from ledger.rules.step_kinds import KINDS
from ledger.store import codec
from ledger.verbs.playing import VERBS
from ledger.views.vocabulary import Vocabulary


def kinds_of(base):
    return [kind for each in base.__subclasses__() for kind in (each, *kinds_of(each))]


def name_of(kind):
    return kind.__name__


every_verb = pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
COMMANDS = {kind().kind: kind for kind in kinds_of(commands.BaseCommand)}


@pytest.mark.parametrize("kind", sorted({*VERBS, *COMMANDS}))
def test_a_verb_is_declared_stored_and_decided(kind):
    assert kind in VERBS, "declare it in verbs/playing.py"
    assert COMMANDS.get(kind) in get_args(commands.Command), "add it to model/commands.py"
    assert COMMANDS[kind] in decider.registry, "give it a decider in deciding/verbs/"


@every_verb
def test_a_verbs_method_takes_just_the_inputs_that_it_declares(verb):
    assert hasattr(Campaign, verb.method), "give it a method in campaign.py"
    arguments = inspect.signature(getattr(Campaign, verb.method)).parameters.keys()
    assert arguments - {"self", "how"} == {each.name for each in verb.inputs}


@every_verb
def test_each_input_has_its_reader_its_field_and_its_completions(verb):
    for each in verb.inputs:
        assert each.offers in (None, *Vocabulary.__struct_fields__), "see views/vocabulary.py"
        if each.reads not in ("own", "die"):
            assert each.reads in ("number", *READERS), "give it a reader in inputs/readers.py"
            assert each.field in COMMANDS[verb.kind].__struct_fields__, "see model/commands.py"


@pytest.mark.parametrize("kind", kinds_of(outcomes.Personal), ids=name_of)
def test_whatever_can_happen_to_a_character_is_an_outcome(kind):
    assert kind in get_args(outcomes.Outcome), "add it to a union in model/outcomes.py"


@pytest.mark.parametrize(
    "kind", [kind for kind in get_args(records.Event) if kind is not records.Play], ids=name_of
)
def test_an_event_has_a_stored_name(kind):
    assert kind in codec.TYPES, "name it in store/codec.py"


@pytest.mark.parametrize("kind", get_args(outcomes.Change), ids=name_of)
def test_a_change_has_a_fold(kind):
    assert kind in evolve.RULES, "give it a rule in model/evolve.py"


def test_each_key_of_a_step_is_of_some_kind():
    others = {"if", "else", "stop", "on", "total", "modifier", "type"}
    keys = {field.encode_name for field in fields(Step)} - others
    assert keys == set(KINDS), "rules/schema.py and rules/step_kinds.py must both have it"


def formula_keys():
    """Each key of a step that holds a formula, with a misspelt one."""
    for field in fields(Step):
        if field.type in (Formula, Formula | None):
            yield field.encode_name, '"hq + 1"'
        elif Formula in get_args(field.type):
            yield field.encode_name, '{ hp = "hq + 1" }'


@pytest.mark.parametrize(("key", "misspelt"), list(formula_keys()))
def test_a_misspelt_formula_is_found_under_any_key_of_a_step(tmp_path, key, misspelt):
    beside = ', roll_on = "scars"' if key in ("total", "modifier") else ""
    (tmp_path / "game.toml").write_text(
        'format = 2\nname = "game"\npools = [{ name = "hp" }]\n'
        f'rules = [{{ name = "r", when = "shot", steps = [{{ {key} = {misspelt}{beside} }}] }}]'
    )
    said = Table("none.db").invoke("rules check game.toml").stdout
    assert 'no name "hq"' in " ".join(said.split()), "see contents_of, in rules/step_kinds.py"

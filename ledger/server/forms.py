"""The GM's forms, made from the verbs' declarations and from what this game has a use for."""

from typing import Any

from ledger.rules.loading import built_in, load
from ledger.rules.places import parts_of
from ledger.rules.uses import has_use_for
from ledger.server.calls import Call
from ledger.verbs.declaring import Input, Verb
from ledger.verbs.playing import VERBS
from ledger.views.anatomy import parts_by_region
from ledger.views.rulebook import view_of
from ledger.views.vocabulary import Vocabulary, vocabulary_of

_ALL_PARTS = ("head", "neck", "chest", "abdomen")
_ALL_LIMBS = ("eye", "arm", "hand", "leg", "foot")


def games(call: Call) -> object:
    return {"games": [{"name": name, "about": load(name).about} for name in built_in()]}


def forms(call: Call) -> object:
    with call.reading() as txn:
        rules, words = txn.story.world.rules, vocabulary_of(txn.story.world)
    named = [*_ALL_PARTS, *(f"{side}-{limb}" for side in ("left", "right") for limb in _ALL_LIMBS)]
    return {
        "verbs": {
            verb.method: _form(verb, words)
            for verb in VERBS.values()
            if has_use_for(rules, verb.kind)
        },
        "rules": view_of(rules),
        "words": words,
        "regions": {
            body: parts_by_region(named if rules.locate == "named" else parts_of(rules, body))
            for body in rules.bodies
        },
    }


def _form(verb: Verb, words: Vocabulary) -> dict[str, Any]:
    unused = words.unused.get(verb.kind, [])
    inputs = [each for each in verb.inputs if each.name not in (*unused, "roster")]
    return {
        "title": verb.title,
        "help": verb.help.partition("\n")[0],
        "inputs": [_field(each, words) for each in inputs],
    }


def _field(declared: Input, words: Vocabulary) -> dict[str, Any]:
    choices = {"calendar": ["gregorian"], "ruleset": built_in()}.get(declared.reads, [])
    return {
        "name": declared.name,
        "alias": declared.alias,
        "label": declared.label,
        "help": declared.help,
        "shape": declared.shape,
        "several": declared.shape == "many" or declared.reads in ("characters", "present"),
        "required": declared.required,
        "injury": declared.reads == "injury",
        "choices": getattr(words, declared.offers) if declared.offers else choices,
    }

"""The GM's forms, made from the verbs' declarations and from what this game has a use for."""

from msgspec import Struct

from ledger.rules.loading import built_in, load
from ledger.rules.places import parts_of
from ledger.rules.uses import has_use_for
from ledger.server.calls import Call
from ledger.server.requests import Nothing
from ledger.verbs.declaring import Input, Shape, Verb
from ledger.verbs.playing import VERBS
from ledger.views.anatomy import parts_by_region
from ledger.views.rulebook import RulesView, view_of
from ledger.views.vocabulary import Vocabulary, vocabulary_of

_ALL_PARTS = ("head", "neck", "chest", "abdomen")
_ALL_LIMBS = ("eye", "arm", "hand", "leg", "foot")


class Game(Struct):
    name: str
    about: str


class Games(Struct):
    games: list[Game]


class InputField(Struct):
    """`alias` is its name in an amendment."""

    name: str
    alias: str
    label: str
    help: str
    shape: Shape
    several: bool
    required: bool
    injury: bool
    choices: list[str]


class VerbForm(Struct):
    title: str
    help: str
    inputs: list[InputField]


class Forms(Struct):
    """`regions` has, for each body, the part that each region of the figure stands for. A line
    in the command box may write if it begins with one of the `writers`."""

    verbs: dict[str, VerbForm]
    rules: RulesView
    words: Vocabulary
    regions: dict[str, dict[str, str]]
    writers: list[str]


def games(call: Call, sent: Nothing) -> Games:
    """The built-in rulesets."""
    return Games([Game(name, load(name).about) for name in built_in()])


def forms(call: Call, sent: Nothing) -> Forms:
    """A form for each verb that this game has a use for."""
    with call.reading() as txn:
        rules, words = txn.story.world.rules, vocabulary_of(txn.story.world)
    named = [*_ALL_PARTS, *(f"{side}-{limb}" for side in ("left", "right") for limb in _ALL_LIMBS)]
    usable = (verb for verb in VERBS.values() if has_use_for(rules, verb.kind))
    regions = {
        body: parts_by_region(named if rules.locate == "named" else parts_of(rules, body))
        for body in rules.bodies
    }
    verbs = {verb.method: _form(verb, words) for verb in usable}
    return Forms(verbs, view_of(rules), words, regions, call.site.box.writers())


def _form(verb: Verb, words: Vocabulary) -> VerbForm:
    unused = words.unused.get(verb.kind, [])
    inputs = [_field(each, words) for each in verb.inputs if each.name not in (*unused, "roster")]
    return VerbForm(verb.title, verb.help.partition("\n")[0], inputs)


def _field(declared: Input, words: Vocabulary) -> InputField:
    choices = {"calendar": ["gregorian"], "ruleset": built_in()}.get(declared.reads, [])
    return InputField(
        name=declared.name,
        alias=declared.alias,
        label=declared.label,
        help=declared.help,
        shape=declared.shape,
        several=declared.several and not declared.listed,
        required=declared.required,
        injury=declared.reads == "injury",
        choices=getattr(words, declared.offers) if declared.offers else choices,
    )

"""The GM's forms and buttons, from the verbs' declarations and what this game has a use for.

They hang on the rules alone, so a screen asks for them again only when its `rules` have changed.
"""

from msgspec import Struct
from msgspec.structs import replace

from ledger.notation.text import capital
from ledger.notation.voice import label
from ledger.rules.looks import built_in_game, look_of, worded
from ledger.rules.places import parts_of
from ledger.rules.schema import KEPT_ELSEWHERE, PLAYERS_ENTER, Ruleset
from ledger.rules.uses import has_use_for
from ledger.server.calls import Call
from ledger.server.fields import (
    Choice,
    Field,
    fields_for,
    game_choices,
    option_fields,
    parts_in,
    rest_choices,
)
from ledger.server.requests import Nothing
from ledger.server.screens import rules_key
from ledger.verbs.declaring import Verb
from ledger.verbs.playing import VERBS
from ledger.verbs.wording import about_verb, title_of_verb
from ledger.views.anatomy import parts_by_region
from ledger.views.vocabulary import Vocabulary, vocabulary_of

_MOST_TYPES = 4
_SPANS = {"1r": "Round", "10m": "10 minutes", "1h": "Hour", "1d": "Day"}
# Of a long form, these are in the open, in this order, and the rest is folded away.
_IN_THE_OPEN = {
    "add": "like name count roll_hp stats npc secret",
    "hit": "target damage location type critical nonlethal half against side pool",
    "attack": "by target bonus roll damage critical",
    "tick": "span",
    "ruling": "target name location lasts penalties conditions permanent secret",
    "injure": "target table roll row secret",
    "afflict": "target affliction critical secret",
}


class Game(Struct):
    """`asks` are its main options, and `elsewhere` asks where its pools are kept, if that can be
    anywhere but here."""

    name: str
    title: str
    about: str
    asks: list[Field]
    elsewhere: Field | None


class Games(Struct):
    games: list[Game]
    dice: Field
    players_enter: Field


class VerbForm(Struct):
    title: str
    help: str
    inputs: list[Field]


class Healing(Struct):
    """A button that gives the amount to a pool or counter. One that is `by_part` needs a part."""

    name: str
    label: str
    by_part: bool


class Forms(Struct):
    """`types` are the kinds of damage that have a button of their own. `regions` has, for each
    body, the part that each region of the figure stands for. A line in the command box may write if
    it begins with one of the `writers`. The pool that may be kept `elsewhere` comes with its
    words. Each number that is `quick` has a button, which edits that alone. Each body
    `lacks` the parts that only others have."""

    rules: str
    verbs: dict[str, VerbForm]
    takes_hits: bool
    types: list[str]
    heals: list[Healing]
    spans: list[Choice]
    rests: list[Choice]
    regions: dict[str, dict[str, str]]
    writers: list[str]
    conditions: list[str]
    elsewhere: Choice | None
    quick: list[Choice]
    lacks: dict[str, list[str]]


def games(call: Call, sent: Nothing) -> Games:
    """The built-in rulesets, each with what the first screen asks about it."""
    found = []
    for game in game_choices():
        rules = built_in_game(game.value)
        options = {each.name.removeprefix("options."): each for each in option_fields(rules)}
        asks = [options[name] for name in rules.screen.asks]
        found.append(Game(game.value, game.words, game.about, asks, options.get(KEPT_ELSEWHERE)))
    dice = replace(options["dice"], name="dice", value="table")
    return Games(found, dice, options[PLAYERS_ENTER])


def forms(call: Call, sent: Nothing) -> Forms:
    """A form for each verb that this game, and this key, has a use for."""
    with call.reading() as txn:
        key, world = rules_key(txn.story.world.rules), txn.story.world.copy()
        if not call.gm:  # Their cures would tell what the GM has in store.
            world.rules = replace(world.rules, afflictions=())
        rules, words = world.rules, vocabulary_of(world)
        allowed = (verb for verb in VERBS.values() if call.gm or verb.for_players)
        usable = (verb for verb in allowed if has_use_for(rules, verb.kind))
        types = [each for each in worded(rules).screen.types if each in rules.damage_types]
        return Forms(
            key,
            {verb.method: form_of(verb, rules, words) for verb in usable},
            bool(rules.pools or rules.location_tables),
            types or [*rules.damage_types[:_MOST_TYPES]],
            _heals(rules, words),
            [Choice(*each) for each in _SPANS.items()],
            rest_choices(rules),
            {b: parts_by_region(parts_of(rules, b) or parts_in(words)) for b in rules.bodies},
            call.site.box.writers(),
            words.conditions,
            Choice(rules.life, label(rules.life)) if rules.may_be_elsewhere else None,
            [Choice(name, capital(label(name))) for name in rules.screen.quick],
            {b: sorted({*words.parts} - {*parts_of(rules, b)}) for b in rules.bodies},
        )


def form_of(verb: Verb, rules: Ruleset, words: Vocabulary) -> VerbForm:
    unused, fields = words.unused.get(verb.kind, []), list[Field]()
    inputs = {
        each.name: each for each in verb.inputs if each.name not in (*unused, "roster", "file")
    }
    in_the_open = _IN_THE_OPEN.get(verb.kind, "").split() or [*inputs]
    for name in (each for each in dict.fromkeys([*in_the_open, *inputs]) if each in inputs):
        found = fields_for(verb, inputs[name], rules, words)
        fields += (each if name in in_the_open else replace(each, group="More") for each in found)
    offered = [each for each in fields if each.control != "choice" or each.choices]
    return VerbForm(title_of_verb(verb), about_verb(verb), offered)


def _heals(rules: Ruleset, words: Vocabulary) -> list[Healing]:
    """The usual one first. What is for the sheet alone gets no button."""
    names = dict.fromkeys(key.partition(".")[0] for key in [rules.life, *words.heals] if key)
    shown = [name for name in names if look_of(rules, name).shown_as != "sheet"]
    pools = [name for name in shown if name in (pool.name for pool in rules.pools)]

    def words_on(name: str) -> str:
        if name not in pools:
            return f"Give {label(name)}"
        return f"Heal {label(name)}" if pools[1:] else "Heal"

    return [Healing(name, capital(words_on(name)), name in words.by_part) for name in shown]

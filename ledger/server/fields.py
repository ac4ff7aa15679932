"""The control that a form gives each input, and the choices in it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.commands import NOWHERE
from ledger.narration.affliction_words import affliction_gist
from ledger.narration.rule_words import WHO_ROLLS
from ledger.notation.spans import DAY, HOUR, MINUTE, YEAR
from ledger.notation.text import capital, slug, spoken
from ledger.notation.voice import label
from ledger.rules.afflictions import courses_of
from ledger.rules.bestiary import monsters_of
from ledger.rules.loading import built_in
from ledger.rules.looks import (
    about_care,
    about_game,
    about_option,
    built_in_game,
    look_of,
    title_of,
    worded,
)
from ledger.rules.options import current, value_text
from ledger.rules.options import declared as declared_options
from ledger.rules.schema import KEPT_ELSEWHERE, Row, Rule, Ruleset, Stage, Treatment
from ledger.rules.walking import pieces_in
from ledger.verbs.declaring import Input, Verb
from ledger.verbs.wording import words_for
from ledger.views.anatomy import HUMAN_PARTS
from ledger.views.vocabulary import Vocabulary

# `cards` are choices with a sentence each. `ticks` take several, and `list` is text with commas.
# `pairs` are a choice and a number each, and `losses` are pairs whose numbers count as negative.
# `shots` are a number or dice each. The choices of `character`, `characters` and `injury` are on
# the board. A `search` offers the choices that fit what has been typed. `entries` are text, which
# may be emptied.
Control = Literal[
    "text", "number", "die", "list", "switch", "choice", "cards", "ticks", "types", "span",
    "pairs", "losses", "shots", "character", "characters", "injury", "search", "entries",
]  # fmt: skip
_CONTROLS: dict[str, Control] = {
    **dict.fromkeys(("number", "attack face", "cause"), "number"),
    **dict.fromkeys(("character", "oldest save"), "character"),
    **dict.fromkeys(("characters", "present", "one or more"), "characters"),
    **dict.fromkeys(("abilities", "offsets"), "pairs"),
    "die": "die",
    "switch": "switch",
    "lines": "list",
    "span": "span",
    "penalties": "losses",
    "injury": "injury",
}


class Choice(Struct, frozen=True):
    value: str
    words: str
    about: str = ""


SHARES = [
    Choice("3/4", "Three quarters"),
    Choice("1/2", "Half"),
    Choice("1/4", "A quarter"),
    Choice("0", "None of it"),
    Choice("1", "All of it"),
]


_PLACES = [
    Choice("false", "Here", "Every hit and all healing is entered here."),
    Choice(
        "true", "In another tool", "Such as Foundry or Roll20. Only what lasts is entered here."
    ),
]


class Field(Struct, frozen=True):
    """One named `stats.hp` is sent as `{"stats": {"hp": …}}`, and in an amendment by its `alias`.

    One in a `group` is folded away under that heading. `other` offers a box for what is not among
    the choices. `value` is what it holds at first. An input of a treatment or of a rule is shown
    `only_with` that one.
    """

    name: str
    label: str
    control: Control = "text"
    help: str = ""
    alias: str = ""
    required: bool = False
    group: str = ""
    choices: list[Choice] = []
    other: str = ""
    value: str = ""
    only_with: str = ""


def choices_of(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, capital(spoken(name))) for name in names]


def game_choices() -> list[Choice]:
    games = sorted(map(built_in_game, built_in()), key=lambda g: (g.screen.template, title_of(g)))
    return [
        Choice(game.name, title_of(game) + " (a template)" * game.screen.template, about_game(game))
        for game in games
    ]


def rest_choices(rules: Ruleset) -> list[Choice]:
    about = about_care(rules)
    return [
        Choice(name, capital(spoken(name if "rest" in name else f"{name} rest")), about[name])
        for name in (slug(rest.name) for rest in rules.rests)
    ]


def fields_for(verb: Verb, declared: Input, rules: Ruleset, words: Vocabulary) -> Iterator[Field]:
    """Stats, amounts and options have a field each."""
    if declared.reads == "options":
        yield from option_fields(rules)
    elif declared.reads == "amounts":
        yield from _amount_fields(rules, words)
    elif declared.name == "details":
        yield from _detail_fields(rules.called if verb.kind == "call" else rules.treatments)
    elif declared.shape == "keyed":
        yield from _stat_fields(rules, words, adding=verb.kind == "add")
    else:
        title, help = words_for(declared, verb.kind)
        required = declared.required or declared.name in verb.one_of[:1]
        if declared.name == "damage" and worded(rules).screen.damage_help:
            help = worded(rules).screen.damage_help
        field = Field(declared.name, title, "text", help, declared.alias, required)
        yield _with_its_control(field, verb, declared, rules, words)


def option_fields(rules: Ruleset) -> Iterator[Field]:
    for name, value in current(rules).items():
        field = Field(f"options.{name}", "", alias=f"stats.{name}", value=value_text(value))
        if name == "dice":
            choices = [Choice(who, capital(words)) for who, words in WHO_ROLLS.items()]
            yield replace(field, label="Who rolls", control="cards", choices=choices)
        elif name == KEPT_ELSEWHERE and rules.may_be_elsewhere:
            where = f"Where {look_of(rules, rules.life).label} are kept"
            yield replace(field, label=where, control="cards", choices=_PLACES)
        elif values := declared_options(rules)[name].choices:
            choices = [Choice(str(each), str(each)) for each in values]
            yield replace(field, label=about_option(rules, name), control="choice", choices=choices)
        else:
            control: Control = "switch" if isinstance(value, bool) else "number"
            yield replace(field, label=about_option(rules, name), control=control)


def _with_its_control(
    field: Field, verb: Verb, declared: Input, rules: Ruleset, words: Vocabulary
) -> Field:
    # An input that its verb reads in its own way is known by its name.
    kind = declared.name if declared.reads == "own" else declared.reads
    if declared.offers == "dismissed":
        return replace(field, help="Their name.")
    if kind == "like":
        found = monsters_of(rules).values()
        choices = [
            Choice(m.name, m.name, f"{m.stats.get(rules.life)} {label(rules.life)}") for m in found
        ]
        return replace(field, control="search", choices=choices)
    if kind == "target":
        return replace(field, control="character" if verb.kind == "attack" else "characters")
    if kind == "location":
        parts = [Choice(NOWHERE, "No part in particular"), *choices_of(parts_in(words))]
        other = "What the die showed…" if rules.location_tables else "Another part…"
        return replace(field, control="choice", choices=parts, other=other)
    if kind == "part":
        other = "Another part…" if verb.kind in ("ruling", "injure") else ""
        return replace(field, control="choice", choices=choices_of(parts_in(words)), other=other)
    if kind in ("penalties", "abilities", "offsets"):
        known = scope_choices(rules, kind)
        return replace(field, control=_CONTROLS[kind], choices=known, other="Something else…")
    if (known_choices := _choices(declared, rules, words)) is not None:
        return replace(
            field,
            control="cards" if kind in ("ruleset", "affliction") else "choice",
            choices=known_choices,
        )
    own: dict[str, Control] = {"npc": "switch", "count": "number", "damage": "shots"}
    return replace(field, control=(_CONTROLS | own).get(kind, "text"))


def parts_in(words: Vocabulary) -> list[str]:
    return words.parts or [*HUMAN_PARTS]


def _choices(declared: Input, rules: Ruleset, words: Vocabulary) -> list[Choice] | None:
    match declared.reads:
        case "share":
            return SHARES
        case "calendar":
            return [Choice("gregorian", "Our own, from January to December")]
        case "ruleset":
            return game_choices()
        case "body":
            return choices_of(rules.bodies if rules.bodies[1:] else ())
        case "pool":
            return [Choice(name, label(name)) for name in words.pools]
        case "affliction":
            return [Choice(a.name, capital(a.name), affliction_gist(a)) for a in courses_of(rules)]
        case "table" | "row":
            return [Choice(name, capital(name)) for name in getattr(words, str(declared.offers))]
        case "word" if declared.offers == "rests":
            return rest_choices(rules)
        case "type":
            return [Choice(name, capital(name)) for name in words.types]
        case "word" if declared.offers:
            return choices_of(getattr(words, declared.offers))
    return None


def scope_choices(rules: Ruleset, kind: str) -> list[Choice]:
    return [Choice(name, capital(label(name))) for name in _scopes(rules, kind)]


def span_values(name: str, span: int | str, rules: Ruleset) -> dict[str, str]:
    """What the two controls of a span hold: a number or dice, and a unit."""
    if isinstance(span, str):
        dice, _, unit = span.rpartition(" ")
        return {name: dice, f"{name}:unit": unit.removesuffix("s") + "s"}
    units = {
        "years": YEAR, "days": DAY, "hours": HOUR, "minutes": MINUTE,
        "rounds": rules.round_seconds, "seconds": 1,
    }  # fmt: skip
    unit = next(unit for unit, size in units.items() if not span % size)
    return {name: str(span // units[unit]), f"{name}:unit": unit}


def _scopes(rules: Ruleset, kind: str) -> list[str]:
    """Those that the game's own injuries have."""
    rows = [each for _, each in pieces_in(rules) if isinstance(each, Row | Stage)]
    if kind == "abilities":
        return sorted({name for row in rows for name in row.abilities})
    found = {name for row in rows for name in (*row.penalties, *row.permanent)}
    found |= {name for row in rows for name in getattr(row, "damage_penalties", ())}
    found |= {name for effect in rules.effects for name in effect.penalties}
    return sorted(name for name in found if "{" not in name)


def _amount_fields(rules: Ruleset, words: Vocabulary) -> Iterator[Field]:
    for name in dict.fromkeys(key.partition(".")[0] for key in words.heals):
        for key in [f"{name}.{part}" for part in words.parts] if name in words.by_part else [name]:
            yield Field(f"pools.{key}", capital(label(key)), alias=f"stats.{key}")


def _detail_fields(takers: Iterable[Treatment | Rule]) -> Iterator[Field]:
    for taker, name, detail in ((t, *each) for t in takers for each in t.inputs.items()):
        choices = [Choice(str(each), capital(spoken(str(each)))) for each in detail.choices]
        yield Field(
            f"details.{name}", detail.label or capital(name.replace("_", " ")),
            "choice" if choices else "number", alias=f"stats.{name}",
            required=detail.default is None, choices=choices, only_with=slug(taker.name),
            value=str(detail.default) if choices and detail.default else "",
        )  # fmt: skip


def _stat_fields(rules: Ruleset, words: Vocabulary, adding: bool) -> Iterator[Field]:
    for name in words.stats:
        if name not in words.by_part:
            yield stat_field(rules, name, adding)
    for name in (each for each in words.stats if each in ("armour", *words.by_part)):
        group = f"{capital(label(name))}, part by part"
        for key, part in ((f"stats.{name}.{part}", part) for part in words.parts):
            yield Field(key, capital(spoken(part)), "number", alias=key, group=group)


def stat_field(rules: Ruleset, name: str, adding: bool) -> Field:
    look, stat, rule = look_of(rules, name), rules.stat_rules.get(name), rules.numbers.get(name)
    field = Field(f"stats.{name}", capital(look.label), "number", look.help, f"stats.{name}")
    field = replace(field, required=adding and name in rules.required, group="More" * look.rare)
    if adding and name == rules.life and rules.kept_elsewhere:
        help = "Only if theirs are kept here, and not in your other tool."
        return replace(field, required=False, help=help, group="More")
    if stat and stat.amounts:
        return replace(field, control="entries", group="Kinds of damage")
    if stat and stat.is_list:
        choices = [Choice(each, capital(each)) for each in stat.among or rules.damage_types]
        return replace(field, control="types", choices=choices, group="Kinds of damage")
    if adding and stat and isinstance(stat.default, int):
        field = replace(field, value=str(stat.default))
    if look.choices:
        choices = [Choice(*each) for each in look.choices.items()]
        return replace(field, control="choice", choices=choices)
    if name == "body":
        return replace(field, control="choice", choices=choices_of(rules.bodies))
    if rule and getattr(rule, "max", None) is not None:
        return replace(field, label=f"{field.label}, just now", help="", group="As they stand")
    return field if stat or rule or name == "armour" else replace(field, control="text")

"""The inputs of a treatment, or of a rule that is called."""

from collections.abc import Mapping

from ledger.deciding.interpreter.context import RuleContext
from ledger.errors import Refused, blaming
from ledger.notation.text import capital, listed, nearest, quoted, slug, spoken, whole
from ledger.rules.schema import Detail


def read_details(
    context: RuleContext, declared: Mapping[str, Detail], typed: Mapping[str, str]
) -> None:
    """They become names in its formulas."""
    what = capital(spoken(context.rule))
    for name in (each for each in typed if each not in declared):
        hint = nearest(name, declared) or f"it takes {listed(declared) or 'none'}."
        with blaming("details", name):
            raise Refused(f"{what} takes no {quoted(name)}.", hint, "unknown-name")
    for name, detail in declared.items():
        with blaming("details", name):
            if name in typed:
                context.names[name] = _read(name, detail, typed[name])
            elif detail.default is None:
                raise Refused(f"{what} needs its {name}.", _choices(name, detail), "missing")
        if name not in typed and detail.default is not None:
            default = detail.default
            context.names[name] = str(default) if detail.is_a_word else context.whole(default)


def _read(name: str, detail: Detail, text: str) -> int | str:
    text = text.removeprefix("d") if detail.die else text
    value = slug(text) if detail.is_a_word else whole(text, name, detail.min, detail.max)
    if detail.choices and value not in detail.choices:
        raise Refused(f"{name} cannot be {quoted(text)}.", _choices(name, detail))
    return value


def _choices(name: str, detail: Detail) -> str:
    return f"{name} is {listed(map(str, detail.choices), 'or') or 'a number'}."

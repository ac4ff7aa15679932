"""The format of a character's file. It is someone else's input, so all of it is checked."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from ledger import limits
from ledger.errors import Refused
from ledger.model.past import Carried, OldDeath, Past
from ledger.model.terms import Fact
from ledger.notation.files import Place
from ledger.notation.formats import CHARACTER_MARK, parse_json
from ledger.notation.text import quoted

FORMAT = 1
_Names = Annotated[dict[str, str], Meta(max_length=limits.ROWS)]


class CharacterFile(Fact, frozen=True):
    """`stats` are as they would be typed. `labels` say what its game means by each number."""

    injury_ledger_character: int
    name: str
    labels: _Names
    stats: _Names
    past: Past
    npc: bool = False
    hidden: bool = False


def read_character(text: str, path: Place) -> CharacterFile:
    raw = parse_json(text, path)
    version = raw.get(CHARACTER_MARK) if isinstance(raw, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise Refused(
            f"{path} is in format {version}, and this release reads up to {FORMAT}.",
            "upgrade Injury Ledger.",
        )

    def check(faults: Iterable[str]) -> None:
        for fault in faults:
            raise Refused(f"{path} is not a sound character's file: {fault}.", "export it again.")

    check(_past_a_limit(raw))
    try:
        file = msgspec.convert(raw, CharacterFile, strict=False)
    except msgspec.ValidationError as error:
        check([str(error).replace("`", "")])
    check(_past_a_limit(msgspec.to_builtins(file)))  # A number may have been written as text.
    check(_faults_in(file.past))
    return file


def _past_a_limit(value: object, depth: int = 0) -> Iterator[str]:
    if depth > limits.NESTING:
        yield f"it is nested more than {limits.NESTING} deep"
    elif isinstance(value, dict | list | tuple):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _past_a_limit(each, depth + 1)
    elif isinstance(value, str) and len(value) > 2 * limits.NOTE + 2:  # Two notes may be joined.
        yield f"a text is past the limit of {limits.NOTE:,} characters: {quoted(value)}"
    elif isinstance(value, str) and value != value.encode(errors="replace").decode():
        yield "it holds bytes that are not text"
    elif isinstance(value, int | float) and not abs(value) <= limits.RESULT:
        yield f"a number is past the limit of {limits.RESULT:,}"


def _faults_in(past: Past) -> Iterator[str]:
    recorded = [(type(each), each.id) for each in past.record if not isinstance(each, OldDeath)]
    for ids in (recorded, [each.terms.id for each in past.injuries]):
        if len({*ids}) < len(ids):
            yield "two injuries have one id"
    if past.state and (past.state.standing == "dead") != (past.dead_for is not None):
        yield "it says both that they are dead and that they are not"
    for name, pool in past.state.pools.items() if past.state else ():
        if pool.current > pool.max or min(pool.max, pool.cut, pool.rested) < 0:
            yield f"the pool {quoted(name)} cannot be so"
    for each in past.injuries:
        yield from (
            f"{quoted(each.terms.name or each.terms.id)} {fault}" for fault in _injury(each)
        )


def _injury(carried: Carried) -> Iterator[str]:
    terms, progress = carried.terms, carried.progress
    paces = [effect.movement for effect in terms.effects]
    paces.append(progress.aid.movement or 0 if progress.aid else 0)
    counts = [n for n in (*asdict(terms).values(), *terms.tallies.values()) if isinstance(n, int)]
    counts += (-n for effect in terms.effects for n in effect.penalties.values())
    counts += progress.aid.offsets.values() if progress.aid else ()
    stages = len(terms.course.stages) if terms.course else 0
    if min(counts) < 0 or not all(0 <= pace <= 1 for pace in paces):
        yield "has a number out of its range"
    if not (terms.effects or terms.urgent):
        yield "does nothing"
    if any(end and end < progress.age for end in (terms.lasts, terms.fatal_in)):
        yield "is past its end"
    if max(progress.stage, *progress.reached, 0) > stages or not 0 < terms.first_stage <= (
        stages or 1
    ):
        yield "is at a stage that it does not have"
    if bool(terms.fading) < bool(terms.fade_every):
        yield "fades, with no penalty to fade"
    if terms.kind == "condition" and not terms.name:
        yield "is a condition with no name"

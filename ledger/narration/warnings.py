"""What a GM should hear about an action, beyond what it did."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from ledger.deciding.draft import Draft
from ledger.deciding.forecast import decline, needs_a_cure
from ledger.deciding.interpreter.scope import lacking
from ledger.deciding.moot import still_owed
from ledger.deciding.verbs.rest import left_out
from ledger.model import commands as c
from ledger.model import outcomes as o
from ledger.model.evolve import overtaken
from ledger.model.terms import Status
from ledger.narration.table_totals import totals_to_apply
from ledger.narration.words import roll_name
from ledger.notation.spans import AWAY, span_text
from ledger.notation.text import key, listed, quoted
from ledger.notation.voice import either
from ledger.rules.looks import labels_of, look_of
from ledger.rules.warnings import warnings_for


def foretold_deaths(draft: Draft, command: c.Command, known: Sequence[o.Outcome] = ()) -> list[str]:
    """Player characters whom the mere passing of time would kill, unless that is `known`."""
    return [
        f"{draft[died.who].name} would die{_how_soon(died.at)} "
        f"at {draft.world.dates.moment(draft.world.clock + _ahead(draft, died.who) + died.at)}."
        for died in draft.outcomes
        if command.declared.passes_time and isinstance(died, o.Died) and not draft[died.who].npc
        if died not in known
    ]


def _ahead(draft: Draft, who: str) -> int:
    """As the action began."""
    return draft.world.board[who].ahead if who in draft.world.board else 0


def _how_soon(seconds: int) -> str:
    """A screen shows today's clock beside it, though the time that passes may be in the past."""
    return either(f" in {span_text(seconds)}," if seconds > 0 else ",", "")


def outlook(draft: Draft) -> list[str]:
    """How long those whom an action has left bleeding or dying have got."""
    worsening = o.Injured | o.Bled | o.StatusChanged | o.Staged
    hurt = {e.who: 0 for e in draft.outcomes if isinstance(e, worsening)}
    hurt |= {e.who: 0 for e in draft.outcomes if isinstance(e, o.ShotLanded) and e.losses}
    lines, world = [], draft.world.copy()
    world.rules = draft.rules
    passed = sum(e.seconds for e in draft.outcomes if isinstance(e, o.TimePassed))
    for character in (overtaken(draft[who], passed) for who in hurt):
        collapse, death = decline(world, character)
        times = (("unconscious", collapse), ("dead", death))
        if ahead := [f"{what} in {span_text(left)}" for what, left in times if left is not None]:
            unhelped = "Uncured" if needs_a_cure(character, death) else "Untreated"
            lines.append(f"{unhelped}, {character.name} is {' and '.join(ahead)}")
    return lines


def warnings_of(draft: Draft, command: c.Command) -> Iterator[str]:
    if any(isinstance(outcome, o.TimePassed) for outcome in draft.outcomes):
        yield from _still_owed(draft, draft.world.board)
    yield from _still_owed(draft, (e.who for e in draft.outcomes if isinstance(e, o.TimeApart)))
    if isinstance(command, c.Heal | c.Treat):
        yield from _help_after_a_die(draft, command.cast or ())
    if isinstance(command, c.Rest):
        away = left_out(draft.world, command)
        yield from (f"{name} is away, and so has no part in this rest." for name in away)
    yield from (outcome.text for outcome in draft.outcomes if isinstance(outcome, o.Warned))
    yield from dict.fromkeys(draft.cautions)
    yield from totals_to_apply(draft.world, draft.outcomes)
    yield from _only_words(draft)
    if command.declared.passes_time:
        yield from _catching_up(draft)
    if isinstance(command, c.Condition) and command.conceals:
        for each in map(draft.__getitem__, command.targets):
            if any(
                command.word in e.conditions
                for i in each.injuries
                if not i.secret
                for e in i.effects
            ):
                yield f"{each.name} is {command.word} openly too, and the players still see that."
    if isinstance(command, c.Hit):
        yield from _no_bleeding(draft, command)
    if isinstance(command, c.AdoptRules):
        yield from warnings_for(draft.rules)
        yield from _misfits(draft)


def _only_words(draft: Draft) -> Iterator[str]:
    """A condition that is spelt like a status, but that the game's rules make nothing of."""
    for each in (each for each in draft.outcomes if isinstance(each, o.Injured)):
        given = {word for effect in each.injury.effects for word in effect.conditions}
        for word in sorted(given & {*get_args(Status)} - {"ok", draft[each.who].status}):
            name = draft[each.who].name
            yield f"{quoted(word)} is only a word here, and leaves {name}'s status as it was."


def _catching_up(draft: Draft) -> Iterator[str]:
    apart = [each for each in draft.outcomes if isinstance(each, o.TimeApart)]
    latest = min(apart, key=lambda each: each.seconds, default=None)
    for each in apart:
        if latest and (behind := each.seconds - latest.seconds) >= AWAY:
            name, other = draft[each.who].name, draft[latest.who].name
            yield f"{name} first lives through {span_text(behind)}, to catch up with {other}."


def _still_owed(draft: Draft, cast: Iterable[str]) -> Iterator[str]:
    for character in map(draft.__getitem__, cast):
        earlier = (e for e in still_owed(draft.rules, character) if e.action != draft.action)
        for what, action in dict.fromkeys((roll_name(owed.roll), owed.action) for owed in earlier):
            yield f"{character.name} still owes the {what} for #{action}."


def _help_after_a_die(draft: Draft, cast: Iterable[str]) -> Iterator[str]:
    """A die that is awaited may yet kill them, in its own place in the story."""
    for character in map(draft.__getitem__, cast):
        for owed in character.owed:
            if owed.roll.holds in draft.rules.awaited and owed.action != draft.action:
                yield (
                    f"{character.name}'s {roll_name(owed.roll)} for #{owed.action} is still owed, "
                    f"and counts before this unless #{owed.action} is struck out."
                )


def _no_bleeding(draft: Draft, hit: c.Hit) -> Iterator[str]:
    """--bleed never goes unused without a word."""
    settled = {f"{draft.action}.{e.roll.shot}" for e in draft.outcomes if isinstance(e, o.RollOwed)}
    settled |= {
        e.injury.id for e in draft.outcomes if isinstance(e, o.Injured) and e.injury.bleeding
    }
    for shot in hit.shots():
        name, character = f"{draft.action}.{shot.number}", draft[shot.target]
        if hit.for_shot(shot.number).bleed and name not in settled and character.status != "dead":
            shot_name = either(f"Shot {name}", "A shot")
            yield f"{shot_name} left {character.name} no injury that could bleed."


def _misfits(draft: Draft) -> Iterator[str]:
    rules, board = draft.rules, draft.world.board.values()
    wanting: dict[str, list[str]] = defaultdict(list)
    for name in rules.required:
        if who := listed(each.name for each in board if name in lacking(rules, each)):
            wanting[who].append(name)
    for who, names in wanting.items():
        what = listed(either(name, look_of(rules, name).label) for name in names)
        how = either(f"with `edit NAME {' '.join(f'{name}=N' for name in names)}`", "in Edit")
        yield f"{who} cannot be hit until given {what}, {how}."
    old = draft.world.rules
    shown = (name for name in (*old.numbers, *old.stats) if look_of(old, name).shown_as != "sheet")
    if gone := [either(n, look_of(old, n).label) for n in shown if n not in labels_of(rules)]:
        yield f"The new rules have no use for {listed(gone)}."
    kept = {key(table.name) for table in rules.tables}
    for table in (each for each in old.injury_tables if key(each.name) not in kept):
        yield f"The injury table {quoted(table.name)} is left behind with the old rules."
    kept = {key(each.name) for each in rules.afflictions}
    if lost := [each.name for each in old.afflictions if key(each.name) not in kept]:
        yield f"Nobody else can be given {listed(lost, most=6)}. Whoever has it keeps it."
    for character in board:
        if character.body not in (None, *rules.bodies):
            yield f"{character.name}, no longer {character.body}, is hit as {rules.bodies[0]}."

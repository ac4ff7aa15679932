"""A rest that the ruleset names."""

from contextlib import suppress

from msgspec.structs import replace

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import Owed, RuleContext
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.reactions import react
from ledger.deciding.interpreter.scope import fits
from ledger.deciding.interpreter.stages import make_save
from ledger.deciding.interpreter.steps import take_steps
from ledger.deciding.interpreter.timers import forgiving
from ledger.deciding.verbs.tick import lead_of, move_clocks
from ledger.errors import Refused
from ledger.model.commands import Rest
from ledger.model.terms import action_of, index_of
from ledger.model.world import World
from ledger.notation.spans import AWAY, parse_span
from ledger.rules.uses import rest_named


def left_out(world: World, rest: Rest) -> list[str]:
    """The names of those who are away from a rest that is for everyone."""
    everyone = () if rest.targets else world.board.values()
    return [each.name for each in everyone if each.ahead >= AWAY and each.status != "dead"]


@decider.register
def decide_rest(rest: Rest, draft: Draft) -> None:
    """It begins once the latest of those who rest is there."""
    rule, board = rest_named(draft.rules, rest.rest), draft.world.board
    if rest.apart and not rest.targets:
        raise Refused("A rest apart is somebody's.", "name them.", "missing", "target")
    named = draft.those_who(rest.targets, draft.living)
    resting = named or [who for who, each in board.items() if each.ahead < AWAY]
    paces = dict.fromkeys(sorted(named if rest.apart else board), 1)
    start = lead_of(draft, (who for who in resting if draft[who].status != "dead"))
    end = start + parse_span(rule.lasts, draft.rules.round_seconds)
    if start:
        pass_time(draft, paces, 0, start)
    gaining = []
    for who in sorted(resting, key=lambda who: (action_of(who), index_of(who))):
        own = RuleContext(draft, who, at=start - draft[who].ahead, shared=True)
        own = own.afresh().under(f"{rule.name} rest")
        with suppress(Owed):
            able = draft[who].status != "dead" and fits(draft.rules, draft[who])
            if able and take_steps(own, rule.first):
                gaining.append(replace(own, at=end - draft[who].ahead))
    pass_time(draft, paces, start, end)
    for own in (each for each in gaining if each.character.status != "dead"):
        with suppress(Owed):
            take_steps(own, rule.steps)
        react(own.afresh())
        _save_after(own, rest.rest)
    move_clocks(draft, end, named if rest.apart else [])


def _save_after(context: RuleContext, rest: str) -> None:
    for injury in context.character.injuries if context.character.burden.staged else ():
        save = injury.course and injury.course.save
        if save and save.after == rest and injury.stage and context.character.status != "dead":
            with forgiving(injury), suppress(Owed), context.part_of(injury):
                make_save(context.about(injury), injury)
            react(context.afresh())

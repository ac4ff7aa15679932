"""Healing, recovery and aids."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.steps import apply, rules_for
from ledger.deciding.interpreter.timers import forgiving
from ledger.deciding.interpreter.vitals import restore
from ledger.errors import Refused
from ledger.model.commands import Aid, Heal, Recover
from ledger.model.outcomes import Aided, InjuryEnded, LeftToTheTable
from ledger.model.state import Character, Injury
from ledger.model.terms import AidTerms
from ledger.notation.text import listed, nearest, quoted


@decider.register
def decide_heal(heal: Heal, draft: Draft) -> None:
    targets = heal.cast or []
    able = draft.those_who(targets, lambda who: _check_pools(heal, draft, who))
    first = RuleContext(draft, able[0])
    amounts = {pool: _amount(first, pool, typed) for pool, typed in heal.pools.items()}
    for who in able:
        context, character = RuleContext(draft, who, shared=len(targets) > 1), draft[who]
        for pool, amount in sorted(amounts.items()):
            name, _, part = pool.partition(".")
            own = context.afresh(part or None, amount=amount)
            if not apply(own, rules_for(own, "heal", name)):
                continue
            if pool in character.pools:
                restore(draft, who, pool, own.result("amount"))
            elif pool in _kept_elsewhere(draft, character) and own.result("amount"):
                draft.emit(LeftToTheTable(who, "gains", own.result("amount"), pool))


def _kept_elsewhere(draft: Draft, character: Character) -> list[str]:
    return [pool.name for pool in draft.rules.pools if character.elsewhere]


def _check_pools(heal: Heal, draft: Draft, who: str) -> None:
    character = draft.living(who)
    if not heal.pools:
        raise Refused("Nothing to heal was given.", "give an amount.", "missing")
    context = RuleContext(draft, character.id)
    known = [*character.pools, *(name for rule in rules_for(context, "heal") for name in rule.of)]
    known += _kept_elsewhere(draft, character)
    for pool in (name for name in heal.pools if name not in known):
        raise Refused(
            f"{character.name} has no pool {quoted(pool)}.",
            nearest(pool, known) or f"they have {listed(dict.fromkeys(known)) or 'none'}.",
            "unknown-name",
            "pools",
        )


def _amount(context: RuleContext, pool: str, typed: int | str) -> int:
    if isinstance(typed, int):
        return typed
    need = context.need("healing", pool, f"healing ({pool})")
    return context.draft.roll_or_owe(need.on(typed)) or 0


@decider.register
def decide_recover(recover: Recover, draft: Draft) -> None:
    character = draft.living(recover.target)
    injury = injury_of(character, recover.injury)
    if not (injury.healing or recover.including_permanent):
        raise Refused(
            f"Only permanent effects are left of {character.name}'s injury {injury.id}.",
            "“Including permanent” ends those too.",
        )
    with forgiving(injury):
        own = RuleContext(draft, character.id).about(injury)
        if not own.holds(injury.recoverable):
            when = " as things stand" if injury.recoverable else ""
            raise Refused(
                f"The rules do not let {character.name} recover from {injury.name}{when}."
            )
    cured = recover.including_permanent and injury.permanent
    draft.emit(InjuryEnded(character.id, injury.id, "cured" if cured else "healed"))


@decider.register
def decide_aid(aid: Aid, draft: Draft) -> None:
    character = draft.living(aid.target)
    injury = injury_of(character, aid.injury)
    if aid.remove:
        for name in filter(aid.has, ("text", "offsets", "movement")):
            raise aid.conflict("remove", name)
        if injury.aid is None:
            raise Refused(f"{character.name}'s injury {injury.id} has no aid.")
        draft.emit(Aided(character.id, injury.id))
    elif aid.text:
        draft.emit(Aided(character.id, injury.id, AidTerms(aid.text, aid.offsets, aid.movement)))
    else:
        raise Refused("An aid needs its name.", 'give one, as "an oak peg".', "missing", "text")


def injury_of(character: Character, which: str) -> Injury:
    if injury := character.injury(which):
        return injury
    raise Refused(
        f"{character.name} has no injury {which}.",
        "their sheet lists them.",
        "unknown-name",
        "injury",
    ).offering("sheet", name=character.name)

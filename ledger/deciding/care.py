"""First aid, treatments, healing, recovery and aids."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.giving import Occasion
from ledger.deciding.vitals import restore, set_status
from ledger.errors import Refused
from ledger.model.commands import Aid, Heal, Recover, Treat
from ledger.model.outcomes import Aided, BleedingStopped, DeadlineMet, InjuryEnded
from ledger.model.state import Character, Injury
from ledger.model.terms import AidTerms
from ledger.notation.text import as_word, listed, nearest, quoted, spoken


@decider.register
def decide_treat(treat: Treat, draft: Draft) -> None:
    if treat.treatment:
        _give_treatment(draft, treat, treat.treatment)
        return
    character = draft.living(treat.target)
    dying = character.status == "dying"
    draft.needs(draft.rules.dying or dying, treat, "only_stabilize")
    if treat.location:
        raise Refused("--location is for a named treatment.", "add --with.", "missing", "treatment")
    if treat.injury and treat.only_stabilize:
        raise treat.conflict("injury", "only_stabilize", "each name the one thing to do")
    if treat.injury:
        injury = _injury(character, treat.injury)
        if not injury.urgent:
            raise Refused(f"{character.name}'s injury {treat.injury} is not bleeding.")
        _see_to(draft, character.id, injury)
    elif treat.only_stabilize:
        if not dying:
            raise Refused(f"{character.name} is not dying.")
        give_first_aid(draft, character, bleeding=False)
    elif character.failing:
        give_first_aid(draft, character)
    else:
        raise Refused(
            f"{character.name} is neither bleeding nor dying, so there is nothing to treat.",
            "`heal` restores a pool, and `recover` ends an injury.",
        )


def give_first_aid(draft: Draft, character: Character, bleeding: bool = True) -> None:
    for injury in character.injuries:
        _see_to(draft, character.id, injury, bleeding)
    if character.standing == "dying":
        set_status(draft, character.id, "stable")


def _see_to(draft: Draft, who: str, injury: Injury, bleeding: bool = True) -> None:
    if injury.bleeding and bleeding:
        draft.emit(BleedingStopped(who, injury.id))
    if injury.fatal_in is not None:
        draft.emit(DeadlineMet(who, injury.id))


def _give_treatment(draft: Draft, treat: Treat, name: str) -> None:
    character = draft.living(treat.target)
    if treat.only_stabilize:
        raise treat.conflict("treatment", "only_stabilize", "each name the one thing to do")
    known = dict.fromkeys(
        [*draft.rules.cures, *(n for i in character.injuries for n in i.cured_by)]
    )
    if name not in known:
        raise Refused(
            f"{draft.rules.name} has no treatment {quoted(name)}.",
            nearest(name, known) or f"it has {listed(known) or 'none'}.",
            "unknown-name",
            "treatment",
        )
    injuries = [_injury(character, treat.injury)] if treat.injury else character.injuries
    curable = [i for i in injuries if name in i.cured_by and treat.location in (None, i.location)]
    if not curable:
        where = f" to the {spoken(treat.location)}" if treat.location else ""
        which = f"injury {treat.injury}" if treat.injury else f"injuries{where}"
        raise Refused(f"{spoken(name).capitalize()} does nothing for {character.name}'s {which}.")
    for injury in curable:
        draft.emit(InjuryEnded(character.id, injury.id, "cured", by=name))


@decider.register
def decide_heal(heal: Heal, draft: Draft) -> None:
    character = draft.living(heal.target)
    if not heal.pools:
        raise Refused(
            "Nothing to heal was given.", "name a pool and an amount, as POOL=N.", "missing"
        )
    for pool in heal.pools.keys() - character.pools.keys():
        raise Refused(
            f"{character.name} has no pool {quoted(pool)}.",
            nearest(pool, character.pools) or f"they have {listed(character.pools) or 'none'}.",
            "unknown-name",
            "pools",
        )
    amounts = {
        pool: _amount(draft, character.id, pool, typed) for pool, typed in heal.pools.items()
    }
    for pool, amount in sorted(amounts.items()):
        restore(draft, character.id, pool, amount)


def _amount(draft: Draft, who: str, pool: str, typed: int | str) -> int:
    if isinstance(typed, int):
        return typed
    need = Occasion(who).need(draft, "healing", pool, f"healing ({pool})")
    return draft.roll_or_owe(need.on(typed)) or 0


@decider.register
def decide_recover(recover: Recover, draft: Draft) -> None:
    character = draft.living(recover.target)
    injury = _injury(character, recover.injury)
    if not (injury.healing or recover.including_permanent):
        raise Refused(
            f"Only permanent effects are left of {character.name}'s injury {injury.id}.",
            "--including-permanent ends those too.",
        )
    cured = recover.including_permanent and injury.permanent
    draft.emit(InjuryEnded(character.id, injury.id, "cured" if cured else "healed"))


@decider.register
def decide_aid(aid: Aid, draft: Draft) -> None:
    character = draft.living(aid.target)
    injury = _injury(character, aid.injury)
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


def _injury(character: Character, which: str) -> Injury:
    if injury := character.injury(which):
        return injury
    raise Refused(
        f"{character.name} has no injury {which}.",
        f"`sheet {as_word(character.name)}` lists them.",
        "unknown-name",
        "injury",
    )

"""First aid, healing and recovery."""

from ledger.deciding.draft import Draft, decider
from ledger.deciding.vitals import restore, set_status
from ledger.errors import Refused
from ledger.model.commands import Heal, Recover, Treat
from ledger.model.outcomes import BleedingStopped, InjuryEnded
from ledger.model.state import Character, Injury
from ledger.notation.text import as_word, listed, nearest, quoted


@decider.register
def decide_treat(treat: Treat, draft: Draft) -> None:
    character = draft.living(treat.target)
    dying = character.status == "dying"
    draft.needs(draft.rules.dying or dying, treat, "only_stabilize")
    if treat.injury and treat.only_stabilize:
        raise treat.conflict("injury", "only_stabilize", "each name the one thing to do")
    if treat.injury:
        if not _injury(character, treat.injury).bleeding:
            raise Refused(f"{character.name}'s injury {treat.injury} is not bleeding.")
        draft.emit(BleedingStopped(character.id, treat.injury))
    elif treat.only_stabilize:
        if not dying:
            raise Refused(f"{character.name} is not dying.")
        set_status(draft, character.id, "stable")
    elif character.failing:
        give_first_aid(draft, character)
    else:
        raise Refused(
            f"{character.name} is neither bleeding nor dying, so there is nothing to treat.",
            "`heal` restores a pool, and `recover` ends an injury.",
        )


def give_first_aid(draft: Draft, character: Character) -> None:
    for injury in character.injuries:
        if injury.bleeding:
            draft.emit(BleedingStopped(character.id, injury.id))
    if character.status == "dying":
        set_status(draft, character.id, "stable")


@decider.register
def decide_heal(heal: Heal, draft: Draft) -> None:
    character = draft.living(heal.target)
    if not heal.pools:
        raise Refused(
            "Nothing to heal was given.", "name a pool and an amount, as POOL=N.", "missing"
        )
    for pool, amount in sorted(heal.pools.items()):
        if pool not in character.pools:
            raise Refused(
                f"{character.name} has no pool {quoted(pool)}.",
                nearest(pool, character.pools) or f"they have {listed(character.pools) or 'none'}.",
                "unknown-name",
                "pools",
            )
        restore(draft, character.id, pool, amount)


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


def _injury(character: Character, which: str) -> Injury:
    if injury := character.injury(which):
        return injury
    raise Refused(
        f"{character.name} has no injury {which}.",
        f"`sheet {as_word(character.name)}` lists them.",
        "unknown-name",
        "injury",
    )

"""Telling a revision that settles an owed roll from one that corrects."""

from msgspec.structs import replace

from ledger.model.commands import BY_DIE, UNKNOWN, Command, Hit, Shot
from ledger.model.records import Play


def only_fills_in(was: Play, now: Play) -> bool:
    """Whether it gives what was owed, and changes nothing that had been settled."""
    kept = all(now.rolls.get(purpose) == was.rolls[purpose] for purpose in was.used)
    return kept and _same_but_for_damage(was.command, now.command)


def _same_but_for_damage(was: Command, now: Command) -> bool:
    """Whether the two are the same, but for damage that had been left for later."""
    if not (isinstance(was, Hit) and isinstance(now, Hit) and [*was.shots()] == [*now.shots()]):
        return was == now

    def bare(hit: Hit, shot: Shot) -> Hit:
        named = {number: place for number, place in hit.locations.items() if place != BY_DIE}
        return replace(hit.for_shot(shot.number), damage=(), changes={}, locations=named)

    return all(
        bare(was, shot) == bare(now, shot)
        and (
            was.damage == now.damage == ()
            or was.damage_of(shot)[0] in (UNKNOWN, now.damage_of(shot)[0])
        )
        for shot in was.shots()
    )

"""One character as a file, for another campaign."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from ledger import limits
from ledger.deciding.moot import still_owed
from ledger.errors import Refused
from ledger.inputs.character_file import FORMAT, CharacterFile, read_character
from ledger.inputs.likeness import numbers_of
from ledger.model.past import Carried, OldDeath, OldHit, OldInjury, OldRecord, Past, Progress, State
from ledger.model.state import Character, Injury
from ledger.model.terms import FirstPool, InjuryTerms, secret_of
from ledger.narration.words import roll_name
from ledger.notation.text import listed, spoken
from ledger.rules.looks import meanings_of
from ledger.sharing.players_story import for_players
from ledger.sharing.veil import Veil
from ledger.story.story import Story
from ledger.views.history import Death, PastHit, PastInjury, Record, lifetime_of, shifted
from ledger.views.sheet import sheet_of

_STORED: dict[type, type[OldRecord]] = {PastInjury: OldInjury, PastHit: OldHit, Death: OldDeath}


def character_text(story: Story, whole: Character, gm: bool) -> str:
    """Notes and secrets are in it only for the `gm`."""
    world, veil = story.world, Veil(story.world)
    if world.hides(whole) and not gm:
        raise Refused(
            f"{whole.name} is hidden from the players.", "save them with your secrets."
        ).offering(None, gm=True)
    character = whole if gm else replace(veil.character(whole), standing=whole.standing)
    if owed := still_owed(world.rules, character):
        raise Refused(
            f"{whole.name} still owes the {listed(roll_name(each.roll) for each in owed)}, "
            "which could not be given in another campaign.",
            "give that first.",
        ).offering("settle", target=whole.name)
    clock = sheet_of(world, character).clock
    secrets = {
        each.id: each.secret or secret_of(each.id)
        for each in character.injuries
        if veil.covers_injury(each)
    }
    past = Past(
        world.rules.name,
        story.title,
        _state_of(character),
        None if character.died_at is None else clock - character.died_at,
        tuple(_carried(each, clock, secrets.get(each.id)) for each in character.injuries),
        character.timers,
        tuple(_stored(story, each, clock, secrets) for each in _records(story, whole, gm)),
    )
    stats, labels = numbers_of(world.rules, character), meanings_of(world.rules)
    file = CharacterFile(FORMAT, whole.name, labels, stats, past, whole.npc, world.hides(whole))
    data = msgspec.json.format(msgspec.json.encode(file), indent=1)
    if len(data) > limits.FILE_BYTES:
        raise Refused(
            f"{whole.name}'s file would pass the limit of {limits.FILE_BYTES // 10**6} MB."
        )
    read_character(data.decode(), f"{whole.name}'s file")
    return f"{data.decode()}\n"


def _state_of(character: Character) -> State:
    pools = {key: FirstPool(*astuple(pool)) for key, pool in character.pools.items()}
    return State(
        character.standing, character.dying_for, pools, character.counters, character.shock,
        character.aim,
    )  # fmt: skip


def _carried(injury: Injury, clock: int, secret: str | None) -> Carried:
    terms = InjuryTerms(**{name: getattr(injury, name) for name in InjuryTerms.__struct_fields__})
    left_ago = None if injury.left_at is None else clock - injury.left_at
    return Carried(
        replace(terms, ago=clock - injury.since, secret=secret, backstory=False),
        Progress(injury.age, injury.faded, injury.stage, injury.reached, left_ago, injury.aid),
    )


def _records(story: Story, character: Character, gm: bool) -> Iterator[Record]:
    """What is no secret is as the players know it. A cause that they do not know joins its note."""
    life, known = lifetime_of(story, character), lifetime_of(for_players(story), character)
    injuries, deaths = (
        {e.id: e for e in known.injuries},
        {(e.action, e.clock): e for e in known.deaths},
    )
    for injury in (each for each in life.injuries if gm or not each.secret):
        yield replace(injuries.get(injury.id, injury), note=injury.note if gm else None)
    yield from (replace(hit, note=hit.note if gm else None) for hit in life.hits)
    for death in life.deaths:
        seen = deaths.get((death.action, death.clock), death)
        cause = death.cause and death.cause != seen.cause and f"died of {spoken(death.cause)}"
        note = "; ".join(each for each in (cause, death.note) if each)
        yield replace(seen, note=note if gm and note else None)


def _stored(story: Story, record: Record, clock: int, secrets: dict[str, str]) -> OldRecord:
    fields: dict[str, Any] = shifted(msgspec.to_builtins(record), -clock)
    fields["campaign"], shape = record.campaign or story.title, _STORED[type(record)]
    if isinstance(record, PastInjury):
        fields["secret"] = secrets.get(record.id, secret_of(record.id)) if record.secret else None
    return msgspec.convert({name: fields[name] for name in shape.__struct_fields__}, shape)

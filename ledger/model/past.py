"""What a character brings from another campaign. It is stored in the log and in their file.

Every time in it is in seconds, counted from the moment when they left.
"""

from typing import Annotated, Literal

from msgspec import Meta

from ledger import limits
from ledger.model.terms import AidTerms, Aiming, Fact, FirstPool, InjuryTerms, Status

Span = Annotated[int, Meta(ge=0, le=limits.RESULT)]


class Progress(Fact, frozen=True):
    """How far an injury has run. An affliction first left something for good `left_ago`."""

    age: Span = 0
    faded: Span = 0
    stage: Span = 0
    reached: tuple[Span, ...] = ()
    left_ago: Span | None = None
    aid: AidTerms | None = None


class Carried(Fact, frozen=True):
    """What is left of an injury. Its terms say how long `ago` it began."""

    terms: InjuryTerms
    progress: Progress = Progress()


class OldAid(Fact, frozen=True):
    text: str
    fitted_at: int
    removed_at: int | None = None


class BaseRecord(Fact, frozen=True, kw_only=True, tag_field="of"):
    """A line of their lifetime record, from that `campaign`. Its fields are those of the view."""

    campaign: str
    note: str | None = None
    npc: bool = False


class OldInjury(BaseRecord, frozen=True, tag="injury"):
    id: str
    kind: str
    began_at: int
    state: Literal["healing", "permanent", "healed", "cured", "ended"]
    location: str | None = None
    name: str | None = None
    description: str | None = None
    story: str | None = None
    temporary: str | None = None
    permanent: str | None = None
    for_good: bool = False
    lost: bool = False
    healed_at: int | None = None
    cured_at: int | None = None
    cured_by: str | None = None
    aids: tuple[OldAid, ...] = ()
    worst_stage: int | None = None
    secret: str | None = None


class OldHit(BaseRecord, frozen=True, tag="hit"):
    id: str
    location: str
    clock: int
    damage: int
    saved: bool | None = None


class OldDeath(BaseRecord, frozen=True, tag="death"):
    clock: int
    overruled: bool = False
    cause: str | None = None
    revived_at: int | None = None
    revived_by: str | None = None
    story: str | None = None


OldRecord = OldInjury | OldHit | OldDeath


class State(Fact, frozen=True):
    """What only the same rules can carry on with."""

    standing: Status = "ok"
    dying_for: Span = 0
    pools: dict[str, FirstPool] = {}
    counters: dict[str, Span] = {}
    shock: Span = 0
    aim: Aiming | None = None


class Past(Fact, frozen=True):
    """Its ids, and the names of its secrets, are those of the old campaign."""

    game: str
    campaign: str
    state: State | None = None
    dead_for: Span | None = None
    injuries: Annotated[tuple[Carried, ...], Meta(max_length=limits.ROWS)] = ()
    timers: dict[str, Annotated[int, Meta(ge=1, le=limits.RESULT)]] = {}
    record: Annotated[tuple[OldRecord, ...], Meta(max_length=limits.LINES)] = ()

    @property
    def secrets_by_id(self) -> dict[str, str | None]:
        """Of every injury and hit."""
        recorded = (each for each in self.record if not isinstance(each, OldDeath))
        found: dict[str, str | None] = dict.fromkeys(each.id for each in recorded)
        secret = {e.id: e.secret for e in self.record if isinstance(e, OldInjury) and e.secret}
        return found | secret | {each.terms.id: each.terms.secret for each in self.injuries}

    @property
    def secrets(self) -> list[str]:
        return [*dict.fromkeys(filter(None, self.secrets_by_id.values()))]

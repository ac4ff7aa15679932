"""The one filter on what an audience may see. A field that is not listed here is hidden."""

from typing import Any, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict

from ledger.model.commands import cast_of
from ledger.model.records import Play
from ledger.model.state import Character
from ledger.model.world import World
from ledger.views.history import Death, Lifetime, PastAid, PastHit, PastInjury
from ledger.views.sheet import HeldAim, InjuryView, Level, OwedView, Sheet, TimerView

View = TypeVar("View", bound=Struct)

# What players may know of anyone: what they could see across the room.
_VISIBLE: dict[type, str] = {
    Sheet: "name id npc dismissed clock status died_at body useless injuries ahead secret",
    InjuryView: "id location kind name story since healing for_good lost lost_parts aid "
    "left_at secret",
    Lifetime: "name injuries hits deaths",
    PastInjury: "id location kind session began_at state name story for_good lost backstory "
    "aids npc secret campaign",
    PastAid: "text fitted_at removed_at",
    PastHit: "id location session clock npc campaign",
    Death: "action session clock overruled cause revived_at revived_by story npc campaign",
}
# And what they may know besides of a player character.
_OF_THE_PARTY: dict[type, str] = {
    Sheet: "stats armour pools penalties permanent_penalties abilities movement bleeding "
    "collapses_at dies_at conditions aim owed counters lists timers shock given "
    "needs_a_cure elsewhere lowered",
    InjuryView: "penalties permanent_penalties bleeding temporary permanent heals_at "
    "description fatal_at cured_by unrolled by_the_rules lingering stage stages next next_at "
    "awaits",
    TimerView: "name part due_at resting",
    Level: "current max",
    HeldAim: "to_hit threat location",
    OwedView: "action roll dice what id",
    PastInjury: "temporary permanent healed_at description cured_at cured_by worst_stage",
    PastHit: "damage saved",
}


class Audience:
    """The GM, or the players. A character's numbers are open for as long as they are no NPC."""

    def __init__(self, gm: bool) -> None:
        self.gm = gm

    def knows(self, character: Character | None) -> bool:
        """Whether they may see this character's numbers, as the character then stood."""
        return self.gm or bool(character and not character.npc)

    def shown(self, view: View, npc: bool = True) -> View:
        """With each hidden field emptied. `npc` is for a view that does not say whose it is."""
        shown: View = view if self.gm else _filtered(view, not npc)
        return shown

    def note(self, text: str | None) -> str | None:
        return text if self.gm else None

    def may_read(self, world: World, *plays: Play) -> bool:
        """Whether they may see these actions' inputs."""
        cast = [world.find(who) for play in plays for who in cast_of(play.command)]
        return self.gm or (bool(cast) and all(map(self.knows, cast)))


def hidden_fields() -> dict[type, set[str]]:
    """Those that players may find emptied, for each view that is filtered."""
    return {kind: {*get_type_hints(kind)} - {*seen.split()} for kind, seen in _VISIBLE.items()}


def _filtered(value: Any, party: bool) -> Any:
    if isinstance(value, list):
        return [_filtered(each, party) for each in value]
    if isinstance(value, dict):
        return {name: _filtered(each, party) for name, each in value.items()}
    if not isinstance(value, Struct):
        return value
    kind, fields = type(value), asdict(value)
    party = not fields["npc"] if "npc" in fields else party
    allowed = f"{_VISIBLE.get(kind, '')} {_OF_THE_PARTY.get(kind, '') if party else ''}".split()
    for name, field in fields.items():
        empty = type(field)() if isinstance(field, list | dict) else None
        fields[name] = _filtered(field, party) if name in allowed else empty
    return kind(**fields)

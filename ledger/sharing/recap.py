"""A session for the group chat."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.state import Character
from ledger.model.terms import AidTerms
from ledger.model.world import World
from ledger.narration.spelling import cast_of, spell
from ledger.narration.words import cure_text, number_name, signed
from ledger.notation.text import counted, listed, spoken
from ledger.sharing.audience import Audience
from ledger.sharing.chat import in_parts, inert
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Session
from ledger.story.story import Scene, Story
from ledger.views.facts import phrases_of
from ledger.views.history import Turn, turns
from ledger.views.sheet import InjuryView, injury_view, sheet_of

_VERBS = {"amend": "amended", "void": "struck", "restore": "put back", "insert": "added late"}


class Recap(Struct):
    session: int
    parts: list[str]


class Chronicle:
    """Gathers what befell whom. An NPC's hurts are told without a number."""

    def __init__(self, story: Story, audience: Audience) -> None:
        self.story = story
        self.audience = audience
        self._backstory: dict[str, int] = {}
        self.damage: dict[str, list[int]] = defaultdict(list)
        self.injuries: dict[str, list[str]] = defaultdict(list)
        self.sections: dict[str, list[str]] = {
            title: [] for title in ("Deaths", "Hurt", "New scars", "Aids", "Healed")
        }

    def name(self, character: Character) -> str:
        """Today's, so that one character is never told under two."""
        return f"**{inert((self.story.world.find(character.id) or character).name)}**"

    def see(self, turn: Turn, in_session: bool, action: int) -> None:
        change, name = turn.change, self.name(turn.after)
        open_book = self.audience.knows(change.who)
        left = {injury.id for injury in turn.after.injuries if injury.healing}
        if isinstance(change, o.Injured) and change.injury.backstory:
            self._backstory[change.injury.id] = action
        match change:
            case o.InjuryEnded() | o.PenaltyFaded() if open_book and change.injury not in left:
                was = turn.before.injury(change.injury)
                if self._backstory.get(change.injury) != action and was and was.kind != "state":
                    self._ended(name, turn, change.injury, getattr(change, "by", None))
            case o.Died():
                cause = f" ({inert(spoken(change.cause))})" if change.cause else ""
                self.sections["Deaths"].append(f"{name} died on {self.when(turn.clock)}{cause}")
            case o.StatusChanged() if turn.before.status == "dead":
                self.sections["Deaths"].append(f"{name} was brought back to life")
            case o.Aided(aid=AidTerms()) if open_book:
                shown = self._shown(turn.after, change.injury)
                self.sections["Aids"].append(f"{name}: {inert(f'{shown.aid}, for {shown.title}')}")
            case _ if not in_session:
                pass
            case o.ShotLanded() if change.harm and turn.before.status != "dead":
                self.damage[change.who].append(change.harm)
            case o.Injured(injury=injury) if not injury.backstory and injury.kind != "state":
                shown = self._shown(turn.after, injury.id)
                told = f" {shown.story}" if shown.story else ""
                self.injuries[change.who].append(
                    _described(shown, shown.temporary, "" if shown.for_good else told)
                )
                if shown.for_good:
                    scar = _described(shown, shown.permanent, told)
                    self.sections["New scars"].append(f"{name}: {scar}")

    def when(self, clock: int) -> str:
        return inert(self.story.world.dates.moment(clock))

    def _shown(self, character: Character, which: str) -> InjuryView:
        injury = character.injury(which)
        assert injury
        return self.audience.shown(character.id, injury_view(injury, 0))

    def _ended(self, name: str, turn: Turn, which: str, by: str | None) -> None:
        shown = self._shown(turn.before, which)
        what = shown.title if shown.name or shown.location else shown.temporary or shown.permanent
        if by or (shown.for_good and not turn.after.injury(which)):
            what = f"{what}, {cure_text(shown.lost, by)}"
        self.sections["Healed"].append(f"{name}: {inert(what or 'an injury')}")

    def close(self, world: World) -> None:
        for who in self.damage | self.injuries:
            character, hits = world.find(who), self.damage.get(who, [])
            if character is None or (not self.audience.knows(who) and character.status == "dead"):
                continue
            taken = f"took {sum(hits)} from {counted(len(hits), 'hit')}"
            known = hits and self.audience.knows(who)
            opening = f"{self.name(character)} {taken if known else 'was hurt'}"
            hurts = "; ".join(self.injuries.get(who, []))
            self.sections["Hurt"].append(f"{opening}: {hurts}" if hurts else opening)
        self.sections["The party now"] = [
            f"{self.name(character)}: {self._standing(world, character)}"
            for character in world.board.values()
            if not character.npc
            and self.audience.knows(character.id)
            and character.status != "dead"
        ]

    def _standing(self, world: World, character: Character) -> str:
        sheet = self.audience.shown(character.id, sheet_of(world, character))
        facts = [
            f"{number_name(key)} {pool.current}/{pool.max}"
            for key, pool in sheet.pools.items()
            if "." not in key or pool.current < pool.max
        ]
        facts += [*signed(sheet.penalties), *phrases_of(sheet)]
        facts += (injury.name for injury in sheet.injuries if injury.name and injury.healing)
        if sheet.status != "ok":
            facts.append(sheet.status)
        return inert(", ".join(facts) or "well")


def recap(tables: Tables, story: Story, number: int | None, gm: bool) -> Recap:
    """Deaths, healing and corrections since the session before count too, or none would tell."""
    session = story.book.session(number)
    since = max((s.last or 0 for s in story.book.sessions if s.number < session.number), default=0)
    audience = Audience(story.world, gm)
    chronicle, notes, own, clocks = Chronicle(story, audience), [], set(), []
    engines = set[int]()
    for scene in story.scenes(since, session.last):
        in_session = scene.play.session == session.number
        for turn in turns(scene):
            chronicle.see(turn, in_session, scene.entry.action)
        if in_session:
            own.add(scene.entry.action)
            engines.add(scene.play.engine)
            clocks.append(scene.world.clock)
            notes += _note(scene, audience)
    world = story.world_at(session.last, after=True) if session.last else story.world
    chronicle.close(world)
    corrections = list(_corrections(tables, chronicle, session, since, own))
    title = f": {inert(session.title)}" if session.title else ""
    times = dict.fromkeys(map(chronicle.when, [*clocks[:1], world.clock]))
    lines = [f"**{inert(story.title)}, session {session.number}{title}**"]
    lines.append(re.sub("^day", "Day", " to ".join(times)))
    if not (chronicle.damage or chronicle.injuries or chronicle.sections["Deaths"]):
        lines += ["", "Nobody was hurt."]
    for heading, items in (
        chronicle.sections | {"Corrections": corrections, "Notes": notes}
    ).items():
        lines += (
            [f"\n**{heading}**\n- {items[0]}", *(f"- {item}" for item in items[1:])]
            if items
            else []
        )
    lines += _evidence(story, session, sorted(engines) or [story.tip.engine])
    return Recap(session.number, in_parts(lines))


def _evidence(story: Story, session: Session, engines: list[int]) -> Iterator[str]:
    """Posted where the GM cannot edit it, this makes the group chat the witness."""
    yield f"\nCommitment: `{session.commitment}`"
    for reseal in session.reseals:
        yield f"**That seed was abandoned**, for one under `{reseal.commitment}`"
    yield f"Words, in order: {inert(' / '.join(session.words)) or 'none'}"
    yield f"Engine: {listed(map(str, engines))}"
    receipt = session.receipt(story.campaign)
    yield f"Receipt: `{receipt}`" if receipt else "No receipt yet: the session is open."


def _note(scene: Scene, audience: Audience) -> list[str]:
    note = None if scene.entry.undone else audience.note(scene.play.note)
    return [f"action {scene.entry.action}: {inert(note)}"] if note else []


def _described(injury: InjuryView, effects: str | None, story: str) -> str:
    title = injury.title if injury.name or injury.location else "an injury"
    told = f"{title} ({effects})".replace(") (", ", ") if effects else title
    return inert(told + (f":{story}" if story else ""))


def _corrections(
    tables: Tables, chronicle: Chronicle, session: Session, since: int, own: set[int]
) -> Iterator[str]:
    story, made, undone = chronicle.story, {}, set[int]()
    for row in tables.bookkeeping(codec.NAMES[r.Corrected], codec.NAMES[r.Rewound]):
        event = codec.decode(row)
        if isinstance(event, r.Rewound):
            undone.update(event.undone)
            undone.difference_update(event.redone)
        elif event.verb != "settle" and (
            since < row.action <= (session.last or row.action) or own & set(event.targets)
        ):
            made[row.action] = event
    for event in (made[action] for action in made if action not in undone):
        switch = next(each for each in event.switches if each.action in event.targets)
        plays = [story.revision(span).play for span in (switch.was, switch.now) if span]
        cast = [who for play in plays for who in cast_of(play.command)]
        ids = listed(map(str, event.targets), most=5)
        line = f"{'actions' if event.targets[1:] else 'action'} {ids} {_VERBS[event.verb]}"
        if len(event.targets) == 1 and chronicle.audience.may_read(*plays):
            spelled = dict.fromkeys(spell(play, story.world) for play in plays)
            line += f": {inert(', now '.join(spelled))}"
        elif len(event.targets) == 1:
            names = listed(dict.fromkeys(map(story.world.name_of, cast)))
            line += inert(f" ({', '.join(filter(None, [plays[0].command.verb, names]))})")
        note = chronicle.audience.note(event.note)
        yield f"{line} ({inert(note)})" if note else line

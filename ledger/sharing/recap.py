"""A session for the group chat."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.state import Character
from ledger.model.world import World
from ledger.narration.actions import pools_text
from ledger.narration.spelling import cast_of, spell
from ledger.narration.words import lasting_text, passing_text, signed
from ledger.notation.spans import clock_text
from ledger.notation.text import counted, listed, spoken
from ledger.sharing.chat import in_parts, inert
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Session
from ledger.story.story import Scene, Story
from ledger.views.history import Turn, turns
from ledger.views.sheet import sheet_of

_VERBS = {"amend": "amended", "void": "struck", "restore": "put back", "insert": "added late"}


class Recap(Struct):
    session: int
    parts: list[str]


class Chronicle:
    """Gathers what befell whom. An NPC's hurts are told without a number."""

    def __init__(self, story: Story, gm: bool) -> None:
        self.story = story
        self.gm = gm
        self.damage: dict[str, list[int]] = defaultdict(list)
        self.injuries: dict[str, list[str]] = defaultdict(list)
        self.sections: dict[str, list[str]] = {
            title: [] for title in ("Deaths", "Hurt", "New scars", "Healed")
        }

    def name(self, character: Character) -> str:
        """Today's, so that one character is never told under two."""
        return f"**{inert((self.story.world.find(character.id) or character).name)}**"

    def shows(self, who: str) -> bool:
        today = self.story.world.find(who)
        return self.gm or bool(today and not today.npc)

    def see(self, turn: Turn, in_session: bool) -> None:
        change, name = turn.change, self.name(turn.after)
        open_book = self.shows(change.who)
        left = {injury.id for injury in turn.after.injuries if injury.healing}
        match change:
            case o.InjuryEnded() | o.PenaltyFaded() if open_book and change.injury not in left:
                was = next(i for i in turn.before.injuries if i.id == change.injury)
                what = spoken(was.location or "") or passing_text(was) or lasting_text(was)
                self.sections["Healed"].append(f"{name}: {inert(what)}")
            case o.Died():
                self.sections["Deaths"].append(f"{name} died on {clock_text(turn.clock)}")
            case o.StatusChanged() if turn.before.status == "dead":
                self.sections["Deaths"].append(f"{name} lives after all")
            case _ if not in_session:
                pass
            case o.ShotLanded() if change.harm and turn.before.status != "dead":
                self.damage[change.who].append(change.harm)
            case o.Injured(injury=injury):
                where = spoken(injury.location or "an injury")
                passing = f" ({passing_text(injury)})" * (open_book and injury.healing)
                self.injuries[change.who].append(inert(where + passing))
                if injury.permanent:
                    lasting = f" ({lasting_text(injury)})" * open_book
                    self.sections["New scars"].append(f"{name}: {inert(where + lasting)}")

    def close(self, world: World) -> None:
        for who in self.damage | self.injuries:
            character, hits = world.find(who), self.damage.get(who, [])
            if character is None or (not self.shows(who) and character.status == "dead"):
                continue
            taken = f"took {sum(hits)} from {counted(len(hits), 'hit')}"
            opening = f"{self.name(character)} {taken if hits and self.shows(who) else 'was hurt'}"
            hurts = "; ".join(self.injuries.get(who, []))
            self.sections["Hurt"].append(f"{opening}: {hurts}" if hurts else opening)
        self.sections["The party now"] = [
            f"{self.name(character)}: {_standing(world, character)}"
            for character in world.board.values()
            if not character.npc and self.shows(character.id) and character.status != "dead"
        ]


def recap(tables: Tables, story: Story, number: int | None, gm: bool) -> Recap:
    """Deaths, healing and corrections since the session before count too, or none would tell."""
    session = story.book.session(number)
    since = max((s.last or 0 for s in story.book.sessions if s.number < session.number), default=0)
    chronicle, notes, own, clocks = Chronicle(story, gm), [], set(), []
    for scene in story.scenes(since, session.last):
        in_session = scene.play.session == session.number
        for turn in turns(scene):
            chronicle.see(turn, in_session)
        if in_session:
            own.add(scene.entry.action)
            clocks.append(scene.world.clock)
            notes += _note(scene) if gm else []
    world = story.world_at(session.last, after=True) if session.last else story.world
    chronicle.close(world)
    corrections = list(_corrections(tables, chronicle, session, since, own))
    title = f": {inert(session.title)}" if session.title else ""
    times = dict.fromkeys(map(clock_text, [*clocks[:1], world.clock]))
    lines = [f"**{inert(story.title)}, session {session.number}{title}**"]
    lines.append(" to ".join(times).capitalize())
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
    receipt = session.receipt(story.campaign)
    lines.append(f"\nReceipt: `{receipt}`" if receipt else "\nNo receipt yet: the session is open.")
    return Recap(session.number, in_parts(lines))


def _note(scene: Scene) -> list[str]:
    stands = scene.play.note and not scene.entry.undone
    return [f"action {scene.entry.action}: {inert(scene.play.note or '')}"] if stands else []


def _standing(world: World, character: Character) -> str:
    sheet = sheet_of(world, character)
    facts = [pools_text(character), *signed(sheet.penalties), "bleeding" * bool(sheet.bleeding)]
    facts.append("" if sheet.status == "ok" else sheet.status)
    return inert(", ".join(filter(None, facts)) or "well")


def _corrections(
    tables: Tables, chronicle: Chronicle, session: Session, since: int, own: set[int]
) -> Iterator[str]:
    story, made, undone = chronicle.story, {}, set[int]()
    for row in tables.bookkeeping(codec.NAMES[r.Corrected], codec.NAMES[r.Rewound]):
        event = codec.decode(row)
        if isinstance(event, r.Rewound):
            undone.update(event.undone)
            undone.difference_update(event.redone)
        elif since < row.action <= (session.last or row.action) or own & set(event.targets):
            made[row.action] = event
    for event in (made[action] for action in made if action not in undone):
        switch = next(each for each in event.switches if each.action in event.targets)
        plays = [story.revision(span).play for span in (switch.was, switch.now) if span]
        cast = [who for play in plays for who in cast_of(play.command)]
        what = f"action{'s' * (len(event.targets) > 1)} {listed(map(str, event.targets), most=5)}"
        line = f"{what} {_VERBS[event.verb]}"
        if len(event.targets) == 1 and (chronicle.gm or (cast and all(map(chronicle.shows, cast)))):
            spelled = dict.fromkeys(spell(play, story.world) for play in plays)
            line += f": {inert(', now '.join(spelled))}"
        elif len(event.targets) == 1:
            names = listed(dict.fromkeys(map(story.world.name_of, cast)))
            line += inert(f" ({', '.join(filter(None, [plays[0].command.verb, names]))})")
        yield line + (f" ({inert(event.note)})" if chronicle.gm and event.note else "")

"""A session for the group chat."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from ledger.model.commands import Reveal
from ledger.model.records import DiceSalted
from ledger.model.terms import action_of
from ledger.narration.revelation_lines import revelation_lines
from ledger.notation.text import listed
from ledger.sharing.amendments import amendments
from ledger.sharing.audience import Audience
from ledger.sharing.chat import in_parts, inert
from ledger.sharing.chronicle import Chronicle
from ledger.sharing.players_story import for_players
from ledger.sharing.told_actions import reminder
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Session
from ledger.story.story import Scene, Story
from ledger.views.history import turns


class Recap(Struct):
    session: int
    parts: list[str]


def recap(tables: Tables, story: Story, number: int | None, gm: bool) -> Recap:
    """Deaths, healing and corrections since the session before count too, or none would tell."""
    story = story if gm else for_players(story)
    session, audience = story.book.session(number), Audience(gm)
    since = max((s.last or 0 for s in story.book.sessions if s.number < session.number), default=0)
    chronicle, notes, own, clocks, engines = Chronicle(story, audience), [], set(), [], set()
    revealed: list[str] = []
    for scene in story.scenes(since, session.last):
        in_session = scene.play.session == session.number
        for turn in turns(scene):
            chronicle.see(scene, turn, in_session)
        if in_session:
            own.add(scene.entry.action)
            engines.add(scene.play.engine)
            clocks.append(scene.world.clock)
            notes += _note(scene, audience)
        revealed += _revealed(story, scene, audience)
    world = story.world_at(session.last, after=True) if session.last else story.world
    chronicle.close(world)
    during = range(since + 1, (session.last or story.tip.action) + 1)
    sections = chronicle.sections | {"Secrets revealed": revealed}
    sections |= amendments(tables, story, audience, during, own)

    title = f": {inert(session.title)}" if session.title else ""
    times = dict.fromkeys(map(chronicle.when, [*clocks[:1], world.clock]))
    lines = [f"**{inert(story.title)}, session {session.number}{title}**"]
    lines.append(re.sub("^day", "Day", " to ".join(times)))
    if not any(sections[heading] for heading in ("Deaths", "Hurt", "Others")):
        lines += ["", "Nobody was hurt."]
    for heading, told in (sections | {"Notes": notes}).items():
        if items := [f"{text} ({n} times)" if n > 1 else text for text, n in Counter(told).items()]:
            lines += [f"\n**{heading}**\n- {items[0]}", *(f"- {item}" for item in items[1:])]
    lines += _evidence(tables, story, session, sorted(engines) or [story.tip.engine])
    return Recap(session.number, in_parts(lines))


def _evidence(tables: Tables, story: Story, session: Session, engines: list[int]) -> Iterator[str]:
    """Posted where the GM cannot edit it, this makes the group chat the witness."""
    yield f"\nCommitment: `{session.commitment}`"
    for reseal in session.reseals:
        yield f"**That seed was abandoned**, for one under `{reseal.commitment}`"
    yield f"Words, in order: {inert(' / '.join(session.words)) or 'none'}"
    yield from _salts(tables, story, session)
    yield f"Engine: {listed(map(str, engines))}"
    receipt = session.receipt(story.campaign)
    yield f"Receipt: `{receipt}`" if receipt else "No receipt yet: the session is open."


def _salts(tables: Tables, story: Story, session: Session) -> Iterator[str]:
    """Even of a roll that was taken back, so that whoever gave one can see that it is theirs."""
    drawn = map(codec.decode, tables.bookkeeping(codec.NAMES[DiceSalted]))
    salts: dict[str, dict[str, None]] = {}
    for event in (each for each in drawn if each.session == session.number):
        salts.setdefault(event.roller, {})[event.salt] = None
    for who, words in salts.items():
        yield inert(f"{story.world.name_of(who)}'s salts: {' / '.join(words)}")


def _revealed(story: Story, scene: Scene, audience: Audience) -> list[str]:
    command = scene.play.command
    stands = scene.play.state == "active" and not scene.entry.undone
    if not (stands and isinstance(command, Reveal) and command.of):
        return []
    action = action_of(command.of)
    _, *still_had = revelation_lines(scene.world, command, scene.outcomes)
    return [*map(inert, still_had or [f"action {action}{reminder(story, audience, action)}"])]


def _note(scene: Scene, audience: Audience) -> list[str]:
    note = None if scene.entry.undone else audience.note(scene.play.note)
    return [f"action {scene.entry.action}: {inert(note)}"] if note else []

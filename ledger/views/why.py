"""`why ID`: everything on record about one action."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.commands import Attack, Hit
from ledger.model.terms import UNNAMED, NeededRoll, action_of, index_of
from ledger.model.world import World
from ledger.narration import shot_lines
from ledger.narration.actions import tell
from ledger.narration.bookkeeping_lines import mark_kind, mark_text
from ledger.narration.spelling import spell
from ledger.narration.words import (
    check_text,
    injury_name,
    injury_text,
    points_of,
    purpose_name,
    roll_name,
    state_text,
)
from ledger.notation.text import listed, spoken
from ledger.notation.voice import either, label, on_a_screen, plainly
from ledger.rules.injury_tables import row_for
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.bookkeeping import Dispute
from ledger.story.lookup import check_exists
from ledger.story.revisions import Version, versions_seen
from ledger.story.story import Scene, Story
from ledger.views.consequences import Consequence, consequences
from ledger.views.history import Turn, turns
from ledger.views.log import still_news
from ledger.views.rulebook import RowView, row_view
from ledger.views.search import involved


class DieRolled(Struct):
    """`position` is its place in --rolls, unless it has a flag of its own or was not used."""

    purpose: str
    dice: str
    total: int
    faces: list[int]
    source: str
    used: bool
    what: str
    position: int | None
    salt: str | None = None


class DieOwed(Struct):
    purpose: str
    dice: str | None
    what: str
    position: int | None


class Modifier(Struct):
    to: str
    amount: int
    source: str


class Revised(Struct):
    """`action` is the command that made this revision, or took it back."""

    action: int
    at: str
    kind: str
    text: list[str]
    note: str | None


class Explanation(Struct):
    action: int
    kind: str
    state: str
    session: int | None
    at: str
    command: str
    note: str | None
    disputes: list[Dispute]
    clock: int | None = None
    characters: list[str] = []
    dice: list[DieRolled] = []
    modifiers: list[Modifier] = []
    rows: list[RowView] = []
    outcome: list[str] = []
    led_to: list[Consequence] = []
    revisions: list[Revised] = []
    owed: list[DieOwed] = []
    entered_by: str | None = None


def explain(tables: Tables, story: Story, action: int, onward: bool = True) -> Explanation:
    """Unless it looks `onward`, it leaves out what the action led to."""
    check_exists(story, action)
    closing, entry = tables.closing(action), story.entry(action)
    disputes = [dispute for dispute in story.book.disputes if dispute.action == action]
    rewinds = list(_rewinds(tables, story, action))
    if entry is None:
        mark = codec.decode(closing)
        state = "undone" if rewinds and rewinds[-1].kind == "undo" else "active"
        session, note = getattr(mark, "session", None), getattr(mark, "note", None)
        revised = [Consequence(s.action, "revised") for s in getattr(mark, "switches", ())]
        return Explanation(
            action, mark_kind(mark), state, session, closing.at, mark_text(mark), note, disputes,
            led_to=revised, revisions=rewinds, entered_by=getattr(mark, "entered_by", None),
        )  # fmt: skip
    # An undone action has no place in today's story, so it is told from the story of its day.
    scene = next((story.as_it_stood(action) if entry.undone else story).scenes(action))
    play, world = scene.play, scene.world
    versions = [
        _revised(action, version, scene) for version in versions_seen(tables, story, action)
    ]
    return Explanation(
        action,
        play.command.verb,
        "undone" if entry.undone else play.state,
        play.session,
        closing.at,
        spell(play, world),
        play.note,
        disputes,
        world.clock,
        sorted(world.name_of(who) for who in involved(scene) if world.find(who)),
        list(_dice(story, play)),
        modifiers_in(scene),
        list(rows_in(scene)),
        tell(world, action, r.Revision(play, still_news(story, scene)))
        + [each.text for each in scene.outcomes if isinstance(each, o.Warned)],
        list(consequences(story, action)) if onward and not entry.undone else [],
        sorted(versions + rewinds, key=lambda revised: revised.action),
        list(_owed(play)),
        play.entered_by,
    )


def _owed(play: r.Play) -> Iterator[DieOwed]:
    positions = _positions(play)
    for need in (each for each in play.needed if not play.rolled_for(each)):
        yield DieOwed(need.purpose, need.dice, _what(play, need), positions.get(need.purpose))


def _dice(story: Story, play: r.Play) -> Iterator[DieRolled]:
    used, positions = play.used, _positions(play)
    for purpose, rolled in play.rolls.items():
        need = used.get(purpose)
        what = _what(play, need) if need else _what_it_was_for(play, purpose)
        position = positions.get(purpose) if need else None
        yield DieRolled(
            purpose,
            rolled.dice,
            rolled.total,
            [*rolled.faces],
            rolled.source,
            bool(need),
            what,
            position,
            story.salt_at(rolled.drew or 0),
        )


def _what(play: r.Play, need: NeededRoll) -> str:
    return roll_name(need) + (f", shot {need.shot}" if need.shot and _names_shots(play) else "")


def _what_it_was_for(play: r.Play, purpose: str) -> str:
    kind = purpose.partition(".")[0]
    return either(purpose_name(purpose), kind if kind in play.command.declared.flagged else "a die")


def _names_shots(play: r.Play) -> bool:
    """A screen does so only where there are several."""
    hit = play.command
    return not on_a_screen() or (isinstance(hit, Hit) and len(hit.targets) * len(hit.damage) > 1)


def _positions(play: r.Play) -> dict[str, int]:
    return {need.purpose: number for number, need in enumerate(play.unflagged, 1)}


def rows_in(scene: Scene) -> Iterator[RowView]:
    rules = scene.world.rules
    for change, before, _, _ in turns(scene):
        if isinstance(change, o.ShotLanded) and (row := shot_lines.row_of(rules, before, change)):
            yield row_view(rules, row)
        elif isinstance(change, o.TableRolled):
            table = next((t for t in rules.injury_tables if t.name == change.table), None)
            if table:
                yield row_view(rules, row_for(table, change.roll + change.modifier))


def modifiers_in(scene: Scene) -> list[Modifier]:
    return [modifier for turn in turns(scene) for modifier in _modifiers(scene, turn)]


def _modifiers(scene: Scene, turn: Turn) -> Iterator[Modifier]:
    change, command = turn.change, scene.play.command
    if isinstance(change, o.ShotLanded):
        row = shot_lines.row_of(scene.world.rules, turn.before, change)
        for words, amount in shot_lines.damage_steps(change, row):
            yield Modifier(f"damage{_of(scene.play, change.shot)}", amount, words)
    elif isinstance(change, o.TableRolled) and change.modifier:
        yield Modifier(change.table, change.modifier, "the modifier")
    elif isinstance(change, o.Checked) and change.modifier:
        yield Modifier(plainly(change.check), change.modifier, "the rules")
    elif isinstance(change, o.SaveResolved):
        to = f"{change.name}{_of(scene.play, change.shot)}"
        for name, amount in change.modifiers:
            own = name in turn.before.stats or name in turn.before.pools
            source = f"{turn.before.name}'s {label(name)}" if own else f"the row for {spoken(name)}"
            yield Modifier(to, amount, "a bonus" if name == "bonus" and not own else source)
        rule = scene.world.rules.save
        if rule and action_of(change.shot) == scene.entry.action:
            yield Modifier(f"DC{_of(scene.play, change.shot)}", rule.dc, "the rules")
            yield Modifier(
                f"DC{_of(scene.play, change.shot)}", change.dc - rule.dc, "what the shot cost"
            )
    elif isinstance(change, o.AttackResolved) and isinstance(command, Attack):
        attacker = scene.world.find(command.by or "")
        assert attacker
        for name, amount in change.modifiers:
            hurts = [
                injury_name(injury)
                for injury in attacker.injuries
                if any(name in effects.penalties for effects in injury.effects)
            ]
            given = {
                "bonus": either("--bonus", "a bonus"),
                "aim": f"{attacker.name}'s aim",
                UNNAMED: UNNAMED,
            }
            theirs = f"{attacker.name}'s {label(name)}"
            source = f"{label(name)}, from {listed(hurts)}" if hurts else theirs
            yield Modifier("attack", amount, given.get(name, source))


def _of(play: r.Play, shot: str) -> str:
    return f" for shot {either(shot, str(index_of(shot)))}" if _names_shots(play) else ""


def _revised(action: int, version: Version, scene: Scene) -> Revised:
    row, (play, outcomes), cause = version
    text = [
        spell(play, scene.world),
        *filter(None, (_gist(scene.world, play, each) for each in outcomes)),
    ]
    if play.state != "active":
        text = [state_text(play.state) + (f": {plainly(play.lapse)}" if play.lapse else "")]
    if cause is None:
        return Revised(row.action, row.at, "played", text, play.note)
    if cause.verb == "settle":
        kind = "settled" if action in cause.targets else f"after the roll in #{cause.targets[0]}"
    else:
        kind = cause.verb if action in cause.targets else f"recomputed after {mark_text(cause)}"
    return Revised(row.action, row.at, kind, text, cause.note)


def _gist(world: World, play: r.Play, outcome: o.Outcome) -> str | None:
    """An old revision's outcome, told without the state that it once applied to."""
    match outcome:
        case o.AttackResolved(result=str(result)):
            return f"{outcome.total} against {outcome.defense}: {result}"
        case o.ShotLanded():
            lost = [f"{points} {label(pool)}" for pool, points in outcome.losses.items()]
            return ", ".join([*lost, *filter(None, [spoken(outcome.location or "")])])
        case o.SaveResolved():
            return shot_lines.save(world, play, outcome)
        case o.Injured():
            return outcome.injury.name or injury_text(outcome.injury)
        case o.Bled() | o.Healed():
            how = "healed" if isinstance(outcome, o.Healed) else "lost"
            return f"{how} {points_of(outcome.amount, outcome.pool)}"
        case o.Checked():
            return check_text(outcome)
        case o.Staged():
            return f"stage {outcome.stage}"
        case o.Died():
            return "died"
    return None


def _rewinds(tables: Tables, story: Story, action: int) -> Iterator[Revised]:
    later = tables.scattered([s for s in story.book.switchings_after(action) if s <= story.tip.seq])
    for row in (each for each in later if each.type == codec.NAMES[r.Rewound]):
        event = story.as_told(codec.decode(row))
        if event and action in (
            *event.undone,
            *event.redone,
            *(switch.action for switch in event.switches),
        ):
            yield Revised(row.action, row.at, event.verb, [mark_text(event)], event.note)

"""`why NAME`: each number on a sheet, traced to the actions that made it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from ledger.deciding.interpreter.vitals import standing_effects
from ledger.model import outcomes as o
from ledger.model.evolve import joined
from ledger.model.state import Character
from ledger.model.terms import Effect, action_of
from ledger.narration.words import injury_name
from ledger.notation.ratios import ratio_text
from ledger.notation.text import spoken
from ledger.notation.voice import either, label, on_a_screen
from ledger.story.index import Index
from ledger.story.story import Story
from ledger.views.history import turns
from ledger.views.sheet import Sheet, sheet_of


class Cause(Struct):
    actions: list[int]
    text: str


class Figure(Struct):
    what: str
    value: str
    causes: list[Cause]


class Trace(Struct):
    name: str
    figures: list[Figure]


def trace(story: Story, character: Character, chapters: list[int] | None = None) -> Trace:
    """With `chapters`, it looks in those alone."""
    chapters = chapters or Index(story).touching([character.id])
    sheet, causes = sheet_of(story.world, character), _causes(story, character, chapters)
    own = {
        "status": sheet.status,
        **{name: f"{p.current}/{p.max}" for name, p in sheet.pools.items()},
    }
    own |= {name: str(number) for name, number in (sheet.counters | sheet.stats).items()}
    own |= {name: ", ".join(words) for name, words in sheet.lists.items()}
    own |= {f"armour {part}".strip(): str(n) for part, n in character.armour.items()}
    if sheet.aim:
        own["aim"] = f"{sheet.aim.to_hit:+}"
    whole = story.chapter_of(action_of(character.id)) in chapters
    default = [Cause([], "the rules' default" if whole else "from earlier")]
    figures = [Figure(label(what), value, causes.get(what, default)) for what, value in own.items()]
    if on_a_screen() and sheet.status == "ok":
        del figures[0]
    return Trace(sheet.name, [*figures, *_from_injuries(story, character, sheet, causes)])


def _causes(story: Story, character: Character, chapters: list[int]) -> dict[str, list[Cause]]:
    """A pool is traced from when it was last full, and its maximum from the start."""
    causes: dict[str, list[Cause]] = defaultdict(list)
    maxima: dict[str, list[Cause]] = defaultdict(list)
    for scene in story.scenes_in(chapters):
        here, verb = [scene.entry.action], scene.play.command.verb
        doing = either(verb, "action")
        for added in scene.outcomes:
            if isinstance(added, o.Added) and added.who == character.id:
                new = joined(added.character)
                for what in (
                    "status",
                    *new.stats,
                    *new.lists,
                    *new.counters,
                    *(f"armour {p}".strip() for p in new.armour),
                ):
                    causes[what] = [Cause(here, "as added")]
                for name, pool in new.pools.items():
                    maxima[name] = [Cause(here, f"added with {pool.current}/{pool.max}")]
        for change, before, after, _ in turns(scene, character.id):
            match change:
                case o.PoolResized():
                    maxima[change.pool].append(Cause(here, f"maximum {change.max:+}"))
                case o.Edited():
                    for what in (
                        *change.stats,
                        *change.lists,
                        *(f"armour {p}".strip() for p in change.armour),
                    ):
                        causes[what] = [Cause(here, "edited")]
                case o.Counted():
                    count = after.counters.get(change.counter, 0)
                    cause = Cause(here, f"{change.amount:+} in this {doing}, to {count}")
                    causes[change.counter] = [*causes[change.counter], cause] if count else []
                case o.Aimed():
                    causes["aim"] = [Cause(here, "aimed")]
                case o.Injured():
                    causes[change.injury.id] = [Cause(here, "")]
                case o.PenaltyFaded() | o.InjuryEnded() | o.Aided() | o.Staged():
                    causes[change.injury].append(Cause(here, ""))
            if before.status != after.status:
                causes["status"] = [Cause(here, f"{after.status} since this {doing}")]
            for name, pool in after.pools.items():
                moved = pool.current - (before.pools[name].current if name in before.pools else 0)
                why = getattr(change, "cause", "rest" if verb == "tick" else verb)
                why = change.rule if isinstance(change, o.Damaged) else why
                if moved and pool.current == pool.max:
                    causes[name] = [Cause(here, f"full at {pool.max}, after {why}")]
                elif moved:
                    causes[name].append(Cause(here, f"{moved:+} {why}, to {pool.current}"))
    return causes | {
        name: sorted(found + causes[name], key=lambda cause: story.place(cause.actions[0]))
        for name, found in maxima.items()
    }


def _from_injuries(
    story: Story, character: Character, sheet: Sheet, causes: dict[str, list[Cause]]
) -> Iterator[Figure]:
    sources: list[tuple[Effect, list[int], str]] = [
        (effect, [], name) for name, effect in standing_effects(story.world.rules, character)
    ]
    bleeding = []
    for injury in character.injuries:
        later = (action for cause in causes[injury.id] for action in cause.actions)
        actions = list(dict.fromkeys([action_of(injury.id), *later]))
        for effects in injury.in_force:
            stays = ", for good" if effects.ends == "never" else ""
            aided = f", with {injury.aid.text}" if injury.aid else ""
            sources.append((effects, actions, injury_name(injury) + stays + aided))
        if injury.bleeding:
            bleeding.append(Cause(actions, f"{injury.bleeding} from {injury_name(injury)}"))
    for field in ("penalties", "abilities"):
        for name, total in getattr(sheet, field).items():
            parts = [(getattr(e, field).get(name), ids, text) for e, ids, text in sources]
            found = [Cause(ids, f"{n:+} from {text}") for n, ids, text in parts if n]
            yield Figure(label(name), f"{total:+}", found)
    if sheet.movement != 1:
        slowed = [(ratio_text(e.movement), ids, t) for e, ids, t in sources if e.movement != 1]
        found = [Cause(ids, f"{pace} from {text}") for pace, ids, text in slowed]
        yield Figure("movement", ratio_text(sheet.movement), found)
    if bleeding:
        yield Figure("bleeding", f"{sheet.bleeding} a minute", bleeding)
    gone = {part for injury in sheet.injuries for part in injury.lost_parts}
    for field, what in (("conditions", "condition"), ("useless", "useless")):
        for name in getattr(sheet, field):
            found = [Cause(ids, text) for e, ids, text in sources if name in getattr(e, field)]
            if field == "useless":
                yield Figure("lost" if name in gone else what, spoken(name), found)
            else:
                yield Figure(what, label(name), found)

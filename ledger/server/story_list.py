"""The Story's timeline, and its list: one session, or else what a search finds."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec import Struct

from ledger.inputs.names import resolve
from ledger.narration.words import state_text
from ledger.server.calls import Call
from ledger.server.requests import Nothing
from ledger.sharing.players_story import is_kept_from_players
from ledger.sharing.players_why import gone_for_players
from ledger.sharing.witnessed import headline_for_players, witnessed
from ledger.story.lookup import check_exists, with_everyone_named
from ledger.story.parts import Parts
from ledger.story.revisions import is_amended
from ledger.story.story import Scene, Story, chapter_at
from ledger.views.headlines import counted_as, headline
from ledger.views.search import Search
from ledger.views.timeline import Timeline, timeline_of

# How many lines a page has on each side of the action that it is asked `at`.
_OF_A_SESSION, _OF_A_SEARCH = 200, 25
_MOST_CHAPTERS = 10


class StoryQuery(Struct):
    """The page that has the action `at`, or else the latest."""

    at: int | None = None
    find: str | None = None
    who: str | None = None


class StoryLine(Struct):
    """It is played in a replay `as_corrected`, `as_played`, or both. One that did not matter is
    `counted_as` one or more of its sort."""

    action: int
    position: float
    session: int | None
    text: str
    tags: list[str]
    struck: bool
    as_corrected: bool
    as_played: bool
    counted_as: tuple[str, str] | None
    secret: bool


class SessionShown(Struct):
    """Only the `latest` can be undone. `struck` are its actions that were struck out together."""

    number: int
    latest: bool
    struck: list[int]


class StoryPage(Struct):
    """If there is more, ask `at` the `earlier` or the `later`. A search has no `session`, and
    may have been taken to be for a `topic`, such as death."""

    lines: list[StoryLine]
    session: SessionShown | None
    earlier: int | None
    later: int | None
    topic: str | None


def timeline(call: Call, sent: Nothing) -> Timeline:
    """Every injury and death of the party."""
    with call.reading() as txn:
        name, tip = f"timeline {call.gm}", txn.story.tip.hash
        if call.site.screens.get(name, [None])[0] != tip:
            call.site.screens[name] = tip, timeline_of(txn.tables, txn.story, call.gm)
        kept: Timeline = call.site.screens[name][1]
        return kept


def story(call: Call, sent: StoryQuery) -> StoryPage:
    """A session's actions, or a page of a search."""
    with call.reading() as txn:
        story, parts = txn.story, Parts(txn.story)
        if sent.at is not None:
            check_exists(story, sent.at)
        who = resolve(story.world, sent.who).id if sent.who else None
        search = Search(story, sent.find, who, None if call.gm else partial(witnessed, story))
        if sent.find or who:
            return _Lister(parts, search, call.gm).page(search.chapters(), sent.at, _OF_A_SEARCH)
        part = parts.of(sent.at or story.tip.action)
        first, end = parts.bounds(part)
        chapters = [*range(chapter_at(first), chapter_at(end) + 1)]
        page = _Lister(parts, search, call.gm, (first, end)).page(chapters, sent.at, _OF_A_SESSION)
        if session := parts.session(part):
            latest = session.number == story.book.latest.number
            page.session = SessionShown(
                session.number, latest, _struck(story, first, end) if call.gm else []
            )
        return page


def _struck(story: Story, first: int, last: int) -> list[int]:
    """One that was struck out by itself had a reason of its own, and is put back by itself."""
    together: dict[int, bool] = {}
    for each in story.book.corrections.values():
        if each.verb in ("void", "restore") and not each.undone:
            together |= dict.fromkeys(each.targets, each.verb == "void" and len(each.targets) > 1)
    return [a for a, struck in together.items() if struck and first <= story.place(a)[0] <= last]


class _Lister:
    """`bounds` keep it to one part of the story."""

    def __init__(
        self, parts: Parts, search: Search, gm: bool, bounds: tuple[int, int] | None = None
    ) -> None:
        self.story = story = parts.story
        self._parts, self.search, self.gm, self.bounds = parts, search, gm, bounds
        self._amended = story.book.amended
        self._disputed = story.book.contested
        self._ever_disputed = {each.action for each in story.book.disputes if each.by}
        self._read: dict[int, list[StoryLine]] = {}

    def page(self, chapters: list[int], at: int | None, half: int) -> StoryPage:
        story = self.story
        at = at or story.tip.action + 1
        here, middle = story.place(at), story.chapter_of(at)
        onward = self._lines((n for n in chapters if n >= middle), 1)
        after, later = self._take((e for e in onward if story.place(e.action) >= here), half)
        back = self._lines((n for n in reversed(chapters) if n <= middle), -1)
        room = 2 * half - len(after)
        before, earlier = self._take((e for e in back if story.place(e.action) < here), room)
        return StoryPage([*reversed(before), *after], None, earlier, later, self.search.topic)

    def _take(self, lines: Iterator[StoryLine], most: int) -> tuple[list[StoryLine], int | None]:
        """And the action of the next. Matches that are far apart make a shorter page."""
        taken, chapters = list[StoryLine](), set[int]()
        for line in lines:
            chapters.add(self.story.chapter_of(line.action))
            if len(taken) == most or len(chapters) > _MOST_CHAPTERS:
                return taken, line.action
            taken.append(line)
        return taken, None

    def _lines(self, chapters: Iterable[int], step: int) -> Iterator[StoryLine]:
        return chain.from_iterable(self._lines_in(number)[::step] for number in chapters)

    def _lines_in(self, chapter: int) -> list[StoryLine]:
        if chapter not in self._read:
            scenes = filter(self._belongs, self.story.scenes_in([chapter]))
            self._read[chapter] = [line for scene in scenes if (line := self._line(scene))]
        return self._read[chapter]

    def _belongs(self, scene: Scene) -> bool:
        if not self.bounds:
            return not scene.entry.undone and self.search.fits(scene)
        return self.bounds[0] <= self.story.place(scene.entry.action)[0] <= self.bounds[1]

    def _for_players(self, scene: Scene) -> str | None:
        """What was undone is a slip of the GM's, unless they had something to say of it."""
        if scene.entry.undone and scene.entry.action not in self._ever_disputed:
            return None
        return headline_for_players(self.story, scene) or gone_for_players(self.story, scene)

    def _line(self, scene: Scene) -> StoryLine | None:
        entry, play, scene = scene.entry, scene.play, with_everyone_named(self.story, scene)
        if not (text := headline(self.story, scene) if self.gm else self._for_players(scene)):
            return None
        state = "undone" if entry.undone else play.state
        inserted = entry.action in self.story.book.inserted
        tags = {
            state_text(state): state != "active",
            "added later": inserted,
            "corrected": entry.action in self._amended and is_amended(self.story, entry.action),
            "disputed": entry.action in self._disputed,
        }
        secret = self.gm and is_kept_from_players(self.story, scene)
        tagged = [tag for tag, applies in tags.items() if applies]
        of_note = not entry.undone and (tagged or (self.gm and play.note))
        return StoryLine(
            entry.action,
            self._parts.position(entry.action),
            play.session,
            text,
            tagged,
            state != "active",
            state == "active",
            not inserted,
            None if of_note else counted_as(scene),
            secret,
        )

"""Each salted roll as it was made, against how it stands now. A difference is no failure, since
corrections are allowed, but it must be seen."""

from collections.abc import Iterator, Sequence

from ledger.audit.session_evidence import SaltedRoll
from ledger.audit.verdict import ChangedRoll
from ledger.model.world import World
from ledger.story.salted import Salting, salting_at
from ledger.story.story import Story
from ledger.views.standing import GivenRoll, Standing, standing_of
from ledger.views.workings import working_of


def changed_rolls(story: Story, salted: Sequence[SaltedRoll]) -> Iterator[tuple[int, ChangedRoll]]:
    """Each with its session. A salt that was given again, after an undo, is one roll."""
    draws: dict[tuple[int, str], list[int]] = {}
    for seq, _, event in salted:
        draws.setdefault((event.session, event.salt), []).append(seq)
    for (session, salt), seqs in draws.items():
        saltings = [salting_at(story.log, seq) for seq in seqs]
        was, now = _as_made(story, saltings[0]), standing_of(story, _given(saltings[-1]))
        if now.waits or not now.keeps_to(was):
            by = None if now.keeps_to(was) else _changed_by(story, saltings, now)
            made, stands = (_told(story.world, each) for each in (was._replace(waits=False), now))
            yield session, ChangedRoll(salt, made, stands, by)


def _given(salting: Salting) -> GivenRoll:
    _, event, made = salting
    return GivenRoll(event.subject, event.purpose, event.rolled, offered=made is None)


def _as_made(story: Story, salting: Salting) -> Standing:
    action, event, made = salting
    if made:
        return Standing(working_of(event.subject, made, event.purpose))
    return standing_of(story.as_it_stood(action), _given(salting))


def _changed_by(story: Story, saltings: list[Salting], now: Standing) -> int | None:
    """The last command before which it stood otherwise than it does now."""
    first, *again = saltings
    seqs = {seq for each in saltings for seq in story.book.switchings_after(each.event.subject)}
    commands = {story.log.row(seq).action for seq in seqs} | {each.action for each in again}
    for command in sorted((each for each in commands if each > first.action), reverse=True):
        latest = next(each for each in reversed(saltings) if each.action < command)
        before = standing_of(story.as_it_stood(command - 1), _given(latest))
        if before._replace(waits=False) != now._replace(waits=False):
            return command
    return None


def _told(world: World, standing: Standing) -> str:
    owed_by = standing.working and standing.working.id.partition(":")[0]
    return standing.told_in(world) + (f" (for #{owed_by})" if owed_by else "")

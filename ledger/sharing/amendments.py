"""The corrections and disputes of a session, and what each correction changed, for the recap."""

from collections import Counter
from collections.abc import Iterator

from ledger.model import outcomes as o
from ledger.model import records as r
from ledger.model.commands import Add, written_in
from ledger.narration.words import injury_title
from ledger.notation.text import listed
from ledger.sharing.audience import Audience
from ledger.sharing.chat import inert
from ledger.sharing.told_actions import amendment, reminder, standing_words
from ledger.store import codec
from ledger.store.tables import Tables
from ledger.story.settlements import only_fills_in
from ledger.story.story import Story

_VERBS = {"amend": "amended", "void": "struck", "restore": "put back", "insert": "added late"}
_READ = (r.Corrected, r.Rewound, r.Disputed, r.Resolved)


def amendments(
    tables: Tables, story: Story, audience: Audience, during: range, own: set[int]
) -> dict[str, list[str]]:
    """Those made `during` these actions, and any about the session's `own`."""
    made, undone, disputes = {}, set[int](), dict[int, list[str]]()
    settled: dict[int, r.Corrected] = {}
    for row in tables.bookkeeping(*(codec.NAMES[kind] for kind in _READ)):
        event = codec.decode(row)
        if isinstance(event, r.Rewound):
            undone = undone.union(event.undone).difference(event.redone)
        elif isinstance(event, r.Corrected):
            if event.verb == "settle":
                settled[row.action] = event
            concerned = row.action in during or own & set(event.targets)
            if concerned and (seen := story.as_told(event)):
                made[row.action] = seen
        elif not _is_known(story, event.subject):
            pass
        elif row.action in during or event.subject in own | disputes.keys():
            word = "disputed" if isinstance(event, r.Disputed) else "resolved"
            said = (getattr(event, "answer", None), audience.note(event.note))
            note = "; ".join(filter(None, said))
            disputes.setdefault(event.subject, []).append(
                f"{word} ({inert(note)})" if note else word
            )

    def named(action: int) -> str:
        return f"action {action}{inert(reminder(story, audience, action))}"

    told: dict[str, list[str]] = {"Corrections": [], "Owed rolls that came in late": []}
    passed_over = set(undone)
    for action, event in made.items():
        if action in passed_over:
            continue
        switch = next(each for each in event.switches if each.action in event.targets)
        plays = [story.revision(span).play for span in (switch.was, switch.now) if span]
        later = {n: each for n, each in settled.items() if n > action and n not in passed_over}
        sequels = dict(_rolls_called_for(story, event, later))
        passed_over |= sequels.keys()
        changed = _effects(story, audience, [event, *sequels.values()])
        effects = "".join(f". {inert(text)}" for text in changed)
        if not _is_late_roll(event, plays):
            told["Corrections"].append(_correction(story, audience, event, plays) + effects)
        elif event.verb != "settle" or switch.action not in own:
            told["Owed rolls that came in late"].append(named(switch.action) + effects)
    told["Disputes"] = [
        f"{named(action)}: {', then '.join(steps)}"
        + (", and still open" if steps[-1].startswith("disputed") else "")
        for action, steps in disputes.items()
    ]
    return told


def _is_known(story: Story, action: int) -> bool:
    """Whether its reader may know that there is such an action to dispute."""
    entry = story.whole.entry(action)
    return not entry or story.as_seen(action, story.whole.revision(entry)) is not None


def _rolls_called_for(
    story: Story, event: r.Corrected, later: dict[int, r.Corrected]
) -> Iterator[tuple[int, r.Corrected]]:
    """Those that a correction left owed, and any that they led to. Its result is theirs too."""
    owing = _left_owing(story, event)
    for action, each in later.items() if owing else ():
        if owing & {*each.targets} and (seen := story.as_told(each)):
            owing |= _left_owing(story, seen)
            yield action, seen


def _left_owing(story: Story, event: r.Corrected) -> set[int]:
    def owes(span: r.Span | None) -> bool:
        return bool(span and len((play := story.revision(span).play).used) < len(play.needed))

    return {each.action for each in event.switches if owes(each.now) and not owes(each.was)}


def _is_late_roll(event: r.Corrected, plays: list[r.Play]) -> bool:
    if event.verb != "amend":
        return event.verb == "settle"
    was, now = plays
    return len(was.used) < len(was.needed) and only_fills_in(was, now)


def _correction(story: Story, audience: Audience, event: r.Corrected, plays: list[r.Play]) -> str:
    ids = listed(map(str, event.targets), most=5)
    line = f"{'actions' if event.targets[1:] else 'action'} {ids} {_VERBS[event.verb]}"
    if len(event.targets) == 1:
        line += inert(reminder(story, audience, event.targets[0], plays[0]))
    if event.verb == "amend":
        line += inert(amendment(story, audience, event.targets[0], *plays))
    note = audience.note(event.note)
    return f"{line} ({inert(note)})" if note else line


def _effects(story: Story, audience: Audience, events: list[r.Corrected]) -> Iterator[str]:
    """The deaths, scars and injuries that they took out of the story, or put in."""
    change, titles_of = Counter[tuple[str, str, str]](), dict[str, str]()
    for more, named in (_difference(story, audience, each) for each in events):
        change.update(more)
        titles_of |= named
    for who, _, which in [each for each in change if each[1] == "scar"]:
        lasting, passing_too = change[who, "scar", which], change[who, "injury", which]
        if lasting and lasting == -passing_too and audience.knows(story.world.find(who)):
            del change[who, "scar", which], change[who, "injury", which]
            how = "now" if lasting > 0 else "no longer"
            yield f"{story.world.name_of(who)}'s {titles_of[which]} is {how} for good"
    told: dict[tuple[str, str, bool], list[str]] = {}
    for (who, kind, which), count in change.items():
        if count and (kind == "death" or audience.knows(story.world.find(who))):
            told.setdefault((who, kind, count > 0), []).extend(
                [titles_of.get(which, "")] * abs(count)
            )
    for (who, kind, gained), titles in told.items():
        whose, many = story.world.name_of(who), "injuries" if kind == "injury" else f"{kind}s"
        if kind == "death":
            yield f"{whose} {'now dies' if gained else 'no longer dies'}"
        else:
            what = f"{len(titles)} {many if titles[1:] else kind}"
            yield f"{whose} {'suffers' if gained else 'is spared'} {what}: {listed(titles, most=6)}"


def _difference(
    story: Story, audience: Audience, event: r.Corrected
) -> tuple[Counter[tuple[str, str, str]], dict[str, str]]:
    """How many more there are, by whose, what kind and which; and the title of each which."""
    change: Counter[tuple[str, str, str]] = Counter()
    titles_of: dict[str, str] = {}
    for switch in event.switches:
        for span, sign in ((switch.was, -1), (switch.now, 1)):
            play, outcomes = story.revision(span) if span else (None, [])
            if event.verb != "amend" and play and isinstance(play.command, Add):
                continue  # What they came with comes and goes with them.
            written = written_in(play.command) if play else []
            withdrawn = {*(() if audience.gm else written)} - {
                *standing_words(story, switch.action)
            }
            for each in outcomes:
                if isinstance(each, o.Died):
                    change[each.who, "death", ""] += sign
                elif isinstance(each, o.Injured) and not (injury := each.injury).is_a_state:
                    name = None if injury.name in withdrawn else injury.name
                    title = injury_title(name, injury.location, "unnamed")
                    title += " lost" * (injury.severed and not name)
                    # One that the GM named is the same injury under another name.
                    which = f"{injury.id} {injury.location}" if injury.name in written else title
                    passing = "affliction" if injury.course else "injury"
                    change[each.who, "scar" if injury.permanent else passing, which] += sign
                    titles_of[which] = title
    return change, titles_of

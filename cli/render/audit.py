"""What `verify` found, and what the dice have shown."""

from collections.abc import Collection, Iterator

from ledger.audit.verdict import Excused, SessionEvidence, Verdict
from ledger.narration.words import purpose_name
from ledger.notation.dice import parse_dice
from ledger.notation.text import counted, listed
from ledger.rules.ranges import range_text
from ledger.views.dice_tally import Spread, TakenBack, Tally

from ..terminal import Strong
from .layout import columns

_STATUS = {"ok": "OK", "failed": "FAILED", "unverifiable": "unverifiable"}
_MOST_BARS = 10
_LONGEST_BAR = 30


def verdict_lines(verdict: Verdict, asked_for: Collection[int]) -> Iterator[str]:
    """Unless some are `asked_for`, only the latest session and those with something amiss."""
    yield from (Strong(verdict.claim), "")
    rows = []
    for check in verdict.checks:
        faults = [f"event {f.event}: {f.message}" if f.event else f.message for f in check.faults]
        if check.more_faults:
            faults.append(f"and {check.more_faults:,} more")
        first, *rest = faults or [check.detail]
        rows += [[check.name, _STATUS[check.status], first], *(["", "", more] for more in rest)]
    yield from columns(rows)
    for excused in verdict.excused:
        yield from ("", *_excused(excused))
    amiss = (s for s in verdict.sessions if s.abandoned or s.changed_after or s.unclaimed)
    numbers = asked_for or {each.session for each in (*amiss, *verdict.sessions[-1:])}
    shown = [session for session in verdict.sessions if session.session in numbers]
    for session in shown:
        yield from ("", *_session(session))
    if others := len(verdict.sessions) - len(shown):
        how = "--session N shows one, and --all shows every one."
        yield from ("", f"Not shown: {counted(others, 'other session')}. {how}")


def _excused(excused: Excused) -> Iterator[str]:
    actions = listed((f"#{action}" for action in excused.actions), most=20)
    yield f"An older release (engine {excused.engine}) decided {actions} otherwise:"
    yield f"  {excused.reason}"


def _session(session: SessionEvidence) -> Iterator[str]:
    yield Strong(f"Session {session.session}" + (" (open)" if session.open else ""))
    kept = " (as you kept it)" if session.confirmed else ""
    yield f"  Commitment  {session.commitment}{kept}"
    yield from (
        f"  Then        {each} (the seed before was abandoned)"
        for each in session.later_commitments
    )
    yield f"  Words       {' / '.join(session.words) or 'none'}"
    counts = {
        kind: getattr(session, kind) for kind in ("salted", "sealed", "typed", "unverifiable")
    }
    yield f"  Rolls       {', '.join(f'{count:,} {kind}' for kind, count in counts.items())}"
    if session.salts:
        yield f"  Salts       {' / '.join(session.salts)}"
    if session.unclaimed:
        yield f"  Unclaimed   {' / '.join(session.unclaimed)} (on no slip given)"
    yield from (f"  Taken back  {text}" for text in session.taken_back)
    for roll in session.changed_after:
        how = f"Changed     By #{roll.by}" if roll.by else "Waiting     For the GM"
        yield f'  {how}: the roll salted with "{roll.salt}"'
        yield f"                was: {roll.was}"
        yield f"                now: {roll.now}"
    if session.claim:
        yield f"  So          {session.claim}"


def tally_lines(tally: Tally) -> Iterator[str]:
    for whole in (spread for spread in tally.spreads if spread.roller is None):
        who = "the ledger" if whole.source == "ledger" else "the table"
        yield Strong(f"{whole.dice}, rolled by {who}: {_summary(whole)}")
        yield from _chart(whole)
        theirs = [s for s in tally.spreads if (s.dice, s.source) == (whole.dice, whole.source)]
        yield from columns([[s.roller, _summary(s)] for s in theirs if s.roller], "  ")
        yield ""
    if not tally.spreads:
        yield "No dice have been rolled."
    elif any(spread.chance is not None for spread in tally.spreads):
        yield "Of every twenty lines judged here, fair dice make about one look uneven."
    yield Strong("Rolls taken back" + ("" if tally.taken_back else ": none"))
    yield from columns(
        [
            [
                f"#{t.action}",
                t.roller,
                purpose_name(t.purpose),
                f"{t.dice} = {t.total}",
                _source(t),
                t.how,
            ]
            for t in tally.taken_back
        ],
        "  ",
    )


def _source(roll: TakenBack) -> str:
    return f'salted with "{roll.salt}"' if roll.salt else roll.source


def _summary(spread: Spread) -> str:
    average = f"average {spread.mean:.1f} (fair: {spread.expected_mean:g})"
    return f"{counted(spread.rolls, 'roll')}, {average}; {spread.verdict}"


def _chart(spread: Spread) -> list[str]:
    totals = parse_dice(spread.dice).totals
    size = 1 if len(totals) <= _MOST_BARS + 2 else -(-len(totals) // _MOST_BARS)
    groups = [totals[start : start + size] for start in range(0, len(totals), size)]
    counts = [sum(spread.totals.get(total, 0) for total in group) for group in groups]
    scale = min(_LONGEST_BAR / max(*counts, 1), 1)
    rows = [
        [range_text(group[0], group[-1]), f"|{'#' * round(count * scale)} {count or ''}"]
        for group, count in zip(groups, counts, strict=True)
    ]
    return columns(rows, "  ", " ")

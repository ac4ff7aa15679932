"""New play, at the end of the story."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.actions.batch import EventBatch
from ledger.actions.sessions import announce
from ledger.actions.transaction import NeedsConsent, NeedsDie, Terms, Transaction
from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft, Supply
from ledger.inputs.bind import bind
from ledger.inputs.form import Form
from ledger.inputs.names import Names
from ledger.model import commands as c
from ledger.model.outcomes import Died, Outcome
from ledger.model.records import Play, Revision, Rolled
from ledger.model.state import action_of
from ledger.notation.dice import Dice
from ledger.notation.spans import clock_text, span_text
from ledger.notation.text import listed
from ledger.views.results import Result, outlook, result_of

_OPEN_A_SESSION = (c.Aim, c.Hit, c.Miss, c.Save)


def play(txn: Transaction, terms: Terms, blank: c.Command, inputs: Mapping[str, object]) -> Result:
    world, batch = txn.story.world, EventBatch(txn.tables, txn.story)
    form = bind(batch.action, blank, Names(world, world), inputs)
    if isinstance(blank, _OPEN_A_SESSION):
        batch.open_session()
    draft = decide(world, batch.action, form.command, form.rolls, _supply(batch, form, terms))
    for refusal in draft.passed_over.values():
        raise refusal
    revision = Revision(
        Play(form.command, draft.rolls, batch.latest.session, terms.note), draft.outcomes
    )
    result = result_of(world, batch.action, revision)
    deaths = foretold_deaths(draft, form.command)
    result.warnings = [*form.notices, *_warnings(draft, form.command)]
    if terms.dry_run or (deaths and terms.confirm):
        result.action, result.warnings = None, result.warnings + deaths
        if terms.dry_run:
            return result
        raise NeedsConsent(result)
    result.text += outlook(draft)
    batch.revise(batch.action, *revision)
    batch.commit()
    return announce(batch, result)


def foretold_deaths(draft: Draft, command: c.Command, known: Sequence[Outcome] = ()) -> list[str]:
    """Player characters whom the mere passing of time would kill, unless that is `known`."""
    return [
        f"{draft[died.who].name} would die in {span_text(died.at)}, "
        f"at {clock_text(draft.world.clock + died.at)}."
        for died in draft.outcomes
        if isinstance(command, c.Tick) and isinstance(died, Died) and not draft[died.who].npc
        if died not in known
    ]


def _supply(batch: EventBatch, form: Form, terms: Terms) -> Supply:
    table_rolls, drawn = form.names.then.rules.table_rolls, []

    def supply(purpose: str, dice: Dice, description: str) -> Rolled | None:
        answer = form.wishes.get(purpose) or terms.answers.get(purpose)
        if terms.dry_run or answer == "later":
            return None
        if answer == "roll" or (answer is None and not table_rolls):
            drawn.append(purpose)
            return batch.draw(batch.action, purpose, dice)
        if answer is not None:
            return Rolled(dice.text, dice.read(answer))
        if terms.ask is None:
            return None
        # A question can be abandoned, so it must not give away a die that the ledger has drawn.
        raise NeedsDie(purpose, dice, purpose.replace(".", " for shot ") if drawn else description)

    return supply


def _warnings(draft: Draft, command: c.Command) -> Iterator[str]:
    board = draft.world.board.values()
    for character in board if isinstance(command, c.Tick) else ():
        for roll, action in dict.fromkeys((d.roll, action_of(d.shot)) for d in character.owed):
            yield f"{character.name} still owes the {roll} for #{action}."
    if isinstance(command, c.AdoptRules) and (rules := command.rules):
        for name in (pool.name for pool in rules.pools if pool.required):
            if lacking := listed(each.name for each in board if name not in each.pools):
                yield f"{lacking} cannot be hit until given {name}, with `edit NAME {name}=N`."
        for character in board:
            if character.body not in (None, *rules.bodies):
                yield f"{character.name}, no longer {character.body}, is hit as {rules.bodies[0]}."

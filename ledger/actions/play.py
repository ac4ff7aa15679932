"""New play, at the end of the story."""

from ledger.actions import salting
from ledger.actions.batch import EventBatch
from ledger.actions.dice_source import DiceSource, Draw
from ledger.actions.plan import Plan, Request
from ledger.actions.sessions import announce
from ledger.actions.unit_of_work import Transaction
from ledger.actions.whose_dice import in_new_play
from ledger.deciding.decide import decide
from ledger.deciding.draft import Draft
from ledger.inputs.bind import bind
from ledger.inputs.names import Names
from ledger.model.commands import BLANKS, Command, Hit
from ledger.model.outcomes import AimSpent
from ledger.model.records import Play
from ledger.narration.actions import title_of
from ledger.narration.warnings import foretold_deaths, outlook, warnings_of
from ledger.notation.spans import span_text
from ledger.story.lookup import aim_taken
from ledger.story.story import Story
from ledger.views.changes import SheetChange, sheet_changes
from ledger.views.results import Result, result_of

_FRESH_AIM = 60  # seconds


def plan_play(txn: Transaction, request: Request, draw: Draw | None) -> Plan:
    """With no `draw` in their place, the ledger's own dice are drawn."""
    world, batch = txn.story.world, EventBatch(txn.tables, txn.story)
    form = bind(batch.action, BLANKS[request.verb], Names(world, world), request.inputs)
    form.answers |= request.answers
    form.by_a_player = request.by_a_player
    command = form.command
    if command.declared.opens_session:
        batch.open_session()
    usual = in_new_play(form, salted=request.salt is not None)
    dice = DiceSource(
        form, usual, draw or salting.drawing(batch, request), command.declared.flagged
    )
    draft = decide(world, batch.action, Play(command, form.rolls), dice)
    for refusal in draft.passed_over.values():
        raise refusal
    dice.review(draft)
    revision = draft.revision(
        Play(
            command, session=batch.latest.session, note=request.note, entered_by=request.entered_by
        )
    )
    preview = result_of(world, batch.action, revision)
    warnings = [*form.notices, *dice.warnings(), *warnings_of(draft, command)]
    warnings += _old_aim(txn.story, draft, command)
    deaths = foretold_deaths(draft, command)
    preview.action, preview.warnings = None, warnings + deaths
    preview.consent = "needed" if deaths else None

    def changes() -> list[SheetChange]:
        after = world.copy()
        after.fold(revision.outcomes)
        return sheet_changes(world, after)

    def write() -> Result:
        result = salting.with_its_salt(preview.recorded_as(batch.action, warnings), batch)
        result.text += outlook(draft)
        batch.tie(batch.action, command)
        batch.revise(batch.action, *revision)
        batch.commit()
        return announce(batch, result)

    return Plan(preview, dice, changes, write, title_of(world, command), preview.text)


def _old_aim(story: Story, draft: Draft, command: Command) -> list[str]:
    if not (isinstance(command, Hit) and command.by and AimSpent(command.by) in draft.outcomes):
        return []
    action, age = aim_taken(story, command.by)
    if age <= _FRESH_AIM:
        return []
    return [f"That used {draft[command.by].name}'s aim from {span_text(age)} ago (#{action})."]

"""The one way in to the engine."""

from collections.abc import Mapping
from typing import assert_never

from ledger.deciding import attack, care, hit, roster, rulebook, ruling, save, tick
from ledger.deciding.draft import Draft, Supply
from ledger.model import commands as c
from ledger.model.records import Rolled
from ledger.model.world import World
from ledger.notation.dice import parse_dice


def decide(
    world: World,
    action: int,
    command: c.Command,
    rolls: Mapping[str, Rolled],
    supply: Supply | None = None,
) -> Draft:
    """Raises Refused. A die that neither `rolls` nor `supply` has is left owed."""
    draft = Draft(world, action, rolls, supply)
    match command:
        case c.Attack():
            attack.decide_attack(draft, command)
        case c.Hit():
            hit.decide_hit(draft, command)
        case c.Tick():
            tick.decide_tick(draft, command)
        case c.Aim():
            attack.decide_aim(draft, command)
        case c.Miss():
            attack.decide_miss(draft, command)
        case c.Save():
            save.decide_save(draft, command)
        case c.Treat():
            care.decide_treat(draft, command)
        case c.Heal():
            care.decide_heal(draft, command)
        case c.Recover():
            care.decide_recover(draft, command)
        case c.Ruling():
            ruling.decide_ruling(draft, command)
        case c.Add():
            roster.decide_add(draft, command)
        case c.Edit():
            roster.decide_edit(draft, command)
        case c.Dismiss():
            roster.decide_dismiss(draft, command)
        case c.Recall():
            roster.decide_recall(draft, command)
        case c.Roll():
            roller = f"{draft[command.by].name}'s roll" if command.by else "Roll"
            draft.roll("roll", parse_dice(command.dice), roller)
        case c.SetRules():
            rulebook.decide_set_rules(draft, command)
        case c.AdoptRules():
            rulebook.decide_adopt_rules(draft, command)
        case _:
            assert_never(command)
    return draft

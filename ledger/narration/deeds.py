"""An action in one short sentence, from its inputs alone. So it also names one that was struck
out, was undone or is no longer possible."""

from msgspec.structs import asdict

from ledger.model import commands as c
from ledger.model.records import Play
from ledger.model.terms import action_of
from ledger.model.world import World
from ledger.narration.condition_lines import condition_deed
from ledger.narration.revelation_lines import revelation_deed
from ledger.narration.rule_words import adoption, game_name, only_afflictions_differ, settings_text
from ledger.narration.spelling import spell
from ledger.narration.time_lines import company_of
from ledger.narration.words import details_text, how_long, injury_name, points_of, striker
from ledger.notation.text import capital, listed, spoken
from ledger.notation.voice import label, on_a_screen
from ledger.verbs.wording import title_of_verb

_MOST = 4


def named(play: Play, world: World) -> str:
    """As a command at the terminal, and as a sentence on a screen."""
    return deed(play, world) if on_a_screen() else spell(play, world)


def deed(play: Play, world: World) -> str:
    """`world` is as it stood before the action."""
    command = play.command
    cast = c.cast_of(command)
    who, are = listed(map(world.name_of, cast), most=_MOST), "are" if cast[1:] else "is"
    match command:
        case c.Attack():
            return f"{striker(world, command)} attacks {world.name_of(command.targets[0])}"
        case c.Hit():
            return _hit(play, command, world)
        case c.Turn():
            return f"{who}'s turn"
        case c.Tick(only=only) if only:
            alone = listed(map(world.name_of, command.cast or ()), most=_MOST)
            return f"Time passes for {alone} alone, {how_long(command.span, world)}"
        case c.Condition():
            return condition_deed(command, world, cast)
        case c.Tick():
            return f"Time passes, {how_long(command.span, world)}"
        case c.Rest():
            kind = spoken(command.rest if "rest" in command.rest else f"{command.rest} rest")
            how = company_of(world, command)
            return f"{who or 'The party'} {'take' if cast[1:] else 'takes'} a {kind}{how}"
        case c.Heal():
            return _heal(command, world, f"{who} {are}")
        case c.Treat(treatment=str(treatment)):
            return f"{capital(spoken(treatment))} for {who}{details_text(command.details)}"
        case c.Edit(stats=stats) if stats:
            return f"{who} is edited: {listed(map(_edit, stats.items()), most=_MOST)}"
        case c.Call():
            return f"{capital(spoken(command.rule))}, for {who}"
        case c.Ruling(dead=True):
            return f"The GM rules that {who} dies"
        case c.Ruling(alive=True):
            return f"The GM rules that {who} lives"
        case c.Ruling() | c.Injure():
            what = getattr(command, "name", None) or getattr(command, "row", None)
            return f"{who} is injured" + (f": {what}" if what else "")
        case c.Reveal():
            return revelation_deed(world, command)
        case c.Aid():
            return f"{who} gives up an aid" if command.remove else f"{who} is given {command.text}"
        case c.Recover():
            injury = (found := world.find(command.target)) and found.injury(command.injury)
            return f"{who} recovers" + (f" from {injury_name(injury)}" if injury else "")
        case c.Add():
            names = [each.name for each in command.recruits]
            group = f"{names[0]} to {names[-1]}" if command.stem else listed(names, most=_MOST)
            return f"{group} join" if names[1:] else f"{names[0]} joins"
        case c.Dismiss():
            return f"{who} {are} dismissed" if cast else "The foes are dismissed"
        case c.Recall():
            return f"{who} {'come' if cast[1:] else 'comes'} back"
        case c.Aim():
            return f"{who} aims" + (
                f" at the {spoken(command.location)}" if command.location else ""
            )
        case c.Roll():
            total = f": {play.rolls['roll'].total}" if "roll" in play.rolls else ""
            return (
                f"{who} rolls {command.dice}{total}" if who else f"A roll of {command.dice}{total}"
            )
        case c.Save():
            whose = next((world.name_of(n.about) for n in play.needed if n.about), None)
            save = f"{whose}'s save" if whose else "A save"
            return f"{save} for #{action_of(command.shot)}"
        case c.SetRules():
            return f"From now on: {settings_text(world.rules, command.options)}"
        case c.AdoptRules(rules=rules) if rules and only_afflictions_differ(world.rules, rules):
            return next(adoption(world.rules, rules))
        case c.AdoptRules(rules=rules) if rules:
            return f"The rules become {game_name(rules)}"
    if headline := command.declared.headline:
        return headline.format_map(asdict(command) | {"target": who})
    return title_of_verb(command.declared) + (f": {who}" if who else "")


def _hit(play: Play, hit: c.Hit, world: World) -> str:
    taken: dict[str, list[str]] = {}
    for shot in hit.shots():
        damage, purpose = hit.damage_of(shot)
        rolled = None if damage.isdigit() else play.rolls.get(purpose)
        typed = "damage not yet known" if damage == c.UNKNOWN else damage
        taken.setdefault(world.name_of(shot.target), []).append(
            str(rolled.total if rolled else typed)
        )
    amounts = {name: listed(each, most=_MOST) for name, each in taken.items()}
    if len(alike := {*amounts.values()}) == 1:
        whom, amount = listed(amounts, most=_MOST), f" for {alike.pop()}"
    else:
        whom, amount = listed((f"{n} ({each})" for n, each in amounts.items()), most=_MOST), ""
    amount += f" {hit.type}" if hit.type and amount else ""
    halved = f"halved for {listed(map(world.name_of, hit.half))}" if len(taken) > 1 else "halved"
    if terms := [
        term
        for term, holds in (
            ("critical", hit.critical),
            ("nonlethal", hit.nonlethal),
            (halved, hit.half),
        )
        if holds
    ]:
        amount += f" ({', '.join(terms)})"
    if hit.by:
        return f"{striker(world, hit)} hits {whom}{amount}"
    return f"{whom} {'are' if len(taken) > 1 else 'is'} hit{amount}"


def _edit(stat: tuple[str, str]) -> str:
    name, value = stat
    stem = name.rstrip("+-")
    return f"{label(stem)} {name[len(stem) :]}{value or 'none'}"


def _heal(heal: c.Heal, world: World, they_are: str) -> str:
    if [*heal.pools] == [world.rules.life]:
        return f"{they_are} healed by {heal.pools[world.rules.life]}"
    amounts = (
        points_of(n, pool) if isinstance(n, int) else f"{n} {label(pool)}"
        for pool, n in heal.pools.items()
    )
    return f"{they_are} given {listed(amounts)}"

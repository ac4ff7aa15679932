"""An action's inputs, spelled as the command that gives them."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.inputs.inputs import flag_of
from ledger.model import commands as c
from ledger.model.records import Play
from ledger.model.world import World
from ledger.notation.spans import span_text
from ledger.notation.text import listed
from ledger.rules.options import value_text


def cast_of(command: c.Command) -> list[str]:
    """The characters that the inputs name."""
    one = (getattr(command, name, None) for name in ("by", "target"))
    many = (who for name in ("targets", "active", "care") for who in getattr(command, name, ()))
    return [*filter(None, one), *many]


def spell(play: Play, world: World) -> str:
    command = play.command
    blank = asdict(type(command)())
    fields = {name: value for name, value in asdict(command).items() if value != blank[name]}
    words = [command.kind.replace("_", " ")]
    if isinstance(command, c.Attack):
        words.append(world.name_of(fields.pop("by")))
    if who := fields.pop("targets", None) or filter(None, [fields.pop("target", None)]):
        words.append(",".join(map(world.name_of, who)))
    words += _particular(play)
    for name, value in fields.items():
        words += _field(command, name, value, world)
    return " ".join(filter(None, words))


def _particular(play: Play) -> Iterator[str]:
    command, totals = play.command, {name: str(t.total) for name, t in play.rolls.items()}
    match command:
        case c.Add(recruits=recruits) if recruits:
            yield listed((recruit.name for recruit in recruits), most=4)
            if all(recruit.stats == recruits[0].stats for recruit in recruits):
                yield from (f"{name}={value}" for name, value in recruits[0].stats.items())
            yield "--npc" * all(recruit.npc for recruit in recruits)
        case c.Hit():
            if isinstance(command, c.Attack):
                yield f"--damage {','.join(command.damage)}" * bool(command.damage)
            else:
                yield from command.damage
            shots = [shot.number for shot in command.shots()]
            places = [command.locations.get(n, c.BY_DIE) for n in shots]
            places = [
                totals.get(f"location.{n}", "") if place == c.BY_DIE else place
                for n, place in zip(shots, places, strict=True)
            ]
            saves = [totals.get(f"save.{n}", "") for n in shots]
            yield f"--location {','.join(places)}" * any(places)
            yield f"--save {','.join(saves)}" * any(saves)
        case c.Save():
            yield f"{totals.get('save', 'later')} (for shot {command.shot})"
        case c.Roll():
            yield command.dice
        case c.AdoptRules(rules=rules) if rules:
            yield rules.name
    yield from (f"--roll {totals[name]}" for name in ("attack", "roll") if name in totals)


def _field(command: c.Command, name: str, value: object, world: World) -> list[str]:
    flag = flag_of(name)
    match name, value:
        case (("recruits" | "stem" | "damage" | "locations" | "numbers" | "shot"), _):
            return []
        case (("rules" | "dice"), _):
            return []
        case (("span" | "lasts"), int(seconds)):
            return [flag * (name == "lasts"), span_text(seconds).replace(" ", "")]
        case (("stats" | "pools" | "options"), dict(pairs)):
            return [f"{key}={value_text(each)}" for key, each in pairs.items()]
        case "by", str(who):
            return [flag, world.name_of(who)]
        case (("active" | "care"), tuple(many)):
            return [f"{flag} {world.name_of(who)}" for who in many]
        case "injury", str(injury) if isinstance(command, c.Recover):
            return [injury]
        case _, dict(pairs):
            return [f"{flag} {key}={each}" for key, each in pairs.items()]
        case _, tuple(many):
            return [f"{flag} {each}" for each in many]
        case _, bool(on):
            return [flag if on else f"--not-{name}"]
    return [flag, str(value)]

"""The inputs of `add`: one character, a numbered group, a roster or a file."""

import re

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.verbs.stat_values import wanting
from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.inputs.likeness import model_called
from ledger.inputs.roster_file import read_roster
from ledger.inputs.stat_pairs import character_name, spend_stats, stats_of_a_recruit
from ledger.model.commands import Add, Recruit
from ledger.model.terms import index_of
from ledger.model.world import World
from ledger.notation.text import key, listed, one_line, quoted, whole
from ledger.rules.bestiary import Monster
from ledger.rules.looks import look_of
from ledger.story.dismissed import numbered


def bind_recruits(form: Form) -> None:
    assert isinstance(form.command, Add)
    recruits, stem = list(form.command.recruits), form.command.stem
    name, count, only = form.take("name"), form.take("count"), _only(form)
    npc = False if form.drops("npc") else form.take("npc")
    like, file = form.take("like"), form.take("file")
    _check_one_source(form, like, file)
    if (like, file) != (None, None) and (stat := re.fullmatch(r"([\w.]+)=(.*)", str(name))):
        # With no name given, the command line takes the first stat for one.
        name, form.given["stats"] = None, {stat[1]: stat[2], **form.given.get("stats", {})}
    model = None if like is None else _model(form, str(like))
    if model and form.fresh:
        npc, name = True if npc is None else npc, name or model.name
        count = count or (1 if name == model.name and form.names.now.named(name) else None)
    blank = Recruit("")
    if file is not None:
        from ledger.inputs.arrivals import brought_from

        blank = brought_from(form, file)
        if not (name := name or blank.name):
            raise Refused("The file gives them no name.", "give one.", "missing", "name")
    if count is not None and (blank.past or form.command.past):
        raise Refused(
            "Someone with a past cannot be several.", "leave out “Count”.", "conflict", "count"
        )
    if form.fresh and name is None and "roster" not in form.given:
        raise Refused("A new character needs a name, or a roster.", None, "missing", "name")
    if (roster := form.take("roster")) is not None:
        if name is not None or count is not None:
            raise Refused(
                "“Roster” gives the names, so it takes no “Name” or “Count”.",
                None,
                "conflict",
                "roster",
            )
        recruits, stem = _in_old_order(recruits, read_roster(form, roster)), None
    elif form.fresh:
        recruits = [replace(blank, name=character_name(name or ""))]
    elif name is not None:
        recruits, stem = _renamed(recruits, stem, character_name(name), only)
    if form.drops("count") and stem:
        recruits, stem = [replace(recruits[0], name=stem)], None
    if count is not None:
        if stem is None and len(recruits) > 1:
            raise Refused("“Count” is for a numbered group, not a roster.")
        size = whole(count, "“Count”", 1, limits.COUNT)
        pattern, kept = recruits[-1], recruits[:size] if stem else []
        stem = stem or pattern.name
        first = max([_highest(form.names.now, stem), *(numbered(r.name)[1] for r in kept)]) + 1
        numbers = range(first, first + size - len(kept))
        recruits = kept + [replace(pattern, name=f"{stem}-{number}") for number in numbers]
    known = {stat for recruit in recruits for stat in recruit.stats}
    for index, recruit in enumerate(recruits):
        if only in (None, index):
            old, dice = (model.stats, model.dice) if model else (recruit.stats, recruit.dice)
            stats, life = stats_of_a_recruit(form, old), form.names.then.rules.life
            recruits[index] = replace(
                recruit, stats=stats, npc=recruit.npc if npc is None else npc,
                dice=dice if stats.get(life) == old.get(life) else None,
            )  # fmt: skip
    if form.command.roll_hp and not any(recruit.dice for recruit in recruits):
        form.notices.append("Their hit points were given, or have no dice, so none were rolled.")
    spend_stats(form, known)
    if file is not None:
        _check_nothing_is_wanting(form, recruits[0])
    form.set(recruits=tuple(recruits), stem=stem)


def _check_one_source(form: Form, like: object, file: object) -> None:
    sources = {"roster": form.given.get("roster"), "like": like, "file": file}
    given = [name for name, value in sources.items() if value is not None]
    if given[1:]:
        raise form.command.conflict(given[0], given[1], "each give the numbers")
    if given and not form.fresh and (file is not None or getattr(form.command, "past", None)):
        raise Refused(
            "Whoever came from a file is amended by their stats alone.",
            "to use another file, strike this out and add them again.",
            "conflict",
            given[0],
        )


def _check_nothing_is_wanting(form: Form, recruit: Recruit) -> None:
    rules = form.names.then.rules
    if missing := wanting(rules, recruit.stats):
        words = listed("maximum " * (n in rules.numbers) + look_of(rules, n).label for n in missing)
        raise Refused(
            f"The file does not have {recruit.name}'s {words}.",
            "give a number for each." if missing[1:] else "give that number.",
            "missing",
            "stats",
        ).offering(None, stats=dict.fromkeys(missing, ...))


def _model(form: Form, like: str) -> Monster:
    form.set(like=one_line(like))
    return model_called(form.names, like)


def _in_old_order(old: list[Recruit], new: list[Recruit]) -> list[Recruit]:
    """A character is known by their place in the `add`, so an amended roster cannot move them."""
    by_name = {key(recruit.name): recruit for recruit in new}
    if missing := [recruit.name for recruit in old if key(recruit.name) not in by_name]:
        raise Refused(
            f"The new roster lacks {listed(missing)}.",
            "dismiss someone to take them off the board; “Target” with “Name” renames them.",
        )
    return [*(by_name.pop(key(recruit.name)) for recruit in old), *by_name.values()]


def _only(form: Form) -> int | None:
    """`amend --target` picks one character out of those that an `add` brought."""
    assert isinstance(form.command, Add)
    if (typed := form.take("target")) is None:
        return None
    names = [key(recruit.name) for recruit in form.command.recruits]
    if key(str(typed)) in names:
        return names.index(key(str(typed)))
    today = form.names.now.named(str(typed))
    if today and today.id.startswith(f"{form.action}."):
        return index_of(today.id) - 1
    raise Refused(f"That action added nobody called {quoted(typed)}.")


def _renamed(
    recruits: list[Recruit], stem: str | None, name: str, only: int | None
) -> tuple[list[Recruit], str | None]:
    if stem and only is None:
        return [
            replace(r, name=name + r.name[len(stem) :]) if r.name.startswith(f"{stem}-") else r
            for r in recruits
        ], name
    if only is None and len(recruits) > 1:
        raise Refused("That action added several characters.", "say which with “Target”.")
    recruits[only or 0] = replace(recruits[only or 0], name=name)
    return recruits, stem


def _highest(world: World, stem: str) -> int:
    near = [numbered(c.name) for c in (*world.board.values(), *world.bench.values())]
    shelved = sorted(world.archive.numbers(key(stem)), reverse=True)
    held = next((number for number in shelved if world.named(f"{stem}-{number}")), 0)
    return max([held, *(number for name, number in near if name == key(stem))])

"""Who is on the board."""

from msgspec.structs import replace

from ledger import limits
from ledger.deciding.draft import Draft, decider
from ledger.deciding.interpreter.context import RuleContext
from ledger.deciding.interpreter.location_injuries import nonzero
from ledger.deciding.interpreter.numbers import maxima, resize, set_counter
from ledger.deciding.interpreter.passing_time import pass_time
from ledger.deciding.interpreter.reactions import react, react_afresh
from ledger.deciding.interpreter.resuming import as_they_left, resume
from ledger.deciding.interpreter.vitals import (
    after_loss,
    come_under_rules,
    is_whole,
    set_status,
    standing,
)
from ledger.deciding.verbs.stat_values import (
    Stats,
    as_they_come_to,
    kept_elsewhere,
    read_stats,
    wanting,
)
from ledger.errors import Refused
from ledger.model import outcomes as o
from ledger.model.commands import Add, Dismiss, Edit, Recall, Recruit
from ledger.model.evolve import joined, returned
from ledger.model.state import Character, Pool
from ledger.model.terms import Effect, FirstPool, InjuryTerms, NeededRoll, index_of
from ledger.notation.text import key, listed


@decider.register
def decide_add(add: Add, draft: Draft) -> None:
    recruits = {f"{draft.action}.{n}": recruit for n, recruit in enumerate(add.recruits, 1)}
    draft.budget.most += limits.WORK_EACH * len(recruits)
    joining: dict[str, o.Newcomer] = {}

    def check(who: str) -> None:
        name = recruits[who].name
        check_name_free(draft, name)
        if key(name) in joining:
            raise Refused(f"{name} is listed twice.")
        if add.secret and not recruits[who].npc:
            raise Refused(f"{name} is a player's character, and cannot be hidden.", input="secret")
        recruit = recruits[who]  # While their dice are owed, they have the usual number.
        if (need := _life_dice(draft, add, who)) and (total := draft.roll(need)) is not None:
            recruit = replace(recruit, stats=recruit.stats | {draft.rules.life: str(max(total, 1))})
        new = replace(recruited(draft, who, recruit), secret=add.secret)
        joining[key(name)] = (
            as_they_left(draft.rules, new, recruit.past, recruit.stats) if recruit.past else new
        )

    draft.those_who(recruits, check)
    for character in joining.values():
        draft.outcomes.append(o.Added(character.id, character))
        draft.changed[character.id] = joined(character, draft.world.clock)
        if need := _life_dice(draft, add, character.id):
            draft.roll_or_owe(need)
        for number, scar in enumerate(recruits[character.id].scars, 1):
            id = f"{character.id}.{number}" if number > 1 else character.id
            marked = (Effect("never"),)
            terms = InjuryTerms(id, "ruling", scar.location, marked, name=scar.name, backstory=True)
            draft.claim(id)
            draft.emit(o.Injured(character.id, terms))
        _settle_in(draft, character.id, recruits[character.id])


def _settle_in(draft: Draft, who: str, recruit: Recruit) -> None:
    """One who comes from the same rules is as they were, and then edited by any stats given."""
    if past := recruit.past:
        resume(draft, who, past)
    if past and past.state:
        if past.game != draft.rules.name:
            come_under_rules(draft, who)
        draft.reacted_to[who] = draft[who]
        _set_numbers(draft, who, read_stats(draft.rules, recruit.stats))
        react(RuleContext(draft, who, shared=True), typed=True, new_options=True)
        return
    typed = recruit.stats if draft.rules.counters else None
    for name, count in read_stats(draft.rules, typed).counters.items() if typed else ():
        set_counter(draft, who, name, count)
    _stand(draft, who, fell=True)
    react_afresh(draft, who)


def _life_dice(draft: Draft, add: Add, who: str) -> NeededRoll | None:
    number = index_of(who)
    recruit, life = add.recruits[number - 1], draft.rules.life
    if not (add.roll_hp and recruit.dice):
        return None
    what = f"{life} ({recruit.name})"
    return NeededRoll(f"pool.{number}", "pool", recruit.dice, what, who, shot=number)


def recruited(draft: Draft, who: str, recruit: Recruit) -> o.Newcomer:
    rules, stats = draft.rules, read_stats(draft.rules, recruit.stats)
    if missing := wanting(rules, recruit.stats):
        raise Refused(
            f"{recruit.name} needs {listed(missing)}.",
            "give a number for each.",
            "missing",
            "stats",
        ).offering(None, stats=dict.fromkeys(missing, ...))
    pools = {}
    for rule in rules.pools:
        if rule.name in stats.pools:
            current, most = stats.pools[rule.name]
            pools[rule.name] = FirstPool(most if current is None else current, most)
    fixed = {
        n: each.default for n, each in rules.stat_rules.items() if isinstance(each.default, int)
    }
    new = o.Newcomer(
        who, recruit.name, recruit.npc, stats.body, fixed | stats.numbers, nonzero(stats.armour),
        pools, {name: words for name, words in stats.lists.items() if words}, stats.elsewhere,
    )  # fmt: skip
    for name, most in maxima(draft, joined(new)).items():
        pools[name] = FirstPool(stats.level_of(name, most), most)
    return new


def check_name_free(draft: Draft, name: str, but: str | None = None) -> None:
    holder = draft.world.named(name)
    if holder and holder.id != but:
        if holder.id in draft.world.board:
            raise Refused(
                f"There is already a {holder.name}.", "choose another name.", "conflict", "name"
            )
        raise Refused(
            f"There is already a {holder.name}, dismissed.",
            "choose another name, or recall them.",
            "conflict",
            "name",
        ).offering("recall", target=holder.name)


@decider.register
def decide_edit(edit: Edit, draft: Draft) -> None:
    who = edit.target
    character = draft.living(who) if edit.stats else draft[who]
    if not edit.stats and edit.name is None and edit.npc is None:
        raise Refused("Nothing to edit was given.", "give a stat, or a new name.", "missing")
    if edit.npc is False and character.secret:
        raise Refused(f"{character.name} is hidden.", "reveal them first.", input="npc").offering(
            "reveal", target=character.name
        )
    if edit.name:
        check_name_free(draft, edit.name, but=who)
    stats = read_stats(
        draft.rules, as_they_come_to(draft.rules, character, edit.stats), character.body
    )
    elsewhere = stats.elsewhere or (character.elsewhere and draft.rules.life not in stats.pools)
    if elsewhere and (stats.pools or stats.levels):
        raise kept_elsewhere(draft.rules, character)
    edited = o.Edited(
        who, edit.name, edit.npc, stats.body, stats.numbers, stats.armour, stats.lists,
        None if elsewhere == character.elsewhere else elsewhere,
    )  # fmt: skip
    if edited != o.Edited(who):
        draft.emit(edited)
    if edited.elsewhere:
        set_status(draft, who, "ok")
    _set_numbers(draft, who, stats)
    react(RuleContext(draft, who), typed=True)
    # An edit heals nothing, so a crippling that it leaves at full strength takes its day of rest.
    if is_whole(draft.rules, draft[who]):
        for injury in draft[who].injuries:
            if injury.convalescence and not injury.rest_left:
                draft.emit(o.Convalesced(who, injury.id, injury.convalescence))


def _set_numbers(draft: Draft, who: str, stats: Stats) -> None:
    for name, (current, most) in sorted(stats.pools.items()):
        old = draft[who].pools.get(name, Pool(0, 0))
        if resize(draft, who, name, current, most) and name == draft.rules.life:
            _stand(draft, who, fell=draft[who].pools[name].current < old.current)
    for name, most in maxima(draft, draft[who]).items() if stats.levels else ():
        if name in stats.levels:
            resize(draft, who, name, stats.level_of(name, most), most)
    for name, count in stats.counters.items():
        set_counter(draft, who, name, count)


def _stand(draft: Draft, who: str, fell: bool) -> None:
    """A number that is typed in is no injury: it neither starts anyone dying nor stops it."""
    character = draft[who]
    pool = character.pools.get(draft.rules.life)
    if draft.rules.status == "rules" or character.standing == "dead":
        return
    if pool and fell and after_loss(draft.rules, character, pool.current) == "dead":
        set_status(draft, who, "dead")
    elif pool and not (pool.current < 0 and character.standing == "dying"):
        set_status(draft, who, standing(pool.current))


@decider.register
def decide_dismiss(dismiss: Dismiss, draft: Draft) -> None:
    npcs = sorted(c.id for c in draft.world.board.values() if c.npc and dismiss.npcs)
    leaving = dict.fromkeys([*dismiss.targets, *npcs])
    if not leaving and dismiss.npcs:
        raise Refused("There are no NPCs on the board.")
    if not leaving:
        raise Refused(
            "Nobody was named to dismiss.", "give a name, or “Npcs”.", "missing", "target"
        )
    present = draft.those_who(leaving, draft.__getitem__)
    draft.outcomes += [o.Dismissed(who) for who in present]


@decider.register
def decide_recall(recall: Recall, draft: Draft) -> None:
    def off_the_board(who: str) -> Character:
        if who in draft.world.board or not (character := draft.world.find(who)):
            raise Refused(f"{draft[who].name} is on the board already.")
        return character

    for who in draft.those_who(recall.cast or (), off_the_board):
        left, clock = off_the_board(who), draft.world.clock
        draft.outcomes.append(o.Recalled(who))
        draft.changed[who] = returned(left, clock)
        come_under_rules(draft, who)
        react_afresh(draft, who)
        if recall.rested and (away := clock - (left.left_at or 0) - left.ahead) > 0:
            draft.emit(o.TimeMadeUp(who, away))
            pass_time(draft, {who: 1}, -away, 0)

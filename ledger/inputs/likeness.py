"""`add --like`: the numbers of a monster, or of someone whom the campaign has had."""

from ledger.deciding.verbs.stat_values import stat_names
from ledger.errors import Refused, blaming
from ledger.inputs.names import Names
from ledger.model.state import Character, pool_key
from ledger.notation.text import key, listed, nearest, one_line, quoted
from ledger.rules.bestiary import Monster, monsters_of
from ledger.rules.schema import ELSEWHERE, Ruleset
from ledger.story.dismissed import numbered


@blaming("like")
def model_called(names: Names, typed: str) -> Monster:
    """A character's exact name wins. With a monster's name and hit points, they have its dice."""
    rules, name = names.then.rules, one_line(typed)
    monsters = monsters_of(rules)
    if character := names.then.named(name):
        stem = character.name.rpartition("-")[0] if numbered(character.name)[1] else character.name
        stats, kind = _numbers_of(rules, character), monsters.get(key(stem))
        usual = kind and kind.stats.get(rules.life) == stats.get(rules.life)
        return Monster(stem, stats, kind.dice if kind and usual else None)
    if monster := monsters.get(key(name)):
        elsewhere = monster._replace(stats=monster.stats | {rules.life: ELSEWHERE}, dice=None)
        return elsewhere if rules.kept_elsewhere else monster
    known = [
        *(each.name for each in monsters.values()),
        *(c.name for c in names.then.board.values()),
    ]
    holding = [each for each in known if key(name) in key(each)]
    hint = f"did you mean {listed(holding, 'or', most=8)}?" if holding else nearest(name, known)
    what = "No monster, and nobody in this campaign," if monsters else "Nobody in this campaign"
    raise Refused(f"{what} is called {quoted(name)}.", hint, "unknown-name")


def _numbers_of(rules: Ruleset, character: Character) -> dict[str, str]:
    """Only those that the rules still have, and that do not pass."""
    known = {*stat_names(rules)} - {n for n, s in rules.stat_rules.items() if s.amounts == "dice"}
    stats = {
        n: text for n, text in numbers_of(rules, character).items() if n.split(".")[0] in known
    }
    if stats.get("body", rules.bodies[0]) not in rules.bodies:
        del stats["body"]
    if character.elsewhere and not rules.may_be_elsewhere:
        stats.pop(rules.life, None)
    return stats


def numbers_of(rules: Ruleset, character: Character) -> dict[str, str]:
    """As they would be typed, if they were unhurt."""
    typed = (pool.name for pool in rules.pools if pool.max is None)
    stats = {name: str(character.pools[name].full) for name in typed if name in character.pools}
    if character.elsewhere:
        stats[rules.life] = ELSEWHERE
    stats |= {name: str(number) for name, number in character.stats.items()}
    stats |= {name: ",".join(words) for name, words in character.lists.items()}
    stats |= {pool_key("armour", part): str(points) for part, points in character.armour.items()}
    return stats | ({"body": character.body} if character.body else {})

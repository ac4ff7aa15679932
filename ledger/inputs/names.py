"""From a typed name to a character."""

import re
from collections.abc import Callable, Sequence

from ledger.errors import Refused
from ledger.model.state import Character
from ledger.model.world import World
from ledger.notation.text import key, listed, nearest, quoted, searchable


def resolve(world: World, typed: str) -> Character:
    """An exact name, else its start, else `g2` for guard-2, else one of its words. Failing
    all that, the same with no accents.

    The dismissed need the exact one. Anyone also answers to their id, as `#2.1`, which no
    renaming changes.
    """
    if character := world.named(typed):
        return character
    if re.fullmatch(r"#[0-9]{1,9}\.[0-9]{1,9}", typed):
        if character := world.find(typed[1:]):
            return character
        raise Refused("That character is not in the story at that point.", None, "unknown-name")
    fitting = _fitting(world, typed, key) or _fitting(world, typed, searchable)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        names = listed([character.name for character in fitting], "or")
        raise Refused(
            f"{quoted(typed)} could be {names}.", "type more of the name.", "unknown-name"
        )
    board = [character.name for character in world.board.values()]
    message = f"Nobody is called {quoted(typed)}."
    if not board:
        raise Refused(message, "add a character first.", "unknown-name").offering("add", name=...)
    hint = nearest(typed, board) or f"the board has {listed(board)}."
    raise Refused(message, hint, "unknown-name")


def _fitting(world: World, typed: str, plain: Callable[[str], str]) -> list[Character]:
    wanted, board = plain(typed), [(plain(c.name), c) for c in world.board.values()]
    fitting = [c for name, c in board if name == wanted]
    fitting = fitting or [c for name, c in board if wanted and name.startswith(wanted)]
    if not fitting and (short := re.fullmatch(r"(\D+?)[- ]?(\d+)", wanted[:200])):
        pattern = rf"{re.escape(short[1])}.*(?<!\d){short[2]}"
        fitting = [c for name, c in board if re.fullmatch(pattern, name)]
    return fitting or [c for name, c in board if wanted in name.split()]


class Names:
    """At an earlier point of the story, a character answers to today's name or to that day's."""

    def __init__(self, then: World, now: World) -> None:
        self.then = then
        self.now = now

    def one(self, typed: str) -> Character:
        if self.then is self.now:
            return resolve(self.now, typed)
        today = self.now.named(typed)
        if today and (character := self.then.find(today.id)):
            return character
        if not today or self.then.named(typed):
            try:
                return resolve(self.then, typed)
            except Refused:
                today = resolve(self.now, typed)
        if character := self.then.find(today.id):
            return character
        raise Refused(f"{today.name} had not been added at that point of the story.")

    def many(self, typed: str | Sequence[str]) -> tuple[str, ...]:
        """Commas separate names, unless they are part of one."""
        found: dict[str, Character] = {}
        for text in [typed] if isinstance(typed, str) else typed:
            whole = "," not in text or self.now.named(text) or self.then.named(text)
            for name in [text] if whole else map(str.strip, text.split(",")):
                character = self.one(name)
                if character.id in found:
                    raise Refused(f"{character.name} is named twice.")
                found[character.id] = character
        return tuple(found)

"""Which owed rolls a player may make on their phone."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import limits
from ledger.actions.unit_of_work import Transaction
from ledger.actions.whose_dice import goes_to_a_phone, player_of
from ledger.deciding.moot import still_owed
from ledger.model.state import Character, OwedRoll
from ledger.server.calls import Call
from ledger.store.remembered import Remembered


class Handing:
    def __init__(self, txn: Transaction) -> None:
        self.story, self.world = txn.story.whole, txn.story.world
        self._handed = Remembered(txn.tables, "handed").all()

    def player(self, holder: Character, owed: OwedRoll) -> Character | None:
        """Whose player could roll it. An attack is owed on its target, but made by the attacker."""
        roller = player_of(self.world, replace(owed.roll, about=holder.id))
        there = roller and roller.id in self.world.board
        return roller if there and owed.dice else None

    def is_theirs(self, holder: Character, owed: OwedRoll) -> bool:
        """Their saves and checks, whatever the GM or the rules hand them, and the dice of what they
        entered themselves."""
        if not (player := self.player(holder, owed)):
            return False
        if owed.roll.kind in ("save", "check") or self._handed.get(owed.id) == player.id:
            return True
        entry = self.story.entry(owed.action)
        assert entry
        play = self.story.revision(entry).play
        return play.entered_by == player.name or goes_to_a_phone(
            self.world, play.command, owed.roll
        )

    def owed_by(self, who: str) -> Iterator[tuple[Character, OwedRoll]]:
        """Whether or not they have been handed it; the oldest first."""
        found = (
            (holder, owed)
            for holder in self.world.board.values()
            for owed in still_owed(self.world.rules, holder)
            if (owed.roll.roller or holder.id) == who
        )
        return iter(sorted(found, key=lambda each: self.story.place(each[1].action)))


def hand_over(call: Call, txn: Transaction, chosen: set[str]) -> list[Character]:
    """Leaves those owed rolls to their players. Returns whose each was."""
    handing, handed, players = Handing(txn), Remembered(txn.tables, "handed"), []
    for holder in txn.story.world.board.values():
        for owed in (each for each in holder.owed if each.id in chosen):
            if player := handing.player(holder, owed):
                handed.put(owed.id, player.id)
                players.append(player)
    handed.forget_older_than(limits.REMEMBERED)
    call.changed_beside_the_log = True
    return players

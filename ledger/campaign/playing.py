"""The actions."""

from collections.abc import Mapping, Sequence
from typing import Unpack

from ledger.actions.play import play
from ledger.actions.transaction import Terms, Transaction
from ledger.campaign.door import Door, Manner
from ledger.inputs.inputs import Inputs, PerShot, Typed
from ledger.model import commands as c
from ledger.notation.files import Place
from ledger.views.results import Result

Numbers = Mapping[str, Typed]


class Playing(Door):
    def add(
        self,
        name: str | None = None,
        stats: Numbers | None = None,
        *,
        npc: bool = False,
        count: int | None = None,
        roster: Place | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """Puts a character on the board; or `count` numbered ones; or everyone in a roster."""
        return self._play(
            c.Add(), manner, name=name, stats=stats, npc=npc or None, count=count, roster=roster
        )

    def edit(
        self,
        target: str,
        stats: Numbers | None = None,
        *,
        name: str | None = None,
        npc: bool | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """Changes a character's stats or name from now on."""
        return self._play(c.Edit(), manner, target=target, stats=stats, name=name, npc=npc)

    def dismiss(self, *targets: str, npcs: bool = False, **manner: Unpack[Manner]) -> Result:
        """Takes characters off the board, where time does not touch them."""
        return self._play(c.Dismiss(), manner, target=targets, npcs=npcs)

    def recall(self, target: str, **manner: Unpack[Manner]) -> Result:
        """Brings a dismissed character back."""
        return self._play(c.Recall(), manner, target=target)

    def aim(
        self,
        target: str,
        *,
        threat: int | None = None,
        location: str | None = None,
        side: str | None = None,
        body: str | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """Records an aim or a called shot. `target` is the character who aims."""
        return self._play(
            c.Aim(), manner, target=target, threat=threat, location=location, side=side, body=body
        )

    def miss(self, target: str, **manner: Unpack[Manner]) -> Result:
        """Records that a character missed, which spends their aim."""
        return self._play(c.Miss(), manner, target=target)

    def attack(
        self,
        by: str,
        target: str,
        *,
        bonus: int = 0,
        roll: Typed | None = None,
        defense: int | None = None,
        threat_from: int | None = None,
        damage: PerShot | None = None,
        critical: bool = False,
        location: PerShot | None = None,
        side: str | None = None,
        save: PerShot | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """The roll to hit; with `damage`, also the hit."""
        return self._play(
            c.Attack(), manner, by=by, target=target, bonus=bonus, roll=roll, defense=defense,
            threat_from=threat_from, damage=damage, critical=critical, location=location,
            side=side, save=save,
        )  # fmt: skip

    def hit(
        self,
        target: str | Sequence[str],
        damage: PerShot,
        *,
        by: str | None = None,
        critical: bool = False,
        location: PerShot | None = None,
        side: str | None = None,
        save: PerShot | None = None,
        shock: int | None = None,
        bleed: int | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """One shot for each damage, on each target."""
        return self._play(
            c.Hit(), manner, target=target, damage=damage, by=by, critical=critical,
            location=location, side=side, save=save, shock=shock, bleed=bleed,
        )  # fmt: skip

    def save(self, target: str, face: Typed | None = None, **manner: Unpack[Manner]) -> Result:
        """Settles a character's oldest owed save."""
        return self._play(c.Save(), manner, target=target, save=face)

    def tick(
        self,
        span: Typed | None = None,
        *,
        no_rest: bool = False,
        active: Sequence[str] = (),
        care: Sequence[str] = (),
        **manner: Unpack[Manner],
    ) -> Result:
        """Moves the clock on. A bare number is hours."""
        return self._play(c.Tick(), manner, span=span, no_rest=no_rest, active=active, care=care)

    def treat(
        self,
        target: str,
        *,
        injury: str | None = None,
        only_stabilize: bool = False,
        **manner: Unpack[Manner],
    ) -> Result:
        """Stops all bleeding and stabilises; or does only the one thing named."""
        return self._play(
            c.Treat(), manner, target=target, injury=injury, only_stabilize=only_stabilize
        )

    def heal(self, target: str, pools: Numbers, **manner: Unpack[Manner]) -> Result:
        """Restores points to pools."""
        return self._play(c.Heal(), manner, target=target, stats=pools)

    def recover(
        self,
        target: str,
        injury: str,
        *,
        including_permanent: bool = False,
        **manner: Unpack[Manner],
    ) -> Result:
        """Ends an injury's temporary effects, or all of them."""
        return self._play(
            c.Recover(), manner, target=target, injury=injury,
            including_permanent=including_permanent,
        )  # fmt: skip

    def ruling(
        self,
        target: str,
        *,
        location: Typed | None = None,
        crippled: bool = False,
        healed: bool = False,
        penalties: Numbers | None = None,
        abilities: Numbers | None = None,
        conditions: Sequence[str] = (),
        movement: float | str | None = None,
        bleed: int | None = None,
        permanent: bool = False,
        lasts: Typed | None = None,
        dead: bool = False,
        alive: bool = False,
        **manner: Unpack[Manner],
    ) -> Result:
        """An injury of the GM's own design, a death or a reprieve."""
        return self._play(
            c.Ruling(), manner, target=target, location=location, crippled=crippled, healed=healed,
            penalties=penalties, abilities=abilities, conditions=conditions, movement=movement,
            bleed=bleed, permanent=permanent, lasts=lasts, dead=dead, alive=alive,
        )  # fmt: skip

    def roll(
        self,
        dice: str,
        *,
        by: str | None = None,
        roll: Typed | None = None,
        **manner: Unpack[Manner],
    ) -> Result:
        """Any other roll, on the record. `roll` is the total, if the table rolled it."""
        return self._play(c.Roll(), manner, dice=dice, by=by, roll=roll)

    def set_rules(self, options: Numbers, **manner: Unpack[Manner]) -> Result:
        """Sets options of the ruleset from now on."""
        return self._play(c.SetRules(), manner, stats=options)

    def adopt_rules(self, rules: Place, **manner: Unpack[Manner]) -> Result:
        """Changes the ruleset from now on. It is copied into the log."""
        return self._play(c.AdoptRules(), manner, rules=rules)

    def _play(self, blank: c.Command, manner: Manner, **inputs: Unpack[Inputs]) -> Result:
        def work(txn: Transaction, terms: Terms) -> Result:
            if terms.before is None:
                return play(txn, terms, blank, inputs)
            from ledger.actions.corrections import Correction

            return Correction(txn, terms).insert(blank, inputs, terms.before)

        return self._write(work, manner)

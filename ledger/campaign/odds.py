"""Chances. Nothing is rolled and nothing is recorded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ledger.campaign.door import Door
from ledger.inputs.bind import bind
from ledger.inputs.names import Names
from ledger.model.commands import Attack, Hit

if TYPE_CHECKING:
    from ledger.inputs.inputs import Typed
    from ledger.odds.aim import AimOdds
    from ledger.odds.hit import HitOdds


class Odds(Door):
    def hit_odds(
        self,
        target: str,
        damage: Typed,
        *,
        by: str | None = None,
        critical: bool = False,
        location: Typed | None = None,
        side: str | None = None,
        save: Typed | None = None,
        shock: int | None = None,
        bleed: int | None = None,
    ) -> HitOdds:
        """The exact chances that one shot cripples, scars or kills, in all and by location."""
        from ledger.odds.hit import hit_odds

        inputs = {"target": target, "damage": damage, "by": by, "critical": critical}
        inputs |= {"location": location, "side": side, "save": save, "shock": shock, "bleed": bleed}
        with self._store.transaction() as txn:
            world = txn.story.world
            form = bind(0, Hit(), Names(world, world), inputs)
            assert isinstance(form.command, Hit)
            return hit_odds(world, form.command, form.rolls)

    def aim_odds(
        self,
        by: str,
        target: str,
        *,
        damage: Typed | None = None,
        bonus: int = 0,
        defense: int | None = None,
        threat_from: int | None = None,
        critical: bool = True,
        side: str | None = None,
        goal: str | None = None,
    ) -> AimOdds:
        """What each threat increase or called shot costs and gains, with the best marked."""
        from ledger.odds.aim import aim_odds

        inputs = {"by": by, "target": target, "damage": damage, "bonus": bonus, "side": side}
        inputs |= {"defense": defense, "threat_from": threat_from, "critical": critical}
        with self._store.transaction() as txn:
            world = txn.story.world
            attack = bind(0, Attack(), Names(world, world), inputs).command
            assert isinstance(attack, Attack)
            return aim_odds(world, attack, goal)

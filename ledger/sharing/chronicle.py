"""What befell whom in a session, in lines for the group chat."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from ledger.model import outcomes as o
from ledger.model.commands import Hit, Save
from ledger.model.state import Character
from ledger.model.terms import AidTerms, InjuryTerms
from ledger.model.world import World
from ledger.narration.words import SECRET, cure_text, number_name, points_of, signed
from ledger.notation.text import counted, spoken
from ledger.sharing.audience import Audience
from ledger.sharing.cards import urgent_of
from ledger.sharing.chat import inert
from ledger.story.story import Scene, Story
from ledger.views.facts import away_text, phrases_of
from ledger.views.history import Turn, cause_of
from ledger.views.sheet import InjuryView, Sheet, in_order_added, injury_view, sheet_of


class Chronicle:
    """NPCs are told apart from the party, and to the players without a number."""

    def __init__(self, story: Story, audience: Audience) -> None:
        self.story = story
        self.audience = audience
        self.damage: dict[tuple[str, bool], list[int]] = defaultdict(list)
        self.injuries: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
        self._wounded: set[str] = set()
        self._fell: set[str] = set()
        self._lost: Counter[str] = Counter()
        self._of_hits: set[tuple[str, str]] = set()
        self._worst: dict[str, int] = {}
        self.sections: dict[str, list[str]] = {
            title: [] for title in ("Deaths", "Hurt", "New scars", "Aids", "Healed", "Others")
        }

    def name(self, who: str) -> str:
        """Today's, so that one character is never told under two."""
        return f"**{inert(self.story.world.name_of(who))}**"

    def when(self, clock: int) -> str:
        return inert(self.story.world.dates.moment(clock))

    def see(self, scene: Scene, turn: Turn, in_session: bool) -> None:
        change, name, npc = turn.change, self.name(turn.change.who), turn.after.npc
        fates = self.sections["Others" if npc else "Deaths"]
        if in_session and turn.after.status == "dying" != turn.before.status:
            self._fell.add(change.who)
        match change:
            case o.InjuryEnded() | o.PenaltyFaded() if not npc:
                self._ended(scene, turn, change.injury, getattr(change, "by", None), in_session)
            case o.Died():
                cause = change.cause or cause_of(scene, change)
                of = f" ({inert(spoken(cause))})" if cause else ""
                fates.append(f"{name} died on {self.when(turn.clock)}{of}")
            case o.StatusChanged() if turn.before.status == "dead":
                fates.append(f"{name} was brought back to life")
            case o.Aided(aid=AidTerms()) if not npc:
                shown = self._shown(turn.after, change.injury)
                self.sections["Aids"].append(f"{name}: {inert(f'{shown.aid}, for {shown.title}')}")
            case o.Injured(injury=injury) if not injury.backstory and not injury.is_a_state:
                if in_session or not injury.course:
                    self._injured(scene, turn, injury)
            case _ if not in_session:
                pass
            case o.ShotLanded() if change.harm and turn.before.status != "dead":
                self.damage[change.who, npc].append(change.harm)
            case o.LeftToTheTable(how="takes") if not npc:
                self.injuries.setdefault((change.who, npc), Counter())
            case o.Damaged() | o.Spent() | o.Bled() if not npc and (lost := _loss(scene, change)):
                self.injuries.setdefault((change.who, npc), Counter())
                self._lost[change.who] += lost
            case o.Staged() if not npc:
                self._staged(turn, change)

    def close(self, world: World) -> None:
        for who, npc in self.damage | self.injuries:
            character, hits = world.find(who), self.damage.get((who, npc), [])
            known = self.audience.gm or not npc
            if character is None or (not known and character.status == "dead"):
                continue
            taken = f"took {sum(hits)} from {counted(len(hits), 'hit')}"
            counts = self.injuries.get((who, npc), Counter())
            befell = "was hurt" if hits or who in self._wounded or not counts else "was afflicted"
            opening = f"{self.name(who)} {taken if hits and known else befell}"
            apart = {t: n for t, n in counts.items() if hits and (who, t) not in self._of_hits}
            told = opening + _listed(": ", counts - Counter(apart)) + _listed(". Also: ", apart)
            if lost := self._lost[who] * (not npc):
                told += (
                    f". Lost {inert(points_of(lost, world.rules.life))}{' besides' * bool(hits)}"
                )
            told += ". Was left dying" * (who in self._fell and not npc)
            self.sections["Others" if npc else "Hurt"].append(told)
        self.sections["The party now"] = [
            f"{self.name(each.id)}: {self._standing(self.audience.shown(sheet_of(world, each)))}"
            for each in in_order_added(self.story, world.board.values())
            if not each.npc
        ]

    def _injured(self, scene: Scene, turn: Turn, injury: InjuryTerms) -> None:
        """An injury that was given before the session is told too, since giving one begins none."""
        who, npc = turn.change.who, turn.after.npc
        shown = self._shown(turn.after, injury.id)
        scar = shown.for_good and not npc
        told = _described(shown, shown.temporary, None if scar else shown.story)
        self.injuries[who, npc][told] += 1
        if isinstance(scene.play.command, Hit | Save):
            self._of_hits.add((who, told))
        self._wounded.update(() if injury.course else [who])
        if scar:
            bare = None if "scar" in shown.title.lower() else "a scar"
            told = _described(shown, shown.permanent or bare, shown.story)
            self.sections["New scars"].append(f"{self.name(who)}: {told}")

    def _staged(self, turn: Turn, change: o.Staged) -> None:
        """Of an affliction's stages in one session, the worst is told."""
        shown, told = self._shown(turn.after, change.injury), self.injuries[change.who, False]
        title = _described(shown, None, None)
        if change.stage > (worst := self._worst.get(change.injury, 0)):
            told -= Counter([f"{title}, up to stage {worst}" if worst else title])
            told[f"{title}, up to stage {change.stage}"] += 1
            self._worst[change.injury] = change.stage
        if change.left:
            left = _described(shown, shown.permanent or "a scar", None)
            self.sections["New scars"].append(f"{self.name(change.who)}: {left}")

    def _shown(self, character: Character, which: str) -> InjuryView:
        injury = character.injury(which)
        assert injury
        view = injury_view(replace(injury, shown=()), 0)
        view.secret = self.story.world.hides(injury)
        return self.audience.shown(view, character.npc)

    def _ended(
        self, scene: Scene, turn: Turn, which: str, by: str | None, in_session: bool
    ) -> None:
        was, left = turn.before.injury(which), turn.after.injury(which)
        long_ago = was and was.backstory and which.startswith(f"{scene.entry.action}.")
        if not was or was.is_a_state or long_ago or (left and left.healing):
            return
        if left and left.severed:
            return
        shown = self._shown(turn.before, which)
        what = shown.title if shown.name or shown.location else shown.temporary or shown.permanent
        if by or (shown.for_good and not left):
            what = f"{what}, {cure_text(shown.lost, by)}"
        if was.course and not in_session:  # They may have caught it again since.
            what = f"{what}, before the session"
        self.sections["Healed"].append(
            f"{self.name(turn.change.who)}: {inert(what or 'an injury')}"
        )

    def _standing(self, sheet: Sheet) -> str:
        if sheet.status == "dead":
            return "dead"
        facts = [] if sheet.status == "ok" else [sheet.status]
        facts += (
            f"{number_name(key).replace('_', ' ')} {pool.current}/{pool.max}"
            for key, pool in sheet.pools.items()
            if "." not in key or pool.current < pool.max
        )
        lasting = replace(sheet, conditions=[c for c in sheet.conditions if c not in sheet.given])
        facts += [*signed(sheet.penalties), *phrases_of(lasting)]
        facts += away_text(sheet, self.story.world.dates)
        healing = (each for each in sheet.injuries if each.healing and each.kind != "state")
        facts += dict.fromkeys(
            each.name + SECRET * bool(each.secret) for each in healing if each.name
        )
        told = "; ".join([", ".join(facts) or "well", *urgent_of(sheet, self.story.world.dates)])
        return inert(told)


def _loss(scene: Scene, change: o.Damaged | o.Spent | o.Bled) -> int:
    """To the life pool."""
    losses = change.losses if isinstance(change, o.Damaged) else {change.pool: change.amount}
    return losses.get(scene.world.rules.life, 0)


def _listed(opening: str, counts: dict[str, int]) -> str:
    told = "; ".join(f"{text} ({n} times)" if n > 1 else text for text, n in counts.items())
    return told and opening + told


def _described(injury: InjuryView, effects: str | None, story: str | None) -> str:
    title = injury.title if injury.name or injury.location else "an injury"
    effects = ", ".join(filter(None, [effects, "secret" if injury.secret else None]))
    told = f"{title} ({effects})".replace(") (", ", ") if effects else title
    return inert(f"{told}: {story}" if story else told)

"""The one way in, for the command line and for other programs.

Each method imports what only it needs, because start-up is most of what a command costs.
"""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, Unpack

from ledger.actions import conversation, disputes, proposals, sessions, undo
from ledger.actions.plan import Request
from ledger.actions.unit_of_work import UnitOfWork
from ledger.inputs.names import Names, resolve
from ledger.notation.receipts import Receipt
from ledger.notation.text import as_note
from ledger.store.database import Database
from ledger.story.lookup import moment
from ledger.views.sheet import Board, Sheet, board_of, sheet_of

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping, Sequence
    from datetime import date

    from ledger.actions.conversation import Ask, Confirm, WriteOptions
    from ledger.actions.posting import News, Posted
    from ledger.actions.proposals import Proposal
    from ledger.audit.verdict import Verdict
    from ledger.inputs.form import Several, Typed
    from ledger.notation.calendar import Dates
    from ledger.notation.files import Place
    from ledger.odds.aim import AimOdds
    from ledger.odds.hit import HitOdds
    from ledger.odds.survival import SurvivalOdds
    from ledger.sharing.recap import Recap
    from ledger.store.log import Progress
    from ledger.story.bookkeeping import Dispute
    from ledger.views.dice_tally import Tally
    from ledger.views.history import Lifetime
    from ledger.views.log import Action, SessionSummary
    from ledger.views.results import Result
    from ledger.views.rulebook import RulesView
    from ledger.views.trace import Trace
    from ledger.views.vocabulary import Vocabulary
    from ledger.views.why import Explanation

    Numbers = Mapping[str, Typed]
    CarryOut = Callable[[UnitOfWork, Request, bool, Confirm | None, Ask | None], Result]


class Campaign:
    """One campaign's log. It holds no connection between calls, so there is nothing to close."""

    def __init__(self, work: UnitOfWork, carry_out: CarryOut = conversation.carry_out) -> None:
        self._work = work
        self._carry_out = carry_out

    # Opening

    @classmethod
    def open(cls, db: Place | None = None, *, progress: Progress | None = None) -> Self:
        """Opens a file or a `postgresql://` URL: else INJURY_LEDGER_DB, else ./campaign.db."""
        campaign = cls(UnitOfWork(Database(db, progress), progress))
        with campaign._work.tables():
            return campaign

    @classmethod
    def create(
        cls,
        db: Place | None = None,
        *,
        rules: Place,
        title: str | None = None,
        options: Mapping[str, object] | None = None,
        note: str | None = None,
    ) -> Self:
        """Starts a campaign under a built-in ruleset or a ruleset file. Nothing is overwritten."""
        sessions.start_campaign(Database(db), title, rules, options or {}, note)
        return cls.open(db)

    @classmethod
    def from_export(
        cls,
        export: Place,
        db: Place | None = None,
        *,
        anyway: bool = False,
        replace: bool = False,
        warn: Callable[[str], object] | None = None,
        progress: Progress | None = None,
        parallel: bool = False,
    ) -> Self:
        """Verifies an export or a backup, and makes a new campaign of it.

        With `replace`, a file that is already at `db` is set aside. `warn` hears what went
        unchecked. `parallel` is as for `verify`.
        """
        from ledger.actions.transfer import import_export, import_in_place

        take_in = import_in_place if replace else import_export
        for warning in take_in(Database(db, progress), export, anyway, progress, parallel):
            if warn:
                warn(warning)
        return cls.open(db, progress=progress)

    @property
    def location(self) -> str:
        """The path, or the URL without its password."""
        return self._work.database.server.label

    @property
    def events(self) -> int:
        """How long the log is. It grows with every write, so it tells when to look again."""
        with self._work.transaction() as txn:
            return txn.story.tip.seq

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside the `with` lands together or not at all. Other writers wait."""
        with self._work.hold():
            yield

    # Any action, by its name

    def perform(
        self, verb: str, inputs: Mapping[str, Any], **options: Unpack[WriteOptions]
    ) -> Result:
        """Any action or correction, given its method's name and arguments."""
        if stray := options.keys() - conversation.WriteOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {stray.pop()!r}")
        rolls = {"rolls": options["rolls"]} if options.get("rolls") is not None else {}
        request = Request(
            verb,
            {**inputs, **rolls},
            options.get("note"),
            options.get("before"),
            options.get("entered_by"),
            salt=options.get("salt"),
            commitment=options.get("commitment"),
            end_of=options.get("end_of"),
        )
        dry_run, confirm, ask = options.get("dry_run"), options.get("confirm"), options.get("ask")
        return self._carry_out(self._work, request, bool(dry_run), confirm, ask)

    def propose(
        self,
        verb: str,
        inputs: Mapping[str, Any],
        *,
        answers: Mapping[str, Typed] | None = None,
        note: str | None = None,
        before: int | None = None,
        end_of: int | None = None,
        entered_by: str | None = None,
    ) -> Proposal:
        """What `perform` would change, and the dice that it still needs. Nothing is rolled."""
        typed = {purpose: str(answer).lower() for purpose, answer in (answers or {}).items()}
        request = Request(verb, dict(inputs), note, before, entered_by, typed, end_of=end_of)
        with self._work.transaction() as txn:
            return proposals.propose(txn, request)

    def commit(self, proposal: Proposal) -> Result:
        """Records a proposal, unless the log has grown since it was made."""
        with self._work.transaction(write=True) as txn:
            return proposals.commit(txn, proposal)

    def _play(self, verb: str, options: WriteOptions, /, **inputs: object) -> Result:
        return self.perform(verb, inputs, **options)

    # Actions

    def add(
        self,
        name: str | None = None,
        stats: Numbers | None = None,
        *,
        npc: bool = False,
        count: int | None = None,
        roster: Place | None = None,
        secret: bool = False,
        like: str | None = None,
        roll_hp: bool = False,
        file: Place | None = None,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Puts a character on the board; or `count` numbered ones; or everyone in a roster. Those
        who are `like` a monster or an earlier character are NPCs, with the same numbers. A `file`
        is a character's own, or a Foundry actor."""
        return self._play(
            "add", how, name=name, stats=stats, npc=npc or None, count=count, roster=roster,
            secret=secret, like=like, roll_hp=roll_hp, file=file,
        )  # fmt: skip

    def edit(
        self,
        target: str,
        stats: Numbers | None = None,
        *,
        name: str | None = None,
        npc: bool | None = None,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Changes a character's stats or name from now on."""
        return self._play("edit", how, target=target, stats=stats, name=name, npc=npc)

    def dismiss(self, *target: str, npcs: bool = False, **how: Unpack[WriteOptions]) -> Result:
        """Takes characters off the board, where time does not touch them."""
        return self._play("dismiss", how, target=target, npcs=npcs)

    def recall(
        self, target: str | Sequence[str], *, rested: bool = False, **how: Unpack[WriteOptions]
    ) -> Result:
        """Brings dismissed characters back."""
        return self._play("recall", how, target=target, rested=rested)

    def aim(
        self,
        target: str,
        *,
        threat: int | None = None,
        location: str | None = None,
        side: str | None = None,
        body: str | None = None,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Records an aim or a called shot. `target` is the character who aims."""
        return self._play(
            "aim", how, target=target, threat=threat, location=location, side=side, body=body
        )

    def miss(self, target: str, **how: Unpack[WriteOptions]) -> Result:
        """Records that a character missed, which spends their aim."""
        return self._play("miss", how, target=target)

    def attack(
        self,
        by: str,
        target: str,
        *,
        bonus: int = 0,
        roll: Typed | None = None,
        defense: int | None = None,
        threat_from: int | None = None,
        damage: Several | None = None,
        critical: bool = False,
        location: Several | None = None,
        side: str | None = None,
        save: Several | None = None,
        save_bonus: int | None = None,
        armour: int | None = None,
        type: str | None = None,
        pool: str | None = None,
        against: int | None = None,
        nonlethal: bool = False,
        bypass: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """The roll to hit; with `damage`, also the hit."""
        return self._play(
            "attack", how, by=by, target=target, bonus=bonus, roll=roll, defense=defense,
            threat_from=threat_from, damage=damage, critical=critical, location=location,
            side=side, save=save, save_bonus=save_bonus, armour=armour, type=type, pool=pool,
            against=against, nonlethal=nonlethal, bypass=bypass,
        )  # fmt: skip

    def hit(
        self,
        target: str | Sequence[str],
        damage: Several,
        *,
        by: str | None = None,
        critical: bool = False,
        location: Several | None = None,
        side: str | None = None,
        save: Several | None = None,
        save_bonus: int | None = None,
        armour: int | None = None,
        type: str | None = None,
        pool: str | None = None,
        against: int | None = None,
        half: str | Sequence[str] = (),
        shock: int | None = None,
        bleed: int | None = None,
        nonlethal: bool = False,
        bypass: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """One shot for each damage, on each target."""
        return self._play(
            "hit", how, target=target, damage=damage, by=by, critical=critical, location=location,
            side=side, save=save, save_bonus=save_bonus, armour=armour, half=half, shock=shock,
            bleed=bleed, type=type, pool=pool, against=against, nonlethal=nonlethal, bypass=bypass,
        )  # fmt: skip

    def save(
        self, target: str, face: Typed | None = None, *, bonus: int = 0, **how: Unpack[WriteOptions]
    ) -> Result:
        """Makes a character's oldest owed save, now."""
        return self._play("save", how, target=target, face=face, bonus=bonus)

    def roll(
        self,
        dice: str,
        *,
        by: str | None = None,
        roll: Typed | None = None,
        secret: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Any other roll, on the record. `roll` is the total, if the table rolled it."""
        return self._play("roll", how, dice=dice, by=by, roll=roll, secret=secret)

    def tick(
        self,
        span: Typed | None = None,
        *,
        until: str | None = None,
        no_rest: bool = False,
        active: Sequence[str] = (),
        care: Sequence[str] = (),
        only: str | Sequence[str] = (),
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Moves the clock on, or `only` some characters' own. A bare number is hours."""
        return self._play(
            "tick", how, span=span, until=until, no_rest=no_rest, active=active, care=care,
            only=only,
        )  # fmt: skip

    def turn(self, target: str, **how: Unpack[WriteOptions]) -> Result:
        """A round passes for one character."""
        return self._play("turn", how, target=target)

    def rest(
        self, kind: str, *target: str, apart: bool = False, **how: Unpack[WriteOptions]
    ) -> Result:
        """A rest that the ruleset names. Those named, or else everyone, gain by it."""
        return self._play("rest", how, kind=kind, target=target, apart=apart)

    def condition(
        self,
        target: str | Sequence[str],
        word: str,
        *,
        lasts: Typed | None = None,
        end: bool = False,
        secret: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Gives a passing state, or ends one."""
        return self._play(
            "condition", how, target=target, word=word, lasts=lasts, end=end, secret=secret
        )

    def treat(
        self,
        target: str,
        *,
        injury: str | None = None,
        only_stabilize: bool = False,
        treatment: str | None = None,
        location: str | None = None,
        details: Numbers | None = None,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Stops all bleeding and stabilises; or does only the one thing named."""
        return self._play(
            "treat",
            how,
            target=target,
            injury=injury,
            only_stabilize=only_stabilize,
            treatment=treatment,
            location=location,
            details=details,
        )

    def call(
        self, target: str, rule: str, details: Numbers | None = None, **how: Unpack[WriteOptions]
    ) -> Result:
        """Applies a rule that waits for the GM's word. `details` are its inputs."""
        return self._play("call", how, target=target, rule=rule, details=details)

    def heal(
        self, target: str | Sequence[str], pools: Numbers | Typed, **how: Unpack[WriteOptions]
    ) -> Result:
        """Restores points to pools; or, given only an amount, to the usual one. Several targets
        regain the same."""
        return self._play("heal", how, target=target, pools=pools)

    def recover(
        self,
        target: str,
        injury: str,
        *,
        including_permanent: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Ends an injury's temporary effects, or all of them."""
        return self._play(
            "recover", how, target=target, injury=injury, including_permanent=including_permanent
        )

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
        lost: bool = False,
        fatal_in: Typed | None = None,
        name: str | None = None,
        story: str | None = None,
        ago: Typed | None = None,
        because: Typed | None = None,
        cured_by: str | None = None,
        secret: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """An injury of the GM's own design, a death or a reprieve."""
        return self._play(
            "ruling", how, target=target, location=location, crippled=crippled, healed=healed,
            penalties=penalties, abilities=abilities, conditions=conditions, movement=movement,
            bleed=bleed, permanent=permanent, lasts=lasts, dead=dead, alive=alive, lost=lost,
            fatal_in=fatal_in, name=name, story=story, ago=ago, because=because, cured_by=cured_by,
            secret=secret,
        )  # fmt: skip

    def injure(
        self,
        target: str,
        *,
        table: str | None = None,
        roll: Typed | None = None,
        row: str | None = None,
        modifier: int = 0,
        location: str | None = None,
        story: str | None = None,
        ago: Typed | None = None,
        secret: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Rolls on an injury table, or picks one of its rows."""
        return self._play(
            "injure", how, target=target, table=table, roll=roll, row=row, modifier=modifier,
            location=location, story=story, ago=ago, secret=secret,
        )  # fmt: skip

    def afflict(
        self,
        target: str,
        affliction: str,
        *,
        dc: int | None = None,
        stage: int | None = None,
        critical: bool = False,
        story: str | None = None,
        secret: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Gives a disease, a poison or a curse from the ruleset."""
        return self._play(
            "afflict", how, target=target, affliction=affliction, dc=dc, stage=stage,
            critical=critical, story=story, secret=secret,
        )  # fmt: skip

    def reveal(self, *target: str | int, **how: Unpack[WriteOptions]) -> Result:
        """Shows the players a secret action or injury, by its id; or hidden NPCs, from now on."""
        return self._play("reveal", how, target=target)

    def aid(
        self,
        target: str,
        injury: str,
        text: str | None = None,
        *,
        offsets: Numbers | None = None,
        movement: float | str | None = None,
        remove: bool = False,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Fits a prosthetic or a splint to an injury, or takes it away."""
        return self._play(
            "aid", how, target=target, injury=injury, text=text, offsets=offsets,
            movement=movement, remove=remove,
        )  # fmt: skip

    def set_calendar(
        self, calendar: Place, today: str | None = None, **how: Unpack[WriteOptions]
    ) -> Result:
        """Names the days by "gregorian", or by a calendar's file."""
        return self._play("set_calendar", how, calendar=calendar, today=today)

    def set_rules(self, options: Numbers, **how: Unpack[WriteOptions]) -> Result:
        """Sets options of the ruleset from now on."""
        return self._play("set_rules", how, options=options)

    def adopt_rules(self, rules: Place, **how: Unpack[WriteOptions]) -> Result:
        """Changes the ruleset from now on. It is copied into the log."""
        return self._play("adopt_rules", how, rules=rules)

    # Corrections

    def settle(
        self,
        target: str,
        total: Typed | None = None,
        *,
        owed: str | None = None,
        bonus: int | None = None,
        **how: Unpack[WriteOptions],
    ) -> Result:
        """Supplies a character's oldest owed roll, or that one, in the action that owed it."""
        return self._play("settle", how, target=target, total=total, owed=owed, bonus=bonus)

    def amend(
        self,
        action: int | str,
        *,
        unset: Sequence[str] = (),
        note: str | None = None,
        entered_by: str | None = None,
        dry_run: bool = False,
        confirm: Confirm | None = None,
        ask: Ask | None = None,
        **inputs: object,
    ) -> Result:
        """Changes an earlier action's inputs, or with "4.2" one shot's, and recomputes the rest."""
        inputs |= {"action": action, "unset": unset}
        return self.perform(
            "amend",
            inputs,
            note=note,
            entered_by=entered_by,
            dry_run=dry_run,
            confirm=confirm,
            ask=ask,
        )

    def void(
        self, *actions: int, session: int | None = None, **how: Unpack[WriteOptions]
    ) -> Result:
        """Strikes earlier actions, or a session's, and keeps later play."""
        return self._play("void", how, actions=actions, session=session)

    def restore(
        self, *actions: int, session: int | None = None, **how: Unpack[WriteOptions]
    ) -> Result:
        """Puts void actions back."""
        return self._play("restore", how, actions=actions, session=session)

    def undo(
        self, steps: int = 1, *, last_session: bool = False, note: str | None = None
    ) -> Result:
        """Takes back the latest actions and corrections, or the whole latest session."""
        with self._work.transaction(write=True) as txn:
            return undo.undo(txn, steps, last_session, as_note(note))

    def redo(self, steps: int = 1, *, note: str | None = None) -> Result:
        """Reverses `undo`, until something new is done."""
        with self._work.transaction(write=True) as txn:
            return undo.redo(txn, steps, as_note(note))

    # Bookkeeping

    def start_session(
        self, title: str | None = None, *, number: int | None = None, note: str | None = None
    ) -> Result:
        """Opens a session, and commits to the seed of its dice."""
        with self._work.transaction(write=True) as txn:
            return sessions.start(txn, title, number, as_note(note))

    def add_word(self, word: str, *, note: str | None = None) -> Result:
        """Mixes a player's word into the open session's dice, before their first roll."""
        with self._work.transaction(write=True) as txn:
            return sessions.add_word(txn, word, as_note(note))

    def end_session(self, *, note: str | None = None) -> Result:
        """Closes the session, reveals its seed and gives its receipt."""
        with self._work.transaction(write=True) as txn:
            return sessions.end(txn, as_note(note))

    def dispute(self, action: int, note: str) -> Result:
        """Marks an action as contested."""
        with self._work.transaction(write=True) as txn:
            return disputes.dispute(txn, action, note)

    def resolve(self, action: int, note: str | None = None, *, answer: str | None = None) -> Result:
        """Records how a dispute ended. The players can read the `answer`, but not the `note`."""
        with self._work.transaction(write=True) as txn:
            return disputes.resolve(txn, action, note, answer)

    # Views

    def sheet(
        self,
        name: str,
        *,
        at: int | None = None,
        session: int | None = None,
        as_played: bool = False,
    ) -> Sheet:
        """One character: now, just after an action, or at a session's end."""
        with self._work.transaction() as txn:
            world = moment(txn.story, at, session, as_played).world
            return sheet_of(world, Names(world, txn.story.world).one(name))

    def status(
        self,
        *,
        everyone: bool = False,
        at: int | None = None,
        session: int | None = None,
        as_played: bool = False,
    ) -> Board:
        """The whole board; with `everyone`, the dismissed too."""
        with self._work.transaction() as txn:
            return board_of(*moment(txn.story, at, session, as_played), everyone)

    def history(self, name: str) -> Lifetime:
        """Every injury of a lifetime, healed ones too."""
        from ledger.views.history import lifetime_of

        with self._work.transaction() as txn:
            return lifetime_of(txn.story, resolve(txn.story.world, name))

    def log(
        self,
        *,
        session: int | None = None,
        character: str | None = None,
        since: date | str | None = None,
        everything: bool = False,
        find: str | None = None,
    ) -> list[Action]:
        """The story's actions; with `everything`, the undone, the void and bookkeeping too.

        With `find`, those that have that text in a name, an injury, a story or a note.
        """
        from ledger.views.log import actions_of

        with self._work.transaction() as txn:
            who = None if character is None else resolve(txn.story.world, character).id
            return actions_of(txn.tables, txn.story, session, who, since, everything, find)

    def replay(self, session: int | None = None) -> list[Action]:
        """A session's actions, by default the latest's."""
        with self._work.transaction() as txn:
            number = txn.story.book.session(session).number
        return self.log(session=number)

    def sessions(self) -> list[SessionSummary]:
        """Every session, oldest first, with its receipt."""
        from ledger.views.log import sessions_of

        with self._work.transaction() as txn:
            return sessions_of(txn.tables, txn.story)

    def receipt(self) -> str:
        """A receipt for the log as it stands."""
        with self._work.transaction() as txn:
            return str(Receipt(txn.story.campaign, txn.story.tip.seq, txn.story.tip.hash))

    def why(self, action: int) -> Explanation:
        """An action's dice, table rows, arithmetic, consequences, revisions and disputes."""
        from ledger.views.why import explain

        with self._work.transaction() as txn:
            return explain(txn.tables, txn.story, action)

    def trace(self, name: str) -> Trace:
        """Each number on a sheet, with the actions that made it."""
        from ledger.views.trace import trace

        with self._work.transaction() as txn:
            return trace(txn.story, resolve(txn.story.world, name))

    def disputes(self) -> list[Dispute]:
        """Every dispute, open or resolved."""
        from copy import deepcopy

        with self._work.transaction() as txn:
            return deepcopy(txn.story.book.disputes)

    def dice(self, *, session: int | None = None) -> Tally:
        """What the dice have shown, and every roll that was taken back."""
        from ledger.views.dice_tally import tally

        with self._work.transaction() as txn:
            return tally(txn.tables, txn.story, session)

    def rules(self) -> RulesView:
        """The rules now in force."""
        from ledger.views.rulebook import view_of

        with self._work.transaction() as txn:
            return view_of(txn.story.world.rules)

    def dates(self) -> Dates:
        """The campaign's calendar, if it has one, and the words for any reading of its clock."""
        with self._work.transaction() as txn:
            return txn.story.world.dates

    def recap(self, session: int | None = None, *, gm: bool = False) -> Recap:
        """A session, by default the latest, as Markdown in parts that fit a chat message."""
        from ledger.sharing.recap import recap

        with self._work.transaction() as txn:
            return recap(txn.tables, txn.story, session, gm)

    def report(self, path: Place, *, gm: bool = False, overwrite: bool = False) -> None:
        """Writes one HTML page for the players; with `gm`, NPCs and notes are on it too."""
        from ledger.sharing.report import write_report

        with self._work.transaction() as txn:
            write_report(txn.tables, txn.story, path, gm, overwrite)

    def post(self, what: News, session: int | None = None) -> Posted:
        """Sends Discord the "recap", the "receipt" or the "commitment", as the players may see it.

        After a failure, the same call sends the parts that did not go.
        """
        from ledger.actions.posting import post

        return post(self._work, what, session)

    def post_is_unfinished(self, what: News) -> bool:
        """Whether the last try to post that failed. It is refused if there is nowhere to post."""
        from ledger.actions.posting import is_unfinished

        return is_unfinished(self._work, what)

    def vocabulary(self) -> Vocabulary:
        """The names, parts, sides, stats and options that can be typed now, for completion."""
        from ledger.views.vocabulary import vocabulary_of

        with self._work.transaction() as txn:
            return vocabulary_of(txn.story.world)

    def rules_toml(self) -> str:
        """The rules now in force, as a ruleset file."""
        from ledger.rules.to_toml import to_toml

        with self._work.transaction() as txn:
            return to_toml(txn.story.world.rules)

    # Odds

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
        save_bonus: int | None = None,
        armour: int | None = None,
        type: str | None = None,
        pool: str | None = None,
        against: int | None = None,
        nonlethal: bool = False,
        bypass: bool = False,
    ) -> HitOdds:
        """The exact chances that one shot cripples, scars or kills, in all and by location."""
        from ledger.inputs.bind import bind
        from ledger.model.commands import Hit
        from ledger.odds.hit import hit_odds

        inputs = {"target": target, "damage": damage, "by": by, "critical": critical}
        inputs |= {"location": location, "side": side, "save": save, "shock": shock, "bleed": bleed}
        inputs |= {"save_bonus": save_bonus, "armour": armour, "nonlethal": nonlethal}
        inputs |= {"type": type, "pool": pool, "against": against, "bypass": bypass}
        with self._work.transaction() as txn:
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
        from ledger.inputs.bind import bind
        from ledger.model.commands import Attack
        from ledger.odds.aim import aim_odds

        inputs = {"by": by, "target": target, "damage": damage, "bonus": bonus, "side": side}
        inputs |= {"defense": defense, "threat_from": threat_from, "critical": critical}
        with self._work.transaction() as txn:
            world = txn.story.world
            attack = bind(0, Attack(), Names(world, world), inputs).command
            assert isinstance(attack, Attack)
            return aim_odds(world, attack, goal)

    def survival_odds(self, target: str) -> SurvivalOdds:
        """The exact chance that a dying character lives, if nobody helps."""
        from ledger.odds.survival import survival_odds

        with self._work.transaction() as txn:
            world = txn.story.world
            return survival_odds(world, resolve(world, target).id)

    # Keeping

    def rebuild(self) -> int:
        """Checks the chain, and makes every cache again. Returns how many events it read."""
        with self._work.transaction(write=True, afresh=True) as txn:
            return txn.story.tip.seq

    def verify(
        self,
        receipts: Sequence[str] = (),
        *,
        commitments: Sequence[str] = (),
        slips: Sequence[Place] = (),
        salts: Sequence[str] = (),
        parallel: bool = False,
    ) -> Verdict:
        """Checks the chain, seeds, dice, outcomes and caches, and whatever players have kept.

        With `parallel`, a second Python process takes part of a long log. The verdict is the same.
        """
        from ledger.audit.kept import read_kept
        from ledger.audit.verify import verify_campaign

        shared = self._work.database.server.location if parallel else None
        with self._work.tables() as tables:
            kept = read_kept(receipts, commitments, slips, salts)
            return verify_campaign(tables, kept, self._work.progress, shared)

    @staticmethod
    def verify_export(
        export: Place,
        receipts: Sequence[str] = (),
        *,
        commitments: Sequence[str] = (),
        slips: Sequence[Place] = (),
        salts: Sequence[str] = (),
        progress: Progress | None = None,
        parallel: bool = False,
    ) -> Verdict:
        """The same checks on an export, with no database at hand."""
        from ledger.audit.helper import helping
        from ledger.audit.kept import read_kept
        from ledger.audit.verify import verify_log
        from ledger.store.exports import open_export

        shared = str(export) if parallel else None
        with open_export(export) as source, helping(source, shared) as helper:
            kept = read_kept(receipts, commitments, slips, salts)
            return verify_log(source, kept, progress, helper=helper)[0]

    @property
    def holds_secrets(self) -> bool:
        """Whether anything was ever kept from the players. An export or a backup has it all."""
        from ledger.actions.transfer import holds_secrets

        with self._work.tables() as tables:
            return holds_secrets(tables)

    def export(self, path: Place, *, overwrite: bool = False) -> int:
        """Writes the whole log as JSON Lines. Returns how many events it wrote."""
        from ledger.actions.transfer import export

        with self._work.tables() as tables:
            return export(tables, path, overwrite, self._work.progress)

    def export_character(
        self, name: str, path: Place, *, gm: bool = False, overwrite: bool = False
    ) -> None:
        """Writes one character's file, which `add` takes. With `gm`, it has notes and secrets."""
        from ledger.notation.saving import save_text
        from ledger.sharing.departure import character_text

        with self._work.transaction() as txn:
            text = character_text(txn.story, resolve(txn.story.world, name), gm)
        save_text(path, text, overwrite)

    def backup(self, path: Place, *, overwrite: bool = False) -> int:
        """Writes a consistent SQLite copy. Returns how many events it holds."""
        from ledger.actions.transfer import backup

        with self._work.tables() as tables:
            live = self._work.database.server.path
            return backup(tables, live, path, overwrite, self._work.progress)

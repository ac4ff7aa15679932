// Written by tests/browser_types.py, from the types of the server's routes.

export interface Gets {
  "openapi.json": { sent: {  }; answer: Record<string, unknown> };
  "events": { sent: {  }; answer: never };
  "status": { sent: { all?: boolean; at?: number | null; session?: number | null; }; answer: Board };
  "sheet/{name}": { sent: { name: string; at?: number | null; session?: number | null; }; answer: Sheet };
  "history/{name}": { sent: { name: string; }; answer: Lifetime };
  "log": { sent: { session?: number | null; character?: string | null; since?: string | null; all?: boolean; find?: string | null; }; answer: Actions };
  "why/{action}": { sent: { action: number; }; answer: Explanation };
  "screen": { sent: {  }; answer: Screen | NoScreen };
  "version": { sent: {  }; answer: Version };
  "step": { sent: { at: number; as_played?: boolean; }; answer: StoryStep };
  "character/{name}": { sent: { name: string; reach?: number; }; answer: CharacterRecord };
  "story": { sent: { at?: number | null; find?: string | null; who?: string | null; }; answer: StoryPage };
  "timeline": { sent: {  }; answer: Timeline };
  "correction_form": { sent: { action?: number | null; shot?: number | null; verb?: string | null; before?: number | null; end_of?: number | null; }; answer: CorrectionForm };
  "holds": { sent: { receipt?: string; }; answer: Holds };
  "games": { sent: {  }; answer: Games };
  "forms": { sent: {  }; answer: Forms };
  "notices": { sent: { since: number; }; answer: Notices };
  "party": { sent: {  }; answer: Party };
  "campaign": { sent: {  }; answer: Keeping };
  "designs": { sent: {  }; answer: Designs };
  "disputes": { sent: {  }; answer: Disputes };
  "recap": { sent: { session?: number | null; }; answer: Recap };
  "invitations": { sent: {  }; answer: Invitations };
  "download/{what}": { sent: { what: string; }; answer: never };
  "character_file": { sent: { name: string; gm?: boolean; }; answer: CharacterText };
}
export interface Posts {
  "add": { sent: AddRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "edit": { sent: EditRequest | PlayersEdit; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "dismiss": { sent: DismissRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "recall": { sent: RecallRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "aim": { sent: AimRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "attack": { sent: AttackRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "miss": { sent: MissRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "hit": { sent: HitRequest | PlayersHit; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "save": { sent: SaveRequest | PlayersRoll; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "roll": { sent: RollRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "tick": { sent: TickRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "turn": { sent: TurnRequest | PlayersTurn; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "rest": { sent: RestRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "condition": { sent: ConditionRequest | PlayersCondition; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "treat": { sent: TreatRequest | PlayersTreat; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "call": { sent: CallRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "heal": { sent: HealRequest | PlayersHeal; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "recover": { sent: RecoverRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "ruling": { sent: RulingRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "injure": { sent: InjureRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "afflict": { sent: AfflictRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "reveal": { sent: RevealRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "aid": { sent: AidRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "set_calendar": { sent: SetCalendarRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "set_rules": { sent: SetRulesRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "adopt_rules": { sent: AdoptRulesRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "amend": { sent: AmendRequest; answer: Answer | Preview | ConsentAsked | DieAsked };
  "void": { sent: Choosing; answer: Answer | Preview | ConsentAsked | DieAsked };
  "restore": { sent: Choosing; answer: Answer | Preview | ConsentAsked | DieAsked };
  "settle": { sent: Settling | PlayersRoll; answer: Answer | Preview | PlayersAnswer | ConsentAsked | DieAsked };
  "undo": { sent: Undoing | TakingBack; answer: Answer | PlayersAnswer | ConsentAsked | DieAsked };
  "redo": { sent: Redoing; answer: Answer | ConsentAsked | DieAsked };
  "start_session": { sent: StartingSession; answer: Answer | ConsentAsked | DieAsked };
  "add_word": { sent: GivingWord | PlayersWord; answer: Answer | PlayersAnswer | ConsentAsked | DieAsked };
  "end_session": { sent: EndingSession; answer: Answer | ConsentAsked | DieAsked };
  "dispute": { sent: Disputing | PlayersDispute; answer: Answer | PlayersAnswer | ConsentAsked | DieAsked };
  "resolve": { sent: Resolving; answer: Answer | ConsentAsked | DieAsked };
  "join": { sent: Nothing; answer: Joined };
  "init": { sent: NewCampaign; answer: Begun };
  "revoke": { sent: Revoking; answer: Done };
  "upload": { sent: Upload; answer: Answer | ConsentAsked | DieAsked };
  "design": { sent: Designing; answer: Answer | ConsentAsked | DieAsked };
  "read_table": { sent: Upload; answer: TableRead | ConsentAsked | DieAsked };
  "read_arrival": { sent: Arrival; answer: ArrivalRead | ConsentAsked | DieAsked };
  "arrive": { sent: Arrival; answer: Answer | ConsentAsked | DieAsked };
  "post": { sent: ToPost; answer: Sent };
  "webhook": { sent: Webhook; answer: Done };
  "reckon": { sent: ToReckon; answer: Reckoning };
  "foresee": { sent: ToForesee; answer: Foreseen };
  "hand": { sent: HandingOver; answer: Done };
  "command": { sent: Line; answer: Printed | ConsentAsked | DieAsked };
}
export interface Writing { note?: string | null; yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; replies?: Array<[string, string | number]> | null; review?: boolean | null; expect?: number | null; }
export interface Action { action: number; kind: string; session: number | null; state: string; at: string; clock: number | null; summary: string; text: Array<string>; note: string | null; corrected: boolean; disputed: boolean; entered_by: string | null; recomputed: boolean; }
export interface Actions { actions: Array<Action>; }
export interface AddRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; name?: string | number | null; stats?: Record<string, string | number | boolean | null> | null; npc?: boolean | null; count?: string | number | null; roster?: string | number | null; file?: string | number | null; like?: string | number | null; roll_hp?: boolean | null; secret?: boolean | null; }
export interface AdoptRulesRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; rules?: string | number | null; }
export interface AfflictRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; affliction?: string | number | null; dc?: string | number | null; stage?: string | number | null; critical?: boolean | null; story?: string | number | null; secret?: boolean | null; }
export interface AidRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; injury?: string | number | null; text?: string | number | null; offsets?: Record<string, string | number | boolean | null> | null; movement?: string | number | null; remove?: boolean | null; }
export interface AimRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; threat?: string | number | null; location?: string | number | null; side?: string | number | null; body?: string | number | null; }
export interface AmendRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; action: number | string; unset?: string | Array<string> | null; name?: string | number | null; stats?: Record<string, string | number | boolean | null> | string | number | null; npc?: boolean | null; count?: string | number | null; roster?: string | number | null; file?: string | number | null; like?: string | number | null; roll_hp?: boolean | null; secret?: boolean | null; target?: string | number | Array<string | number | null> | null; npcs?: boolean | null; rested?: boolean | null; threat?: string | number | null; location?: string | number | Array<string | number | null> | null; side?: string | number | null; body?: string | number | null; by?: string | number | Array<string | number | null> | null; bonus?: string | number | null; roll?: string | number | null; defense?: string | number | null; threat_from?: string | number | null; damage?: string | number | Array<string | number | null> | null; critical?: boolean | null; save?: string | number | Array<string | number | null> | null; save_bonus?: string | number | null; armour?: string | number | null; type?: string | number | null; pool?: string | number | null; against?: string | number | null; nonlethal?: boolean | null; bypass?: boolean | null; half?: string | number | Array<string | number | null> | null; shock?: string | number | null; bleed?: string | number | null; face?: string | number | null; dice?: string | number | null; span?: string | number | null; only?: string | number | Array<string | number | null> | null; until?: string | number | null; no_rest?: boolean | null; active?: string | number | Array<string | number | null> | null; care?: string | number | Array<string | number | null> | null; kind?: string | number | null; apart?: boolean | null; word?: string | number | null; lasts?: string | number | null; end?: boolean | null; injury?: string | number | null; only_stabilize?: boolean | null; treatment?: string | number | null; details?: Record<string, string | number | boolean | null> | null; rule?: string | number | null; pools?: Record<string, string | number | boolean | null> | string | number | null; including_permanent?: boolean | null; crippled?: boolean | null; healed?: boolean | null; penalties?: Record<string, string | number | boolean | null> | null; abilities?: Record<string, string | number | boolean | null> | null; conditions?: string | number | Array<string | number | null> | null; movement?: string | number | null; permanent?: boolean | null; lost?: boolean | null; fatal_in?: string | number | null; cured_by?: string | number | null; story?: string | number | null; ago?: string | number | null; because?: string | number | null; dead?: boolean | null; alive?: boolean | null; table?: string | number | null; row?: string | number | null; modifier?: string | number | null; affliction?: string | number | null; dc?: string | number | null; stage?: string | number | null; text?: string | number | null; offsets?: Record<string, string | number | boolean | null> | null; remove?: boolean | null; calendar?: string | number | null; today?: string | number | null; options?: Record<string, string | number | boolean | null> | null; rules?: string | number | null; }
export interface Answer { action: number | null; at_once?: Array<string>; attack?: AttackResult | null; changed?: Array<number>; clock?: number | null; commitment: string | null; dice?: Array<Die>; hits?: Array<ShotResult>; injuries: Array<InjuryGiven>; injury?: string | null; kind: string; lapsed?: Array<number>; receipt?: string | null; redone?: Array<number>; save?: SaveResult | null; seed?: string | null; session: number | null; text: Array<string>; to_hit?: number | null; total?: number | null; undone?: Array<number>; unknown?: Unknown; warnings: Array<string>; }
export interface Arrival extends Writing { name: string; data: string; kind: "calendar" | "characters"; called?: string | null; stats?: Record<string, string | number | boolean | null>; count?: string | number | null; secret?: boolean | null; today?: string | null; }
export interface ArrivalRead { fields: Array<Field>; lines: Array<string>; messages: Array<string>; problem: string | null; }
export interface AttackRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; by?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; bonus?: string | number | null; roll?: string | number | null; defense?: string | number | null; threat_from?: string | number | null; damage?: string | number | Array<string | number | null> | null; critical?: boolean | null; location?: string | number | Array<string | number | null> | null; side?: string | number | null; save?: string | number | Array<string | number | null> | null; save_bonus?: string | number | null; armour?: string | number | null; type?: string | number | null; pool?: string | number | null; against?: string | number | null; nonlethal?: boolean | null; bypass?: boolean | null; }
export interface AttackResult { roll: number | null; total: number | null; threat_from: number; result: string | null; }
export interface Bar { label: string; current: number; most: number; tone: "away" | "bad" | "good" | "hurt" | "ill" | "plain" | "scar"; filled: number; extra: number; extra_label: string; extra_filled: number; }
export interface Begun { action: number; kind: string; text: Array<string>; }
export interface Board { title: string; clock: number; session: number | null; characters: Array<Sheet>; date: Record<string, number> | null; }
export interface CallRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; rule?: string | number | null; details?: Record<string, string | number | boolean | null> | null; }
export interface Card { name: string; npc: boolean; dismissed: boolean; badge: string; human: boolean; marks: Array<[string, string]>; elsewhere: Array<[string, string]>; urgent: Array<string>; pools: Array<[string, number, number]>; penalties: Array<string> | null; lasting: Array<string>; facts: Array<string>; fatal: Array<Entry>; passing: Array<Entry>; permanent: Array<Entry>; }
export interface Cause { actions: Array<number>; text: string; }
export interface Changed { facts: Array<FactChange>; name: string; }
export interface Character { id: string; card: Card; tile: Tile; body: string; owed: Array<Owed>; conditions: Array<string>; elsewhere: boolean; hidden: boolean; wait: Record<string, string> | null; secret_conditions: Record<string, string>; aiming: boolean; lacks: Array<string>; short_of: Array<string>; urgent: Array<Offer>; treatments: Array<Offer>; injuries: Array<InjuryCare>; values: Record<string, string>; }
export interface CharacterRecord { record: Array<Entry>; figures: Array<Figure>; further: number | null; }
export interface CharacterText { file: string; text: string; }
export interface Chip { text: string; tone: "away" | "bad" | "good" | "hurt" | "ill" | "plain" | "scar"; secret: boolean; }
export interface Choice { value: string; words: string; about: string; }
export interface Choosing extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; actions?: Array<number> | null; session?: number | null; }
export interface ConditionRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; word?: string | number | null; lasts?: string | number | null; end?: boolean | null; secret?: boolean | null; }
export interface ConsentAsked { action: number | null; asked: 409; at_once?: Array<string>; attack?: AttackResult | null; changed?: Array<number>; changes: Array<Changed>; clock?: number | null; commitment: string | null; dice?: Array<Die>; hint: string | null; hits?: Array<ShotResult>; injuries: Array<InjuryGiven>; injury?: string | null; kind: string; lapsed?: Array<number>; meanwhile: Array<string>; message: string; position: number; proposal: string; receipt?: string | null; redone?: Array<number>; save?: SaveResult | null; seed?: string | null; session: number | null; shown: Shown | null; text: Array<string>; to_hit?: number | null; total?: number | null; undone?: Array<number>; unknown?: Unknown; warnings: Array<string>; }
export interface Consequence { action: number; text: string; }
export interface CorrectionForm { when: string; fields: Array<Field>; deed: string; values: Record<string, string>; injuries: Record<string, Array<Choice>>; shots: Array<Choice>; }
export interface Death { action: number; session: number | null; clock: number; overruled: boolean; cause: string | null; revived_at: number | null; revived_by: string | null; story: string | null; note: string | null; npc: boolean; campaign: string | null; }
export interface Design { name: string; stages: Array<StageDesign>; kind: string; onset: string | null; most: string | null; target: string | number | null; modifier: string | null; die: string; cured_by: Array<string>; note: string; }
export interface Designed { name: string; lines: Array<string>; stages: number; values: Record<string, string> | null; }
export interface Designing extends Writing { design?: Design | null; replaces?: string | null; }
export interface Designs { afflictions: Array<Designed>; fields: Array<Field>; of_a_stage: Array<Field>; most_stages: number; }
export interface Die { sides: number; face: number; }
export interface DieAsked { answered: number; asked: 409; die: WantedRoll; for_a_player: boolean; hint: string | null; meanwhile: Array<string>; message: string; position: number; question: string; wants: string; }
export interface DieOwed { purpose: string; dice: string | null; what: string; position: number | null; }
export interface DieRolled { purpose: string; dice: string; total: number; faces: Array<number>; source: string; used: boolean; what: string; position: number | null; salt: string | null; }
export interface DieWanted { purpose: string; label: string; wants: string; was: number | null; new: boolean; }
export interface DismissRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; npcs?: boolean | null; }
export interface Dispute { action: number; note: string; opened: string; resolution: string | null; resolved: string | null; answer: string | null; by: string | null; closed_in: number | null; }
export interface Disputes { disputes: Array<Dispute>; }
export interface Disputing extends Writing { action: number; }
export interface Done { ok: boolean; }
export interface EditRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; stats?: Record<string, string | number | boolean | null> | null; name?: string | number | null; npc?: boolean | null; }
export interface EndingSession extends Writing { backup?: boolean | null; }
export interface Entry { title: string; aside: string; lines: Array<string>; actions: Array<number>; secret: string; ill: boolean; }
export interface Explanation { action: number; kind: string; state: string; session: number | null; at: string; command: string; note: string | null; disputes: Array<Dispute>; clock: number | null; characters: Array<string>; dice: Array<DieRolled>; modifiers: Array<Modifier>; rows: Array<RowView>; outcome: Array<string>; led_to: Array<Consequence>; revisions: Array<Revised>; owed: Array<DieOwed>; entered_by: string | null; }
export interface FactChange { rank: number; what: string; was: string | null; now: string | null; known: boolean; }
export interface Field { name: string; label: string; control: "cards" | "character" | "characters" | "choice" | "die" | "entries" | "injury" | "list" | "losses" | "number" | "pairs" | "search" | "shots" | "span" | "switch" | "text" | "ticks" | "types"; help: string; alias: string; required: boolean; group: string; choices: Array<Choice>; other: string; value: string; only_with: string; }
export interface Figure { what: string; value: string; causes: Array<Cause>; }
export interface Foreseen { position: number; meanwhile: Array<string>; ready: boolean; waiting: boolean; dice: Array<DieWanted> | null; others: string; answers: Record<string, string>; proposal: string; shown: Shown | null; problem: Problem | null; }
export interface Forms { rules: string; verbs: Record<string, VerbForm>; takes_hits: boolean; types: Array<string>; heals: Array<Healing>; spans: Array<Choice>; rests: Array<Choice>; regions: Record<string, Record<string, string>>; writers: Array<string>; conditions: Array<string>; elsewhere: Choice | null; quick: Array<Choice>; lacks: Record<string, Array<string>>; }
export interface Game { name: string; title: string; about: string; asks: Array<Field>; elsewhere: Field | null; }
export interface Games { games: Array<Game>; dice: Field; players_enter: Field; }
export interface GivingWord extends Writing { word: string; }
export interface HandingOver { owed: string; }
export interface Happening { action: number; text: Array<string>; played: boolean; entered_by: string | null; secret: boolean; to_reveal: boolean; }
export interface HealRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; pools?: Record<string, string | number | boolean | null> | string | number | null; }
export interface Healing { name: string; label: string; by_part: boolean; }
export interface HeldAim { to_hit: number; threat: number; location: string | null; }
export interface HitRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; damage?: string | number | Array<string | number | null> | null; by?: string | number | Array<string | number | null> | null; critical?: boolean | null; location?: string | number | Array<string | number | null> | null; side?: string | number | null; save?: string | number | Array<string | number | null> | null; save_bonus?: string | number | null; armour?: string | number | null; type?: string | number | null; pool?: string | number | null; against?: string | number | null; nonlethal?: boolean | null; bypass?: boolean | null; half?: string | number | Array<string | number | null> | null; shock?: string | number | null; bleed?: string | number | null; }
export interface Holds { holds: boolean; }
export interface InjureRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; table?: string | number | null; roll?: string | number | null; row?: string | number | null; modifier?: string | number | null; location?: string | number | null; story?: string | number | null; ago?: string | number | null; secret?: boolean | null; }
export interface InjuryCare { id: string; action: number; title: string; line: string; offers: Array<Offer>; scopes: Array<Choice>; secret: boolean; }
export interface InjuryGiven { id: string; name: string | null; }
export interface InjuryView { id: string; location: string | null; kind: string; penalties: Record<string, number>; permanent_penalties: Record<string, number>; bleeding: number | null; temporary: string | null; permanent: string | null; heals_at: number | null; name: string | null; description: string | null; story: string | null; since: number; healing: boolean; for_good: boolean; lost: boolean; lost_parts: Array<string>; fatal_at: number | null; aid: string | null; cured_by: Array<string>; unrolled: string | null; by_the_rules: boolean | null; lingering?: boolean | null; stage: number | null; stages: number | null; next: string | null; next_at: number | null; secret: boolean; left_at: number | null; awaits: string | null; }
export interface Invitation { id: string; name: string; link: string; code: string; stray: boolean; }
export interface Invitations { invitations: Array<Invitation>; local: boolean; }
export interface Joined { role: "gm" | "nobody" | "player" | "table"; me: string; }
export interface Keeping { sessions: Array<SessionSummary>; game: string; about: string; credit: string; options: Array<string>; tables: Array<ShownTable>; has_calendar: boolean; backups: Array<string> | null; backups_kept: number; webhook: "saved" | "variable" | null; }
export interface Lane { id: string; name: string; stays: Array<Stretch>; spans: Array<Span>; }
export interface Level { current: number; max: number; }
export interface Lifetime { name: string; injuries: Array<PastInjury>; hits: Array<PastHit>; deaths: Array<Death>; }
export interface Line extends Writing { line: string; }
export interface MissRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; }
export interface Modifier { to: string; amount: number; source: string; }
export interface Needed { id: string; action: number; title: string; name: string; dice: string; wants: string; cause: string; offered: number | null; hope: string; terms: Array<string>; fatal: Array<number>; }
export interface NewCampaign { rules: string; title?: string; dice?: string; options?: Record<string, string | number | boolean | null>; }
export interface NoScreen { role: "gm" | "nobody" | "player" | "table"; me: string; started: boolean; version: string; }
export interface Nothing {  }
export interface Notice { id: number; action: number; title: string; text: Array<string>; of_a_roll: boolean; salt: [number, string] | null; }
export interface Notices { notices: Array<Notice>; upto: number; }
export interface Offer { name: string; verb: string; inputs: Record<string, string | boolean>; aside: string; about: string; needs_part: boolean; likely_part: string; asks: boolean; }
export interface Owed { id: string; action: number; name: string; what: string; dice: string | null; wants: string; theirs: boolean; now: boolean; late: boolean; offered: number | null; player: string | null; phone: boolean; }
export interface OwedView { action: number; roll: string; dice: string | null; what: string; id: string; }
export interface Own { needed: Needed | null; more: number; rolled: Worked | null; latest: Happening | null; take_back: boolean; now: string; enters: boolean; treatments: Array<Offer>; turn: string; lacks: Array<string>; short_of: Array<string>; values: Record<string, string>; }
export interface Pair { name: string; before: Seen | null; after: Seen | null; known: boolean; verdicts: Array<Chip>; facts: Array<FactChange>; show_it: boolean; }
export interface Party { members: Array<Seen>; foes: Array<Seen>; }
export interface PastAid { text: string; fitted_at: number; removed_at: number | null; }
export interface PastHit { id: string; location: string; session: number | null; clock: number; damage: number | null; saved: boolean | null; note: string | null; npc: boolean; campaign: string | null; }
export interface PastInjury { id: string; location: string | null; kind: string; session: number | null; began_at: number; temporary: string | null; permanent: string | null; state: string; healed_at: number | null; note: string | null; name: string | null; description: string | null; story: string | null; for_good: boolean; lost: boolean; backstory: boolean; cured_at: number | null; cured_by: string | null; aids: Array<PastAid>; npc: boolean; worst_stage: number | null; secret: boolean; campaign: string | null; }
export interface Pips { label: string; count: number; most: number; tone: "away" | "bad" | "good" | "hurt" | "ill" | "plain" | "scar"; }
export interface PlayersAnswer { action: number | null; dice: Array<Die>; kind: string; session: number | null; text: Array<string>; total: number | null; warnings: Array<string>; }
export interface PlayersCondition { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; word?: string | number | null; lasts?: string | number | null; end?: boolean | null; }
export interface PlayersDispute { action: number; note: string; }
export interface PlayersEdit { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; stats?: Record<string, string | number | boolean | null> | null; }
export interface PlayersHeal { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; pools?: Record<string, string | number | boolean | null> | string | number | null; }
export interface PlayersHit { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; damage?: string | number | Array<string | number | null> | null; critical?: boolean | null; location?: string | number | Array<string | number | null> | null; side?: string | number | null; save?: string | number | Array<string | number | null> | null; save_bonus?: string | number | null; armour?: string | number | null; type?: string | number | null; pool?: string | number | null; against?: string | number | null; nonlethal?: boolean | null; half?: string | number | Array<string | number | null> | null; shock?: string | number | null; bleed?: string | number | null; }
export interface PlayersRoll { target?: string | null; total?: string | number | null; face?: string | number | null; salt?: string | null; commitment?: string | null; owed?: string | null; yes?: boolean | null; }
export interface PlayersTreat { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; treatment?: string | number | null; location?: string | number | null; details?: Record<string, string | number | boolean | null> | null; }
export interface PlayersTurn { yes?: boolean | null; proposal?: string | null; position?: number | null; answers?: Record<string, string | number> | null; rolls?: string | number | Array<string | number | null> | null; target?: string | number | Array<string | number | null> | null; }
export interface PlayersWord { word: string; }
export interface Preview { action: number | null; at_once?: Array<string>; attack?: AttackResult | null; changed?: Array<number>; changes: Array<Changed>; clock?: number | null; commitment: string | null; dice?: Array<Die>; hits?: Array<ShotResult>; injuries: Array<InjuryGiven>; injury?: string | null; kind: string; lapsed?: Array<number>; meanwhile: Array<string>; position: number; proposal: string; receipt?: string | null; redone?: Array<number>; save?: SaveResult | null; seed?: string | null; session: number | null; text: Array<string>; to_hit?: number | null; total?: number | null; undone?: Array<number>; unknown?: Unknown; warnings: Array<string>; }
export interface Printed { text: Array<string>; }
export interface Problem { cause?: "bad-value" | "conflict" | "declined" | "missing" | "not-allowed" | "not-in-these-rules" | "rule-failed" | "stale" | "unknown-name"; hint: string | null; input?: string | null; key?: string; message: string; }
export interface Reason { what: string; number: string; result: string; }
export interface RecallRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; rested?: boolean | null; }
export interface Recap { session: number; parts: Array<string>; }
export interface Reckoning { lines: Array<string>; }
export interface RecoverRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; injury?: string | number | null; including_permanent?: boolean | null; }
export interface Redoing extends Writing { steps?: number; }
export interface Resolving extends Writing { action: number; answer?: string | null; }
export interface RestRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; kind?: string | number | null; target?: string | number | Array<string | number | null> | null; apart?: boolean | null; }
export interface RevealRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; }
export interface Revised { action: number; at: string; kind: string; text: Array<string>; note: string | null; }
export interface Revoking { id: string; }
export interface RollRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; dice?: string | number | null; by?: string | number | Array<string | number | null> | null; roll?: string | number | null; secret?: boolean | null; }
export interface RowView { low: number | null; high: number | null; label: string; part: string; effects: string; note: string | null; }
export interface RulingRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; location?: string | number | null; crippled?: boolean | null; healed?: boolean | null; penalties?: Record<string, string | number | boolean | null> | null; abilities?: Record<string, string | number | boolean | null> | null; conditions?: string | number | Array<string | number | null> | null; movement?: string | number | null; bleed?: string | number | null; permanent?: boolean | null; lasts?: string | number | null; lost?: boolean | null; fatal_in?: string | number | null; cured_by?: string | number | null; name?: string | number | null; story?: string | number | null; ago?: string | number | null; because?: string | number | null; dead?: boolean | null; alive?: boolean | null; secret?: boolean | null; }
export interface SaveRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | null; face?: string | number | null; bonus?: string | number | null; }
export interface SaveResult { dc: number; roll: number | null; total: number | null; passed: boolean | null; critical_failure: boolean | null; }
export interface Screen { role: "gm" | "nobody" | "player" | "table"; me: string; started: boolean; version: string; title: string; rules: string; now: string; events: number; campaign: string; receipt: string; engine: number; session: number | null; commitment: string | null; words: Array<string>; takes_words: boolean; characters: Array<Character>; undo: Step | null; redo: Step | null; latest: Array<Happening>; disputes: Array<Dispute>; own: Own | null; }
export interface Seen { id: string; card: Card; tile: Tile; }
export interface Sent { text: Array<string>; }
export interface SessionShown { number: number; latest: boolean; struck: Array<number>; }
export interface SessionSummary { session: number; title: string | null; started: string; open: boolean; commitment: string; receipt: string | null; words: Array<string>; abandoned: boolean; later_commitments: Array<string>; }
export interface SetCalendarRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; calendar?: string | number | null; today?: string | number | null; }
export interface SetRulesRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; options?: Record<string, string | number | boolean | null> | null; }
export interface Settling extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target: string; total?: string | number | null; owed?: string | null; bonus?: number | null; }
export interface Sheet { name: string; id: string; npc: boolean; dismissed: boolean; clock: number; status: string; died_at: number | null; body: string; stats: Record<string, number>; armour: Record<string, number>; pools: Record<string, Level>; penalties: Record<string, number>; permanent_penalties: Record<string, number>; abilities: Record<string, number>; movement: number | null; bleeding: number | null; collapses_at: number | null; dies_at: number | null; conditions: Array<string>; useless: Array<string>; aim: HeldAim | null; owed: Array<OwedView>; injuries: Array<InjuryView>; counters: Record<string, number>; lists: Record<string, Array<string>>; timers: Array<TimerView>; shock: number | null; ahead: number; given: Record<string, number | null>; needs_a_cure?: boolean | null; elsewhere?: boolean | null; secret: boolean; given_in_secret: Record<string, string>; also_in_secret: Array<string>; lowered: Record<string, number>; }
export interface ShotResult { target: string; damage: number | null; location: string | null; wounds: number; destroyed: boolean; shock: number; bleeding: number; shock_factor: number | null; bleed_factor: number | null; at_once: Array<string>; injury: string | null; save: SaveResult | null; losses: Record<string, number>; }
export interface Shown { told: Array<string>; warnings: Array<string>; unknown: Array<string>; pairs: Array<Pair>; others: string; on_the_way: Array<Turnabout>; besides: Array<string>; }
export interface ShownRow { roll: string; name: string; effects: string; }
export interface ShownTable { name: string; die: string; when: string; injuries: boolean; rows: Array<ShownRow>; }
export interface Span { start: number; end: number | null; id: string; action: number; kind: "affliction" | "death" | "injury" | "scar"; label: string; about: string; state: string; ended_by: number | null; stages: Array<[number, number]>; secret: boolean; }
export interface StageDesign { lasts: string | null; penalties: Record<string, string | number | boolean | null>; conditions: Array<string>; damage: string | number | null; type: string | null; movement: string | number | null; unconscious: boolean; leaves: Array<string>; dies: boolean; note: string; }
export interface StartingSession extends Writing { title?: string | null; number?: number | null; }
export interface Step { action: number; text: string; }
export interface StoryLine { action: number; position: number; session: number | null; text: string; tags: Array<string>; struck: boolean; as_corrected: boolean; as_played: boolean; counted_as: [string, string] | null; secret: boolean; }
export interface StoryPage { lines: Array<StoryLine>; session: SessionShown | null; earlier: number | null; later: number | null; topic: string | null; }
export interface StoryStep { action: number; position: number; when: string; characters: Array<Seen>; involved: Array<string>; state: string; headline: string; deed: string; caveat: string; reasons: Array<Reason>; text: Array<string>; note: string | null; led_to: Array<Consequence>; revisions: Array<string>; disputes: Array<Dispute>; rolls: Array<Worked>; entered_by: string | null; secret: boolean; to_reveal: Array<number>; }
export interface Stretch { start: number; end: number | null; }
export interface TableRead { fields: Array<Field>; table: ShownTable | null; place: string; messages: Array<string>; problem: string | null; }
export interface TakingBack { expect?: number | null; answers?: Record<string, string | number> | null; }
export interface TickRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; span?: string | number | null; only?: string | number | Array<string | number | null> | null; until?: string | number | null; no_rest?: boolean | null; active?: string | number | Array<string | number | null> | null; care?: string | number | Array<string | number | null> | null; }
export interface Tile { status: string; bars: Array<Bar>; parts: Array<Bar>; pips: Array<Pips>; alerts: Array<string>; chips: Array<Chip>; }
export interface Timeline { sessions: Array<[number, string, number]>; lanes: Array<Lane>; }
export interface TimerView { name: string; part: string | null; due_at: number; resting: boolean; }
export interface ToForesee { verb: string; request: Record<string, unknown>; since: number; dice?: Record<string, string>; others?: "later" | "roll" | null; }
export interface ToPost { what: "commitment" | "recap" | "receipt"; session?: number | null; }
export interface ToReckon { hit: Record<string, unknown>; }
export interface TreatRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; injury?: string | number | null; only_stabilize?: boolean | null; treatment?: string | number | null; location?: string | number | null; details?: Record<string, string | number | boolean | null> | null; }
export interface TurnRequest extends Writing { entered_by?: string | null; dry_run?: boolean | null; rolls?: string | number | Array<string | number | null> | null; before?: number | null; end_of?: number | null; salt?: string | null; commitment?: string | null; target?: string | number | Array<string | number | null> | null; }
export interface Turnabout { rank: number; action: number; session: number | null; deed: string; text: string; }
export interface Undoing extends Writing { steps?: number; last_session?: boolean | null; }
export interface Unknown { dice: Array<string>; could_kill: Array<string>; could_maim: Array<string>; tried_all: boolean; text: Array<string>; }
export interface Upload extends Writing { name: string; data: string; kind?: "injuries" | "locations"; table?: number; die?: string | number | null; columns?: Record<string, string>; replaces?: string | null; when?: Array<"critical" | "down">; foes?: boolean; }
export interface VerbForm { title: string; help: string; inputs: Array<Field>; }
export interface Version { version: string; }
export interface WantedRoll { purpose: string; dice: string; question: string; by_ledger: boolean; about: string | null; roller: string | null; for_a_player: boolean; }
export interface Webhook { address?: string | null; }
export interface Worked { id: string; action: number; name: string; roller: string | null; whose: string; dice: string; roll: number; source: string; salt: string | null; added: Array<[string, number]>; total: number; against: Array<[string, number]>; target: number | null; upshot: string; waits: boolean; using: Array<[string, number]>; }

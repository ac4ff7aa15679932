// The player's slip: what this phone saw and asked for. docs/formats.md describes it.
import { get, post, randomWord, Refusal, saveFile, storage } from "./api.js";
import { current, heardOf } from "./current.js";
import { button } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */
/** One that is `sending` has had no answer yet. One that is `spent` cannot be asked for again.
 * @typedef {{session: number, salt: string, dice: string, what: string, commitment: string, owed: string,
 *   total?: number, refused?: boolean, told?: string, sending?: boolean, spent?: boolean}} Roll */
/**
 * @typedef {object} Kept
 * @property {2} slip
 * @property {string} campaign
 * @property {string} character
 * @property {string} name
 * @property {number} begins
 * @property {[number, number][]} watching
 * @property {{session: number, commitment: string, engine: number}[]} sessions
 * @property {{session: number, word: string}[]} words
 * @property {{session: number, word: string}[]} elsewhere
 * @property {Roll[]} rolls
 * @property {string[]} receipts
 */

const [MOST_RECEIPTS, SALT_LENGTH, ASLEEP] = [8_000, 12, 5_000];

/** The log's length when this page last saw it, if it has been awake and in touch ever since. @type {number | null} */
let watchedTo = null;
let awakeAt = Date.now();

function checkAwake() {
  if (document.hidden || current.trouble || Date.now() - awakeAt > ASLEEP) watchedTo = null;
  awakeAt = Date.now();
}
setInterval(checkAwake, 500);
document.addEventListener("visibilitychange", checkAwake);

/** @param {string} name */
const stored = (name) => JSON.parse(storage().getItem(name) ?? "{}");
const slipNames = () => Object.keys(storage()).filter((name) => name.startsWith("slip-") && !name.endsWith("-broken")).sort();

export class Slip {
  /** @param {Screen} screen */
  constructor({ campaign, me, events, characters }) {
    this.name = `slip-${campaign}-${me}`;
    this.whose = characters.find(({ id }) => id === me)?.card.name;
    /** @type {Kept} */
    this.blank = { slip: 2, campaign, character: me, name: "", begins: events, watching: [], sessions: [], words: [], elsewhere: [], rolls: [], receipts: [] };
  }

  /** It is read afresh each time, since another tab may have added to it. One of format 1 began at its first receipt. @returns {Kept} */
  read() {
    const kept = stored(this.name);
    const begins = kept.begins ?? Number(kept.receipts?.[0]?.split("-")[1] ?? this.blank.begins);
    return { ...structuredClone(this.blank), ...kept, slip: 2, begins, characters: undefined };
  }

  /** @param {(kept: Kept) => unknown} change */
  write(change) {
    const kept = this.read();
    change(kept);
    storage().setItem(this.name, JSON.stringify({ ...kept, name: this.whose ?? kept.name }));
  }

  /** @param {number} events The log's length, as it has just been seen. */
  watch(events) {
    checkAwake();
    const from = watchedTo;
    this.write(({ watching }) => {
      const last = watching.at(-1);
      if (last && from !== null && last[0] <= from && from <= last[1] && from <= events) last[1] = Math.max(last[1], events);
      else watching.splice(watching.length - Number(Boolean(last) && last?.[0] === last?.[1]), 1, [events, events]);
    });
    watchedTo = events;
  }

  /**
   * Whether the log still holds the last thing that was seen. If not, that receipt is kept too.
   * @param {Screen} screen
   */
  async see({ session, commitment, engine, receipt }) {
    const last = this.read().receipts.at(-1);
    const holds = !last || last === receipt || (await get("holds", { receipt: last })).holds;
    this.write(({ sessions, receipts }) => {
      const known = sessions.some((each) => each.commitment === commitment && each.engine === engine);
      if (session && commitment && !known) sessions.push({ session, commitment, engine });
      if (receipts.at(-1) !== receipt) receipts.push(receipt);
      // A later receipt covers an earlier one, unless the log was rewritten between them.
      if (receipts.length > MOST_RECEIPTS && !this.isBroken()) receipts.splice(1, 1);
    });
    if (!holds) storage().setItem(`${this.name}-broken`, "yes");
    return holds;
  }

  isBroken() {
    return storage().getItem(`${this.name}-broken`) !== null;
  }

  /**
   * What was asked for this owed roll before, under the same seed. Asking again gives the same total.
   * @param {Screen} screen
   * @param {import("./routes.js").Needed} needed
   */
  earlier({ commitment }, { id, dice }) {
    return this.read().rolls.find((each) => each.owed === id && each.commitment === commitment && each.dice === dice && !each.refused && !each.spent);
  }

  /**
   * The request is written down before it is sent, and one with no answer is sent again unchanged.
   * @param {Screen} screen
   * @param {import("./routes.js").Needed} needed
   * @param {string} [ownSalt]
   */
  roll(screen, needed, ownSalt) {
    const [earlier, salt] = [this.earlier(screen, needed), ownSalt?.trim().split(/\s+/).join(" ") || randomWord().slice(0, SALT_LENGTH)];
    const roll = earlier ?? { session: screen.session ?? 0, salt, dice: needed.dice, what: needed.name, commitment: screen.commitment ?? "", owed: needed.id };
    if (!earlier) this.write(({ rolls }) => rolls.push(roll));
    return this.send(roll);
  }

  /** @param {Roll} roll */
  async send({ salt, commitment, owed, total }) {
    /** @param {Partial<Roll>} news */
    const note = (news) => this.write(({ rolls }) => Object.assign(rolls.filter((each) => each.salt === salt && each.owed === owed).pop() ?? {}, news));
    note({ sending: true });
    try {
      const [answer, version] = await post("settle", { salt, commitment, owed });
      note({ total: total ?? /** @type {import("./routes.js").PlayersAnswer} */ (answer).total ?? undefined });
      await heardOf(version);
      note({ sending: undefined });
    } catch (error) {
      if (error instanceof Refusal && [403, 422].includes(error.status)) note({ sending: undefined, [total === undefined ? "refused" : "spent"]: true, told: error.body.message });
      throw error;
    }
  }

  unanswered() {
    return this.read().rolls.filter((each) => each.sending || (each.total === undefined && !each.refused));
  }

  save() {
    return download(this.read());
  }
}

/** @param {Kept} kept */
const download = (kept) => saveFile(`${kept.name || "my"}-slip.json`, new Blob([JSON.stringify(kept)], { type: "application/json" }));

/** The characters of a campaign whose links have been opened in this browser. @param {string} campaign @returns {string[]} */
export const charactersHeld = (campaign) => slipNames().map(stored).filter((kept) => kept.campaign === campaign).map((kept) => kept.character);

/** One for each slip in this browser, so that revoking a key does not take a player's evidence away. */
export const slipButtons = () => slipNames().map((name, index) => {
  const whose = stored(name).name;
  return button(whose ? `Save ${whose}'s slip` : `Save my slip ${index + 1}`, () => download(stored(name)));
});

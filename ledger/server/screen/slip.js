// The player's slip: what this phone saw and asked for. docs/formats.md describes it.
import { get, post, randomWord, Refusal, saveFile } from "./api.js";
import { GIVEN_UP, intend } from "./intention.js";
import { button } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */
/** @typedef {{session: number, salt: string, dice: string, what: string, commitment: string, owed: string, total?: number, refused?: boolean}} Roll */
/**
 * @typedef {object} Kept
 * @property {1} slip
 * @property {string} campaign
 * @property {string[]} characters
 * @property {{session: number, commitment: string, engine: number}[]} sessions
 * @property {{session: number, word: string}[]} words
 * @property {Roll[]} rolls
 * @property {string[]} receipts
 */

const MOST_RECEIPTS = 8_000;

export class Slip {
  /** @param {Screen} screen */
  constructor({ campaign, me }) {
    this.name = `slip-${campaign}-${me}`;
    /** @type {Kept} */
    this.blank = { slip: 1, campaign, characters: [me], sessions: [], words: [], rolls: [], receipts: [] };
  }

  /** It is read afresh each time, since another tab may have added to it. @returns {Kept} */
  read() {
    return JSON.parse(localStorage.getItem(this.name) ?? JSON.stringify(this.blank));
  }

  /** @param {(kept: Kept) => unknown} change */
  write(change) {
    const kept = this.read();
    change(kept);
    localStorage.setItem(this.name, JSON.stringify(kept));
  }

  /**
   * If the log no longer holds the last thing that was seen, that receipt is kept too.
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
    if (!holds) localStorage.setItem(`${this.name}-broken`, "yes");
  }

  isBroken() {
    return localStorage.getItem(`${this.name}-broken`) !== null;
  }

  /**
   * The request is written down before it is sent, and one with no answer is sent again unchanged.
   * @param {Screen} screen
   * @param {import("./routes.js").Owed} owed
   * @param {string} [ownSalt]
   */
  roll({ session, commitment }, { id, dice, what }, ownSalt) {
    if (!session || !commitment) throw new Error("No session is open, so the ledger cannot roll. Type your own die.");
    const earlier = this.read().rolls.find((each) => each.owed === id && each.commitment === commitment && each.dice === dice && !each.refused);
    const roll = earlier ?? { session, salt: ownSalt?.split(/\s+/).join(" ") || randomWord(), dice: dice ?? "", what, commitment, owed: id };
    if (!earlier) this.write(({ rolls }) => rolls.push(roll));
    return this.send(roll, intend("settle", `Your roll: ${what}`));
  }

  /**
   * @param {Roll} roll
   * @param {ReturnType<typeof intend<"settle">>} deliver By default it does not trouble the player if no answer comes.
   */
  async send({ salt, commitment, owed }, deliver = async (sent) => (await post("settle", sent))[0]) {
    /** @param {Partial<Roll>} news */
    const note = (news) => this.write(({ rolls }) => Object.assign(rolls.filter((each) => each.salt === salt && each.owed === owed).pop() ?? {}, news));
    try {
      const answer = /** @type {import("./routes.js").PlayersAnswer | typeof GIVEN_UP} */ (await deliver({ salt, commitment, owed }));
      if (answer !== GIVEN_UP) note({ total: answer.total ?? undefined });
      return answer;
    } catch (error) {
      if (error instanceof Refusal && [403, 422].includes(error.status)) note({ refused: true });
      throw error;
    }
  }

  unanswered() {
    return this.read().rolls.filter((each) => each.total === undefined && !each.refused);
  }

  /** @param {string} name */
  save(name) {
    download(name, JSON.stringify(this.read()));
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
const download = (name, text) => saveFile(`${name}-slip.json`, new Blob([text], { type: "application/json" }));

/** One for each slip in this browser, so that revoking a key does not take a player's evidence away. */
export function slipButtons() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith("slip-") && !name.endsWith("-broken"));
  return names.map((name, index) =>
    button(`Save my slip${index ? ` ${index + 1}` : ""}`, () => download("my", localStorage.getItem(name) ?? "")));
}

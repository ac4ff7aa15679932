// An action as a player reads it: each roll with its sums, what came of it, and their dispute.
import { h } from "../../sharing/page/patch.js";
import { capital } from "./api.js";
import { screen } from "./current.js";
import { actionLink, linked } from "./links.js";
import { Slip } from "./slip.js";
import { lines } from "./widgets.js";

/** @typedef {import("./routes.js").Worked} Worked */

/** @param {number} amount */
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** @param {string} what @param {string | number} number @param {string} look */
const sum = (what, number, look = "") => h("div", look, h("dt", "", capital(what)), h("dd", "", String(number)));

/** As this phone asked for it. @param {Worked} roll */
export const onTheSlip = ({ salt, id }) => new Slip(screen()).read().rolls.find((each) => each.salt === salt && each.owed === id);

/** @param {Worked} roll */
function dieWords(roll) {
  const { roller, whose, dice, source, salt } = roll;
  if (source !== "ledger") return `The ${dice}, as typed in`;
  const how = salt ? (onTheSlip(roll) ? "rolled on this phone" : "rolled with a salt") : "rolled by the ledger";
  return `${roller === screen().me ? "Your" : `${whose}'s`} ${dice}, ${how}`;
}

/** @param {Worked} roll */
export function workedView(roll) {
  const { id, name, added, total, against, target, upshot, salt, using = [] } = roll;
  return h("div", { key: id, class: "worked" },
    h("h3", "", name),
    h("dl", "", sum(dieWords(roll), roll.roll, added.length ? "" : "sum"), added.map(([what, amount]) => sum(what, signed(amount))), added.length > 0 && sum("Total", total < 0 ? signed(total) : total, "sum")),
    using.length > 0 && h("dl", "", using.map(([what, amount]) => sum(what, signed(amount)))),
    target !== null && [h("h3", "", "Against"), h("dl", "", against.length > 1 && against.map(([what, amount], n) => sum(what, n ? signed(amount) : amount)),
      sum(against.length > 1 || against[0][0] === "the rules" ? "Target" : `Target: ${against[0][0]}`, target, "sum"))],
    upshot && h("p", "upshot", `${upshot}.`),
    salt && h("p", "quiet", `Salt: ${salt}`));
}

/** @param {import("./routes.js").Dispute} dispute */
const disputeView = ({ note, resolved, answer, closed_in }) => h("div", "leaf",
  note ? h("p", "", h("b", "", "You: "), `“${note}”`) : h("p", "", resolved ? "It was disputed." : "It is disputed."),
  answer && h("p", "", h("b", "", "The GM: "), `“${answer}”`),
  h("p", "quiet", !resolved ? "The GM has not answered yet" : `Closed${closed_in ? ` in session ${closed_in}` : ""}${answer ? "" : ", with no answer"}`));

/** Of the rolls that were made on this phone. @param {import("./routes.js").StoryStep} step */
function verdict({ action, rolls = [], revisions = [] }) {
  const slip = new Slip(screen());
  const asked = slip.read().rolls.filter(({ owed, total }) => total !== undefined && (owed.startsWith(`${action}:`) || rolls.some(({ id }) => id === owed)));
  if (asked.length === 0) return null;
  const missing = asked.filter(({ salt, total }) => !rolls.some((roll) => roll.salt === salt && roll.roll === total));
  if (missing.length) return missing.map(({ what, total }) => h("p", "warning", `This phone rolled ${total} for the ${what}, and that roll is not in effect.`));
  if (revisions.length) return h("p", "caution", "The die is the one that this phone rolled, but the action has been changed.");
  return !slip.isBroken() && h("p", "holds", "The record still says what this phone saw.");
}

/** @param {import("./routes.js").StoryStep} step */
export function whyView(step) {
  const { action, headline = "", caveat, rolls = [], text = [], led_to = [], revisions = [], disputes = [], entered_by } = step;
  return h("div", { key: action, class: "why" },
    h("h2", { class: "headline", "aria-live": "polite" }, linked(headline)),
    caveat && h("p", "caution", linked(caveat)),
    entered_by && h("p", "quiet", `Entered by ${entered_by}'s player`),
    rolls.map((roll) => h("div", { key: roll.id, class: "leaf" }, workedView(roll))),
    (text.length > 0 || led_to.length > 0) && h("div", rolls.length ? "leaf in-words" : "leaf", lines(text),
      led_to.length > 0 && [h("h3", "", "It led to"), led_to.map((each) => h("p", "", actionLink(each.action), " ", linked(each.text)))]),
    revisions.length > 0 && h("div", "leaf", h("h3", "", "As it was before"), lines(revisions)),
    disputes.map(disputeView), verdict(step));
}

// What a phone must tell its player of. Each notice stays, through a reload too, until they have put it away.
import { h } from "../../sharing/page/patch.js";
import { get, isLost, messageOf, storage } from "./api.js";
import { outOfTouch, screen } from "./current.js";
import { draw } from "./drawing.js";
import { goToAction } from "./links.js";
import { hideResult } from "./news.js";
import { Slip } from "./slip.js";
import { button, row } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */
/** @typedef {import("./routes.js").Notice} Notice */
/** All has been heard up to when the log had `since` events. @typedef {{since: number, notices: Notice[]}} Heard */

const MOST_KEPT = 40;
const REWRITTEN = {
  id: 0, action: 0, of_a_roll: true, salt: null, title: "The record no longer holds what this phone saw",
  text: ["The GM may have restored a backup. Ask them why. Your slip keeps the evidence, so save it."],
};

/** @param {Screen} seen */
const nameOf = ({ campaign, me }) => `heard-${campaign}-${me}`;

/** @param {Screen} seen @returns {Heard} */
const heardBy = (seen) => JSON.parse(storage().getItem(nameOf(seen)) ?? "null") ?? { since: seen.events, notices: [] };

/**
 * @param {Screen} seen
 * @param {(heard: Heard) => Partial<Heard>} change
 */
function keep(seen, change) {
  const heard = heardBy(seen);
  storage().setItem(nameOf(seen), JSON.stringify({ ...heard, ...change(heard) }));
}

/** @param {Screen} seen @param {Notice[]} fresh @param {number} since */
const add = (seen, fresh, since) => keep(seen, ({ notices }) =>
  ({ since, notices: [...notices.filter(({ id }) => !fresh.some((each) => each.id === id)), ...fresh].slice(-MOST_KEPT) }));

/** @param {Screen} seen @param {Slip} slip */
async function hear(seen, slip) {
  keep(seen, ({ since }) => ({ since }));
  if (!(await slip.see(seen))) add(seen, [REWRITTEN], seen.events);
  while (heardBy(seen).since < seen.events) {
    const { since } = heardBy(seen);
    const { notices, upto } = await get("notices", { since });
    const { rolls } = slip.read();
    const isOurs = (/** @type {Notice} */ { salt }) => salt && rolls.some((each) => each.session === salt[0] && each.salt === salt[1]);
    add(seen, notices.filter((each) => !isOurs(each)), upto);
    if (upto <= since) return;
  }
}

/** @type {Promise<unknown>} */
let noted = Promise.resolve();

/** Each screen goes on the slip, in turn. One that cannot be checked now is covered by the next. @param {Screen} seen */
export function note(seen) {
  const slip = new Slip(seen);
  const unanswered = slip.unanswered();
  slip.watch(seen.events);
  hideResult();
  noted = noted.then(() => hear(seen, slip)).catch((error) => isLost(error) && outOfTouch(error)).then(draw);
  for (const roll of unanswered) resend(slip, roll);
}

/** The owed rolls whose salts are on their way from this page. @type {Set<string>} */
export const onTheirWay = new Set();

/** @param {Slip} slip @param {import("./slip.js").Roll} roll */
async function resend(slip, roll) {
  if (onTheirWay.has(roll.owed)) return;
  onTheirWay.add(roll.owed);
  await slip.send(roll).catch((error) => {
    if (isLost(error)) return outOfTouch(error);
    const text = [`You rolled for the ${roll.what} while out of touch. When that reached the ledger, it said: ${messageOf(error)}`];
    return add(screen(), [{ ...REWRITTEN, id: -1, title: "A roll of yours was not made", text }], heardBy(screen()).since);
  });
  onTheirWay.delete(roll.owed);
  draw();
}

/** They are read in turn, so that the last tells how things stand. @param {() => unknown} [leaving] Called as they go to see why. */
export function noticesView(leaving) {
  const seen = screen();
  const all = heardBy(seen).notices;
  if (all.length === 0) return null;
  const [{ id, action, title, text, of_a_roll, salt }, ...more] = all;
  const putAway = () => keep(seen, ({ notices }) => ({ notices: notices.filter((each) => each.id !== id) }));
  const ownUp = () => salt && new Slip(seen).write(({ elsewhere }) => elsewhere.push({ session: salt[0], word: salt[1] }));
  return h("section", { key: `notice ${id}`, class: of_a_roll ? "notice of-a-roll" : "notice", role: "alert" },
    h("h2", "", title), text.map((line) => h("p", "", line)),
    id > 0 && seen.events > id && h("p", "caution", "More has happened since."),
    salt && h("p", "quiet", "Did you give exactly that salt, on another phone or to the GM?"),
    row(
      salt ? [button("Yes, that was me", () => [ownUp(), putAway()]), button("No, it was not", putAway)] : button(more.length ? `Next (${more.length} more)` : "I have seen it", putAway),
      action ? button("See why", () => [leaving?.(), goToAction(action)], "plain") : id <= 0 && button("Save my slip", () => new Slip(seen).save(), "plain")));
}

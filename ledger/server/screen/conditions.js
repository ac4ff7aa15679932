// Conditions, as chips. One press gives a usual one or ends any, and the rest are a press further.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { forms, screen } from "./current.js";
import { dialog } from "./dialogs.js";
import { newDraft } from "./drafts.js";
import { form } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { tell } from "./news.js";
import { revealButton } from "./secrets.js";
import { handle, namesOf } from "./verbs.js";
import { button } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */

/** A phone's own line tells what landed. @type {typeof tell} */
function told(answer, what) {
  if (answer === GIVEN_UP || screen().role === "gm") tell(answer, what);
}

/**
 * @param {Character[]} whom
 * @param {{word: string, lasts?: string, end?: boolean, secret?: boolean}} given
 */
const send = (whom, given) =>
  act("condition", { target: whom.map(handle), ...given }, `${namesOf(whom)}: ${given.end ? "no longer " : ""}${given.word}`, { told });

/** @param {Character[]} whom */
function another(whom) {
  const draft = newDraft();
  const fields = forms().verbs.condition.inputs.filter(({ name }) => ["word", "lasts", ...(screen().role === "gm" ? ["secret"] : [])].includes(name));
  const pick = (/** @type {string} */ word) => h("button", {
    type: "button", key: word, class: "chip", "aria-pressed": draft.values.word === word, onclick: () => (draft.values.word = word),
  }, word);
  return dialog(`A condition for ${namesOf(whom)}`, (close) => [
    h("div", "options", forms().conditions.map(pick)),
    form({ draft, fields, submit: "Give it", send: async (given) => close(await send(whom, given)) }),
  ]);
}

/**
 * @param {Character[]} whom
 * @param {number} usual How many of the game's own are offered at once.
 */
export function conditionsView(whom, usual) {
  if (whom.some(({ tile }) => tile.status === "dead")) return null;
  const had = [...new Set(whom.flatMap(({ conditions = [] }) => conditions))];
  const allHave = (/** @type {string} */ word) => whom.every(({ conditions = [] }) => conditions.includes(word));
  // The usual ones keep their places, so that a second press finds the same one.
  const words = [...new Set([...forms().conditions.slice(0, usual), ...had])];
  /** @param {string} word */
  const chipFor = (word) => button([word, had.includes(word) && !allHave(word) && " (some)", had.includes(word) && h("span", { "aria-hidden": true }, " ✕")],
    () => send(whom, had.includes(word) ? { word, end: true } : { word }),
    { key: word, class: had.includes(word) ? "chip on" : "chip", "aria-label": had.includes(word) ? `End: ${word}` : null });
  const secrets = whom.flatMap((one) => Object.entries(one.secret_conditions ?? {}).map(([word, id]) => h("span", { key: id, class: "pair" },
    button([lock(), word, whom.length > 1 && ` (${one.card.name})`, h("span", { "aria-hidden": true }, " ✕")], () => send([one], { word, end: true, secret: true }),
      { class: "chip on", "aria-label": `End, in secret: ${word}` }),
    revealButton(id, `${one.card.name} is ${word}`))));
  return h("div", { class: "options conditions", role: "group", "aria-label": "Conditions" },
    words.map(chipFor), button(usual && forms().conditions.length ? "more…" : "+ condition", () => another(whom), { key: "+", class: "chip" }), secrets);
}

// One action's evidence, and what can be done about it.
import { entryItem, section } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { forms, screen } from "./current.js";
import { dialog, dialogView, startHere } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { look } from "./looks.js";
import { tell } from "./news.js";
import { go } from "./place.js";
import { STATES } from "./story.js";
import { amend, play } from "./verbs.js";
import { button, lines, menu, row, whenReady } from "./widgets.js";

/** @typedef {import("./routes.js").Explanation} Explanation */

/**
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => [string, ...(string | null)[]]} words A title, and its lines.
 */
function listOf(title, items, words) {
  return section(title, "injuries", items.map(words).map(([first, ...rest]) =>
    entryItem({ title: first, aside: "", lines: rest.flatMap((line) => line || []) })));
}

/** @param {Explanation} why */
function evidence(why) {
  const place = (/** @type {{position: number?, what: string}} */ die) => (die.position ? `${die.position}. ${die.what}` : die.what);
  return [
    screen().role === "gm" && h("p", "quiet spaced", why.command),
    STATES[why.state] && h("p", "warning", `It is ${STATES[why.state]}.`),
    why.note && h("p", "", `Note: ${why.note}`),
    lines(why.outcome),
    listOf("Dice", why.dice, (die) => [
      `${place(die)}: ${die.dice} = ${die.total}`,
      (die.source === "ledger" ? "rolled by the ledger" : "rolled at the table") + (die.salt ? ", salted" : "") + (die.used ? "" : ", not used"),
    ]),
    listOf("Left owed at the time", why.owed, (die) => [`${place(die)} ${die.dice ?? ""}`]),
    listOf("Modifiers", why.modifiers, (each) => [`${each.to}: ${each.amount > 0 ? "+" : ""}${each.amount}`, each.source]),
    listOf("The table's row", why.rows, (each) => [each.label, each.effects, each.note]),
    listOf("It led to", why.led_to, (each) => [`#${each.action}`, each.text]),
    why.revisions.length > 1 && listOf("Revisions", why.revisions, (each) => [`#${each.action}`, each.note, ...each.text]),
    listOf("Disputes", why.disputes, (each) => [each.resolved ? "Resolved" : "Open", each.note, each.resolution]),
  ];
}

/**
 * @param {string} title
 * @param {string} label
 * @param {(note: string) => Promise<unknown>} send
 */
function withNote(title, label, send) {
  const draft = newDraft();
  return dialog(title, (close) =>
    form({ draft, fields: [field("note", label, { required: true })], submit: title, send: async ({ note }) => close(await send(note)) }));
}

/**
 * @param {number} before
 * @param {number} position
 */
const putBefore = (before, position) => menu(`What goes before #${before}?`,
  Object.entries(forms().verbs).map(([verb, { title }]) => ({ name: title, does: () => play(verb, { earlier: { before, position } }) })));

/**
 * @param {Explanation} why
 * @param {() => void} close
 */
function offers(why, close) {
  const { action, state } = why;
  const { role, events: position } = screen();
  const open = why.disputes.some((each) => !each.resolved);
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} does
   */
  const offer = (label, does) => button(label, async () => (await does()) && close(), { key: label });
  /** @param {string} note */
  async function dispute(note) {
    const answer = await intend("dispute", `Dispute #${action}`)({ action, note });
    tell(answer === GIVEN_UP ? answer : { text: [`#${action} is disputed`] }, `Dispute #${action}`);
    return answer;
  }
  const choosing = { actions: [action], review: true, position };
  return row(
    role === "gm" && why.clock !== null && state !== "undone" && [
      state !== "void" && offer("Correct", () => amend(why, position)),
      state === "void"
        ? offer("Put it back", () => act("restore", choosing, `Put #${action} back`))
        : offer("Strike it out", () => act("void", choosing, `Strike out #${action}`)),
      offer("Put another before it", () => putBefore(action, position)),
    ],
    !open && role !== "table" && offer("Dispute", () => withNote("Dispute", "What is wrong with it?", dispute)),
    open && role === "gm" && offer("Resolve", () => withNote("Resolve", "How did it end?", (note) => act("resolve", { action, note }, `Resolve #${action}`))));
}

/** @param {number} action */
export function whyDialog(action) {
  const dismiss = () => go({ action: null }, "replace");
  return dialogView({ key: `why ${action}`, title: `Action #${action}`, dismiss },
    startHere(), whenReady(look("why/{action}", { action, near: true }), (why) => [offers(why, dismiss), evidence(why)]));
}

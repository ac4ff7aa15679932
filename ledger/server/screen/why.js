// One action's evidence, and what can be done about it.
import { entryItem, section } from "../../sharing/page/card.js";
import { html } from "../../sharing/page/dom.js";
import { act } from "./acting.js";
import { get } from "./api.js";
import { form } from "./form.js";
import { intend } from "./intention.js";
import { amend, play } from "./verbs.js";
import { button, dialog, lines, row } from "./widgets.js";

/** @typedef {import("./routes.js").Forms} Forms */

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

/**
 * @param {import("./routes.js").Explanation} why
 * @param {boolean} gm Only they are given the command.
 */
function evidence(why, gm) {
  const place = (/** @type {{position: number?, what: string}} */ die) => (die.position ? `${die.position}. ${die.what}` : die.what);
  return [
    gm && html("p", "quiet", why.command),
    why.state !== "active" && html("p", "warning", `It is ${why.state}.`),
    why.note && html("p", "", `Note: ${why.note}`),
    lines(why.outcome),
    listOf("Dice", why.dice, (die) => [
      `${place(die)}: ${die.dice} = ${die.total}`,
      (die.source === "ledger" ? "rolled by the ledger" : "rolled at the table") + (die.salt ? ", salted" : "") + (die.used ? "" : ", not used"),
    ]),
    listOf("Left owed at the time", why.owed, (die) => [`${place(die)} ${die.dice ?? ""}`]),
    listOf("Modifiers", why.modifiers, (each) => [`${each.to}: ${each.amount > 0 ? "+" : ""}${each.amount}`, each.source]),
    listOf("The table's row", why.rows, (each) => [each.label, each.effects, each.note]),
    listOf("It led to", why.led_to, (each) => [`#${each.action}`, each.text]),
    why.revisions.length > 1 && listOf("Revisions", why.revisions, (each) => [`#${each.action} ${each.kind}`, each.note, ...each.text]),
    listOf("Disputes", why.disputes, (each) => [each.resolved ? "Resolved" : "Open", each.note, each.resolution]),
  ];
}

/**
 * @param {string} title
 * @param {string} label
 * @param {(note: string) => Promise<unknown>} send
 */
function withNote(title, label, send) {
  return dialog(title, (close) => [
    form({ fields: [{ name: "note", label, required: true }], submit: title, send: async ({ note }) => close(await send(note)) }),
  ]);
}

/**
 * @param {Forms} forms
 * @param {number} action
 * @param {number} position
 */
async function putBefore(forms, action, position) {
  /** @type {string | null} */
  const verb = await dialog(`What goes before #${action}?`, (close) => [
    row(...Object.keys(forms.verbs).map((each) => button(forms.verbs[each].title, () => close(each)))),
  ]);
  return verb && play(forms, verb, undefined, { before: action, position });
}

/**
 * @param {number} action
 * @param {string} role
 * @param {Forms | undefined} forms The GM's.
 * @param {number} position The log's length as the screen shows it. A preview tells what was written after that.
 */
export async function showWhy(action, role, forms, position) {
  const why = await get("why/{action}", { action, near: true });
  const open = why.disputes.some((each) => !each.resolved);
  await dialog(`Action #${action}`, (close) => {
    /**
     * @param {string} label
     * @param {() => Promise<unknown>} does
     */
    const offer = (label, does) => button(label, async () => (await does()) && close(null));
    const dispute = (/** @type {string} */ note) => intend("dispute")({ action, note });
    const resolve = (/** @type {string} */ note) => act("resolve", { action, note });
    const played = forms && why.clock !== null;
    return [
      row(
        played && why.state !== "void" && offer("Amend", () => amend(forms, why, position)),
        played && (why.state === "void"
          ? offer("Restore", () => act("restore", { actions: [action], review: true, position }))
          : offer("Void", () => act("void", { actions: [action], review: true, position }))),
        played && offer("Put another before it", () => putBefore(forms, action, position)),
        !open && role !== "table" && offer("Dispute", () => withNote("Dispute", "What is wrong with it?", dispute)),
        open && forms && offer("Resolve", () => withNote("Resolve", "How did it end?", resolve)),
      ),
      ...evidence(why, role === "gm"),
    ];
  });
}

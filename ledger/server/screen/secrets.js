// Secrets on the GM's screens: revealing one, and seeing what a player sees.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { screen } from "./current.js";
import { dialog, startHere } from "./dialogs.js";
import { handle, namesOf } from "./verbs.js";
import { agrees, button, chip } from "./widgets.js";

/** @typedef {import("./routes.js").Seen} Seen */

/**
 * What they have seen cannot be unseen, so it asks first.
 * @param {string | number} id Of an action, or of an injury.
 * @param {string} what
 */
async function reveal(id, what) {
  const sure = await agrees(`Reveal “${what}”?`, ["Reveal"], "The players will see it at once, with all that it has done so far.");
  return sure && act("reveal", { target: [String(id)] }, `Reveal: ${what}`);
}

/**
 * @param {string | number} id
 * @param {string} what
 * @param {import("../../sharing/page/patch.js").Props} props
 */
export const revealButton = (id, what, props = {}, words = "Reveal") =>
  button(words, () => reveal(id, what.replace(/ \(secret\)$/, "")), { key: `reveal ${id}`, class: "plain reveal", "aria-label": `Reveal: ${what}`, ...props });

/** @param {Seen[]} whom */
export const revealFoes = (whom) => act("reveal", { target: whom.map(handle) }, `Reveal ${namesOf(whom)}`);

/** Its button stands among others, so it asks first. @param {Seen[]} whom */
export const revealAll = async (whom) => (await agrees(`Reveal ${namesOf(whom)}?`, ["Reveal"], "The players will see them from now on.")) && revealFoes(whom);

/** It is their own screen, live, and nothing can be entered from it. @param {string} [first] */
export function seeAsAPlayer(first) {
  const party = () => screen().characters.filter(({ card }) => !card.npc);
  let who = party().find(({ id }) => id === first)?.id ?? party().at(0)?.id ?? "table";
  return dialog("See it as a player", () => [
    startHere(),
    h("div", "peeking",
      h("div", "whose",
        h("p", "quiet", "This is what their phone shows just now. You can look around, but not enter anything. Notices of corrections are left out, since only their own phone keeps those."),
        h("div", "options", [...party().map(({ id, card }) => [id, card.name]), ["table", "The table's link"]]
          .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
          .map(([id, name]) => chip(name, id === who, () => (who = id), { key: id })))),
      h("iframe", { key: who, title: "What the player sees", src: `/peek?me=${who}` })),
  ], "wide");
}

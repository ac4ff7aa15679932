// One character in full: the card, each number traced, and the lifetime record.
import { cardView, entryItems, section } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { dialogView, startHere } from "./dialogs.js";
import { kept } from "./drawing.js";
import { actionLink, causes, linked } from "./links.js";
import { look } from "./looks.js";
import { go } from "./place.js";
import { revealButton } from "./secrets.js";
import { handle } from "./verbs.js";
import { button, whenReady } from "./widgets.js";

/** @param {import("./routes.js").Figure} figure */
function traced({ what, value, causes: from }) {
  return h("li", "", h("b", "", `${what} ${value}`), from.map(({ actions, text }) => h("span", "", actions.map((action) => [actionLink(action), " "]), text)));
}

/** @type {typeof causes} */
const orRevealing = (entry) => [causes(entry), entry.secret && h("div", "causes", revealButton(entry.secret, entry.title))];

/** It goes back so far at first, and further on request. @param {string} id */
export function recordView(id) {
  const far = kept(`record ${id}`, () => ({ reach: /** @type {number | undefined} */ (undefined) }));
  return whenReady(look("character/{name}", { name: handle({ id }), reach: far.reach }), ({ record, figures, further }) => h("div", "",
    section(further ? "Their record lately" : "Lifetime record", "injuries", entryItems(record, orRevealing))
      || h("p", "quiet spaced", further ? "They have had no injury lately." : "No injury is on record yet."),
    further !== null && button("Further back", () => (far.reach = further)),
    section("Where each number comes from", "injuries", figures.map(traced))));
}

/** @param {string} id */
export function sheetDialog(id) {
  const present = screen().characters.find((each) => each.id === id);
  const away = present ? null : look("party").answer;
  const card = (present ?? [...(away?.members ?? []), ...(away?.foes ?? [])].find((each) => each.id === id))?.card;
  return dialogView({ key: `sheet ${id}`, title: card ? `${card.name}'s sheet` : "A sheet", dismiss: () => go({ sheet: null }, "replace"), look: "of-the-place" },
    startHere(), card ? cardView(card, { below: recordView(id), causes: orRevealing, linked }) : h("p", "quiet", away ? "There is nobody here." : "Loading…"));
}

// One character in full: the card, each number traced, and the lifetime record.
import { cardView, entryItem, section } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { dialogView, startHere } from "./dialogs.js";
import { kept } from "./drawing.js";
import { look } from "./looks.js";
import { go } from "./place.js";
import { handle } from "./verbs.js";
import { button, whenReady } from "./widgets.js";

/** @param {import("./routes.js").Figure} figure */
function traced({ what, value, causes }) {
  const lines = causes.map(({ actions, text }) => [...actions.map((action) => `#${action}`), text].join(" "));
  return entryItem({ title: `${what} ${value}`, aside: "", lines });
}

/** It goes back so far at first, and further on request. @param {string} id */
export function recordView(id) {
  const far = kept(`record ${id}`, () => ({ reach: /** @type {number | undefined} */ (undefined) }));
  return whenReady(look("character/{name}", { name: handle({ id }), reach: far.reach }), ({ record, figures, further }) => h("div", "",
    section("Where each number comes from", "injuries", figures.map(traced)),
    section("Lifetime record", "injuries", record.map(entryItem)) || h("p", "quiet", "No injury is on record yet."),
    further !== null && button("Further back", () => (far.reach = further))));
}

/** @param {string} id */
export function sheetDialog(id) {
  const present = screen().characters.find((each) => each.id === id);
  const away = present ? null : look("party").answer;
  const card = (present ?? [...(away?.members ?? []), ...(away?.foes ?? [])].find((each) => each.id === id))?.card;
  return dialogView({ key: `sheet ${id}`, title: card ? `${card.name}'s sheet` : "A sheet", dismiss: () => go({ sheet: null }, "replace") },
    startHere(), card ? cardView(card, { below: recordView(id) }) : h("p", "quiet", away ? "There is nobody here." : "Loading…"));
}

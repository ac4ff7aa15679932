// One character in full: the card, each number traced, and the lifetime record.
import { cardElement, entryItem, section } from "../../sharing/page/card.js";
import { html } from "../../sharing/page/dom.js";
import { get } from "./api.js";
import { button, notice, redraw } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */

/** @param {import("./routes.js").Figure} figure */
function traced({ what, value, causes }) {
  const lines = causes.map(({ actions, text }) => [...actions.map((action) => `#${action}`), text].join(" "));
  return entryItem({ title: `${what} ${value}`, aside: "", lines });
}

/**
 * It goes back so far at first, and further on request.
 * @param {string} name
 */
export async function recordOf(name) {
  const place = html("div", "");
  /** @param {number} [reach] */
  async function load(reach) {
    const { record, figures, further } = await get("character/{name}", { name, reach });
    redraw(place,
      section("Where each number comes from", "injuries", figures.map(traced)),
      section("Lifetime record", "injuries", record.map(entryItem)) ?? html("p", "quiet", "Nothing is on record yet."),
      further !== null && button("Further back", () => load(further)));
  }
  await load();
  return place;
}

/** @param {Character} character */
export async function showCharacter({ card }) {
  await notice(`${card.name}'s sheet`, cardElement(card, await recordOf(card.name)));
}

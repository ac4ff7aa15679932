// The one selection. It is in the address, by id.
import { screen } from "./current.js";
import { go, place } from "./place.js";

/** While it is on, a press adds to the selection, as Shift does. It ends with their hit or healing. */
export const picking = { several: false };

/** As the board shows them: the party, and then the foes. */
export const onTheBoard = () => [false, true].flatMap((npc) => screen().characters.filter(({ card }) => card.npc === npc));

/** In the order in which they were picked. */
export const picked = () => [...new Set(place("pick").split("_"))].flatMap((id) => screen().characters.filter((each) => each.id === id));

/** @param {string[]} ids */
export const pick = (ids) => go({ pick: ids.join("_") }, "replace");

/** It starts with nobody, so that whoever was hit last is not caught in the blast. */
export function togglePicking() {
  picking.several = !picking.several;
  if (picking.several) pick([]);
}

/** @param {string} id */
export function toggle(id) {
  const ids = picked().map((each) => each.id);
  pick(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
}

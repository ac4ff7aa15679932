// The one selection. It is in the address, by id.
import { screen } from "./current.js";
import { draw } from "./drawing.js";
import { go, place } from "./place.js";

/** With `several`, a press adds to the selection, as Shift does. A hit or healing ends that, and leaves it `spent`. */
export const picking = { several: false, spent: false };

/** It goes up to clear what is typed for the selection. */
export const entry = { count: 0 };

// Tiles keep their places while the GM's hand is at work, or the next press would go to whoever had moved under it.
const STILL_FOR = 3_000;
let [order, handAt, timer] = [/** @type {string[]} */ ([]), -Infinity, 0];
for (const kind of ["keydown", "pointerdown", "pointermove"]) {
  addEventListener(kind, ({ target }) => {
    if (kind === "pointermove" && !(target instanceof Element && target.closest(".tile"))) return;
    handAt = performance.now();
    clearTimeout(timer);
    timer = setTimeout(draw, STILL_FOR + 50);
  }, { capture: true });
}

/** As the board shows them: the party, and then the foes. */
export function onTheBoard() {
  const { characters } = screen();
  const ids = characters.map(({ id }) => id);
  order = performance.now() - handAt < STILL_FOR && ids.every((id) => order.includes(id)) ? order : ids;
  return [...characters].sort((a, b) => Number(a.card.npc) - Number(b.card.npc) || order.indexOf(a.id) - order.indexOf(b.id));
}

/** In the order in which they were picked. */
export const picked = () => [...new Set(place("pick").split("_"))].flatMap((id) => screen().characters.filter((each) => each.id === id));

/** @param {string[]} ids */
export function pick(ids) {
  picking.spent = false;
  go({ pick: ids.join("_") }, "replace");
}

/** Whoever is still picked only because they were hit last is not caught in the blast. */
export function togglePicking() {
  picking.several = !picking.several;
  if (picking.several && picking.spent) pick([]);
}

/** @param {string} id */
export function toggle(id) {
  const ids = picked().map((each) => each.id);
  pick(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
}

// The board by keyboard. No letter is a command, so that a name typed in the wrong place is harmless.
import { h } from "../../sharing/page/patch.js";
import { showCommandBox } from "./commands.js";
import { forms } from "./current.js";
import { notice, topDialog } from "./dialogs.js";
import { focusOn } from "./drawing.js";
import { onTheBoard, pick, picked } from "./selection.js";
import { AMOUNT } from "./strike.js";

const KEYS = [
  ["Arrows", "Pick the next tile"],
  ["Shift and an arrow", "Pick it too"],
  ["A digit", "Start the number", "of hits"],
  ["Enter", "Hit", "of hits"],
  ["Shift and Enter", "Heal", "of hits"],
  ["Tab", "Go on to the types, the treatments and the rest"],
  ["Esc", "Clear what is typed, and then the selection"],
  ["/", "Open the command box"],
  ["?", "Show these"],
];
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

export const showKeys = () => notice("The keys", h("table", "", h("tbody", "", KEYS.filter(([, , ofHits]) => !ofHits || forms().takes_hits)
  .map(([key, does]) => h("tr", "", h("th", { scope: "row" }, key), h("td", "", does))))));

/**
 * Left and right go through them in order. Up and down go to the nearest in the next row.
 * @param {string} from
 * @param {string} key
 */
function neighbour(from, key) {
  const ids = onTheBoard().map(({ id }) => id);
  if (key === "ArrowLeft" || key === "ArrowRight") return ids[ids.indexOf(from) + STEPS[key]];
  const edges = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(`tile-${id}`)).getBoundingClientRect();
  const here = edges(from);
  const away = ids.map((id) => ({ id, down: (edges(id).top - here.top) * STEPS[key], across: Math.abs(edges(id).left - here.left) }));
  return away.filter(({ down }) => down > 8).sort((a, b) => Math.round((a.down - b.down) / 8) || a.across - b.across)[0]?.id;
}

/** @param {KeyboardEvent} event */
function move(event) {
  event.preventDefault();
  const ids = picked().map(({ id }) => id);
  const from = ids.at(-1);
  const to = from ? neighbour(from, event.key) ?? from : onTheBoard()[0]?.id;
  if (!to) return;
  pick(event.shiftKey ? [...ids.filter((id) => id !== to), to] : [to]);
  focusOn(`tile-${to}`);
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || topDialog() || !document.querySelector(".board")) return;
  // In the number's box too an arrow picks a tile, or the next one's number would be joined to this.
  const inABox = target instanceof HTMLInputElement && target.type === "text" && (target.id !== AMOUNT || (target.value !== "" && !(key in STEPS)));
  if (inABox || (target instanceof HTMLSelectElement && key in STEPS)) return;
  if (key in STEPS) return move(event);
  // No part of "d10" or "-3" may be dropped. In a list, letters find a choice.
  if ((target instanceof HTMLSelectElement ? /^\d$/ : /^[^\s?/]$/).test(key)) return focusOn(AMOUNT);
  const does = { "?": showKeys, "/": showCommandBox, Escape: () => pick([]) }[key];
  if (!does) return;
  event.preventDefault();
  does();
}

addEventListener("keydown", pressed);

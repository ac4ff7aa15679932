// Where on the screen we are. It is all in the address, so that reload, Back and links work.
import { draw } from "./drawing.js";

/** @typedef {"tab" | "pick" | "sheet" | "action" | "find" | "who" | "all" | "played" | "list"} Name */

/** @param {Name} name */
export const place = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** An empty one is taken out. @typedef {Partial<Record<Name, string | number | null>>} Changes */

/** @param {Changes} changes */
export function addressOf(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, String(value));
    else query.delete(name);
  }
  return location.pathname + (String(query) && `?${query}`);
}

/**
 * @param {Changes} changes
 * @param {"push" | "replace"} how Back passes over a place that was replaced.
 */
export function go(changes, how = "push") {
  const address = addressOf(changes);
  if (address !== location.pathname + location.search) history[`${how}State`](null, "", address);
  draw();
}

addEventListener("popstate", draw);

// Where on the screen we are. It is all in the address, so that reload, Back and links work.
import { draw } from "./drawing.js";

/** @typedef {"tab" | "pick" | "sheet" | "action" | "before"} Name */

/** @param {Name} name */
export const place = (name) => new URLSearchParams(location.search).get(name) ?? "";

/**
 * @param {Partial<Record<Name, string | number | null>>} changes An empty one is taken out.
 * @param {"push" | "replace"} how Back passes over a place that was replaced.
 */
export function go(changes, how = "push") {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, String(value));
    else query.delete(name);
  }
  const search = String(query) && `?${query}`;
  if (search !== location.search) history[`${how}State`](null, "", location.pathname + search);
  draw();
}

addEventListener("popstate", draw);

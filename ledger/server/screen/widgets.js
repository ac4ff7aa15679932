// Buttons, dialogs and redrawing, as every screen uses them.
import { byId, html, present } from "../../sharing/page/dom.js";

/** @typedef {import("../../sharing/page/dom.js").Child} Child */

// A double click is one press. Its second half would do the thing twice, or press what has only just appeared under it.
addEventListener("click", (event) => {
  if (event.detail <= 1 || (event.target instanceof Element && event.target.closest("[data-steps]"))) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

/** The presses that are not done yet, by the button's id, which outlives a redraw. @type {Map<string, number>} */
const unfinished = new Map();
let unnamed = 0;

/**
 * It says that it is busy, takes no other press meanwhile, and shows what goes wrong.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} pressed
 * @param {Record<string, string>} attributes With `data-adds`, a press counts while it is busy too. With
 *   `data-steps`, so does each half of a double click.
 */
export function button(label, pressed, attributes = {}) {
  const id = attributes.id ?? `button-${++unnamed}`;
  const node = html("button", { type: "button", ...attributes, id, "aria-busy": String(unfinished.has(id)) }, label);
  /** @param {number} change */
  function count(change) {
    const left = (unfinished.get(id) ?? 0) + change;
    if (left) unfinished.set(id, left);
    else unfinished.delete(id);
    (document.getElementById(id) ?? node).ariaBusy = String(left > 0);
  }
  node.addEventListener("click", async (event) => {
    if (unfinished.has(id) && !("data-adds" in attributes)) return;
    count(1);
    try {
      await pressed(event);
    } catch (error) {
      notice("That did not go through", html("p", "", messageOf(error)));
    } finally {
      count(-1);
    }
  });
  return node;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Child[]} children */
export const row = (...children) => html("div", "row", ...children);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (title, ...children) => html("section", "panel", html("h2", "", title), ...children);

/** @param {string[]} text */
export const lines = (text) => html("div", "lines", ...text.map((line) => html("p", "", line)));

/**
 * Resolves with whatever is given to `close`, or with null if it is dismissed.
 * @template Result
 * @param {string} title
 * @param {(close: (result: Result | null) => void) => Child[]} content
 * @returns {Promise<Result | null>}
 */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const opener = document.activeElement;
    const node = html("dialog", { "aria-label": title });
    /** @param {Result | null} result */
    const close = (result) => {
      // Not `close()`: Chromium would give the focus back with no caret, and what was typed next would be lost.
      node.remove();
      if (opener instanceof HTMLElement) (opener.id ? byId(opener.id) : opener)?.focus();
      resolve(result);
    };
    const dismiss = button("Close", () => close(null), { class: "plain" });
    node.append(html("h2", "", title), ...present(content(close)), dismiss);
    node.addEventListener("cancel", (event) => {
      event.preventDefault();
      close(null);
    });
    document.body.append(node);
    node.showModal();
  });
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const notice = (title, ...content) => dialog(title, () => content);

/**
 * Whatever had the focus has it again, if it has an id.
 * @param {HTMLElement} place
 * @param {Child[]} children
 */
export function redraw(place, ...children) {
  const focused = place.contains(document.activeElement) && document.activeElement?.id;
  place.replaceChildren(...present(children));
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/**
 * Keeps each element for as long as its key stays, and so whatever is typed in it.
 * @param {HTMLElement} place
 * @param {[string, () => HTMLElement][]} items
 */
export function keep(place, items) {
  const old = new Map([...place.children].map((child) => [child.getAttribute("data-key"), child]));
  const wanted = items.map(([key, make]) => {
    const node = old.get(key) ?? make();
    node.setAttribute("data-key", key);
    return node;
  });
  for (const child of old.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((node, index) => {
    if (place.children[index] !== node) place.insertBefore(node, place.children[index] ?? null);
  });
}

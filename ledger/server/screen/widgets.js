// Buttons, dialogs and redrawing, as every screen uses them.
import { byId, html, present } from "../../sharing/page/dom.js";

/** @typedef {import("../../sharing/page/dom.js").Child} Child */

/**
 * It ignores a second press until the first is done, and shows what goes wrong.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} pressed
 * @param {Record<string, string>} attributes
 */
export function button(label, pressed, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  let busy = false;
  node.addEventListener("click", async (event) => {
    if (busy) return;
    busy = true;
    try {
      await pressed(event);
    } catch (error) {
      notice("That did not go through", html("p", "", messageOf(error)));
    } finally {
      busy = false;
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
      node.close();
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
    // The second half of a double click must not press what has only just appeared under it.
    let clicked = false;
    node.addEventListener("click", (event) => {
      clicked ||= event.detail <= 1;
      if (clicked) return;
      event.stopPropagation();
      event.preventDefault();
    }, { capture: true });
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

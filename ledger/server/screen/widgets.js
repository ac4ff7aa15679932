// Buttons, menus and the other small things that every screen uses.
import { h } from "../../sharing/page/patch.js";
import { messageOf } from "./api.js";
import { dialog, notice, startHere } from "./dialogs.js";
import { draw } from "./drawing.js";
import { linked } from "./links.js";

/** @typedef {import("../../sharing/page/patch.js").Child} Child */
/** @typedef {import("../../sharing/page/patch.js").Props} Props */
/** @typedef {{name: string, about?: string, does: () => unknown}} Item */

// A double click is one press, and so is a key that is held down. The second half would do the thing twice, or press
// what has only just appeared under it. A button that is often pressed several times says that it passed one over.
addEventListener("click", (event) => {
  if (event.detail <= 1 || !(event.target instanceof Element) || event.target.closest("[data-steps]")) return;
  const adds = event.target.closest("[data-adds]");
  adds?.setAttribute("data-hasty", "Too quick: that press was not counted");
  setTimeout(() => adds?.removeAttribute("data-hasty"), 3_000);
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), { capture: true });

/** How many presses of each button are not done yet. @type {WeakMap<Element, number>} */
const unfinished = new WeakMap();

/**
 * It says that it is busy, takes no other press meanwhile, and shows what goes wrong.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} pressed
 * @param {string | Props} props With `data-adds`, a press counts while it is busy too. With `data-steps`, so does each
 *   half of a double click.
 */
export function button(label, pressed, props = {}) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    const node = /** @type {HTMLElement} */ (event.currentTarget);
    /** @param {number} change */
    function count(change) {
      unfinished.set(node, (unfinished.get(node) ?? 0) + change);
      node.setAttribute("aria-busy", String(Boolean(unfinished.get(node))));
    }
    if (unfinished.get(node) && !("adds" in node.dataset)) return;
    count(1);
    try {
      await pressed(event);
    } catch (error) {
      notice("That did not go through", h("p", "", messageOf(error)));
    } finally {
      count(-1);
      draw();
    }
  }
  return h("button", { type: "button", ...(typeof props === "string" ? { class: props } : props), onclick }, label);
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(event: MouseEvent) => unknown} pressed
 * @param {Props} props
 */
export const chip = (label, on, pressed, props = {}) =>
  h("button", { type: "button", class: "chip", "aria-pressed": on, onclick: pressed, ...props }, label);

/** @param {Child[]} children */
export const row = (...children) => h("div", "row", ...children);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const panel = (title, ...children) => h("section", { class: "panel", tabindex: -1 }, h("h2", "", title), ...children);

/** @param {string[]} text */
export const lines = (text) => h("div", "lines", text.map((line) => h("p", "", linked(line))));

/**
 * Put within a tile or a line. Whenever its key changes, the list that holds that scrolls to it. The page itself stays put.
 * @param {string | number} key
 */
export const broughtIntoSight = (key) => h("span", { key, class: "unseen", made: (/** @type {Element} */ node) => requestAnimationFrame(() => {
  const [within, list] = [node.closest(".tile, li"), node.closest(".scrolling")];
  if (list && getComputedStyle(list).overflowY === "auto" && list.scrollHeight > list.clientHeight) within?.scrollIntoView({ block: "nearest" });
}) });

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * @template Answer
 * @param {import("./looks.js").Look<Answer>} look
 * @param {(answer: Answer) => Child} view
 */
export const whenReady = ({ answer, problem }, view) => [answer ? view(answer) : h("p", problem ? "warning" : "quiet", problem || "Loading…")];

/**
 * @param {string} title
 * @param {(Item | false | null | undefined)[]} items
 */
export async function menu(title, items) {
  /** @type {Item | null} */
  const chosen = await dialog(title, (close) => h("div", "menu", items.map((item) =>
    item && button([h("b", "", item.name), item.about && h("small", "", item.about)], () => close(item)))), "narrow");
  return chosen?.does();
}

/**
 * For what cannot be undone.
 * @param {string} question
 * @param {[string, string?]} answers Yes, and no.
 * @param {string[]} sentences What it will do.
 * @returns {Promise<boolean | null>}
 */
export const agrees = (question, [yes, no = "Not now"], ...sentences) => dialog(question, (close) => [
  startHere(),
  sentences.map((sentence) => h("p", "", sentence)),
  row(button(yes, () => close(true), "primary"), button(no, () => close(false))),
], "narrow");

/** @param {string} text */
export function copyable(text) {
  /** @param {MouseEvent} event */
  async function copy({ currentTarget }) {
    const node = /** @type {HTMLElement} */ (currentTarget);
    node.parentElement?.querySelector("textarea")?.select();
    // Over plain HTTP there is no clipboard API.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    node.dataset.done = "Copied";
  }
  const rows = Math.min(text.split("\n").length + 1, 14);
  return h("div", { class: "copyable", key: text }, h("textarea", { readonly: true, rows, "aria-label": "Text to copy", value: text }), button("Copy", copy));
}

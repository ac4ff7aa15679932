// Dialogs, one above another. Each is drawn afresh with the page, so none goes stale.
import { h } from "../../sharing/page/patch.js";
import { draw } from "./drawing.js";

/** @typedef {import("../../sharing/page/patch.js").Child} Child */

/** Each one's view, and how to dismiss it. @type {Map<() => Child, () => void>} */
const open = new Map();
let count = 0;

export const dialogsView = () => [...open.keys()].map((view) => view());

// Back leaves the place that they were opened from.
addEventListener("popstate", () => [...open.values()].reverse().forEach((dismiss) => dismiss()));

export const topDialog = () => [...document.querySelectorAll("dialog")].pop();

/**
 * @param {{key: string | number, title: string, dismiss: () => void, look?: string, close?: string}} how One that the address opens looks `of-the-place`.
 * @param {Child[]} content
 */
export function dialogView({ key, title, dismiss, look, close = "Close" }, ...content) {
  /** @param {HTMLDialogElement} node */
  function made(node) {
    node.showModal();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  }
  /** @param {Event} event */
  function oncancel(event) {
    // A file box has a cancel event of its own.
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    dismiss();
  }
  return h("dialog", { key, class: look, "aria-label": title, tabindex: -1, made, oncancel, onclose: dismiss },
    h("h2", "", title), content, h("button", { type: "button", class: "plain close", onclick: dismiss }, close));
}

/**
 * Resolves with whatever is given to `close`, or with null if it is dismissed.
 * @template Result
 * @param {string | (() => string)} title
 * @param {(close: (result: Result | null) => void) => Child} content
 * @param {"narrow" | "wide" | "of-the-place"} [look]
 * @returns {Promise<Result | null>}
 */
export function dialog(title, content, look) {
  return new Promise((resolve) => {
    const key = ++count;
    /** @param {Result | null} result */
    function close(result) {
      open.delete(view);
      draw();
      resolve(result);
    }
    const view = () => dialogView({ key, title: typeof title === "string" ? title : title(), dismiss: () => close(null), look }, content(close));
    open.set(view, () => close(null));
    draw();
  });
}

/** The focus starts here, above what must be read, so that no key answers a question unread. */
export const startHere = () => h("div", { tabindex: -1, autofocus: true, class: "start" });

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const notice = (title, ...content) => dialog(title, () => [startHere(), content]);

// An action's number is a link to its place in the Story, wherever it is shown.
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { addressOf, go } from "./place.js";

/** @param {number} action */
const placeOf = (action) => ({ tab: "story", action, sheet: null, find: null, who: null, list: null, played: null });

/** @param {number} action */
export const goToAction = (action) => go(placeOf(action));

/**
 * From a dialog that is being filled in, it opens another tab, so that nothing typed is lost.
 * @param {number} action
 * @param {string} words
 * @param {import("../../sharing/page/patch.js").Props} props
 */
export function actionLink(action, words = `#${action}`, props = { class: "inline" }) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
    if (link.closest("dialog:not(.of-the-place)")) link.target = "_blank";
    if (link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToAction(action);
  }
  return screen().role === "table" ? words : h("a", { href: addressOf(placeOf(action)), onclick, ...props }, words);
}

/** @param {string} text */
export const linked = (text) => text.split(/(?<![\w&])#(\d+)(?![\w.]\d|\w)/).map((part, n) => (n % 2 ? actionLink(Number(part)) : part));

/** From an injury to the hit that gave it. @type {import("../../sharing/page/card.js").Causes} */
export const causes = ({ title, actions = [] }) => h("div", "causes", actions.map((action) =>
  actionLink(action, actions.length > 1 ? `#${action}` : "How?", { "aria-label": `How it happened: ${title}, #${action}` })));

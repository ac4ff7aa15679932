// What an action would change, as previews.py has laid it out; and the row that confirms it.
import { h } from "../../sharing/page/patch.js";
import { actionLink, linked } from "./links.js";
import { tagsView, tileView } from "./tile.js";
import { button, lines } from "./widgets.js";

/** @typedef {import("../../sharing/page/patch.js").Child} Child */

export const READ_IT_FIRST = "First read what was written meanwhile, at the top.";

/**
 * It brings itself into sight, and Confirm waits until it has been read.
 * @param {string[]} written
 * @param {false | (() => unknown)} read
 */
export const meanwhileView = (written, read) => h("div", {
  key: written.at(-1), class: "callout", role: "alert", made: (/** @type {Element} */ node) => requestAnimationFrame(() => node.closest("dialog")?.scrollTo(0, 0)),
}, lines(["Written meanwhile:", ...written]), read && button("I have read this", read));

/** @param {import("./routes.js").FactChange[]} facts */
const factsView = (facts) => h("table", "changes",
  h("thead", "", h("tr", "", ["", "Before", "After"].map((word) => h("th", { scope: "col" }, word)))),
  h("tbody", "", facts.map(({ rank, what, was, now, known }) => h("tr", rank < 2 ? "grave" : "",
    h("th", { scope: "row" }, what), h("td", "", linked(was ?? "none")), h("td", known ? "" : "unknown", linked(now ?? "none"))))));

/** @param {import("./routes.js").Pair} pair */
function pairView({ name, before, after, known, verdicts, facts, show_it }) {
  const blank = (/** @type {string} */ why) => h("div", "tile large blank", h("div", "within", h("b", "name", name), h("p", "quiet", why)));
  return h("div", { key: name, class: "before-and-after", "data-name": name },
    h("div", "before", h("span", "unseen", "Before: "), before ? tileView(before) : blank("Not in the story")),
    h("span", { class: "arrow", "aria-hidden": true }, "→"),
    h("div", "after", h("span", "unseen", "After: "),
      after ? tileView(after, { offers: h("div", "verdicts", tagsView(verdicts)) }) : blank(known ? "No longer in the story" : "Not known until the ledger has rolled")),
    h("details", { open: !show_it }, h("summary", "", `All that differs for ${name}`), factsView(facts)));
}

/** @param {import("./routes.js").Turnabout} turn */
const turnView = ({ rank, action, session, deed, text }) => h("li", { key: action, class: rank < 2 ? "weighty" : "" },
  h("small", "", session ? `Session ${session}` : "Between sessions", " · ", actionLink(action), ` ${deed}`), linked(text));

/**
 * @param {import("./routes.js").Shown} shown
 * @param {boolean} [hasATitle] Whether the dialog has said already what the action is.
 */
export function previewView({ told, warnings, unknown, pairs, others, on_the_way, besides }, hasATitle = false) {
  const itself = told.slice(Number(hasATitle));
  const action = itself.length > 0 && h("div", "itself", lines(itself));
  return [
    !hasATitle && action,
    unknown.length > 0 && h("div", "callout", lines(unknown)),
    warnings.map((warning) => h("p", "warning", linked(warning))),
    h("h3", "", unknown.length ? "Today, before that is rolled" : "Today, if you confirm"),
    pairs.map(pairView),
    others && h("p", "quiet", others),
    (on_the_way.length > 0 || besides.length > 0) && [
      h("h3", "", "On the way"),
      h("ul", "on-the-way", on_the_way.map(turnView), besides.map((line) => h("li", "", linked(line)))),
    ],
    hasATitle && action && [h("h3", "", "The action itself, as it would be"), action],
  ];
}

/**
 * While it has a reason to wait, Confirm does nothing, and that reason stands beside it.
 * @param {string | false} waitsFor
 * @param {string} otherwise What stands beside it when it is ready.
 * @param {() => Promise<unknown>} confirm
 * @param {Child} cancel
 */
export const confirmRow = (waitsFor, otherwise, confirm, cancel) => h("div", "row confirming",
  h("p", { class: waitsFor ? "waits" : "quiet", role: "status" }, waitsFor || otherwise), cancel,
  button("Confirm", () => waitsFor || confirm(), { class: "primary sends", "aria-disabled": Boolean(waitsFor) }));

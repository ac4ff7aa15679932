// What this screen has sent, and what it was told.
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { draw } from "./drawing.js";
import { GIVEN_UP } from "./intention.js";
import { linked } from "./links.js";
import { place } from "./place.js";
import { button } from "./widgets.js";

/** @typedef {{action?: number | null, kind?: string, commitment?: string | null, text: string[], warnings?: string[]}} Told */
/** One with no action of its own came `after` that one. @typedef {Told & {id: number, after: number, tab: string | null}} Item */

const MOST = 12;
const UNSURE = "See whether this was recorded before you enter it again.";
export const news = {
  /** The latest first. @type {Item[]} */
  told: [],
  /** The words of each action that is on its way, or waits its turn. @type {Set<{what: string}>} */
  waiting: new Set(),
};
let count = 0;

// What is on its way may be nowhere but in this page.
addEventListener("beforeunload", (event) => {
  if (news.waiting.size || document.querySelector('[aria-busy="true"]:is(form, .sends)')) event.preventDefault();
});

addEventListener("pagehide", () => (sessionStorage.unfinished = JSON.stringify([...news.waiting].map(({ what }) => what))));

/** Of what was left unfinished as this page was last left. */
export function tellOfUnfinished() {
  /** @type {string[]} */
  const left = JSON.parse(sessionStorage.unfinished ?? "[]");
  delete sessionStorage.unfinished;
  if (left.length) tell({ text: [`The page was left before this was finished: ${left.join("; ")}`], warnings: [UNSURE] });
}

/**
 * @param {Told | typeof GIVEN_UP} answer
 * @param {string} what What was sent, in case no answer came.
 */
export function tell(answer, what = "") {
  const told = answer === GIVEN_UP ? { text: [`No answer came to: ${what}`], warnings: [UNSURE] } : answer;
  news.told = [{ ...told, id: ++count, after: screen().latest[0]?.action ?? 0, tab: place("tab") }, ...news.told].slice(0, MOST);
  draw();
}

/** @param {string} line */
const sentence = (line) => line.trim().replace(/(?<![.!?:])$/, ".");

/** @param {Told} told */
export const inWords = ({ text: [first = "", ...rest], warnings = [] }) => [
  warnings.map((text) => h("p", "warning", linked(text))),
  h("p", "", h("b", "", linked(sentence(first))), rest.map((line) => linked(` ${sentence(line)}`))),
];

/** For a screen reader. */
export function saidView() {
  const [latest] = news.told;
  return h("div", { class: "unseen", role: "status" }, latest && h("p", { key: latest.id }, [...latest.text, ...(latest.warnings ?? [])].map(sentence).join(" ")));
}

/** Once something else has happened, unless it has a warning. */
export function hideResult() {
  const [latest] = news.told;
  if (latest && !latest.warnings?.length) latest.tab = null;
}

/** The latest result, on the tab where it was made. The board has its own list. */
export function resultView() {
  const [latest] = news.told;
  return latest?.tab === place("tab") && h("div", { class: "result told", key: latest.id },
    h("div", "", inWords(latest)), button("Hide", () => (latest.tab = null), "plain"));
}

// The Story's list: one session, or what a search finds.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { movingBy } from "../../sharing/page/timeline.js";
import { addForgotten, withAReason } from "./corrections.js";
import { screen } from "./current.js";
import { kept } from "./drawing.js";
import { GIVEN_UP } from "./intention.js";
import { go, place } from "./place.js";
import { showRecap } from "./sessions.js";
import { broughtIntoSight, button, chip, menu, whenReady } from "./widgets.js";

/** @typedef {import("./story.js").Story} Story */
/** @typedef {import("./routes.js").StoryLine} Line */
/** @typedef {import("./routes.js").SessionShown} SessionShown */
/** @typedef {{currentTarget: HTMLInputElement}} Typed */

const numberTyped = () => Number(/^\s*#?(\d{1,9})\s*$/.exec(place("find"))?.[1]) || null;

/** What was put in is shown in its place. @param {Promise<any>} adding */
export async function thenShow(adding) {
  const answer = await adding;
  if (answer && answer !== GIVEN_UP) go({ action: answer.action, find: null, who: null, played: null });
}

/** @param {Story} story */
function finding({ timeline }) {
  const who = place("who");
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => key === "Enter" && numberTyped() && go({ action: numberTyped(), find: null, who: null });
  return h("div", "finding",
    h("input", {
      type: "search", id: "find", "aria-label": "Search the story", placeholder: "Search, or #number", autocomplete: "off", maxlength: 60, value: place("find"), onkeydown,
      oninput: (/** @type {Typed} */ { currentTarget: { value } }) => go({ find: value, ...(value.trim() && !value.trim().startsWith("#") ? { action: null } : {}) }, "replace"),
    }),
    h("select", { class: who ? "chip on" : "chip", "aria-label": "Whose story", value: who, oninput: (/** @type {Typed} */ event) => go({ who: event.currentTarget.value, list: place("action") }) },
      h("option", { value: "" }, "Everyone ▾"), timeline.lanes.map(({ id, name }) => h("option", { key: id, value: id }, name))),
    chip("What mattered", !place("all"), () => go({ all: place("all") ? null : 1 }, "replace")));
}

/** @param {SessionShown} session */
function wholeSession({ number, latest, struck }) {
  const expect = screen().undo?.action;
  return menu(`The whole of session ${number}`, [
    latest && { name: "Undo it all…", about: "Back to when it began. Redo brings it back, until you enter something new",
      does: () => withAReason("undo", `Undo all of session ${number}`, { last_session: true, expect }) },
    { name: "Strike it all out…", about: "Whoever joined in it stays. Later sessions are worked out again without the rest",
      does: () => withAReason("void", `Strike out session ${number}`, { session: number }) },
    struck.length > 0 && { name: "Put it all back…", about: "What you struck out one at a time stays struck",
      does: () => withAReason("restore", `Put back session ${number}`, { actions: struck }) },
  ]);
}

/**
 * @param {Story} story
 * @param {import("./routes.js").StoryPage} page
 */
function heading({ timeline }, { session }) {
  if (!session) {
    const name = timeline.lanes.find(({ id }) => id === place("who"))?.name;
    const words = [place("find").trim() && `“${place("find").trim()}”`, name && `${name}'s story`].filter(Boolean).join(" in ");
    return h("div", "list-top", h("h2", "", words || "The story so far"), words && button("Back to the sessions", () => go({ find: null, who: null }), "plain"));
  }
  const first = timeline.sessions.find(([number]) => number === session.number)?.[2];
  return h("div", "list-top",
    h("h2", "", h("select", { "aria-label": "Session", value: String(first), oninput: (/** @type {Typed} */ { currentTarget: { value } }) => go({ action: value, list: value }) },
      timeline.sessions.map(([number, title, action]) => h("option", { key: number, value: action }, `Session ${number}${title && `: ${title}`}`)))),
    screen().role === "gm" && [
      button("Recap", () => showRecap(session.number), "plain"),
      button(session.latest ? "Undo all…" : "All of it…", () => wholeSession(session), "plain"),
    ]);
}

/**
 * @param {Line} line
 * @param {number | null} chosen
 */
function lineView({ action, text, tags, struck, secret }, chosen) {
  return h("li", { key: action }, h("button", { type: "button", class: "line", tabindex: action === chosen ? 0 : -1, "aria-current": action === chosen, "data-steps": true, onclick: () => go({ action, list: null }) },
    h(struck ? "s" : "span", "", secret && lock(), text), tags.map((tag) => h("span", tag === "disputed" ? "tag bad" : "tag", tag)), h("small", "", `#${action}`), action === chosen && broughtIntoSight(action)));
}

/** @param {Line[]} lines */
function counts(lines) {
  const sorts = [...new Set(lines.map(({ counted_as }) => String(counted_as)))];
  return sorts.map((sort) => lines.filter(({ counted_as }) => String(counted_as) === sort))
    .map(({ length, 0: { counted_as } }) => `${length} ${counted_as?.[Number(length > 1)]}`).join(", ");
}

/**
 * Under a heading wherever the session changes. Several in a row that did not matter are folded into one line.
 * @param {import("./routes.js").StoryPage} page
 * @param {number | null} chosen
 */
function linesView({ lines, session: shown }, chosen) {
  const unfolded = kept("unfolded", () => new Set());
  const folding = !place("all") && !place("find").trim();
  const isFolded = (/** @type {Line} */ line) => folding && line.counted_as && line.action !== chosen && !unfolded.has(line.action);
  /** @type {Line[][]} */
  const runs = [];
  lines.forEach((line, n) => (n && isFolded(line) && isFolded(lines[n - 1]) && line.session === lines[n - 1].session ? runs.at(-1)?.push(line) : runs.push([line])));
  return runs.flatMap((run, n) => {
    const { action, session } = run[0];
    const before = n ? runs[n - 1][0].session : shown?.number ?? (place("find") || place("who") ? 0 : null);
    const unfold = () => run.forEach((line) => unfolded.add(line.action));
    const row = run.length === 1 ? lineView(run[0], chosen)
      : h("li", { key: `fold ${action}` }, h("button", { type: "button", class: "line fold", tabindex: -1, onclick: unfold }, h("span", "", counts(run)), h("small", "", "show")));
    return session === before ? [row] : [h("li", { key: `above ${action}`, class: "divider" }, session ? `Session ${session}` : "Between sessions"), row];
  });
}

/** The latest few whose titles have what is searched for. @param {Story} story */
function sessionsFound({ timeline }) {
  const text = place("find").trim().toLowerCase();
  return timeline.sessions.filter(([, title]) => text && title.toLowerCase().includes(text)).slice(-5);
}

/** @param {Story} story */
export function listView(story) {
  const { page, chosen } = story;
  const more = (/** @type {string} */ words, /** @type {number | null} */ action) => action !== null
    && h("li", "", button(words, () => go(action === numberTyped() ? { action, find: null, who: null } : { action, list: action }), "line fold"));
  return h("section", { class: "story-list", "aria-label": "The actions" }, finding(story), whenReady(page, (shown) => {
    const { session, lines, earlier, later } = shown;
    return [
      heading(story, shown),
      h("ul", { class: "actions scrolling", "aria-busy": !page.fresh, onkeydown: movingBy({ ArrowUp: -1, ArrowDown: 1 }) },
        story.asPlayed && h("li", "divider pinned", "The board is as it was played. This list and the timeline stay as corrected."),
        more(`Go to #${numberTyped()}`, numberTyped()),
        shown.topic && h("li", "divider", `Each ${shown.topic} in the party, and any name, story or note with that word`),
        sessionsFound(story).map(([number, title, action]) => h("li", { key: `session ${number}` },
          button(`Session ${number}: ${title}`, () => go({ action, find: null, who: null }), "line"))),
        more("Earlier…", earlier), linesView(shown, chosen), more("Later…", later),
        lines.length === 0 && !numberTyped() && sessionsFound(story).length === 0 && h("li", "divider", session ? "Nothing happened in this session" : place("find") || place("who") ? "Nothing was found. Search for one name or one injury at a time, or for “death” or “scar”." : "Nothing has happened yet"),
        session && screen().role === "gm" && h("li", "", button(`+ Add something that you forgot${lines.at(-1)?.session === null ? `, at the end of session ${session.number}` : ""}`,
          () => thenShow(addForgotten(`What goes at the end of session ${session.number}?`, { end_of: session.number })), "line fold"))),
    ];
  }), page.problem && button("Back to the sessions", () => go({ action: null, find: null, who: null }), "plain"));
}

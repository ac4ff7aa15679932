// The Story: the timeline on top, the list under it, and beside that the board as it stood.
import { h } from "../../sharing/page/patch.js";
import { timelineView } from "../../sharing/page/timeline.js";
import { screen } from "./current.js";
import { kept } from "./drawing.js";
import { lately, look } from "./looks.js";
import { hideResult } from "./news.js";
import { go, place } from "./place.js";
import { replayView } from "./replay.js";
import { listView } from "./story_list.js";
import { button, menu, whenReady } from "./widgets.js";

/**
 * @typedef {object} Story Where in it we are.
 * @property {import("./routes.js").Timeline} timeline
 * @property {import("./looks.js").Look<import("./routes.js").StoryPage>} page
 * @property {import("./looks.js").Look<import("./routes.js").StoryStep> | null} step It may still be that of the action before.
 * @property {number | null} chosen
 * @property {boolean} asPlayed
 */

const WIDEST = 1700;

/**
 * The page stays as it is for as long as it has the chosen action.
 * @param {number | null} asked
 */
function pageWith(asked) {
  const [find, who] = [/^\s*#|^\s*$/.test(place("find")) ? null : place("find"), place("who") ? `#${place("who")}` : null];
  const anchor = kept(`page ${find} ${who}`, () => ({ at: asked }));
  const ask = () => look("story", { at: anchor.at, find, who }, Boolean(find));
  const { answer } = ask();
  if (anchor.at !== asked && !(asked && answer?.lines.some(({ action }) => action === asked))) anchor.at = asked;
  return lately("page", ask());
}

/** @param {import("../../sharing/page/timeline.js").Span[]} spans */
function goToSpan(spans) {
  const show = (/** @type {number} */ action) => go({ action, find: null, list: null, played: null });
  if (spans.every(({ action }) => action === spans[0].action)) return show(spans[0].action);
  return menu("Which one?", spans.map(({ label, about, action }) => ({ name: label, about, does: () => show(action) })));
}

/** @param {Story} story */
function timelineOf({ timeline, step }) {
  const who = place("who");
  const { me, role } = screen();
  const party = kept("whole party", () => ({ shown: role !== "player" }));
  const lanes = timeline.lanes.filter(({ id }) => (who ? id === who : party.shown || id === me));
  const width = Math.min(document.documentElement.clientWidth, WIDEST) - (innerWidth > 600 ? 66 : 50);
  const toggle = role === "player" && !who && timeline.lanes.length > 1
    && button(party.shown ? "Only my lane" : "Show the whole party's lanes", () => (party.shown = !party.shown), "plain whole-party");
  return timelineView({ ...timeline, lanes }, {
    zoom: kept("zoom", () => ({ from: 0, span: 0 })), width, height: Math.max(innerHeight * (innerWidth < 900 ? 0.42 : 0.3), 170), cursor: step?.answer?.position,
    pressed: goToSpan, below: toggle,
    sessionPressed: (index) => go({ action: timeline.sessions[index][2], find: null }),
    namePressed: ({ id }) => go({ who: id === who ? null : id }),
  });
}

export function storyView() {
  const [asked, asPlayed] = [Number(place("action")) || null, Boolean(place("played"))];
  const page = pageWith(asked);
  const lines = page.answer?.lines ?? [];
  const chosen = asked ?? (lines.filter((line) => line.as_corrected).at(-1) ?? lines.at(-1))?.action ?? null;
  const step = chosen && !page.problem ? lately("step", look("step", { at: chosen, as_played: asPlayed })) : null;
  return h("div", { class: step && asked && Number(place("list")) !== asked ? "story at-an-action" : "story", tabindex: -1, onclick: hideResult }, whenReady(look("timeline"), (timeline) => {
    const story = { timeline, page, step, chosen, asPlayed };
    return [timelineOf(story), listView(story), replayView(story)];
  }));
}

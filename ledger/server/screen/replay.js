// The board as it stood after the chosen action. Stepping through it is the replay.
import { cardView } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { dialogView, startHere, topDialog } from "./dialogs.js";
import { draw, kept } from "./drawing.js";
import { evidenceView, offersView } from "./evidence.js";
import { causes, linked } from "./links.js";
import { go, place } from "./place.js";
import { tileView } from "./tile.js";
import { whyView } from "./why.js";
import { broughtIntoSight, button, chip, whenReady } from "./widgets.js";

/** @typedef {import("./story.js").Story} Story */
/** @typedef {import("./routes.js").StoryStep} Step */

const FEW = 6;

addEventListener("keydown", (event) => {
  const id = { ArrowLeft: "step-back", ArrowRight: "step-on" }[event.key];
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (id && !typing && !event.defaultPrevented && !event.altKey && !event.metaKey && !topDialog()) document.getElementById(id)?.click();
});

/**
 * Where Start, back and on lead. What is not played is passed over, and the end of one session leads on to the next.
 * @param {Story} story
 */
function ways({ timeline, page: { answer: page, fresh }, step, chosen, asPlayed }) {
  const lines = page?.lines ?? [];
  const played = lines.filter((line) => (asPlayed ? line.as_played : line.as_corrected));
  const here = lines.findIndex(({ action }) => action === chosen);
  const known = here >= 0 || (fresh && step?.answer?.action === chosen);
  const side = (/** @type {import("./routes.js").StoryLine} */ line) => (here >= 0 ? lines.indexOf(line) - here : line.position - (step?.answer?.position ?? 0) || -1);
  const [before, after] = [played.filter((line) => side(line) < 0), played.filter((line) => side(line) > 0)];
  const index = timeline.sessions.findIndex(([number]) => number === page?.session?.number);
  const [own, next] = index < 0 ? [] : [timeline.sessions[index][2], timeline.sessions[index + 1]?.[2]];
  const isPlayed = played.length > before.length + after.length;
  return {
    start: own ?? played[0]?.action,
    back: known && (before.at(-1)?.action ?? page?.earlier ?? (index > 0 && own && own - 1)),
    on: known && (after[0]?.action ?? page?.later ?? next),
    count: isPlayed && !page?.earlier && !page?.later ? `step ${before.length + 1} of ${played.length}` : "",
  };
}

/** @param {Story} story */
function controls(story) {
  const { start, back, on, count } = ways(story);
  const { step, asPlayed } = story;
  /**
   * @param {string} sign
   * @param {string} label
   * @param {string} id
   * @param {number | false | null | undefined} action
   */
  const way = (sign, label, id, action) => h("button", {
    type: "button", id, title: label, "aria-label": label, "aria-disabled": !action, "data-steps": true, onclick: () => action && go({ action }, "replace"),
  }, sign);
  return h("div", "replay-controls",
    button("‹ The list", () => go({ list: story.chosen }), "plain to-the-list"),
    way("Start", "Start", "step-start", start), way("◀\ufe0e", "Step back", "step-back", back), way("▶\ufe0e", "Step on", "step-on", on),
    h("p", "moment", step?.answer && [h("b", "", `After #${step.answer.action}`), count && step.answer.action === story.chosen && h("span", "", ` ${count}`), h("small", "", step.answer.when)]),
    screen().role === "gm" && h("div", "readings",
      chip("As corrected", !asPlayed, () => go({ played: null }, "replace")), chip("As played", asPlayed, () => go({ played: 1 }, "replace"))));
}

/**
 * The party keeps its order, unless it is so large that whoever the action is about would be out of sight.
 * @param {Step} step
 */
function boardThen({ action, characters, involved = [], when }) {
  const shown = kept("then", () => ({ foes: false, sheet: "", at: action }));
  if (shown.at !== action) Object.assign(shown, { sheet: "", at: action });
  const isInvolved = (/** @type {{id: string}} */ { id }) => involved.includes(id);
  const [party, foes] = [false, true].map((npc) => characters.filter(({ card }) => card.npc === npc));
  if (party.length > FEW) party.sort((a, b) => Number(isInvolved(b)) - Number(isInvolved(a)));
  const [near, far] = [foes.filter(isInvolved).slice(0, FEW), foes.length - foes.filter(isInvolved).slice(0, FEW).length];
  /** @param {import("./routes.js").Seen} one */
  const tile = (one) => tileView(one, {
    picked: isInvolved(one), whole: screen().role !== "gm",
    offers: isInvolved(one) && one === [...party, ...near].find(isInvolved) && broughtIntoSight(action),
    cover: h("button", { type: "button", class: "cover", "aria-label": `${one.card.name}'s sheet, then`, "aria-describedby": `facts-${one.id}`, onclick: () => (shown.sheet = one.id) }),
  });
  const opened = characters.find(({ id }) => id === shown.sheet);
  function dismiss() {
    shown.sheet = "";
    draw();
  }
  return h("div", "board-then scrolling",
    h("div", "tiles pairs", party.map(tile)),
    h("div", "tiles foes", (shown.foes ? foes : near).map(tile),
      far > 0 && button(shown.foes ? "Hide the other foes" : `Show ${far} ${near.length ? "more " : ""}${far > 1 ? "foes" : "foe"}`, () => (shown.foes = !shown.foes), "plain")),
    characters.length === 0 && h("p", "quiet", "Nobody was on the board."),
    opened && dialogView({ key: opened.id, title: `${opened.card.name}, just after #${action}`, dismiss, look: "of-the-place" },
      startHere(), h("p", "quiet", when), h("div", { onclick: (/** @type {Event} */ { target }) => target instanceof HTMLAnchorElement && dismiss() }, cardView(opened.card, { causes, linked }))));
}

/** @param {Story} story */
export function replayView(story) {
  const { step, chosen } = story;
  // Where it takes the list's place, it is read from its top.
  const toTheTop = place("action") !== place("list") && h("span", { class: "unseen", made: () => scrollTo(0, 0) });
  return step && h("section", { class: "replay", "aria-label": "The board as it stood" }, toTheTop, controls(story), whenReady(step, (shown) => {
    const isCurrent = step.fresh && shown.action === chosen;
    return h("div", { class: "scene", "aria-busy": !isCurrent }, boardThen(shown),
      (shown.headline || shown.caveat) && h("div", "evidence", (screen().role === "gm" ? evidenceView : whyView)(shown), offersView(shown, isCurrent)));
  }));
}

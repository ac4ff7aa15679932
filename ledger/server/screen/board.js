// The GM's board: everyone at a glance, and a hit in one press, the number and Enter.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { accept, dismiss } from "./care.js";
import { commandBoxView, showCommandBox } from "./commands.js";
import { forms, screen } from "./current.js";
import { choice } from "./drafts.js";
import { focusOn } from "./drawing.js";
import { showKeys } from "./keys.js";
import { latestView } from "./latest.js";
import { owedButtons } from "./owed.js";
import { revealAll, seeAsAPlayer } from "./secrets.js";
import { onTheBoard, pick, picked, picking, toggle, togglePicking } from "./selection.js";
import { sideView } from "./side.js";
import { AMOUNT } from "./strike.js";
import { tileView } from "./tile.js";
import { uploadCharacters } from "./uploads.js";
import { play } from "./verbs.js";
import { button, chip, menu } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */

/**
 * A foe who is the same as another needs no name and no numbers, and takes only those that are typed.
 * @param {import("./routes.js").Field} each
 * @param {import("./drafts.js").Draft} draft
 */
function forAFoe(each, { values }) {
  if (each.name === "like") return { ...each, choices: [...screen().characters.map(({ card }) => choice(card.name, card.name, "on the board")), ...each.choices] };
  if (!values.like?.trim()) return each.name !== "roll_hp" && each;
  return each.name.startsWith("stats.") ? { ...each, required: false, value: "", group: "Change their numbers" } : { ...each, required: false };
}

/** @param {boolean} npc */
export const add = (npc) => play("add", {
  title: npc ? "Add foes" : "Add a player's character",
  another: "Add, and then another",
  fixed: { npc },
  beside: (_, close) => button("From a file…", () => (close(null), uploadCharacters()), "plain"),
  shown: npc ? forAFoe : (each) => !["count", "secret", "like", "roll_hp"].includes(each.name) && each,
});

/**
 * @param {Character} one
 * @param {Character[]} whom
 */
function pressable(one, whom) {
  const isPicked = whom.includes(one);
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (picking.several || event.shiftKey || event.ctrlKey || event.metaKey) return toggle(one.id);
    // Enter on one of several that were picked by keyboard goes on to the panel with them all.
    if (event.detail || !isPicked) pick([one.id]);
    if (!focusOn(AMOUNT)) focusOn("first-action");
  }
  // Tab passes through the tiles in one stop.
  const tabindex = one === (whom.at(-1) ?? onTheBoard()[0]) ? 0 : -1;
  const cover = h("button", {
    type: "button", id: `tile-${one.id}`, class: "cover", tabindex, onclick,
    "aria-label": one.card.name, "aria-describedby": `facts-${one.id}`, "aria-pressed": isPicked,
  });
  // A foe's tile stays small, and the panel has its offers.
  const urgent = (one.card.npc ? [] : one.urgent).map((offer) =>
    button(offer.name, () => accept(one, offer), { key: offer.name, class: offer.verb === "turn" && "primary", title: offer.about }));
  const offers = (one.owed.length > 0 || urgent.length > 0) && h("div", "offers", owedButtons(one), urgent);
  return tileView(one, { cover, offers, picked: isPicked });
}

function tiles() {
  const whom = picked();
  const [party, foes] = [false, true].map((npc) => onTheBoard().filter(({ card }) => card.npc === npc));
  const hidden = foes.filter((one) => one.hidden);
  const fallen = foes.filter(({ tile }) => tile.status === "dead" || tile.status === "unconscious");
  return h("section", { class: "everyone", "aria-label": "Everyone on the board", tabindex: -1 },
    h("div", "heading-row", h("h3", "", "The party"),
      screen().characters.length > 1 && chip("Pick several", picking.several, togglePicking, { class: "plain" }),
      button("+ Add", () => add(false), { class: "plain", "aria-label": "Add to the party" })),
    h("div", [1, 2, 4].includes(party.length) ? "tiles pairs" : "tiles", party.map((one) => pressable(one, whom)),
      party.length === 0 && button("Add the first of the party", () => add(false), "empty")),
    h("div", "heading-row", h("h3", "", "Foes", foes.length > 0 && ` · ${foes.length}`),
      hidden.length > 0 && button([lock(), `Reveal the hidden (${hidden.length})`], () => revealAll(hidden), { class: "plain reveal", "aria-label": `Reveal the hidden (${hidden.length})` }),
      fallen.length > 0 && button("Clear the fallen", () => dismiss(fallen), "plain"),
      foes.length > 0 && button("Clear all", () => dismiss(foes), "plain"),
      button("+ Add", () => add(true), { class: "plain", "aria-label": "Add foes" })),
    h("div", "tiles foes", foes.map((one) => pressable(one, whom))));
}

function time() {
  const { spans, rests } = forms();
  // More than a round does not go by unasked over the roll that somebody's life may hang on.
  const review = screen().characters.some(({ card, tile, owed }) => !card.npc && tile.status === "dying" && owed.length > 0);
  return h("section", { class: "time", "aria-label": "Time" }, h("span", "quiet", "Time"),
    spans.map(({ value, words }, n) => button(`+ ${words}`, () => act("tick", { span: value, review: review && n > 0 }, `+ ${words}`), { "data-adds": true })),
    rests.map(({ value, words, about }) => button(words, () => act("rest", { kind: value, review }, words), { key: value, title: about || null })),
    button("Other…", () => play("tick"), "plain"),
    button("⋯", () => menu("More", [
      { name: "Roll dice…", about: "Any other roll, on the record", does: () => play("roll") },
      { name: "See it as a player", about: "What any phone shows", does: () => seeAsAPlayer(picked().at(0)?.id) },
      { name: "The command box", about: "For those who would rather type", does: showCommandBox },
      { name: "The keys", about: "The board by keyboard", does: showKeys },
    ]), { class: "plain last", "aria-label": "More" }));
}

export const boardView = () => h("div", "board", tiles(), sideView(), h("div", "below", commandBoxView(), latestView()), time());

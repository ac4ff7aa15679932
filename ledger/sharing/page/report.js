// The players' page: the cards at whichever session the slider is on. See report_data.py.
import { cardView, entryItem } from "./card.js";
import { chart } from "./chart.js";
import { byId, h, patch } from "./patch.js";

/**
 * @typedef {object} Track
 * @property {[number, number, number][]} states
 * @property {[number, number][]} dips
 * @property {[number, string, number, number][]} record
 */
/** @type {{frames: string[][], characters: Track[], shapes: (string[] | null)[], shared: unknown[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const jump = /** @type {HTMLSelectElement} */ (byId("jump"));
const shelf = /** @type {HTMLDetailsElement} */ (byId("others"));
const bar = byId("bar");
/** @type {Set<number>} */
const opened = new Set();
let printing = false;

/**
 * @param {number} place
 * @returns {any}
 */
function look(place) {
  const value = data.shared[place];
  if (!Array.isArray(value)) return value;
  const [fields, items] = [data.shapes[value[0]], value.slice(1).map(look)];
  return fields ? Object.fromEntries(fields.map((name, n) => [name, items[n]])) : items;
}

/**
 * @param {Track} track
 * @param {number} frame
 */
const stateAt = (track, frame) => track.states.filter(([since]) => since <= frame).pop();

/**
 * @param {Track} track
 * @param {number} frame
 */
function chartAt(track, frame) {
  const dips = new Map(track.dips);
  const points = [];
  const [name] = look(stateAt(track, frame)?.[2] ?? 0);
  for (let at = track.states[0][0], index = 0; at <= frame; at++) {
    if (track.states[index + 1]?.[0] === at) index++;
    const [charted, level, most] = look(track.states[index][2]);
    if (charted === name) points.push({ frame: at, level, most, lowest: dips.get(at) });
  }
  return chart(name, points, data.frames.map(([label]) => label));
}

/**
 * @param {number} number
 * @param {number} frame
 */
function recordAt(number, frame) {
  const known = data.characters[number].record.filter(([since]) => since <= frame);
  const latest = [...new Map(known.map((each) => [each[1], each])).values()];
  const items = latest.sort((a, b) => a[2] - b[2]).reverse().map((each) => entryItem(look(each[3])));
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    if (!opened.delete(number)) opened.add(number);
    draw(frame, anchor());
  }
  return h("details", { open: printing || opened.has(number) },
    h("summary", { onclick }, `Lifetime record: ${items.length || "nothing yet"}`), h("ul", "injuries", items));
}

/** The card at the top of the screen, once the page has been scrolled to the cards. */
function anchor() {
  const edge = bar.getBoundingClientRect().bottom;
  const cards = [...byId("party").querySelectorAll("article")];
  const card = cards.find((each) => each.getBoundingClientRect().bottom > edge + 40);
  if (!card || scrollY === 0 || printing) return null;
  const name = card.querySelector("h2")?.textContent ?? "";
  return { id: card.id, name, top: card.getBoundingClientRect().top };
}

/**
 * Whoever is being read keeps their place, even in a session that they were not in.
 * @param {number} frame
 * @param {ReturnType<typeof anchor>} held
 */
function draw(frame, held) {
  const [label, , today] = data.frames[frame];
  /** @type {import("./patch.js").Shape[][]} */
  const [party, others, names] = [[], [], []];
  const legend = h("ul", "legend", [...byId("legend").querySelectorAll("li")].map((each) =>
    h("li", "", h("i", each.children[0].className), each.textContent)));
  let shelved = 0;
  data.characters.forEach((track, number) => {
    const [id, state] = [`character-${number}`, stateAt(track, frame)];
    const card = state && look(state[1]);
    if (!card) {
      if (held?.id !== id) return;
      party.push(h("article", { id, key: id }, h("h2", "", held.name), h("p", "quiet", `Not with the party in ${label.toLowerCase()}.`)));
      names.push(h("option", { value: id }, held.name));
      return;
    }
    const away = card.dismissed && held?.id !== id;
    if (away && card.npc && state[0] !== frame) return;
    shelved += Number(away);
    if (away && !shelf.open) return;
    const above = [h("p", "printed", `${document.title}. ${label}, ${today}`), legend];
    (away ? others : party).push(cardView(card, { id, above, below: [chartAt(track, frame), recordAt(number, frame)] }));
    if (!away) names.push(h("option", { value: id }, card.name + (card.npc ? " (NPC)" : "")));
  });
  patch(byId("party"), party.length ? party : h("p", "quiet", "Nobody is on the board."));
  shelf.hidden = shelved === 0;
  patch(byId("shelved"), `Off the board: ${shelved}`);
  patch(byId("shelf"), others);
  patch(jump, [h("option", { value: "" }, "Go to…"), names]);
  jump.value = "";
}

function show() {
  const [frame, held] = [Number(slider.value), anchor()];
  const [label, title, today] = data.frames[frame];
  byId("moment").textContent = title ? `${label}: ${title}` : label;
  slider.setAttribute("aria-valuetext", label);
  byId("clock").textContent = today;
  byId("earlier").toggleAttribute("disabled", frame === 0);
  byId("later").toggleAttribute("disabled", frame === data.frames.length - 1);
  draw(frame, held);
  if (held) placeAt(held.id, held.top);
}

/**
 * The page is made long enough for that, if it has to be.
 * @param {string} id
 * @param {number} top
 */
function placeAt(id, top) {
  const wanted = scrollY + byId(id).getBoundingClientRect().top - top;
  document.body.style.minHeight = `${wanted + innerHeight}px`;
  scrollTo(0, wanted);
}

for (const [id, step] of /** @type {const} */ ([["earlier", -1], ["later", 1]])) {
  byId(id).addEventListener("click", () => {
    slider.stepUp(step);
    show();
  });
}
for (const [event, on] of /** @type {const} */ ([["beforeprint", true], ["afterprint", false]])) {
  addEventListener(event, () => {
    printing = on;
    draw(Number(slider.value), null);
  });
}
jump.addEventListener("change", () => jump.value && placeAt(jump.value, bar.offsetHeight + 8));
slider.max = slider.value = String(data.frames.length - 1);
slider.addEventListener("input", show);
shelf.addEventListener("toggle", () => draw(Number(slider.value), null));
// After Back, a browser may put the thumb where it was, and tell nobody.
addEventListener("pageshow", () => setTimeout(show));
bar.hidden = false;
show();

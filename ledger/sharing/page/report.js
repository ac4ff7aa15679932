// The players' page: the cards at whichever session the slider is on. See report_data.py.
import { cardView, entryItems, section } from "./card.js";
import { byId, h, patch } from "./patch.js";
import { timelineView } from "./timeline.js";

/**
 * @typedef {object} Track
 * @property {string} id
 * @property {[number, number][]} states
 * @property {[number, string, number, number][]} record
 */
/**
 * @typedef {object} Data
 * @property {[string, string, string, number][]} frames
 * @property {Track[]} characters
 * @property {number} timeline
 * @property {[number, number][]} notes
 * @property {(string[] | null)[]} shapes
 * @property {unknown[]} shared
 */
/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const jump = /** @type {HTMLSelectElement} */ (byId("jump"));
const shelf = /** @type {HTMLDetailsElement} */ (byId("others"));
const bar = byId("bar");
/** @type {Set<number>} */
const opened = new Set();
let printing = false;
let remembering = 0;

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

/** @type {import("./timeline.js").Timeline} */
const timeline = look(data.timeline);
const zoom = { from: 0, span: 0 };

/** @param {number} frame */
function turnTo(frame) {
  slider.value = String(frame);
  show();
}

/**
 * @param {import("./timeline.js").Lane} lane
 * @param {boolean} [toTheRecord]
 */
function goTo(lane, toTheRecord) {
  const number = data.characters.findIndex(({ id }) => id === lane.id);
  if (toTheRecord) opened.add(number);
  goToCard(`character-${number}`);
}

/** One that is off the board is brought out first. @param {string} id */
function goToCard(id) {
  if (!document.getElementById(id)) shelf.open = true;
  draw(Number(slider.value), null);
  if (document.getElementById(id)) placeAt(id, bar.offsetHeight + 8);
}

/** @param {number} frame */
function drawTimeline(frame) {
  patch(byId("timeline"), timeline.lanes.length > 0 && timelineView(timeline, {
    zoom, width: byId("timeline").clientWidth - 26, height: Math.max(innerHeight / 2, 260), cursor: data.frames[frame][3],
    pressed([{ start }], lane) {
      turnTo(data.frames.findIndex((each, n) => each[3] >= start || n === data.frames.length - 1));
      goTo(lane, true);
    },
    sessionPressed: turnTo,
    namePressed: (lane) => goTo(lane),
  }));
}

/**
 * On paper, each sheet has its own lane.
 * @param {Track} track
 * @param {number} frame
 */
function laneAt({ id }, frame) {
  const lanes = timeline.lanes.filter((lane) => lane.id === id);
  const sessions = timeline.sessions.slice(0, frame + 1);
  const from = Math.floor(lanes[0]?.stays[0]?.start ?? 0);
  const until = Math.min(Math.ceil(lanes[0]?.stays.at(-1)?.end ?? Infinity), sessions.length);
  return printing && lanes.length > 0 && timelineView({ sessions, lanes }, { zoom: { from, span: Math.max(until - from, 1) }, width: 660, height: 200 });
}

/**
 * @param {number} number
 * @param {number} frame
 */
function recordAt(number, frame) {
  const known = data.characters[number].record.filter(([since]) => since <= frame);
  const latest = [...new Map(known.map((each) => [each[1], each])).values()];
  const items = entryItems(latest.sort((a, b) => a[2] - b[2]).reverse().map((each) => look(each[3])));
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
  const cards = [...document.querySelectorAll("main article")];
  const card = cards.find((each) => each.getBoundingClientRect().bottom > edge + 40);
  if (!card || bar.getBoundingClientRect().top > 1 || printing) return null;
  const name = card.querySelector("h2")?.textContent ?? "";
  return { id: card.id, name, shelved: shelf.contains(card), top: card.getBoundingClientRect().top };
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
    // On paper, everyone who ever played has a sheet.
    const away = card.dismissed && (held?.id !== id || held.shelved) && (card.npc || !printing);
    if (away && card.npc && state[0] !== frame && held?.id !== id) return;
    shelved += Number(away);
    names.push(h("option", { value: id }, card.name + (card.npc ? " (NPC)" : ""), card.dismissed && `, ${card.badge === "dead" ? "dead" : "away"}`));
    if (away && !shelf.open) return;
    const above = [h("p", "printed", `${document.title}. ${label}, ${today}`), legend];
    (away ? others : party).push(cardView(card, { id, above, below: [laneAt(track, frame), recordAt(number, frame)] }));
  });
  patch(byId("party"), party.length ? party : h("p", "quiet", "Nobody is on the board."));
  shelf.hidden = shelved === 0;
  patch(byId("shelved"), `Dead or gone: ${shelved}`);
  patch(byId("shelf"), others);
  patch(jump, [h("option", { value: "" }, "Go to…"), names]);
  jump.value = "";
  const notes = data.notes.filter(([place]) => place <= data.frames[frame][3] || frame === data.frames.length - 1);
  patch(byId("notes"), section("Your notes, the latest first", "injuries", entryItems(notes.map(([, note]) => look(note)).reverse())));
  drawTimeline(frame);
}

function show() {
  const [frame, held] = [Number(slider.value), anchor()];
  const [label, title, today] = data.frames[frame];
  byId("moment").textContent = title ? `${label}: ${title}` : label;
  slider.setAttribute("aria-valuetext", label);
  byId("clock").textContent = today;
  // For a reload. A browser refuses if this comes too often, so it waits until the thumb is at rest.
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState({ frame }, ""), 200);
  byId("earlier").toggleAttribute("disabled", frame === 0);
  byId("later").toggleAttribute("disabled", frame === data.frames.length - 1);
  draw(frame, held);
  document.body.style.setProperty("--bar", `${bar.offsetHeight}px`);
  if (!held) return;
  // A record that is shorter in that session may not reach as far down as the reader was.
  const [edge, height] = [bar.offsetHeight + 8, byId(held.id).offsetHeight];
  placeAt(held.id, Math.max(held.top, Math.min(edge, innerHeight - height)));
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
jump.addEventListener("change", () => jump.value && goToCard(jump.value));
byId("timeline").addEventListener("click", () => drawTimeline(Number(slider.value)));
addEventListener("resize", () => drawTimeline(Number(slider.value)));
slider.max = String(data.frames.length - 1);
slider.value = String(history.state?.frame ?? slider.max);
slider.addEventListener("input", show);
shelf.addEventListener("toggle", () => draw(Number(slider.value), null));
// After Back, a browser may put the thumb where it was, and tell nobody.
addEventListener("pageshow", () => setTimeout(show));
bar.hidden = false;
show();

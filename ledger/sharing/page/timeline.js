// The timeline: a lane for each of the party, and a bar for each injury. See views/timeline.py.
// All that is worked out here is where things fit.
import { lock } from "./card.js";
import { h } from "./patch.js";

/** @typedef {{start: number, end?: number | null}} Stretch */
/** @typedef {Stretch & {id: string, action: number, kind: string, label: string, about: string, stages?: [number, number][], secret?: boolean}} Span */
/** @typedef {{id: string, name: string, stays: Stretch[], spans: Span[]}} Lane */
/** @typedef {{sessions: [number, string, number][], lanes: Lane[]}} Timeline */
/** The sessions in sight; and the cursor that it last went to. @typedef {{from: number, span: number, cursor?: number}} Zoom */
/** In pixels. Those that there is no room to tell apart from the first are `with` it. One may lie `over` another, which runs on `under` it.
 * @typedef {{left: number, right: number, room: number, with: Span[], over?: boolean, under?: boolean}} Bar */

const [AXIS, LETTER, APART, A_SESSION, MOST_ROWS] = [38, 7.4, 26, 80, 5];
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const rowHeight = () => (matchMedia("(pointer: coarse)").matches ? 44 : 26);

/** @param {Bar} bar */
const labelEnd = ({ left, with: [first] }) => left + 18 + LETTER * first.label.length;

/**
 * A bar goes on a free row, or on a new one. Failing that it lies over the bar that began longest ago, which runs on
 * as a line beneath it. Scars, which never end, lie over each other before they take a new row.
 * @param {Bar[]} bars In order.
 * @param {number} most
 */
function inRows(bars, most) {
  /** @type {{bars: Bar[], end: number}[]} */
  const rows = [];
  const lastOf = (/** @type {{bars: Bar[]}} */ row) => row.bars[row.bars.length - 1];
  const isScar = (/** @type {Bar} */ bar) => bar.with[0].kind === "scar";
  for (const bar of bars.map((each) => ({ ...each, with: [...each.with] }))) {
    const row = rows.find(({ end }) => end <= bar.left)
      ?? rows.find((each) => isScar(bar) && isScar(lastOf(each)) && labelEnd(lastOf(each)) <= bar.left)
      ?? (rows.length < most ? rows[rows.push({ bars: [], end: 0 }) - 1] : [...rows].sort((a, b) => lastOf(a).left - lastOf(b).left)[0]);
    const under = lastOf(row);
    if (under && bar.left - under.left < APART) {
      under.with[isScar(bar) && !isScar(under) ? "unshift" : "push"](...bar.with);
      under.right = Math.max(under.right, bar.right);
    } else {
      if (under) under.room = bar.left - under.left;
      const covered = row.bars.filter(({ right }) => right > bar.left + 2);
      for (const each of covered) each.under = true;
      row.bars.push({ ...bar, over: covered.length > 0 });
    }
    row.end = Math.max(row.end, bar.right, labelEnd(bar));
  }
  return rows.map((row) => row.bars);
}

/**
 * Keeps it within the campaign, and brings a cursor that has moved into sight.
 * @param {Zoom} zoom
 * @param {number} total
 * @param {number} track
 * @param {number | undefined} cursor
 */
function settle(zoom, total, track, cursor) {
  const all = Math.min(zoom.span || Math.max(Math.floor(track / A_SESSION), 6), total);
  const outside = cursor !== undefined && (cursor < zoom.from || cursor > zoom.from + all);
  if (outside && cursor !== zoom.cursor) zoom.from = Math.round(cursor - all / 2);
  Object.assign(zoom, { cursor, from: Math.max(Math.min(zoom.from, total - all), 0) });
  return all;
}

/**
 * These keys move among an element's buttons, so that Tab can pass them in one stop.
 * @param {Record<string, number>} steps
 */
export const movingBy = (steps) => (/** @type {KeyboardEvent} */ event) => {
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  const all = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  all[all.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
};

/**
 * @param {Timeline} timeline
 * @param {object} how
 * @param {Zoom} how.zoom With a `span` of 0, as many sessions as read well.
 * @param {number} how.width
 * @param {number} how.height What it should fit in, if it can.
 * @param {number} [how.cursor]
 * @param {(spans: Span[], lane: Lane) => unknown} [how.pressed]
 * @param {(index: number) => unknown} [how.sessionPressed]
 * @param {(lane: Lane) => unknown} [how.namePressed]
 * @param {import("./patch.js").Child} [how.below]
 */
export function timelineView({ sessions, lanes }, { zoom, width, height, cursor, pressed, sessionPressed, namePressed, below }) {
  // What has not ended runs on into a margin, which also has room for the latest labels.
  const [names, margin] = width > 600 ? [92, 90] : [72, 60];
  const [total, track] = [Math.max(sessions.length, 1), width - names - margin];
  const span = settle(zoom, total, track, cursor);
  const { from } = zoom;
  const x = (/** @type {number} */ at) => Math.max(Math.min((at - from) / span, 1), 0) * track;
  const share = (/** @type {number} */ pixels) => `${(100 * pixels / track).toFixed(2)}%`;
  const inSight = (/** @type {number} */ start, /** @type {number} */ end) => start < from + span && end >= from;

  const shown = lanes.flatMap((lane) => {
    // What runs to today stops where their own story does.
    const last = lane.stays.at(-1)?.end ?? total;
    const spans = lane.spans.map((each) => ({ each, end: each.end ?? (each.kind === "death" ? each.start : Math.max(last, each.start)) }))
      .filter(({ each, end }) => inSight(each.start, end)).sort((a, b) => a.each.start - b.each.start);
    const bars = spans.map(({ each, end }) => ({ left: x(each.start), right: end >= from + span ? track + margin : x(end), room: track, with: [each] }));
    const isThere = spans.length > 0 || lane.stays.some(({ start, end }) => inSight(start, end ?? total));
    return isThere ? [{ lane, deaths: bars.filter((bar) => bar.with[0].kind === "death"), bars: bars.filter((bar) => bar.with[0].kind !== "death") }] : [];
  });
  // Where they do not all fit, those who are still there come first.
  const hasGone = (/** @type {Lane} */ { stays }) => Number((stays.at(-1)?.end ?? Infinity) < Math.min(from + span, total));
  const fits = (/** @type {number} */ most) =>
    shown.reduce((sum, { bars }) => sum + 5 + rowHeight() * Math.max(inRows(bars, most).length, 1), AXIS) <= height;
  let most = MOST_ROWS;
  while (most > 1 && !fits(most)) most--;
  if (!fits(most)) shown.sort((a, b) => hasGone(a.lane) - hasGone(b.lane));

  /**
   * @param {Lane} lane
   * @param {Bar} bar
   * @param {number} row
   * @param {Bar[]} deaths A label stops at the mark of one, or steps past it if that is near and they lived again.
   */
  function barView(lane, { left, right, room, with: spans, over, under }, row, deaths = []) {
    const [{ id, kind, label, start, end, stages = [], secret }, ...others] = spans;
    const words = `${lane.name}: ${spans.slice(0, 8).map((each) => `${each.label} (${each.secret ? "a secret, " : ""}${each.about})`).join("; ")}${spans.length > 8 ? "…" : ""}`;
    const death = deaths.find((each) => each.left >= left - 8);
    const toDeath = (death?.left ?? Infinity) - left;
    const [indent, limit] = toDeath < 100 && death?.with[0].end ? [toDeath + 84, room] : [0, Math.max(Math.min(room, toDeath - 8), 0)];
    return h("button", {
      type: "button", key: id, class: ["span", kind, start < from && "earlier", over && "over", under && "under", kind === "death" && end && "over-now"].filter(Boolean).join(" "), tabindex: -1, title: words, "aria-label": words,
      "data-id": id, onclick: () => pressed?.(spans, lane),
      style: {
        left: share(Math.min(left, track - 4)), top: kind === "death" ? "" : `${row * rowHeight() + 2}px`,
        "--length": `${Math.max(right - left, 4)}px`, "--indent": `${indent}px`, "--room": `${Math.min(limit, track + margin - left)}px`,
      },
    }, stages.filter(([at]) => x(at) > left + 4 && x(at) < right - 2).map(([at, stage]) => h("i", { title: `Stage ${stage}`, style: { left: `${x(at) - left}px` } })),
    h("span", "", others.length > 0 && limit - indent > 24 && h("b", "", String(spans.length)), limit - indent > (others.length ? 70 : 40) && [secret && lock(), label]));
  }

  /** @param {typeof shown[0]} each @param {number} index */
  function laneView({ lane, bars, deaths }, index) {
    const rows = inRows(bars, most);
    return h("div", { key: lane.id, class: "lane", "data-name": lane.name },
      h("button", { type: "button", class: "lane-name", title: lane.name, tabindex: index ? -1 : 0, onclick: () => namePressed?.(lane) }, lane.name),
      h("div", { class: "track", style: { height: `${Math.max(rows.length, 1) * rowHeight() + 4}px` } },
        lane.stays.filter(({ start, end }) => inSight(start, end ?? total)).map(({ start, end }) =>
          h("div", { class: "stay", style: { left: share(x(start)), right: (end ?? total) < from + span ? share(track - x(end ?? total)) : `${-margin}px` } })),
        rows.map((row, n) => row.map((bar) => barView(lane, bar, n, deaths))), deaths.map((bar) => barView(lane, bar, 0)),
        cursor !== undefined && inSight(cursor, cursor) && h("div", { class: "cursor", style: { left: share(x(cursor)) } })));
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {boolean} can
   * @param {() => Partial<Zoom>} next
   */
  const tool = (sign, label, can, next) => h("button", {
    type: "button", class: "tool", title: label, "aria-label": label, "aria-disabled": !can, "data-steps": true, onclick: () => can && Object.assign(zoom, next()),
  }, sign);
  /** It closes in on the cursor, if that is in sight. @param {number} next */
  function zoomed(next) {
    const fixed = cursor !== undefined && inSight(cursor, cursor) ? cursor : from + span / 2;
    return { span: next, from: Math.max(Math.min(Math.round(fixed - (fixed - from) * next / span), Math.floor(fixed)), Math.ceil(fixed) - next) };
  }
  const every = STEPS.find((step) => step * track / span >= 46) ?? total;
  const numbers = sessions.slice(from, from + span).map(([number, title], n) => (every === 1 || number % every === 0) && h("button", {
    type: "button", key: number, tabindex: -1, title: `Session ${number}${title && `: ${title}`}`, "aria-label": `Session ${number}`,
    style: { left: share(x(from + n)), "max-width": share(every * track / span) }, onclick: () => sessionPressed?.(from + n),
  }, String(number), title && track / span > 130 && h("small", "", ` ${title}`)));
  const page = Math.ceil(span / 2);
  return h("section", { class: "timeline", "aria-label": "The timeline of injuries", style: { "--names": `${names}px`, "--row": `${rowHeight()}px`, "--margin": `${margin}px` } },
    h("div", "axis",
      h("div", "tools-of-time", total > 1 ? [
        tool("−", "Zoom out", span < total, () => zoomed(Math.min(span * 3, total))),
        tool("+", "Zoom in", span > 1, () => zoomed(Math.ceil(span / 3))),
      ] : h("small", "", sessions.length ? "Session" : "So far")),
      h("div", "track", numbers)),
    h("div", { class: "lanes", onkeydown: movingBy({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }), style: { "max-height": `${height - AXIS}px` } }, shown.map(laneView),
      shown.length === 0 && h("p", "quiet", lanes.length ? "Nobody was in the party in these sessions." : "Once there is a party, its injuries are drawn here.")),
    below,
    span < total && h("div", "panning",
      tool("‹", "Earlier sessions", from > 0, () => ({ from: from - page })),
      tool("›", "Later sessions", from + span < total, () => ({ from: from + page }))));
}

// A character's level at each session's end, as far as the one that is shown.
import { h } from "./patch.js";

/** @typedef {{frame: number, level: number, most: number, lowest?: number}} Point */

/**
 * @param {string} name What is charted. "injuries" counts them, as a negative.
 * @param {Point[]} points
 * @param {string[]} labels Of every frame.
 */
export function chart(name, points, labels) {
  const counted = name === "injuries";
  const [first, last] = [points[0].frame, points[points.length - 1].frame];
  const floor = Math.min(counted ? -1 : 0, ...points.map((point) => point.lowest ?? point.level));
  const ceiling = Math.max(counted ? 0 : 1, ...points.map((point) => Math.max(point.most, point.level)));
  const ticks = counted ? [0, floor] : [0, ceiling];
  const [left, right, top, bottom] = [14 + 7 * String(Math.abs(ticks[1])).length, 312, 8, 72];
  const step = (right - left) / Math.max(last - first, 1);
  const x = (/** @type {number} */ frame) => (left + (frame - first) * step).toFixed(1);
  const y = (/** @type {number} */ level) => {
    const share = (level - floor) / (ceiling - floor);
    return (bottom - (counted ? 1 - share : share) * (bottom - top)).toFixed(1);
  };
  const line = points.map(({ frame, level }, n) => `${points[n - 1]?.frame === frame - 1 ? "L" : "M"}${x(frame)} ${y(level)}`);
  const dips = points.map(({ frame, level, lowest }) => (lowest === undefined ? "" : `M${x(frame)} ${y(level)}V${y(lowest)}`));
  const drawing = h("svg", { class: "chart", viewBox: "0 0 320 90", role: "img", "aria-label": `${name} by session` },
    ticks.map((level) => [
      h("path", { class: "grid", d: `M${left} ${y(level)}H${right}` }),
      h("text", { x: left - 8, y: y(level), dy: 3, "text-anchor": "end" }, String(Math.abs(level))),
    ]),
    h("path", { class: "dip", d: dips.join(""), "stroke-width": Math.min(step * 0.7, 7) }),
    h("path", { class: "line", d: line.join("") }),
    h("circle", { cx: x(last), cy: y(points[points.length - 1].level), r: 4 }),
    h("text", { x: left, y: 87 }, labels[first]),
    h("text", { x: right, y: 87, "text-anchor": "end" }, last > first ? labels[last] : ""));
  return h("div", "charted", h("h3", "", `${name} so far`), drawing);
}

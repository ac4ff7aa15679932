// A character at a glance, as tiles.py has laid them out.
import { lock } from "../../sharing/page/card.js";
import { figure } from "../../sharing/page/figure.js";
import { h } from "../../sharing/page/patch.js";

/** @typedef {import("./routes.js").Bar} Bar */
/** @typedef {import("../../sharing/page/patch.js").Child} Child */

/** @param {Bar} bar */
const numbers = ({ current, most, extra, extra_label }) => h("span", "numbers",
  h("b", "", String(current)), extra > 0 && h("b", { class: "extra", title: extra_label }, ` +${extra}`, h("span", "unseen", ` ${extra_label}`)),
  h("small", "", ` / ${most}`));

/** @param {Bar} bar */
const gauge = ({ tone, filled, extra_filled }) => h("span", "gauge",
  h("span", { class: tone, style: { width: `${filled * 100}%` } }), h("span", { class: "extra", style: { width: `${extra_filled * 100}%` } }));

/** @param {Bar} bar */
const labelled = (bar) => h("span", { key: bar.label, class: bar.current === bar.most ? "level whole" : "level", "data-label": bar.label },
  h("small", "", `${bar.label} `), gauge(bar), numbers(bar));

/** @param {import("./routes.js").Pips} pips */
export const pipsView = ({ label, count, most, tone }) => h("span", { class: `pips ${tone}`, role: "img", "aria-label": `${label} ${count} of ${most}` },
  label, Array.from({ length: most }, (_, n) => h("span", n < count ? "pip full" : "pip")));

/** @param {import("./routes.js").Chip[]} chips */
export const tagsView = (chips) => chips.length > 0 && h("div", "tags", chips.map(({ text, tone, secret }) => h("span", `tag ${tone}`, secret && lock(), text)));

/** A foe's tile stays small, and the panel has the rest. @param {import("./routes.js").Seen} character */
export const isAbridged = ({ card, tile }) => card.npc && tile.chips.length > 2;

/**
 * @param {import("./routes.js").Seen} character
 * @param {{cover?: Child, offers?: Child, picked?: boolean, whole?: boolean}} more The `cover` is a button that lies over it.
 */
export function tileView(character, { cover, offers, picked, whole } = {}) {
  const { id, card, tile: { status, bars, parts, pips, alerts, chips } } = character;
  const sole = bars.length === 1 && parts.length === 0 && bars[0];
  const classes = ["tile", card.npc ? "small" : "large", status && `is-${status}`, alerts.length > 0 && "alarming", picked && "picked"];
  return h("div", { key: id, class: classes.filter(Boolean).join(" "), "data-name": card.name },
    cover,
    !card.npc && card.human && figure(card),
    h("div", "within",
      h("div", { id: cover && `facts-${id}`, class: "tile-facts" },
        h("div", "name-line", h("b", "name", card.name), status && h("span", `state ${status}`, status),
          sole && h("span", { class: "level sole", "data-label": sole.label }, h("span", "unseen", `${sole.label} `), numbers(sole))),
        sole ? gauge(sole) : h("div", "levels", bars.map(labelled)),
        parts.length > 0 && h("div", "parts", parts.map(labelled)),
        (pips.length > 0 || alerts.length > 0) && h("div", "vitals", pips.map(pipsView), alerts.map((text) => h("span", "alert", text))),
        tagsView(isAbridged(character) && !whole ? [chips[0], { text: `${chips.length - 1} more`, tone: "plain", secret: false }] : chips)),
      offers));
}

// Draws what cards.py has put into words. It works nothing out for itself.
import { blankFigure, html, svg } from "./dom.js";

/** @typedef {{title: string, aside: string, lines: string[]}} Entry */
/**
 * @typedef {object} Card
 * @property {string} name
 * @property {boolean} npc
 * @property {boolean} dismissed
 * @property {string} badge
 * @property {boolean} human
 * @property {[string, string][]} marks
 * @property {[string, string][]} elsewhere
 * @property {string[]} urgent
 * @property {[string, number, number][]} pools
 * @property {string[] | null} penalties Null where they are not for this reader.
 * @property {string[]} lasting
 * @property {string[]} facts
 * @property {Entry[]} passing
 * @property {Entry[]} permanent
 */

/** @param {Card} card */
export function figure(card) {
  const body = /** @type {SVGElement} */ (blankFigure().cloneNode(true));
  const told = card.marks.map(([region, mark]) => {
    const words = `${region.replaceAll("-", " ")}: ${mark}`;
    const part = body.querySelector(`[data-region="${region}"]`);
    part?.classList.add(mark);
    part?.append(svg("title", {}, words));
    return words;
  });
  body.setAttribute("aria-label", `${card.name}. ${told.join(", ") || "Unmarked"}`);
  return body;
}

/** @param {[string, number, number]} pool */
export function poolBar([name, current, most]) {
  const share = most ? Math.max(current, 0) / most : 0;
  const filled = html("div", share <= 1 / 3 ? "low" : "");
  filled.style.width = `${share * 100}%`;
  const numbers = html("div", "pool", html("span", "", name), html("b", "", `${current}/${most}`));
  return html("div", "", numbers, html("div", "bar", filled));
}

/** @param {Card} card */
export const badge = (card) => html("span", `status ${card.badge}`, card.badge);

/** @param {string[]} words */
export const chips = (words) => words.map((word) => html("li", "", word));

/** @param {Entry} entry */
export function entryItem({ title, aside, lines }) {
  const told = lines.map((line) => html("span", "", line));
  return html("li", "", aside && html("small", "", aside), html("b", "", title), ...told);
}

/**
 * @param {string} title
 * @param {string} className
 * @param {Element[]} items
 */
export function section(title, className, items) {
  if (items.length === 0) return null;
  return html("div", "", html("h3", "", title), html("ul", className, ...items));
}

/**
 * @param {Card} card
 * @param {import("./dom.js").Child[]} below
 */
export function cardElement(card, ...below) {
  const dead = card.badge === "dead";
  const others = card.elsewhere.map(([part, mark]) => html("li", "", html("i", mark), `${part}: ${mark}`));
  const penalties = card.penalties && !dead ? card.penalties : [];
  const facts = html("div", "facts", ...card.pools.map(poolBar),
    section("Penalties now", "chips", chips(card.penalties?.length === 0 && !dead ? ["none"] : penalties)),
    !dead && section("Of which permanent", "chips permanent", chips(card.lasting)),
    !dead && section("Also", "chips", chips(card.facts)),
    section(card.human ? "Elsewhere" : "Marked parts", "chips", others));
  return html("article", card.badge,
    html("div", "top", html("h2", "", card.name + (card.npc ? " (NPC)" : "")), badge(card)),
    card.urgent.length > 0 && html("ul", "urgent", ...chips(card.urgent)),
    html("div", "middle", card.human && figure(card), facts),
    section(dead ? "Injuries at their death" : "Healing", "injuries", card.passing.map(entryItem)),
    section("For good", "injuries", card.permanent.map(entryItem)),
    ...below);
}

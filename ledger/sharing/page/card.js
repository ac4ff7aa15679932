// Draws what cards.py has put into words. It works nothing out for itself.
import { figure } from "./figure.js";
import { h } from "./patch.js";

/** @typedef {import("./patch.js").Child} Child */
/** @typedef {{title: string, aside: string, lines: string[], actions?: number[], secret?: string, ill?: boolean}} Entry */
/** Draws the way from an entry to the actions that caused it. @typedef {(entry: Entry) => Child} Causes */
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
 * @property {Entry[]} fatal
 * @property {Entry[]} passing
 * @property {Entry[]} permanent
 */

/** @param {[string, number, number]} pool */
function poolBar([name, current, most]) {
  const share = most ? Math.max(current, 0) / most : 0;
  return h("div", "",
    h("div", "pool", h("span", "", name), h("b", "", `${current}/${most}`)),
    h("div", "bar", h("div", { class: share <= 1 / 3 && "low", style: { width: `${share * 100}%` } })));
}

/** The mark of what the players cannot see. */
export const lock = () => h("span", { class: "lock", role: "img", "aria-label": "secret:", title: "The players cannot see this" });

/** @param {string[]} words */
const chips = (words) => words.map((word) => h("li", "", word));

/**
 * @param {Entry[]} entries
 * @param {Causes} [causes]
 */
export const entryItems = (entries, causes) => entries.map((entry) =>
  h("li", "", causes?.(entry), h("b", "", entry.secret && lock(), entry.title), entry.aside && [" ", h("small", "", entry.aside)], entry.lines.map((line) => h("span", "", line))));

/**
 * @param {string} title
 * @param {string} className
 * @param {Child[]} items
 */
export const section = (title, className, items) => items.length > 0 && h("div", "", h("h3", "", title), h("ul", className, items));

/**
 * @param {Card} card
 * @param {{id?: string, above?: Child, below?: Child, causes?: Causes, linked?: (text: string) => Child}} more
 */
export function cardView(card, { id, above, below, causes, linked = (text) => text } = {}) {
  const dead = card.badge === "dead";
  const others = card.elsewhere.map(([part, mark]) => h("li", "", h("i", mark), `${part}: ${mark}`));
  const facts = h("div", "facts", card.pools.map(poolBar),
    !dead && [
      section("Penalties now", "chips", chips(card.penalties?.length === 0 ? ["none"] : card.penalties ?? [])),
      section("Of which permanent", "chips permanent", chips(card.lasting)),
      section("Also", "chips", chips(card.facts)),
    ],
    section(card.human ? "Elsewhere" : "Marked parts", "chips", others));
  return h("article", { id, key: id ?? card.name, class: card.badge },
    h("div", "head", above, h("div", "top", h("h2", "", card.name + (card.npc ? " (NPC)" : "")), h("span", `status ${card.badge}`, card.badge))),
    card.urgent.length > 0 && h("ul", "urgent", card.urgent.map((text) => h("li", "", linked(text)))),
    h("div", "middle", card.human && figure(card), facts),
    h("div", "fatal", section("Fatal", "injuries", entryItems(card.fatal, causes))),
    section(dead ? "Injuries at their death" : card.passing.some(({ ill }) => ill) ? "Not over yet" : "Healing", "injuries", entryItems(card.passing, causes)),
    section("For good", "injuries", entryItems(card.permanent, causes)),
    below);
}

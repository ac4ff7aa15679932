// One combatant on the board, small enough for thirteen at a glance.
import { badge, poolBar } from "../../sharing/page/card.js";
import { html } from "../../sharing/page/dom.js";

/** @typedef {import("./routes.js").Character} Character */

const MOST_BARS = 2;

/**
 * Where there are many pools, the lowest of those that are not full.
 * @param {Character["card"]["pools"]} pools
 */
function worthABar(pools) {
  const held = pools.filter(([, , most]) => most > 0);
  if (held.length <= MOST_BARS) return held;
  return held.filter(([, now, most]) => now < most).sort((a, b) => a[1] / a[2] - b[1] / b[2]).slice(0, MOST_BARS);
}

/** @param {Character} character */
export function tileContent({ card }) {
  const dead = card.badge === "dead";
  const facts = dead ? [] : [...(card.penalties ?? []), ...card.facts];
  return [
    html("span", "top", html("b", "", card.name), badge(card)),
    ...(dead ? [] : worthABar(card.pools).map(poolBar)),
    !dead && card.urgent.length > 0 && html("span", "alert", card.urgent[0]),
    facts.length > 0 && html("small", "", facts.join(", ")),
  ];
}

/**
 * Whoever is about to die comes first.
 * @param {Character[]} characters
 */
export function inDanger(characters) {
  return characters.filter((each) => each.time_left !== null).sort((a, b) => Number(a.time_left) - Number(b.time_left));
}

// What can be done for characters and their injuries. The offers are the server's.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { forms } from "./current.js";
import { choice } from "./drafts.js";
import { actionLink } from "./links.js";
import { revealButton, seeAsAPlayer } from "./secrets.js";
import { entry } from "./selection.js";
import { handle, inTurn, namesOf, play } from "./verbs.js";
import { button, menu } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */
/** @typedef {import("./routes.js").Offer} Offer */

/**
 * @param {Character} one
 * @param {Offer} offer
 */
export function accept(one, { name, verb, inputs, needs_part, likely_part, asks }) {
  const what = `${name}: ${one.card.name}`;
  if (!needs_part && !asks) return act(/** @type {import("./acting.js").Action} */ (verb), inputs, what);
  return play(verb, { whom: [one], fixed: inputs, title: what, help: "",
    shown: (each) => (each.only_with ? each : needs_part && each.name === "location" && { ...each, required: true, value: likely_part }) });
}

/**
 * Those that every one of them is offered.
 * @param {Character[]} whom
 */
export function treatmentButtons(whom) {
  const offersOf = (/** @type {Character} */ one) => [...one.urgent, ...one.treatments];
  return offersOf(whom[0]).map(({ name, aside, about }) => {
    const theirs = new Map(whom.map((one) => [one.id, offersOf(one).find((each) => each.name === name)]));
    function pressed() {
      entry.count++;
      return inTurn([...whom], (one) => accept(one, /** @type {Offer} */ (theirs.get(one.id))));
    }
    return [...theirs.values()].every(Boolean) && button(aside && whom.length === 1 ? `${name} (${aside})` : name, pressed, { key: name, title: about || null });
  });
}

/**
 * @param {Character} one
 * @param {import("./routes.js").InjuryCare} injury
 */
function treat(one, { id, title, offers, scopes }) {
  /** @param {import("./routes.js").Field} each */
  const shown = (each) => (each.name === "offsets" ? scopes.length > 0 && { ...each, choices: scopes, other: "" } : each.name !== "remove" && each);
  return menu(`${one.card.name}: ${title}`, [
    ...offers.map((offer) => ({ name: offer.name, about: offer.about, does: () => accept(one, offer) })),
    forms().verbs.aid && {
      name: "Fit an aid…",
      about: "Such as a splint or a prosthetic",
      does: () => play("aid", { whom: [one], fixed: { injury: id }, title: `Fit an aid: ${one.card.name}, ${title}`, shown }),
    },
  ]);
}

/** Of the dead, only their secrets. @param {Character} one */
export function injuriesView(one) {
  const alive = one.tile.status !== "dead";
  const injuries = one.injuries.filter(({ secret }) => alive || secret);
  return injuries.length > 0 && [
    h("h3", "", !alive ? "Still secret" : one.tile.chips.some(({ tone }) => tone === "ill") ? "Injuries and afflictions" : "Injuries"),
    h("ul", "ailments", injuries.map((injury) => h("li", { key: injury.id },
      h("div", "", h("b", "", injury.secret && lock(), actionLink(injury.action, injury.title, { class: "inline", title: "How it happened" })), alive && h("small", "", injury.line)),
      h("div", "stacked", injury.secret && revealButton(injury.id, injury.title),
        alive && injury.offers.length > 0 && button("Treat…", () => treat(one, injury), { class: "plain", "aria-label": `Treat ${injury.title}` }))))),
  ];
}

/**
 * @param {import("./routes.js").Seen[]} whom
 * @param {string} [location]
 */
export const giveAnInjury = (whom, location) => play("ruling", {
  whom, values: location ? { location } : {}, shown: (each) => !["dead", "alive"].includes(each.name) && each,
});

/** Each box starts as it stands, and only what is changed is sent. @param {Character} one @param {string[]} without */
export const edit = (one, without = []) => play("edit", {
  whom: [one],
  onlyChanges: true,
  shown(each) {
    if (without.includes(each.name) || (one.elsewhere && one.lacks.some((pool) => each.name === `stats.${pool}`))) return false;
    const value = one.values[each.name] ?? "";
    const unusual = each.control === "choice" && value && !each.choices.some((known) => known.value === value);
    return { ...each, value, required: Boolean(value) && !["types", "entries"].includes(each.control), choices: unusual ? [...each.choices, choice(value, value)] : each.choices };
  },
});

/**
 * For a number that changes often in play.
 * @param {Character} one
 * @param {import("./routes.js").Choice} number
 */
export const editOne = (one, { value: name, words }) => play("edit", {
  whom: [one], onlyChanges: true, title: `${words}: ${one.card.name}`, help: "",
  shown: (each) => each.name === `stats.${name}` && { ...each, group: "", label: `${words}, in all`, value: one.values[each.name] ?? "" },
});

/** @param {import("./routes.js").Seen[]} whom */
export const dismiss = (whom) => act("dismiss", { target: whom.map(handle) }, `Dismiss ${namesOf(whom)}`);

/** Their own clocks go on, and nobody else's. @param {Character[]} whom */
export function timeApart(whom) {
  const [names, only] = [namesOf(whom), whom.map(handle)];
  const among = (/** @type {import("./routes.js").Field} */ each) =>
    (each.control === "characters" ? { ...each, choices: each.choices.filter(({ value }) => only.includes(value)) } : each);
  const span = () => play("tick", { fixed: { only }, title: `Time passes for ${names} alone`, help: "They are away until everyone else's time has caught up.", shown: among });
  return forms().rests.length === 0 ? span() : menu(`Time for ${names} alone`, [
    { name: "Let time pass…", about: "Such as a journey of their own", does: span },
    ...forms().rests.map(({ value, words, about }) => ({ name: words, about, does: () => act("rest", { kind: value, target: only, apart: true }, `${words}: ${names}, apart`) })),
  ]);
}

/** Time passes for everyone, up to their return. @param {Character} one */
export const waitFor = (one) => play("tick", {
  title: `Wait for ${one.card.name}`, help: "This much time brings everyone else up to their return.", values: one.wait ?? {},
  shown: (each) => each.name !== "only" && each,
});

/** What is rare. @param {Character[]} whom */
export function moreFor(whom) {
  const { verbs, elsewhere } = forms();
  const dead = whom.filter(({ tile }) => tile.status === "dead").length;
  /**
   * @param {string} name
   * @param {object} inputs
   */
  const rule = (name, inputs) => ({
    name, about: "Your ruling", does: () => inTurn([...whom], (one) => act("ruling", { target: handle(one), ...inputs }, `${name}: ${one.card.name}`)),
  });
  return menu(namesOf(whom), [
    whom.length === 1 && { name: "Edit…", about: "Level up, or rename", does: () => edit(whom[0]) },
    elsewhere && whom.length === 1 && !dead && (whom[0].elsewhere
      ? { name: `Keep their ${elsewhere.words} here…`, about: "Then hits can be entered", does: () => play("edit", { whom, help: "", shown: (each) => each.name === `stats.${elsewhere.value}` && { ...each, required: true } }) }
      : { name: `Keep their ${elsewhere.words} elsewhere`, about: "In another tool. Only what lasts is entered here",
        does: () => act("edit", { target: handle(whom[0]), stats: { [elsewhere.value]: "elsewhere" }, review: true }, `Edit: ${whom[0].card.name}`) }),
    verbs.heal && !whom.some((one) => one.elsewhere) && { name: "Heal…", about: "Several numbers at once", does: () => play("heal", { whom }) },
    verbs.rest && { name: "Rest…", about: "Time passes for everyone, but only they gain by it", does: () => play("rest", { whom }) },
    { name: "Treat…", about: "First aid, or any of the game's treatments", does: () => play("treat", { whom }) },
    dead === 0 && rule("They die", { dead: true }),
    dead === whom.length && rule("They live after all", { alive: true }),
    whom.length === 1 && !whom[0].card.npc && { name: "See it as their player", about: "What their phone shows", does: () => seeAsAPlayer(whom[0].id) },
    { name: "Dismiss", about: "They leave the board. Party can bring them back", does: () => dismiss(whom) },
  ]);
}

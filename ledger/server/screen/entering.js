// What a player enters for their own character: damage, healing, and the game's own treatments.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { messageOf, Refusal } from "./api.js";
import { box, list } from "./controls.js";
import { forms, screen } from "./current.js";
import { choice, hold, newDraft } from "./drafts.js";
import { kept } from "./drawing.js";
import { GIVEN_UP } from "./intention.js";
import { tell } from "./news.js";
import { button, chip } from "./widgets.js";

/** @typedef {import("./routes.js").Own} Own */
/** @typedef {import("./drafts.js").Draft} Draft */

const SAME_PRESS = 1_000;
let doneAt = -Infinity;

/** The line under the buttons tells what landed, as the story has it. @type {typeof tell} */
function told(answer, what) {
  if (answer === GIVEN_UP) tell(answer, what);
}

/**
 * What was typed stays until it has landed.
 * @param {Draft} draft
 * @param {() => Parameters<typeof act> | string} action Or else what is missing.
 */
async function send(draft, action) {
  if (draft.sending || (!draft.values.amount && performance.now() - doneAt < SAME_PRESS)) return;
  const asked = action();
  if (typeof asked === "string") {
    draft.problem = { field: "", text: asked };
    return;
  }
  Object.assign(draft, { sending: true, problem: null });
  try {
    if (await act(asked[0], asked[1], asked[2], { told })) [draft.values, doneAt] = [{}, draft.values.amount ? -Infinity : performance.now()];
  } catch (error) {
    // The news that made it stale would clear the refusal from the form unread.
    if (error instanceof Refusal && error.body.cause === "stale") tell({ text: [error.message] });
    else draft.problem = { field: "", text: messageOf(error) };
  }
  draft.sending = false;
}

/** @param {string} name */
const hitField = (name) => forms().verbs.hit?.inputs.find((each) => each.name === name);

/** What may be said of a hit, once there is a number. @param {Draft} draft */
function particulars(draft) {
  /** @param {string} words @param {string} name @param {string} value */
  const option = (words, name, value) => chip(words, draft.values[name] === value, () => hold(draft, name, draft.values[name] === value ? "" : value), { key: words });
  /** @param {string} name @param {string} blank @param {string[]} less */
  function among(name, blank, less = []) {
    const choices = hitField(name)?.choices.filter(({ value }) => !less.includes(value)) ?? [];
    const value = choices.find((each) => each.value === draft.values[name])?.value ?? "";
    return choices.length > 0 && list(draft, name, [choice("", blank), ...choices], { value, class: value ? "chip on" : "chip", "aria-label": hitField(name)?.label });
  }
  return h("div", "options",
    hitField("type") && forms().types.map((type) => option(type, "type", type)), among("type", "other…", forms().types),
    hitField("critical") && option("critical", "critical", "true"), hitField("half") && option("half", "half", "true"),
    among("location", "Where…"), among("side", "From…"));
}

/** @param {Own} own */
export function enteringView({ turn, treatments = [], lacks = [], short_of = [] }) {
  const draft = kept("entering", newDraft);
  // A refusal stands until something happens.
  kept(`refused at ${screen().events}`, () => ({ was: (draft.problem = null) }));
  const { amount: typed = "", type, critical, half, location, side } = draft.values;
  const [amount, missing] = [typed.trim(), "Type the number first."];
  const here = !screen().characters.some(({ id, elsewhere }) => id === screen().me && elsewhere);
  const [takes_hits, heals] = [here && forms().takes_hits, forms().heals.filter(({ name }) => here && !lacks.includes(name))];
  const usual = heals.find(({ name }) => short_of.includes(name)) ?? heals.at(0);
  const hit = { damage: amount, type: type || null, critical: Boolean(critical) || null, half: half ? `#${screen().me}` : null, location: location || null, side: side || null };
  const take = () => send(draft, () => (amount ? ["hit", hit, `Take ${amount}`] : missing));
  /** @param {import("./routes.js").Healing} healing */
  const heal = ({ name, label, by_part }) => send(draft, () => {
    if (by_part && amount && !location) return "Pick the part that is healed, under “Where”.";
    return amount ? ["heal", { pools: { [by_part ? `${name}.${location}` : name]: amount } }, `${label}: ${amount}`] : missing;
  });
  /** @param {import("./routes.js").Offer} offer */
  const treat = ({ name, inputs, needs_part, likely_part }) => send(draft, () => {
    const part = needs_part ? location || likely_part : null;
    return part === "" ? "Pick the part, under “Where”." : ["treat", { treatment: inputs.treatment, location: part }, name];
  });
  // The keyboard's Enter could mean either, so it only puts the keyboard away.
  const onkeydown = (/** @type {KeyboardEvent} */ { key, target }) => key === "Enter" && target instanceof HTMLElement && target.blur();
  return h("section", { class: "entering", "aria-label": "Your own entries" },
    turn && button(`My turn: ${turn}`, () => send(draft, () => ["turn", { position: screen().events }, "My turn"]), "primary sends"),
    (takes_hits || usual) && h("div", "amount",
      box(draft, "amount", { "aria-label": "Damage or healing", placeholder: "Number", inputmode: "numeric", onkeydown }),
      takes_hits && button("Take", take, "primary sends"), usual && button(usual.label, () => heal(usual), "healing sends")),
    (amount || treatments.some(({ needs_part }) => needs_part)) && particulars(draft),
    draft.problem && h("p", { class: "problem", role: "alert" }, draft.problem.text),
    h("div", "others",
      treatments.map((offer) => button(offer.aside ? `${offer.name} (${offer.aside})` : offer.name, () => treat(offer), { key: offer.name, title: offer.about || null, class: "sends" })),
      heals.filter((each) => each !== usual).map((each) => button(each.label.replace(/^Give (.)/, (_, first) => first.toUpperCase()), () => heal(each), { key: each.name, class: "sends" }))));
}

/** It takes back the entry that is shown, or nothing. */
export function takeBackButton() {
  const { take_back, latest } = screen().own ?? {};
  const what = `Take back: ${latest?.text[0]}`;
  /** @type {typeof tell} */
  const said = (answer) => tell(answer === GIVEN_UP ? answer : { text: [`Taken back: ${latest?.text[0]}`] }, what);
  return take_back && latest && button("Take that back", () => act("undo", { expect: latest.action }, what, { told: said }), { key: latest.action, class: "plain" });
}

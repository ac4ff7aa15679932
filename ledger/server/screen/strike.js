// A number, and then a hit or healing, for whoever is picked. What is typed belongs to that selection alone.
import { figure } from "../../sharing/page/figure.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { box, fieldView, idOf, list, listWithOther } from "./controls.js";
import { forms, screen } from "./current.js";
import { choice, hold, newDraft, refusalOf, requestOf, several, toggled } from "./drafts.js";
import { focusOn, isKept, kept } from "./drawing.js";
import { blame, folds, sayNotRecorded } from "./form.js";
import { workedOut } from "./looks.js";
import { news } from "./news.js";
import { entry, picking } from "./selection.js";
import { handle, namesOf, NOTE, OWN_DICE, withChoices } from "./verbs.js";
import { chip } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */
/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {{draft: Draft, fields: Field[], whom: Character[]}} Strike */

const ID = "strike";
export const AMOUNT = `${ID}-damage`;
const WITH_CONTROLS_OF_THEIR_OWN = ["damage", "type", "critical", "nonlethal", "half", "side", "location", "pool"];
/** The latest that each selection has sent, until it is done. @type {WeakMap<Draft, Promise<unknown>>} */
const onTheirWay = new WeakMap();
/** A refusal stands until the GM does something else. @type {unknown} */
let refusedAfter;
const SAME_PRESS = 1_000;
let sentAt = -Infinity;

/**
 * @param {Strike} strike
 * @param {string} name
 */
const fieldOf = ({ fields }, name) => fields.find((each) => each.name === name);

/** @param {Strike} strike */
const hitOf = ({ draft, fields, whom }) => ({ ...requestOf(draft, fields), target: whom.map(handle) });

/**
 * The form is cleared at once, for the next. What is refused is put back, unless another has been begun.
 * @param {Strike} strike
 * @param {() => Parameters<typeof act>} action
 */
async function send({ draft, fields }, action) {
  const entered = draft.values;
  let what = "";
  try {
    if (!entered.damage?.trim()) {
      if (news.waiting.size || performance.now() - sentAt < SAME_PRESS) return;
      throw refusalOf({ ...fields[0], name: "damage" }, "Type the number first.");
    }
    const [path, given, words] = action();
    const mayBeADie = path === "hit" && onTheirWay.has(draft);
    [what, sentAt] = [words, performance.now()];
    Object.assign(picking, { several: false, spent: true });
    Object.assign(draft, { values: {}, problem: null, unfolded: new Set() });
    focusOn(AMOUNT);
    const sending = act(path, given, what, { mayBeADie });
    onTheirWay.set(draft, sending);
    await sending.finally(() => onTheirWay.get(draft) === sending && onTheirWay.delete(draft));
  } catch (error) {
    if (what && (!isKept(draft) || news.waiting.size || Object.values(draft.values).some(Boolean))) return sayNotRecorded(what, error);
    draft.values = entered;
    refusedAfter = news.told[0];
    blame(draft, fields, error);
    if (!draft.problem?.field) focusOn(AMOUNT);
  }
}

/** @param {Strike} strike */
const hit = (strike) => send(strike, () => {
  const { damage, type, critical, half = "" } = strike.draft.values;
  const halved = strike.whom.filter((one) => several(half).includes(handle(one)));
  const terms = [damage, type, critical && "critical", halved.length > 0 && `half for ${namesOf(halved)}`];
  return ["hit", hitOf(strike), `Hit on ${namesOf(strike.whom)}: ${terms.filter(Boolean).join(", ")}`];
});

/**
 * @param {Strike} strike
 * @param {import("./routes.js").Healing} healing
 */
const heal = (strike, { name, label, by_part }) => send(strike, () => {
  const { draft, whom } = strike;
  const where = by_part && fieldOf(strike, "location");
  const part = where && where.choices.slice(1).find(({ value }) => value === draft.values.location);
  if (where && !part) throw refusalOf(where, "Pick the part that is healed.");
  const pools = { [part ? `${name}.${part.value}` : name]: draft.values.damage };
  return ["heal", { target: whom.map(handle), pools, note: draft.values.note?.trim() || null }, `${label}, ${namesOf(whom)}: ${draft.values.damage}`];
});

/** @param {Strike} strike */
function chips(strike) {
  const { draft, whom } = strike;
  const [type, side, pool, half] = ["type", "side", "pool", "half"].map((name) => fieldOf(strike, name));
  /**
   * After a press, the number is next. A keyboard's user keeps their place.
   * @param {string} label
   * @param {string} name
   * @param {string} value
   */
  const option = (label, name, value) => {
    const now = draft.values[name] ?? "";
    return chip(label, several(now).includes(value), (/** @type {MouseEvent} */ event) => {
      hold(draft, name, name === "half" ? toggled(now, value) : now === value ? "" : value);
      if (event.detail) focusOn(AMOUNT);
    }, { key: `${name} ${value}` });
  };
  /**
   * @param {Field} field
   * @param {import("./routes.js").Choice[]} choices
   * @param {string} blank
   */
  const rest = ({ name, label }, choices, blank) => {
    const value = choices.find((each) => each.value === draft.values[name])?.value ?? "";
    return choices.length > 0 && list(draft, name, [choice("", blank), ...choices], { value, class: value ? "chip on" : "chip", "aria-label": label });
  };
  const usual = type?.choices.filter(({ value }) => forms().types.includes(value)) ?? [];
  return h("div", "options",
    forms().types.flatMap((name) => usual.filter(({ value }) => value === name)).map(({ value, words }) => option(words.toLowerCase(), "type", value)),
    type && rest(type, type.choices.filter((each) => !usual.includes(each)).map(({ value, words }) => choice(value, words.toLowerCase())), "other…"),
    fieldOf(strike, "critical") && option("critical", "critical", "true"),
    fieldOf(strike, "nonlethal") && option("nonlethal", "nonlethal", "true"),
    half && whom.map((one) => option(whom.length > 1 ? `half: ${one.card.name}` : "half", "half", handle(one))),
    screen().characters.filter(({ aiming }) => aiming).map((one) => option(`by ${one.card.name}, who aims`, "by", handle(one))),
    side && rest(side, side.choices.map(({ value, words }) => choice(value, `from the ${words.toLowerCase()}`)), "from…"),
    pool && rest(pool, pool.choices.map(({ value, words }) => choice(value, `straight to ${words}`)), "straight to…"));
}

/** @param {Strike} strike */
function reckoning(strike) {
  let sent;
  try {
    sent = hitOf(strike);
  } catch {
    return [];
  }
  const { answer, fresh } = workedOut("reckon", { hit: sent });
  return fresh && answer ? answer.lines.map((line) => h("p", "", line)) : [];
}

/**
 * @param {Character} one
 * @param {string} called
 * @param {((part: string) => unknown) | undefined} tapped
 */
export function bodyView(one, called, tapped) {
  const parts = forms().regions[one.body] ?? {};
  /** @param {MouseEvent} event */
  function onclick({ target }) {
    const part = target instanceof SVGElement && parts[target.dataset.region ?? ""];
    if (part) tapped?.(part);
  }
  return one.card.human && h("div", { class: tapped ? "body tappable" : "body", onclick }, figure(one.card, (region) => parts[region] === called));
}

/** @param {Character[]} whom */
export function strikeView(whom) {
  const draft = kept(`${ID} ${whom.map(handle)} ${entry.count}`, () => ({ ...newDraft(), id: ID }));
  const fields = [...forms().verbs.hit.inputs, NOTE, OWN_DICE].filter(({ name }) => name !== "target")
    .map((each) => withChoices(each, screen().characters, whom.every(({ body }) => body === whom[0].body) ? handle(whom[0]) : ""));
  if (refusedAfter !== news.told[0]) draft.problem = null;
  const strike = { draft, fields, whom };
  const where = fieldOf(strike, "location");
  const heals = forms().heals.filter(({ name }) => !whom.some(({ lacks }) => lacks.includes(name)));
  const usual = heals.find(({ name }) => whom.some(({ short_of }) => short_of.includes(name))) ?? heals.at(0);
  const others = heals.filter((each) => each !== usual);
  /** @param {string} part */
  function tapped(part) {
    hold(draft, "location", draft.values.location === part ? "" : part);
    focusOn(AMOUNT);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const clears = event.key === "Escape" && Object.values(draft.values).some(Boolean);
    const inAList = event.key === "Enter" && event.target instanceof HTMLSelectElement;
    if (!clears && !inAList && !(event.key === "Enter" && event.shiftKey)) return;
    event.preventDefault();
    if (clears) Object.assign(draft, { values: {}, problem: null });
    else if (event.shiftKey && usual && !event.repeat) heal(strike, usual);
    focusOn(AMOUNT);
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    hit(strike);
  }
  const plain = fields.filter(({ name, group }) => !group && !WITH_CONTROLS_OF_THEIR_OWN.includes(name));
  const shownElsewhere = fields.some((each) => each.name === draft.problem?.field && (each.group || plain.includes(each)));
  return h("form", { class: "strike", onsubmit, onkeydown },
    h("div", (draft.values.damage ?? "").length > 6 ? "amount long" : "amount",
      box(draft, "damage", { "aria-label": "Damage or healing", placeholder: "Number", title: fieldOf(strike, "damage")?.help }),
      h("button", "primary", "Hit"),
      usual && h("button", { type: "button", class: "healing", onclick: () => heal(strike, usual) }, usual.label)),
    h("div", { id: `${idOf(draft, "damage")}-note` }, draft.problem && !shownElsewhere && h("p", { class: "problem", role: "alert" }, draft.problem.text)),
    h("div", "beside-body",
      whom.length === 1 && bodyView(whom[0], draft.values.location || "nowhere", where && tapped),
      h("div", "within",
        chips(strike),
        where && h("div", "where", listWithOther(draft, where, "Where…", { "aria-label": where.label })),
        plain.map((each) => fieldView(draft, each)),
        h("div", { class: "reckoning", "aria-live": "polite" }, !draft.problem && reckoning(strike)),
        h("div", "options", others.map((each) => h("button", { type: "button", class: "chip healing", onclick: () => heal(strike, each) }, each.label))))),
    folds(draft, fields.map((each) => ({ ...each, group: each.group && "More about the hit" }))));
}

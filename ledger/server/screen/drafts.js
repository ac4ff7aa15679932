// What a form holds, and the request that it makes. Every value is text; several are joined by commas.
import { Refusal } from "./api.js";

/** @typedef {import("./routes.js").Field} Field */
/**
 * A control with several boxes keeps each under its field's name and a suffix, as `lasts:unit`.
 * @typedef {object} Draft
 * @property {string} id
 * @property {Record<string, string>} values Only what has been touched.
 * @property {{field: string, text: string} | null} problem
 * @property {boolean} sending
 * @property {Set<string>} unfolded
 * @property {Record<string, string>} [was] For an amendment, what was entered.
 */

/** The choice that opens a box for anything else. */
export const OTHER = "…";
/** What a list holds after a number that is none of its choices was typed in it. */
export const UNPICKED = "?";
let count = 0;

/** @returns {Draft} */
export const newDraft = (values = {}) => ({ id: `form${++count}`, values, problem: null, sending: false, unfolded: new Set() });

/**
 * One of the screen's own. A verb's come from the server.
 * @param {string} name
 * @param {string} label
 * @param {Partial<Field>} more
 * @returns {Field}
 */
export const field = (name, label, more = {}) =>
  ({ name, label, control: "text", help: "", alias: "", required: false, group: "", choices: [], other: "", value: "", only_with: "", ...more });

/**
 * @param {string} value
 * @param {string} words
 */
export const choice = (value, words, about = "") => ({ value, words, about });

/**
 * @param {Draft} draft
 * @param {Field} field
 */
export const held = (draft, field) => draft.values[field.name] ?? field.value;

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {string} value
 */
export function hold(draft, name, value) {
  draft.values[name] = value;
  draft.problem = null;
}

/** @param {string} text */
export const several = (text) => text.split(",").map((each) => each.trim()).filter(Boolean);

/**
 * @param {string} text
 * @param {string} one
 */
export function toggled(text, one) {
  const all = several(text);
  return (all.includes(one) ? all.filter((each) => each !== one) : [...all, one]).join(",");
}

/**
 * Every row of a scope and a number that has anything in it, and one more.
 * @param {Draft} draft
 * @param {Field} field
 */
export function rowsOf({ values }, { name }) {
  const filled = Object.keys(values).filter((key) => key.startsWith(`${name}:`) && values[key]);
  return Array.from({ length: Math.max(-1, ...filled.map((key) => Number(key.split(":")[1]))) + 2 }, (_, n) => `${name}:${n}`);
}

/**
 * @param {Field} field
 * @param {string} message
 */
export const refusalOf = ({ name }, message) => new Refusal(422, { message, hint: null, input: name });

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {string} text
 */
const chosen = ({ values }, name, text) => (text === OTHER ? values[`${name}:other`]?.trim() ?? "" : text);

/**
 * @param {Draft} draft
 * @param {Field} field
 */
function pairsOf(draft, field) {
  const pairs = rowsOf(draft, field)
    .map((row) => [chosen(draft, row, draft.values[row] ?? (field.choices.length ? "" : OTHER)), draft.values[`${row}:number`]?.trim() ?? ""])
    .filter((pair) => pair.some(Boolean));
  if (pairs.some((pair) => !pair.every(Boolean))) throw refusalOf(field, "Each needs both what it is to, and a number.");
  if (new Set(pairs.map(([scope]) => scope)).size < pairs.length) throw refusalOf(field, "One of these is there twice.");
  const signed = pairs.map(([scope, number]) => [scope, field.control === "losses" ? number.replace(/^(?=\d)/, "-") : number]);
  return pairs.length ? Object.fromEntries(signed) : undefined;
}

/**
 * @param {Field} field
 * @param {string} text
 */
function shotsOf(field, text) {
  const shots = several(/[a-z]{3}|\d +[a-z]/i.test(text) ? text : text.replace(/\s*([+-])\s*/g, "$1"));
  if (shots.some((each) => each.startsWith("+"))) throw refusalOf(field, `“${text}” could mean healing. For a hit, leave the sign out.`);
  return shots;
}

const ENDS_IN_A_UNIT = /[a-z]$/i;

/**
 * Undefined where it is empty.
 * @param {Draft} draft
 * @param {Field} field
 */
function valueOf(draft, field) {
  const text = chosen(draft, field.name, held(draft, field).trim());
  if (field.control === "pairs" || field.control === "losses") return pairsOf(draft, field);
  if (field.control === "types" || field.control === "entries") return text || (field.value ? "none" : undefined);
  if (!text && held(draft, field) === OTHER) throw refusalOf(field, `“${field.label}” needs what is meant, in the box under it.`);
  if (text === UNPICKED) throw refusalOf(field, `What was typed is not among the choices for “${field.label}”. Pick one.`);
  if (!text) return undefined;
  if (field.control === "switch") return text === "true";
  if (field.control === "shots") return shotsOf(field, text);
  if (field.control === "span" && !ENDS_IN_A_UNIT.test(text)) {
    const unit = draft.values[`${field.name}:unit`];
    if (!unit) throw refusalOf(field, `“${field.label}” needs a unit, such as days.`);
    return `${text} ${unit}`;
  }
  return ["list", "ticks", "characters"].includes(field.control) ? several(text) : text;
}

/**
 * Less the inputs of treatments and rules other than the one that is picked.
 * @param {Field[]} fields
 * @param {Record<string, unknown>} values
 */
export const inForce = (fields, { treatment, rule }) => fields.filter(({ only_with }) => !only_with || only_with === (treatment ?? rule));

/**
 * @param {Draft} draft
 * @param {Field[]} fields
 * @param {boolean} onlyChanges
 * @returns {any}
 */
export function requestOf(draft, fields, onlyChanges = false) {
  /** @type {Record<string, any>} */
  const request = {};
  for (const each of fields) {
    const value = valueOf(draft, each);
    if (value === undefined && each.required) throw refusalOf(each, `“${each.label}” is needed.`);
    if (value === undefined || (onlyChanges && each.value && held(draft, each).trim() === each.value)) continue;
    const [name, key] = each.name.split(/\.(.*)/s);
    request[name] = key ? { ...request[name], [key]: value } : value;
  }
  return request;
}

/**
 * The field that a refusal is about, if any.
 * @param {Field[]} fields
 * @param {unknown} error
 */
export function blamed(fields, error) {
  const { input, key } = error instanceof Refusal ? error.body : { input: null, key: "" };
  const named = (/** @type {string} */ name) => fields.find((each) => [each.name, each.alias].includes(name));
  return input ? named(`${input}.${key}`) ?? named(input) : undefined;
}

// Any verb's form, from its declaration: to play it, to put it earlier, or to amend it.
import { html } from "../../sharing/page/dom.js";
import { act } from "./acting.js";
import { form } from "./form.js";
import { dialog } from "./widgets.js";

/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./routes.js").Forms} Forms */
/** @typedef {import("./routes.js").Character} Character */

/** @type {Field[]} */
export const ON_EVERY_FORM = [
  { name: "rolls", label: "Other dice", help: "Their totals in turn, with commas." },
  { name: "note", label: "Note", help: "For you alone." },
];
// These are in the open. The rest of a long form is folded away.
const FIRST = ["name", "location", "story", "penalties", "conditions", "lasts", "permanent", "damage", "roll", "bonus", "save", "rolls", "npc", "count"];
const SHORT = 6;

/**
 * A box for each stat, pool or option, in place of one line of them all.
 * @param {Forms} forms
 * @param {string} verb
 * @param {Field} field
 * @returns {Field[]}
 */
function spread(forms, verb, field) {
  const { rules } = forms;
  if (verb === "set_rules") {
    return Object.entries(rules.options).map(([name, { value, about }]) => {
      const words = name === "dice" ? ["ledger", "table"] : typeof value === "boolean" && ["true", "false"];
      /** @type {[string, string][] | undefined} */
      const options = words ? [["", `${value} (as it is)`], ...words.map((w) => /** @type {[string, string]} */ ([w, w]))] : undefined;
      return { name: `options.${name}`, label: name.replaceAll("_", " "), help: `${about}. Now ${value}.`, options };
    });
  }
  if (verb === "heal") return [{ ...field, label: "Amount", help: `A number or dice; or by name, as ${forms.words.heals.map((n) => `${n}=2`).slice(-2).join(", ")}` }];
  const boxes = (field.choices ?? []).filter((name) => !forms.words.by_part.includes(name)).map((name) => ({
    name: `stats.${name}`,
    label: name.replaceAll("_", " "),
    required: verb === "add" && rules.required.includes(name),
    help: verb === "add" && (rules.stats[name] ?? null) !== null ? `${rules.stats[name]} by default` : "",
  }));
  const parts = forms.words.parts.length > 0 && field.choices?.includes("armour");
  const example = `As armour.${forms.words.parts[0]}=2`;
  return parts ? [{ name: "stats", label: "For one part", shape: "keyed", help: example }, ...boxes] : boxes;
}

/**
 * @param {Forms} forms
 * @param {string} verb
 * @param {Character} [whom]
 * @returns {Field[]}
 */
export function fieldsOf(forms, verb, whom) {
  const subject = verb === "attack" ? "by" : "target";
  /** @type {Field[]} */
  const declared = forms.verbs[verb].inputs;
  return declared.flatMap((field) => {
    if (field.shape === "keyed") return spread(forms, verb, field);
    if (field.name === subject && whom) return [{ ...field, value: whom.card.name }];
    if (verb === "edit" && field.name === "npc") return [threeWay(field)];
    if (!(field.injury && whom)) return [field];
    /** @type {[string, string][]} */
    const options = whom.injuries.map(([id, title]) => [id, `${title} (${id})`]);
    return [{ ...field, options: field.required ? options : [["", "All"], ...options] }];
  });
}

/**
 * @param {Field} field
 * @returns {Field}
 */
const threeWay = (field) => ({ ...field, options: [["", "As it is"], ["true", "Yes"], ["false", "No"]] });

/**
 * @param {string} title
 * @param {string} help
 * @param {Field[]} all
 * @param {(values: import("./types.js").Values) => Promise<unknown>} send
 */
function formDialog(title, help, all, send) {
  const open = (/** @type {Field} */ field) => field.name !== "stats" &&
    (all.length <= SHORT || field.required || field.value || field.name.includes(".") || FIRST.includes(field.name));
  return dialog(title, (close) => [
    html("p", "quiet", help),
    form({
      fields: all.filter(open),
      more: [...all.filter((field) => !open(field)), ...ON_EVERY_FORM.filter(({ name }) => !all.some((field) => field.name === name))],
      submit: title.split(" #")[0],
      send: async (values) => {
        const answer = await send(values);
        if (answer) close(answer);
        return answer;
      },
    }),
  ]);
}

/**
 * @param {Forms} forms
 * @param {string} verb
 * @param {Character} [whom]
 * @param {{before: number, position: number}} [earlier]
 */
export function play(forms, verb, whom, earlier) {
  const help = forms.verbs[verb].help + (earlier ? ` It goes before #${earlier.before}.` : "");
  const path = /** @type {import("./acting.js").Action} */ (verb);
  return formDialog(forms.verbs[verb].title, help, fieldsOf(forms, verb, whom), (values) =>
    act(path, { ...values, ...earlier, review: earlier !== undefined }));
}

/**
 * @param {Forms} forms
 * @param {import("./routes.js").Explanation} why
 * @param {number} position
 */
export function amend(forms, { action, kind, command, dice }, position) {
  const verb = { rules: "set_rules", calendar: "set_calendar" }[kind] ?? kind;
  const fields = (forms.verbs[verb]?.inputs ?? []).map((field) => ({
    ...(field.shape === "switch" ? threeWay(field) : field), name: field.alias ?? field.name, required: false,
  }));
  /** @type {Field[]} */
  const own = [
    { name: "shot", label: "One shot alone", help: "Its number, as 2." },
    { name: "unset", label: "Take away", several: true, help: "Inputs, by their names." },
  ];
  const listed = dice.filter((die) => die.position).map((die) => `${die.position}. ${die.what}: ${die.total}`);
  if (listed.length) own.push({ name: "rolls", label: "Its dice", help: `Their totals in turn, with commas; leave one empty to keep it. ${listed.join(". ")}.` });
  const help = `It was: ${command}. Fill in only what changes.`;
  return formDialog(`Amend #${action}`, help, [...fields, ...own.slice(kind === "hit" ? 0 : 1)], ({ shot, ...values }) =>
    act("amend", { ...values, action: shot ? `${action}.${shot}` : action, review: true, position }));
}

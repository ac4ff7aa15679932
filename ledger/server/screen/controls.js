// A field's control. A choice is never a word to be guessed.
import { h } from "../../sharing/page/patch.js";
import { choice, held, hold, OTHER, rowsOf, several, toggled, UNPICKED } from "./drafts.js";
import { draw } from "./drawing.js";
import { chip } from "./widgets.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("../../sharing/page/patch.js").Child} Child */
/** @typedef {import("../../sharing/page/patch.js").Props} Props */
/** @typedef {{currentTarget: HTMLInputElement}} Typed */

const UNITS = ["seconds", "rounds", "minutes", "hours", "days", "weeks", "months", "years"].map((unit) => choice(unit, unit));
const MOST_FOUND = 6;
const PAUSE = 1_500;
let typed = { list: /** @type {EventTarget | null} */ (null), at: 0, text: "" };

/**
 * @param {Draft} draft
 * @param {string} name
 */
export const idOf = (draft, name) => `${draft.id}-${encodeURIComponent(name)}`;

/**
 * @param {Draft} draft
 * @param {string} name
 * @returns {Props}
 */
const described = (draft, name) =>
  ({ id: idOf(draft, name), "aria-describedby": `${idOf(draft, name)}-note`, "aria-invalid": draft.problem?.field === name || null });

/**
 * While it is being sent it is read-only, since one that is disabled loses the focus.
 * @param {Draft} draft
 * @param {string} name
 * @param {Props} props
 */
export const box = (draft, name, props = {}) => h("input", {
  type: "text", autocomplete: "off", autocapitalize: "off", readonly: draft.sending, value: draft.values[name] ?? "",
  oninput: (/** @type {Typed} */ event) => hold(draft, name, event.currentTarget.value), ...described(draft, name), ...props,
});

/**
 * A list of numbers takes one that is typed. The browser would match its words, and pass over the rest in silence.
 * @param {Draft} draft
 * @param {string} name
 * @param {import("./routes.js").Choice[]} choices
 */
const byNumber = (draft, name, choices) => (/** @type {KeyboardEvent} */ event) => {
  if (!/^[\d+-]$/.test(event.key) || draft.sending) return;
  event.preventDefault();
  const goesOn = /\d/.test(event.key) && typed.list === event.target && event.timeStamp - typed.at < PAUSE;
  typed = { list: event.target, at: event.timeStamp, text: (goesOn ? typed.text : "") + event.key };
  hold(draft, name, choices.find(({ value }) => value && Number(value) === Number(typed.text))?.value ?? UNPICKED);
  draw();
};

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {import("./routes.js").Choice[]} choices
 * @param {Props} props
 */
export const list = (draft, name, choices, props = {}) => h("select", {
  value: draft.values[name] ?? "", oninput: (/** @type {Typed} */ event) => draft.sending || hold(draft, name, event.currentTarget.value),
  onkeydown: choices.every(({ value }) => /^(-?\d+)?$/.test(value)) && byNumber(draft, name, choices), ...described(draft, name), ...props,
}, choices.map(({ value, words }) => h("option", { key: value, value }, words)));

/**
 * @param {Draft} draft
 * @param {Field} field
 * @param {string} blank The words for no choice, if that is one.
 * @param {Props} props
 */
export function listWithOther(draft, { name, label, choices, other, value }, blank, props = {}) {
  const now = draft.values[name] ?? value;
  const all = [...(blank && !choices.some((each) => !each.value) ? [choice("", blank)] : []), ...choices, ...(other ? [choice(OTHER, other)] : [])];
  return [list(draft, name, all, { value: now, ...props }), now === OTHER && box(draft, `${name}:other`, { "aria-label": `${label}: ${other}` })];
}

/**
 * @param {Draft} draft
 * @param {Field} field
 */
function cards(draft, field) {
  return h("div", "cards-to-pick", field.choices.map(({ value, words, about }, n) => h("label", "card-to-pick",
    h("input", {
      type: "radio", name: idOf(draft, field.name), id: n ? null : idOf(draft, field.name), checked: held(draft, field) === value,
      onclick: () => draft.sending || hold(draft, field.name, value),
    }),
    h("span", "", h("b", "", words), about && h("small", "", about)))));
}

/**
 * @param {Draft} draft
 * @param {Field} field
 */
function ticks(draft, field) {
  return h("div", "row", field.choices.map(({ value, words }, n) => chip(words, several(held(draft, field)).includes(value),
    () => draft.sending || hold(draft, field.name, toggled(held(draft, field), value)), { key: value, id: n ? null : idOf(draft, field.name) })));
}

/**
 * @param {Draft} draft
 * @param {Field} field
 */
function pairs(draft, field) {
  return rowsOf(draft, field).map((name, n) => {
    const label = `${field.label}, ${n + 1}`;
    return h("div", "pair",
      field.choices.length
        ? listWithOther(draft, { ...field, name, label }, n ? "Another…" : "To what…", { "aria-label": `${label}: to what`, id: idOf(draft, n ? name : field.name) })
        : box(draft, `${name}:other`, { "aria-label": `${label}: to what`, placeholder: "To what", id: idOf(draft, n ? name : field.name) }),
      h("span", "", field.control === "losses" ? "minus" : "by"),
      box(draft, `${name}:number`, { "aria-label": `${label}: how much`, class: "number" }));
  });
}

/**
 * @param {Draft} draft
 * @param {Field} field
 */
const span = (draft, { name, label }) => h("div", "pair",
  box(draft, name, { "aria-label": `${label}: how many`, class: "number" }),
  list(draft, `${name}:unit`, [choice("", "Unit…"), ...UNITS], { "aria-label": `${label}: unit` }));

/**
 * Those that begin with what is typed come first.
 * @param {Draft} draft
 * @param {Field} field
 */
function search(draft, { name, label, choices }) {
  const typed = (draft.values[name] ?? "").trim().toLowerCase();
  const place = (/** @type {import("./routes.js").Choice} */ { value }) => value.toLowerCase().indexOf(typed);
  const found = typed ? choices.filter((each) => place(each) >= 0).sort((a, b) => place(a) - place(b) || a.value.length - b.value.length) : [];
  return [box(draft, name, { "aria-label": label }), h("div", "options found", found.slice(0, MOST_FOUND).map(({ value, words, about }) =>
    chip(about ? `${words}, ${about}` : words, value.toLowerCase() === typed, () => draft.sending || hold(draft, name, value), { key: value })),
  found.length > MOST_FOUND && h("small", "", `and ${found.length - MOST_FOUND} more`))];
}

/** Those of several controls, under one heading. */
const GROUPS = { search, cards, ticks, types: ticks, characters: ticks, pairs, losses: pairs, span };

/**
 * @param {Draft} draft
 * @param {Field} field
 * @param {string} [blank] The words for leaving it alone, where that is not the same as off or none.
 */
export function fieldView(draft, field, blank) {
  const { name, label, control, help } = field;
  const id = idOf(draft, name);
  const note = h("div", { id: `${id}-note` },
    help && h("small", "", help),
    draft.problem?.field === name && h("p", { class: "problem", role: "alert" }, draft.problem.text));
  if (control in GROUPS) {
    const view = GROUPS[/** @type {keyof GROUPS} */ (control)];
    return h("fieldset", { key: name, class: `field ${control}-field` }, h("legend", "", label), view(draft, field), note);
  }
  if (control === "switch" && !blank) {
    const checked = held(draft, field) === "true";
    const onclick = () => draft.sending || hold(draft, name, checked ? field.value && "false" : "true");
    return h("div", { key: name, class: "field switch" }, h("label", "", h("input", { type: "checkbox", checked, onclick, ...described(draft, name) }), label), note);
  }
  const choices = control === "switch" ? [choice("true", "Yes"), choice("false", "No")] : field.choices;
  const input = ["choice", "character", "injury", "switch"].includes(control)
    ? listWithOther(draft, { ...field, choices }, blank ?? (field.value ? "" : field.required ? "Pick one…" : "—"))
    : box(draft, name, { value: held(draft, field), "aria-required": field.required, inputmode: control === "die" && "numeric", autofocus: name === "total" });
  return h("div", { key: name, class: `field ${control}-field` }, h("label", { for: id }, label), input, note);
}

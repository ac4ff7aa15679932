// A form from a list of fields. A refusal is shown beside its field, and nothing typed is lost.
import { html } from "../../sharing/page/dom.js";
import { Refusal } from "./api.js";
import { messageOf, notice, row } from "./widgets.js";

/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./types.js").Values} Values */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

let count = 0;

/**
 * @param {Field} field
 * @param {string} id
 * @returns {Control}
 */
function control(field, id) {
  const shared = { id, name: field.name, "aria-describedby": `${id}-note` };
  if (field.options) {
    const select = html("select", shared, ...field.options.map(([value, words]) => new Option(words, value)));
    if (field.value !== undefined) select.value = field.value;
    return select;
  }
  const type = field.type ?? (field.shape === "switch" ? "checkbox" : "text");
  const input = html("input", { ...shared, type, autocomplete: "off", autocapitalize: "off" });
  if (field.choices?.length) input.setAttribute("list", `${id}-choices`);
  if (type === "text") input.defaultValue = field.value ?? "";
  input.required = Boolean(field.required);
  return input;
}

/**
 * @param {Field} field
 * @param {Control} input
 */
function labelled(field, input) {
  const choices = (field.choices ?? []).map((choice) => new Option(choice));
  const label = html("label", { for: input.id }, field.label);
  const note = html("small", { id: `${input.id}-note` }, field.help);
  const list = choices.length > 0 && html("datalist", { id: `${input.id}-choices` }, ...choices);
  if (input.type !== "checkbox") return html("div", "field", label, input, list, note);
  label.prepend(input);
  return html("div", "field switch", label, note);
}

/**
 * @param {Control} input
 * @returns {input is HTMLInputElement & {type: "checkbox"}}
 */
const isTick = (input) => input.type === "checkbox";

/**
 * Undefined for a field that is left alone.
 * @param {Field} field
 * @param {Control} input
 */
function valueOf(field, input) {
  if (isTick(input)) return input.checked || undefined;
  if (input instanceof HTMLInputElement && input.type === "file") return input.files?.[0];
  const text = input.value.trim();
  if (!text) return undefined;
  if (field.shape === "switch") return text === "true";
  if (field.shape === "pairs" || field.shape === "keyed") {
    // A comma starts a new pair only before a name and an equals sign.
    const pairs = text.split(/[,\s]+(?=[^,\s=]+=)/).map((pair) => pair.split("="));
    return Object.fromEntries(pairs.map((pair) => (pair.length > 1 ? pair : ["", pair[0]])));
  }
  return field.several ? text.split(",").map((each) => each.trim()) : text;
}

/**
 * A field named `stats.hp` is sent as `{stats: {hp}}`.
 * @param {object} how
 * @param {Field[]} how.fields
 * @param {Field[]} [how.more] Those that are folded away.
 * @param {string} how.submit
 * @param {(values: Values) => Promise<unknown>} how.send Its answer is null if it was called off.
 * @param {import("../../sharing/page/dom.js").Child[]} [how.beside] More buttons.
 * @param {boolean} [how.queues] It is cleared at once, and takes the next entry while this one is being sent.
 */
export function form({ fields, more = [], submit, send, beside = [], queues = false }) {
  const all = [...fields, ...more];
  const inputs = all.map((field) => control(field, `field-${++count}`));
  const boxes = all.map((field, index) => labelled(field, inputs[index]));
  const problem = html("p", { class: "problem", role: "alert" });
  const folded = html("details", "", html("summary", "", "More"), html("div", "fields", ...boxes.slice(fields.length)));
  const node = html("form", "", html("div", "fields", ...boxes.slice(0, fields.length)), more.length > 0 && folded,
    problem, row(html("button", { class: "primary" }, submit), ...beside));

  /** @param {unknown} error */
  function blame(error) {
    const name = error instanceof Refusal ? error.body.input : null;
    const index = all.length === 1 ? 0 : all.findIndex((field) => [field.name.split(".")[0], field.alias].includes(name ?? "?"));
    problem.textContent = messageOf(error);
    if (index < 0) return;
    folded.open ||= index >= fields.length;
    boxes[index].append(problem);
    inputs[index].setAttribute("aria-invalid", "true");
    inputs[index].focus();
    if (inputs[index] instanceof HTMLInputElement) inputs[index].select();
  }

  const typed = () => inputs.map((input) => (isTick(input) ? input.checked : input.value));
  let waiting = 0;

  /**
   * An entry that is refused is put back, unless another has been begun in its place.
   * @param {Values} values
   * @param {(string | boolean)[]} entered
   * @param {(string | boolean)[]} cleared
   */
  async function deliver(values, entered, cleared) {
    let error;
    countWaiting(1);
    try {
      if ((await send(values)) !== null && !queues) node.reset();
      return;
    } catch (thrown) {
      error = thrown;
    } finally {
      countWaiting(-1);
    }
    if (queues && (waiting > 0 || typed().some((value, index) => value !== cleared[index]))) {
      const words = all.flatMap(({ label }, index) => (entered[index] ? [entered[index] === true ? label : `${label}: ${entered[index]}`] : []));
      await notice("That was not recorded", html("p", "", words.join(". ")), html("p", "problem", messageOf(error)));
      return;
    }
    if (queues) inputs.forEach((input, index) => Object.assign(input, { [isTick(input) ? "checked" : "value"]: entered[index] }));
    blame(error);
  }

  /**
   * A form that does not queue takes nothing more until it has its answer.
   * @param {number} change
   */
  function countWaiting(change) {
    waiting += change;
    node.ariaBusy = String(waiting > 0);
    if (queues) return;
    // A box that is disabled loses the focus, so text is only made read-only.
    for (const input of inputs) input.toggleAttribute(input.type === "text" ? "readonly" : "disabled", waiting > 0);
  }

  function clearProblem() {
    problem.textContent = "";
    node.lastElementChild?.before(problem);
    inputs.forEach((input) => input.removeAttribute("aria-invalid"));
  }

  node.addEventListener("reset", clearProblem);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    if (waiting && !queues) return;
    clearProblem();
    /** @type {Values} */
    const values = {};
    all.forEach((field, index) => {
      const [[name, key], value] = [field.name.split(/\.(.*)/), valueOf(field, inputs[index])];
      if (value !== undefined) values[name] = key ? { ...values[name], [key]: value } : value;
    });
    const entered = typed();
    if (queues) node.reset();
    deliver(values, entered, typed());
  });
  return node;
}

/**
 * @param {HTMLFormElement} node
 * @param {string} name
 */
export const fieldOf = (node, name) => /** @type {HTMLInputElement | null} */ (node.elements.namedItem(name));

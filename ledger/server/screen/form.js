// A form from a list of fields. A refusal is shown beside its field, and nothing typed is lost.
import { h } from "../../sharing/page/patch.js";
import { messageOf } from "./api.js";
import { fieldView, idOf } from "./controls.js";
import { notice } from "./dialogs.js";
import { blamed, requestOf } from "./drafts.js";
import { draw, focusOn } from "./drawing.js";
import { row } from "./widgets.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("../../sharing/page/patch.js").Child} Child */

/**
 * @param {Draft} draft
 * @param {Field[]} fields
 * @param {unknown} error
 */
export function blame(draft, fields, error) {
  const open = fields.filter((each) => !each.group);
  const field = blamed(fields, error) ?? (open.length === 1 ? open[0] : undefined);
  draft.problem = { field: field?.name ?? "", text: messageOf(error) };
  if (field) draft.unfolded.add(field.group);
  const control = focusOn(idOf(draft, field?.name ?? "problem"));
  if (control instanceof HTMLInputElement) control.select();
}

/**
 * For one that is in nobody's way: it is shown beside its field if that is still there.
 * @param {string} what
 * @param {unknown} error
 */
export const sayNotRecorded = (what, error) => notice("That was not recorded", h("p", "", h("b", "", what)), h("p", "problem", messageOf(error)));

/**
 * The fields that are in a group, folded away under its heading.
 * @param {Draft} draft
 * @param {Field[]} fields
 * @param {string} [blank]
 */
export function folds(draft, fields, blank) {
  return [...new Set(fields.map((each) => each.group))].filter(Boolean).map((group) => {
    const within = fields.filter((each) => each.group === group);
    const filled = within.filter(({ name, value }) => (draft.values[name] ?? value) !== (draft.was?.[name] ?? value)).length;
    /** @param {Event} event */
    function onclick(event) {
      event.preventDefault();
      if (!draft.unfolded.delete(group)) draft.unfolded.add(group);
    }
    const open = draft.unfolded.has(group);
    return h("details", { key: group, open }, h("summary", { onclick }, group, filled > 0 && ` (${filled} ${draft.was ? "changed" : "filled in"})`),
      open && h("div", "fields", within.map((each) => fieldView(draft, each, blank))));
  });
}

/** One that belongs to no field. @param {Draft} draft */
const problemView = (draft) => draft.problem?.field === "" &&
  h("p", { id: idOf(draft, "problem"), class: "problem", role: "alert", tabindex: -1 }, draft.problem.text);

/**
 * It takes nothing more until it has its answer.
 * @param {object} how
 * @param {Draft} how.draft
 * @param {Field[]} how.fields
 * @param {string} how.submit
 * @param {(request: any, another: boolean) => Promise<unknown>} how.send
 * @param {string} [how.another] A second button that sends it.
 * @param {Child} [how.beside] More buttons.
 * @param {Child} [how.laidOut] The fields, where they are not drawn one after another.
 * @param {Child} [how.below] What goes under the fields.
 * @param {boolean} [how.onlyChanges]
 * @param {string} [how.blank]
 */
export function form({ draft, fields, submit, send, another, beside, laidOut, below, onlyChanges, blank }) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (draft.sending) return;
    const node = /** @type {HTMLElement} */ (event.currentTarget);
    Object.assign(draft, { sending: true, problem: null });
    try {
      await send(requestOf(draft, fields, onlyChanges), event.submitter?.dataset.another !== undefined);
    } catch (error) {
      draft.sending = false;
      if (node.isConnected) blame(draft, fields, error);
      else sayNotRecorded(submit, error);
    }
    draft.sending = false;
    draw();
  }
  return h("form", { key: draft.id, onsubmit, "aria-busy": draft.sending },
    laidOut ?? [h("div", "fields", fields.filter((each) => !each.group).map((each) => fieldView(draft, each, blank))), folds(draft, fields, blank)],
    below, problemView(draft),
    row(h("button", "primary", submit), another && h("button", { "data-another": true }, another), beside, draft.sending && h("span", "quiet sending", "Sending…")));
}

// A correction is one dialog: its fields, its dice, and a preview that follows what is typed.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { messageOf, Refusal } from "./api.js";
import { fieldView, idOf } from "./controls.js";
import { current, screen } from "./current.js";
import { dialog, notice } from "./dialogs.js";
import { blamed, field, newDraft } from "./drafts.js";
import { folds } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { lately, workedOut } from "./looks.js";
import { tell } from "./news.js";
import { confirmRow, meanwhileView, previewView, READ_IT_FIRST } from "./preview.js";
import { button, chip, lines } from "./widgets.js";

/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("./routes.js").Foreseen} Foreseen */
/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./news.js").Told} Told */
/**
 * @typedef {object} Subject What the dialog is about, just now.
 * @property {string} title
 * @property {string} [when]
 * @property {Draft} draft
 * @property {Field[]} fields
 * @property {() => Record<string, unknown>} request It throws while something is missing.
 * @property {import("../../sharing/page/patch.js").Child} [above]
 * @property {import("../../sharing/page/patch.js").Child} [beside] It follows the fields, so that the first of those has the focus.
 */

const WHY = field("note", "Why, for the record", { help: "For you alone." });
const FEW_DICE = 3;
const STAYS = "The original stays on record, and you can undo this.";
const REDO = "Redo brings it all back, until you enter something new.";
const OTHERS = /** @type {const} */ ([["roll", "The ledger rolls them"], ["later", "They stay owed"]]);

/** @param {import("./routes.js").DieWanted} die */
const dieField = ({ purpose, label, wants, was, new: isNew }) =>
  field(purpose, label + (was === null ? "" : ` (was ${was})`), { control: "die", value: String(was ?? ""), help: `${wants}.${was === null && !isNew ? " It is owed." : ""}` });

/**
 * @param {Foreseen | null} foreseen
 * @param {boolean} fresh
 * @param {string} missing
 */
function reasonToWait(foreseen, fresh, missing) {
  if (current.trouble) return "Out of touch with the ledger.";
  if (missing) return missing;
  if (!foreseen || !fresh) return "Working it out…";
  if (foreseen.meanwhile.length) return READ_IT_FIRST;
  if (foreseen.problem) return "That cannot be recorded as it is.";
  if (foreseen.waiting) return `A die is needed: ${foreseen.dice?.find((die) => die.new && !foreseen.answers?.[die.purpose])?.label}.`;
  return !foreseen.ready && "Nothing is changed yet.";
}

/** For where the preview has been pushed out of sight. @param {import("./routes.js").Shown} shown */
function gravest({ warnings, pairs, on_the_way }) {
  const said = pairs.flatMap(({ name, verdicts }) => verdicts.filter(({ tone }) => tone !== "plain").map(({ text }) => `${name} ${text}.`));
  const earlier = on_the_way.map(({ action, text }) => `#${action}: ${text}`);
  return ([said, warnings, earlier].find((each) => each.length) ?? []).slice(0, 2).join(" ");
}

/**
 * @param {import("./acting.js").Action} verb
 * @param {() => Subject | string} subjectNow Until there is one, what to say in its place.
 * @returns {Promise<Told | typeof GIVEN_UP | null>}
 */
export function correcting(verb, subjectNow) {
  const [dice, reason] = [{ ...newDraft(), was: {} }, newDraft()];
  const state = { since: screen().events, others: /** @type {"roll" | "later" | null} */ (null), dice: /** @type {import("./routes.js").DieWanted[]} */ ([]) };
  const titleOf = (/** @type {Subject | string} */ subject) => (typeof subject === "string" ? "A correction" : subject.title);
  return dialog(() => titleOf(subjectNow()), (close) => {
    const subject = subjectNow();
    if (typeof subject === "string") return h("p", "quiet", subject);
    const { title, when, draft, fields, above, beside } = subject;
    let [request, missing] = [/** @type {Record<string, unknown> | null} */ (null), ""];
    try {
      request = subject.request();
    } catch (error) {
      missing = messageOf(error);
    }
    // Once it is sent, a new preview would be of doing it a second time.
    const asked = request && !reason.sending && workedOut("foresee", { verb, request, since: state.since, dice: dice.values, others: state.others });
    const { answer: foreseen, fresh, problem } = lately(dice.id, asked || { answer: null, problem: "", fresh: false });
    if (fresh && foreseen?.dice) state.dice = foreseen.dice;
    const refusal = fresh && foreseen?.problem ? new Refusal(422, foreseen.problem) : null;
    const atFault = refusal && blamed(fields, refusal);
    draft.problem = refusal && atFault && !atFault.group ? { field: atFault.name, text: refusal.message } : null;

    async function confirm() {
      if (!foreseen) return;
      const { answers, proposal, position } = foreseen;
      const sent = { ...request, note: reason.values.note?.trim() || null, answers, yes: true, proposal, position };
      /** Its preview has told the rest. @type {typeof tell} */
      const told = (answer, what) => tell(answer === GIVEN_UP ? answer : { ...answer, text: [`Done. ${answer.text[0]}`] }, what);
      for (const each of [draft, dice, reason]) each.sending = true;
      const answer = await act(verb, sent, [title, ...(verb === "amend" ? [foreseen.shown?.told.slice(1, 4).join("; ")] : [])].join(". It becomes: "), { told, hasAPreview: true }).finally(() => [draft, dice, reason].forEach((each) => (each.sending = false)));
      if (!answer) return;
      close(answer);
      if (answer !== GIVEN_UP && foreseen.shown?.unknown.length) await notice("This is what happened", lines(answer.text));
    }

    /** Enter goes on to what is still needed. It never confirms. @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || event.target.type !== "text") return;
      event.preventDefault();
      const next = state.dice.find((die) => die.new && !dice.values[die.purpose]);
      if (next && fresh) document.getElementById(idOf(dice, next.purpose))?.focus();
    }

    const open = fields.filter((each) => !each.group);
    const isEmpty = state.dice.some((die) => die.new && !dice.values[die.purpose]);
    const made = (/** @type {Element} */ node) => {
      const first = /** @type {HTMLElement | null} */ (node.querySelector("input, select, .chip"));
      first?.focus({ preventScroll: true });
      if (first instanceof HTMLInputElement) first.select();
    };
    const beneath = draft.unfolded.size + dice.unfolded.size > 0 && foreseen?.shown && gravest(foreseen.shown);
    const meanwhile = foreseen?.meanwhile ?? [];
    // Many dice that are on record would push the preview out of sight.
    const isMany = state.dice.filter(({ was }) => was !== null).length > FEW_DICE;
    const diceFields = state.dice.map((die) => ({ ...dieField(die), group: isMany && die.was !== null ? "Change its dice" : "" }));
    return [
      when && h("p", "quiet", when),
      foreseen && meanwhile.length > 0 && meanwhileView(meanwhile, () => (state.since = foreseen.position)),
      above,
      h("div", { key: `${draft.id} ${open.length + state.dice.length > 0}`, class: "correcting", onkeydown, made },
        h("div", "in-a-row", open.map((each) => fieldView(draft, each)), beside, diceFields.flatMap((each) => (each.group ? [] : [fieldView(dice, each)])), fieldView(reason, WHY)),
        isEmpty && h("div", "row others", h("span", "", "If dice are left empty:"),
          OTHERS.map(([value, words]) => chip(words, (state.others ?? foreseen?.others) === value, () => reason.sending || (state.others = value)))),
        folds(dice, diceFields), folds(draft, fields)),
      h("div", { class: "foreseen", "aria-busy": !fresh },
        (problem || (refusal && !draft.problem)) && h("p", { class: "problem", role: "alert" }, problem || refusal?.message),
        request && foreseen?.shown && previewView(foreseen.shown, true)),
      confirmRow(reason.sending && !current.trouble ? "Sending…" : reasonToWait(foreseen, fresh, missing), beneath || (verb === "undo" ? REDO : STAYS), confirm, button("Cancel", () => close(null), "plain")),
    ];
  }, "wide");
}

// A correction is one dialog: its fields, its dice, and a preview that follows what is typed.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { messageOf, Refusal } from "./api.js";
import { fieldView, idOf } from "./controls.js";
import { current, forms, screen } from "./current.js";
import { dialog, notice } from "./dialogs.js";
import { blamed, choice, field, newDraft, requestOf } from "./drafts.js";
import { folds } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { lately, look, workedOut } from "./looks.js";
import { tell } from "./news.js";
import { confirmRow, meanwhileView, previewView, READ_IT_FIRST } from "./preview.js";
import { handle } from "./verbs.js";
import { button, chip, lines, menu } from "./widgets.js";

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
 */

const WHY = field("note", "Why, for the record");
/** To have been forgotten; the likeliest last. */
const LIKELIEST = ["tick", "rest", "treat", "injure", "ruling", "heal", "hit"];
const STAYS = "The original stays on record, and you can undo this.";
/** Verbs whose titles say too little away from the board. @type {Record<string, string>} */
const OUT_OF_THEIR_PLACE = { add: "Add a character", edit: "Change a character's numbers or name" };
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
  if (foreseen.waiting) return "A die is needed.";
  return !foreseen.ready && "Nothing is changed yet.";
}

/**
 * @param {import("./acting.js").Action} verb
 * @param {() => Subject | string} subjectNow Until there is one, what to say in its place.
 * @returns {Promise<Told | typeof GIVEN_UP | null>}
 */
function correcting(verb, subjectNow) {
  const [dice, reason] = [newDraft(), newDraft()];
  const state = { since: screen().events, others: /** @type {"roll" | "later" | null} */ (null), dice: /** @type {import("./routes.js").DieWanted[]} */ ([]) };
  const titleOf = (/** @type {Subject | string} */ subject) => (typeof subject === "string" ? "A correction" : subject.title);
  return dialog(() => titleOf(subjectNow()), (close) => {
    const subject = subjectNow();
    if (typeof subject === "string") return h("p", "quiet", subject);
    const { title, when, draft, fields, above } = subject;
    let [request, missing] = [/** @type {Record<string, unknown> | null} */ (null), ""];
    try {
      request = subject.request();
    } catch (error) {
      missing = messageOf(error);
    }
    const asked = request && workedOut("foresee", { verb, request, since: state.since, dice: dice.values, others: state.others });
    const { answer: foreseen, fresh, problem } = lately(dice.id, asked ?? { answer: null, problem: "", fresh: false });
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
      const answer = await act(verb, sent, title, { told, hasAPreview: true }).finally(() => [draft, dice, reason].forEach((each) => (each.sending = false)));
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
    // The preview of one's own correction arrives before its answer does.
    const meanwhile = reason.sending ? [] : foreseen?.meanwhile ?? [];
    return [
      when && h("p", "quiet", when),
      foreseen && meanwhile.length > 0 && meanwhileView(meanwhile, () => (state.since = foreseen.position)),
      above,
      h("div", { key: draft.id, class: "correcting", onkeydown, made },
        h("div", "in-a-row", open.map((each) => fieldView(draft, each)), state.dice.map((die) => fieldView(dice, dieField(die))), fieldView(reason, WHY)),
        isEmpty && h("div", "row others", h("span", "", "If dice are left empty:"),
          OTHERS.map(([value, words]) => chip(words, (state.others ?? foreseen?.others) === value, () => reason.sending || (state.others = value)))),
        folds(draft, fields)),
      h("div", { class: "foreseen", "aria-busy": !fresh },
        !reason.sending && (problem || (refusal && !draft.problem)) && h("p", { class: "problem", role: "alert" }, problem || refusal?.message),
        request && foreseen?.shown && previewView(foreseen.shown, true)),
      confirmRow(reason.sending ? "Sending…" : reasonToWait(foreseen, fresh, missing), STAYS, confirm, button("Cancel", () => close(null), "plain")),
    ];
  }, "wide");
}

/**
 * A request with only what differs from how it was entered, and with `unset` for what has been emptied.
 * @param {Record<string, any>} was
 * @param {Record<string, any>} now
 */
function changesFrom({ stats: had = {}, ...was }, { stats: has = {}, ...now }) {
  const differing = (/** @type {any} */ old, /** @type {any} */ given) =>
    Object.fromEntries(Object.entries(given).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(old[name])));
  const emptied = (/** @type {any} */ old, /** @type {any} */ given) => Object.keys(old).filter((name) => !(name in given));
  const [stats, unset] = [differing(had, has), [...emptied(was, now), ...emptied(had, has)]];
  return { ...differing(was, now), ...(Object.keys(stats).length ? { stats } : {}), ...(unset.length ? { unset } : {}) };
}

/**
 * With the injuries of whoever is picked.
 * @param {import("./routes.js").CorrectionForm} form
 * @param {Draft} draft
 */
const fieldsOf = ({ fields, injuries = {} }, draft) => fields
  .map((each) => (each.control === "injury" ? { ...each, choices: injuries[draft.values.target] ?? [] } : each))
  .filter((each) => each.control !== "injury" || each.choices.length > 0 || each.required);

/** @param {number} action */
export function amend(action) {
  const which = newDraft();
  /** For the whole action, and for each shot. @type {Map<string, Draft>} */
  const drafts = new Map();
  return correcting("amend", () => {
    const shot = which.values.shot ?? "";
    const { answer: form, problem } = look("correction_form", { action, shot: Number(shot) || null });
    if (!form) return problem || "Loading…";
    const draft = drafts.get(shot) ?? { ...newDraft({ ...form.values }), was: form.values };
    const entered = { ...draft, values: draft.was ?? {} };
    drafts.set(shot, draft);
    const fields = fieldsOf(form, draft);
    const shots = field("shot", "Which shot", { control: "choice", choices: [choice("", "All of them"), ...form.shots ?? []] });
    return {
      title: `Correct: ${form.deed}`, when: form.when, draft, fields,
      above: form.shots?.length ? fieldView(which, shots) : null,
      request: () => ({ ...changesFrom(requestOf(entered, fieldsOf(form, entered)), requestOf(draft, fields)), action: shot ? `${action}.${shot}` : action }),
    };
  });
}

/**
 * @param {string} title
 * @param {{before: number} | {end_of: number}} where
 */
export const addForgotten = (title, where) => menu(title, Object.entries(forms().verbs).filter(([verb]) => verb !== "save")
  .sort(([a], [b]) => LIKELIEST.indexOf(b) - LIKELIEST.indexOf(a)).map(([verb, declared]) => ({
  name: OUT_OF_THEIR_PLACE[verb] ?? declared.title,
  does() {
    const draft = newDraft();
    return correcting(/** @type {import("./acting.js").Action} */ (verb), () => {
      const { answer: form, problem } = look("correction_form", { verb, ...where });
      if (!form) return problem || "Loading…";
      const fields = fieldsOf(form, draft);
      return { title: `Forgotten: ${OUT_OF_THEIR_PLACE[verb] ?? declared.title}`, when: form.when, draft, fields, request: () => ({ ...requestOf(draft, fields), ...where }) };
    });
  },
})));

/**
 * One that needs nothing but a reason.
 * @param {"void" | "restore" | "undo"} verb
 * @param {string} title
 * @param {Record<string, unknown>} request
 */
export function withAReason(verb, title, request) {
  const draft = newDraft();
  return correcting(verb, () => ({ title, draft, fields: [], request: () => request }));
}

/**
 * A roll that a correction left owed. It goes into the past, where it may change all that followed.
 * @param {import("./routes.js").Character} one
 * @param {import("./routes.js").Owed} owed
 */
export function settle(one, { id, what, wants, dice }) {
  const [draft, byLedger] = [newDraft(), { asked: false }];
  return correcting("settle", () => {
    const rolled = byLedger.asked && !draft.values.total;
    const fields = [field("total", wants, { control: dice ? "die" : "text", required: !rolled })];
    return {
      title: `${one.card.name}: ${what}`, when: "A correction left this owed, so it counts from when it was due.", draft, fields,
      above: dice && chip("Roll it for me", rolled, () => ([byLedger.asked, draft.values.total] = [!rolled, ""])),
      request: () => ({ ...requestOf(draft, fields), target: handle(one), owed: id }),
    };
  });
}

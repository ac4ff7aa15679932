// Each kind of correction, and what its dialog is about.
import { fieldView } from "./controls.js";
import { correcting } from "./correcting.js";
import { forms } from "./current.js";
import { choice, field, inForce, newDraft, requestOf } from "./drafts.js";
import { look } from "./looks.js";
import { handle } from "./verbs.js";
import { chip, menu } from "./widgets.js";

/** @typedef {import("./drafts.js").Draft} Draft */

/** To have been forgotten; the likeliest last. */
const LIKELIEST = ["tick", "rest", "treat", "afflict", "injure", "ruling", "heal", "hit"];
/** Verbs whose titles say too little away from the board. @type {Record<string, string>} */
const OUT_OF_THEIR_PLACE = { add: "Add a character", edit: "Change a character's numbers or name" };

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
const fieldsOf = ({ fields, injuries = {} }, draft) => inForce(fields, draft.values)
  .map((each) => (each.control === "injury" ? { ...each, choices: injuries[draft.values.target] ?? [] } : each))
  .filter((each) => each.control !== "injury" || each.choices.length > 0 || each.required);

/**
 * Someone else may amend the action meanwhile. Whatever has not been typed over must then show what it now is.
 * @param {Draft} draft
 * @param {Record<string, string>} now
 */
function followTheRecord(draft, now) {
  const was = draft.was ?? {};
  for (const name of Object.keys({ ...was, ...now })) if ((draft.values[name] ?? "") === (was[name] ?? "")) draft.values[name] = now[name] ?? "";
  draft.was = now;
}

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
    followTheRecord(draft, form.values ?? {});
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
export function settle(one, { id, action, what, wants, dice }) {
  const [draft, byLedger] = [newDraft(), { asked: false }];
  return correcting("settle", () => {
    const hit = look("correction_form", { action }).answer;
    const rolled = byLedger.asked && !draft.values.total;
    const fields = [field("total", wants, { control: dice ? "die" : "text", required: !rolled })];
    return {
      title: `${one.card.name}: ${what}`, when: hit ? `For “${hit.deed}”. ${hit.when}. It counts from then.` : "", draft, fields,
      beside: dice && chip("Roll it for me", rolled, () => ([byLedger.asked, draft.values.total] = [!rolled, ""])),
      request: () => ({ ...requestOf(draft, fields), target: handle(one), owed: id }),
    };
  });
}

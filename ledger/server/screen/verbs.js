// Any verb's form, from its declaration.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { idOf } from "./controls.js";
import { forms, screen } from "./current.js";
import { dialog } from "./dialogs.js";
import { choice, field, inForce, newDraft } from "./drafts.js";
import { focusOn } from "./drawing.js";
import { form } from "./form.js";
import { listed } from "./widgets.js";

/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("./routes.js").Seen} Seen */
/** @typedef {import("./acting.js").Action} Action */

const MORE = "More";
export const NOTE = field("note", "Note", { help: "For you alone.", group: MORE });
export const OWN_DICE = field("rolls", "Dice already rolled", { control: "list", help: "Their totals in turn, with commas.", group: MORE });

/** A character is named by id, since a name may have changed or be part of another. @param {{id: string}} character */
export const handle = ({ id }) => `#${id}`;

/** @param {Seen[]} characters */
export const namesOf = (characters) => listed(characters.map(({ card }) => card.name));

/**
 * With the choices that are on the board.
 * @param {Field} each
 * @param {Seen[]} cast
 * @param {string} target Whose injuries and parts there are to pick from.
 * @returns {Field}
 */
export function withChoices(each, cast, target = "") {
  if (each.control.startsWith("character")) return { ...each, choices: cast.map((one) => choice(handle(one), one.card.name)) };
  const { injuries = [], body = "" } = screen().characters.find((one) => handle(one) === target) ?? {};
  if (each.name === "location") return { ...each, choices: each.choices.filter(({ value }) => !forms().lacks[body]?.includes(value)) };
  if (each.control !== "injury") return each;
  return { ...each, choices: injuries.map(({ id, title, line }) => choice(id, `${title}: ${line}`)) };
}

/**
 * What is for one character is done to each in turn. Each that is done is taken off the list.
 * @template {Seen} One
 * @param {One[]} left
 * @param {(one: One) => Promise<unknown>} does
 */
export async function inTurn(left, does) {
  let answer;
  while (left.length && (answer = await does(left[0]))) left.shift();
  return answer;
}

/**
 * @param {string} verb
 * @param {object} how
 * @param {Seen[]} [how.whom] Whom it is about, where that is settled.
 * @param {Record<string, unknown>} [how.fixed] Inputs that are settled, and so have no field.
 * @param {(each: Field, draft: import("./drafts.js").Draft) => Field | false} [how.shown] Changes a field, or leaves it out.
 * @param {Record<string, string>} [how.values] What it starts with.
 * @param {string} [how.title]
 * @param {string} [how.help]
 * @param {string} [how.another] A button that sends it, and starts afresh.
 * @param {(draft: import("./drafts.js").Draft, close: (result: null) => void) => import("../../sharing/page/patch.js").Child} [how.beside] More buttons.
 * @param {boolean} [how.onlyChanges]
 * @param {boolean} [how.review]
 */
export function play(verb, { whom, fixed = {}, shown = (each) => each, values, title, help, another, beside, onlyChanges, review } = {}) {
  let declared = forms().verbs[verb];
  const subject = whom && declared.inputs.find(({ name }) => name === (verb === "attack" ? "by" : "target"));
  const what = title ?? declared.title + (whom ? `: ${namesOf(whom)}` : "");
  const left = [...(whom ?? [])];
  let draft = newDraft({ ...values });

  /** One alone is not numbered. @param {{count?: string}} given */
  function send({ count, ...given }) {
    const request = count && count !== "1" ? { ...given, count } : given;
    const sendFor = (about = {}) => act(/** @type {Action} */ (verb), { ...request, ...about, ...fixed, review }, what);
    if (!subject) return sendFor();
    if (subject.control === "characters") return sendFor({ [subject.name]: left.map(handle) });
    return inTurn(left, (one) => sendFor({ [subject.name]: handle(one) }));
  }

  return dialog(what, (close) => {
    declared = forms().verbs[verb] ?? declared;
    const fields = [...inForce(declared.inputs, { ...draft.values, ...fixed }), NOTE, ...(onlyChanges ? [] : [OWN_DICE])]
      .filter((each) => each.name !== subject?.name && !(each.name in fixed))
      .flatMap((each) => shown(withChoices(each, screen().characters, whom?.length === 1 && !["aim", "attack"].includes(verb) ? handle(whom[0]) : verb === "aim" ? "" : draft.values.target), draft) || [])
      .filter((each) => each.control !== "injury" || each.choices.length > 0 || each.required);
    return [
      h("p", "quiet", help ?? declared.help),
      whom && left.length > 0 && left.length < whom.length && h("p", "callout", `Still to do: ${namesOf(left)}.`),
      form({
        draft, fields, onlyChanges, another, beside: beside?.(draft, close), submit: onlyChanges ? "Save" : declared.title,
        async send(request, again) {
          const answer = await send(request);
          if (answer && !again) close(answer);
          if (answer && again) focusOn(idOf((draft = newDraft({ ...values })), fields[0].name));
        },
      }),
    ];
  });
}

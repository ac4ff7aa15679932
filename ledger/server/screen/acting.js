// The GM's actions, with their questions: each die when the rules need it, and each preview.
import { byId, html } from "../../sharing/page/dom.js";
import { post, Refusal } from "./api.js";
import { form } from "./form.js";
import { button, dialog, lines, row } from "./widgets.js";

/** @typedef {import("./types.js").Json} Json */

const MOST_TOLD = 12;
export const feed = html("div", { class: "feed", "aria-label": "What has just happened" });

/** @param {Json} answer */
export function tell(answer) {
  const [first, ...rest] = answer.text ?? [];
  const warnings = (answer.warnings ?? []).map((/** @type {string} */ text) => html("p", "warning", text));
  feed.prepend(html("div", "told", html("b", "", answer.action ? `#${answer.action} ${first}` : first), lines(rest), ...warnings));
  feed.children[MOST_TOLD]?.remove();
  byId("said").textContent = [first, ...rest].join(". ");
}

/**
 * @param {string} question
 * @returns {Promise<string | null>}
 */
function askForDie(question) {
  const [asked, fault] = question.split("\n").reverse();
  return dialog(asked, (close) => [
    fault && html("p", "problem", fault),
    form({
      fields: [{ name: "total", label: "The total that was rolled", required: true }],
      submit: "Enter",
      send: async ({ total }) => close(total),
      beside: [
        button("Roll it", () => close("roll")),
        button("Leave it to the player", () => close("player")),
        button("Later", () => close("later")),
      ],
    }),
  ]);
}

/** @param {{name: string, facts: {rank: number, what: string, was: string?, now: string?}[]}[]} changes */
function beforeAndAfter(changes) {
  const cells = (/** @type {string[]} */ words) => words.map((word) => html("th", { scope: "col" }, word));
  const rows = changes.flatMap(({ name, facts }) => facts.map(({ rank, what, was, now }) =>
    html("tr", rank < 2 ? "grave" : "", html("th", { scope: "row" }, `${name}: ${what}`),
      html("td", "", was ?? "none"), html("td", "", now ?? "none"))));
  return html("table", "", html("thead", "", html("tr", "", ...cells(["", "Before", "After"]))), html("tbody", "", ...rows));
}

/**
 * @param {Json} preview
 * @returns {Promise<boolean | null>}
 */
function askForConsent(preview) {
  const changes = preview.changes ?? [];
  const whole = html("details", "", html("summary", "", "All that changes"), lines(preview.text));
  whole.open = changes.length === 0;
  return dialog(preview.message ?? "This is what would change", (close) => [
    ...preview.warnings.map((/** @type {string} */ text) => html("p", "warning", text)),
    changes.length > 0 && beforeAndAfter(changes),
    preview.lapsed?.length > 0 && html("p", "warning", `No longer possible: #${preview.lapsed.join(", #")}`),
    whole,
    row(button("Confirm", () => close(true), { class: "primary", autofocus: "" })),
  ]);
}

/**
 * Null if the GM called it off. A correction is always previewed first, and so is anything with `preview`.
 * @param {string} verb
 * @param {Json} given
 * @returns {Promise<Json | null>}
 */
export async function act(verb, given = {}) {
  const { preview: wanted, ...inputs } = given;
  /** @type {[string, string][]} */
  const replies = [];
  let agreed = {};
  if (["amend", "void", "restore"].includes(verb) || inputs.before || wanted) {
    const preview = await post(verb, { ...inputs, dry_run: true });
    if (!(await askForConsent(preview))) return null;
    agreed = { yes: true, position: preview.position };
  }
  for (;;) {
    try {
      const answer = await post(verb, { ...inputs, ...agreed, replies });
      tell(answer);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      const { question, position, answered } = error.body;
      const reply = await (question ? askForDie(question) : askForConsent(error.body));
      if (!reply) return null;
      if (question) replies.splice(answered, replies.length, [question, String(reply)]);
      // Consent is to a preview, and a new die may change what that shows.
      agreed = question ? {} : { yes: true, position };
    }
  }
}

// Giving an affliction, and designing one, stage by stage.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { capital } from "./api.js";
import { fieldView, idOf } from "./controls.js";
import { forms } from "./current.js";
import { dialog } from "./dialogs.js";
import { newDraft } from "./drafts.js";
import { focusOn } from "./drawing.js";
import { folds, form } from "./form.js";
import { look } from "./looks.js";
import { play } from "./verbs.js";
import { button, lines, panel, row, whenReady } from "./widgets.js";

/** @typedef {import("./routes.js").Designed} Designed */
/** @typedef {import("./routes.js").Field} Field */
/** @typedef {import("./drafts.js").Draft} Draft */

/**
 * The later stages move up.
 * @param {Draft} draft
 * @param {number} gone
 */
function removeStage(draft, gone) {
  const entries = Object.entries(draft.values).flatMap(([name, value]) => {
    const [, number = 0, rest] = /^stage(\d+)(\..*)/s.exec(name) ?? [];
    return Number(number) === gone ? [] : [[Number(number) > gone ? `stage${Number(number) - 1}${rest}` : name, value]];
  });
  Object.assign(draft, { values: Object.fromEntries(entries), problem: null });
}

/**
 * Resolves with its name, once it is in the rules.
 * @param {Designed} [old]
 * @returns {Promise<string | null>}
 */
export function design(old) {
  const draft = newDraft({ ...old?.values });
  let count = old?.stages ?? 1;
  return dialog(old ? `Change ${old.name}` : "An affliction of your own", (close) => whenReady(look("designs"), ({ fields, of_a_stage, most_stages }) => {
    const stages = Array.from({ length: count }, (_, n) =>
      of_a_stage.map((each) => ({ ...each, name: `stage${n + 1}.${each.name}`, group: each.group && `More at stage ${n + 1}` })));
    /** @param {Field[]} within */
    const fieldsView = (within) => [h("div", "fields", within.filter(({ group }) => !group).map((each) => fieldView(draft, each))), folds(draft, within)];
    function another() {
      draft.problem = null;
      focusOn(idOf(draft, `stage${++count}.lasts`));
    }
    return form({
      draft, fields: [...fields, ...stages.flat()], submit: old ? "Change it…" : "Add it to the rules…",
      laidOut: [
        fieldsView(fields),
        stages.map((own, n) => h("section", { key: n, class: "stage", "aria-label": `Stage ${n + 1}` },
          h("div", "heading-row", h("h3", "", `Stage ${n + 1}`),
            count > 1 && button("Remove", () => draft.sending || (removeStage(draft, n + 1), count--), { class: "plain", "aria-label": `Remove stage ${n + 1}` })),
          fieldsView(own))),
        count < most_stages && row(button("+ Another stage", another)),
      ],
      async send(request) {
        const whole = Object.fromEntries(fields.map(({ name }) => [name, request[name]]));
        const given = /** @type {import("./routes.js").Design} */ ({ ...whole, stages: stages.map((_, n) => request[`stage${n + 1}`] ?? {}) });
        if (await act("design", { design: given, replaces: old?.name }, capital(request.name))) close(request.name.split(/\s+/).join(" "));
      },
    });
  }), "wide");
}

/** With none in the rules yet, it begins by designing one. @param {import("./routes.js").Seen[]} whom */
export async function afflict(whom) {
  const first = forms().verbs.afflict ? "" : await design();
  if (first === null || !forms().verbs.afflict) return null;
  /** @param {Draft} draft */
  const beside = (draft) => button("Design a new one…", async () => (draft.values.affliction = await design() ?? draft.values.affliction), "plain");
  const [only, second] = forms().verbs.afflict.inputs.find(({ name }) => name === "affliction")?.choices ?? [];
  return play("afflict", { whom, values: { affliction: second ? first : only.value }, beside });
}

export const afflictionsPanel = () => panel("Afflictions", whenReady(look("designs"), ({ afflictions }) => [
  h("ul", "ailments", afflictions.map((each) => h("li", { key: each.name },
    h("details", "", h("summary", "", capital(each.name)), lines(each.lines)),
    each.values && button("Change…", () => design(each), { class: "plain", "aria-label": `Change ${each.name}` }),
    button("Remove…", () => act("design", { replaces: each.name }, `Remove ${each.name}`), { class: "plain", "aria-label": `Remove ${each.name}` })))),
  afflictions.length === 0 && h("p", "quiet", "Diseases, poisons and curses that go by stages. This game has none yet."),
]), row(button("Design one…", () => design())));

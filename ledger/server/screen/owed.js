// A roll that somebody owes, as the GM gives it.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { capital } from "./api.js";
import { settle } from "./corrections.js";
import { screen } from "./current.js";
import { dialog } from "./dialogs.js";
import { newDraft } from "./drafts.js";
import { GIVEN_UP, intend } from "./intention.js";
import { linked } from "./links.js";
import { dieForm } from "./questions.js";
import { handle } from "./verbs.js";
import { button } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */
/** @typedef {import("./routes.js").Owed} Owed */

/**
 * @param {Character} one
 * @param {Owed} asked
 * @param {string[]} warnings Those of the roll that called for it.
 */
function askFor(one, asked, warnings = []) {
  const [draft, target, what] = [newDraft(), handle(one), `${one.card.name}: ${asked.what}`];
  const owedNow = () => screen().characters.find(({ id }) => id === one.id)?.owed ?? [];
  return dialog(what, (close) => {
    const owed = owedNow().find(({ id }) => id === asked.id);
    if (!draft.sending && (!owed || owed.offered !== null)) return h("p", "callout", "This roll has been made meanwhile, or is owed no longer.");
    /** @param {string} [total] */
    async function give(total) {
      if (total?.trim().toLowerCase() === "later") return close(null);
      const before = owedNow().map(({ id }) => id);
      const answer = await (asked.now ? act("save", { target, face: total ?? "roll" }, what) : act("settle", { target, total, owed: asked.id }, what));
      if (!answer) return;
      close(answer);
      // As in an ordinary hit, a die that this one calls for is asked for next.
      const next = owedNow().find(({ id }) => !before.includes(id));
      if (next) askFor(one, next, answer === GIVEN_UP ? [] : answer.warnings);
    }
    return [
      warnings.map((text) => h("p", "warning", text)),
      h("p", "quiet", linked(`It is for #${asked.action}.`), owed?.theirs && (owed.phone
        ? ` ${owed.player}'s phone is asking for it.` : ` No phone has opened ${owed.player}'s link, so nobody is being asked.`)),
      dieForm(draft, asked, give, asked.dice ? {
        "Roll it for me": give,
        "Leave it to the player": Boolean(owed?.player) && !owed?.theirs && (() => intend("hand", what)({ owed: asked.id }).then(close)),
      } : {}),
    ];
  });
}

/** One for the first of each kind that they owe. @param {Character} one */
export const owedButtons = (one) => [...new Set(one.owed.map(({ name }) => name))].map((name) => owedButton(one, one.owed.filter((each) => each.name === name)));

/**
 * @param {Character} one
 * @param {Owed[]} alike
 */
function owedButton(one, [owed, ...later]) {
  const props = { key: owed.id, class: "primary owed" };
  if (owed.offered === null) return button(`${owed.name === "roll" ? owed.dice : capital(owed.name)}: ${owed.theirs && owed.phone ? "their phone is asking" : "roll owed"}${later.length ? ` (and ${later.length} more)` : ""}`, () => (owed.late && !owed.now ? settle : askFor)(one, owed), props);
  const what = `${one.card.name}: ${owed.what}: they rolled ${owed.offered}`;
  return button(`They rolled ${owed.offered}: see what it changes`, () => act("settle", { target: handle(one), owed: owed.id, review: true }, what), props);
}

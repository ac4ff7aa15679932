// What the GM is asked on the way: each die, and then consent. A dialog stays until its reply has been taken.
import { h } from "../../sharing/page/patch.js";
import { capital } from "./api.js";
import { dialog, startHere, topDialog } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { draw } from "./drawing.js";
import { form } from "./form.js";
import { confirmRow, meanwhileView, previewView, READ_IT_FIRST } from "./preview.js";
import { agrees, button, lines } from "./widgets.js";

/** A question is `late` if the GM has gone on to something else since. @typedef {{what: string, late: boolean}} Context */

/** @param {string[]} told */
const callout = (told) => h("div", "callout", lines(told));

/**
 * What the GM may not have in mind as the question comes.
 * @param {Context} context
 * @param {string[]} meanwhile
 */
const reminders = ({ what, late }, meanwhile) => [
  late && callout([`This is for what you entered earlier (${what}), which is not recorded until you answer.`, "Anything that you typed after this opened was not recorded, so enter it again afterwards. To answer, press a box or a button."]),
  meanwhile.length > 0 && callout(["Written meanwhile:", ...meanwhile]),
];

/**
 * @param {string} wants Exactly what to type.
 * @param {string | null} dice Without them, it may be given as dice.
 */
export const dieField = (wants, dice) => field("total", wants, { control: dice ? "die" : "text", required: true, alias: "face" });

/**
 * A die's box, and a button for each other way to answer. It takes one answer at a time.
 * @param {import("./drafts.js").Draft} draft
 * @param {{wants: string, dice: string | null}} die
 * @param {(total: string) => Promise<unknown>} give
 * @param {Record<string, false | (() => Promise<unknown>)>} otherWays By their labels.
 */
export const dieForm = (draft, { wants, dice }, give, otherWays) => form({
  draft,
  fields: [dieField(wants, dice)],
  submit: "Enter",
  send: ({ total }) => give(total),
  beside: Object.entries(otherWays).map(([label, does]) => does && button(label, async () => {
    if (draft.sending) return;
    if (draft.values.total?.trim()) {
      draft.problem = { field: "total", text: `You have typed ${draft.values.total}. Press Enter to use that, or empty the box first.` };
      return;
    }
    draft.sending = true;
    await does().finally(() => (draft.sending = false));
  })),
});

/**
 * @template Next
 * @param {import("./routes.js").DieAsked} asked
 * @param {Context} context
 * @param {(answer: string) => Promise<Next>} reply
 * @returns {Promise<Next | null>}
 */
export function askForDie({ die, wants, for_a_player, meanwhile }, context, reply) {
  const draft = newDraft();
  /** An arrow in the empty box was meant for the board, and so is the number that follows it. @param {KeyboardEvent} event */
  function onkeydown({ key }) {
    if (!key.startsWith("Arrow") || draft.values.total) return;
    context.late = true;
    draw();
    topDialog()?.focus();
  }
  return dialog(capital(die.question), (close) => {
    const give = async (/** @type {string} */ answer) => close(await reply(answer));
    return [
      context.late ? startHere() : h("p", "quiet", context.what),
      reminders(context, meanwhile),
      h("div", { onkeydown }, dieForm(draft, { wants, dice: die.dice }, give, {
        "Roll it for me": Boolean(die.dice) && (() => give("roll")),
        "Leave it to the player": for_a_player && (() => give("player")),
        Later: Boolean(die.dice) && (() => give("later")),
      })),
    ];
  });
}

/** @param {string} what */
export const askIfMeant = (what) =>
  agrees("Was this another hit?", ["Yes, record it", "No, it was the die"], `${what}.`, "You typed it just before the die was asked for.");

/** @param {string} what */
export const askToCallOff = (what) => agrees("Call it off?", ["Call it off", "Go on"], `${what}.`, "The dice that you have given for it would be lost.");

/**
 * @template Next
 * @param {import("./routes.js").ConsentAsked} preview
 * @param {Context} context
 * @param {() => Promise<Next>} agree
 * @returns {Promise<Next | null>}
 */
export function askForConsent({ message, meanwhile, shown, text }, context, agree) {
  let unread = meanwhile.length > 0;
  return dialog(message, (close) => [
    startHere(),
    reminders(context, []),
    // Until the ledger has rolled, the preview cannot tell of the action itself.
    !context.late && shown && shown.unknown.length > 0 && h("p", "", h("b", "", context.what)),
    meanwhile.length > 0 && meanwhileView(meanwhile, unread && (() => (unread = false))),
    shown ? previewView(shown) : lines(text),
    confirmRow(unread && READ_IT_FIRST, "", async () => close(await agree()), button("Not now", () => close(null), "plain")),
  ], "wide");
}

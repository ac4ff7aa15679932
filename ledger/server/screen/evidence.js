// One action's dice and reasons, its dispute, and what can be done to it.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { addForgotten, amend, withAReason } from "./corrections.js";
import { screen } from "./current.js";
import { dialog } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { actionLink, linked } from "./links.js";
import { tell } from "./news.js";
import { thenShow } from "./story_list.js";
import { button, lines } from "./widgets.js";

/** @typedef {import("./routes.js").StoryStep} Step */

/** @param {import("./routes.js").Dispute} dispute */
const disputeView = ({ note, resolved, resolution }) => h("p", resolved ? "quiet" : "dispute",
  resolved ? "It was disputed" : "Disputed", note && `: “${note}”`, resolved && (resolution === "resolved" ? ", and that is resolved." : ` Resolved: “${resolution}”`));

/** @param {Step} step */
export function evidenceView({ action, headline = "", caveat, reasons = [], text = [], note, led_to = [], revisions = [], disputes = [] }) {
  return h("div", { key: action, class: "reasons", tabindex: 0, role: "group", "aria-label": "Its dice and reasons" },
    h("p", { class: "headline", "aria-live": "polite" }, linked(headline)),
    caveat && h("p", "caution", linked(caveat)),
    disputes.map(disputeView),
    reasons.length > 0 && h("dl", "", reasons.map(({ what, number, result }) =>
      h("div", "", h("dt", "", what), h("dd", "", h("b", "", number), number && result && " ", result)))),
    note && h("p", "", `Your note: ${note}`),
    text.length > 0 && h("div", "in-full", lines(text)),
    led_to.length > 0 && [h("h3", "", "It led to"), led_to.map((each) => h("p", "", actionLink(each.action), " ", linked(each.text)))],
    revisions.length > 0 && [h("h3", "", "What has been done to it"), lines(revisions)]);
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} about
 * @param {(note: string) => Promise<unknown>} send
 */
function withNote(title, label, about, send) {
  const draft = newDraft();
  return dialog(title, (close) => [
    h("p", "quiet", about),
    form({ draft, fields: [field("note", label, { required: true })], submit: title, send: async ({ note }) => close(await send(note)) }),
  ]);
}

/**
 * @param {Step} step
 * @param {boolean} isCurrent Until it is, nothing can be pressed, since it might be meant for the action that is on its way.
 */
export function offersView({ action, state, deed, headline = "", disputes = [] }, isCurrent) {
  const gm = screen().role === "gm";
  const open = disputes.some((each) => !each.resolved);
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} does
   */
  const offer = (label, does, look = "") => button(label, does, { key: label, class: look, disabled: !isCurrent });
  /** @param {string} note */
  async function dispute(note) {
    const answer = await intend("dispute", `Dispute #${action}`)({ action, note });
    tell(answer === GIVEN_UP ? answer : { text: [`#${action} is disputed`] }, `Dispute #${action}`);
    return answer;
  }
  return h("div", "row",
    gm && state && state !== "undone" && [
      state === "void"
        ? offer("Put back…", () => withAReason("restore", `Put back: ${deed}`, { actions: [action] }), "primary")
        : [offer("Correct…", () => amend(action), "primary"), offer("Strike out…", () => withAReason("void", `Strike out: ${deed}`, { actions: [action] }))],
      offer("Add before it…", () => thenShow(addForgotten(`What goes before “${deed}”?`, { before: action }))),
    ],
    !open && headline && (gm || state) && state !== "undone" && offer("Dispute…", () => withNote("Dispute", "What is wrong with it?", headline, dispute), gm ? "plain" : ""),
    open && gm && offer("Resolve…", () => withNote("Resolve", "How did it end?", headline, (note) => act("resolve", { action, note }, `Resolve #${action}`))));
}

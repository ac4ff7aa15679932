// One action's dice and reasons, its dispute, and what can be done to it.
import { lock } from "../../sharing/page/card.js";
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
import { revealButton } from "./secrets.js";
import { thenShow } from "./story_list.js";
import { button, lines } from "./widgets.js";

/** @typedef {import("./routes.js").StoryStep} Step */

/** @param {import("./routes.js").Dispute} dispute */
const disputeView = ({ note, resolved, resolution, answer }) => h("p", resolved ? "quiet" : "dispute",
  `${resolved ? "It was disputed" : "Disputed"}: “${note}”`, answer && ` You answered: “${answer}”`, resolution && ` Your note: “${resolution}”`);

/** @param {Step} step */
export function evidenceView({ action, headline = "", caveat, reasons = [], text = [], note, led_to = [], revisions = [], disputes = [], secret }) {
  return h("div", { key: action, class: "reasons", tabindex: 0, role: "group", "aria-label": "Its dice and reasons" },
    h("p", { class: "headline", "aria-live": "polite" }, secret && lock(), linked(headline)),
    secret && h("p", "quiet", "The players cannot see this."),
    caveat && h("p", "caution", linked(caveat)),
    disputes.map(disputeView),
    reasons.length > 0 && h("dl", "", reasons.map(({ what, number, result }) =>
      h("div", "", h("dt", "", what), h("dd", "", h("b", "", number), number && result && " ", result)))),
    note && h("p", "", `Your note: ${note}`),
    text.length > 0 && h("div", "in-full", lines(text)),
    led_to.length > 0 && [h("h3", "", "It led to"), led_to.map((each) => h("p", "", actionLink(each.action), " ", linked(each.text)))],
    revisions.length > 0 && [h("h3", "", "What has been done to it"), lines(revisions)]);
}

const WHAT_IS_WRONG = [field("note", "What is wrong with it?", { required: true })];
const THE_ANSWER = [
  field("answer", "Your answer", { help: "The players can read it. It closes the dispute, and changes nothing else." }),
  field("note", "A note of your own", { help: "For you alone." }),
];

/**
 * @param {string} title
 * @param {import("./routes.js").Field[]} fields
 * @param {string} about
 * @param {(said: {note: string}) => Promise<unknown>} send
 */
function inWriting(title, fields, about, send) {
  const draft = newDraft();
  return dialog(title, (close) => [h("p", "quiet", about), form({ draft, fields, submit: title, send: async (said) => close(await send(said)) })]);
}

/**
 * @param {Step} step
 * @param {boolean} isCurrent Until it is, nothing can be pressed, since it might be meant for the action that is on its way.
 */
export function offersView({ action, state, deed, headline = "", disputes = [], to_reveal = [] }, isCurrent) {
  const gm = screen().role === "gm";
  const open = disputes.find((each) => !each.resolved);
  /**
   * @param {string} label
   * @param {() => Promise<unknown>} does
   */
  const offer = (label, does, look = "") => button(label, does, { key: label, class: look, disabled: !isCurrent });
  /** @param {{note: string}} said */
  async function dispute({ note }) {
    const answer = await intend("dispute", `Dispute #${action}`)({ action, note });
    if (answer === GIVEN_UP) tell(answer, `Dispute #${action}`);
    return answer;
  }
  return h("div", "row",
    gm && state && state !== "undone" && [
      state === "void"
        ? offer("Put back…", () => withAReason("restore", `Put back: ${deed}`, { actions: [action] }), "primary")
        : [offer("Correct…", () => amend(action), "primary"), offer("Strike out…", () => withAReason("void", `Strike out: ${deed}`, { actions: [action] }))],
      offer("Add before it…", () => thenShow(addForgotten(`What goes before “${deed}”?`, { before: action }))),
    ],
    to_reveal.map((each) => revealButton(each, each === action ? deed ?? "" : `the secret of #${each}`, { class: "reveal", disabled: !isCurrent }, each === action ? "Reveal" : `Reveal #${each}`)),
    !open && headline && (gm || state) && state !== "undone" && offer("Dispute…", () => inWriting("Dispute", WHAT_IS_WRONG, headline, dispute), gm ? "plain" : ""),
    open && gm && offer(open.by ? `Answer ${open.note.split(": ")[0]}…` : "Resolve…",
      () => inWriting(open.by ? "Answer" : "Resolve", THE_ANSWER, `“${open.note}”`, (said) => act("resolve", { action, ...said }, `Resolve #${action}`))));
}

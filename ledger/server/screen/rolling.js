// A roll that the player owes. It takes over the phone, wherever they were, since the table is waiting for it.
import { h } from "../../sharing/page/patch.js";
import { capital, isLost, messageOf } from "./api.js";
import { box, fieldView } from "./controls.js";
import { current, outOfTouch, screen } from "./current.js";
import { dialogView, startHere } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { draw, kept } from "./drawing.js";
import { takeBackButton } from "./entering.js";
import { GIVEN_UP, intend } from "./intention.js";
import { noticesView, onTheirWay } from "./notices.js";
import { Slip } from "./slip.js";
import { pipsView, tileView } from "./tile.js";
import { onTheSlip, workedView } from "./why.js";
import { button, row } from "./widgets.js";

/** @typedef {import("./routes.js").Needed} Needed */
/** @typedef {import("./drafts.js").Draft} Draft */

const SALT = field("salt", "A salt of your own", { help: "Any fresh word. The roll comes from it, and from the GM's sealed seed." });
/** A finger that was on its way to something else must not land on Roll. */
const TOO_SOON = 600;

/** The roll whose result they are waiting to read, with any total that they `typed`; and the one that they have put aside. */
const state = { given: "", typed: "", aside: "" };

const me = () => screen().characters.find(({ id }) => id === screen().me);

/**
 * @param {Draft} draft
 * @param {Needed} needed
 * @param {() => Promise<unknown>} send
 */
async function give(draft, { id }, send) {
  if (draft.sending) return;
  Object.assign(draft, { sending: true, problem: null });
  Object.assign(state, { given: id, typed: draft.values.total?.trim() ?? "" });
  draw();
  try {
    await send();
  } catch (error) {
    if (isLost(error)) outOfTouch(error);
    else [state.given, draft.problem] = ["", { field: "", text: messageOf(error) }];
  }
  draft.sending = false;
  draw();
}

/** @param {Needed} needed */
function askingView(needed) {
  const { id, title, dice, wants, cause, hope, terms = [], fatal = [] } = needed;
  const draft = kept(`owed ${id} ${dice}`, () => ({ ...newDraft(), shownAt: performance.now() }));
  const slip = new Slip(screen());
  const [earlier, unanswered] = [slip.earlier(screen(), needed), slip.unanswered().some(({ owed }) => owed === id)];
  if (unanswered) state.given = id;
  const refuse = (/** @type {string} */ text) => (draft.problem = { field: "", text });
  const typed = draft.values.total?.trim();
  function roll() {
    if (performance.now() - draft.shownAt < TOO_SOON) return refuse("This has only just come up. Press again to roll.");
    if (typed) return refuse(`You have typed ${typed}. Press Enter to use that, or empty the box to roll here.`);
    onTheirWay.add(id);
    return give(draft, needed, () => slip.roll(screen(), needed, draft.values.salt).finally(() => onTheirWay.delete(id)));
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!typed) return refuse("Type what your die shows.");
    return fatal.includes(Number(typed)) ? (draft.values.doubted = typed) : enter();
  }
  const enter = () => give(draft, needed, async () => (await intend("settle", `${title}: ${typed}`)({ total: typed, owed: id })) === GIVEN_UP && (draft.values = {}));
  const [more, pips] = [screen().own?.more, me()?.tile.pips ?? []];
  return h("section", { key: draft.id, class: "asking" },
    h("h2", "", title),
    hope && h("p", "hope", "You need ", h("b", "", hope), ` on the ${dice}.`),
    h("div", "terms", terms.map((line) => h("p", "", line)), cause && h("p", "", `For: ${cause}`),
      (screen().own?.latest?.action ?? 0) > needed.action && h("p", "caution", "It is owed from earlier, and counts as if it was rolled then."),
      Boolean(more) && h("p", "", `You owe ${more} more after this.`)),
    hope && pips.length > 0 && h("div", "vitals", pips.map(pipsView)),
    unanswered && !draft.sending || unanswered && current.trouble
      ? h("p", { class: "callout", role: "status" }, "Your roll is made, and on its way. It is sent again as soon as the ledger answers, and counts only once.")
      : [
        screen().session === null ? h("p", "quiet spaced", "No session is open, so it cannot be rolled here.") : button("Roll it here", roll, "primary sends roll"),
        earlier?.total !== undefined && !unanswered && h("p", "caution", `You rolled ${earlier.total} for this here before, and that was taken back. It will come up the same.`),
        h("form", { onsubmit, "aria-busy": draft.sending },
          h("label", { for: `${draft.id}-total` }, `${screen().session === null ? "Type" : "Or type"} ${wants.replace("Your", "your own")}`),
          h("div", "typed", box(draft, "total", { inputmode: "numeric" }), h("button", "", "Enter"))),
        typed && draft.values.doubted === typed && h("div", { class: "callout", role: "alert" }, h("p", "", `A ${typed} kills ${me()?.card.name}. Is that what your die shows?`),
          row(button(`Yes, it is a ${typed}`, enter, "sends"), button("No, go back", () => (draft.values = {})))),
        draft.problem && h("p", { class: "problem", role: "alert" }, draft.problem.text),
        screen().session !== null && !earlier && h("details", { open: draft.unfolded.has("salt") },
          h("summary", { onclick: (/** @type {Event} */ event) => [event.preventDefault(), draft.unfolded.delete("salt") || draft.unfolded.add("salt")] }, "Use my own salt"),
          fieldView(draft, SALT)),
      ],
    screen().own?.latest?.action === needed.action && takeBackButton());
}

/** @param {import("./routes.js").Worked} rolled @param {boolean} more */
const resultView = (rolled, more) => h("section", { key: `rolled ${rolled.id}`, class: "asking rolled", role: "status" },
  h("h2", "", `You rolled ${rolled.roll}`), workedView(rolled),
  rolled.waits && h("p", "caution", "It is on record. It changes what has happened since, so it counts once the GM accepts it."),
  button(more ? "On to the next roll" : "Done", () => (state.given = ""), "primary roll"));

/** What is to be asked or read just now, if anything. */
function pressing() {
  const { needed, rolled } = screen().own ?? {};
  const asked = needed?.offered === null ? needed : null;
  // The GM may have given it first.
  const isTheirs = rolled && (rolled.salt ? onTheSlip(rolled) : state.typed && Number(state.typed) === rolled.roll);
  const result = isTheirs && rolled.id === state.given && asked?.id !== rolled.id ? rolled : null;
  if (asked?.id !== state.aside) state.aside = "";
  return { asked, result, takesOver: Boolean(result || (asked && !state.aside)) };
}

export const takesOver = () => pressing().takesOver;

export function rollingView() {
  const [{ asked, result }, one] = [pressing(), me()];
  if (!takesOver() || !one) return null;
  function dismiss() {
    Object.assign(state, result ? { given: "" } : { aside: asked?.id });
    draw();
  }
  return dialogView({ key: "rolling", title: one.card.name, dismiss, look: "takeover of-the-place", close: result ? "Close" : "Not now" },
    startHere(),
    current.trouble && h("p", { class: "banner", role: "status" }, "Out of touch with the ledger. Trying again…"),
    noticesView(() => Object.assign(state, { given: "", aside: asked?.id ?? "" })),
    result ? resultView(result, Boolean(asked)) : asked && askingView(asked),
    tileView(one));
}

/** Above every tab, for a roll that has been put aside, or that waits for the GM. */
export function reminderView() {
  const { needed } = screen().own ?? {};
  if (!needed || takesOver()) return null;
  if (needed.offered !== null) return h("p", "waits", `${capital(needed.name)}: you rolled ${needed.offered}. It is on record, and counts once the GM accepts it.`);
  return button(`${needed.title}: the table is waiting`, () => (state.aside = ""), "primary roll");
}

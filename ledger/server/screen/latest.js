// "Just now": what is on its way, and the latest results, each with its why and its correction.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { amend } from "./corrections.js";
import { screen } from "./current.js";
import { actionLink, goToAction } from "./links.js";
import { inWords, news } from "./news.js";
import { revealButton } from "./secrets.js";
import { button } from "./widgets.js";

/** @param {import("./routes.js").Happening} happening */
function happeningView({ action, text, played, entered_by, secret, to_reveal }) {
  // The story's own words follow a correction. A warning may hold no longer, once anything else has happened.
  const told = news.told.find((each) => each.action === action);
  const { latest } = screen();
  const warnings = action === latest[0].action ? told?.warnings : [];
  // An action that opens a session ends by saying so.
  const words = told?.kind === "session" ? told.text : [...text, ...(told?.commitment ? told.text.slice(-1) : [])];
  return h("li", { key: action, class: "told" },
    h("small", "number", actionLink(action)), secret && lock(),
    h("div", "", inWords({ text: words, warnings }), entered_by && h("small", "", `Entered by ${entered_by}`)),
    to_reveal && revealButton(action, text[0]),
    button("Why?", () => goToAction(action), { class: "plain", "aria-label": `Why #${action}?` }),
    played && button("Correct", () => amend(action), { class: "plain", "aria-label": `Correct #${action}` }));
}

export function latestView() {
  const { latest } = screen();
  const notes = news.told.filter(({ action, after }) => !action && after >= (latest.at(-1)?.action ?? 0));
  const past = [
    ...notes.map((told) => ({ at: told.after + 0.5, view: h("li", { key: `note ${told.id}`, class: "told note" }, h("div", "", inWords(told))) })),
    ...latest.map((each) => ({ at: each.action, view: happeningView(each) })),
  ].sort((a, b) => b.at - a.at);
  const waiting = [...news.waiting].reverse().map(({ what }) => h("li", "waiting", `Not recorded yet: ${what}…`));
  // The latest is always in sight, and with each new one the rest go back to their top.
  const made = (/** @type {Element} */ node) => node.nextElementSibling?.scrollTo(0, 0);
  const [first, ...rest] = [...waiting, ...past.map(({ view }) => view)];
  return h("section", { class: "just-now", "aria-label": "Just now", tabindex: -1 },
    h("h3", "", "Just now"), h("div", "results", h("ul", { key: `latest ${first?.props.key}`, class: "newest", made }, first), h("ul", "earlier", rest)));
}

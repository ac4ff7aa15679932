// The campaign's name and date, the tabs, and undoing.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { screen } from "./current.js";
import { phoneHeading } from "./phone.js";
import { go } from "./place.js";
import { endSession, startSession } from "./sessions.js";
import { button } from "./widgets.js";

/**
 * It acts on the action that it names, or not at all.
 * @param {"undo" | "redo"} path
 * @param {string} label
 * @param {import("./routes.js").Step} step
 */
function stepButton(path, label, { action, text }) {
  const words = `${label}: ${text}`;
  return button(words, () => act(path, { expect: action }, words), { id: path, title: words });
}

function tools() {
  const { undo, redo, session } = screen();
  return h("div", { class: "tools", tabindex: -1 },
    redo && stepButton("redo", "Redo", redo),
    undo ? stepButton("undo", "Undo", undo) : h("button", { id: "undo", disabled: true }, "Nothing to undo"),
    session ? button("End session", () => endSession(session), "plain session") : button("Start session", startSession, "plain session"));
}

/**
 * @param {string[]} tabs
 * @param {string} shown
 */
export function headerView(tabs, shown) {
  const { title, now, session, role, disputes } = screen();
  /** @param {string} name */
  function tab(name) {
    function onclick() {
      go({ tab: name === tabs[0] ? null : name.toLowerCase(), action: null, find: null, who: null, played: null, list: null });
      scrollTo(0, 0);
    }
    const disputed = name === "Campaign" && disputes.length > 0 && h("span", "count", ` ${disputes.length} disputed`);
    return h("button", { type: "button", onclick, "aria-current": name === shown && "page" }, name, disputed);
  }
  return h("header", "",
    role === "player" ? phoneHeading() : h("div", "heading", h("h1", { title }, title), h("p", { id: "now", class: "quiet" }, now, session !== null && ` · Session ${session}`)),
    tabs.length > 1 && h("nav", { "aria-label": "Screens" }, tabs.map(tab)),
    role === "gm" && tools());
}

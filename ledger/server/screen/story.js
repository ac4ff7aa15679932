// The story, a page at a time and the latest first; and a session replayed step by step.
import { h } from "../../sharing/page/patch.js";
import { dialog } from "./dialogs.js";
import { look } from "./looks.js";
import { go, place } from "./place.js";
import { tilesView } from "./tile.js";
import { button, lines, row, whenReady } from "./widgets.js";

const STEPS = { "data-adds": true, "data-steps": true };
/** @type {Record<string, string>} */
export const STATES = { void: "struck out", lapsed: "no longer possible", undone: "undone" };

/** @param {number} session */
function replay(session) {
  let at = 0;
  return dialog(`Session ${session}, step by step`, () => {
    const story = look("story", { session });
    const last = (story.answer?.actions.length ?? 1) - 1;
    return [
      row(button("Back", () => (at = Math.max(at - 1, 0)), STEPS), button("Next", () => (at = Math.min(at + 1, last)), { ...STEPS, class: "primary", autofocus: true })),
      h("div", { class: "scene", "aria-live": "polite" }, whenReady(story, ({ actions }) => {
        const step = actions[Math.min(at, last)];
        return step && [
          h("h3", "", `Step ${at + 1} of ${actions.length}: #${step.action}`, STATES[step.state] && `, ${STATES[step.state]}`),
          lines(step.text),
          whenReady(look("moment", { at: step.action }), ({ characters }) => tilesView(characters)),
        ];
      })),
    ];
  });
}

/** @param {import("./routes.js").Action} action */
function line({ action, summary, state, corrected, disputed }) {
  const tags = [STATES[state], corrected && "corrected", disputed && "disputed"];
  return button([h("small", "", `#${action}`), h("span", "", summary), tags.map((tag) => tag && h("span", "status", tag))],
    () => go({ action }), { key: action, class: "line" });
}

export function storyView() {
  // Where each page that has been turned past began.
  const pages = place("before").split("_").filter(Boolean);
  const turnTo = (/** @type {unknown[]} */ starts) => go({ before: starts.join("_") });
  return h("div", { class: "story", tabindex: -1 }, whenReady(look("story", { before: Number(pages.at(-1)) || null }), ({ actions, titles, earlier }) => [
    [...actions].reverse().flatMap((action, index, all) => {
      const { session } = action;
      if (index > 0 && all[index - 1].session === session) return [line(action)];
      const title = session ? `Session ${session}${titles[session] ? `: ${titles[session]}` : ""}` : "Between sessions";
      const key = session === null ? `before ${action.action}` : `session ${session}`;
      return [h("div", { class: "top", key }, h("h2", "", title), session !== null && button("Replay", () => replay(session))), line(action)];
    }),
    actions.length === 0 && h("p", "quiet", "Nothing has happened here."),
    row(pages.length > 0 && button("Later", () => turnTo(pages.slice(0, -1))), earlier !== null && button("Earlier", () => turnTo([...pages, earlier]))),
  ]));
}

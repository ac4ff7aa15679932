// The story, a page at a time and the latest first; and a session replayed step by step.
import { html } from "../../sharing/page/dom.js";
import { get, latestOnly } from "./api.js";
import { showWhy } from "./why.js";
import { button, dialog, lines, redraw, row } from "./widgets.js";

const STEPS = { "data-adds": "", "data-steps": "" };

/** @param {number} session */
async function replay(session) {
  const { actions } = await get("story", { session });
  const scene = html("div", { "aria-live": "polite", class: "scene" });
  const getStep = latestOnly();
  let at = 0;
  /** @param {number} step */
  async function move(step) {
    at = Math.min(Math.max(at + step, 0), actions.length - 1);
    const { action, text } = actions[at];
    const status = await getStep("status", { at: action });
    if (!status) return;
    const standing = status.characters.map((sheet) => {
      const pools = Object.entries(sheet.pools).filter(([name, pool]) => !name.includes(".") || pool.current < pool.max);
      const told = pools.map(([name, pool]) => `${name} ${pool.current}/${pool.max}`);
      return html("li", "", `${sheet.name}: ${[sheet.status, ...told].join(", ")}`);
    });
    redraw(scene, html("h3", "", `Step ${at + 1} of ${actions.length}: #${action}`), lines(text), html("ul", "chips", ...standing));
  }
  await move(0);
  await dialog(`Session ${session}, step by step`, () => [
    row(button("Back", () => move(-1), STEPS), button("Next", () => move(1), { ...STEPS, class: "primary", autofocus: "" })),
    scene,
  ]);
}

/**
 * @param {string} role
 * @param {() => import("./routes.js").Forms | undefined} forms
 * @returns {import("./types.js").View}
 */
export function storyView(role, forms) {
  const element = html("div", "story");
  /** Where each page that has been turned past began. @type {(number | null)[]} */
  const pages = [null];
  const getPage = latestOnly();
  let events = 0;

  /** @param {import("./routes.js").Action} action */
  function item(action) {
    const tags = [action.state !== "active" && action.state, action.corrected && "corrected", action.disputed && "disputed"];
    const open = button("", () => showWhy(action.action, role, forms(), events), { id: `action-${action.action}`, class: "line" });
    open.append(html("small", "", `#${action.action}`), html("span", "", action.summary),
      ...tags.flatMap((tag) => tag || []).map((tag) => html("span", "status", tag)));
    return open;
  }

  async function update() {
    const page = await getPage("story", { before: pages.at(-1) });
    if (!page) return;
    const { actions, titles, earlier } = page;
    const shown = actions.reverse().flatMap((action, index) => {
      const { session } = action;
      if (index > 0 && actions[index - 1].session === session) return [item(action)];
      const title = session ? `Session ${session}${titles[session] ? `: ${titles[session]}` : ""}` : "Between sessions";
      const again = session !== null && button("Replay", () => replay(session), { id: `replay-${action.action}` });
      return [html("div", "top", html("h2", "", title), again), item(action)];
    });
    /** @param {() => unknown} turn */
    const turning = (turn) => async () => {
      turn();
      await update();
    };
    redraw(element, ...shown, shown.length === 0 && html("p", "quiet", "Nothing has happened here."), row(
      pages.length > 1 && button("Later", turning(() => pages.pop()), { id: "later" }),
      earlier !== null && button("Earlier", turning(() => pages.push(earlier)), { id: "earlier" })));
  }
  return {
    element,
    update(screen) {
      events = screen.events;
      return update();
    },
  };
}

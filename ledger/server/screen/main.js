// Joins, picks the screens that this key has, and keeps them up with the log.
import { byId, html } from "../../sharing/page/dom.js";
import { act } from "./acting.js";
import { follow, get, join, Refusal } from "./api.js";
import { boardView } from "./board.js";
import { invitingView } from "./inviting.js";
import { keepingView } from "./keeping.js";
import { owingView, ownView, partyView } from "./player.js";
import { slipButtons } from "./slip.js";
import { startPanel } from "./start.js";
import { storyView } from "./story.js";
import { play } from "./verbs.js";
import { button, keep, messageOf, redraw, row } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */
/** @typedef {import("./types.js").View} View */

/** @type {import("./routes.js").Forms} */
let forms;
/** @type {Record<string, View>} */
let tabs = {};
/** @type {View | undefined} */
let above;
let [tab, stale, busy, shut] = ["", false, false, false];

/** @param {Screen} screen */
function build(screen) {
  const current = () => forms;
  if (screen.role === "gm") {
    tabs = { Board: boardView(current), Story: storyView("gm", current), Table: keepingView(current), Invite: invitingView() };
  } else if (screen.role === "player") {
    const owing = owingView(screen);
    [above, tabs] = [owing, { Me: ownView(owing.slip), Party: partyView(), Story: storyView("player", () => undefined) }];
  } else {
    tabs = { Party: partyView() };
  }
  [tab] = Object.keys(tabs);
  document.body.className = screen.role;
}

/** @param {Screen} screen */
function drawHeader({ title, now, session, undo, disputes, role }) {
  document.title = byId("title").textContent = title;
  byId("now").textContent = now + (session ? `, session ${session}` : "");
  const names = Object.keys(tabs);
  redraw(byId("tabs"), ...names.slice(names.length > 1 ? 0 : 1).map((name) => {
    const disputed = name === "Table" && disputes.length ? ` (${disputes.length} disputed)` : "";
    return button(name + disputed, () => {
      tab = name;
      scrollTo(0, 0);
      return refresh();
    }, { id: `tab-${name}`, "aria-current": String(name === tab) });
  }));
  const words = undo ? `Undo #${undo.action}: ${undo.text}` : "";
  redraw(byId("tools"),
    undo && button(words, () => act("undo", { expect: undo.action }), { id: "undo", title: words }),
    role === "gm" && button("Redo", () => act("redo", {}), { id: "redo" }));
}

async function draw() {
  const screen = await get("screen");
  if (!("title" in screen)) {
    const panel = await startPanel(() => refresh().then(() => play(forms, "add")));
    keep(byId("main"), [["start", () => panel]]);
    return;
  }
  if (screen.role === "gm") forms = await get("forms");
  if (!tab) build(screen);
  drawHeader(screen);
  // Another tab may be pressed while these update, so each is paired with its name first.
  const shown = Object.entries({ ...(above && { above }), [tab]: tabs[tab] });
  for (const [, view] of shown) await view.update(screen);
  keep(byId("main"), shown.map(([name, view]) => [name, () => view.element]));
}

const RETRY = 1_500;
let retry = 0;

/** @param {unknown} error */
function fail(error) {
  shut = error instanceof Refusal && error.status === 401;
  byId("offline").hidden = shut;
  if (shut) redraw(byId("main"), html("p", "warning", messageOf(error)), row(...slipButtons()));
  if (!(error instanceof Refusal)) throw error;
  // The stream may be sound, and then it says nothing until the next write.
  clearTimeout(retry);
  retry = setTimeout(refresh, RETRY);
}

/** @type {Promise<void>} */
let drawing = Promise.resolve();

/** Changes that come while it is drawing are caught up with in one more pass. */
function refresh() {
  stale = true;
  if (busy || shut) return drawing;
  busy = true;
  drawing = (async () => {
    try {
      while (stale) {
        stale = false;
        await draw();
        byId("offline").hidden = true;
      }
    } catch (error) {
      fail(error);
    } finally {
      busy = false;
    }
  })();
  return drawing;
}

addEventListener("hashchange", () => location.reload());
await join().then(refresh, fail);
if (!shut) follow(refresh, refresh, () => shut);

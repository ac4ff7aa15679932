// The whole page, as a function of what the server last said and of where we are.
import { h } from "../../sharing/page/patch.js";
import { isLost, PEEKING } from "./api.js";
import { boardView } from "./board.js";
import { campaignView } from "./campaign.js";
import { current, isShut, screen } from "./current.js";
import { dialogsView } from "./dialogs.js";
import { startDrawing } from "./drawing.js";
import { headerView } from "./header.js";
import { resultView, saidView, tellOfUnfinished } from "./news.js";
import { note, noticesView } from "./notices.js";
import { partyView } from "./party.js";
import { place } from "./place.js";
import { othersView, ownView } from "./phone.js";
import { reminderView, rollingView, takesOver } from "./rolling.js";
import { sheetDialog } from "./sheet.js";
import { slipButtons } from "./slip.js";
import { startView } from "./start.js";
import { storyView } from "./story.js";
import { stayInTouch } from "./touch.js";
import { row } from "./widgets.js";

/** @type {Record<string, Record<string, () => import("../../sharing/page/patch.js").Child>>} */
const TABS = {
  gm: { Board: boardView, Story: storyView, Party: partyView, Campaign: campaignView },
  player: { Me: ownView, Party: othersView, Story: storyView },
  table: { Party: othersView },
};

function campaign() {
  const { role, title } = screen();
  const names = Object.keys(TABS[role]);
  const tab = names.find((name) => name.toLowerCase() === place("tab")) ?? names[0];
  [document.title, document.body.className] = [title, role];
  return [
    headerView(names, tab),
    h("main", { "data-tab": tab, tabindex: -1 }, role === "player" && !takesOver() && [noticesView(), reminderView()], h("div", { key: tab }, TABS[role][tab]()), tab !== "Board" && resultView()),
    role === "gm" && place("sheet") && sheetDialog(place("sheet")),
    role === "player" && rollingView(),
  ];
}

function page() {
  const { trouble, screen: shown } = current;
  if (isShut()) return h("main", "narrow", h("p", "warning", "This link does not work, or no longer does. Ask the GM for a new link."), row(slipButtons()));
  return [
    h("div", { role: "status" }, trouble && h("p", { id: "offline", class: "banner" }, isLost(trouble) ? "Out of touch with the ledger." : trouble.message, " Trying again…")),
    shown && ("title" in shown ? campaign() : h("main", { "data-tab": "Start" }, startView())),
    saidView(),
    dialogsView(),
  ];
}

current.seen = (seen) => {
  if (PEEKING) return;
  if (seen.role === "player") note(seen);
  tellOfUnfinished();
};
addEventListener("hashchange", () => location.reload());
startDrawing(page);
stayInTouch();

// The GM's other business: sessions, disputes, the rules and their tables, the calendar and backups.
import { h } from "../../sharing/page/patch.js";
import { afflictionsPanel } from "./afflictions.js";
import { download } from "./api.js";
import { screen } from "./current.js";
import { dialog, notice, startHere } from "./dialogs.js";
import { discordPanel, postButton } from "./discord.js";
import { kept } from "./drawing.js";
import { goToAction } from "./links.js";
import { look } from "./looks.js";
import { tell } from "./news.js";
import { endSession, showRecap, startSession } from "./sessions.js";
import { rowsView, uploadCalendar, uploadTable } from "./uploads.js";
import { play } from "./verbs.js";
import { button, copyable, panel, row, whenReady } from "./widgets.js";

/** @typedef {import("./routes.js").Keeping} Keeping */

const FEW = 6;
const DOWNLOADS = { backup: "A backup", export: "An export", report: "The players' page" };

const showProof = () => dialog("For settling disputes", () => {
  const { receipt, commitment, session, words } = screen();
  return [
    startHere(),
    h("p", "", "Post this receipt in the group's chat. With it, anyone can later prove that the record up to now has not been rewritten."),
    copyable(receipt),
    postButton({ what: "receipt" }, receipt),
    session !== null && commitment && [
      h("p", "", `This commitment seals the dice of session ${session}, so that you cannot choose them.`),
      copyable(commitment),
      postButton({ what: "commitment" }, commitment),
      h("p", "quiet", `The players' words, mixed into those dice: ${words.join(" / ") || "none yet"}`),
    ],
  ];
});

/** @param {Keeping} keeping */
function sessionsPanel({ sessions }) {
  const { session } = screen();
  const shown = kept("sessions", () => ({ most: FEW }));
  return panel("Sessions",
    h("ul", "ailments", sessions.slice(-shown.most).reverse().map((each) => h("li", { key: each.session },
      h("div", "", h("b", "", `Session ${each.session}`, each.title && `: ${each.title}`),
        h("small", "", new Date(each.started).toLocaleDateString(undefined, { dateStyle: "medium" }), each.open && " · open now")),
      button("Recap", () => showRecap(each.session), { class: "plain", "aria-label": `The recap of session ${each.session}` })))),
    sessions.length === 0 && h("p", "quiet", "There is none yet."),
    row(
      session ? button("End this session…", () => endSession(session)) : button("Start a session…", startSession),
      sessions.length > shown.most && button("Earlier ones", () => (shown.most *= 5), "plain")));
}

function disputesPanel() {
  const { disputes } = screen();
  return panel("Disputes",
    disputes.map(({ action, note }) => button([h("small", "", `#${action}`), h("span", "", note)], () => goToAction(action), { key: action, class: "line" })),
    disputes.length === 0 && h("p", "quiet", "None is open."),
    row(button("The receipt…", showProof)));
}

/** @param {Keeping} keeping */
const rulesPanel = ({ game, about, credit, options }) => panel("The rules",
  h("p", "", h("b", "", game), about && `. ${about}`),
  h("ul", "options-now", options.map((option) => h("li", "", option))),
  credit && h("p", "quiet", credit),
  row(button("Change the options…", () => play("set_rules", { onlyChanges: true, review: true })),
    button("Change the game…", () => play("adopt_rules", { review: true }))));

/** @param {Keeping} keeping */
const tablesPanel = ({ tables }) => panel("Tables",
  h("ul", "ailments", tables.map((table) => h("li", "",
    h("div", "", h("b", "", `${table.name}, ${table.die}`), h("small", "", table.when)),
    button("Rows", () => notice(table.name, h("p", "quiet", table.when), rowsView(table)), { class: "plain", "aria-label": `The rows of ${table.name}` })))),
  tables.length === 0 && h("p", "quiet", "This game has none."),
  row(button("Upload a table…", uploadTable)));

/** @param {Keeping} keeping */
const calendarPanel = ({ has_calendar }) => panel("The calendar",
  h("p", "", has_calendar ? `It is ${screen().now}.` : "Days are counted from the start, and have no dates."),
  row(button("Set the calendar…", () => play("set_calendar", { review: true, values: { calendar: "gregorian" } })), button("Upload one…", uploadCalendar)));

/** @param {Keeping} keeping */
const backupsPanel = ({ backups, backups_kept }) => panel("Backups",
  h("p", "", backups
    ? `Ending a session writes one into the folder “backups”, beside the campaign's file. The latest ${backups_kept} are kept.`
    : "This campaign is on a database server, so ending a session writes none. Download one."),
  backups && h("p", "quiet", backups.length ? `The latest is ${backups[0]}.` : "There is none yet."),
  h("h3", "", "Download"),
  h("p", "quiet", "A backup and an export hold your notes and every secret, but no sealed dice and no links."),
  row(Object.entries(DOWNLOADS).map(([what, label]) => button(label, async () => tell({ text: [`Your browser is saving ${await download(what)}`] })))));

export const campaignView = () => h("div", "panels", whenReady(look("campaign"), (keeping) =>
  [sessionsPanel, disputesPanel, backupsPanel, rulesPanel, tablesPanel, afflictionsPanel, calendarPanel, discordPanel].map((view) => view(keeping))));

// The GM's other business: sessions, disputes, the recap, downloads and the rules.
import { html } from "../../sharing/page/dom.js";
import { act, tell } from "./acting.js";
import { address, get } from "./api.js";
import { form } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { play } from "./verbs.js";
import { showWhy } from "./why.js";
import { button, keep, lines, notice, panel, redraw, row } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */

/** @param {string} text */
export function copyable(text) {
  const box = html("textarea", { readonly: "", rows: String(Math.min(text.split("\n").length + 1, 14)), "aria-label": "Text to copy" }, text);
  const copy = button("Copy", async () => {
    box.select();
    // Over plain HTTP there is no clipboard API.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    copy.textContent = "Copied";
  });
  return html("div", "copyable", box, copy);
}

/** @param {Screen} screen */
function session(screen) {
  if (!screen.session) {
    return form({ fields: [{ name: "title", label: "Its title, if it has one" }], submit: "Start a session", send: (values) => act("start_session", values) });
  }
  const end = async () => {
    if ((await act("end_session", {})) !== GIVEN_UP) await recap();
  };
  return html("div", "",
    lines([`Session ${screen.session} is open. Its commitment:`, screen.commitment ?? "", `Words: ${screen.words.join(" / ") || "none yet"}`]),
    row(button("End the session", end, { class: "primary" })));
}

/** @param {number} [number] */
async function recap(number) {
  const { parts, session } = await get("recap", { session: number });
  await notice(`The recap of session ${session}`, ...parts.map(copyable));
}

/** @param {import("./types.js").Values} values */
async function upload({ data: file, down, critical }) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return act("upload", { name: file.name, data, when: [critical && "critical", down && "down"].filter(Boolean) });
}

/**
 * @param {() => import("./routes.js").Forms} forms
 * @returns {import("./types.js").View}
 */
export function keepingView(forms) {
  const [sessions, disputes] = [html("div", ""), html("div", "")];
  const files = { report: "The players' page", export: "An export", backup: "A backup" };
  const element = html("div", "panels",
    panel("The session", sessions, row(button("Receipt", async () => {
      const screen = await get("screen");
      if (!("receipt" in screen)) return;
      const { receipt } = screen;
      tell({ text: ["Receipt", receipt] });
      await notice("A receipt for the group chat", copyable(receipt));
    }))),
    panel("Disputes", disputes),
    panel("The recap", form({
      fields: [{ name: "session", label: "Session", help: "The latest, if you leave it empty." }],
      submit: "Show the recap",
      send: (values) => recap(values.session),
    })),
    panel("Downloads",
      html("p", "quiet", "An export and a backup hold your notes, but no sealed seed and no keys."),
      row(...Object.entries(files).map(([what, label]) => html("a", { class: "button", href: address("download/{what}", { what }), download: "" }, label)))),
    panel("The rules", row(...["set_rules", "set_calendar", "adopt_rules"].map((verb) => button(forms().verbs[verb].title, () => play(forms(), verb))))),
    panel("An injury table of your own", form({
      fields: [
        { name: "data", label: "A spreadsheet, Markdown or Foundry file", type: "file", required: true },
        { name: "down", label: "Roll it on going down", shape: "switch" },
        { name: "critical", label: "Roll it on a critical", shape: "switch" },
      ],
      submit: "Read it",
      send: upload,
    })));
  return {
    element,
    update(screen) {
      keep(sessions, [[JSON.stringify([screen.session, screen.commitment, screen.words]), () => session(screen)]]);
      const open = screen.disputes.map(({ action, note }) =>
        button(`#${action} ${note}`, () => showWhy(action, "gm", forms(), screen.events), { id: `dispute-${action}`, class: "line" }));
      redraw(disputes, ...open, open.length === 0 && html("p", "quiet", "None is open."));
    },
  };
}

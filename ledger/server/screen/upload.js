// A table from the GM's own file: how it was read, what it replaces and when it is rolled, before anything changes.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { dialog } from "./dialogs.js";
import { newDraft, requestOf } from "./drafts.js";
import { draw } from "./drawing.js";
import { form } from "./form.js";
import { workedOut } from "./looks.js";

/** @typedef {import("./routes.js").TableRead} TableRead */

const MOST_BYTES = 2_000_000;

/** @param {import("./routes.js").ShownTable} table */
export const rowsView = ({ die, rows }) => h("table", "rows",
  h("thead", "", h("tr", "", [die, "Result", "Effects"].map((word) => h("th", { scope: "col" }, word)))),
  h("tbody", "", rows.map(({ roll, name, effects }) => h("tr", "", h("td", "", roll), h("th", { scope: "row" }, name), h("td", "", effects)))));

/** @param {TableRead} read */
const readView = ({ table, place, messages, problem }) => [
  problem && h("p", { class: "problem", role: "alert" }, problem),
  table && h("div", "callout", h("p", "", place), h("p", "", table.when)),
  messages.map((message) => h("p", "caution", message)),
  table && h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Its rows" }, rowsView(table)),
];

/** @param {File} file */
async function contentOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over ${MOST_BYTES / 1e6} MB, which is more than any table needs.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export function uploadTable() {
  let [draft, problem] = [newDraft(), ""];
  /** @type {{name: string, data: string} | null} */
  let file = null;
  /** The controls stay while the next reading is on its way. @type {TableRead | null} */
  let read = null;

  /** @param {{currentTarget: HTMLInputElement}} event */
  async function onchange({ currentTarget: { files } }) {
    [file, read, draft, problem] = [null, null, newDraft(), ""];
    if (files?.[0]) file = await contentOf(files[0]).catch((error) => ((problem = error.message), null));
    draw();
  }

  /** @param {(result: unknown) => void} close */
  function choices(close) {
    if (!file) return null;
    const given = file;
    const chosen = () => requestOf(draft, read?.fields ?? [], true);
    const asked = JSON.stringify(chosen());
    const look = workedOut("read_table", { ...given, ...chosen() }, draft.id + asked);
    read = /** @type {TableRead | null} */ (look.answer) ?? read;
    // An answer may take away a control that had been filled in.
    if (asked !== JSON.stringify(chosen())) setTimeout(draw);
    if (look.problem || !read) return h("p", look.problem ? "problem" : "quiet", look.problem || "Reading it…");
    return form({
      draft, fields: read.fields, onlyChanges: true, below: readView(read), submit: "Use this table…",
      async send(request) {
        const answer = await act("upload", { ...given, ...request }, `The table in ${given.name}`);
        if (answer) close(answer);
      },
    });
  }

  return dialog("A table of your own", (close) => [
    h("div", "field", h("label", { for: "table-file" }, "A spreadsheet, Markdown or Foundry file"), h("input", { id: "table-file", type: "file", onchange })),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    choices(close),
  ]);
}

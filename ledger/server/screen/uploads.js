// A file of the GM's own: how it was read, and what it would change, before anything does.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { dialog } from "./dialogs.js";
import { newDraft, requestOf } from "./drafts.js";
import { draw } from "./drawing.js";
import { form } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { workedOut } from "./looks.js";
import { button, lines } from "./widgets.js";

/** @typedef {import("./routes.js").TableRead | import("./routes.js").ArrivalRead} Read */
/** @typedef {{name: string, data: string}} Content */
/**
 * @typedef {object} Sort
 * @property {string} title
 * @property {string} label
 * @property {string} [help]
 * @property {"read_table" | "read_arrival"} reads
 * @property {"upload" | "arrive"} lands
 * @property {string} submit
 * @property {object} [fixed]
 * @property {boolean} [multiple] Several files may be picked, and are taken in turn.
 */

const MOST_BYTES = 2_000_000;

/** @param {import("./routes.js").ShownTable} table */
export const rowsView = ({ die, rows }) => h("table", "rows",
  h("thead", "", h("tr", "", [die, "Result", "Effects"].map((word) => h("th", { scope: "col" }, word)))),
  h("tbody", "", rows.map(({ roll, name, effects }) => h("tr", "", h("td", "", roll), h("th", { scope: "row" }, name), h("td", "", effects)))));

/** @param {Read} read */
function readView(read) {
  const { table = null, place = "", lines: [first = "", ...rest] = [], messages, problem } = /** @type {Partial<import("./routes.js").TableRead & import("./routes.js").ArrivalRead>} */ (read);
  return [
    problem && h("p", { class: "problem as-typed", role: "alert" }, problem),
    table && h("div", "callout", h("p", "", place), h("p", "", table.when)),
    first && h("div", { class: "callout scrolls", tabindex: 0, role: "group", "aria-label": "What was read" }, h("p", "", first), lines(rest)),
    messages?.map((message) => h("p", "caution", message)),
    table && h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Its rows" }, rowsView(table)),
  ];
}

/** @param {File} file */
async function contentOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of ${MOST_BYTES / 1e6} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {Sort} sort */
function upload({ title, label, help, reads, lands, submit, fixed, multiple }) {
  let [draft, problem, waiting] = [newDraft(), "", /** @type {File[]} */ ([])];
  /** @type {Content | null} */
  let file = null;
  /** The controls stay while the next reading is on its way. @type {Read | null} */
  let read = null;
  /** @type {string[]} */
  const done = [];

  async function takeNext() {
    const next = waiting.shift();
    [file, read, draft, problem] = [null, null, newDraft(), ""];
    if (next) file = await contentOf(next).catch((error) => ((problem = error.message), null));
    draw();
  }

  /** @param {{currentTarget: HTMLInputElement}} event */
  function onchange({ currentTarget }) {
    if (!currentTarget.files?.length) return;
    waiting = [...currentTarget.files];
    // Or the same file, picked again once it has been mended, would be no change.
    currentTarget.value = "";
    takeNext();
  }

  /** @param {(result: unknown) => void} close */
  function choices(close) {
    if (!file) return null;
    const given = { ...file, ...fixed };
    const chosen = () => requestOf(draft, (read?.fields ?? []).map((each) => ({ ...each, required: false })), true);
    const asked = JSON.stringify(chosen());
    const look = workedOut(reads, { ...given, ...chosen() }, draft.id + asked);
    // Once it is on its way, a fresh reading would say that they are there already.
    if (!draft.sending) read = /** @type {Read | null} */ (look.answer) ?? read;
    // An answer may take away a control that had been filled in.
    if (asked !== JSON.stringify(chosen())) setTimeout(draw);
    if (look.problem || !read) return h("p", look.problem ? "problem" : "quiet", look.problem || "Reading it…");
    if (read.problem && read.fields.length === 0) return readView(read);
    return form({
      draft, fields: read.fields, onlyChanges: true, below: !draft.problem && readView(read), submit,
      async send(request) {
        const answer = await act(lands, { ...given, ...request }, `What is in ${given.name}`);
        if (!answer) return;
        if (answer === GIVEN_UP || waiting.length === 0) return close(answer);
        done.push(answer.text[0].split(":")[0]);
        await takeNext();
      },
    });
  }

  return dialog(title, (close) => [
    help && !file && h("p", "quiet", help),
    h("div", "row file", h("input", { id: "file", type: "file", hidden: true, multiple, onchange }),
      button(file ? "Choose another…" : "Choose a file…", () => document.getElementById("file")?.click(), file ? "" : "primary"),
      h(file ? "b" : "span", "", file?.name ?? label)),
    done.length > 0 && h("p", "quiet", `${done.join(". ")}.`),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    waiting.length > 0 && h("p", "quiet", `After this one: ${waiting.map(({ name }) => name).join(", ")}. `,
      button("Skip this one", takeNext, "plain")),
    choices(close),
  ]);
}

export const uploadTable = () => upload({
  title: "A table of your own", label: "A spreadsheet, Markdown or Foundry file", reads: "read_table", lands: "upload", submit: "Use this table…",
});

export const uploadCharacters = () => upload({
  title: "Add from a file", label: "A roster, a Foundry actor or a character's file", reads: "read_arrival", lands: "arrive", submit: "Add",
  help: "A roster is a spreadsheet saved as CSV, with a Name column and one for each number. In Foundry, right-click an actor and choose Export Data. "
    + "A character's file comes from Party, in their old campaign.",
  fixed: { kind: "characters" }, multiple: true,
});

export const uploadCalendar = () => upload({
  title: "A calendar of your own", label: "Simple Calendar's export, or a calendar in TOML", reads: "read_arrival", lands: "arrive",
  submit: "Use this calendar", fixed: { kind: "calendar" },
});

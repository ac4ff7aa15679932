// The command box, for those who would rather type. It alone speaks as the terminal does.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { messageOf } from "./api.js";
import { box, idOf } from "./controls.js";
import { forms } from "./current.js";
import { newDraft } from "./drafts.js";
import { draw, focusOn } from "./drawing.js";
import { GIVEN_UP } from "./intention.js";
import { tell } from "./news.js";
import { button } from "./widgets.js";

const MOST = 12;
const draft = newDraft();
let shown = false;
/** The latest first. @type {{line: string, text: string[], refused?: boolean}[]} */
let printed = [];

export function showCommandBox() {
  shown = true;
  focusOn(idOf(draft, "line"));
}

/** @param {Event} event */
async function onsubmit(event) {
  event.preventDefault();
  const line = draft.values.line?.trim();
  if (!line) return;
  draft.values = {};
  /** @param {Omit<typeof printed[0], "line">} result */
  const print = (result) => (printed = [{ line, ...result }, ...printed].slice(0, MOST));
  try {
    const writes = forms().writers.includes(line.split(/\s/)[0].toLowerCase());
    await act("command", { line }, line, { writes, told: (answer) => (answer === GIVEN_UP ? tell(answer, line) : print(answer)) });
  } catch (error) {
    shown = true;
    print({ text: [`Not recorded. ${messageOf(error)}`], refused: true });
    draft.values.line ||= line;
  }
  draw();
}

function hide() {
  [shown, printed] = [false, []];
  draw();
}

export const commandBoxView = () => shown && h("section", { class: "command-box", "aria-label": "The command box" },
  h("form", { onsubmit, onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && hide() },
    box(draft, "line", { "aria-label": "A command, as at the prompt", placeholder: "A command, such as: hit Bo 7" }),
    h("button", "", "Run"), button("Hide", hide, "plain")),
  h("div", { class: "printed", role: "log", tabindex: printed.length ? 0 : null }, printed.map(({ line, text, refused }) =>
    h("pre", refused ? "problem" : "", h("b", "", `> ${line}\n`), text.join("\n")))));

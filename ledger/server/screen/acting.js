// An action, from the press to its answer. Every question and preview on the way is the server's.
import { byId, html } from "../../sharing/page/dom.js";
import { GIVEN_UP, intend } from "./intention.js";
import { askForConsent, askForDie } from "./questions.js";
import { lines, notice } from "./widgets.js";

/** @typedef {import("./routes.js").Posts} Posts */
/** @typedef {{action?: number | null, text: string[], warnings?: string[]}} Told */
/** @typedef {import("./routes.js").DieAsked | import("./routes.js").ConsentAsked} Question */
/** @typedef {Told | Question | typeof GIVEN_UP} Turn */
/** @typedef {Exclude<keyof Posts, "join" | "init" | "revoke" | "hand">} Action */

const MOST_TOLD = 12;
const results = html("div", "feed");
export const feed = html("section", { "aria-label": "What has just happened" },
  html("p", "quiet over-feed", "What you entered here, as it stood then:"), results);

/** @param {Told} answer */
function inWords({ action, text: [first, ...rest], warnings = [] }) {
  return [html("b", "", action ? `#${action} ${first}` : first), lines(rest), ...warnings.map((text) => html("p", "warning", text))];
}

/**
 * @param {Told | typeof GIVEN_UP} answer
 * @param {string} [what] What was sent, in case no answer came.
 */
export function tell(answer, what) {
  const told = answer === GIVEN_UP ? { text: [what ? `No answer came to: ${what}` : "No answer came", "Look at the Story to see if it was recorded."] } : answer;
  results.prepend(html("div", "told", ...inWords(told)));
  results.children[MOST_TOLD]?.remove();
  byId("said").textContent = told.text.map((line) => line.replace(/\.$/, "")).join(". ");
}

/**
 * @param {Turn | null} turn
 * @returns {turn is Question}
 */
const isQuestion = (turn) => turn !== null && turn !== GIVEN_UP && "asked" in turn;

/** A count of keys and presses, by which a late question knows that the GM has gone on to something else. */
let touches = 0;
addEventListener("keydown", ({ key }) => (touches += Number(key !== "Enter")), { capture: true });
addEventListener("mousedown", ({ detail }) => (touches += Number(detail <= 1)), { capture: true });

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * Actions land in the order in which they were pressed, so each waits until those before it are done.
 * Null if the GM called it off. With `review`, they see a preview even where no consent is needed.
 * @template {Action} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} given
 * @param {boolean} writes Nothing waits for one that only looks.
 */
export function act(path, given, writes = true) {
  const [pressed, from] = [touches, [...document.querySelectorAll("dialog")].pop() ?? document.body];
  const done = earlier.then(() => converse(path, given, pressed, from));
  if (writes) earlier = done.catch(() => null);
  return done;
}

/**
 * @template {Action} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} given
 * @param {number} pressed The count of touches when the GM last spoke of this action.
 * @param {Element} from Where it was pressed. To close that dialog is to decline any question that is still to come.
 * @returns {Promise<Told | typeof GIVEN_UP | null>}
 */
async function converse(path, given, pressed, from) {
  const typed = Object.values(given).flat().filter((value) => typeof value === "string");
  const what = [path.replace("_", " "), ...typed].join(", ");
  const send = intend(path, what);
  /** @type {Record<string, string>} */
  let answers = {};
  /** @type {Promise<Turn>} */
  let latest = send({ ...given, answers });
  /** @param {import("./routes.js").Writing} more */
  const takeTurn = (more) => {
    pressed = touches;
    return (latest = send({ ...given, answers, ...more }));
  };
  /** @type {Turn | null} */
  let turn = await latest;
  let unknown = false;
  while (isQuestion(turn)) {
    if (!from.isConnected) {
      tell({ text: [`Not recorded: ${what}`, "Its dialog was closed, and it still needed an answer from you."] });
      return null;
    }
    const late = touches === pressed ? null : what;
    /** @type {Question} */
    const asked = turn;
    /** @type {number} */
    const position = asked.position;
    if ("die" in asked) {
      turn = await askForDie(asked, late, async (answer) => {
        const all = { ...answers, [asked.die.purpose]: answer };
        const next = await takeTurn({ answers: all, position });
        answers = all;
        return next;
      });
    } else {
      unknown = Boolean(asked.unknown);
      turn = await askForConsent(asked, late, () => takeTurn({ yes: true, proposal: asked.proposal, position }));
    }
    if (turn === null) {
      // The dialog may have been closed while its reply was on the way, and that may have landed.
      turn = await latest.catch(() => null);
      if (isQuestion(turn)) return null;
    }
  }
  if (turn) tell(turn, what);
  if (turn && turn !== GIVEN_UP && unknown) await notice("This is what happened", ...inWords(turn));
  return turn;
}

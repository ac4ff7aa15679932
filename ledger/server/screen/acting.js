// An action, from the press to its answer. Every question and preview on the way is the server's.
import { notice, topDialog } from "./dialogs.js";
import { draw } from "./drawing.js";
import { GIVEN_UP, intend } from "./intention.js";
import { inWords, news, tell } from "./news.js";
import { askForConsent, askForDie, askIfMeant, askToCallOff } from "./questions.js";

/** @typedef {import("./routes.js").Posts} Posts */
/** @typedef {import("./news.js").Told} Told */
/** @typedef {import("./routes.js").DieAsked | import("./routes.js").ConsentAsked} Question */
/** @typedef {Told | Question | typeof GIVEN_UP} Turn */
/** @typedef {Exclude<keyof Posts, "join" | "init" | "revoke" | "hand" | "reckon" | "read_table" | "read_arrival" | "foresee" | "post" | "webhook">} Action */

/**
 * @param {Turn | null} turn
 * @returns {turn is Question}
 */
const isQuestion = (turn) => turn !== null && turn !== GIVEN_UP && "asked" in turn;

/** A count of keys and presses, by which a late question knows that the GM has gone on to something else. */
let touches = 0;
addEventListener("keydown", ({ key }) => (touches += Number(key !== "Enter" && key !== "Shift")), { capture: true });
addEventListener("mousedown", ({ detail }) => (touches += Number(detail <= 1)), { capture: true });

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();
let diceAsked = 0;

/**
 * Actions land in the order in which they were pressed, so each waits until those before it are done.
 * Null if the GM called it off. With `review`, they see a preview even where no consent is needed.
 * @template {Action} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} given
 * @param {string} what Its words, for as long as the server has given it none.
 * @param {{writes?: boolean, told?: typeof tell, mayBeADie?: boolean, hasAPreview?: boolean}} how Nothing waits for one that only looks.
 *   One that `hasAPreview` of its own is not asked about again if the log has moved, since that preview says so.
 *   One that `mayBeADie` could have been typed ahead, for a question that was still on its way.
 */
export function act(path, given, what, { writes = true, told = tell, mayBeADie = false, hasAPreview = false } = {}) {
  const [pressed, asked, from, waiting] = [touches, diceAsked, topDialog() ?? document.body, { what }];
  const done = earlier.then(async () => {
    try {
      const meant = !mayBeADie || asked === diceAsked || await askIfMeant(what);
      const answer = meant ? await converse(path, given, what, pressed, from, hasAPreview, () => news.waiting.delete(waiting)) : null;
      if (answer) told(answer, what);
      else if (from === document.body || !from.isConnected) tell({ text: [`Called off, and not recorded: ${what}`] });
      return answer;
    } finally {
      news.waiting.delete(waiting);
      draw();
    }
  });
  if (!writes) return done;
  earlier = done.catch(() => null);
  news.waiting.add(waiting);
  draw();
  return done;
}

/**
 * @template {Action} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} given
 * @param {string} what
 * @param {number} pressed The count of touches when the GM last spoke of this action.
 * @param {Element} from Where it was pressed. To close that dialog is to decline any question that is still to come.
 * @param {boolean} hasAPreview
 * @param {() => unknown} landed Called before they read what happened.
 * @returns {Promise<Told | typeof GIVEN_UP | null>}
 */
async function converse(path, given, what, pressed, from, hasAPreview, landed) {
  const send = intend(path, what);
  let answers = /** @type {Record<string, string>} */ ("answers" in given && given.answers || {});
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
  while (isQuestion(turn) && from.isConnected && !(hasAPreview && turn.meanwhile.length)) {
    const context = { what, late: touches !== pressed };
    /** @type {Question} */
    const asked = turn;
    /** @type {number} */
    const position = asked.position;
    if ("die" in asked) {
      diceAsked++;
      turn = await askForDie(asked, context, async (answer) => {
        const all = { ...answers, [asked.die.purpose]: answer };
        const next = await takeTurn({ answers: all, position });
        answers = all;
        return next;
      });
    } else {
      unknown = Boolean(asked.unknown);
      turn = await askForConsent(asked, context, () => takeTurn({ yes: true, proposal: asked.proposal, position }));
    }
    if (turn === null) {
      // The dialog may have been closed while its reply was on the way, and that may have landed.
      turn = await latest.catch(() => null);
      const wouldLoseDice = "die" in asked && Object.keys(answers).length > 1 && (turn === null || isQuestion(turn));
      if (!wouldLoseDice || await askToCallOff(what)) break;
      turn ??= asked;
      pressed = touches;
    }
  }
  if (turn === null || isQuestion(turn)) return null;
  landed();
  if (turn !== GIVEN_UP && unknown) await notice("This is what happened", inWords(turn));
  return turn;
}

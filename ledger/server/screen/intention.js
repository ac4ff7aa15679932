// One press is one intention. It keeps one key through every question and retry, and so lands once.
import { h } from "../../sharing/page/patch.js";
import { isLost, post, randomWord } from "./api.js";
import { heardOf } from "./current.js";
import { dialog, startHere } from "./dialogs.js";
import { button, row } from "./widgets.js";

/** @typedef {import("./routes.js").Posts} Posts */

/** In place of an answer that never came. The form is cleared, since to send it afresh might be to send it twice. */
export const GIVEN_UP = Symbol("given up");
const TRIES = 4;
const QUIET_FOR = 10_000;

/**
 * Its answer comes once the screen shows what it did.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {string} what Its words, in case no answer comes.
 * @returns {(sent: Posts[Path]["sent"]) => Promise<Posts[Path]["answer"] | typeof GIVEN_UP>}
 */
export function intend(path, what) {
  const key = randomWord();
  /** @param {Posts[Path]["sent"]} sent */
  async function tryAFewTimes(sent) {
    for (let tried = 1, began = Date.now(); ; tried++) {
      try {
        return await post(path, sent, key);
      } catch (error) {
        if (!isLost(error)) throw error;
        if (tried === TRIES || Date.now() - began > QUIET_FOR) return null;
        await new Promise((resume) => setTimeout(resume, 400 * tried));
      }
    }
  }
  return async (sent) => {
    for (let again = false; ; again = true) {
      const reply = await tryAFewTimes(sent);
      if (reply) {
        await heardOf(reply[1]);
        return reply[0];
      }
      if (!(await offerToResend(again, what))) return GIVEN_UP;
    }
  };
}

/**
 * @param {boolean} again
 * @param {string} what
 */
function offerToResend(again, what) {
  return dialog(again ? "There is still no answer" : "No answer came from the ledger", (close) => [
    startHere(),
    h("p", "", h("b", "", what)),
    h("p", "", "It may or may not have been recorded. Sending it again from here is safe: it is recorded only once."),
    h("p", "quiet", "If you close this instead, see whether it is there before you enter it again."),
    row(button("Send it again", () => close(true), "primary")),
  ]);
}

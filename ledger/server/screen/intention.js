// One press is one intention. It keeps one key through every question and retry, and so lands once.
import { html } from "../../sharing/page/dom.js";
import { isLost, post, randomWord } from "./api.js";
import { button, dialog, row } from "./widgets.js";

/** @typedef {import("./routes.js").Posts} Posts */

/** In place of an answer that never came. The form is cleared, since to send it afresh might be to send it twice. */
export const GIVEN_UP = Symbol("given up");

let onTheirWay = 0;

// What is on its way, or waits its turn in a form, may be nowhere but in this page.
addEventListener("beforeunload", (event) => {
  if (onTheirWay || document.querySelector('form[aria-busy="true"]')) event.preventDefault();
});

/**
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {string} [what] Its words, in case no answer comes.
 * @returns {(sent: Posts[Path]["sent"]) => Promise<Posts[Path]["answer"] | typeof GIVEN_UP>}
 */
export function intend(path, what) {
  const key = randomWord();
  return async (sent) => {
    for (let again = false; ; again = true) {
      try {
        onTheirWay++;
        return await post(path, sent, key);
      } catch (error) {
        if (!isLost(error)) throw error;
        if (!(await offerToResend(again, what))) return GIVEN_UP;
      } finally {
        onTheirWay--;
      }
    }
  };
}

/**
 * @param {boolean} again
 * @param {string} [what]
 */
function offerToResend(again, what) {
  return dialog(again ? "There is still no answer" : "No answer came from the ledger", (close) => [
    what && html("p", "", html("b", "", what)),
    html("p", "", "It may or may not have been recorded. Sending it again from here is safe: it is recorded only once."),
    html("p", "quiet", "If you close this instead, look at the Story before you enter it again."),
    row(button("Send it again", () => close(true), { class: "primary", autofocus: "" })),
  ]);
}

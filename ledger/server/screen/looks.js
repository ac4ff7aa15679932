// What a view needs besides the screen. It is fetched when first drawn, and again whenever the campaign changes.
import { get, isLost, messageOf, post } from "./api.js";
import { current, outOfTouch } from "./current.js";
import { draw, isKept, kept } from "./drawing.js";

/** @typedef {import("./routes.js").Gets} Gets */
/** @typedef {import("./routes.js").Posts} Posts */
/**
 * Until the next answer comes it has the last one to the same question, and is not `fresh`.
 * @template Answer
 * @typedef {{answer: Answer | null, problem: string, fresh: boolean}} Look
 */

const TYPING = 150;

/**
 * @template Answer
 * @param {string} key
 * @param {() => Promise<Answer>} ask
 * @param {number} delay
 * @returns {Look<Answer>}
 */
function looking(key, ask, delay) {
  const state = kept(key, () => ({ answer: /** @type {Answer | null} */ (null), problem: "", version: /** @type {unknown} */ (null), busy: false }));
  const version = current.screen?.version;
  async function fetchIt() {
    if (!isKept(state)) return;
    try {
      Object.assign(state, { answer: await ask(), problem: "", version });
    } catch (error) {
      if (isLost(error)) outOfTouch(error);
      else Object.assign(state, { answer: null, problem: messageOf(error), version });
    }
    state.busy = false;
    draw();
  }
  if (state.version !== version && !state.busy && !current.trouble) {
    state.busy = true;
    setTimeout(fetchIt, delay);
  }
  return { answer: state.answer, problem: state.problem, fresh: state.version === version };
}

/**
 * @template {keyof Gets} Path
 * @param {Path} path
 * @param {Gets[Path]["sent"]} query
 * @param {boolean} [typed] Whether to wait for a pause in the typing.
 */
export const look = (path, query = {}, typed = false) => looking(JSON.stringify([path, query]), () => get(path, query), typed ? TYPING : 0);

/**
 * While a new question waits for its answer, this has the answer to the one before, so that nothing flickers.
 * @template Answer
 * @param {string} name
 * @param {Look<Answer>} latest
 * @returns {Look<Answer>}
 */
export function lately(name, latest) {
  const last = kept(`lately ${name}`, () => ({ answer: latest.answer }));
  if (latest.answer || latest.problem) last.answer = latest.answer;
  return { ...latest, answer: last.answer };
}

/**
 * For a route that only works something out from what is being typed. It waits for a pause.
 * @template {"reckon" | "read_table" | "read_arrival" | "foresee"} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} sent
 * @param {string} key What tells this question from others, if that is less than all of it.
 */
export const workedOut = (path, sent, key = JSON.stringify(sent)) => looking(path + key, async () => (await post(path, sent))[0], TYPING);

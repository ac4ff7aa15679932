// What the server last said, and catching up with it. A screen is either current, or says that it is not.
import { get, join, Refusal, stayAs } from "./api.js";
import { draw } from "./drawing.js";

/** @typedef {import("./routes.js").Screen} Screen */

export const current = {
  /** @type {Screen | import("./routes.js").NoScreen | null} */
  screen: null,
  /** @type {import("./routes.js").Forms | null} */
  forms: null,
  /** Why the latest try to catch up failed. @type {Refusal | null} */
  trouble: null,
  /** Called with each new screen of a campaign. @type {(screen: Screen) => unknown} */
  seen: () => null,
};

/** Views that use these are drawn only once there is a campaign, and for `forms`, only for someone who may enter anything. */
export const screen = () => /** @type {Screen} */ (current.screen);
export const forms = () => /** @type {import("./routes.js").Forms} */ (current.forms);

/** Whether the key has been refused, so that there is no use in trying. */
export const isShut = () => current.trouble?.status === 401;

/** @type {Promise<void> | null} */
let catchingUp = null;
/** The latest that was heard of while a screen was on its way. @type {string | null} */
let heardMeanwhile = null;

/**
 * The screen is fetched once for each version, however many tell of it.
 * @param {string | null} version Null where it is not known.
 */
export function heardOf(version) {
  heardMeanwhile = version;
  if (!catchingUp && !isShut() && (current.trouble || version !== current.screen?.version)) catchingUp = catchUp();
  return catchingUp;
}

async function catchUp() {
  try {
    await join();
    do {
      heardMeanwhile = null;
      await fetchScreen();
    } while (heardMeanwhile !== null && heardMeanwhile !== current.screen?.version);
  } catch (error) {
    outOfTouch(error);
  } finally {
    catchingUp = null;
  }
}

async function fetchScreen() {
  const latest = await get("screen");
  const started = "rules" in latest;
  if (!current.screen) stayAs(latest.me);
  if (started && (latest.role === "gm" || latest.own?.enters) && latest.rules !== current.forms?.rules) current.forms = await get("forms");
  Object.assign(current, { screen: latest, trouble: null });
  if (started) current.seen(latest);
  draw();
}

/** @param {unknown} error */
export function outOfTouch(error) {
  if (!(error instanceof Refusal)) throw error;
  current.trouble = error;
  draw();
}

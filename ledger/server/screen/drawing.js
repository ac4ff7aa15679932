// When the page is drawn, what lasts from one drawing to the next, and where the focus goes if its place is gone.
import { byId, patch } from "../../sharing/page/patch.js";

/** @type {() => import("../../sharing/page/patch.js").Child} */
let view = () => null;
/** @type {Map<string, unknown>[]} */
let [held, asked] = [new Map(), new Map()];
/** For each dialog, where the focus was before it opened. @type {WeakMap<Element, Element[]>} */
const openers = new WeakMap();

/** @param {typeof view} whole */
export function startDrawing(whole) {
  view = whole;
  // So a handler need only change the state.
  for (const event of ["click", "input", "submit"]) addEventListener(event, draw);
  addEventListener("resize", draw);
  draw();
}

export function draw() {
  const trail = trailOf(document.activeElement);
  asked = new Map();
  const page = view();
  held = asked;
  patch(byId("page"), page);
  for (const dialog of document.querySelectorAll("dialog")) if (!openers.has(dialog)) openers.set(dialog, trail);
  if (!trail[0] || trail[0].isConnected || document.activeElement !== document.body) return;
  trail.some((node) => {
    if (node instanceof HTMLElement) node.focus({ preventScroll: true });
    // What was begun there before a dialog came must not run on into what is typed next.
    if (node instanceof HTMLInputElement) node.select();
    return node === document.activeElement;
  });
}

/**
 * An element and all that it is within. A dialog counts as within whatever opened it.
 * @param {Element | null} node
 * @returns {Element[]}
 */
function trailOf(node) {
  return node && node !== document.body ? [node, ...(openers.get(node) ?? trailOf(node.parentElement))] : [];
}

/**
 * State that lasts for as long as each drawing asks for it.
 * @template State
 * @param {string} key
 * @param {() => State} make
 */
export function kept(key, make) {
  if (!asked.has(key)) asked.set(key, held.get(key) ?? make());
  return /** @type {State} */ (asked.get(key));
}

/** @param {unknown} state */
export const isKept = (state) => [...held.values()].includes(state);

/**
 * Draws first, since it may not be there yet.
 * @param {string} id
 */
export function focusOn(id) {
  draw();
  const node = document.getElementById(id);
  node?.focus();
  return node;
}

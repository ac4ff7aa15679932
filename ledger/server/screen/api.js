// Talking to the server: requests that land once, and a stream that catches up by itself.

/** @typedef {import("./types.js").Json} Json */

// The page's own address says which of this browser's keys it uses.
const ROLE = location.pathname.slice(1);
const SILENCE = 40_000;
const TRIES = 4;
const LONGEST_PRESS = 1_500;

export class Refusal extends Error {
  /**
   * @param {number} status 0 where the server could not be reached.
   * @param {Json} body
   */
  constructor(status, body) {
    super(body.hint ? `${body.message} (${body.hint})` : body.message);
    this.status = status;
    this.body = body;
  }
}

export function randomWord() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} path
 * @param {Json} query
 */
export function address(path, query = {}) {
  const given = Object.entries({ ...query, as: ROLE }).filter(([, value]) => value);
  return `/api/${path}?${new URLSearchParams(given)}`;
}

/**
 * @param {string} url
 * @param {RequestInit} request
 * @returns {Promise<any>}
 */
async function send(url, request) {
  let response, body;
  try {
    response = await fetch(url, request);
    body = await response.json();
  } catch {
    throw new Refusal(0, { message: "The ledger cannot be reached. Send it again: it will land once." });
  }
  if (!response.ok || body.asked) throw new Refusal(body.asked ?? response.status, body);
  return body;
}

/** @type {Promise<unknown>} */
let released = Promise.resolve();
addEventListener("pointerdown", () => {
  released = new Promise((resume) => {
    addEventListener("click", () => setTimeout(resume), { once: true, capture: true });
    setTimeout(resume, LONGEST_PRESS);
  });
});

/**
 * Its answer waits for a press to end, since a button that is redrawn under a finger is never clicked.
 * @param {string} path
 * @param {Json} query
 */
export const get = (path, query = {}) => send(address(path, query), {}).finally(() => released);

/**
 * A `get` for one place on the screen. Answers may come in any order, so one that has been overtaken is null.
 * @returns {typeof get}
 */
export function latestOnly() {
  let asked = 0;
  return async (path, query) => {
    const turn = ++asked;
    const answer = await get(path, query);
    return turn === asked ? answer : null;
  };
}

/** For each request that has had no answer yet, the key under which it is sent again. */
const unanswered = new Map();

/**
 * @param {string} path
 * @param {Json} inputs
 */
export async function post(path, inputs) {
  const body = JSON.stringify(inputs);
  const key = unanswered.get(path + body) ?? randomWord();
  unanswered.set(path + body, key);
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, Prefer: "questions" };
  for (let tried = 1; ; tried++) {
    try {
      const answer = await send(address(path), { method: "POST", headers, body });
      unanswered.delete(path + body);
      return answer;
    } catch (error) {
      const lost = error instanceof Refusal && error.status === 0;
      if (!lost) unanswered.delete(path + body);
      if (!lost || tried === TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, 400 * tried));
    }
  }
}

/** Trades the link's key for a cookie, and takes it out of the address bar. */
export async function join() {
  const key = location.hash.slice(1);
  if (!key) return;
  await send("/api/join", { method: "POST", headers: { Authorization: `Bearer ${key}` } });
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {() => void} changed
 * @param {() => void} lost
 * @param {() => boolean} over Whether the key has been refused, so that there is no use in trying.
 */
export function follow(changed, lost, over) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  /** @param {number} delay */
  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }
  function connect() {
    source?.close();
    if (over()) return;
    source = new EventSource(address("events"));
    source.addEventListener("ping", () => reconnectIn(SILENCE));
    source.addEventListener("message", () => {
      reconnectIn(SILENCE);
      changed();
    });
    source.addEventListener("error", () => {
      source?.close();
      reconnectIn(1_500);
      lost();
    });
    reconnectIn(SILENCE);
  }
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}

// Talking to the server: requests that land once, and a stream that catches up by itself.

/** @typedef {import("./routes.js").Gets} Gets */
/** @typedef {import("./routes.js").Posts} Posts */

// The page's own address says which of this browser's keys it uses.
const ROLE = location.pathname.slice(1);
const SILENCE = 40_000;
const TRIES = 4;
const LONGEST_PRESS = 1_500;

export class Refusal extends Error {
  /**
   * @param {number} status 0 where the server could not be reached.
   * @param {import("./routes.js").Problem} body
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
 * @param {keyof Gets | keyof Posts} path
 * @param {object} query Any that the path names, in braces, go there.
 */
export function address(path, query = {}) {
  const given = new Map(Object.entries({ ...query, as: ROLE }).filter(([, value]) => value));
  const filled = path.replace(/\{(\w+)\}/, (_, name) => {
    const value = encodeURIComponent(given.get(name) ?? "");
    given.delete(name);
    return value;
  });
  return `/api/${filled}?${new URLSearchParams([...given])}`;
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
    throw new Refusal(0, { message: "The ledger cannot be reached.", hint: null });
  }
  if (!response.ok) throw new Refusal(response.status, body);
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
 * @template {keyof Gets} Path
 * @param {Path} path
 * @param {Gets[Path]["sent"]} query
 * @returns {Promise<Gets[Path]["answer"]>}
 */
export const get = (path, query = {}) => send(address(path, query), {}).finally(() => released);

/** A `get` for one place on the screen. Answers may come in any order, so one that has been overtaken is null. */
export function latestOnly() {
  let asked = 0;
  /**
   * @template {keyof Gets} Path
   * @param {Path} path
   * @param {Gets[Path]["sent"]} query
   */
  return async (path, query) => {
    const turn = ++asked;
    const answer = await get(path, query);
    return turn === asked ? answer : null;
  };
}

/** @param {unknown} error */
export const isLost = (error) => error instanceof Refusal && error.status === 0;

/**
 * It tries a few times. However often it is sent under one key, it lands once.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} sent
 * @param {string} key
 * @returns {Promise<Posts[Path]["answer"]>}
 */
export async function post(path, sent, key) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, Prefer: "questions" };
  for (let tried = 1; ; tried++) {
    try {
      return await send(address(path), { method: "POST", headers, body: JSON.stringify(sent) });
    } catch (error) {
      if (!isLost(error) || tried === TRIES) throw error;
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

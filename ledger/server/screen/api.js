// Requests to the server. Each one ends, with an answer or a Refusal.

/** @typedef {import("./routes.js").Gets} Gets */
/** @typedef {import("./routes.js").Posts} Posts */

// The page's own address says which of this browser's keys it uses.
const ROLE = location.pathname.slice(1);
/** The GM is only looking at a player's screen. */
export const PEEKING = ROLE === "peek";
/** What a phone keeps. A look at one must leave the real one's alone. */
export const storage = () => (PEEKING ? sessionStorage : localStorage);
const PATIENCE = { read: 8_000, write: 20_000, file: 120_000 };

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export class Refusal extends Error {
  /**
   * @param {number} status 0 where the server could not be reached.
   * @param {import("./routes.js").Problem} body
   */
  constructor(status, body) {
    super([body.message, body.hint ?? ""].map(capital).join(" ").trim());
    this.status = status;
    this.body = body;
  }
}

/** @param {unknown} error */
export const isLost = (error) => error instanceof Refusal && error.status === 0;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export function randomWord() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {keyof Gets | keyof Posts} path
 * @param {object} query Any that the path names, in braces, go there.
 */
export function address(path, query = {}) {
  const given = new Map(Object.entries({ ...query, me: new URLSearchParams(location.search).get("me") ?? "" }).filter(([, value]) => value));
  // At the bare address it is empty, and still tells a screen from a program.
  given.set("as", ROLE);
  const filled = path.replace(/\{(\w+)\}/, (_, name) => {
    const value = encodeURIComponent(given.get(name) ?? "");
    given.delete(name);
    return value;
  });
  return `/api/${filled}?${new URLSearchParams([...given])}`;
}

/**
 * A proxy's own error page is no JSON, and so counts as no answer.
 * @param {string} url
 * @param {RequestInit} request
 * @param {keyof PATIENCE} kind
 * @returns {Promise<[any, Headers]>}
 */
async function send(url, request, kind) {
  let response, body;
  try {
    response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE[kind]) });
    body = await (response.ok && kind === "file" ? response.blob() : response.json());
  } catch {
    throw new Refusal(0, { message: "The ledger cannot be reached.", hint: null });
  }
  if (!response.ok) throw new Refusal(response.status, body);
  return [body, response.headers];
}

/**
 * @template {keyof Gets} Path
 * @param {Path} path
 * @param {Gets[Path]["sent"]} query
 * @returns {Promise<Gets[Path]["answer"]>}
 */
export const get = async (path, query = {}) => (await send(address(path, query), {}, "read"))[0];

/**
 * However often it is sent under one key, it lands once. It also gives the version of the screen that shows it.
 * @template {keyof Posts} Path
 * @param {Path} path
 * @param {Posts[Path]["sent"]} sent
 * @param {string} key
 * @returns {Promise<[Posts[Path]["answer"], string]>}
 */
export async function post(path, sent, key = randomWord()) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, Prefer: "questions" };
  const [answer, told] = await send(address(path), { method: "POST", headers, body: JSON.stringify(sent) }, "write");
  return [answer, told.get("Ledger-Version") ?? ""];
}

/**
 * Hands a file to the browser, and gives its name.
 * @param {string} what
 */
export async function download(what) {
  const [data, headers] = await send(address("download/{what}", { what }), {}, "file");
  const name = /filename(?:="|\*=utf-8'')([^"]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1] ?? what;
  return saveFile(decodeURIComponent(name), data);
}

/**
 * @param {string} name
 * @param {Blob} data
 */
export function saveFile(name, data) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(data), download: name }).click();
  return name;
}

/** Trades the link's key, if there is one, for a cookie, and takes it out of the address bar. */
export async function join() {
  const key = location.hash.slice(1);
  if (!key) return;
  const [{ me }] = await send("/api/join", { method: "POST", headers: { Authorization: `Bearer ${key}` } }, "read");
  stayAs(me);
}

/** A phone may hold several characters, so each of its tabs keeps its own in the address. @param {string} me */
export function stayAs(me) {
  const query = new URLSearchParams(location.search);
  if (ROLE === "player") query.set("me", me);
  history.replaceState(null, "", location.pathname + (String(query) && `?${query}`));
}

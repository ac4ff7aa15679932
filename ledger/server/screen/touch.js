// Hearing of changes. A browser allows six connections to a host, so its tabs share one stream, and a hidden tab
// holds none. Where the stream is silent, as behind a proxy that buffers it, the screen polls.
import { address, get, randomWord } from "./api.js";
import { current, heardOf, isShut, outOfTouch } from "./current.js";

const BEAT = 1_500;
const SILENCE = 7_000; // The server pings every five seconds.
const GIVE_UP = 30_000;

const tabs = new BroadcastChannel("stream");
const me = randomWord();
/** @type {EventSource | null} */
let stream = null;
let [heardAt, openedAt, version, polling] = [0, 0, "", false];

function open() {
  stream?.close();
  [stream, openedAt] = [new EventSource(address("events")), Date.now()];
  /** @param {string} latest */
  const passOn = (latest) => {
    tabs.postMessage({ from: me, version: latest });
    hear(latest);
  };
  stream.addEventListener("message", ({ data }) => passOn(JSON.parse(data).version));
  stream.addEventListener("ping", () => passOn(version));
  stream.addEventListener("error", letGo);
}

function letGo() {
  if (!stream) return;
  stream.close();
  [stream, heardAt] = [null, 0];
  tabs.postMessage({ from: me, version: null });
}

/** @param {string} latest */
function hear(latest) {
  [heardAt, version] = [Date.now(), latest];
  if (!document.hidden) heardOf(latest);
}

async function beat() {
  if (document.hidden || isShut()) return letGo();
  const silent = Date.now() - heardAt > SILENCE;
  if (polling || !(silent || current.trouble)) return;
  polling = true;
  try {
    if (current.screen) await heardOf((await get("version")).version);
    else await heardOf(null);
    const wanted = Date.now() - heardAt > SILENCE && !document.hidden && !current.trouble;
    if (wanted && (!stream || Date.now() - openedAt > GIVE_UP)) open();
  } catch (error) {
    outOfTouch(error);
  } finally {
    polling = false;
  }
}

export function stayInTouch() {
  tabs.addEventListener("message", ({ data }) => {
    if (data.version === null) {
      if (!stream) heardAt = 0;
      return;
    }
    if (data.from < me) {
      stream?.close();
      stream = null;
    }
    hear(data.version);
  });
  document.addEventListener("visibilitychange", () => {
    heardAt = 0;
    beat();
  });
  addEventListener("pagehide", letGo);
  setInterval(beat, BEAT);
  beat();
}

// Follows the game: whenever the archive says that it changed, the page is refreshed.

import { refresh } from "./regions.js";

const SILENCE = 40_000;
let source, watchdog, busy, again;

export function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

async function update() {
  again = true;
  if (busy) return;
  busy = true;
  try {
    while (again) {
      again = false;
      await refresh();
    }
    showOffline(false);
  } catch {
    reconnect();
  }
  busy = false;
}

/** The server sends a beat, so a long silence is a connection that died without a word. */
function expectMore() {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

function reconnect() {
  source?.close();
  clearTimeout(watchdog);
  watchdog = setTimeout(async () => {
    // A refresh tells a server that is away from a link that no longer works, and leaves the page for the latter.
    await refresh().catch(() => showOffline(true));
    connect();
  }, 1000);
}

function connect() {
  source?.close();
  clearTimeout(watchdog);
  // A browser has only six connections to one server, so a tab that nobody sees gives its own back.
  if (document.hidden) return;
  source = new EventSource(document.querySelector('meta[name="live"]').content);
  source.onmessage = () => (expectMore(), update());
  source.addEventListener("beat", expectMore);
  source.onerror = reconnect;
  expectMore();
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => showOffline(true));
connect();

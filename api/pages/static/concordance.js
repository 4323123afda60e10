// Plays a line of a concordance without leaving the page.

import { _ } from "./api.js";
import { on, toast } from "./dom.js";

/** The next cue may start while this one is still being said. */
const LEAST_SECONDS = 4;
const bar = document.getElementById("heard"), sound = bar?.querySelector("audio");
/** The button that was pressed last. */
let current;

function start(file) {
  const { plays, second, until } = current.dataset, end = until && `,${Math.max(until, Number(second) + LEAST_SECONDS)}`;
  sound.src = `/api/v1/recordings/${plays}/${file}#t=${second}${end}`;
  sound.play().catch(() => {});
}

on("click", "[data-plays]", (button) => {
  if (button === current && !sound.paused) return sound.pause();
  current?.setAttribute("aria-pressed", false);
  current = button;
  bar.hidden = false;
  start("copy");
});

for (const type of ["play", "pause"]) sound?.addEventListener(type, () => current.setAttribute("aria-pressed", !sound.paused));

// Until the copy for browsers is made, the original may do.
sound?.addEventListener("error", () => {
  if (sound.src.includes("/copy#")) return start("media");
  sound.pause();
  current.setAttribute("aria-pressed", false);
  toast(_("This recording cannot be played yet. Try again in a few minutes."));
});

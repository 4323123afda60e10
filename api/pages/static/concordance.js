// Plays a line of a concordance from where it was said, without leaving the page.

import { _ } from "./api.js";
import { on, toast } from "./dom.js";

const bar = document.getElementById("heard"), sound = bar?.querySelector("audio");
/** The button that was pressed last. */
let current;

function start(file) {
  sound.src = `/api/v1/recordings/${current.dataset.plays}/${file}#t=${current.dataset.second}`;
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

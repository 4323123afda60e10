// A transcript that follows its sound, and seeks on a click.

import { on } from "./dom.js";
import { setAddress } from "./here.js";

const sound = document.getElementById("sound");
let scrolledAt = -Infinity;

function follow() {
  let reached;
  for (const cue of document.querySelectorAll(".cues > li[data-start]")) {
    // A seek may land a hair before the time that it was given.
    const now = sound.currentTime + 0.01, heard = cue.dataset.start <= now && now < cue.dataset.end;
    if (heard && !cue.ariaCurrent) reached ??= cue;
    cue.ariaCurrent = heard ? "true" : null;
  }
  const isLeftAlone = performance.now() - scrolledAt > 4000 && !document.activeElement.matches("textarea, input, select") && !document.querySelector("#citing:not([hidden]), #index details[open]");
  if (!sound.paused && isLeftAlone) reached?.scrollIntoView({ block: "nearest" });
}

if (sound) {
  sound.addEventListener("timeupdate", follow);
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (scrolledAt = performance.now()), { passive: true });
  on("click", ".cues > li[data-start]", (cue, event) => {
    if (!getSelection().isCollapsed || event.target.matches("input") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    sound.currentTime = Number(cue.dataset.start);
    sound.play().catch(() => {});
    setAddress(cue.querySelector("a").href);
  });
}

// An interview's index that follows its sound, and seeks on a click.

import { on } from "./dom.js";

const sound = document.getElementById("sound");

/** Only the index scrolls, where it has a scroll bar of its own: the page is the transcript's to move. */
function reveal(chapter) {
  const box = chapter.closest("#index");
  if (box.scrollHeight <= box.clientHeight || box.matches(":hover") || box.querySelector("details[open]")) return;
  box.scrollTop += chapter.getBoundingClientRect().top - box.getBoundingClientRect().top - 8;
}

function follow() {
  let latest;
  for (const chapter of document.querySelectorAll(".chapters > li")) {
    const now = sound.currentTime + 0.01, heard = chapter.dataset.start <= now && now < chapter.dataset.end;
    if (heard && !chapter.ariaCurrent) reveal(chapter);
    chapter.ariaCurrent = heard ? "true" : null;
    if (heard) latest = chapter;
  }
  const shown = document.getElementById("now-playing");
  shown.hidden = !latest;
  if (latest) Object.assign(shown.firstElementChild, { hash: latest.id, textContent: latest.querySelector("strong").textContent });
}

if (sound) {
  sound.addEventListener("timeupdate", follow);
  document.addEventListener("refreshed", follow);
}

on("click", ".chapters > li > a", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  const start = Number(link.parentElement.dataset.start);
  event.preventDefault();
  history.replaceState(null, "", link.href);
  if (sound) {
    sound.currentTime = start;
    sound.play().catch(() => {});
  }
  [...document.querySelectorAll(".cues > li[data-start]")].find((cue) => cue.dataset.end > start)?.scrollIntoView({ block: "nearest" });
});

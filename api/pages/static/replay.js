// Steps through a replay without loading the page anew. Each move keeps an address of its own.

import { on } from "./dom.js";
import { refresh } from "./regions.js";

const timeline = document.getElementById("timeline");
const slider = timeline.elements.step;
const playButton = document.getElementById("play");
const moves = timeline.dataset.moves.split(" ").map(Number);
const last = moves.length - 1;
const neighbours = (place) => ({ first: 0, back: Math.max(place - 1, 0), on: Math.min(place + 1, last), last });
let place = slider.valueAsNumber;
let loading = null;
let playing = false;
let timer;

function addressOf(index, more = {}) {
  return `?${new URLSearchParams({ at: moves[index], ...(timeline.elements.corrections ? { corrections: true } : {}), ...more })}`;
}

/** While the slider is dragged, only the latest place is asked for. */
async function load() {
  for (let loaded; loaded !== place; ) {
    loaded = place;
    await refresh(addressOf(loaded, { brief: true }), addressOf(loaded)).catch(() => setPlaying(false));
  }
  history.replaceState(null, "", addressOf(place));
  for (const other of document.querySelectorAll(".corner [hreflang]")) other.href = addressOf(place, { lang: other.hreflang });
  loading = null;
}

function go(index) {
  const cursor = document.getElementById("cursor");
  slider.value = place = index;
  slider.setAttribute("aria-valuetext", moves[place]);
  cursor.setAttribute("transform", `translate(${(cursor.dataset.width * place) / (last || 1)})`);
  for (const link of timeline.querySelectorAll("[data-jump]")) link.href = addressOf(neighbours(place)[link.dataset.jump]);
  return (loading ??= load());
}

/** Each move stays for as long as its recording plays, or its words take to read. */
async function playOn() {
  if (place === last) return setPlaying(false);
  await go(place + 1);
  if (!playing) return;
  const step = document.getElementById("step"), audio = step.querySelector(":is(audio, video)[src]");
  const read = () => (timer = setTimeout(playOn, Math.min(900 + 30 * step.innerText.length, 15_000)));
  if (!audio) return read();
  audio.addEventListener("pause", () => playing && audio.isConnected && playOn(), { once: true });
  audio.play().catch(read);
}

function setPlaying(wanted) {
  playing = wanted;
  clearTimeout(timer);
  timeline.classList.toggle("playing", playing);
  if (!playing) return document.querySelector("#step :is(audio, video)")?.pause();
  if (place === last) place = -1;
  playOn();
}

function jump(index) {
  setPlaying(false);
  go(index);
}

playButton.hidden = false;
playButton.addEventListener("click", () => setPlaying(!playing));
slider.addEventListener("input", () => jump(slider.valueAsNumber));
on("click", "[data-jump], [data-at]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.jump) return jump(neighbours(place)[link.dataset.jump]);
  jump(moves.indexOf(Number(link.dataset.at)));
  slider.focus();
});
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, audio, video")) return;
  event.preventDefault();
  jump(neighbours(place)[way]);
});

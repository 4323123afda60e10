// Plays a replay by itself. Each move stays for as long as its recordings play, or its words take to read.

import { go, last, settled, shown, slider } from "./replay_steps.js";

/** The one run that may go on. Pausing aborts it, so quick taps never leave two. */
let run = null;
/** The recording that the run waits for, or was paused in. */
let awaited = null;
let arrivedAt = performance.now();

const step = () => document.getElementById("step");
/** A telling's stretch ends where its address says, as in `#t=12,30`. */
const isHeard = (sound) => sound.ended || sound.error || sound.currentTime >= Number(new URL(sound.src).hash.split(",")[1] ?? Infinity);
const unheard = () => [...step().querySelectorAll(":is(audio, video)[src]")].filter((sound) => !isHeard(sound));

export const isPlaying = () => run !== null;

export function pause() {
  run?.abort();
  run = null;
  slider.form.classList.remove("playing");
  for (const sound of step().querySelectorAll("audio, video")) sound.pause();
}

export async function play() {
  const { signal } = (run = new AbortController());
  slider.form.classList.add("playing");
  await settled();
  // One that a lost connection broke off is tried again.
  for (const sound of step().querySelectorAll("audio, video")) if (sound.error) sound.load();
  const isChosen = new URLSearchParams(location.search).has("at");
  let place = shown() === last && !(isChosen && unheard().length) ? 0 : null;
  while (!signal.aborted) {
    if (place !== null && !(await go(place))) break;
    if (!(await hearAll(signal)) && shown() < last) await read();
    if (shown() === last) break;
    place = shown() + 1;
  }
  if (!signal.aborted) pause();
}

async function hearAll(signal) {
  let heard = false;
  for (const sound of unheard()) if (!signal.aborted) heard = (await hear(sound, signal)) || heard;
  return heard;
}

/** Resolves to false if it cannot be played. Its own pause button pauses the replay. */
function hear(sound, signal) {
  awaited = sound;
  return new Promise((resolve) => {
    const done = new AbortController();
    const finish = (played) => (done.abort(), resolve(played));
    const check = () => {
      if (isHeard(sound)) finish(!sound.error), sound.pause();
      else if (sound.paused) pause();
    };
    for (const type of ["pause", "ended", "error", "timeupdate"]) sound.addEventListener(type, check, done);
    signal.addEventListener("abort", () => finish(false), done);
    // Some browsers start each sound only at a tap. The replay then waits for one.
    sound.play().catch((error) => (error.name === "NotAllowedError" && !signal.aborted ? pause() : finish(false)));
  });
}

/** The time counts from the move's arrival, whatever is pressed meanwhile. */
function read() {
  const needed = Math.min(900 + 30 * step().innerText.length, 15_000);
  return new Promise((resolve) => setTimeout(resolve, arrivedAt + needed - performance.now()));
}

document.addEventListener("refreshed", () => (arrivedAt = performance.now()));
// The recording's own play button takes up a replay that was paused in it.
document.addEventListener("play", ({ target }) => target === awaited && !run && !target.paused && !isHeard(target) && play(), true);

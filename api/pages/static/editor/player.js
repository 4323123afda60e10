// The sound or the video, in milliseconds.

import { _, locales } from "../api.js";
import { toast } from "../dom.js";
import { transcript } from "./transcript.js";

const SKIP_MS = 3000, RUN_UP_MS = 1000;
const SPEEDS = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
export const sound = document.getElementById("sound");
let stopAt = null, pausedAt = null;

export const now = () => Math.min(Math.round(sound.currentTime * 1000), transcript.length);

export function seek(time) {
  stopAt = null;
  sound.currentTime = Math.max(0, Math.min(time, transcript.length)) / 1000;
}

export function play(from = null, until = null) {
  if (from !== null) seek(from);
  stopAt = until;
  if ((sound.hidden || sound.error) && document.querySelector("[data-preparing]")) {
    return toast(_("It cannot be played yet. You can type meanwhile."));
  }
  // A player that lost its network stays broken until it is loaded again.
  if (sound.error) {
    const time = sound.currentTime;
    sound.load();
    sound.currentTime = time;
  }
  sound.play().catch((error) => error.name === "AbortError" || toast(_("It cannot be played just now.")));
}

/** Whoever pauses to type has lost the thread of the last word, so it is heard again. */
function toggle() {
  if (sound.paused) return play(pausedAt === now() ? now() - RUN_UP_MS : null);
  sound.pause();
  pausedAt = now();
}

function changeSpeed(step) {
  const speed = step > 0 ? SPEEDS.find((each) => each > sound.playbackRate) : SPEEDS.findLast((each) => each < sound.playbackRate);
  if (speed) sound.defaultPlaybackRate = sound.playbackRate = speed;
}

export const playerCommands = {
  play: toggle,
  back: () => seek(now() - SKIP_MS),
  forward: () => seek(now() + SKIP_MS),
  slower: () => changeSpeed(-1),
  faster: () => changeSpeed(1),
};

sound.addEventListener("timeupdate", () => {
  if (stopAt === null || now() < stopAt) return;
  stopAt = null;
  sound.pause();
});
// The original may have stood in while the copy was being made. Only the copy seeks exactly.
sound.addEventListener("pause", () => {
  const time = sound.currentTime, copy = sound.dataset.src;
  if (!sound.paused || !copy || sound.getAttribute("src") === copy || document.querySelector("[data-preparing]")) return;
  sound.src = copy;
  sound.currentTime = time;
});
sound.addEventListener("ratechange", () => (document.getElementById("speed").value = `${sound.playbackRate.toLocaleString(locales)}×`));
for (const type of ["play", "pause", "emptied"]) sound.addEventListener(type, () => document.getElementById("desk").classList.toggle("playing", !sound.paused));

// Moving through the transcript, and keeping it beside the sound.

import { _ } from "../api.js";
import { on, toast } from "../dom.js";
import { doubtfulWords, timeByShare, timeOfWord } from "./cues.js";
import { now, play, sound } from "./player.js";
import { caret, current, goTo, idAt, paintAll, reveal, view } from "./rows.js";
import { begunBy, beside, cueOf, placeOf, transcript } from "./transcript.js";

const AROUND_MS = 1000, LEFT_ALONE_MS = 4000;
let busyAt = -Infinity;

function step(by) {
  const cue = current() && beside(current().id, by), { field } = caret();
  if (cue) goTo({ id: cue.id, field, from: by < 0 ? Infinity : 0 });
}

/** All the cues from the current one on, round the end, and the current one again. */
export function* round(by) {
  const { cues } = transcript, from = placeOf(caret().id);
  for (let count = 0; cues.length && count <= cues.length; count++) yield [cues.at((from + by * count) % cues.length), count === 0];
}

/** Selects it, so that typing replaces it, and plays it. */
function toDoubtful(by) {
  const at = caret(), isAhead = (word) => (by > 0 ? word.from >= at.to : word.from < at.from);
  for (const [cue, isFirst] of round(by)) {
    const word = doubtfulWords(cue).filter((each) => !isFirst || isAhead(each)).at(by > 0 ? 0 : -1);
    if (!word) continue;
    const bare = /[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?/u.exec(cue.text.slice(word.from, word.to)), from = word.from + (bare?.index ?? 0);
    goTo({ id: cue.id, from, to: bare ? from + bare[0].length : word.to });
    return play(word.start - AROUND_MS, sound.paused ? word.end + AROUND_MS : null);
  }
  toast(_("No doubtful word is left."));
}

function toUnchecked() {
  for (const [cue, isFirst] of round(1)) if (!isFirst && cue.text && cue.state !== "checked") return goTo({ id: cue.id });
  toast(_("All passages are checked."));
}

function playFromCaret() {
  const cue = current(), { field, from } = caret();
  if (!cue?.timed) return play();
  const offset = field === "text" && from < cue.text?.trimEnd().length ? from : 0;
  play(offset ? (timeOfWord(cue, offset) ?? Math.max(cue.start, timeByShare(cue, offset) - AROUND_MS)) : cue.start);
}

export function toHeard(options) {
  const cue = begunBy(now() + 10) ?? transcript.cues[0];
  if (cue) goTo({ id: cue.id }, options);
}

export const movingCommands = {
  previous: () => step(-1),
  next: () => step(1),
  doubtful: () => toDoubtful(1),
  "doubtful-before": () => toDoubtful(-1),
  unchecked: toUnchecked,
  "play-here": playFromCaret,
  heard: () => toHeard(),
};

sound.addEventListener("timeupdate", () => {
  // A seek may land a hair before the time that it was given.
  const time = now() + 10, cue = begunBy(time), id = cue?.end > time ? cue.id : null;
  if (id === view.heard) return;
  view.heard = id;
  paintAll();
  if (id && !sound.paused && performance.now() - busyAt > LEFT_ALONE_MS) reveal(id);
});

for (const type of ["wheel", "touchmove", "input", "keydown"]) addEventListener(type, () => (busyAt = performance.now()), { passive: true });

on("click", "#cues .time", (button) => {
  const cue = cueOf(idAt(button));
  goTo({ id: cue.id }, { scroll: false, focus: matchMedia("(pointer: fine)").matches });
  play(cue.start);
});

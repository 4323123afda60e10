// Giving cues their times: by typing along, by a key, by the waveform or by two fields.

import { _ } from "../api.js";
import { on, toast } from "../dom.js";
import { clock, secondsOf } from "../times.js";
import { blank } from "./cues.js";
import { change } from "./history.js";
import { records } from "./ledger.js";
import { now } from "./player.js";
import { caret, current, goTo } from "./rows.js";
import { beside, cueOf, isLocked, nearest, transcript, watch } from "./transcript.js";

const SHORTEST_MS = 500, A_LETTER_MS = 70, FAR_MS = 30_000, LAG_MS = 5000;
const fields = { start: document.getElementById("start"), end: document.getElementById("end") };

/** `typed` is the cue being typed for the first time, whose end follows the sound. `stamped` was last given its time. */
export const along = { typed: null, stamped: null };

const isTimed = (cue) => cue.timed;
const within = (time) => Math.min(time, transcript.length);

function endingAt(cue, time) {
  const next = nearest(cue.id, 1, isTimed), limit = [next?.start, next?.end].find((edge) => edge > cue.start) ?? transcript.length;
  return { ...cue, end: Math.max(cue.start, Math.min(Math.max(time, cue.start + SHORTEST_MS), limit)) };
}

/** For `put`: a cue that now starts beyond its neighbours goes where its time says. */
export function placed(cue) {
  if (!cue.timed || cue.start === cueOf(cue.id).start) return { cue };
  const isInOrder = !(nearest(cue.id, -1, isTimed)?.start > cue.start || nearest(cue.id, 1, isTimed)?.start < cue.start);
  return isInOrder ? { cue } : { cue, after: transcript.cues.findLast((each) => each.id !== cue.id && each.timed && each.start <= cue.start)?.id ?? null };
}

/** A new cue starts where the last one ended, unless the sound has been moved far from there, up to the next cue. */
export function typedAlong(cue, was) {
  if (cue.timed && !was.text && !records.get(cue.id)?.saved) {
    along.typed = cue.id;
    const hasSkipped = now() - cue.start > FAR_MS && !(nearest(cue.id, 1, isTimed)?.start <= now());
    if (hasSkipped) cue = { ...cue, start: now() - LAG_MS };
  }
  return along.typed === cue.id ? endingAt(cue, Math.max(cue.end, now())) : cue;
}

export const closedAtNow = (cue) => (along.typed === cue.id && !isLocked(cue) && now() > cue.start ? endingAt(cue, now()) : cue);

export function following(cue, speaker) {
  if (!cue.timed) return blank(0, transcript.length, speaker, false);
  const start = within(Math.min(cue.end, Math.max(cue.start, nearest(cue.id, 1, isTimed)?.start ?? Infinity)));
  return blank(start, start, speaker);
}

function mayRetime(cue) {
  if (cue && isLocked(cue)) toast(_("Withheld: it cannot be changed"));
  return cue && !isLocked(cue);
}

export function retime(cue, start, end, more = []) {
  if (!mayRetime(cue)) return;
  if (end <= start) return toast(_("The end must come after the start."));
  along.typed = null;
  change({ put: [...more.map((each) => ({ cue: each })), placed({ ...cue, start, end, timed: true })] }, { caret: caret() });
}

const guessedLength = (cue) => Math.max(SHORTEST_MS, cue.text.length * A_LETTER_MS);

/** Text with no times is timed by pressing this as each cue begins. */
function startAt(time, goesOn) {
  const cue = current();
  if (!mayRetime(cue)) return;
  const before = beside(cue.id, -1), next = beside(cue.id, 1);
  const runsOn = before?.timed && !isLocked(before) && before.start < time && (before.id === along.stamped || (before.end > time && before.end <= cue.start));
  const end = cue.timed && cue.end > time ? cue.end : endingAt({ ...cue, start: time }, time + guessedLength(cue)).end;
  retime(cue, time, end, runsOn ? [{ ...before, end: time }] : []);
  along.stamped = cue.timed ? null : cue.id;
  if (goesOn && !cue.timed && next && cueOf(cue.id).timed) goTo({ id: next.id });
}

function endAt(time) {
  const cue = current();
  if (!mayRetime(cue)) return;
  along.stamped = null;
  retime(cue, cue.timed ? cue.start : Math.max(0, time - guessedLength(cue)), time);
}

export const timingCommands = { "starts-here": () => startAt(now(), true), "ends-here": () => endAt(now()) };

function showTimes(evenIfTyping = false) {
  const cue = current();
  for (const [edge, input] of Object.entries(fields)) {
    const shown = cue?.timed ? clock(cue[edge] / 1000) : "";
    if (input.value !== shown && (evenIfTyping || input !== document.activeElement)) input.value = shown;
  }
}

on("change", "#start, #end", (input) => {
  const time = Math.round(secondsOf(input.value) * 1000);
  if (Number.isNaN(time)) toast(_("Type minutes and seconds, such as 12:30 or 12:30.5."));
  else if (time > transcript.length) toast(_("The recording ends at {time}.", { time: clock(transcript.length / 1000) }));
  else if (input === fields.start) startAt(time, false);
  else endAt(time);
  showTimes(true);
});

watch(() => showTimes());
document.addEventListener("moved", () => {
  if (along.typed !== current().id) along.typed = null;
  showTimes(true);
});

// Opens the editor where it was left, or at the second that its address names.

import { findingCommands } from "./finding.js";
import { bind } from "./keys.js";
import { records } from "./ledger.js";
import { movingCommands } from "./moving.js";
import { now, playerCommands, seek, sound } from "./player.js";
import { caret, goTo } from "./rows.js";
import { open, saving } from "./saving.js";
import { speakerCommands } from "./speakers.js";
import { statusCommands } from "./status.js";
import { along, timingCommands } from "./timing.js";
import { apply, begunBy, cueOf, transcript } from "./transcript.js";
import { showWaveform, waveformCommands } from "./waveform.js";
import { begin, writingCommands } from "./writing.js";

const UNWRITTEN_MS = 30_000;
const editor = document.getElementById("editor"), desk = document.getElementById("desk");
let placeholder = null;

function toggleTools() {
  document.querySelector("[data-command=tools]").ariaExpanded = String(editor.classList.toggle("all-tools"));
}

/** The page's entry in the browser's history holds numbers and no words. */
function notePlace() {
  const { id, from } = caret();
  history.replaceState({ time: now(), id: String(records.get(id)?.key ?? id), from, typed: along.typed === id, speed: sound.playbackRate }, "");
}

/** With no place to go back to, work goes on at the first cue that is not checked or not timed, or where the words end. */
function resume() {
  const left = history.state, asked = Number(new URLSearchParams(location.search).get("t")) * 1000, { cues } = transcript;
  const unfinished = cues.find((cue) => cue.text && (cue.state !== "checked" || !cue.timed));
  const chosen = cueOf(left?.id) ?? begunBy(left?.time ?? (asked || NaN)) ?? unfinished;
  const goesOn = !chosen && !asked && cues.at(-1).end < transcript.length - UNWRITTEN_MS, cue = chosen ?? cues.at(goesOn ? -1 : 0);
  seek(left?.time ?? (asked || (goesOn ? cue.end : cue.start)));
  sound.defaultPlaybackRate = sound.playbackRate = left?.speed ?? 1;
  goTo({ id: cue.id, from: cue.id === left?.id ? left.from : goesOn ? Infinity : 0 }, { scroll: cue !== cues[0] });
  if (left?.typed && cue.id === left.id) along.typed = cue.id;
}

/** The empty cue of an empty transcript gives way to a draft that arrives. */
function keepACueToTypeIn() {
  if (transcript.cues.length > 1 && transcript.cues.includes(placeholder)) {
    const focus = document.activeElement.matches("#cues *");
    apply({ removed: [placeholder.id] }, "archive");
    goTo({ id: transcript.cues[0].id }, { focus, scroll: false });
  }
  if (transcript.cues.length || saving.trouble) return;
  begin();
  [placeholder] = transcript.cues;
}

history.scrollRestoration = "manual";
new ResizeObserver(() => document.documentElement.style.setProperty("--desk", `${desk.offsetHeight}px`)).observe(desk);
const help = () => document.getElementById("help").showModal();
bind({ ...playerCommands, ...writingCommands, ...timingCommands, ...movingCommands, ...speakerCommands, ...findingCommands, ...statusCommands, ...waveformCommands, help, tools: toggleTools });

await open();
keepACueToTypeIn();
editor.ariaBusy = null;
resume();
document.addEventListener("saving", keepACueToTypeIn);
addEventListener("beforeunload", notePlace);
document.addEventListener("visibilitychange", notePlace);
showWaveform();

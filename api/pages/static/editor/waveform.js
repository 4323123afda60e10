// The sound around the playhead, drawn from the stored peaks, with the current cue's edges to drag.

import { storedPeaks } from "../peaks.js";
import Regions from "../wavesurfer/regions.esm.js";
import WaveSurfer from "../wavesurfer/wavesurfer.esm.js";
import { toHeard } from "./moving.js";
import { sound } from "./player.js";
import { current } from "./rows.js";
import { retime } from "./timing.js";
import { cueOf, isLocked, placeOf, transcript, watch } from "./transcript.js";

const NEIGHBOURS = 30, COLOURS = { current: "#c9962c66", other: "#27496f14", silenced: "#8a342059" };
const box = document.getElementById("waveform"), note = document.getElementById("drawing");
const regions = Regions.create(), drawn = new Map();
let surfer, pixelsASecond;

function wanted() {
  const { cues, silenced } = transcript, place = placeOf(current()?.id) ?? 0;
  const near = cues.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS).filter((cue) => cue.timed && cue.end > cue.start);
  return [
    ...silenced.map(([start, end]) => ["silenced", start, end]),
    ...near.map((cue) => [cue === current() && !isLocked(cue) ? "current" : "other", cue.start, cue.end, cue.id]),
  ];
}

function draw() {
  if (!surfer) return;
  const now = new Map(wanted().map((each) => [each.join(" "), each]));
  for (const [name, region] of drawn) if (!now.has(name)) drawn.delete(name), region.remove();
  for (const [name, [kind, start, end, id]] of now) {
    if (drawn.has(name)) continue;
    const region = regions.addRegion({ id: kind, start: start / 1000, end: end / 1000, color: COLOURS[kind], drag: false, resize: kind === "current" });
    if (kind !== "current") region.element.style.pointerEvents = "none";
    region.on("update-end", () => retime(cueOf(id), Math.round(region.start * 1000), Math.min(Math.round(region.end * 1000), transcript.length)));
    drawn.set(name, region);
  }
}

function showCurrent() {
  draw();
  const cue = current();
  if (!surfer || !cue?.timed || !sound.paused) return;
  const left = surfer.getScroll() / pixelsASecond, span = box.clientWidth / pixelsASecond;
  if (cue.start / 1000 < left || cue.end / 1000 > left + span) surfer.setScrollTime(Math.max(0, cue.start / 1000 - span / 4));
}

function zoomBy(factor) {
  if (!surfer) return;
  pixelsASecond = Math.max(box.clientWidth / surfer.getDuration(), Math.min(pixelsASecond * factor, 200));
  surfer.zoom(pixelsASecond);
  showCurrent();
}

export const waveformCommands = { "zoom-in": () => zoomBy(2), "zoom-out": () => zoomBy(0.5) };

async function show() {
  const { peaks, duration } = await storedPeaks(box.dataset.peaks);
  // The player is given its copy by media.js, and wavesurfer must not find it without one.
  while (!sound.getAttribute("src")) await new Promise((resolve) => sound.addEventListener("loadstart", resolve, { once: true }));
  // A long recording has few peaks a second, which would stand far apart.
  pixelsASecond = Math.max(box.clientWidth / duration, Math.min(30, (4 * peaks[0].length) / duration));
  const loudest = peaks[0].reduce((most, each) => Math.max(most, each), 0.05);
  const look = { height: box.clientHeight, barHeight: 1 / loudest, waveColor: "#8a7754", progressColor: "#2c5a46", cursorColor: "#2c2219", cursorWidth: 2, hideScrollbar: true };
  const made = WaveSurfer.create({ container: box, media: sound, peaks, duration, minPxPerSec: pixelsASecond, ...look, plugins: [regions], cspNonce: box.dataset.nonce });
  await new Promise((resolve) => made.once("ready", resolve));
  surfer = made;
  // It is lower on a phone, which may be turned.
  new ResizeObserver(() => made.options.height !== box.clientHeight && made.setOptions({ height: box.clientHeight })).observe(box);
  // An untimed or empty cue is waiting for the time that is being chosen.
  surfer.on("interaction", () => current()?.timed && current().text !== "" && toHeard({ focus: false }));
  note.hidden = true;
  showCurrent();
}

export const showWaveform = () => show().catch((problem) => (note.textContent = problem.message));

watch(draw);
document.addEventListener("moved", showCurrent);

// Choosing a stretch of a recording. The two fields hold the choice, and the waveform shows and changes them.

import { Problem, _, pause } from "./api.js";
import { on, toast } from "./dom.js";
import { does, sendToApi } from "./forms.js";
import { storedPeaks } from "./peaks.js";
import { refresh } from "./regions.js";
import { clock, secondsOf } from "./times.js";
import Regions from "./wavesurfer/regions.esm.js";
import WaveSurfer from "./wavesurfer/wavesurfer.esm.js";

const COLOURS = { chosen: "#c9962c66", closed: "#27496f40", erased: "#8a342059" };
const [form, sound, canvas] = ["choice", "sound", "waveform"].map((id) => document.getElementById(id));
const length = Number(form.dataset.seconds), regions = Regions.create();
let surfer, chosen, zoom = 1;

/** A player's own idea of the length can be a little over the archive's. */
function typedStretch() {
  const [start, end] = ["start", "end"].map((name) => secondsOf(form.elements[name].value));
  return { start, end: end < length + 1 ? Math.min(end, length) : end };
}

function faultOf(stretch) {
  const unread = ["start", "end"].find((name) => Number.isNaN(stretch[name]));
  if (unread) return { path: [unread], message: _("Type minutes and seconds, such as 12:30 or 12:30.5.") };
  if (stretch.end > length) return { path: ["end"], message: _("The recording ends at {time}.", { time: clock(length) }) };
  return stretch.end <= stretch.start ? { path: ["end"], message: _("The end must come after the start.") } : null;
}

does("part", (form, { level, cut }) => {
  const stretch = typedStretch(), fault = faultOf(stretch);
  if (fault) throw new Problem(fault.message, 422, [fault]);
  if (!cut) return sendToApi(form, { ...stretch, level });
  location.assign(form.dataset.cut + new URLSearchParams(stretch));
  return new Promise(() => {});
});

does("clip", (form, { listened, ...body }) => sendToApi(form, body));

function draw() {
  if (!surfer) return;
  regions.clearRegions();
  for (const { dataset } of document.querySelectorAll("[data-stretch]")) {
    const [start, end] = dataset.stretch.split(" ").map(Number);
    const { element } = regions.addRegion({ id: dataset.kind, start, end, color: COLOURS[dataset.kind], drag: false, resize: false });
    element.style.pointerEvents = "none";
  }
  const stretch = typedStretch();
  chosen = faultOf(stretch) ? null : regions.addRegion({ id: "chosen", ...stretch, color: COLOURS.chosen });
}

function take(region) {
  for (const name of ["start", "end"]) form.elements[name].value = clock(region[name]);
}

function zoomBy(factor) {
  // Two seconds across the screen are as close as anybody needs.
  zoom = Math.max(1, Math.min(zoom * factor, length / 2));
  surfer.zoom(zoom > 1 ? (zoom * canvas.clientWidth) / length : 0);
  const middle = chosen ? (chosen.start + chosen.end) / 2 : sound.currentTime;
  surfer.setScrollTime(Math.max(0, middle - length / zoom / 2));
}

on("input", "#choice", draw);
on("restored", "#choice", draw);
document.addEventListener("refreshed", draw);
on("click", "[data-zooms]", (button) => zoomBy(Number(button.dataset.zooms)));

on("click", "[data-sets]", (button) => {
  form.elements[button.dataset.sets].value = clock(sound.currentTime);
  draw();
});

// curating.js plays whatever says `data-plays`, once the click has reached the document.
document.getElementById("listen").addEventListener("click", (event) => {
  const stretch = typedStretch(), fault = faultOf(stretch);
  if (!fault) return (event.target.dataset.plays = `${stretch.start} ${stretch.end}`);
  event.stopPropagation();
  toast(fault.message);
});

async function showWaveform() {
  const drawn = await storedPeaks(canvas.dataset.peaks);
  sound.preload = "metadata";
  if (sound.paused) sound.load();
  const look = { height: 112, waveColor: "#8a7754", progressColor: "#2c5a46", cursorColor: "#2c2219", normalize: true };
  const made = WaveSurfer.create({ container: canvas, media: sound, ...drawn, ...look, plugins: [regions], cspNonce: canvas.dataset.nonce });
  await new Promise((resolve) => made.once("ready", resolve));
  surfer = made;
  regions.enableDragSelection({ id: "dragged", color: COLOURS.chosen });
  regions.on("region-update", take);
  regions.on("region-created", (region) => region.id === "dragged" && (take(region), setTimeout(draw)));
  draw();
  document.getElementById("drawing").hidden = true;
  document.getElementById("drawn").hidden = false;
  if (chosen && chosen.end - chosen.start < length / 8) zoomBy(length / (chosen.end - chosen.start) / 3);
}

async function watchCuts() {
  while (document.querySelector("[data-cutting]")) await pause(3000).then(refresh).catch(() => {});
}

showWaveform().catch((problem) => (document.getElementById("drawing").textContent = problem.message));
watchCuts();

// Puts each copy in place as soon as it is ready, and draws the waveform over a player.

const LOOK_MS = 2000;
const AT_ONCE = 4;
const lookedAt = new WeakMap();

async function look(note) {
  lookedAt.set(note, performance.now());
  const response = await fetch(`/api/v1/recordings/${note.dataset.preparing}/copy/state`);
  // It was closed or erased meanwhile.
  if (response.status === 404) return note.remove();
  if (!response.ok) return;
  const { state, progress } = await response.json();
  note.toggleAttribute("data-failed", state === "failed");
  if (progress) note.querySelector("progress").value = progress;
  if (state === "ready") reveal(note);
}

function reveal(note) {
  const box = note.closest(".media"), shown = box.querySelector("img, audio, video");
  // Whoever is listening to the original meanwhile is not interrupted.
  if (shown.tagName === "IMG" || !shown.played.length || shown.error) {
    for (const name of ["srcset", "poster", "src"]) if (shown.dataset[name]) shown[name] = shown.dataset[name];
  }
  shown.hidden = false;
  note.remove();
  drawWaveform(box).catch(() => {});
}

async function keepLooking() {
  const notes = document.hidden ? [] : [...document.querySelectorAll("[data-preparing]")];
  notes.sort((one, other) => (lookedAt.get(one) ?? 0) - (lookedAt.get(other) ?? 0));
  await Promise.allSettled(notes.slice(0, AT_ONCE).map(look));
  setTimeout(keepLooking, LOOK_MS);
}

async function drawWaveform(box) {
  const canvas = box.querySelector(".waveform"), sound = box.querySelector("audio, video");
  if (!canvas || box.querySelector("[data-preparing]")) return;
  const { duration, peaks: [peaks] } = await (await fetch(canvas.dataset.peaks)).json();
  const loudest = Math.max(0.05, ...peaks), pen = canvas.getContext("2d"), { color, caretColor } = getComputedStyle(canvas);
  function draw() {
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio), height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const step = 3 * devicePixelRatio, at = (x) => Math.floor((x / width) * peaks.length);
    for (let x = 0; x < width; x += step) {
      const bar = Math.max(1, (height * Math.max(...peaks.slice(at(x), at(x + step) + 1))) / loudest);
      pen.fillStyle = x / width < sound.currentTime / duration ? caretColor : color;
      pen.fillRect(x, (height - bar) / 2, (step * 2) / 3, bar);
    }
  }
  canvas.hidden = false;
  canvas.onclick = (event) => (sound.currentTime = (duration * event.offsetX) / canvas.clientWidth);
  sound.addEventListener("timeupdate", draw);
  new ResizeObserver(draw).observe(canvas);
}

for (const box of document.querySelectorAll(".media")) drawWaveform(box).catch(() => {});
keepLooking();

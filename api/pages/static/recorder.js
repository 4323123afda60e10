// Records a telling, or takes a file of it, and attaches it to the move that its form then makes.

import { Problem, _, newKey, send, upload } from "./api.js";
import { element, on, remembered, toast } from "./dom.js";
import { keyOf } from "./drafts.js";
import { game, isMoving } from "./moves.js";
import * as takes from "./takes.js";

/** On a player's own phone, the number of their seat. */
const seat = document.querySelector('meta[name="seat"]')?.dataset.number;
let recording = null;
const uploading = new Set();
let handingOver = 0;
/** Followed by a move's number: the form whose recording went to it from this tab. */
const SAVED = `saved ${location.pathname} `;
const ours = async () => (await takes.all()).filter((take) => take.game === game && take.seat === seat);
const newTake = (draft) => ({ id: `${Date.now()} ${newKey()}`, game, seat, draft, target: null });
const hasForm = (take) => [...document.forms].some((form) => keyOf(form) === take.draft);

function whyNot(error) {
  if (!isSecureContext) return _("The browser gives the microphone only on the computer that runs Custode, or over HTTPS.");
  if (!globalThis.MediaRecorder || !navigator.mediaDevices) return _("This browser cannot record.");
  if (error.name === "NotAllowedError") return _("The browser is not allowed to use the microphone: allow it beside the page’s address.");
  return _("No working microphone was found.");
}

async function start(form) {
  const take = newTake(keyOf(form));
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false, noiseSuppression: false } });
  const release = () => stream.getTracks().forEach((track) => track.stop());
  let recorder, stored;
  try {
    recorder = new MediaRecorder(stream, { audioBitsPerSecond: 96_000 });
    recorder.start(1000);
  } catch (error) {
    release();
    throw error;
  }
  // A phone takes the microphone away when its screen goes dark.
  const awake = navigator.wakeLock?.request("screen").catch(() => null);
  recorder.ondataavailable = ({ data }) => (stored = takes.addPiece(take, data).then(show));
  const stopped = new Promise((resolve) => (recorder.onstop = resolve)).then(async () => {
    release();
    awake?.then((lock) => lock?.release());
    await stored;
    recording = null;
    await show();
  });
  recording = { take, stop: () => (recorder.state === "inactive" || recorder.stop(), stopped) };
  await takes.put(take);
}

let switching = false;
on("click", "[data-record]", async (button) => {
  if (switching) return;
  switching = true;
  button.parentElement.querySelector(".error")?.remove();
  try {
    await (recording ? recording.stop() : start(button.form));
  } catch (error) {
    const instead = seat ? _("Record with the phone’s own recorder and choose the file here, or ask whoever is at the laptop.")
      : _("Record with a phone, and then choose the audio file here.");
    button.parentElement.append(element("p", { className: "error", role: "alert" }, `${whyNot(error)} ${instead}`));
  }
  switching = false;
  await show();
});

/** With its size, by which a later page can tell that only a part of it was stored. */
const keep = (take, sound) => takes.addPiece({ ...take, size: sound.size }, sound);

on("change", "[data-take]", async (input) => {
  if (!input.files.length) return;
  await keep({ ...newTake(keyOf(input.form)), name: input.files[0].name }, input.files[0]);
  input.value = "";
  await show();
});

const targetOf = (move, entry) => (entry ? { entry } : { game, move });

document.addEventListener("moved", async ({ detail: { draft, answer } }) => {
  handingOver++;
  if (recording?.take.draft === draft) await recording.stop();
  const { move } = answer.state;
  for (const take of await ours()) if (take.draft === draft && !take.target) attach({ ...take, move }, targetOf(move, answer.entry));
  handingOver--;
});

async function soundOf(take) {
  const sound = await takes.soundOf(take).catch(() => null);
  if (!sound) throw new Problem(_("The browser cannot read this recording back. Reload the page, and try again."));
  if (!sound.size) throw new Problem(_("The browser kept nothing of this recording."));
  if (sound.size < take.size) throw new Problem(_("The browser kept only a part of this file. Discard it, and choose the file again."));
  return sound;
}

/** Trying again doubles nothing: an upload becomes a recording only once, and so does a seat's file. */
async function deliver(take) {
  if (take.undone) return send("PUT", `/api/v1/games/${game}/moves/${take.move}/voice`, { undone: take.undone });
  const sound = await soundOf(take);
  if (seat) {
    const most = Number(document.getElementById("takes").dataset.largest);
    if (sound.size > most) throw new Problem(_("A recording from a seat has at most {most} MB.", { most: most / 1e6 }));
    return send("POST", `/api/v1/games/${game}/moves/${take.move}/recording`, sound);
  }
  take.upload ??= await upload(sound);
  await takes.put(take);
  return send("POST", "/api/v1/recordings", { upload: take.upload, ...take.target });
}

async function attach(take, target) {
  if (uploading.has(take.id)) return;
  uploading.add(take.id);
  await takes.put(Object.assign(take, { target, refusal: null }));
  await show();
  try {
    await deliver(take);
    if (take.move) remembered.set(SAVED + take.move, take.draft);
    await takes.remove(take);
    toast(_("Recording saved."));
  } catch (problem) {
    if (problem.passing) setTimeout(() => attach(take, target), 3000);
    else {
      if (take.upload) await send("DELETE", `/api/v1/uploads/${take.upload}`).catch(() => {});
      await takes.put({ ...take, target: null, upload: null, refusal: problem.message });
    }
  }
  uploading.delete(take.id);
  await follow();
}

/** A way out for sound that the archive does not take, or that the browser cannot keep. */
async function download(take) {
  const sound = await takes.soundOf(take), start = await sound.slice(0, 8).text();
  const ending = start.startsWith("OggS") ? "ogg" : start.endsWith("ftyp") ? "m4a" : "webm";
  const href = URL.createObjectURL(sound);
  element("a", { href, download: take.name ?? `custode-${parseInt(take.id)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function card(take) {
  const button = (label, onclick) => element("button", { className: "small", onclick }, label);
  const atRisk = !take.undone && takes.isAtRisk(take);
  const note = (text, ...buttons) => element("div", { className: atRisk ? "notice take grave" : "notice take" },
    element("p", { role: "status" }, text),
    ...(atRisk ? [element("p", { role: "alert" }, _("This browser cannot store the recording. Do not close or reload the page until it is saved."))] : []),
    element("div", { className: "row" }, ...buttons));
  const copy = button(_("Keep it on this device"), () => download(take));
  if (take.target) return note(_("Saving the recording…"), ...(atRisk ? [copy] : []));
  if (recording?.take.id === take.id) return note(_("● Recording. When you make the move, it stops and is attached."), button(_("Stop"), recording.stop));
  const discard = button(_("Discard"), () => confirm(_("Throw this recording away?")) && takes.remove(take).then(show));
  if (!take.refusal && hasForm(take)) return note(_("The recording is ready, and will be attached to the move."), ...(atRisk ? [copy] : []), discard);
  const { lastTold, lastEntry } = document.getElementById("standing").dataset, move = Number(lastTold);
  return note(take.refusal ?? _("A recording has lost its move. Where does it belong?"),
    ...(lastTold ? [button(seat ? _("With my last telling") : _("With the last telling"), () => attach({ ...take, move }, targetOf(move, lastEntry)))] : []),
    ...(seat || take.undone ? [] : [button(_("With the whole evening"), () => attach({ ...take, move: null }, { game }))]),
    ...(take.undone ? [] : [copy]), discard);
}

/** The archive has the sound, with the undone move, so the browser keeps none. */
const takeBack = (draft, undone, lent = false) => takes.put({ ...newTake(draft), undone, lent });
document.addEventListener("lent", ({ detail: { draft, move } }) => remembered.get(SAVED + move) || takeBack(draft, move, true).then(show));

/** A recording goes back to its form when its move is undone, and stops when somebody else makes that move. */
async function follow() {
  const undone = document.getElementById("standing").dataset.undone.split(" ");
  for (const move of undone.filter((each) => remembered.get(SAVED + each))) {
    const draft = remembered.get(SAVED + move);
    remembered.set(SAVED + move, null);
    if (draft) await takeBack(draft, Number(move));
  }
  // The screen that recorded it has it too, and has made the move.
  for (const take of await ours()) if (take.lent && !take.move && !hasForm(take) && !isMoving() && !handingOver && !uploading.has(take.id)) await takes.remove(take);
  if (recording && !hasForm(recording.take)) await recording.stop();
  await show();
}

async function show() {
  const box = document.getElementById("takes"), held = await ours(), cards = held.map(card);
  for (const text of document.querySelectorAll("[data-or-voice]")) {
    text.required = !held.some((take) => take.draft === keyOf(text.form) && !take.target && !take.refusal);
  }
  document.body.classList.toggle("recording", recording !== null);
  const shown = `${document.getElementById("standing").dataset.lastTold} ${cards.map((each) => each.textContent)}`;
  if (box.dataset.shown !== shown) box.replaceChildren(...cards);
  box.dataset.shown = shown;
}

document.addEventListener("refreshed", follow);
addEventListener("beforeunload", (event) => (recording || takes.anyAtRisk()) && event.preventDefault());
for (const take of await ours()) if (take.target) attach(take, take.target);
await follow();

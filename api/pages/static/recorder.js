// Records a telling, or takes a file of it, and attaches it to the move that its form then makes.

import { _, newKey, send, upload } from "./api.js";
import { element, on, toast } from "./dom.js";
import { keyOf } from "./drafts.js";
import { game } from "./moves.js";
import * as takes from "./takes.js";

let recording = null;
const uploading = new Set();
/** The last few that were saved, in case their moves are undone. */
let saved = [];
const ours = async () => (await takes.all()).filter((take) => take.game === game);
const newTake = (draft) => ({ id: `${Date.now()} ${newKey()}`, game, draft, target: null });
const hasForm = (take) => [...document.forms].some((form) => keyOf(form) === take.draft);

function whyNot(error) {
  if (!isSecureContext) return _("The browser gives the microphone only on the computer that runs Custode, or over HTTPS.");
  if (error.name === "NotAllowedError") return _("The browser is not allowed to use the microphone: allow it beside the page’s address.");
  return _("No working microphone was found.");
}

async function start(form) {
  const take = newTake(keyOf(form));
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false, noiseSuppression: false } });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 96_000 });
  let stored = takes.put(take);
  recorder.ondataavailable = ({ data }) => (stored = stored.then(() => takes.addPiece(take, data)));
  const stopped = new Promise((resolve) => (recorder.onstop = resolve)).then(async () => {
    for (const track of stream.getTracks()) track.stop();
    await stored.catch(() => toast(_("The browser is out of space: the recording is cut short."), true));
    recording = null;
    await show();
  });
  recorder.start(1000);
  recording = { take, stop: () => (recorder.state === "inactive" || recorder.stop(), stopped) };
  await stored;
}

let switching = false;
on("click", "[data-record]", async (button) => {
  if (switching) return;
  switching = true;
  button.parentElement.querySelector(".error")?.remove();
  try {
    await (recording ? recording.stop() : start(button.form));
  } catch (error) {
    const instead = _("Record with a phone, and then choose the audio file here.");
    button.parentElement.append(element("p", { className: "error", role: "alert" }, `${whyNot(error)} ${instead}`));
  }
  switching = false;
  await show();
});

async function keep(take, sound) {
  await takes.addPiece(take, sound);
  await takes.put(take);
}

on("change", "[data-take]", async (input) => {
  await keep(newTake(keyOf(input.form)), input.files[0]);
  input.value = "";
  await show();
});

document.addEventListener("moved", async ({ detail: { draft, answer } }) => {
  if (recording?.take.draft === draft) await recording.stop();
  const target = answer.entry ? { entry: answer.entry } : { game, move: answer.state.move };
  for (const take of await ours()) if (take.draft === draft && !take.target) attach({ ...take, move: answer.state.move }, target);
});

async function attach(take, target) {
  if (uploading.has(take.id)) return;
  uploading.add(take.id);
  await takes.put(Object.assign(take, { target, refusal: null }));
  await show();
  try {
    // An upload becomes a recording only once, so trying again with the same one doubles nothing.
    const sound = await takes.soundOf(take);
    take.upload ??= await upload(sound);
    await takes.put(take);
    await send("POST", "/api/v1/recordings", { upload: take.upload, ...target });
    saved = [...saved.slice(-4), { take, sound }];
    await takes.remove(take);
    toast(_("Recording saved."));
  } catch (problem) {
    if (problem.passing) setTimeout(() => attach(take, target), 3000);
    else await takes.put({ ...take, target: null, upload: null, refusal: problem.message });
  }
  uploading.delete(take.id);
  await follow();
}

function card(take) {
  const button = (label, onclick) => element("button", { className: "small", onclick }, label);
  const note = (text, ...buttons) => element("div", { className: "notice take" }, element("p", { role: "status" }, text), element("div", { className: "row" }, ...buttons));
  if (take.target) return note(_("Saving the recording…"));
  if (recording?.take.id === take.id) return note(_("● Recording. When you make the move, it stops and is attached."), button(_("Stop"), recording.stop));
  const discard = button(_("Discard"), () => confirm(_("Throw this recording away?")) && takes.remove(take).then(show));
  if (!take.refusal && hasForm(take)) return note(_("The recording is ready, and will be attached to the move."), discard);
  const { lastTold } = document.getElementById("standing").dataset;
  return note(take.refusal ?? _("A recording has lost its move. Where does it belong?"),
    ...(lastTold ? [button(_("With the last telling"), () => attach(take, { game, move: Number(lastTold) }))] : []),
    button(_("With the whole evening"), () => attach(take, { game })),
    discard);
}

/** A recording goes back to its form when its move is undone, and stops when somebody else makes that move. */
async function follow() {
  const undone = document.getElementById("standing").dataset.undone.split(" ");
  const back = saved.filter(({ take }) => undone.includes(String(take.move)));
  saved = saved.filter((each) => !back.includes(each));
  for (const { take: { draft }, sound } of back) await keep(newTake(draft), sound);
  if (recording && !hasForm(recording.take)) await recording.stop();
  await show();
}

async function show() {
  const box = document.getElementById("takes"), cards = (await ours()).map(card);
  document.body.classList.toggle("recording", recording !== null);
  const shown = `${document.getElementById("standing").dataset.lastTold} ${cards.map((each) => each.textContent)}`;
  if (box.dataset.shown !== shown) box.replaceChildren(...cards);
  box.dataset.shown = shown;
}

document.addEventListener("refreshed", follow);
addEventListener("beforeunload", (event) => recording && event.preventDefault());
for (const take of await ours()) if (take.target) attach(take, take.target);
await show();

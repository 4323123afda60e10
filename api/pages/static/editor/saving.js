// Saves by itself and listens for others' changes, one request at a time. A save with no answer is sent again as it was.

import { Problem, _, pause, send } from "../api.js";
import { toast } from "../dom.js";
import { drop } from "../unsaved_transcripts.js";
import { correctedBy, hasWork, nextBatch, noteRefused, noteSaved } from "./batches.js";
import { forgetSteps } from "./history.js";
import { dropKept, keep, kept, restore } from "./kept.js";
import { giveUp, records, tidy, unsaved } from "./ledger.js";
import { merge } from "./merging.js";
import { session } from "./session.js";
import { apply, transcript, watch } from "./transcript.js";

const QUIET_MS = 1500, AT_LATEST_MS = 10_000, LISTEN_MS = 4000, PATIENCE_MS = 30_000;
const url = `/api/v1/recordings/${document.getElementById("editor").dataset.recording}`;

/** `trouble` is null, "unreachable", "signed-out" or "refused". `corrected` are cues whose old words are open. */
export const saving = { trouble: null, message: "", batch: null, isKept: true, corrected: new Set() };
let version, timer, busy = true, hurried = false, unsavedSince = null, typedAt = 0;

const read = (since) => send("GET", `${url}/editing${since ? `?${new URLSearchParams({ since })}` : ""}`, undefined, {}, AbortSignal.timeout(PATIENCE_MS));
const write = (body) => send("POST", `${url}/edits`, body, {}, AbortSignal.timeout(PATIENCE_MS));
/** If the recording itself is gone, the reading that follows says so. */
const isAboutCues = ({ status }) => [400, 404, 409, 412, 413, 422].includes(status);

function report() {
  if (version) saving.isKept = keep(version, saving.batch);
  document.dispatchEvent(new Event("saving"));
}

function take(answer) {
  merge(answer);
  version = answer.version;
}

async function save(batch) {
  let answer;
  try {
    answer = await write(batch.body);
  } catch (problem) {
    if (!isAboutCues(problem)) throw problem;
    saving.batch = null;
    const known = version, news = await read(version);
    take({ ...news, forget: news.forget || problem.status === 412 });
    // What has just come in may explain it. If not, the next try is refused too.
    if (problem.status === 412 || version !== known) return;
    noteRefused(batch, problem);
    if (batch.body.speakers?.length || batch.body.hide_earlier) toast(problem.message, true);
    return;
  }
  if (batch.body.hide_earlier) document.dispatchEvent(new Event("hid"));
  else if (answer.open) for (const id of correctedBy(batch)) saving.corrected.add(id);
  noteSaved(batch, answer);
  saving.batch = null;
  take(answer);
  for (const warning of answer.warnings) toast(warning, true);
}

/** Nothing of a recording that is erased or closed stays in the page. */
function clear() {
  saving.batch = null;
  giveUp(unsaved(), "archive");
  records.clear();
  forgetSteps();
  apply({ removed: transcript.cues.map(({ id }) => id) }, "archive");
  dropKept();
  version = undefined;
}

async function diagnose(problem) {
  if (!(problem instanceof Problem)) throw problem;
  saving.message = problem.passing ? "" : problem.message;
  if (![401, 403, 404, 409].includes(problem.status)) return "unreachable";
  const found = await session().catch(() => "unknown");
  if (found === "alive" && [404, 409].includes(problem.status)) clear();
  return { renewed: null, ended: "signed-out", alive: "refused", unknown: "unreachable" }[found];
}

const untilDue = () => (hurried ? 0 : Math.min(typedAt + QUIET_MS, (unsavedSince ?? 0) + AT_LATEST_MS) - performance.now());

function plan() {
  clearTimeout(timer);
  if (!busy) timer = setTimeout(turn, !saving.trouble && (saving.batch || hasWork()) ? untilDue() : LISTEN_MS);
}

async function turn() {
  if (busy) return;
  busy = true;
  try {
    if (!saving.batch) [saving.batch, unsavedSince, hurried] = [nextBatch(version), null, false];
    report();
    if (saving.batch) await save(saving.batch);
    else take(await read(version));
    saving.trouble = null;
    tidy();
  } catch (problem) {
    saving.trouble = await diagnose(problem);
  } finally {
    busy = false;
    report();
    plan();
  }
}

export function saveNow() {
  hurried = true;
  turn();
}

async function load() {
  const left = await kept(), outcomes = [], erasures = [];
  const refused = (problem) => (isAboutCues(problem) ? {} : Promise.reject(problem));
  for (const { body } of left) outcomes.push(body ? await write(body).catch(refused) : {});
  const whole = await read();
  // Asked afterwards, so that no erasure falls between the two.
  for (const earlier of left) erasures.push((await read(earlier.version)).forget);
  take(whole);
  left.forEach((earlier, place) => restore(earlier, outcomes[place], erasures[place]));
  drop(left);
  if (left.length) toast(_("The changes that you had left unsaved are back."));
}

/** Resolves once the transcript is there, with whatever was unsaved. */
export async function open() {
  for (; !version; await pause(version ? 0 : LISTEN_MS)) {
    saving.trouble = await load().then(() => null, diagnose);
    report();
  }
  busy = false;
  plan();
}

watch(({ by }) => {
  if (by !== "person") return;
  typedAt = performance.now();
  unsavedSince ??= typedAt;
  report();
  if (!saving.trouble) plan();
});

addEventListener("online", saveNow);
document.addEventListener("visibilitychange", saveNow);
addEventListener("beforeunload", (event) => (saving.batch || unsaved().length) && event.preventDefault());

// Unsaved changes outlive their page. The next editor that this account opens on the recording takes them over.

import { pause } from "../api.js";
import { PREFIX, drop, leftUnder } from "../unsaved_transcripts.js";
import { noteFlow, sources } from "./history.js";
import { areSame, recordOf, records, touched, unsaved } from "./ledger.js";
import { dropWithheld } from "./merging.js";
import { apply, beside, cueOf, isLocked, placeOf, watch } from "./transcript.js";

const { account, recording } = document.getElementById("editor").dataset;
const OURS = `${PREFIX}${account} ${recording} `, NAME = OURS + crypto.getRandomValues(new Uint32Array(2)).join("");
const ANSWER_MS = 300;
const tabs = new BroadcastChannel(OURS), stillOpen = new Set([NAME]);
/** Whether they were dropped on purpose, by signing out or by another tab that took them over. */
let isDropped = false;

/** The id that a cue has after a reload. */
const lasting = (id) => String(records.get(id)?.key ?? id);

/** What closed pages left, each {version, body, changes}, where `body` is a save whose answer never came.
 * Of two that changed the same cue, the older waits for the next opening. */
export async function kept() {
  if (!leftUnder(OURS).length) return [];
  tabs.postMessage(null);
  await pause(ANSWER_MS);
  const taken = [], overlap = (one, other) => one.changes.some(({ id }) => other.changes.some((each) => each.id === id));
  for (const left of leftUnder(OURS)) if (!stillOpen.has(left.name) && !taken.some((each) => overlap(each, left))) taken.push(left);
  return taken;
}

export const dropKept = () => drop(leftUnder(OURS));

/** False if the browser has no room. */
export function keep(version, batch) {
  const ids = [...new Set([...unsaved(), ...(batch?.sent.keys() ?? [])])].sort((one, other) => (placeOf(one) ?? -1) - (placeOf(other) ?? -1));
  const changes = ids.map((id) => {
    const { key, rev, saved, hold } = recordOf(id), before = beside(id, -1);
    const from = [...(sources.get(id) ?? [])].map(lasting);
    return { id: lasting(id), key, rev, existed: Boolean(saved), hold, cue: cueOf(id), after: before ? lasting(before.id) : null, from };
  });
  try {
    if (!isDropped && (batch || ids.length)) localStorage.setItem(NAME, JSON.stringify({ at: Date.now(), version, body: batch?.body, changes }));
    else localStorage.removeItem(NAME);
    return true;
  } catch {
    drop(leftUnder(NAME));
    return false;
  }
}

/** Lays the kept changes over the transcript as it is now. `keys` and `revs` are of the save that had no answer. */
export function restore({ changes, body }, { keys = {}, revs = {} }, erased) {
  const now = (id) => (id === null ? null : String(keys[id] ?? id));
  const put = [], removed = [], withheld = [];
  for (const each of changes) {
    const id = now(each.id), key = keys[each.id] ?? each.key, rev = revs[key] ?? each.rev, record = recordOf(id), stored = record.saved;
    const cue = each.cue && { ...each.cue, id }, worded = cue?.text.trim() ? cue : null;
    const existed = key in revs ? !body.removed.some((gone) => gone.key === key) : each.existed;
    // A tab that slept, and so seemed closed, may have saved it meanwhile.
    const isTwin = key === undefined && worded && [...records.values()].some(({ saved }) => saved?.start === cue.start && areSame(saved, cue));
    if (isTwin || (areSame(worded, stored) && !cue?.translation)) continue;
    for (const other of each.from) noteFlow(now(other), id);
    touched.add(id);
    Object.assign(record, { key, hold: each.hold });
    if (stored ? isLocked(stored) : existed && erased) withheld.push(id);
    if (stored ? record.rev !== rev : existed) record.theirs = { cue: stored, rev: record.rev };
    // What it built on is not kept, and is only needed as something that differs.
    if (record.theirs) record.saved = { ...(stored ?? cue), text: "" };
    record.rev = rev;
    if (cue) put.push({ cue, after: stored?.start === cue.start ? undefined : now(each.after) });
    else removed.push(id);
  }
  apply({ put, removed }, "archive");
  const lockedSources = [...sources.values()].flatMap((others) => [...others]).filter((id) => cueOf(id) && isLocked(cueOf(id)));
  dropWithheld([...withheld, ...lockedSources], erased);
}

tabs.onmessage = ({ data }) => (data ? stillOpen.add(data) : tabs.postMessage(NAME));
document.addEventListener("signed-out", () => (isDropped = true));
addEventListener("storage", ({ key }) => key === NAME && (isDropped = true));
watch(({ by }) => by === "person" && (isDropped = false));

// Makes a save of the unsaved changes, and notes what became of it.

import { sources } from "./history.js";
import { families, idOf, isUnsaved, isWaiting, lacksWords, mine, recordOf, setKey, tidy, touched, unsaved } from "./ledger.js";
import { nearest, placeOf } from "./transcript.js";

const MOST_FAMILIES = 500;

/** `speakers` are to be added, and the earlier wordings of the cues in `hiding` hidden. */
export const wishes = { speakers: new Set(), hiding: new Set() };

/** `randomUUID` is missing over plain HTTP. */
const newId = () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] & 15).toString(16));

/** Words may have passed through cues that were never saved. */
function storedSources(id) {
  const reached = new Set(sources.get(id));
  for (const each of reached) if (!recordOf(each).saved) sources.get(each)?.forEach((further) => reached.add(further));
  return [...reached].filter((each) => each !== id && recordOf(each).saved).map((each) => recordOf(each).key);
}

function written(cue, batch) {
  const { key, rev, saved } = recordOf(cue.id), from = storedSources(cue.id), checked = cue.state === "checked";
  const willBeThere = ({ id }) => (batch.has(id) ? mine(id) : recordOf(id).saved && recordOf(id).theirs?.cue !== null);
  const before = nearest(cue.id, -1, willBeThere);
  return {
    ...(key === undefined ? { ref: cue.id } : { key, rev }),
    ...(saved?.start !== cue.start && { after: before ? (recordOf(before.id).key ?? before.id) : null }),
    ...(cue.timed && { start_ms: cue.start, end_ms: cue.end }),
    ...((!saved || from.length > 0 || checked !== (saved.state === "checked")) && { checked }),
    speaker: cue.speaker,
    speaker_chosen: cue.speaker !== null,
    text: cue.text.trim(),
    translation: cue.translation.trim() || null,
    from,
  };
}

function batchOf(ids, version, more) {
  const sent = new Map(ids.map((id) => [id, mine(id)]));
  const cues = [...sent.values()].filter(Boolean).sort((one, other) => placeOf(one.id) - placeOf(other.id));
  const removed = ids.filter((id) => !mine(id)).map(recordOf).map(({ key, rev }) => ({ key, rev }));
  const flows = ids.map((id) => [id, [...(sources.get(id) ?? [])]]);
  return { sent, flows, body: { id: newId(), version, cues: cues.map((cue) => written(cue, sent)), removed, ...more } };
}

const sendable = () => families(unsaved()).filter((family) => !family.some((id) => isWaiting(id) || lacksWords(id)));
const hidable = () => [...wishes.hiding].filter((id) => recordOf(id).key !== undefined && !isUnsaved(id));
export const hasWork = () => wishes.speakers.size + sendable().length + hidable().length > 0;

/** {body, sent, flows}, or null if there is nothing to send. Hiding takes in a whole save, so it has one of its own. */
export function nextBatch(version) {
  tidy();
  const ids = sendable().slice(0, MOST_FAMILIES).flat().filter(isUnsaved);
  if (ids.length || wishes.speakers.size) return batchOf(ids, version, { speakers: [...wishes.speakers] });
  return hidable().length ? batchOf(hidable().slice(0, MOST_FAMILIES), version, { hide_earlier: true }) : null;
}

export function dropWishes({ body, sent }) {
  for (const speaker of body.speakers ?? []) wishes.speakers.delete(speaker);
  if (body.hide_earlier) for (const id of sent.keys()) wishes.hiding.delete(id);
}

/** The cues of which some stored words are gone: not merely added to, split or joined. */
export function correctedBy({ sent }) {
  const cues = [...sent.values()].filter(Boolean).sort((one, other) => placeOf(one.id) - placeOf(other.id));
  const plain = (text) => text.replace(/\s/g, "");
  const now = ["text", "translation"].map((field) => [field, plain(cues.map((cue) => cue[field]).join(""))]);
  return [...sent.keys()].filter((id) => recordOf(id).saved && now.some(([field, all]) => !all.includes(plain(recordOf(id).saved[field]))));
}

export function noteSaved(batch, { keys, revs }) {
  for (const [id, cue] of batch.sent) {
    if (id in keys) setKey(id, keys[id]);
    const record = recordOf(id);
    Object.assign(record, { saved: cue, rev: revs[record.key] ?? record.rev });
    touched.add(id);
  }
  for (const [id, others] of batch.flows) for (const other of others) sources.get(id)?.delete(other);
  dropWishes(batch);
}

/** Sets aside the cues that a refusal names, or else all that were sent, until they are changed or given up. */
export function noteRefused(batch, problem) {
  const { cues } = batch.body, idIn = ({ key, ref }) => ref ?? idOf(key);
  const faults = problem.fields.filter(({ path }) => path[0] === "cues" && cues[path[1]]).map(({ path, message }) => ({ ...cues[path[1]], message }));
  const named = (problem.answer.clashes ?? faults).filter((each) => batch.sent.has(idIn(each)));
  for (const each of named.length ? named : [...batch.sent.keys()].map((ref) => ({ ref, message: problem.message }))) {
    const record = recordOf(idIn(each));
    record.hold = { message: each.message, untilChanged: true };
    if (each.reason === "removed" && !record.theirs) record.theirs = { cue: null };
  }
  dropWishes(batch);
}

// What the archive has of each cue, and so which of the page's changes are unsaved, and which must wait for a choice.

import { change, sources } from "./history.js";
import { apply, cueOf, isLocked, watch } from "./transcript.js";

/** By a cue's id: {key, rev, saved}, the stored cue on which the page's builds, or null if it is removed.
 * `theirs` is {cue, rev} if somebody else has changed it since, and `hold` says why else it is not sent. */
export const records = new Map();
export const touched = new Set();
const ids = new Map();

export const idOf = (key) => ids.get(key) ?? String(key);
export const recordOf = (id) => records.get(id) ?? records.set(id, { saved: null }).get(id);

export function setKey(id, key) {
  recordOf(id).key = key;
  ids.set(key, id);
}

/** The archive keeps no cue without words. */
export const mine = (id) => (cueOf(id)?.text?.trim() ? cueOf(id) : null);
export const lacksWords = (id) => !mine(id) && Boolean(cueOf(id)?.translation.trim());

const essence = (cue) => cue && JSON.stringify([cue.timed && [cue.start, cue.end], cue.speaker, cue.state === "checked", cue.text?.trim(), cue.translation.trim()]);
export const areSame = (one, other) => one === other || essence(one) === essence(other);
export const isUnsaved = (id) => touched.has(id) && (!areSame(mine(id), recordOf(id).saved) || lacksWords(id));
export const unsaved = () => [...touched].filter(isUnsaved);
export const isWaiting = (id) => Boolean(records.get(id)?.theirs || records.get(id)?.hold) && isUnsaved(id);

/** Cues that were split from or joined to each other are saved, kept or given up together. */
export function families(members) {
  const familyOf = new Map(), of = (id) => familyOf.get(id) ?? familyOf.set(id, [id]).get(id);
  for (const [id, others] of sources) {
    for (const other of others) {
      const merged = [...new Set([...of(id), ...of(other)])];
      for (const each of merged) familyOf.set(each, merged);
    }
  }
  return [...new Set(members.map(of))];
}

export const waiting = () => families([...touched].filter(isWaiting));

function settle(id) {
  const record = recordOf(id);
  if (record.theirs) Object.assign(record, { saved: record.theirs.cue, rev: record.theirs.rev });
  // With no revision to bring it back from, it is saved as a new cue.
  if (record.rev === undefined) record.key = undefined;
  record.theirs = record.hold = undefined;
}

/** Forgets the cues that are as the archive has them. */
export function tidy() {
  const changed = new Set(families(unsaved()).flat());
  for (const id of touched) {
    if (isUnsaved(id)) continue;
    touched.delete(id);
    if (recordOf(id).theirs) giveUp([id], "archive");
    recordOf(id).hold = undefined;
  }
  for (const id of sources.keys()) if (!changed.has(id)) sources.delete(id);
}

export function keepMine(family) {
  family.forEach(settle);
  apply({}, "person");
}

/** Puts the archive's cues in their place. A person who chose so can undo it. */
export function giveUp(family, by) {
  family.forEach(settle);
  const stored = family.map((id) => recordOf(id).saved).filter(Boolean);
  const what = { put: stored.map((cue) => ({ cue })), removed: family.filter((id) => !recordOf(id).saved) };
  if (by === "person") change(what);
  else apply(what, by);
  for (const id of family) sources.delete(id);
  for (const cue of stored.filter(isLocked)) touched.delete(cue.id);
}

watch(({ ids, by }) => {
  if (by !== "person") return;
  for (const id of ids) {
    touched.add(id);
    if (records.get(id)?.hold?.untilChanged) recordOf(id).hold = undefined;
  }
});

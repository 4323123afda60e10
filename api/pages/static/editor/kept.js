// Unsaved changes outlive a reload. They are this tab's and this account's, and go once they are saved or at signing out.

import { on, remembered } from "../dom.js";
import { noteFlow, sources } from "./history.js";
import { areSame, recordOf, records, touched, unsaved } from "./ledger.js";
import { dropWithheld } from "./merging.js";
import { apply, beside, cueOf, isLocked, placeOf, watch } from "./transcript.js";

const { account, recording } = document.getElementById("editor").dataset;
const NAME = `transcript ${account} ${recording}`;
let signingOut = false;

/** The id that a cue has after a reload. */
const lasting = (id) => String(records.get(id)?.key ?? id);

/** {version, body, changes}, where `body` is a save whose answer never came. */
export const kept = () => remembered.get(NAME);
export const dropKept = () => remembered.set(NAME, null);

/** False if the browser has no room. */
export function keep(version, batch) {
  const ids = [...new Set([...unsaved(), ...(batch?.sent.keys() ?? [])])].sort((one, other) => (placeOf(one) ?? -1) - (placeOf(other) ?? -1));
  const changes = ids.map((id) => {
    const { key, rev, saved, hold } = recordOf(id), before = beside(id, -1);
    const from = [...(sources.get(id) ?? [])].map(lasting);
    return { id: lasting(id), key, rev, existed: Boolean(saved), hold, cue: cueOf(id), after: before ? lasting(before.id) : null, from };
  });
  try {
    remembered.set(NAME, !signingOut && (batch || ids.length) ? { version, body: batch?.body, changes } : null);
    return true;
  } catch {
    dropKept();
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
    // A duplicated tab starts with a copy of the other's changes.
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

on("submit", "form[data-forgets]", () => (signingOut = true));
watch(({ by }) => by === "person" && (signingOut = false));

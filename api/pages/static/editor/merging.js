// Takes in what the archive says has changed: a draft's pieces, others' work, closings and erasures.

import { _ } from "../api.js";
import { toast } from "../dom.js";
import { received } from "./cues.js";
import { forgetSteps } from "./history.js";
import { areSame, families, giveUp, idOf, isUnsaved, mine, recordOf, records, setKey, touched, unsaved } from "./ledger.js";
import { followOrder } from "./order.js";
import { apply, cueOf, isLocked, transcript } from "./transcript.js";

/** A text is trimmed when it is sent, but the space that was just typed must stay. */
function asStored(own, stored) {
  return { ...own, state: stored.state, speaker: stored.speaker, words: own.text.startsWith(stored.text) ? stored.words : own.words };
}

/** Each is {id, cue, rev, after}, with no cue if it is removed. */
function newsIn(answer) {
  const news = answer.cues.map((each) => {
    const id = idOf(each.key);
    setKey(id, each.key);
    return { id, cue: received(id, each), rev: each.rev, after: each.after === null ? null : idOf(each.after) };
  });
  const there = new Set(news.map(({ id }) => id));
  const missing = answer.whole ? [...records.keys()].filter((id) => (records.get(id).saved || records.get(id).theirs) && !there.has(id)) : [];
  return [...news, ...answer.removed.map(({ key, rev }) => ({ id: idOf(key), cue: null, rev })), ...missing.map((id) => ({ id, cue: null }))];
}

/** Unsaved changes go with the words that they were made from. After an erasure, the others wait to be looked at. */
export function dropWithheld(withheld, erased) {
  const lost = families(withheld).filter((family) => family.some(isUnsaved));
  giveUp(families(withheld).flat(), "archive");
  if (lost.length) toast(_("A passage was closed or erased meanwhile. Your unsaved changes to it are gone too."), true);
  if (erased) for (const id of unsaved()) recordOf(id).hold = { message: _("Part of this recording was erased meanwhile. Keep this change only if it holds none of the erased words.") };
  if (erased || withheld.length) forgetSteps();
}

export function merge(answer) {
  const known = JSON.stringify([transcript.speakers, transcript.silenced]);
  Object.assign(transcript, { speakers: answer.speakers, silenced: answer.silenced, length: answer.duration_ms });
  const put = [], removed = [], others = new Set(), withheld = [];
  for (const { id, cue, rev, after } of newsIn(answer)) {
    const record = recordOf(id), own = cueOf(id), wasOpen = Boolean(record.saved ? !isLocked(record.saved) : own);
    if (wasOpen && (cue ? isLocked(cue) : answer.forget)) {
      record.theirs = { cue, rev };
      withheld.push(id);
    } else if (rev !== undefined && rev === record.rev && (wasOpen || !cue)) {
      if (cue && mine(id) && !isUnsaved(id)) put.push({ cue: (record.saved = asStored(own, cue)) });
    } else if (isUnsaved(id) && !areSame(mine(id), cue)) {
      record.theirs = { cue, rev };
    } else {
      Object.assign(record, { rev, saved: cue, theirs: undefined, key: rev === undefined ? undefined : record.key });
      if (cue) put.push({ cue, after: own?.start === cue.start ? undefined : after });
      else removed.push(id);
      touched.delete(id);
      others.add(id);
    }
  }
  if (others.size) forgetSteps(others);
  if (put.length || removed.length || known !== JSON.stringify([answer.speakers, answer.silenced])) apply({ put, removed }, "archive");
  if (withheld.length || answer.forget) dropWithheld(withheld, answer.forget);
  followOrder(answer);
}

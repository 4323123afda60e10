// Two people may put cues in the same place. The archive then decides their order, and the page follows it.

import { idOf, isUnsaved, records } from "./ledger.js";
import { apply, transcript } from "./transcript.js";

let keys = [];

function noteOrder({ whole, cues, removed }) {
  const going = new Set([...cues, ...removed].map(({ key }) => key));
  let place = -1;
  keys = whole ? [] : keys.filter((key) => !going.has(key));
  for (const { key, after } of cues) {
    if (keys[place] !== after) place = keys.indexOf(after);
    keys.splice(++place, 0, key);
  }
}

/** The saved cues change places among themselves, and the others stay. */
export function followOrder(answer) {
  noteOrder(answer);
  const saved = new Map(transcript.cues.filter(({ id }) => records.get(id)?.saved && !isUnsaved(id)).map((cue) => [cue.id, cue]));
  const due = keys.map((key) => saved.get(idOf(key))).filter(Boolean), listed = new Set(due), next = due.values();
  const cues = transcript.cues.map((cue) => (listed.has(cue) ? next.next().value : cue));
  const put = cues.flatMap((cue, place) => (cue === transcript.cues[place] ? [] : [{ cue, after: cues[place - 1]?.id ?? null }]));
  if (put.length) apply({ put }, "archive");
}

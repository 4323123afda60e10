// The transcript as the page has it, saved or not.
//
// A cue is never altered, only replaced: {id, start, end, timed, speaker, state, text, translation, words}.
// Its times are milliseconds, and its text is null if it is withheld. Each word is {from, to, start, end, confidence}.

export const transcript = { cues: [], speakers: [], silenced: [], length: 0 };
const watchers = [];
let places = null;

/** `watcher({ids, by, moved})`. `by` is "person" or "archive", and `moved` are those that came, went or changed places. */
export const watch = (watcher) => watchers.push(watcher);

export const placeOf = (id) => (places ??= new Map(transcript.cues.map((cue, place) => [cue.id, place]))).get(id);
export const cueOf = (id) => transcript.cues[placeOf(id)];
export const beside = (id, step) => transcript.cues[placeOf(id) + step];
export const isLocked = (cue) => cue.text === null;

/** The nearest cue in that direction that passes the test. */
export function nearest(id, step, test) {
  const { cues } = transcript;
  for (let place = placeOf(id) + step; cues[place]; place += step) if (test(cues[place])) return cues[place];
}

export const begunBy = (time) => transcript.cues.findLast((cue) => cue.timed && cue.start <= time);

function rearranged(put, removed) {
  const going = new Set([...removed, ...put.map(({ cue }) => cue.id)]);
  const cues = transcript.cues.filter((cue) => !going.has(cue.id));
  let place = -1;
  for (const { cue, after } of put) {
    if (after === null) place = -1;
    else if (!cues[place] || cues[place].id !== after) place = cues.findIndex((each) => each.id === after);
    if (after !== null && place < 0) place = cue.timed ? cues.findLastIndex((each) => each.timed && each.start <= cue.start) : cues.length - 1;
    cues.splice(++place, 0, cue);
  }
  return cues;
}

/** Each of `put` is {cue, after}: the id that it follows, or null for the first. With no `after`, a cue keeps its place,
 * and a new one goes by its time. Gives the change that would take this one back. */
export function apply({ put = [], removed = [] }, by) {
  const ids = [...put.map(({ cue }) => cue.id), ...removed];
  const moves = put.filter(({ cue, after }) => after !== undefined || !cueOf(cue.id));
  const leaving = new Set([...removed, ...moves.map(({ cue }) => cue.id)]);
  const were = ids.filter(cueOf).sort((one, other) => placeOf(one) - placeOf(other));
  const back = {
    put: were.map((id) => ({ cue: cueOf(id), after: leaving.has(id) ? (beside(id, -1)?.id ?? null) : undefined })),
    removed: ids.filter((id) => !cueOf(id)),
  };
  for (const { cue } of put) if (!leaving.has(cue.id)) transcript.cues[placeOf(cue.id)] = cue;
  if (leaving.size) [transcript.cues, places] = [rearranged(moves, removed), null];
  for (const watcher of watchers) watcher({ ids, by, moved: [...leaving] });
  return back;
}

// What typing, splitting and joining make of a cue.

import { newKey } from "../api.js";

const DOUBTFUL_BELOW = 60;
const LETTER = /[\p{L}\p{M}\p{N}]/u;

const shifted = (words, by) => words.map((word) => ({ ...word, from: word.from + by, to: word.to + by }));
const amended = (cue) => (cue.state === "drafted" ? "amended" : cue.state);
const together = (...texts) => texts.map((text) => text.trim()).filter(Boolean).join(" ");

export const doubtfulWords = (cue) => (cue.state === "checked" ? [] : cue.words.filter((word) => word.confidence < DOUBTFUL_BELOW));

export const blank = (start, end, speaker, timed = true) =>
  ({ id: `n${newKey()}`, start, end, timed, speaker, state: "checked", text: "", translation: "", words: [] });

/** The archive counts code points, and a browser UTF-16 units. */
export function received(id, { start_ms, end_ms, timed, speaker, state, text, translation, words }) {
  let units = 0;
  const offsets = /[\ud800-\udbff]/.test(text) ? [0, ...[...text].map((each) => (units += each.length))] : null;
  const at = (point) => offsets?.[point] ?? point;
  words = words.map(([from, to, start, end, confidence]) => ({ from: at(from), to: at(to), start, end, confidence }));
  return { id, start: start_ms, end: end_ms, timed, speaker, state, text, translation: translation ?? "", words };
}

/** The words that were not touched keep their times and doubts. */
export function retyped(cue, field, text) {
  if (field === "translation") return { ...cue, translation: text };
  const old = cue.text, shortest = Math.min(old.length, text.length), grown = text.length - old.length;
  let head = 0, tail = 0;
  while (head < shortest && old[head] === text[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const before = cue.words.filter(({ to }) => to < head || (to === head && !LETTER.test(text[to] ?? "")));
  const after = cue.words.filter(({ from }) => from > old.length - tail || (from === old.length - tail && !LETTER.test(text[from + grown - 1] ?? "")));
  return { ...cue, text, state: amended(cue), words: [...before, ...shifted(after, grown)] };
}

/** When the text at this offset is heard, if the words' own times tell. */
export function timeOfWord(cue, offset) {
  const start = cue.words.find((word) => word.to > offset && !cue.text.slice(offset, word.from).trim())?.start;
  const time = start ?? cue.words.findLast((word) => word.to <= offset && !cue.text.slice(word.to, offset).trim())?.end;
  return time >= cue.start && time <= cue.end ? time : undefined;
}

export const timeByShare = (cue, offset) => Math.round(cue.start + ((cue.end - cue.start) * offset) / (cue.text.length || 1));

export function halves(cue, offset, now) {
  const first = cue.text.slice(0, offset).trimEnd(), second = cue.text.slice(offset).trimStart(), cut = cue.text.length - second.length;
  const time = timeOfWord(cue, offset) ?? (now > cue.start && now < cue.end ? now : timeByShare(cue, offset)), state = amended(cue);
  return [
    { ...cue, state, text: first, end: cue.timed ? time : cue.end, words: cue.words.filter((word) => word.to <= first.length) },
    { ...blank(cue.timed ? time : cue.start, cue.end, cue.speaker, cue.timed), state, text: second, words: shifted(cue.words.filter((word) => word.from >= cut), -cut) },
  ];
}

/** The words of two speakers are nobody's in particular, so they follow everybody's consent. */
export function joined(first, second) {
  const text = [first.text.trimEnd(), second.text.trimStart()].filter(Boolean).join(" ");
  const timed = [first, second].filter((cue) => cue.timed);
  return {
    ...first,
    ...(timed.length && { timed: true, start: Math.min(...timed.map((cue) => cue.start)), end: Math.max(...timed.map((cue) => cue.end)) }),
    text,
    translation: together(first.translation, second.translation),
    speaker: first.speaker === second.speaker ? first.speaker : null,
    state: first.state === "checked" && second.state === "checked" ? "checked" : "amended",
    words: [...first.words, ...shifted(second.words, text.length - second.text.length)],
  };
}

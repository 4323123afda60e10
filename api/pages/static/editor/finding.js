// Find and replace, in the words and in their translations.

import { _ } from "../api.js";
import { on, toast } from "../dom.js";
import { retyped } from "./cues.js";
import { change } from "./history.js";
import { round } from "./moving.js";
import { caret, current, goTo, paintAll, view } from "./rows.js";
import { transcript, watch } from "./transcript.js";

const FIELDS = ["text", "translation"], LETTER = "[\\p{L}\\p{M}\\p{N}]";
const form = document.getElementById("finding"), { sought, instead, exact, whole, count } = form.elements;
let pattern = null, found = null;

const hitsIn = (cue, field) => (pattern && cue[field] ? [...cue[field].matchAll(pattern)].map((hit) => ({ id: cue.id, field, from: hit.index, to: hit.index + hit[0].length })) : []);
const allIn = (cue) => FIELDS.flatMap((field) => hitsIn(cue, field));
const isFound = (hit) => found?.id === hit.id && found.field === hit.field && found.from === hit.from;

function tally() {
  count.value = pattern ? _("Found: {count}", { count: transcript.cues.reduce((sum, cue) => sum + allIn(cue).length, 0) }) : "";
}

function compile() {
  const plain = sought.value.normalize().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/['’]/g, "['’]");
  pattern = plain && !form.hidden ? new RegExp(whole.checked ? `(?<!${LETTER})${plain}(?!${LETTER})` : plain, exact.checked ? "gu" : "giu") : null;
  found = null;
  tally();
  paintAll();
}

function findNext(by) {
  const at = caret(), order = (hit) => FIELDS.indexOf(hit.field) - FIELDS.indexOf(at.field) || hit.from - at.from;
  for (const [cue, isFirst] of round(by)) {
    const hit = allIn(cue).filter((each) => !isFirst || (by * order(each) >= 0 && !isFound(each))).at(by > 0 ? 0 : -1);
    if (hit) return goTo((found = hit), { focus: false });
  }
}

/** From the last, so that the earlier ones stay where they are. */
const replaced = (cue, hits) => hits.reduceRight((each, { field, from, to }) => retyped(each, field, each[field].slice(0, from) + instead.value + each[field].slice(to)), cue);

function replaceOne() {
  const hit = current() && allIn(current()).find(isFound);
  if (hit) {
    change({ put: [{ cue: replaced(current(), [hit]) }] }, { caret: hit });
    goTo({ id: hit.id, field: hit.field, from: hit.from + instead.value.length }, { focus: false });
    found = null;
  }
  findNext(1);
}

function replaceAll() {
  const all = transcript.cues.map((cue) => [cue, allIn(cue)]).filter(([, hits]) => hits.length);
  if (all.length) change({ put: all.map(([cue, hits]) => ({ cue: replaced(cue, hits) })) }, { caret: caret() });
  toast(_("Replaced: {count}", { count: all.reduce((sum, [, hits]) => sum + hits.length, 0) }));
}

function open() {
  const { field, from, to } = caret();
  if (from < to && !form.contains(document.activeElement)) sought.value = current()[field].slice(from, to);
  form.hidden = false;
  sought.focus();
  sought.select();
  compile();
}

function close() {
  form.hidden = true;
  compile();
  if (current()) goTo(caret());
}

export const findingCommands = { find: open, "find-next": () => findNext(1), "find-previous": () => findNext(-1), replace: replaceOne, "replace-all": replaceAll, "close-find": close };

view.hits = (cue, field) => hitsIn(cue, field).map((hit) => ({ from: hit.from, to: hit.to, kind: isFound(hit) ? "hit found" : "hit" }));
on("input", "#finding input:not([name=instead])", compile);
watch(() => pattern && tally());

form.addEventListener("keydown", (event) => {
  const action = { Escape: close, Enter: event.target === sought ? () => findNext(event.shiftKey ? -1 : 1) : event.target === instead && replaceOne }[event.key];
  if (!action || event.isComposing) return;
  event.preventDefault();
  action();
});

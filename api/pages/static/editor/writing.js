// The commands that change the words: typing, splitting, joining, checking, undoing.

import { _ } from "../api.js";
import { on, toast } from "../dom.js";
import { blank, halves, joined, retyped } from "./cues.js";
import { change, redo, undo } from "./history.js";
import { now } from "./player.js";
import { caret, current, goTo, idAt, paintAll, view } from "./rows.js";
import { closedAtNow, following, placed, typedAlong } from "./timing.js";
import { apply, beside, cueOf, isLocked, nearest, transcript } from "./transcript.js";

let caretBefore;

/** The current cue, unless it may not be changed. */
export function editable(cue = current()) {
  if (cue && isLocked(cue)) toast(_("Withheld: it cannot be changed"));
  return cue && !isLocked(cue) ? cue : null;
}

/** An empty transcript has one empty cue to type in. */
export function begin() {
  const { cues, speakers } = transcript;
  if (!cues.length) apply({ put: [{ cue: blank(0, 0, speakers.length === 1 ? speakers[0].id : null) }] }, "archive");
}

/** Whoever spoke before this speaker, or else the next in the list. */
function otherSpeaker(cue) {
  const { speakers } = transcript, next = speakers[(speakers.findIndex(({ id }) => id === cue.speaker) + 1) % speakers.length]?.id;
  if (!cue.speaker) return null;
  return nearest(cue.id, -1, ({ speaker }) => speaker && speaker !== cue.speaker)?.speaker ?? (next === cue.speaker ? null : next);
}

function split(isNewTurn) {
  const cue = current(), at = caret();
  if (!cue) return;
  const speaker = isNewTurn ? otherSpeaker(cue) : cue.speaker, offset = at.field === "text" ? at.from : Infinity;
  if (cue.text?.trim() === "") return isNewTurn && change({ put: [{ cue: { ...cue, speaker } }] }, { caret: at });
  if (isLocked(cue) || !cue.text.slice(offset).trim()) {
    const closed = closedAtNow(cue), fresh = following(closed, speaker);
    change({ put: [...(closed === cue ? [] : [{ cue: closed }]), { cue: fresh, after: cue.id }] }, { caret: at });
    return goTo({ id: fresh.id });
  }
  if (!cue.text.slice(0, offset).trim()) {
    const before = beside(cue.id, -1), start = before?.timed ? Math.min(before.end, cue.start) : before ? cue.start : 0;
    const fresh = blank(start, cue.timed ? cue.start : cue.end, speaker, cue.timed);
    change({ put: [{ cue: fresh, after: before?.id ?? null }] }, { caret: at });
    return goTo({ id: fresh.id });
  }
  const [first, second] = halves(cue, offset, now());
  change({ put: [{ cue: first }, { cue: { ...second, speaker }, after: cue.id }] }, { caret: at, flow: [cue.id, second.id] });
  goTo({ id: second.id });
}

function join(step) {
  const other = current() && beside(current().id, step), at = caret();
  if (!other) return;
  const [first, second] = step < 0 ? [other, current()] : [current(), other];
  const empty = [second, first].find((cue) => cue.text?.trim() === "" && !cue.translation.trim());
  if (empty) {
    goTo(empty === second ? { id: first.id, from: Infinity } : { id: second.id });
    return change({ removed: [empty.id] }, { caret: at });
  }
  if (!editable(first) || !editable(second)) return;
  const cue = joined(first, second);
  goTo({ id: first.id });
  change({ put: [{ cue }], removed: [second.id] }, { caret: at, flow: [second.id, first.id] });
  goTo({ id: cue.id, from: cue.text.length - second.text.trimStart().length });
  if (first.speaker !== second.speaker) toast(_("They had different speakers. Say whose the joined passage is."));
}

function mark(state) {
  const cue = current();
  if (!cue) return;
  if (cue.text?.trim() && (cue.state === "checked") !== (state === "checked")) change({ put: [{ cue: { ...cue, state } }] }, { caret: caret() });
  if (state === "checked" && beside(cue.id, 1)) goTo({ id: beside(cue.id, 1).id });
}

function remove() {
  if (!editable()) return;
  change({ removed: [current().id] }, { caret: caret() });
  begin();
  goTo(caret());
}

function retrace(takeBack, nothing) {
  const step = takeBack(caret());
  if (!step) return toast(nothing);
  begin();
  goTo(cueOf(step.caret?.id) ? step.caret : step.ids.length ? { id: step.ids[0] } : caret());
}

function translate() {
  if (!editable()) return;
  const { id, field } = caret();
  view.translations = field === "text" || transcript.cues.some((cue) => cue.translation);
  paintAll();
  goTo({ id, field: field === "text" ? "translation" : "text", from: Infinity });
}

export const writingCommands = {
  split: () => split(false),
  turn: () => split(true),
  join: () => join(-1),
  "join-next": () => join(1),
  check: () => mark("checked"),
  uncheck: () => mark("amended"),
  remove,
  translate,
  undo: () => retrace(undo, _("There is nothing to undo.")),
  redo: () => retrace(redo, _("There is nothing to redo.")),
};

// A phone's keyboard and the browser's own menu send no keys.
on("beforeinput", "#cues textarea", (input, event) => {
  const command = { insertLineBreak: "split", insertParagraph: "split", historyUndo: "undo", historyRedo: "redo" }[event.inputType];
  caretBefore = caret();
  if (!command) return;
  event.preventDefault();
  writingCommands[command]();
});

on("input", "#cues textarea", (input) => {
  const was = cueOf(idAt(input)), { field } = input.parentElement.dataset, cue = retyped(was, field, input.value);
  const put = placed(field === "text" ? typedAlong(cue, was) : cue);
  change({ put: [put] }, { caret: caretBefore, run: `${cue.id} ${field}` });
});

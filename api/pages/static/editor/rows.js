// The cues' rows, and the caret in them.
// A row's text lies twice: in a plain field for typing, and under it with its marks.

import { _ } from "../api.js";
import { element, on } from "../dom.js";
import { clock } from "../times.js";
import { arrange, ensureRow, hooks, rows } from "./blocks.js";
import { doubtfulWords } from "./cues.js";
import { isWaiting, lacksWords } from "./ledger.js";
import { cueOf, isLocked, placeOf, transcript, watch } from "./transcript.js";

const list = document.getElementById("cues"), pattern = document.getElementById("cue").content;
const looks = new WeakMap();
let spot = { id: null, field: "text", from: 0, to: 0 }, lastPlace = 0;

/** `hits(cue, field)` gives further marks, each {from, to, kind}. `heard` is a cue's id. */
export const view = { hits: () => [], heard: null, translations: false };

export const idAt = (node) => node.closest("#cues li").dataset.id;
export const current = () => cueOf(spot.id);
const fieldOf = (id, field) => rows.get(id)?.querySelector(`[data-field=${field}] textarea`);

/** {id, field, from, to}. It is remembered while a button or a dialog has the focus. */
export function caret() {
  const input = fieldOf(spot.id, spot.field);
  if (input) spot = { ...spot, from: input.selectionStart, to: input.selectionEnd };
  return spot;
}

function marked(text, marks) {
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ from, to }) => [from, to])])].sort((one, other) => one - other);
  return edges.slice(1).map((to, place) => {
    const from = edges[place], className = marks.filter((mark) => mark.from <= from && to <= mark.to).map(({ kind }) => kind).join(" ");
    return className ? element("mark", { className }, text.slice(from, to)) : text.slice(from, to);
  });
}

function noteOn(cue) {
  if (isLocked(cue)) return _("Withheld: it cannot be changed");
  if (isWaiting(cue.id)) return _("Not saved: it waits for your choice");
  if (lacksWords(cue.id)) return _("Not saved: a translation needs its words");
  return { drafted: _("Machine’s draft"), amended: _("Unchecked"), checked: "" }[cue.state];
}

function paint(id) {
  const row = rows.get(id), cue = cueOf(id), isCurrent = id === spot.id, note = noteOn(cue);
  const marks = { text: [...doubtfulWords(cue).map(({ from, to }) => ({ from, to, kind: "doubtful" })), ...view.hits(cue, "text")], translation: view.hits(cue, "translation") };
  const look = JSON.stringify([cue.text, cue.translation, cue.timed, cue.start, cue.speaker, note, marks, isCurrent, view.heard === id, view.translations, transcript.speakers]);
  if (looks.get(row) === look) return;
  looks.set(row, look);
  row.className = [isLocked(cue) ? "locked" : cue.state, isCurrent && "current", view.heard === id && "heard", isWaiting(id) && "waiting"].filter(Boolean).join(" ");
  const [time, speaker] = row.querySelectorAll("button, select");
  time.textContent = cue.timed ? clock(Math.floor(cue.start / 1000)) : "–:––";
  time.disabled = !cue.timed;
  const names = JSON.stringify(transcript.speakers);
  if (speaker.dataset.names !== names) speaker.replaceChildren(new Option(_("Who speaks?"), ""), ...transcript.speakers.map(({ id, name }) => new Option(name, id)));
  speaker.dataset.names = names;
  speaker.value = cue.speaker ?? "";
  speaker.disabled = isLocked(cue);
  row.dataset.speaker = transcript.speakers.findIndex((each) => each.id === cue.speaker) % 5;
  row.querySelector(".badge").textContent = note;
  for (const box of row.querySelectorAll("[data-field]")) {
    const { field } = box.dataset, [under, input] = box.children, text = cue[field] ?? "";
    box.hidden = field === "translation" && (isLocked(cue) || !(text || view.translations || (isCurrent && spot.field === field)));
    under.replaceChildren(...marked(text, marks[field]), "\n");
    input.readOnly = isLocked(cue);
    input.ariaDescription = note;
    if (input.value === text) continue;
    const { selectionStart, selectionEnd } = input;
    input.value = text;
    if (input === document.activeElement) input.setSelectionRange(selectionStart, selectionEnd);
  }
  // Tab leaves the list, and the arrows move within it.
  for (const control of row.querySelectorAll("button, select, textarea")) control.tabIndex = isCurrent ? 0 : -1;
}

export const paintAll = () => rows.forEach((row, id) => paint(id));

/** The rows around it are made first: they would else grow, and push it off the screen. */
export function reveal(id) {
  ensureRow(id, true);
  const row = rows.get(id);
  row.scrollIntoView({ block: Math.abs(row.getBoundingClientRect().top) > 2 * innerHeight ? "center" : "nearest" });
}

function setSpot(id, field) {
  const changed = id !== spot.id;
  spot = { id, field, from: 0, to: 0 };
  lastPlace = placeOf(id);
  ensureRow(id);
  paintAll();
  if (changed) document.dispatchEvent(new Event("moved"));
}

export function goTo({ id, field = "text", from = 0, to = from }, { focus = true, scroll = true } = {}) {
  if (scroll) reveal(id);
  setSpot(id, isLocked(cueOf(id)) ? "text" : field);
  const input = fieldOf(id, spot.field);
  input.setSelectionRange(Math.min(from, input.value.length), Math.min(to, input.value.length));
  if (focus) input.focus({ preventScroll: true });
}

/** Whether the caret is on its field's first line (-1) or its last (1). */
export function isOnEdgeLine(step) {
  const { id, field, from } = caret(), under = fieldOf(id, field).previousElementSibling;
  const walker = document.createTreeWalker(under, NodeFilter.SHOW_TEXT), range = new Range();
  let offset = from;
  while (walker.nextNode() && offset >= walker.currentNode.length) offset -= walker.currentNode.length;
  range.setStart(walker.currentNode, offset);
  range.setEnd(walker.currentNode, offset + 1);
  const letter = range.getBoundingClientRect(), box = under.getBoundingClientRect();
  return !letter.height || (step < 0 ? letter.top - box.top : box.bottom - letter.bottom) < letter.height;
}

hooks.pinned = () => spot.id;
hooks.fill = (id) => {
  rows.get(id).append(pattern.cloneNode(true));
  paint(id);
};

watch(({ ids, moved, by }) => {
  const was = caret(), hadFocus = list.contains(document.activeElement), top = by === "archive" && moved.length && rows.get(was.id)?.getBoundingClientRect().top;
  if (moved.length) arrange(moved);
  if (by === "archive") paintAll();
  else for (const id of ids) if (rows.has(id)) paint(id);
  const stays = current(), instead = transcript.cues[Math.min(lastPlace, transcript.cues.length - 1)];
  if (!stays && instead) goTo({ id: instead.id }, { focus: hadFocus, scroll: false });
  if (stays && hadFocus && !list.contains(document.activeElement)) goTo(was, { scroll: false });
  // What arrives above the line being typed must not move it.
  if (stays && top > 0 && top < innerHeight) scrollBy(0, rows.get(was.id).getBoundingClientRect().top - top);
  lastPlace = placeOf(spot.id) ?? 0;
});

on("focusin", "#cues li", (row, { target }) => setSpot(row.dataset.id, target.closest("[data-field]")?.dataset.field ?? "text"));

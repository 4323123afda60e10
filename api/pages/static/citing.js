// Gives the citation of the words that a reader selects, or of the lines that they tick.

import { send } from "./api.js";
import { on } from "./dom.js";

const SETTLES_MS = 200;
const panel = document.getElementById("citing");
/** `{from, to}`, each a place `{words, offset}`: a cue's element, and UTF-16 units of its text. */
let chosen = null;
let timer, asked = 0, isDragging = false;

const part = (selector) => panel.querySelector(selector);
const allWords = () => [...document.querySelectorAll("#cues .words")];
const tickOf = (words) => words.closest("li").querySelector("input");
const ticked = () => [...document.querySelectorAll("#cues input:checked")];
const startOf = (words) => ({ words, offset: 0 });
const endOf = (words) => ({ words, offset: words.textContent.length });
/** The archive counts code points, of which an emoji is one where a script sees two. */
const codePoints = ({ words, offset }) => [...words.textContent.slice(0, offset)].length;

/** A parser may divide a long text among several nodes. */
function boundary({ words, offset }) {
  const texts = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && offset > texts.currentNode.length) offset -= texts.currentNode.length;
  return [texts.currentNode, offset];
}

function rangeOf(from, to) {
  const range = new Range();
  range.setStart(...boundary(from));
  range.setEnd(...boundary(to));
  return range;
}

/** Where a point of the page falls in a cue's text: names, times and translations are no part of that. */
function placeIn(words, node, offset) {
  const before = new Range();
  before.selectNodeContents(words);
  const side = before.comparePoint(node, offset);
  if (side) return side < 0 ? startOf(words) : endOf(words);
  before.setEnd(node, offset);
  return { words, offset: before.toString().length };
}

function selected() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const first = selection.getRangeAt(0), last = selection.getRangeAt(selection.rangeCount - 1), whole = first.cloneRange();
  whole.setEnd(last.endContainer, last.endOffset);
  const pieces = allWords()
    .filter((words) => whole.intersectsNode(words))
    .map((words) => ({ from: placeIn(words, whole.startContainer, whole.startOffset), to: placeIn(words, whole.endContainer, whole.endOffset) }))
    .filter(({ from, to }) => from.words.textContent.slice(from.offset, to.offset).trim());
  return pieces.length ? { from: pieces[0].from, to: pieces.at(-1).to } : null;
}

function highlight() {
  const all = chosen ? allWords() : [], run = all.slice(all.indexOf(chosen?.from.words), all.indexOf(chosen?.to.words) + 1);
  const ranges = run.map((words) => rangeOf(words === chosen.from.words ? chosen.from : startOf(words), words === chosen.to.words ? chosen.to : endOf(words)));
  CSS.highlights?.set("cited", new Highlight(...ranges));
}

function choose(range) {
  chosen = range;
  asked++;
  clearTimeout(timer);
  highlight();
  // What is copied must never be the citation of an earlier choice.
  panel.ariaBusy = "true";
  part("[data-copies]").ariaDisabled = "true";
  for (const link of panel.querySelectorAll("a")) link.removeAttribute("href");
  if (range) timer = setTimeout(cite, SETTLES_MS);
  else panel.hidden = true;
}

async function cite() {
  const { from, to } = chosen, form = document.getElementById("cues"), mine = asked;
  const query = new URLSearchParams({ version: form.elements.version.value, first: tickOf(from.words).value, start: codePoints(from), last: tickOf(to.words).value, end: codePoints(to) });
  const answer = await send("GET", `/api/v1${form.getAttribute("action")}?${query}`).catch((problem) => ({ problem }));
  if (mine !== asked) return;
  const words = answer.lines?.flatMap(({ text }) => (typeof text === "string" ? text.split(/\s+/) : "[…]"));
  const quoted = words?.length > 12 ? [...words.slice(0, 5), "…", ...words.slice(-5)] : words;
  part("#chosen").textContent = answer.problem?.message ?? quoted.join(" ");
  part("#chosen-citation").textContent = answer.citation?.[panel.dataset.language] ?? "";
  part("#chosen-citation").hidden = Boolean(answer.problem);
  if (answer.path) {
    const key = `${answer.recording}:${answer.code}`;
    part("#chosen-page").href = answer.path;
    part("#chosen-collect")?.setAttribute("href", `/collect?item=${key}`);
    part("#chosen-link")?.setAttribute("href", `/retellings/${key}/suggestions`);
  }
  part("[data-copies]").ariaDisabled = answer.problem ? "true" : null;
  panel.ariaBusy = null;
  panel.hidden = false;
  uncover(rangeOf(from, to));
}

/** On a phone the panel may open over the very words that were chosen. */
function uncover(range) {
  const words = range.getBoundingClientRect(), { top, right } = panel.getBoundingClientRect();
  if (!isDragging && words.left < right && words.bottom > top && words.height < top / 3) scrollBy(0, words.bottom - top + 16);
}

/** The next start or end of a word, in this cue or in those beyond it. */
function stepped({ words, offset }, edge, step) {
  const all = allWords();
  for (let n = all.indexOf(words); all[n]; n += step) {
    const offsets = [...all[n].textContent.matchAll(/\S+/g)].map((word) => word.index + (edge === "to" ? word[0].length : 0));
    const beyond = offsets.filter((each) => all[n] !== words || (each - offset) * step > 0);
    if (beyond.length) return { words: all[n], offset: beyond.at(step > 0 ? 0 : -1) };
  }
  return { words, offset };
}

function move(edge, step) {
  const range = { ...chosen, [edge]: stepped(chosen[edge], edge, step) };
  getSelection().removeAllRanges();
  if (!rangeOf(range.from, range.to).collapsed) choose(range);
}

function followSelection() {
  const range = isDragging ? null : selected();
  if (!range) return;
  for (const tick of ticked()) tick.checked = false;
  choose(range);
}

function close() {
  const tick = tickOf(chosen.to.words), hadFocus = panel.contains(document.activeElement);
  for (const each of ticked()) each.checked = false;
  getSelection().removeAllRanges();
  choose(null);
  if (hadFocus) tick.focus({ preventScroll: true });
}

if (panel) {
  document.addEventListener("selectionchange", followSelection);
  // The panel must not lie under a mouse that is still selecting: the selection would run on into it.
  on("pointerdown", "#cues", (form, event) => (isDragging = panel.inert = event.pointerType === "mouse"));
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    addEventListener(type, () => isDragging && ((isDragging = panel.inert = false), followSelection()));
  }
  on("change", "#cues input", () => {
    const lines = ticked().map((tick) => tick.closest("li").querySelector(".words"));
    getSelection().removeAllRanges();
    choose(lines.length ? { from: startOf(lines[0]), to: endOf(lines.at(-1)) } : null);
  });
  on("click", "#citing [data-edge]", ({ dataset }) => move(dataset.edge, Number(dataset.step)));
  on("click", "#citing [data-closes]", close);
  part("[data-copies]").addEventListener("click", (event) => event.currentTarget.ariaDisabled && event.stopPropagation());
  on("submit", "#cues", (form, event) => {
    event.preventDefault();
    if (!chosen) return;
    panel.hidden = false;
    part("[data-copies]").focus();
  });
  addEventListener("keydown", (event) => {
    if (!chosen || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") close();
    else if (step && event.target.closest("#citing, #cues input")) {
      event.preventDefault();
      move(event.shiftKey ? "to" : "from", step);
    } else if (event.key === "Enter" && (event.target === document.body || event.target.matches("main, #cues input"))) {
      event.preventDefault();
      document.getElementById("cues").requestSubmit();
    }
  });
}

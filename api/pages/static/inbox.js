// The inbox's list: keeping it up to date, ticking, titles, and sorting several files at once.

import "./inbox_uploads.js";
import { Problem, _, locales, pause, send } from "./api.js";
import { element, on, toast } from "./dom.js";
import { does } from "./forms.js";

const list = document.getElementById("files"), form = document.getElementById("sort"), all = document.getElementById("all");
const rows = () => [...list.children];
const tickOf = (row) => row.querySelector("[data-tick]");
const ticked = () => rows().filter((row) => tickOf(row).checked);

/** What the server last gave for a piece of the page. Only what differs is replaced, so that a player plays on. */
const served = new WeakMap();
const pieces = (root) => [...root.querySelectorAll("[data-piece]")];
const note = (root) => pieces(root).forEach((piece) => served.set(piece, piece.innerHTML));
note(document);

function renew(piece, fresh) {
  if (served.get(piece) === fresh.innerHTML || piece.querySelector("audio, video")?.paused === false) return;
  served.set(piece, fresh.innerHTML);
  piece.replaceChildren(...fresh.childNodes);
}

async function fetchList() {
  const response = await fetch(location.href, { headers: { Accept: "text/html" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html"), freshList = page.getElementById("files");
  if (!freshList) return;
  for (const row of rows()) if (!page.getElementById(row.id)) row.remove();
  let before = null;
  for (const fresh of [...freshList.children].reverse()) {
    const row = document.getElementById(fresh.id);
    if (row) {
      const [title, stored] = [row, fresh].map((each) => each.querySelector("[data-title]")), now = pieces(fresh);
      if (title.value === title.defaultValue && title !== document.activeElement) title.value = title.defaultValue = stored.defaultValue;
      pieces(row).forEach((piece, place) => renew(piece, now[place]));
    } else note(list.insertBefore(fresh, before));
    before = row ?? fresh;
  }
  for (const id of ["total", "pages"]) renew(document.getElementById(id), page.getElementById(id));
  settle();
}

let updating = Promise.resolve(), due = false, later;

/** Requests that come while one waits its turn are served by that one. */
function update(delay = 0) {
  if (due) return updating;
  due = true;
  return (updating = updating.then(() => pause(delay)).then(() => ((due = false), fetchList())).catch(() => lookAgain()));
}

function lookAgain() {
  clearTimeout(later);
  later = setTimeout(() => (document.hidden ? lookAgain() : update()), 4000);
}

function settle() {
  document.getElementById("unsorted").hidden = !rows().length;
  countTicks();
  offerDates();
  if (list.querySelector("[data-preparing]:not([data-failed])")) lookAgain();
}

document.addEventListener("arrived", () => update(1000));

// Reading tags opens each file, so the list does not wait for it.
const asked = new WeakSet();
let reading = Promise.resolve();

function offerDates() {
  const unread = rows().filter((row) => !asked.has(row));
  unread.forEach((row) => asked.add(row));
  while (unread.length) {
    const some = unread.splice(0, 25);
    reading = reading.then(() => readDates(some)).catch(() => (some.forEach((row) => asked.delete(row)), lookAgain()));
  }
}

async function readDates(some) {
  const { dates } = await send("GET", `/api/v1/inbox/dates?${new URLSearchParams(some.map((row) => ["recording", row.dataset.id]))}`);
  for (const row of some.filter((each) => dates[each.dataset.id])) {
    const day = new Date(`${dates[row.dataset.id]}T12:00`).toLocaleDateString(locales, { dateStyle: "long" });
    const use = element("button", { type: "button", className: "link", onclick: () => change(row, () => sort([row], { own_dates: true })) }, _("Use it"));
    row.querySelector(".offer").replaceChildren(_("The file’s own date: {day}.", { day }), " ", use);
  }
}

function countTicks() {
  const n = ticked().length;
  Object.assign(all, { checked: n > 0 && n === rows().length, indeterminate: n > 0 && n < rows().length });
  for (const said of document.querySelectorAll("[data-ticked]")) said.textContent = _("Ticked: {n}", { n });
  document.getElementById("range").disabled = n < 2;
}

function tickBetween(one, other, checked) {
  const [from, to] = [one, other].map((row) => rows().indexOf(row)).sort((a, b) => a - b);
  if (from >= 0) for (const row of rows().slice(from, to + 1)) tickOf(row).checked = checked;
  countTicks();
}

let lastTicked;
on("click", "[data-tick]", (tick, event) => {
  const row = tick.closest("li");
  tickBetween(event.shiftKey && lastTicked?.isConnected ? lastTicked : row, row, tick.checked);
  lastTicked = row;
});
on("change", "#all", () => tickBetween(rows()[0], rows().at(-1), all.checked));
on("click", "#range", () => tickBetween(ticked()[0], ticked().at(-1), true));

function report(row, message, isError = false) {
  Object.assign(row.querySelector("[data-outcome]"), { textContent: message.replaceAll("`", ""), className: isError ? "error" : "saved" });
}

/** One after another, so that a title is stored before its file leaves the inbox. */
let changing = Promise.resolve();

function change(row, work) {
  changing = changing.then(work).then(() => void update(), (problem) => report(row, problem.message, true));
}

function saveTitle(input) {
  const row = input.closest("li");
  change(row, async () => {
    const typed = input.value;
    if (typed === input.defaultValue) return;
    await send("PATCH", `/api/v1/recordings/${row.dataset.id}`, { title: typed.trim() || null });
    input.defaultValue = typed;
    report(row, _("Saved."));
  });
}

const isUnsaved = (row) => ((title) => title.value !== title.defaultValue)(row.querySelector("[data-title]"));
on("focusout", "[data-title]", (input) => isUnsaved(input.closest("li")) && saveTitle(input));
on("keydown", "[data-title]", (input, event) => {
  if (event.key === "Enter") (input.closest("li").nextElementSibling?.querySelector("[data-title]") ?? form.querySelector("input")).focus();
});
addEventListener("beforeunload", (event) => rows().some(isUnsaved) && event.preventDefault());

async function sort(some, given) {
  const answer = await send("POST", "/api/v1/inbox/sorting", { ...given, recordings: some.map((row) => row.dataset.id) });
  answer.outcomes.forEach(({ ok, message }, place) => report(some[place], message ?? _("Saved."), !ok));
  return answer;
}

function showOutcomes(some, outcomes) {
  const line = ({ ok, message }, place) => element("li", {},
    element("a", { href: `/curate/recordings/${some[place].dataset.id}` }, some[place].querySelector("[data-title]").value || some[place].dataset.name),
    " ", element("span", { className: ok ? "meta" : "error" }, message?.replaceAll("`", "") ?? _("Saved.")));
  const box = document.getElementById("outcomes"), done = outcomes.filter((each) => each.ok).length;
  box.querySelector("summary").textContent = _("Saved: {done} of {all}.", { done, all: outcomes.length });
  box.querySelector("ul").replaceChildren(...outcomes.map(line));
  Object.assign(box, { hidden: false, open: outcomes.some((each) => each.message) });
  box.scrollIntoView({ block: "nearest" });
}

does("sort", async (form, { sought, ...given }) => {
  const some = ticked();
  if (!some.length) throw new Problem(_("Tick the files first."));
  if (sought && !given.entry) throw new Problem("", 422, [{ path: ["sought"], message: _("Choose one of the entries, or leave this blank.") }]);
  some.filter(isUnsaved).forEach((row) => saveTitle(row.querySelector("[data-title]")));
  await changing;
  if (some.some(isUnsaved)) throw new Problem(_("A title could not be saved: see its row."));
  const answer = await sort(some, given);
  await update();
  showOutcomes(some, answer.outcomes);
  // Those that failed stay ticked, to be tried again.
  some.forEach((row, place) => (tickOf(row).checked = !answer.outcomes[place].ok));
  countTicks();
  return answer;
});

const entries = document.getElementById("entries");
let searching;

function entryChip({ id, title }, checked = false) {
  return element("label", { className: "chip" }, element("input", { type: "radio", name: "entry", value: id, checked }), element("span", {}, title));
}

async function offerEntries(box) {
  const typed = box.value.trim(), query = new URLSearchParams({ q: typed, kind: "entry", limit: 8 });
  const { items } = await send("GET", `/api/v1/register?${query}`).catch(() => ({ items: [] }));
  if (typed !== box.value.trim()) return;
  const write = element("button", { type: "button", className: "small" }, _("Write a new entry: {title}", { title: typed }));
  write.onclick = async () => {
    write.disabled = true;
    await send("POST", "/api/v1/register", { title: typed })
      .then(({ id }) => entries.replaceChildren(entryChip({ id, title: typed }, true)), (problem) => toast(problem.message, true));
    write.disabled = false;
  };
  entries.replaceChildren(...items.map((each) => entryChip(each)), write);
}

on("input", "[name=sought]", (box) => {
  clearTimeout(searching);
  entries.replaceChildren();
  if (box.value.trim()) searching = setTimeout(offerEntries, 200, box);
});
on("reset", "#sort", () => form.querySelectorAll("#entries, .picker .chips, [data-offers]").forEach((each) => each.replaceChildren()));

settle();

// The results that a reader has ticked, in that order. They last from page to page and from search to search.

import { _, locales } from "./api.js";
import { on, remembered } from "./dom.js";

/** A passage may come with those after it, as `ID+2`, in one search and not in another. */
const idOf = (pick) => pick.split("+")[0];
const ticks = () => remembered.get("ticks") ?? [];
const boxes = () => [...document.querySelectorAll(".tick input")];
const counted = () => _("Ticked: {n}", { n: ticks().length.toLocaleString(locales) });
const source = document.getElementById("picked");

function keep(picks) {
  remembered.set("ticks", picks.length ? picks : null);
  show();
}

function show() {
  const ticked = new Set(ticks().map(idOf)), bar = document.getElementById("ticked");
  for (const box of boxes()) box.checked = ticked.has(idOf(box.value));
  if (!bar) return;
  bar.hidden = !ticked.size;
  bar.querySelector("strong").textContent = counted();
}

/** What this page works on, as the API takes it. */
export const picks = () => (!source ? {} : source.dataset.picks ? JSON.parse(source.dataset.picks) : { items: ticks() });

/** Once they have been put to use. */
export const spend = () => source && !source.dataset.picks && keep([]);

on("change", ".tick input", ({ value, checked }) => keep([...ticks().filter((each) => idOf(each) !== idOf(value)), ...(checked ? [value] : [])]));
on("click", "[data-ticks-page]", () => keep([...ticks(), ...new Map(boxes().filter((box) => !box.checked).map(({ value }) => [idOf(value), value])).values()]));
on("click", "[data-unticks]", () => (keep([]), document.querySelector("[data-ticks-page], main").focus({ preventScroll: true })));
if (source && !source.dataset.picks) source.textContent = ticks().length ? counted() : _("Nothing was picked. Tick some results, or take a whole search.");
show();

// Shows another move of a replay without loading the page anew. Each move keeps an address of its own.

import { setAddress } from "./here.js";
import { refresh } from "./regions.js";

const timeline = document.getElementById("timeline");
const unreached = document.getElementById("unreached");
export const slider = timeline.elements.step;
export const moves = timeline.dataset.moves.split(" ").map(Number);
export const last = moves.length - 1;
/** The place on the timeline that the page shows. */
export const shown = () => Number(document.getElementById("step").dataset.place);
export const neighbours = () => ({ first: 0, back: Math.max(wanted - 1, 0), on: Math.min(wanted + 1, last), last });
let wanted = shown();
let loading = null;

function addressOf(index, more = {}) {
  return `?${new URLSearchParams({ at: moves[index], ...(timeline.elements.corrections ? { corrections: true } : {}), ...more })}`;
}

function pointAt(index) {
  const cursor = document.getElementById("cursor");
  slider.value = wanted = index;
  slider.setAttribute("aria-valuetext", moves[index]);
  cursor.setAttribute("transform", `translate(${(cursor.dataset.width * index) / (last || 1)})`);
  for (const link of timeline.querySelectorAll("[data-jump]")) link.href = addressOf(neighbours()[link.dataset.jump]);
}

/** While the slider is dragged, only the latest place is asked for. */
async function load() {
  timeline.ariaBusy = true;
  try {
    for (let asked; asked !== wanted; ) {
      asked = wanted;
      await refresh(addressOf(asked, { brief: true }), addressOf(asked));
    }
    unreached.hidden = true;
  } catch {
    unreached.hidden = false;
  }
  pointAt(shown());
  setAddress(addressOf(wanted));
  const corrections = document.getElementById("corrections");
  if (corrections) corrections.href = addressOf(wanted, { corrections: !timeline.elements.corrections });
  timeline.ariaBusy = loading = null;
  return unreached.hidden;
}

/** Resolves to whether the move arrived. If not, the slider and the address go back to the one that is shown. */
export function go(index) {
  pointAt(index);
  return (loading ??= load());
}

/** Resolves once no move is on its way. */
export const settled = () => Promise.resolve(loading);

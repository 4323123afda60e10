// Shows that a preview is being counted. Shows how far an export's missing copies are, and starts the download once they are made.

import { _, pause, send } from "./api.js";
import { element, on } from "./dom.js";

const status = element("p", { className: "meta", role: "status" }), bar = element("progress", { ariaLabel: _("The export’s copies") });
const box = element("div", { id: "copying" }, bar, status);
/** The link that was pressed last. */
let wanted;

async function awaitCopies() {
  for (;;) {
    const asked = performance.now();
    const state = await send("GET", `/api/v1/exports/copies/state${wanted.search}&format=${wanted.dataset.needsCopies}`).catch((problem) => (problem.passing ? null : Promise.reject(problem)));
    if (state && !(state.waiting && state.worked_on)) return state.waiting;
    if (state) bar.value = state.progress;
    if (state) status.textContent = _("Copies still to make: {n}. Keep the page open: the download will start by itself.", { n: state.waiting });
    // The answer for a large archive is slow, and must not take the workers' time.
    await pause(Math.max(1000, 4 * (performance.now() - asked)));
  }
}

const counting = element("p", { id: "counting", className: "card", role: "status" }, _("Counting what the file will hold…"), element("progress", { ariaHidden: "true" }));
on("click", 'main a[href^="/exports"]', (link, event) => event.ctrlKey || event.metaKey || event.shiftKey || document.body.append(counting));
on("submit", "#report form", () => document.body.append(counting));
addEventListener("pageshow", () => counting.remove());

on("click", "[data-needs-copies]", async (link, event) => {
  event.preventDefault();
  const isWaiting = Boolean(wanted);
  wanted = link;
  link.closest(".card").append(box);
  if (isWaiting) return;
  bar.hidden = false;
  bar.removeAttribute("value");
  status.textContent = "";
  try {
    const left = await awaitCopies();
    status.textContent = left ? _("The download will start once the copies are made, which may take some minutes.") : _("The download is starting.");
    location.assign(wanted.href);
  } catch (problem) {
    status.textContent = problem.message;
  }
  bar.hidden = true;
  wanted = null;
});

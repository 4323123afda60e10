// Asks for machines' drafts of the ticked recordings, and follows those that are under way.

import { Problem, _, pause, send } from "./api.js";
import { on, toast } from "./dom.js";
import { does } from "./forms.js";
import { refresh } from "./regions.js";

on("change", "#all-untranscribed", (all) => {
  for (const tick of document.querySelectorAll("[data-untranscribed]:enabled")) tick.checked = all.checked;
});

does("drafts", async (form, given) => {
  const rows = [...document.querySelectorAll("[data-tick]:checked")].map((tick) => tick.closest("li")).filter((row) => !("silent" in row.dataset));
  if (!rows.length) throw new Problem(_("Tick some recordings first."));
  const { outcomes } = await send("POST", "/api/v1/drafts", { ...given, recordings: rows.map((row) => row.dataset.id) });
  toast(_("Drafts asked for: {done} of {all}.", { done: outcomes.filter((each) => each.ok).length, all: rows.length }));
  return { warnings: outcomes.flatMap(({ ok, message }, place) => (ok ? [] : [`${rows[place].dataset.name}: ${message}`])) };
});

/** The page is fetched again only when a draft's state changes, so that a player plays on. With `data-stays`, a refusal does not leave it. */
async function look() {
  let changed = false;
  for (const shown of document.querySelectorAll("[data-drafting]")) {
    const draft = await send("GET", shown.dataset.drafting).catch((problem) => (problem.passing || shown.closest("[data-stays]") ? null : {}));
    if (!draft) return;
    shown.querySelector("progress").value = draft.progress ?? 0;
    changed ||= `${draft.state} ${draft.worked_on}` !== shown.dataset.state;
  }
  if (changed) await refresh();
}

(async () => {
  for (;;) {
    await pause(1000 + 500 * document.querySelectorAll("[data-drafting]").length);
    if (!document.hidden) await look().catch(() => {});
  }
})();

// Fields that follow one another in a move's form.

import { send } from "./api.js";
import { element, on } from "./dom.js";
import { save } from "./drafts.js";

/** `data-when="action=introduce"` shows a part only for that choice, and `data-when="helper"` for any. */
function follow(form) {
  const chosen = new FormData(form);
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, ...wanted] = part.dataset.when.split("=");
    part.hidden = part.disabled = wanted.length ? chosen.get(name) !== wanted.join("=") : !chosen.get(name);
  }
  // At a scoring: the card's own words, and no `met` without the credits that it needs.
  for (const verdict of form.querySelectorAll(".verdict")) {
    const card = verdict.querySelector("select").selectedOptions[0].dataset;
    const met = verdict.querySelector("[name=met]");
    verdict.querySelector("output").value = card.says ?? "";
    met.closest(".field").hidden = "lacks" in card;
    verdict.querySelector(".lacking").hidden = !("lacks" in card);
    if ("lacks" in card) met.checked = false;
  }
}
on("input", "form[data-does]", follow);
on("restored", "form[data-does]", follow);

let searching;
on("input", "[data-find-entries]", (box) => {
  clearTimeout(searching);
  searching = setTimeout(async () => {
    const picker = box.form.querySelector("[data-entries]");
    const query = new URLSearchParams({ kind: "entry", limit: 20, q: box.value });
    const { items } = box.value.trim() ? await send("GET", `/api/v1/register?${query}`).catch(() => ({ items: [] })) : { items: [] };
    if (query.get("q") !== box.value) return;
    picker.querySelector("optgroup")?.remove();
    if (!items.length) return;
    picker.append(element("optgroup", { label: box.value }, ...items.map((hit) => new Option(hit.title, hit.id))));
    picker.value = items[0].id;
    save(box.form);
  }, 250);
});
on("restored", "form:has([data-find-entries])", (form) => {
  const box = form.querySelector("[data-find-entries]");
  if (box.value && !form.querySelector("[data-entries]").value) box.dispatchEvent(new Event("input", { bubbles: true }));
});

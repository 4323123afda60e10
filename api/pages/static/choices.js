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

// An element's name and its chip go together, whichever comes first.
const folded = (text) => ` ${text.normalize().toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
on("input", "[data-mentions]", (sentence) => {
  for (const chip of sentence.form.querySelectorAll('[name="mentions[]"]')) {
    const named = folded(sentence.value).includes(folded(chip.value));
    if (named !== (chip.dataset.named === "true")) chip.checked = named;
    chip.dataset.named = named;
  }
  save(sentence.form);
});

let searching;
on("input", "[data-find-entries]", (box) => {
  clearTimeout(searching);
  searching = setTimeout(async () => {
    const picker = box.form.querySelector("[data-entries]");
    const query = new URLSearchParams({ kind: "entry", limit: 20, q: box.value });
    const { items } = box.value.trim() ? await send("GET", `/api/v1/register?${query}`).catch(() => ({ items: [] })) : { items: [] };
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

// A Lost Story of the table's own does not bring in the elements of the card that it replaces.
on("input", "[data-story]", (story) => {
  for (const name of story.form.querySelectorAll('[name="elements[].name"]')) {
    const printed = name.defaultValue;
    if (printed && name.value === printed && !folded(story.value).includes(folded(printed))) name.value = "";
  }
  save(story.form);
});

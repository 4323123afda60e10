// Choosing people by name. Somebody whom the archive knows is offered, and never assumed.

import { _, send } from "./api.js";
import { element, on, remembered } from "./dom.js";
import { keyOf } from "./drafts.js";
import { asksFirst } from "./forms.js";
import { ask, bearersOf, described, whoIs } from "./questions.js";

const BOX = "[data-picks] > input";
let searching;

function tick(picker, value) {
  const chips = picker.querySelector(".chips");
  const there = [...chips.querySelectorAll("input")].find((each) => each.value === value);
  const input = there ?? element("input", { type: "checkbox", name: picker.dataset.picks, value });
  input.checked = true;
  if (!there) chips.append(element("label", { className: "chip" }, input, element("span", {}, remembered.get(`name ${value}`))));
}

function pick(box, value, name) {
  remembered.set(`name ${value}`, name);
  tick(box.parentElement, value);
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

async function offer(box) {
  const typed = box.value.trim(), query = new URLSearchParams({ like: typed, limit: 8 });
  const { items } = await send("GET", `/api/v1/people?${query}`).catch(() => ({ items: [] }));
  if (typed !== box.value.trim()) return;
  const button = (value, name, ...label) => element("button", { type: "button", className: "small", onclick: () => pick(box, value, name) }, ...label);
  box.parentElement.querySelector("[data-offers]").replaceChildren(
    ...items.map((each) => button(each.id, each.name, described(each))),
    button(typed, typed, _("{typed}: a new person", { typed })),
  );
}

on("input", BOX, (box) => {
  clearTimeout(searching);
  box.parentElement.querySelector("[data-offers]").replaceChildren();
  if (box.value.trim()) searching = setTimeout(offer, 200, box);
});

on("keydown", BOX, (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  box.parentElement.querySelector("[data-offers] button")?.focus();
});

async function namesIn(typed) {
  const names = typed.split(/[,;&+/]| (?:e|ed|and) /).map((each) => each.trim()).filter(Boolean);
  // As in “n/a”, or in a name that the archive has just so.
  if (names.length < 2 || names.every((each) => each.length < 2) || (await bearersOf(typed)).some((each) => each.name === typed)) return [typed];
  return ask(_("One person, or several?"), _("Each person has a consent of their own."),
    [[_("{count} people: {names}", { count: names.length, names: names.join(" · ") }), names], [_("One person: {name}", { name: typed }), [typed]]]);
}

/** The new person's name in each box, which is not asked about when a refused form is sent again. */
const strangers = new WeakMap();
on("reset", "form", (form) => form.querySelectorAll(BOX).forEach((box) => strangers.delete(box)));

// A name that was typed, with none of the offers tapped.
asksFirst(async (form) => {
  for (const box of [...form.querySelectorAll(BOX)].filter((each) => each.value.trim() && each.value !== strangers.get(each))) {
    const names = await namesIn(box.value.trim()), people = [];
    if (!names) return false;
    for (const name of names) {
      people.push(await whoIs(name));
      if (!people.at(-1)) return false;
    }
    if (people.length > 1 || people[0].id) for (const { id, name } of people) pick(box, id ?? name, name);
    else strangers.set(box, box.value);
  }
  return true;
});

// A draft knows who was ticked, but the page as it is served has no chip for them.
on("restored", "form:has([data-picks])", (form) => {
  for (const picker of form.querySelectorAll("[data-picks]")) {
    const start = `${picker.dataset.picks}=`;
    for (const [key, ticked] of Object.entries(remembered.get(keyOf(form))?.values ?? {})) {
      if (ticked && key.startsWith(start)) tick(picker, key.slice(start.length, key.lastIndexOf(" ")));
    }
  }
});

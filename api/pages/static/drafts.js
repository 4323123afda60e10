// What is typed into a form outlives a reload and a refresh, until the form is sent.

import { on, remembered } from "./dom.js";

const FORMS = "form[data-api], form[data-does]";
export const PREFIX = `draft ${location.pathname} `;
export const keyOf = (form) => PREFIX + (form.dataset.draft ?? (form.getAttribute("id") || form.dataset.api));

const isChoice = (input) => input.type === "checkbox" || input.type === "radio";

/** Each field with a name of its own. Passwords and those marked `data-forget` are never kept. */
function* fields(form) {
  const seen = new Map();
  for (const input of form.querySelectorAll("input, select, textarea")) {
    if (["password", "file", "hidden"].includes(input.type) || "forget" in input.dataset) continue;
    const name = isChoice(input) ? `${input.name}=${input.value}` : input.name;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    yield [`${name} ${seen.get(name)}`, input];
  }
}

export function isChanged(input) {
  if (isChoice(input)) return input.checked !== input.defaultChecked;
  if (!input.options) return input.value !== input.defaultValue.replace(/\r\n?/g, "\n");
  return input.selectedIndex !== Math.max(0, [...input.options].findIndex((option) => option.defaultSelected));
}

export function save(form) {
  const changed = [...fields(form)].filter(([, input]) => isChanged(input));
  const values = Object.fromEntries(changed.map(([name, input]) => [name, isChoice(input) ? input.checked : input.value]));
  const text = changed.filter(([, input]) => ["text", "textarea"].includes(input.type) && input.dataset.as !== "number").map(([, input]) => input.value);
  remembered.set(keyOf(form), changed.length ? { values, text: text.join("\n").trim(), seen: seenOf(form) } : null);
}

/** The form's `data-seen` when its draft was begun: the version, or the words, that the draft is to replace. */
export const seenOf = (form) => remembered.get(keyOf(form))?.seen ?? form.dataset.seen;

/** Once the reader has been shown what the archive has now. Gives the form as the page now has it, if it does. */
export function seeAnew(form) {
  const draft = remembered.get(keyOf(form)), shown = [...document.querySelectorAll(FORMS)].find((each) => keyOf(each) === keyOf(form));
  if (draft && shown) remembered.set(keyOf(form), { ...draft, seen: shown.dataset.seen });
  return shown;
}

export function restore(root = document) {
  for (const form of root.querySelectorAll(FORMS)) {
    const values = remembered.get(keyOf(form))?.values ?? {};
    for (const [name, input] of fields(form)) {
      if (!(name in values) || input.disabled) continue;
      const property = isChoice(input) ? "checked" : "value";
      if (input[property] !== values[name]) input[property] = values[name];
      for (let fold = input.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    }
    form.dispatchEvent(new Event("restored", { bubbles: true }));
  }
}

export function forget(key) {
  remembered.set(key, null);
  for (const form of document.querySelectorAll(FORMS)) {
    if (keyOf(form) !== key) continue;
    form.reset();
    form.dispatchEvent(new Event("restored", { bubbles: true }));
  }
}

on("input", FORMS, save);

// The editor's unsaved changes, which outlive their tab. They hold told words, so they go at signing out, and when old.

import { _ } from "./api.js";
import { on } from "./dom.js";

export const PREFIX = "transcript ";
const DAYS = 14;

/** Each as {name, at, ...}, the newest first. */
export function leftUnder(prefix) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    return names.map((name) => ({ ...JSON.parse(localStorage.getItem(name)), name })).sort((one, other) => other.at - one.at);
  } catch {
    return [];
  }
}

export function drop(left) {
  for (const { name } of left) localStorage.removeItem(name);
}

drop(leftUnder(PREFIX).filter(({ at }) => at < Date.now() - DAYS * 86_400_000));

on("submit", "form[data-forgets]", (form, event) => {
  const left = leftUnder(PREFIX);
  if (left.length && !confirm(_("This browser holds changes to a transcript that are not saved yet. Opening its editor saves them. Sign out all the same, and lose them?"))) return event.preventDefault();
  drop(left);
  sessionStorage.clear();
  document.dispatchEvent(new Event("signed-out"));
});

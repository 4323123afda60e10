// Making elements, and telling the reader something.

import { _ } from "./api.js";

/** Strings among `children` become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Calls `handler(target, event)` for events inside whatever matches, now or after a refresh. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handler(target, event);
  });
}

/** A message that fades, or with `stays` one that waits to be closed. */
export function toast(message, stays = false) {
  const note = element("p", {}, message);
  if (stays) note.append(element("button", { className: "small", onclick: () => note.remove() }, _("Close")));
  else setTimeout(() => note.remove(), 5000);
  document.getElementById("toast").append(note);
}

/** What this tab remembers across reloads. It goes when the tab is closed or its reader signs out. */
export const remembered = {
  get: (key) => JSON.parse(sessionStorage.getItem(key)),
  set: (key, value) => (value == null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, JSON.stringify(value))),
  keys: (prefix) => Object.keys(sessionStorage).filter((key) => key.startsWith(prefix)),
};

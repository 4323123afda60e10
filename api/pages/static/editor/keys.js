// Keys and buttons. The page lists each command's keys on its button, as `data-keys="Mod+K Escape"`.
// Mod is ⌘ on a Mac and Ctrl elsewhere. No key has Alt in it: Option and AltGr, which Windows gives as Ctrl+Alt, type letters.

import { _ } from "../api.js";
import { element, on } from "../dom.js";
import { caret, current, isOnEdgeLine } from "./rows.js";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const NAMES = { Mod: IS_MAC ? "⌘" : "Ctrl", Shift: _("Shift"), Enter: _("Enter"), Escape: "Esc", Backspace: "⌫", Delete: _("Del"), ArrowUp: "↑", ArrowDown: "↓" };
const isEmptyAt = (offset) => caret().field === "text" && caret().from === offset && caret().to === offset;

/** These keys are commands only in a cue's field, where they would have nothing else to do. */
const IN_A_CUE = {
  Enter: () => true,
  "Shift+Enter": () => true,
  Backspace: (event) => !event.repeat && isEmptyAt(0),
  Delete: (event) => !event.repeat && isEmptyAt(current().text?.length),
  ArrowUp: () => isOnEdgeLine(-1),
  ArrowDown: () => isOnEdgeLine(1),
};

export const keyLabel = (chord) => chord.split("+").map((part) => NAMES[part] ?? part).join("+");

/** A letter is the one on its key; a digit goes by its place, since some layouts need Shift for it. */
function chordOf(event) {
  const digit = /^Digit(\d)$/.exec(event.code)?.[1], latin = /^[ -~]+$/.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
  const key = digit ?? (latin?.length === 1 ? latin.toUpperCase() : latin), isMod = IS_MAC ? event.metaKey : event.ctrlKey;
  if (event.altKey || event.getModifierState("AltGraph") || (IS_MAC ? event.ctrlKey : event.metaKey)) return null;
  return [isMod && "Mod", event.shiftKey && "Shift", key].filter(Boolean).join("+");
}

export function bind(commands) {
  const bound = new Map();
  for (const holder of document.querySelectorAll("[data-keys]")) {
    const chords = holder.dataset.keys.split(" ").filter(Boolean), { command } = holder.dataset;
    for (const chord of command ? chords : []) bound.set(chord, command);
    holder.append(...chords.slice(0, command ? 1 : undefined).map((chord) => element("kbd", { ariaHidden: command ? "true" : null }, keyLabel(chord))));
    if (command && chords.length) holder.setAttribute("aria-keyshortcuts", chords.join(" ").replaceAll("Mod", IS_MAC ? "Meta" : "Control"));
  }

  document.addEventListener("keydown", (event) => {
    // Safari ends a composition before it tells of the key that ended it.
    if (event.defaultPrevented || event.isComposing || event.keyCode === 229 || !event.key || document.querySelector("dialog[open]")) return;
    const chord = chordOf(event), number = /^Mod\+([1-9])$/.exec(chord)?.[1], name = number ? "speaker" : bound.get(chord);
    if (!name || (chord in IN_A_CUE && !(event.target.matches("#cues textarea") && IN_A_CUE[chord](event)))) return;
    if (["undo", "redo"].includes(name) && event.target.matches("input[type=text]")) return;
    event.preventDefault();
    if (!event.repeat || name !== "play") commands[name](Number(number));
  });

  on("click", "[data-command]", ({ dataset }) => commands[dataset.command](Number(dataset.number)));
  // The caret, and a phone's keyboard, stay where they are.
  on("mousedown", "[data-command], #cues .time", (button, event) => event.preventDefault());
}

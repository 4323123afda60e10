// An undone move's words go back into its form: on the screen that typed them, and else on the one that undid it.

import { newKey } from "./api.js";
import { remembered } from "./dom.js";
import { forget, keyOf, restore, save } from "./drafts.js";

const SENT = `sent ${location.pathname} `;

/** `typed` is the draft of the form that made the move. */
export const noteSent = (move, draft, typed) => remembered.set(SENT + move, { draft, typed });

/** Call it before undoing the last move: afterwards the archive gives its words to archivists alone. */
export function noteLast() {
  const last = JSON.parse(document.getElementById("undo").dataset.last || "null");
  if (last && !remembered.get(SENT + last.move)) remembered.set(SENT + last.move, last);
}

/** What the form holds meanwhile makes way, and is shown as unsent. */
function clear(draft) {
  remembered.set(`${draft} ${newKey()}`, remembered.get(draft));
  forget(draft);
}

/** Fills in the form that would make this move of a record. */
function fillIn(body) {
  const fits = ({ elements: { move, player } }) => move?.value === body.move && (player?.type !== "hidden" || player.value === body.player);
  const form = [...document.querySelectorAll('form[data-does="move"]')].find(fits), seen = new Map();
  if (!form) return null;
  clear(keyOf(form));
  for (const input of form.querySelectorAll("input[name]:not([type=hidden]), select[name], textarea[name]")) {
    const [field, inner] = input.name.replace("[]", "").split("."), nth = seen.get(input.name) ?? 0, given = body[field];
    seen.set(input.name, nth + 1);
    if (["radio", "checkbox"].includes(input.type)) input.checked = [given ?? ""].flat().includes(input.hasAttribute("value") ? input.value : true);
    else {
      const item = Array.isArray(given) ? given[nth] : given, value = inner ? item?.[inner] : item;
      if (typeof value === "string" || input.name.includes("[]")) input.value = typeof value === "string" ? value : "";
    }
  }
  save(form);
  // Another screen may hold the same words and make the move, and then nothing is lost here.
  remembered.set(keyOf(form), { ...remembered.get(keyOf(form)), text: "" });
  return keyOf(form);
}

export function giveBack() {
  const undone = document.getElementById("standing").dataset.undone.split(" ").filter((move) => remembered.get(SENT + move));
  for (const move of undone.reverse()) {
    const { draft, typed, body, heard } = remembered.get(SENT + move);
    remembered.set(SENT + move, null);
    if (typed) (clear(draft), remembered.set(draft, typed));
    const filled = body && fillIn(body);
    if (filled && heard) document.dispatchEvent(new CustomEvent("lent", { detail: { draft: filled, move: Number(move) } }));
  }
  if (undone.length) restore();
}

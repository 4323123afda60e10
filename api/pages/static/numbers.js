// Whole numbers, as people type them. A browser's own number field takes “2.000” for 2, and drops what it cannot read.

import { _, locales } from "./api.js";
import { on } from "./dom.js";

const GROUPED = /^[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*$/;
const decimalMark = (1.5).toLocaleString(locales).replace(/\p{N}/gu, "");

/** NaN for all else, and for `2,000` where a comma also marks decimals. */
export function wholeOf(typed) {
  const digits = typed.trim().replace(/^[-−]/, ""), grouped = digits.match(GROUPED);
  const isWhole = grouped ? grouped[1] !== decimalMark : /^\d+$/.test(digits);
  const number = isWhole ? Number(digits.replace(/\D/g, "")) * (digits === typed.trim() ? 1 : -1) : NaN;
  return Number.isSafeInteger(number) ? number : NaN;
}

export const isNumberField = (input) => input.role === "spinbutton";
const boundsOf = (input) => [Number(input.ariaValueMin ?? -Infinity), Number(input.ariaValueMax ?? Infinity)];

/** Why what was typed will not do, if it will not. */
export function numberFault(input) {
  const typed = input.value.trim(), number = wholeOf(typed), [min, max] = boundsOf(input);
  if (!typed || (min <= number && number <= max)) return null;
  if (Number.isNaN(number)) {
    if (!/^\d+$/.test(typed)) return _("“{typed}” is not clearly a whole number. Type digits only, with no point or comma.", { typed });
    if (max === Infinity) return _("This number is too large.");
  }
  if (max === Infinity) return _("This number must be at least {min}.", { min });
  return min === -Infinity ? _("This number must be at most {max}.", { max }) : _("This value will not do. It runs from {min} to {max}.", { min, max });
}

on("keydown", "input[role=spinbutton]", (input, event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key], now = wholeOf(input.value.trim() || "0"), [min, max] = boundsOf(input);
  if (!step || input.readOnly || Number.isNaN(now)) return;
  event.preventDefault();
  input.value = Math.min(max, Math.max(min, now + step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

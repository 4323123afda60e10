// Buttons that print the page, or copy what `data-copies` points to.

import { _ } from "./api.js";
import { on } from "./dom.js";

on("click", "[data-prints]", () => print());

on("click", "[data-copies]", (button) => {
  const source = document.querySelector(button.dataset.copies);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // `navigator.clipboard` is missing over plain HTTP. If this fails too, the text is at least selected.
  if (!document.execCommand("copy")) return;
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = _("Copied ✓");
  setTimeout(() => (button.textContent = label), 3000);
});

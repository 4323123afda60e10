// Buttons that print or share the page, or copy what `data-copies` points to.

import { _ } from "./api.js";
import { element, on, toast } from "./dom.js";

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

on("click", "[data-shares]", async () => {
  const url = location.href;
  if (navigator.share) return navigator.share({ title: document.title, url }).catch(() => {});
  const source = document.body.appendChild(element("input", { value: url, className: "unseen", readOnly: true }));
  const focused = document.activeElement;
  source.select();
  const copied = document.execCommand("copy");
  source.remove();
  focused.focus();
  toast(copied ? _("The address has been copied.") : url, !copied);
});

for (const button of document.querySelectorAll("[data-shares][hidden], [data-prints][hidden]")) button.hidden = false;

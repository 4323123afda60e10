// The page of automatic backups: it shows the recovery sheet once, and follows a backup that is under way.

import { pause } from "./api.js";
import { element, on } from "./dom.js";
import { refresh } from "./regions.js";

const part = (id) => document.getElementById(id);

function showSheet({ recovery_key: key = "", number = "" }) {
  const groups = key ? [key.slice(0, 16), ...key.slice(16).match(/.{1,5}/g)] : [];
  part("recovery-key").replaceChildren(...groups.flatMap((group) => [element("span", {}, group), " "]));
  part("key-number").textContent = number;
  part("sheet").hidden = !key;
  part("settings").hidden = Boolean(key);
  for (const form of document.querySelectorAll("#key form")) form.reset();
  (key ? part("sheet") : document.querySelector("#proof textarea"))?.focus();
}

on("answered", "#new-key", (form, { detail }) => showSheet(detail));
on("click", "#kept", () => showSheet({}));
on("answered", "#proof", (form) => form.reset());

(async () => {
  for (;;) {
    await pause(1500);
    // A refresh that meets an ended session leaves the page, and would take the sheet along.
    if (!document.hidden && !part("settings").hidden && document.querySelector("#folders li")) await refresh().catch(() => {});
  }
})();

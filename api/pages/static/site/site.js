// What the server does for a live page, and a page of a static site must do for itself.

import { _ } from "./api.js";
import { element } from "../dom.js";
import { allowSeeking } from "./seeking.js";

export const root = new URL("..", document.currentScript.src);
export const isOnStick = location.protocol === "file:";

/** For scripts that make links: from the live address of a page of ids, or of a preview. */
globalThis.siteAddress = (live) => {
  const { pathname, search, hash, searchParams } = new URL(live, "http://live"), file = pathname.match(/^\/api\/v1\/recordings\/(.+)\/copy$/);
  return new URL(file ? `media/${file[1]}/${searchParams.get("part") ?? "copy"}.jpg` : `.${pathname}/index.html${search}${hash}`, root).href;
};

function startAsAsked() {
  const sound = document.getElementById("sound");
  const second = Number(new URLSearchParams(location.search).get("t") ?? document.getElementById(location.hash.slice(1))?.dataset.start);
  if (!(second >= 0)) return;
  for (const line of document.querySelectorAll("li[data-start]")) line.ariaCurrent = line.dataset.start <= second && second < line.dataset.end ? "true" : null;
  if (sound) sound.currentTime = second;
}

const moved = document.getElementById("moved");
if (moved) location.replace(moved.href + location.search + location.hash);
if (isOnStick) {
  for (const form of document.querySelectorAll('form[role="search"]')) {
    for (const control of form.elements) control.disabled = true;
    form.after(element("p", { className: "notice screen-only on-stick" }, _("You have opened this site from a disk or a stick. Everything works but the search, which needs it to be on the web.")));
  }
}
allowSeeking().then(startAsAsked);
document.addEventListener("refreshed", allowSeeking);

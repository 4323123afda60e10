// Brings the page up to date from the server, replacing only the regions that changed there.
// A region is an element with `data-region` and an id; a page with none is one region.

import { restore } from "./drafts.js";

const regionsOf = (page) => {
  const marked = [...page.querySelectorAll("[data-region]")];
  return marked.length ? marked : [page.querySelector("main")];
};
const served = new Map(regionsOf(document).map((region) => [region.id, region.outerHTML]));
const wasOpen = new WeakMap();
const noteFolds = (root) => root.querySelectorAll("details").forEach((fold) => wasOpen.set(fold, fold.open));
noteFolds(document);
let asked = 0;
let shown = 0;

/** Resolves once the page shows what the server had when this was called, or something later.
 * If the answer is another kind of page, such as a refusal, the browser goes to `instead`. */
export async function refresh(url = location.href, instead = url) {
  const turn = ++asked;
  const response = await fetch(url, { headers: { Accept: "text/html", ...(document.querySelector('meta[name="live"]') && { "Custode-Refresh": "1" }) } });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn < shown) return;
  shown = turn;
  if (!response.ok || !regionsOf(page).every((region) => served.has(region.id))) return (new URL(instead, location).href === location.href ? location.reload() : location.assign(instead));
  for (const region of regionsOf(page)) {
    if (served.get(region.id) === region.outerHTML) continue;
    served.set(region.id, region.outerHTML);
    replace(document.getElementById(region.id), region);
  }
  document.dispatchEvent(new Event("refreshed"));
}

/** Keeps what the reader had opened, typed and focused. */
function replace(old, fresh) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  // A fold that another of its name closed was not closed by the reader.
  const toggled = [...old.querySelectorAll("details[id]")].filter((fold) => fold.open !== wasOpen.get(fold) && (fold.open || !fold.name));
  noteFolds(fresh);
  // The region itself stays, so that a screen reader announces what changes in a live one.
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const before = [...old.childNodes];
  old.replaceChildren(...fresh.childNodes);
  for (const { id, open } of toggled) document.getElementById(id)?.toggleAttribute("open", open);
  restore(old);
  if (focused) refocus(focused, old);
  old.dispatchEvent(new CustomEvent("replaced", { bubbles: true, detail: before }));
}

function refocus(was, region) {
  const formOf = (input) => input.form?.dataset.draft ?? input.form?.getAttribute("id");
  const isTyped = (input) => input.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const same = (each) =>
    was.id ? each.id === was.id : was.name && each.name === was.name && formOf(each) === formOf(was) && (isTyped(was) || each.value === was.value);
  const twin = [...region.querySelectorAll(was.tagName)].find(same);
  if (!twin) region.tabIndex = -1;
  (twin ?? region).focus({ preventScroll: true });
  if (twin && was.selectionStart != null) twin.setSelectionRange(was.selectionStart, was.selectionEnd);
}

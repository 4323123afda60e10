// Fetches the filters of a search with many hits, so that the results need not wait until all are counted.

import { _ } from "./api.js";
import { element } from "./dom.js";

const box = document.querySelector("[data-counted-at]");
const waiting = element("p", { className: "meta", role: "status" }, _("Counting the results…"), element("progress", { ariaLabel: _("Filters") }));
box.append(waiting);

const answer = await fetch(box.dataset.countedAt).catch(() => null);
const page = answer?.ok ? await answer.text().catch(() => "") : "";
const counted = new DOMParser().parseFromString(page, "text/html").getElementById("choices");
if (counted) box.replaceWith(counted);
else waiting.remove();

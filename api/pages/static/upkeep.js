// The upkeep page: a verification's verdict, and a backup's download.

import { _, pause } from "./api.js";
import { element, on } from "./dom.js";
import { refresh } from "./regions.js";

const PAGES = {
  game: ["/games", _("the evening")],
  entry: ["/register", _("the entry")],
  recording: ["/recordings", _("the recording")],
  person: ["/people", _("the person")],
};

function told({ what, where }) {
  const places = where.map((place) => place.split(" ")).filter(([kind]) => kind in PAGES);
  return element("li", {}, what, ...places.flatMap(([kind, id]) => [" ", element("a", { href: `${PAGES[kind][0]}/${id}` }, PAGES[kind][1])]));
}

const verdict = (...parts) => document.getElementById("verdict").replaceChildren(...parts);
on("submit", "#verify", () => verdict());
on("answered", "#verify", (form, { detail: { ok, faults, only_the_seal } }) => {
  if (ok) return verdict(element("p", { className: "notice well" }, _("All is in its place: nothing is missing and nothing was changed.")));
  if (only_the_seal) {
    const doubt = _("The archive is sound in itself, but this seal does not fit it. Check each character of the seal. If it is copied right and is this archive’s, the past has been changed: throw no backup away.");
    return verdict(element("p", { className: "notice" }, doubt));
  }
  const advice = _("Something is wrong. Throw no backup away, and show this list to whoever helps you with the computer.");
  const more = faults.length > 50 ? [element("li", {}, `… (${faults.length})`)] : [];
  verdict(element("div", { className: "notice grave" }, element("p", {}, advice), element("ul", {}, ...faults.slice(0, 50).map(told), ...more)));
});

// A page is not told when its download ends, so it asks the archive, ever less often.
on("answered", "#take-backup", async (form, { detail: { token } }) => {
  const last = () => document.getElementById("backed-up").dataset.at, before = last();
  location.assign(`/api/v1/backups/${token}`);
  for (let wait = 500; wait < 300_000 && last() === before; wait *= 1.3) {
    await pause(wait);
    await refresh().catch(() => {});
  }
});

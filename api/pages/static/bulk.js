// Shows what a change of many things would do, and then makes exactly that change.

import { Problem, _, locales, send } from "./api.js";
import { element, on } from "./dom.js";
import { forget, keyOf } from "./drafts.js";
import { does } from "./forms.js";
import { picks, spend } from "./ticks.js";

const API = "/api/v1/bulk-changes";
const [wish, preview, confirmation, done] = ["wish", "preview", "confirm", "done"].map((id) => document.getElementById(id));
const levels = Object.fromEntries([...wish.elements.level.options].map((option) => [option.value, option.text]));
const fields = { level: _("Level"), tag: _("Tag"), place: _("Place") };
const counted = (rows) => ({ n: rows.length.toLocaleString(locales) });
let asked, fingerprint;

function change({ field, before, after }) {
  const said = (value) => (field === "level" ? levels[value] : value);
  return element("p", {}, `${fields[field]}: `, ...(before ? [element("del", {}, said(before)), " → "] : []), element("ins", {}, said(after)));
}

function line(row) {
  const held = row.seen_by && row.seen_by !== asked.level ? [_("A consent or a withdrawal keeps it at: {level}.", { level: levels[row.seen_by] })] : [];
  const reasons = new Set(row.cannot.map(({ why }) => why));
  const refused = [...reasons].map((why) => `${row.cannot.filter((each) => each.why === why).map(({ field }) => fields[field]).join(", ")}: ${why}`);
  return element("li", {}, element("a", { href: row.path, target: "_blank" }, row.title), ...row.changes.map(change),
    ...[...held, ...row.notes].map((note) => element("p", { className: "hint" }, note)),
    ...refused.map((why) => element("p", { className: "cannot" }, why)));
}

function group(id, heading, rows, open) {
  if (!rows.length) return "";
  return element("details", { id, className: "card", open }, element("summary", {}, heading), element("ul", { className: "plain ruled" }, ...rows.map(line)));
}

function show({ rows, missing, warnings, changed }) {
  const opened = rows.filter((row) => row.opens), others = rows.filter((row) => row.changes.length && !row.opens);
  const refused = rows.filter((row) => !row.changes.length && row.cannot.length), same = rows.filter((row) => !row.changes.length && !row.cannot.length);
  const notices = [...warnings, ...(missing.length ? [_("No longer in the Register: {n}", counted(missing))] : []), ...(changed ? [] : [_("Nothing would change.")])];
  document.getElementById("report").replaceChildren(
    ...notices.map((text) => element("p", { className: "notice" }, text)),
    group("opened", _("Will be opened to more readers: {n}", counted(opened)), opened, true),
    group("changed", _("Will change: {n}", counted(others)), others, true),
    group("refused", _("Cannot change: {n}", counted(refused)), refused, refused.length <= 20 || !changed),
    group("same", _("Are so already: {n}", counted(same)), same, same.some((row) => row.notes.length)),
  );
  confirmation.hidden = !changed;
  confirmation.querySelector(".error")?.remove();
  preview.hidden = false;
  preview.focus();
}

does("preview", async (form, body) => {
  if (!(body.level || body.tag || body.place)) throw new Problem(_("Choose a level, or type a tag or a place."));
  if (picks().items?.length === 0 && !picks().search) throw new Problem(_("Nothing was picked. Tick some results, or take a whole search."));
  asked = { ...body, ...picks() };
  const mine = asked, report = await send("POST", `${API}?dry_run=true`, asked);
  if (mine !== asked) return;
  fingerprint = report.fingerprint;
  show(report);
});

does("confirm", async () => {
  const { changed } = await send("POST", `${API}?shown=${fingerprint}`, asked);
  spend();
  forget(keyOf(wish));
  wish.hidden = preview.hidden = document.getElementById("picked").hidden = true;
  done.hidden = false;
  done.querySelector("[role=status]").textContent = _("Done. Changed: {n}.", { n: changed.toLocaleString(locales) });
  done.focus();
});

// A preview is only of what the form said when it was asked for.
on("input", "#wish", () => ((preview.hidden = true), (asked = null)));

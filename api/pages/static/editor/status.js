// Says whether all is saved, asks for a choice where there is a clash, and offers to hide corrected words.

import { _ } from "../api.js";
import { element, on, toast } from "../dom.js";
import { clock } from "../times.js";
import { wishes } from "./batches.js";
import { giveUp, keepMine, mine, recordOf, unsaved, waiting } from "./ledger.js";
import { sound } from "./player.js";
import { current, paintAll } from "./rows.js";
import { saveNow, saving } from "./saving.js";
import { nameOf } from "./speakers.js";
import { transcript } from "./transcript.js";

const [state, trouble, clashes, dialog, offer, progress] = ["state", "trouble", "clashes", "choices", "offer", "checked"].map((id) => document.getElementById(id));
let shownChoices = "";

/** A screen reader would repeat a text that is set again. */
function say(where, text) {
  if (where.textContent !== text) where.textContent = text;
}

function troubleText() {
  if (saving.trouble === "refused") return saving.message;
  if (saving.trouble === "signed-out") return _("You are signed out. Sign in again with the same account, and your changes will be saved.");
  const cause = saving.message || _("The archive does not answer.");
  return `${cause} ${saving.isKept ? _("Go on working, and keep this tab open: your changes will be saved as soon as they can be.") : _("Do not reload this page: the browser has no room for your changes.")}`;
}

function wording(title, cues) {
  const line = (cue) => {
    const facts = [cue.timed && `${clock(cue.start / 1000)}–${clock(cue.end / 1000)}`, nameOf(cue.speaker), cue.state !== "checked" && _("Unchecked")];
    return [element("p", { className: "meta" }, facts.filter(Boolean).join(" · ")), element("p", { className: "told" }, cue.text ?? "", element("i", {}, cue.translation && `\n${cue.translation}`))];
  };
  const lines = cues.filter(Boolean).flatMap(line);
  return element("div", {}, element("h3", {}, title), ...(lines.length ? lines : [element("p", { className: "withheld" }, _("No such passage"))]));
}

function choice(family) {
  const records = family.map(recordOf), isClash = records.some((record) => record.theirs);
  const why = records.find((record) => record.hold)?.hold.message ?? _("Somebody else changed this passage while you did.");
  const button = (label, choose) => element("button", { onclick: () => (choose(), saveNow()) }, label);
  return element("li", {}, element("p", {}, why),
    element("div", { className: "pair" }, wording(_("Your wording"), family.map(mine)), wording(_("In the archive"), records.map((record) => (record.theirs ? record.theirs.cue : record.saved)))),
    element("p", { className: "row" }, button(_("Keep mine"), () => keepMine(family)), button(isClash ? _("Take theirs") : _("Give mine up"), () => giveUp(family, "person"))));
}

function showChoices(families) {
  const now = dialog.open ? JSON.stringify(families.map((family) => family.map((id) => [id, recordOf(id).theirs?.rev, recordOf(id).saved?.text]))) : "";
  if (now === shownChoices) return;
  shownChoices = now;
  dialog.querySelector("ol").replaceChildren(...(dialog.open ? families.map(choice) : []));
  if (!families.length) dialog.close();
  else if (dialog.open) dialog.querySelector("h2").focus();
}

function show() {
  const families = waiting(), isBehind = Boolean(saving.batch) || unsaved().length > 0;
  state.dataset.state = !isBehind ? "saved" : saving.trouble || families.length ? "stuck" : "saving";
  say(state, { saved: _("All saved"), saving: _("Saving…"), stuck: _("Not saved yet") }[state.dataset.state]);
  trouble.hidden = !saving.trouble;
  say(trouble.querySelector("span"), saving.trouble ? troubleText() : "");
  trouble.querySelector("a").hidden = saving.trouble !== "signed-out";
  clashes.hidden = !families.length;
  say(clashes.querySelector("span"), _("Changes that clash, or wait for your choice: {count}.", { count: families.length }));
  offer.hidden = !saving.corrected.size;
  const worded = transcript.cues.filter((cue) => cue.text), checked = worded.filter((cue) => cue.state === "checked");
  say(progress, checked.length < worded.length ? _("{count} of {all} checked", { count: checked.length, all: worded.length }) : "");
  document.getElementById("machine").hidden = checked.length === worded.length;
  document.getElementById("first-steps").hidden = worded.length > 2 || (!transcript.cues.length && Boolean(saving.trouble));
  if (saving.trouble === "refused") sound.pause();
  showChoices(families);
  paintAll();
}

function hideEarlier(ids) {
  for (const id of ids) wishes.hiding.add(id), saving.corrected.delete(id);
  show();
  saveNow();
}

export const statusCommands = {
  save: saveNow,
  "hide-earlier": () => current() && hideEarlier([current().id]),
  "hide-corrected": () => hideEarlier([...saving.corrected]),
  "leave-corrected": () => (saving.corrected.clear(), show()),
  choose: () => (dialog.showModal(), show()),
};

on("click", "[data-closes]", (button) => button.closest("dialog").close());
dialog.addEventListener("close", show);
document.addEventListener("saving", show);
document.addEventListener("hid", () => toast(_("The earlier wordings are now for archivists alone.")));

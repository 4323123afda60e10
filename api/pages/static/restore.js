// The restore of a new archive. The key stays in its field, and goes only into the bodies of two requests.

import { _, locales, pause, send } from "./api.js";
import { element, on } from "./dom.js";
import { does } from "./forms.js";

const PIECE = 2 * 1024 * 1024;
const part = (id) => document.getElementById(id);
const { apiPath, firstPage } = part("progress").dataset;
const order = part("order");
const sent = {};
let lenient = false;
let previewed = null;

const moment = (time) => new Date(time).toLocaleString(locales, { dateStyle: "long", timeStyle: "short" });
const day = (date) => new Date(date).toLocaleDateString(locales, { dateStyle: "long", timeZone: "UTC" });
const count = (number) => number.toLocaleString(locales);

function size(bytes) {
  const [unit, amount] = bytes < 1e9 ? ["megabyte", Math.max(0.1, bytes / 1e6)] : ["gigabyte", bytes / 1e9];
  return amount.toLocaleString(locales, { style: "unit", unit, maximumFractionDigits: 1 });
}

function showWaiting(what, share = null) {
  const [label, bar] = part("waiting").children;
  part("waiting").hidden = !what;
  label.textContent = what;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

async function upload(what, file) {
  if (!file || sent[what] === file) return;
  sent[what] = null;
  for (let offset = 0, failures = 0; offset < Math.max(1, file.size); ) {
    showWaiting(_("Sending {name}…", { name: file.name }), offset / Math.max(1, file.size));
    try {
      await send("PATCH", `${apiPath}/upload?what=${what}`, file.slice(offset, offset + PIECE), { "Upload-Offset": offset }, AbortSignal.timeout(120_000));
      [offset, failures] = [offset + PIECE, 0];
    } catch (problem) {
      if (!problem.passing || ++failures > 30) throw problem;
      await pause(2000);
    }
  }
  sent[what] = file;
}

function showTrouble(trouble) {
  part("trouble").hidden = !trouble;
  if (!trouble) return;
  part("trouble").firstElementChild.textContent = trouble.message + " " + _("Nothing was restored.");
  Object.assign(part("older"), { hidden: !trouble.older, value: trouble.older });
  Object.assign(part("lenient"), { hidden: !trouble.only_media, value: trouble.snapshot });
  part("trouble").focus();
}

function showSnapshots({ snapshots, snapshot }) {
  if (!snapshots.length) return;
  const label = (each) => (each.whole ? moment(each.made_at) : _("{moment} (incomplete)", { moment: moment(each.made_at) }));
  order.elements.snapshot.replaceChildren(...snapshots.map((each) => element("option", { value: each.name, selected: each.name === snapshot }, label(each))));
  part("snapshots").hidden = false;
}

function showHoldings({ holds, longer }) {
  part("holds").hidden = !holds;
  if (!holds) return;
  const shown = { made_at: moment, known_until: day, size };
  for (const each of document.querySelectorAll("[data-fact]")) each.textContent = (shown[each.dataset.fact] ?? count)(holds[each.dataset.fact]);
  for (const [id, applies] of Object.entries({ listed: holds.listed, unlisted: !holds.listed, longer, lossy: lenient })) part(id).hidden = !applies;
  part("holds").focus();
}

does("preview", async (form, { backup, list, ...typed }) => {
  showTrouble(null);
  showHoldings({});
  try {
    await upload("backup", backup);
    await upload("list", list);
    showWaiting(_("Reading the backup…"));
    const asked = { ...typed, without_lost_media: lenient, with_uploaded_list: Boolean(list) };
    const answer = await send("POST", `${apiPath}/previews`, asked);
    previewed = { ...asked, snapshot: answer.snapshot };
    showSnapshots(answer);
    showTrouble(answer.trouble);
    showHoldings(answer);
  } finally {
    showWaiting("");
  }
});

does("restore", async (form, { trial }) => {
  showProgress(await send("POST", `${apiPath}/restore`, { ...previewed, trial }));
  showHoldings({});
  follow();
});

function showProgress({ stage, share }) {
  const running = ["restoring", "indexing"].includes(stage), bar = part("progress").querySelector("progress");
  part("progress").hidden = !running;
  part("choice").hidden = running;
  part("stage").textContent = stage === "indexing" ? _("Preparing the search…") : _("Restoring…");
  if (stage === "indexing") bar.removeAttribute("value");
  else bar.value = share;
  return running;
}

async function follow() {
  for (; ; await pause(700)) {
    let state;
    try {
      state = await send("GET", `${apiPath}/restore`);
    } catch (problem) {
      if (problem.status === 404) return location.reload();
      part("silent").hidden = false;
      continue;
    }
    part("silent").hidden = true;
    if (state.stage === "restored") return location.assign(firstPage);
    if (showProgress(state)) continue;
    const here = new URLSearchParams(location.search);
    if (state.stage === "none" || !Object.entries(state.source).every(([name, value]) => here.get(name) === value)) return;
    return showTrouble(state.trouble ?? { message: _("The restore was interrupted. You can start it again.") });
  }
}

on("input", "#order", (form, { target }) => {
  showHoldings({});
  if (target.name === "snapshot") return tryAgain(target.value, false);
  // Another key may open other snapshots. One that was offered before the key was typed stays chosen.
  if (target.name === "key" && !part("snapshots").hidden) {
    form.elements.snapshot.replaceChildren();
    part("snapshots").hidden = true;
    lenient = false;
  }
});

/** After a reload the list of snapshots is empty. */
function tryAgain(snapshot, withoutLostMedia) {
  const list = order.elements.snapshot;
  if (![...list.options].some((each) => each.value === snapshot)) list.append(element("option", { value: snapshot }));
  [list.value, lenient] = [snapshot, withoutLostMedia];
  order.requestSubmit();
}

on("click", "#older", (button) => tryAgain(button.value, false));
on("click", "#lenient", (button) => tryAgain(button.value, true));
follow();

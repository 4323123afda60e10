// The inbox's queue: a few files at a time, each of which is in the archive as soon as it has arrived.

import { Problem, _, locales, pause, send, sendFrom } from "./api.js";
import { element, on } from "./dom.js";
import { dropped, picked } from "./dropped_files.js";
import { markOf, remember, uploadOf } from "./upload_memory.js";

const AT_ONCE = 3;
const box = document.getElementById("queue"), drop = document.getElementById("drop");
const part = (name) => box.querySelector(`[data-${name}]`);
/** Each is `{path, file, level, state, sent, row}`. Its state is waiting, sending, cut, stored, known or refused. */
let jobs = [];
const count = (...states) => jobs.filter((job) => states.includes(job.state)).length;
const isBusy = () => count("waiting", "sending", "cut") > 0;

function add(found) {
  if (!isBusy()) jobs = jobs.filter((job) => job.state === "refused");
  const level = document.getElementById("closed")?.checked ? "archivists" : undefined;
  for (const { path, file } of found) {
    const earlier = jobs.find((job) => job.state === "refused" && job.path === path);
    if (earlier) jobs.splice(jobs.indexOf(earlier), 1)[0].row.remove();
    const row = element("li", {}, element("span", { className: "name" }, path), element("progress", { max: 1, value: 0, ariaLabel: path }));
    jobs.push({ path, file, level, state: "waiting", sent: 0, row });
    part("waiting").append(row);
  }
  box.hidden = false;
  part("none").hidden = found.length > 0;
  next();
}

function next() {
  for (const job of jobs.filter((each) => each.state === "waiting").slice(0, AT_ONCE - count("sending", "cut"))) {
    job.state = "sending";
    part("sending").append(job.row);
    deliver(job).then((state) => ((job.state = state), job.row.remove()), (problem) => refuse(job, problem)).then(next);
  }
  show();
}

/** By mark, the last file that set out with it. Its like waits for it, and then finds it stored. */
const underway = new Map();

async function deliver(job) {
  const { file } = job;
  if (!file) throw unreadable();
  if (!file.size) throw new Problem(_("The file is empty. If it is kept in a cloud, download it first."));
  const mark = await markOf(file).catch(() => Promise.reject(unreadable()));
  const turn = Promise.allSettled([underway.get(mark)]).then(() => persist(job, mark));
  underway.set(mark, turn);
  return turn;
}

const unreadable = () => new Problem(_("It cannot be read. If it is on a card or a disk, connect that, and choose it again."));

async function persist(job, mark) {
  for (let clashes = 0; ; ) {
    try {
      return await attempt(job, mark);
    } catch (problem) {
      if (!problem.passing && !(problem.status === 409 && ++clashes < 5)) throw problem;
      // A file that has gone fails just as a cut network does.
      await job.file.slice(0, 1).arrayBuffer().catch(() => Promise.reject(unreadable()));
      job.state = "cut";
      show();
      await pause(1500);
    }
  }
}

/** A connection can die without a word. */
const ask = (method, url, body, seconds = 30) => send(method, url, body, {}, AbortSignal.timeout(Math.round(1000 * seconds)));
const unlessGone = (problem) => (problem.status === 404 ? null : Promise.reject(problem));

async function attempt(job, mark) {
  const { file, level } = job, earlier = uploadOf(mark);
  // The archive copies and checks the whole file before it answers.
  const keep = (upload) => ask("POST", "/api/v1/inbox", { upload, level, file_name: file.name }, 120 + file.size / 2e6);
  let upload = earlier && (await ask("GET", `/api/v1/uploads/${earlier}`).catch(unlessGone));
  if (earlier && !upload && (await keep(earlier).catch(unlessGone))) return arrived(job.sent ? "stored" : "known");
  upload ||= await ask("POST", "/api/v1/uploads", { size: file.size });
  remember(mark, upload.id);
  const progress = (share) => {
    Object.assign(job, { state: "sending", sent: share * file.size });
    job.row.querySelector("progress").value = share;
    show();
  };
  progress(upload.offset / file.size);
  await sendFrom(upload, file, progress);
  try {
    warn(job, (await keep(upload.id)).warnings);
  } catch (problem) {
    if ([413, 422].includes(problem.status)) await ask("DELETE", `/api/v1/uploads/${upload.id}`).catch(() => {});
    throw problem;
  }
  return arrived("stored");
}

function arrived(state) {
  document.dispatchEvent(new Event("arrived"));
  return state;
}

function warn({ path }, warnings) {
  if (!warnings.length) return;
  part("warnings").append(element("li", {}, element("span", { className: "name" }, path), element("p", { className: "meta" }, warnings.join(" ").replaceAll("`", ""))));
  part("warnings").parentElement.hidden = false;
}

function refuse(job, problem) {
  job.state = "refused";
  const again = element("button", { className: "small", onclick: () => add([job]) }, _("Try again"));
  job.row.lastChild.replaceWith(element("p", { className: "error" }, problem.message.replaceAll("`", "")));
  if (![413, 422].includes(problem.status)) job.row.append(again);
  part("refused").append(job.row);
}

function show() {
  const bytes = (each) => jobs.reduce((sum, job) => sum + each(job), 0), size = (job) => job.file?.size ?? 0;
  const number = (value) => value.toLocaleString(locales), bar = part("all");
  bar.value = bytes((job) => (["waiting", "sending", "cut"].includes(job.state) ? job.sent : size(job))) / (bytes(size) || 1);
  bar.hidden = !isBusy();
  part("cut").hidden = !count("cut");
  part("waiting").parentElement.hidden = !count("waiting");
  part("refused").parentElement.hidden = !count("refused");
  const said = [
    jobs.length && _("In the archive: {done} of {all}.", { done: number(count("stored", "known")), all: number(jobs.length) }),
    count("known") && _("Of those, already there: {n}.", { n: number(count("known")) }),
    count("refused") && _("Not taken: {n}.", { n: number(count("refused")) }),
    isBusy() && _("Keep the page open."),
  ].filter(Boolean).join(" ");
  if (part("count").textContent !== said) part("count").textContent = said;
}

on("change", "#drop input[type=file]", (input) => {
  add(picked(input.files));
  input.value = "";
});

// Anywhere on the page: a near miss would else leave it, to show the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    drop.classList.toggle("over", type === "dragover");
    if (type === "drop") dropped(event.dataTransfer).then(add);
  });
}

addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());

// Forms that send files, showing how far they have got.

import { Problem, _, locales, send, upload } from "./api.js";
import { does, sendToApi } from "./forms.js";

/** A file that has arrived is not sent again when its form is. */
const arrived = new WeakMap();
const hold = (event) => event.preventDefault();

function check(file, largest) {
  const most = (largest / 1e6).toLocaleString(locales);
  const message = !file.size ? _("“{name}” is empty.", { name: file.name })
    : file.size > largest ? _("“{name}” is over {most} MB.", { name: file.name, most }) : null;
  if (message) throw new Problem(message, 422, [{ path: ["file"], message }]);
}

/** Uploads each of the form's files, and gives what `then(id, file)` made of the last. */
async function sendFiles(form, then) {
  const input = form.elements.file, box = form.querySelector(".sending"), [bar, status] = box.children;
  const files = [...input.files];
  for (const file of files) check(file, Number(input.dataset.largest ?? Infinity));
  box.hidden = false;
  addEventListener("beforeunload", hold);
  try {
    let answer;
    for (const [index, file] of files.entries()) {
      status.textContent = files.length > 1
        ? _("Uploading “{name}” ({number} of {all}). Keep the page open.", { name: file.name, number: index + 1, all: files.length })
        : _("Uploading “{name}”. Keep the page open.", { name: file.name });
      bar.value = 0;
      if (!arrived.has(file)) arrived.set(file, await upload(file, (share) => (bar.value = share)));
      bar.removeAttribute("value");
      answer = await then(arrived.get(file), file);
    }
    return answer;
  } finally {
    box.hidden = true;
    removeEventListener("beforeunload", hold);
  }
}

does("upload", (form) => sendFiles(form, (id, file) => ({ id, name: [...file.name].slice(-200).join("") })));

/** Has `keep(id, file)` store each of the form's files. One that is refused does not hold back the others. */
async function keepFiles(form, keep) {
  const refusals = [], kept = [], warnings = [];
  const answer = await sendFiles(form, async (id, file) => {
    try {
      const stored = await keep(id, file);
      kept.push(file.name);
      warnings.push(...(stored.warnings ?? []).map((each) => (form.elements.file.files.length > 1 ? `${file.name}: ${each}` : each)));
      return stored;
    } catch (problem) {
      // A field to correct, or a question answered with no, is not the file's fault: it need not be sent again.
      if (problem.passing || problem.fields?.length || !problem.code) throw problem;
      arrived.delete(file);
      await send("DELETE", `/api/v1/uploads/${id}`).catch(() => {});
      refusals.push(`${file.name}: ${problem.message}`);
    }
  });
  if (!refusals.length) return { ...answer, warnings };
  if (kept.length) {
    form.elements.file.value = "";
    refusals.push(_("Already safe in the archive: {files}.", { files: kept.join(", ") }), ...warnings);
  }
  throw new Problem(refusals.join(" "), 422, refusals.map((message) => ({ path: ["file"], message })));
}

/** A picker gives a list, and a recording has one interviewer or photographer. */
export function withOneMaker(body) {
  const message = _("Choose one person here.");
  if (body.maker?.length > 1) throw new Problem(message, 422, [{ path: ["maker", 0], message }]);
  return body.maker ? { ...body, maker: body.maker[0] ?? null } : body;
}

/** The people whom a form's names became, so that a new one is made once, and not for each file or each try. */
const met = new WeakMap();

does("media", (form, { file: unsent, ...body }) => {
  const target = withOneMaker(body), typed = JSON.stringify([target.speakers, target.maker]);
  return keepFiles(form, async (id, file) => {
    const stored = await send("POST", "/api/v1/recordings", { ...target, ...met.get(form)?.[typed], upload: id, file_name: file.name });
    met.set(form, { [typed]: { ...(stored.speakers.length && { speakers: stored.speakers }), ...(stored.maker && { maker: stored.maker }) } });
    return stored;
  });
});

does("signed-form", (form, { consent }) => keepFiles(form, (id) => sendToApi(form, { upload: id, consent })));

does("logo", (form) => keepFiles(form, async (id) => (await sendToApi(form, { upload: id }), {})));

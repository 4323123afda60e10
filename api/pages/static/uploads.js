// Forms that send files, showing how far they have got.

import { Problem, language, send, t, upload } from "./api.js";
import { does } from "./forms.js";

/** A file that has arrived is not sent again when its form is. */
const arrived = new WeakMap();
const hold = (event) => event.preventDefault();

function check(file, largest) {
  const most = (largest / 1e6).toLocaleString(language);
  const message = !file.size ? t(`«${file.name}» è vuoto.`, `“${file.name}” is empty.`)
    : file.size > largest ? t(`«${file.name}» supera i ${most} MB.`, `“${file.name}” is over ${most} MB.`) : null;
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
      const which = files.length > 1 ? t(` (${index + 1} di ${files.length})`, ` (${index + 1} of ${files.length})`) : "";
      status.textContent = t(`Sto caricando «${file.name}»${which}. Lascia aperta la pagina.`, `Uploading “${file.name}”${which}. Keep the page open.`);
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

does("media", (form, { file: _, ...target }) => {
  let speakers = target.speakers;
  return sendFiles(form, async (id, file) => {
    try {
      const stored = await send("POST", "/api/v1/recordings", { ...target, speakers, upload: id });
      // A new person is made once, and not once for each file.
      if (speakers) speakers = stored.speakers;
      return stored;
    } catch (problem) {
      if (problem.passing) throw problem;
      arrived.delete(file);
      await send("DELETE", `/api/v1/uploads/${id}`).catch(() => {});
      const message = `${file.name}: ${problem.message}`;
      throw new Problem(message, problem.status, [{ path: ["file"], message }]);
    }
  });
});

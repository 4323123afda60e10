// The page of speech models: keeps it up to date, and sends a model from a folder.

import { Problem, _, pause, send, upload } from "./api.js";
import { does } from "./forms.js";
import { refresh } from "./regions.js";

const hold = (event) => event.preventDefault();

/** The files of the one model among all that the chosen folder holds. The others are not sent. */
function modelIn(input) {
  const folders = new Map();
  for (const file of input.files) {
    const folder = file.webkitRelativePath.slice(0, -file.name.length);
    if (!folders.has(folder)) folders.set(folder, new Map());
    if (file.size) folders.get(folder).set(file.name, file);
  }
  const kinds = [input.dataset.converted, input.dataset.makers].map((names) => names.split(" "));
  const models = [...folders.values()].flatMap((files) =>
    kinds.filter((names) => names.every((name) => files.has(name))).slice(0, 1).map((names) => names.map((name) => files.get(name))));
  if (models.length === 1) return models[0];
  const message = models.length ? _("The folder holds several models. Choose the folder of one of them.") : _("The folder holds no whole speech model.");
  throw new Problem(message, 422, [{ path: ["file"], message }]);
}

does("model", async (form) => {
  const files = modelIn(form.elements.file), total = files.reduce((sum, file) => sum + file.size, 0);
  const box = form.querySelector(".sending"), [bar, status] = box.children, sent = {};
  let done = 0;
  box.hidden = false;
  addEventListener("beforeunload", hold);
  try {
    for (const file of files) {
      status.textContent = _("Uploading “{name}”. Keep the page open.", { name: file.name });
      sent[file.name] = await upload(file, (share) => (bar.value = (done + share * file.size) / total));
      done += file.size;
    }
    const answer = await send("POST", "/api/v1/speech/installations", { files: sent });
    form.reset();
    scrollTo(0, 0);
    return answer;
  } finally {
    box.hidden = true;
    removeEventListener("beforeunload", hold);
  }
});

(async () => {
  for (;;) {
    await pause(1000);
    if (!document.hidden && document.querySelector("[data-state=waiting], [data-state=installing], [data-state=failed]")) await refresh().catch(() => {});
  }
})();

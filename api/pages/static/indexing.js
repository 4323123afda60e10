// The forms that write an interview's index.

import { Problem, _ } from "./api.js";
import { on } from "./dom.js";
import { does, replacing, sendToApi } from "./forms.js";
import { clock, secondsOf } from "./times.js";

const sound = document.getElementById("sound");

function fill(form, name, seconds) {
  form.elements[name].value = seconds == null ? "" : clock(seconds);
  form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
}

function refuse(name, message) {
  throw new Problem(message, 422, [{ path: [name], message }]);
}

does("chapter", (form, { keywords = "", ...body }) => {
  for (const name of ["start", "end"].filter((each) => each in body)) {
    body[name] = secondsOf(body[name]);
    if (Number.isNaN(body[name])) refuse(name, _("Type minutes and seconds, such as 12:30 or 12:30.5."));
  }
  if (body.end <= body.start) refuse("end", _("The end must come after the start."));
  // Where there are semicolons, a comma is part of its keyword, as in `Ortica, Rosa`.
  body.keywords = keywords.split(keywords.includes(";") ? ";" : ",").filter((each) => each.trim());
  return replacing(form, (seen) => sendToApi(form, seen ? { ...body, seen: Number(seen) } : body));
});

on("click", "#index [data-sets]", (button) => fill(button.form, button.dataset.sets, sound?.currentTime ?? 0));

on("click", "#new-chapter > summary", () => {
  const form = document.getElementById("chapter-form");
  if (!form.elements.start.value) fill(form, "start", Math.floor(sound?.currentTime ?? 0));
});

on("answered", "#index form", (form) => form.closest("details")?.removeAttribute("open"));

// The address of the chosen words ends with the milliseconds between which they are heard, if they have any.
on("click", "#citing [data-indexes]", () => {
  const [, start, end] = document.getElementById("chosen-page").href.match(/\.\d+-(\d+)-(\d+)$/) ?? [];
  const form = document.getElementById("chapter-form");
  fill(form, "start", start && Math.floor(start / 10) / 100);
  fill(form, "end", end && Math.ceil(end / 10) / 100);
  document.querySelector("#citing [data-closes]").click();
  form.closest("details").open = true;
  form.elements.title.focus();
});

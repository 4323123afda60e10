// The curating forms that need more than forms.js does for every form.

import "./buttons.js";
import "./describing.js";
import "./picker.js";
import "./uploads.js";
import "./upkeep.js";
import { Problem, _, send } from "./api.js";
import { on, toast } from "./dom.js";
import { isChanged, seeAnew, seenOf } from "./drafts.js";
import { does, sendToApi } from "./forms.js";
import { setAddress } from "./here.js";
import { refresh } from "./regions.js";
import { secondsOf } from "./times.js";

const beside = (path, message) => new Problem(message, 422, [{ path, message }]);

does("entry", (form, { further = {}, ...body }) => {
  for (const [row, { name, text }] of Object.entries(further)) {
    if (text && !name) throw beside(["further", row, "name"], _("Give this field a name."));
    if (!text) continue;
    if (Object.hasOwn(body.extra ?? {}, name.trim()) || form.elements[`extra ${name.trim()}`]?.value.trim()) {
      throw beside(["further", row, "name"], _("Another field already has this name."));
    }
    body.extra = { ...body.extra, [name.trim()]: text };
  }
  if (typeof body.tags === "string") body.tags = body.tags.split("\n").filter((tag) => tag.trim());
  return Object.keys(body).length ? sendToApi(form, body) : {};
});

/** Shows the consent as it now is, around what was typed. Sent again, the form replaces that one. */
async function showChangedConsent(form, message) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const fresh = page.getElementById("consent-form");
  if (!fresh) return message;
  for (const id of ["terms", "over-time"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  form.dataset.seen = fresh.dataset.seen;
  seeAnew(form);
  const now = document.getElementById("terms").textContent.replace(/\s+/g, " ").trim();
  return message + " " + _("It now reads: “{now}” What you typed is still here: send it again only if it is their latest wish.", { now });
}

// A date field takes the year “30” for 0030, and an embargo that is over holds nothing back.
does("consent", async (form, body) => {
  if (body.embargo <= form.dataset.today && isChanged(form.elements.embargo)) {
    throw beside(["embargo"], _("This date is already past. Type the year with four digits, or leave it blank."));
  }
  if (body.given_on < "1000") throw beside(["given_on"], _("Type the year with four digits."));
  try {
    return await send("POST", `${form.dataset.api.split(" ")[1]}?seen=${seenOf(form)}`, body);
  } catch (problem) {
    if (problem.code === "stale") problem.message = await showChangedConsent(form, problem.message).catch(() => problem.message);
    throw problem;
  }
});

does("password", (form, { again, ...body }) => {
  if (again !== body.password) throw beside(["again"], _("The two passwords differ."));
  return send("POST", "/api/v1/password", body);
});

// The preview has shown the warnings already.
does("import", async (form, body) => ({ id: (await sendToApi(form, body)).id }));

/** Here `1.30` and `1.01.30` are as on an Italian clock. `1.5` and `1,30` may be decimals, and are refused. */
function seconds(given, name) {
  const typed = /^\d+(\.[0-5]\d){1,2}$/.test(given.trim()) ? given.replaceAll(".", ":") : given;
  if (Number.isNaN(secondsOf(typed))) throw beside([name], _("Type minutes and seconds with a colon, such as 12:30."));
  return secondsOf(typed);
}

does("stretch", (form, body) => {
  const [start, end] = ["start", "end"].map((name) => seconds(body[name], name));
  if (end <= start) throw beside(["end"], _("The end must come after the start."));
  // A player's own idea of the length can be a little over the archive's.
  const length = Number(form.dataset.seconds);
  return sendToApi(form, { ...body, start, end: end < length + 2 ? Math.min(end, length) : end });
});

on("click", "[data-marks]", (button) => {
  const input = button.form.elements[button.dataset.marks];
  const now = (input.name === "end" ? Math.ceil : Math.floor)(button.form.querySelector("audio, video").currentTime);
  input.value = `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// `timeupdate` comes a quarter of a second late, in which a word would be heard that is not in the stretch.
let playing, watch;
on("click", "[data-plays]", (button) => {
  const sound = document.getElementById("sound"), [start, end] = button.dataset.plays.split(" ").map(Number);
  if (button === playing && !sound.paused) return sound.pause();
  playing = button;
  sound.currentTime = start;
  clearInterval(watch);
  watch = setInterval(() => {
    if (sound.currentTime >= end) sound.pause();
    if (sound.paused) playing = clearInterval(watch);
  }, 10);
  sound.play().catch(() => {});
});

for (const type of ["input", "restored"]) {
  on(type, "form[data-needs-tick]", (form) => (form.querySelector("button").disabled = !form.querySelector(":checked")));
}

on("answered", "form[data-reveals]", (form, { detail }) => {
  const dialog = document.getElementById("secret"), shown = dialog.querySelector("textarea");
  dialog.querySelector("[data-says]").textContent = form.dataset.reveals;
  shown.value = detail.link ?? detail.token;
  dialog.onclose = () => (shown.value = "");
  dialog.showModal();
  shown.select();
});

// The form named by `data-previews` waits while its preview is out of date, so only what was seen is sent.
let asked = 0, answered = 0;
on("change", "form[data-previews]", async (form) => {
  const turn = ++asked;
  const waiting = () => document.getElementById(form.dataset.previews);
  waiting()?.setAttribute("aria-busy", "true");
  setAddress(`?${new URLSearchParams(new FormData(form))}`);
  try {
    await refresh();
  } catch {
    return toast(_("The preview did not update. Reload the page."), true);
  }
  // Answers can overtake one another.
  answered = Math.max(answered, turn);
  if (answered === asked) waiting()?.removeAttribute("aria-busy");
  else waiting()?.setAttribute("aria-busy", "true");
});

// A choice that the preview itself offers stands outside its form.
on("change", "#preview input[form]", (input) => input.form.dispatchEvent(new Event("change", { bubbles: true })));

on("change", "form[data-reloads]", (form) => form.submit());

// On a slow connection, a choice can be made before this script has arrived.
[...document.querySelectorAll("[data-previews] select, [data-reloads] select")].find(isChanged)?.dispatchEvent(new Event("change", { bubbles: true }));

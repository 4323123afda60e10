// Sends forms to the JSON API, and shows its refusals beside their fields.
//
// <form method="dialog"              so that without this script nothing is sent, least of all in an address
//   data-api="POST /api/v1/…"        or data-does="name", for one registered with `does`
//   data-then="/people/{id}"         where to go, filled from the answer; by default the page is refreshed
//   data-done, data-confirm          what to say afterwards, and what to ask first
//   data-stays                       afterwards the form and the page stay as they are
//   data-changes                     send only the fields that were changed, a blanked one as null
//   data-seen                        the version that it shows, for a handler that sends it with `replacing`
// A field's name is its path, as in `rules.squares.well`, or data-path gives that as a JSON list.
//   `tags[]` adds to a list, and `elements[].name` to one object for each [data-row] around it.
//   Blank and disabled fields are left out. data-as is "number", "json", or "list" for a text split at commas.

import "./unsaved_transcripts.js";
import { Problem, _, send, sendTyped } from "./api.js";
import { element, on, remembered, toast } from "./dom.js";
import { forget, isChanged, keyOf, restore, seeAnew, seenOf } from "./drafts.js";
import { isNumberField, numberFault, wholeOf } from "./numbers.js";
import { refresh } from "./regions.js";

const handlers = new Map();
const questions = [];
/** A quick tap on a slow network comes before the form's own script. */
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", () => setTimeout(resolve)));

/** `handler(form, body, inputs)` gives the answer, or throws a `Problem`. `inputs` maps JSON paths to fields. */
export const does = (name, handler) => handlers.set(name, handler);

/** `question(form)` may ask the reader and fill the form in. The form is sent only if it gives true. */
export const asksFirst = (question) => questions.push(question);

function valueOf(input) {
  if (input.type === "checkbox" && !input.hasAttribute("value")) return input.checked;
  if (["checkbox", "radio"].includes(input.type) && !input.checked) return undefined;
  if (input.type === "file") return input.files[0];
  const kind = input.dataset.as ?? input.type;
  if (kind === "list") return input.value.split(/[,;\n]/).map((each) => each.trim()).filter(Boolean);
  if (!input.value.trim()) return undefined;
  // What cannot be read goes as it was typed, to be refused.
  if (isNumberField(input)) return Number.isNaN(wholeOf(input.value)) ? input.value : wholeOf(input.value);
  return kind === "number" ? Number(input.value) : kind === "json" ? JSON.parse(input.value) : input.value;
}

/** A row counts once its first field is filled in. */
const isUsed = (row) => !row || valueOf(row.querySelector("input, select, textarea")) !== undefined;

export function read(form, submitter) {
  const body = Object.create(null), inputs = new Map(), rows = new Map();
  const changes = "changes" in form.dataset;
  const fields = [...form.querySelectorAll("input, select, textarea")].filter((input) => input.name);
  const changed = new Set(fields.filter((input) => input.type === "hidden" || isChanged(input)).map((input) => input.name));
  for (const input of submitter?.name ? [...fields, submitter] : fields) {
    const row = input.closest("[data-row]");
    if (input.matches(":disabled") || !isUsed(row) || (changes && input !== submitter && !changed.has(input.name))) continue;
    const value = valueOf(input);
    const path = input.dataset.path ? JSON.parse(input.dataset.path) : input.name.replaceAll("[]", ".[]").split(".");
    const place = [];
    let holder = body;
    path.forEach((part, depth) => {
      const last = depth === path.length - 1;
      if (Array.isArray(holder)) {
        if (!last && !rows.has(row)) rows.set(row, holder.length);
        part = last ? holder.length : rows.get(row);
      }
      place.push(part);
      if (!last && (value !== undefined || changes)) holder[part] ??= path[depth + 1] === "[]" ? [] : Object.create(null);
      if (!last) holder = holder[part] ?? {};
      else if (value !== undefined) holder[part] = value;
      else if (changes && !Array.isArray(holder)) holder[part] ??= null;
    });
    inputs.set(JSON.stringify(place), input);
  }
  return { body, inputs };
}

function complain(form, input, ...message) {
  const note = element("p", { className: "error", id: `error-${crypto.getRandomValues(new Uint32Array(1))}` }, ...message);
  note.setAttribute("role", "alert");
  if (!input?.closest(".field")) {
    form.append(note);
    return note.scrollIntoView({ block: "nearest" });
  }
  input.closest(".field").append(note);
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", note.id);
  for (let fold = input.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  form.querySelector("[aria-invalid]").focus();
}

function clearErrors(form) {
  for (const note of form.querySelectorAll(".error")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/** The browser's own checks, in the page's language. */
function isFilledIn(form) {
  const isUnfit = (input) => (isNumberField(input) && input.value.trim() ? numberFault(input) : input.matches(":invalid"));
  const unfit = [...form.querySelectorAll(":is(input, select, textarea):enabled")].filter((input) => isUnfit(input) && isUsed(input.closest("[data-row]")));
  for (const input of new Map(unfit.map((each) => [each.closest(".field"), each])).values()) {
    const wrong = input.min && input.max ? _("This value will not do. It runs from {min} to {max}.", { min: input.min, max: input.max }) : _("This value will not do.");
    const missing = input.matches("select, [type=radio], [type=file]") ? _("Make a choice here.") : _("Fill this in.");
    if (isNumberField(input)) complain(form, input, numberFault(input) ?? missing);
    else complain(form, input, input.validity.valueMissing && !input.validity.badInput ? missing : wrong);
  }
  return !unfit.length;
}

const nextAddress = (form, answer) => form.dataset.then.replace(/\{(\w+)\}/g, (whole, name) => encodeURIComponent(answer[name]));

function showProblem(form, problem, inputs) {
  if (!form.isConnected) return toast(problem.message, true);
  const placed = problem.fields.map((each) => [inputs.get(JSON.stringify(each.path)), each.message]).filter(([input]) => input);
  for (const [input, message] of placed) complain(form, input, message);
  const { game, earlier } = problem.answer;
  const link = game ? [" ", element("a", { href: `/games/${game}/table` }, _("Go to that game"))]
    : earlier?.id && form.dataset.then ? [" ", element("a", { href: nextAddress(form, earlier) }, _("See what arrived"))] : [];
  if (!placed.length) complain(form, null, problem.message, ...link);
}

export function sendToApi(form, body) {
  const [method, url] = form.dataset.api.split(" ");
  const given = Object.keys(body).length || "changes" in form.dataset ? body : undefined;
  // An upload can be used only once, and a form may send several.
  return method === "POST" && !body.upload ? sendTyped(url, given) : send(method, url, given);
}

/** Calls `sending(seen)`. If somebody else has changed the thing since, the page shows that, and the next try replaces it. */
export async function replacing(form, sending, advice = _("The page now shows their change. What you typed is still here: save again to replace theirs.")) {
  try {
    return await sending(seenOf(form));
  } catch (problem) {
    if (problem.code !== "stale" || !(await refresh().then(() => true, () => false))) throw problem;
    problem.message += " " + (seeAnew(form) ? advice : _("You had typed: “{text}”", { text: remembered.get(keyOf(form))?.text }));
    throw problem;
  }
}

async function goOn(form, answer) {
  const warnings = (answer?.warnings ?? []).join("\n\n").replaceAll("`", "");
  const messages = [[form.dataset.done, false], [warnings, true]].filter(([message]) => message);
  if (form.dataset.then) {
    remembered.set("messages", messages);
    return location.assign(nextAddress(form, answer));
  }
  await refresh().catch(() => {});
  for (const message of messages) toast(...message);
  (document.getElementById(form.getAttribute("id")) ?? form).dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: answer }));
}

on("submit", "form[data-api], form[data-does]", async (form, event) => {
  event.preventDefault();
  if (form.getAttribute("aria-busy")) return;
  clearErrors(form);
  if (!event.submitter?.formNoValidate && !isFilledIn(form)) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  let body, inputs = new Map();
  form.setAttribute("aria-busy", "true");
  try {
    await loaded;
    for (const question of questions) if (!(await question(form))) return form.removeAttribute("aria-busy");
    ({ body, inputs } = read(form, event.submitter));
    const answer = await (handlers.get(form.dataset.does) ?? sendToApi)(form, body, inputs);
    if ("stays" in form.dataset) return form.removeAttribute("aria-busy");
    forget(keyOf(form));
    await goOn(form, answer);
    // While the next page loads, this one must not be sent again.
    if (form.dataset.then) return;
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    showProblem(form, problem, inputs);
  }
  form.removeAttribute("aria-busy");
});

// Enter in a field presses the form's first button. Where that is a guess, as among dice, it only moves on.
on("keydown", "form[data-does] input", (input, event) => {
  const buttons = input.form.querySelectorAll("button:not([type=button])");
  if (event.key !== "Enter" || input.type === "file" || (buttons.length === 1 && !input.closest("[data-row]"))) return;
  event.preventDefault();
  const after = [...input.form.elements].slice([...input.form.elements].indexOf(input) + 1);
  after.find((each) => each.offsetParent && !each.matches(":disabled, fieldset, output") && !(each.type === "radio" && each.name === input.name))?.focus();
});

on("restored", "form", (form) => (form.noValidate = true));
addEventListener("pageshow", (event) => event.persisted && location.reload());

// After the other modules have loaded, so that they hear of it too.
addEventListener("DOMContentLoaded", () => restore());
for (const message of remembered.get("messages") ?? []) toast(...message);
remembered.set("messages", null);

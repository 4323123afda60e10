// Saying who speaks, and adding a speaker.

import { element, on, toast } from "../dom.js";
import { whoIs } from "../questions.js";
import { wishes } from "./batches.js";
import { change } from "./history.js";
import { keyLabel } from "./keys.js";
import { caret, current, idAt } from "./rows.js";
import { saveNow } from "./saving.js";
import { cueOf, transcript, watch } from "./transcript.js";
import { editable } from "./writing.js";

const list = document.getElementById("speakers"), dialog = document.getElementById("newcomer");
/** The cue that a speaker was added for, until the archive has them. */
let awaited = null;

export const nameOf = (speaker) => transcript.speakers.find(({ id }) => id === speaker)?.name;

function give(cue, speaker) {
  if (editable(cue) && cue.speaker !== speaker) change({ put: [{ cue: { ...cue, speaker } }] }, { caret: caret() });
}

function askForName() {
  dialog.querySelector("form").reset();
  dialog.showModal();
}

export const speakerCommands = {
  speaker: (number) => (transcript.speakers[number - 1] ? give(current(), transcript.speakers[number - 1].id) : askForName()),
  "add-speaker": askForName,
};

dialog.querySelector("form").addEventListener("submit", async ({ target: form }) => {
  const name = form.elements.name.value.trim(), cue = current();
  const person = name && (await whoIs(name).catch((problem) => toast(problem.message, true)));
  if (!person) return;
  if (nameOf(person.id)) return give(current(), person.id);
  awaited = { id: cue?.id, known: transcript.speakers.map(({ id }) => id), person };
  wishes.speakers.add(person.id ?? name);
  saveNow();
});

function show() {
  const names = JSON.stringify(transcript.speakers);
  if (list.dataset.names === names) return;
  list.dataset.names = names;
  list.replaceChildren(...transcript.speakers.map(({ name }, place) => {
    const button = element("button", { type: "button" }, element("span", {}, name), place < 9 ? element("kbd", { ariaHidden: "true" }, keyLabel(`Mod+${place + 1}`)) : "");
    Object.assign(button.dataset, { command: "speaker", number: place + 1, speaker: place % 5 });
    return button;
  }));
}

document.addEventListener("saving", () => {
  if (!awaited || wishes.speakers.size) return;
  const { id, known, person } = awaited;
  const added = transcript.speakers.find((each) => (person.id ? each.id === person.id : !known.includes(each.id) && each.name.normalize() === person.name.normalize().replace(/\s+/g, " ")));
  awaited = null;
  if (added && cueOf(id)) give(cueOf(id), added.id);
});

on("change", "#cues select", (select) => give(cueOf(idAt(select)), select.value || null));
watch(show);

// Asking who a typed name is, before a form is sent. An equal name is never taken for the same person, nor for another.

import { _, locales, send } from "./api.js";
import { element } from "./dom.js";

/** Gives the value of the choice that is tapped, each a label and a value; or undefined if the reader goes back. */
export function ask(question, hint, choices) {
  let answer;
  const button = (label, value, className) => element("p", {}, element("button", { className, onclick: () => ((answer = value), dialog.close()) }, label));
  const dialog = element("dialog", { ariaLabel: question }, element("h2", { tabIndex: -1, autofocus: true }, question), element("p", {}, hint),
    ...choices.map(([label, value]) => button(label, value, "")), button(_("Go back"), undefined, "link"));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => (dialog.remove(), resolve(answer))));
}

export function described({ name, games, last_played: day, left_behind: leftBehind }) {
  const when = games && new Date(`${day}T12:00`).toLocaleDateString(locales, { dateStyle: "long" });
  const seen = when ? _("last evening: {when}", { when }) : leftBehind ? _("only in a withdrawn import") : _("in the archive");
  return `${name} (${seen})`;
}

/** Equal whatever the case, accents, punctuation and order of the words. */
const plain = (name) => name.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu)?.sort().join(" ") ?? name;

export async function bearersOf(name) {
  const { items } = await send("GET", `/api/v1/people?${new URLSearchParams({ like: name, limit: 100 })}`);
  return items.filter((each) => plain(each.name) === plain(name));
}

/** Gives a known person, `{name}` for a new one, or undefined if the reader goes back. */
export async function whoIs(name, butNot = []) {
  const bearers = (await bearersOf(name)).filter((each) => !butNot.includes(each.id));
  if (!bearers.length) return { name };
  return ask(_("Is “{name}” somebody we know?", { name }), _("A new person does not have the consent of another of the same name."),
    [...bearers.map((each) => [described(each), each]), [_("A new person of the same name"), { name }]]);
}

// Quella Volta's forms follow the names that are typed: which elements a sentence holds, and what a blunting changes.

import { _, locales } from "./api.js";
import { element, on } from "./dom.js";
import { save } from "./drafts.js";
import { asksFirst } from "./forms.js";

const folded = (text) => ` ${text.normalize().toLowerCase().replace(/ʼ|[^\p{L}\p{N}]+/gu, " ").trim()} `;
const ARTICLE = /^ (?:il|lo|la|l|i|gli|le|un|uno|una|the|an?)(?= \S)/;

/** Those of the names that the text holds. “Al Mulino Vecchio” names “il Mulino Vecchio”, and not “Mulino” as well. */
function namedIn(text, names) {
  let rest = folded(text);
  const sought = names.map((name) => [name, folded(name).replace(ARTICLE, "")]).filter(([, words]) => words.trim());
  const isWhole = ([name]) => folded(text).includes(folded(name));
  const found = sought.sort((one, other) => other[1].length - one[1].length || isWhole(other) - isWhole(one)).filter(([, words]) => {
    const before = rest;
    while (rest.includes(words)) rest = rest.replace(words, " | ");
    return rest !== before;
  });
  return names.filter((name) => found.some(([each]) => each === name));
}

// A chip or a choice follows the words only when they change their mind, so that one made by hand stays.

function followMentions(form, ticks) {
  const chips = [...form.querySelectorAll('[name="mentions[]"]')];
  const named = namedIn(form.elements.text.value, chips.map((chip) => chip.value));
  for (const chip of chips) {
    if (ticks && String(named.includes(chip.value)) !== chip.dataset.named) chip.checked = named.includes(chip.value);
    chip.dataset.named = named.includes(chip.value);
  }
}
on("input", "[data-mentions]", ({ form }) => (followMentions(form, true), save(form)));
on("restored", "form:has([data-mentions])", (form) => followMentions(form, false));

const BLUNTING = "form:has([data-blunting])";
const namesOf = (select) => [...select.options].map((option) => option.value).filter(Boolean);

/** The sentence's elements, those that the new words have lost and gained, and the new one that the human brings. */
function compare(form) {
  const { text, with: comes, replace, "introduces.name": novelty } = form.elements;
  const inside = namesOf(replace), invented = novelty?.matches(":enabled") ? novelty.value.trim() : "";
  const all = [...inside, ...namesOf(comes)], before = namedIn(text.defaultValue, all);
  const now = text.value.trim() ? namedIn(text.value, [...all, invented]) : before;
  const gone = inside.filter((name) => before.includes(name) && !now.includes(name));
  const come = namesOf(comes).filter((name) => now.includes(name) && !before.includes(name));
  return { inside, invented, now, gone, come };
}

function followBlunting(form, chooses) {
  const { with: comes, replace } = form.elements, { invented, gone, come } = compare(form);
  const choose = (select, name = "") => {
    if (chooses && name !== select.dataset.named) select.value = name;
    select.dataset.named = name;
  };
  choose(comes, invented ? "" : come[0]);
  choose(replace, comes.value || invented ? gone[0] : "");
  if (chooses && (gone.length || come.length)) comes.closest("details").open = true;
  form.querySelector("[data-blunting]").replaceChildren(
    ...outcome(form).map((line) => element("span", {}, line)),
    ...doubts(form).map((line) => element("strong", {}, line)));
}

function outcome(form) {
  const { inside, invented } = compare(form), box = form.querySelector("[data-blunting]").dataset;
  const known = form.elements.with.value, come = known || invented, gone = form.elements.replace.value;
  const newcomers = JSON.parse(box.newcomers), staying = inside.filter((name) => name !== gone);
  const linked = [...staying.filter((name) => !newcomers.includes(name)), known].filter(Boolean);
  const entering = [...staying.filter((name) => newcomers.includes(name)), invented].filter(Boolean);
  const listed = (names) => ({ names: new Intl.ListFormat(locales).format(names) });
  return [
    !come ? _("Only the words change.") : gone ? _("{come} takes the place of {gone}.", { come, gone }) : _("{come} comes into the sentence.", { come }),
    "strengthens" in box && linked.length && _("When the sentence closes, a link goes to: {names}.", listed(linked)),
    entering.length && _("When the sentence closes, this enters the world: {names}.", listed(entering)),
  ].filter(Boolean);
}

/** Where the words and the world would part ways. */
function doubts(form) {
  const { text, with: { value: known }, replace: { value: replaced } } = form.elements, { invented, now, gone, come } = compare(form);
  const isRewritten = text.value.trim() && text.value !== text.defaultValue;
  const each = (names, say) => (isRewritten ? names.filter(Boolean).map((name) => say({ name })) : []);
  return [
    ...each(gone.filter((name) => name !== replaced), (facts) => _("{name} is no longer in the words, but still counts in the sentence: only another element can take its place.", facts)),
    ...each(come.filter((name) => name !== known), (facts) => _("{name} is in the words, but does not count in the sentence: a blunting brings in one element at most.", facts)),
    ...each([replaced].filter((name) => now.includes(name)), (facts) => _("{name} is still in the words, but no longer counts in the sentence.", facts)),
    ...each([known, invented].filter((name) => !now.includes(name)), (facts) => _("{name} is not in the words, but will count in the sentence.", facts)),
  ];
}

on("input", BLUNTING, (form) => (followBlunting(form, true), save(form)));
on("restored", BLUNTING, (form) => followBlunting(form, false));
asksFirst((form) => {
  const found = form.matches(BLUNTING) ? doubts(form) : [];
  return !found.length || confirm([...found, _("Go ahead all the same?")].join("\n\n"));
});

// A Lost Story of the table's own does not bring in the elements of the card that it replaces, nor their kinds.
const kindOf = (name) => name.closest("[data-row]").querySelector("select");
on("input", "[data-story]", (story) => {
  for (const name of story.form.querySelectorAll('[name="elements[].name"]')) {
    const printed = name.defaultValue;
    if (printed && name.value === printed && !namedIn(story.value, [printed]).length) name.value = kindOf(name).value = "";
  }
  save(story.form);
});
on("input", '[name="elements[].kind"]', (kind) => (kind.dataset.chosen = ""));
on("input", '[name="elements[].name"]', (name) => {
  const kind = kindOf(name), printed = kind.querySelector("[selected]")?.value;
  if (!printed || "chosen" in kind.dataset || ![printed, ""].includes(kind.value)) return;
  kind.value = name.value === name.defaultValue ? printed : "";
  save(name.form);
});

// The set-up form: a row for each person, which become a record's players and teams.

import { Problem, _, send, sendTyped } from "./api.js";
import { element, on } from "./dom.js";
import { save } from "./drafts.js";
import { asksFirst, does } from "./forms.js";
import { whoIs } from "./questions.js";

const form = document.getElementById("set-up");
const rows = [...form.querySelectorAll(".places > li")];
const [least, most] = [form.dataset.least, form.dataset.most].map(Number);
const fieldOf = (row, name) => row.querySelector(`[name="people[].${name}"]`);
const teamOf = (row) => (form.elements.teams.checked ? fieldOf(row, "team").value.trim() : "");
const folded = (name) => name.normalize("NFKC").replace(/[’‘ʼ`]/g, "'").replace(/\s+/g, " ").trim().toLowerCase();
const same = (one, other) => folded(one) === folded(other);

function follow() {
  const inTeams = form.elements.teams.checked;
  const used = rows.findLastIndex((row) => fieldOf(row, "name").value.trim()) + 1;
  const shown = Math.max(least, used, Math.min(used + 1, inTeams ? rows.length : most));
  rows.forEach((row, index) => {
    row.hidden = index >= shown;
    row.querySelector(".team").hidden = fieldOf(row, "team").disabled = !inTeams;
    // A team's first member speaks for it.
    const follows = teamOf(row) && rows.slice(0, index).some((other) => same(teamOf(other), teamOf(row)));
    for (const own of row.querySelectorAll(".own")) own.hidden = follows;
    const known = row.querySelector(".known"), note = _("✓ Already in the archive");
    if (fieldOf(row, "person").value && known.textContent !== note) known.replaceChildren(note);
  });
  const picked = rows.map((row) => fieldOf(row, "person").value);
  for (const chip of form.querySelectorAll("[data-person]")) chip.disabled = picked.includes(chip.dataset.person);
  document.getElementById("teams").replaceChildren(...[...new Set(rows.map(teamOf))].filter(Boolean).map((team) => new Option(team)));
  document.getElementById("more-places")?.toggleAttribute("hidden", used < rows.length);
}

function pick(row, { id, name }) {
  fieldOf(row, "name").value = name;
  fieldOf(row, "person").value = id;
  save(form);
  follow();
}

on("click", "[data-person]", ({ dataset }) => {
  const row = rows.find((each) => !each.hidden && !fieldOf(each, "name").value.trim());
  if (row) pick(row, { id: dataset.person, name: dataset.name });
});

// An equal name is never taken for the same person without asking: that would lend one's consent to another.
const asking = new Map();
on("input", '[name="people[].name"]', (input) => {
  const row = input.closest("li");
  fieldOf(row, "person").value = "";
  row.querySelector(".known").replaceChildren();
  save(form);
  clearTimeout(asking.get(row));
  asking.set(row, setTimeout(() => suggest(row, input.value).catch(() => {}), 300));
});

async function suggest(row, name) {
  if (name.trim().length < 2) return;
  const { items } = await send("GET", `/api/v1/people?${new URLSearchParams({ like: name, limit: 4 })}`);
  if (!items.length || fieldOf(row, "name").value !== name || fieldOf(row, "person").value) return;
  const choice = (person) => element("button", { type: "button", className: "small", onclick: () => pick(row, person) },
    _("{name} (evenings: {games})", { name: person.name, games: person.games }));
  row.querySelector(".known").replaceChildren(_("Is it somebody we know?"), ...items.map(choice));
}

/** The name in each row that was said to be a new person's, which is not asked about again. */
const strangers = new Map();
asksFirst(async (sent) => {
  for (const row of sent === form ? rows : []) {
    const name = fieldOf(row, "name").value.trim();
    if (!name || fieldOf(row, "person").value || strangers.get(row) === name) continue;
    const person = await whoIs(name, rows.map((each) => fieldOf(each, "person").value));
    if (!person) return false;
    if (person.id) pick(row, person);
    else strangers.set(row, name);
  }
  return true;
});

// An evening from paper is not today's, and its cards were real ones.
const { from_paper: paper, played_on: day } = form.elements;
paper.addEventListener("input", () => {
  const objectives = form.elements["rules.objectives"];
  if (objectives) objectives.value = paper.checked ? "table" : "dealt";
  if (day.value === (paper.checked ? day.defaultValue : "")) day.value = paper.checked ? "" : day.defaultValue;
});
for (const event of ["input", "restored"]) {
  form.addEventListener(event, () => (document.getElementById("past").hidden = paper.checked || !day.value || day.value >= day.defaultValue));
}

// The archive never keeps a date of birth, so it is questioned here.
asksFirst((sent) => sent !== form || [...form.querySelectorAll('[name="people[].born"]')].every((born) =>
  born.closest("[hidden]") || born.value <= day.defaultValue ||
  confirm(_("The date {typed} lies in the future.", { typed: born.value.split("-").reverse().join("/") }) + "\n\n" + _("Go ahead all the same?"))));

function playersOf(people, inputs) {
  const players = [], given = new Map(inputs);
  people.forEach(({ team, name, person, ...own }, index) => {
    const mates = team && players.find((player) => player.members && same(player.name, team));
    const called = team && !mates ? "team" : "name";
    const isNamesake = (other) => same(other.name, called === "team" ? team : name) && !(mates && person && other.person);
    if ((mates ? mates.members : players).some(isNamesake)) {
      const message = _("Somebody already has this name: add an initial or a nickname.");
      throw new Problem(message, 422, [{ path: ["people", index, called], message }]);
    }
    // So that the archive's refusals stand beside the row that they are about.
    const seat = ["players", mates ? players.indexOf(mates) : players.length];
    const place = (field, ...path) => inputs.set(JSON.stringify([...seat, ...path]), given.get(JSON.stringify(["people", index, field])));
    if (team) place("name", "members", mates?.members.length ?? 0, "name");
    if (mates) return mates.members.push({ name, person });
    place("sign");
    place(called, "name");
    players.push(team ? { name: team.trim(), members: [{ name, person }], ...own } : { name, person, ...own });
  });
  return players;
}

does("set-up", (form, { people = [], teams, access = "members", ...record }, inputs) => {
  record.players = playersOf(people, inputs);
  if (record.players.length < least || record.players.length > most) {
    const message = least === most ? _("This game takes {most} players or teams.", { most }) : _("This game takes {least} to {most} players or teams.", { least, most });
    inputs.set('["players"]', fieldOf(rows.find((row) => !fieldOf(row, "name").value.trim() && !row.hidden) ?? rows[0], "name"));
    throw new Problem(message, 422, [{ path: ["players"], message }]);
  }
  for (const group of form.querySelectorAll("fieldset[data-path]")) inputs.set(group.dataset.path, group);
  return sendTyped(`/api/v1/games?access=${access}`, record);
});

form.addEventListener("input", () => setTimeout(follow));
form.addEventListener("restored", follow);

// Mandarin's own forms: the falls of a real pagoda, and a correction of somebody's tiles.

import { Problem, _ } from "./api.js";
import { on } from "./dom.js";
import { isChanged, keyOf, save } from "./drafts.js";
import { does } from "./forms.js";
import { makeMove, standing } from "./moves.js";

const FORM = 'form[data-does="pagoda"]';
const rowsOf = (form) => [...form.querySelectorAll(".fall")];
const read = (row) => ({ face: row.querySelector("input:checked")?.value, tile: row.querySelector("select").value });

/** The falls so far, up to the one that sends the lot to auction. */
function fallsOf(form) {
  const falls = [];
  let count = Number(form.querySelector("[data-drawn]").value);
  for (const fall of rowsOf(form).map(read)) {
    if (!fall.face) break;
    falls.push(fall);
    if (count++ && fall.face === "up") return { falls, auction: true };
  }
  return { falls, auction: false };
}

function follow(form) {
  const { falls, auction } = fallsOf(form);
  rowsOf(form).forEach((row, index) => {
    row.hidden = index >= falls.length + !auction;
    row.querySelector("select").closest(".field").hidden = index >= falls.length;
  });
  for (const button of form.querySelectorAll("button")) button.hidden = !falls.length || auction !== (button.value === "auction");
}
on("input", FORM, follow);
on("restored", FORM, follow);

function show(falls) {
  const form = document.querySelector(FORM);
  if (!form) return;
  rowsOf(form).forEach((row, index) => {
    for (const radio of row.querySelectorAll("input")) radio.checked = radio.value === (falls[index]?.face ?? "");
    row.querySelector("select").value = falls[index]?.tile ?? "";
  });
  save(form);
  follow(form);
}

does("pagoda", async (form, { player, then }) => {
  const { falls } = fallsOf(form);
  const message = _("Turn the tile over, and say which it is.");
  const unnamed = falls.flatMap((fall, index) => (fall.tile ? [] : [{ path: [`tile${index}`], message }]));
  if (unnamed.length) throw new Problem(message, 422, unnamed);
  let at = standing();
  for (const [index, fall] of falls.entries()) {
    // The form holds only what is not yet on its way, so that a reload cannot send a fall twice.
    show(falls.slice(index + 1));
    try {
      at = (await makeMove({ move: "draw", player, ...fall }, at)).state.move;
    } catch (problem) {
      show(falls.slice(index));
      throw problem;
    }
  }
  if (then === "keep") await makeMove({ move: "keep", player }, at);
});

does("hoard", (form, { plain = {}, marked = [], set = {}, ...move }) => {
  const tiles = [...Object.entries(plain).flatMap(([animal, count]) => Array(count).fill(animal)), ...marked.map((animal) => `${animal}*`)];
  const recounted = [...form.querySelectorAll('[name^="plain."], [name^="marked"]')].some(isChanged);
  return makeMove({ ...move, set: recounted ? { ...set, tiles } : set }, standing(), keyOf(form));
});

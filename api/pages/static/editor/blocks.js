// The cues stand in blocks, and only the blocks near the screen have rows, so that any length stays quick.

import { element } from "../dom.js";
import { transcript } from "./transcript.js";

const SIZE = 16, A_ROW_REM = 3.4;
const list = document.getElementById("cues");
/** A block's element has its cues' ids here. */
let members = new Map(), blockOf = new Map();
const open = new Set(), near = new Set();

/** By id, the rows that exist. */
export const rows = new Map();
/** `fill(id)` fills a row that was just made. The block of `pinned()` keeps its rows. */
export const hooks = { fill: null, pinned: null };

function openBlock(block) {
  let next = null;
  open.add(block);
  block.style.height = "";
  for (const id of members.get(block).toReversed()) {
    const isNew = !rows.has(id), row = rows.get(id) ?? rows.set(id, element("li")).get(id);
    if (row.parentNode !== block || row.nextSibling !== next) block.insertBefore(row, next);
    if (isNew) hooks.fill((row.dataset.id = id));
    next = row;
  }
}

const nearScreen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) near[isIntersecting && members.has(target) ? "add" : "delete"](target);
  const far = [...open].filter((block) => !near.has(block) && block !== blockOf.get(hooks.pinned()));
  for (const [block, height] of far.map((each) => [each, each.getBoundingClientRect().height])) {
    open.delete(block);
    block.style.height = `${height}px`;
    block.replaceChildren();
    for (const id of members.get(block)) rows.delete(id);
  }
  for (const block of near) if (!open.has(block)) openBlock(block);
}, { rootMargin: "50% 0px" });

/** With `around`, the blocks on both sides too. */
export function ensureRow(id, around = false) {
  const block = blockOf.get(id);
  for (const each of around ? [block.previousSibling, block, block.nextSibling] : [block]) if (each && !open.has(each)) openBlock(each);
}

/** A cue that has not moved stays in its block, so that its field is not disturbed. */
function regroup(moved) {
  const was = blockOf;
  let block, ids;
  [members, blockOf] = [new Map(), new Map()];
  for (const { id } of transcript.cues) {
    const own = moved.has(id) ? null : was.get(id), begins = own && !members.has(own);
    if (begins || !ids || ids.length >= (own ? 3 * SIZE : SIZE)) members.set((block = begins ? own : element("ol", { className: "plain" })), (ids = []));
    ids.push(id);
    blockOf.set(id, block);
  }
}

export function arrange(moved) {
  const were = members;
  regroup(new Set(moved));
  for (const [id, row] of rows) {
    if (blockOf.has(id)) open.add(blockOf.get(id));
    else rows.delete(id);
    if (row.parentNode !== blockOf.get(id)) row.remove();
  }
  for (const block of were.keys()) {
    if (members.has(block)) continue;
    nearScreen.unobserve(block);
    open.delete(block);
    near.delete(block);
    block.remove();
  }
  let before = null;
  for (const [block, ids] of members) {
    if (!were.has(block)) list.insertBefore(block, before ? before.nextSibling : list.firstChild), nearScreen.observe(block);
    if (open.has(block)) openBlock(block);
    else if (ids.length !== were.get(block)?.length) block.style.height = `${ids.length * A_ROW_REM}rem`;
    before = block;
  }
}

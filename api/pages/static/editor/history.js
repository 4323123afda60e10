// A person's changes, and taking them back. A step holds only the cues that it touched, so others' work is never undone.

import { apply } from "./transcript.js";

const MOST_STEPS = 1000, ONE_BREATH_MS = 1500;
const done = [], undone = [];

/** For each cue, the others whose words have come into it since it was saved. */
export const sources = new Map();

export function noteFlow(from, to) {
  sources.set(to, (sources.get(to) ?? new Set()).add(from));
}

/** `flow` is [from, to] if words pass between two cues, and `caret` is where the person was.
 * Changes of one `run` that follow each other closely are one step. */
export function change(what, { flow, caret, run } = {}) {
  if (flow) noteFlow(...flow);
  const back = apply(what, "person"), last = done.at(-1), at = performance.now();
  undone.length = 0;
  if (run && last?.run === run && at - last.at < ONE_BREATH_MS) last.at = at;
  else done.push({ back, flow, caret, run, at });
  if (done.length > MOST_STEPS) done.shift();
}

function takeBack(from, onto, caret) {
  const step = from.pop(), flow = step?.flow?.toReversed();
  if (!step) return null;
  if (flow) noteFlow(...flow);
  onto.push({ back: apply(step.back, "person"), flow, caret });
  return { caret: step.caret, ids: step.back.put.map(({ cue }) => cue.id) };
}

export const undo = (caret) => takeBack(done, undone, caret);
export const redo = (caret) => takeBack(undone, done, caret);

/** Drops the steps that touch these cues, with all that lie behind them; or every step. */
export function forgetSteps(ids = null) {
  const touches = ({ back }) => !ids || back.removed.some((id) => ids.has(id)) || back.put.some(({ cue }) => ids.has(cue.id));
  for (const steps of [done, undone]) steps.splice(0, steps.findLastIndex(touches) + 1);
}

// Makes moves. Each is remembered with its key until the archive answers, so that none is lost and none is doubled.

import { Problem, _, newKey, pause, send } from "./api.js";
import { element, on, remembered, toast } from "./dom.js";
import { PREFIX, forget, isChanged, keyOf } from "./drafts.js";
import { does } from "./forms.js";
import { showOffline } from "./live.js";
import { refresh } from "./regions.js";
import { giveBack, noteLast, noteSent } from "./undoing.js";

export const game = document.querySelector('meta[name="game"]').content;
const PENDING = `pending ${location.pathname}`;
const PATIENCE = 8000, MOST_CLASHES = 5;
export const isMoving = () => remembered.get(PENDING) !== null;
export const standing = () => Number(document.getElementById("standing").dataset.move);

/** Makes the move only if the game stands at move `at`. A registration fits anywhere. */
export async function makeMove(body, at, draft = null) {
  // The stream may show the move before sooner than its own answer comes.
  while (remembered.get(PENDING)) await pause(20);
  if (body.move === "retract") noteLast();
  remembered.set(PENDING, { body, draft, key: newKey(), at: body.move === "register" ? null : at });
  return deliver();
}

async function deliver() {
  const { body, draft, key, at } = remembered.get(PENDING);
  const headers = { "Idempotency-Key": key, ...(at === null ? {} : { "If-Match": `"${at}"` }) };
  lock(draft, true);
  for (let clashes = 0; ; ) {
    try {
      const answer = await send("POST", `/api/v1/games/${game}/moves`, body, headers, AbortSignal.timeout(PATIENCE));
      settle();
      if (draft) putAway(draft, answer);
      return answer;
    } catch (problem) {
      // Two registrations at one moment: the second simply comes next. Other conflicts stay, however often it is sent.
      if (problem.code === "conflict" && at === null && ++clashes <= MOST_CLASHES) continue;
      if (problem.passing) {
        hold(true);
        await pause(1000);
        continue;
      }
      settle();
      if (problem.status !== 412) throw problem;
      await refresh().catch(() => {});
      throw new Problem(_("The game has moved on meanwhile. Look at the table, and make the move again if need be."));
    }
  }
}

/** What is typed while a move is on its way would not be part of it. */
function lock(draft, locked) {
  const form = [...document.forms].find((each) => keyOf(each) === draft);
  for (const input of form?.querySelectorAll("textarea, input") ?? []) input.readOnly = locked;
}

function hold(held) {
  showOffline(held);
  for (const id of ["moves", "asides", "register"]) document.getElementById(id).inert = held;
}

function settle() {
  lock(remembered.get(PENDING).draft, false);
  remembered.set(PENDING, null);
  hold(false);
}

function putAway(draft, answer) {
  const typed = remembered.get(draft);
  if (typed?.text) noteSent(answer.state.move, draft, typed);
  forget(draft);
  document.dispatchEvent(new CustomEvent("moved", { detail: { draft, answer } }));
}

/** Text whose form has gone, because somebody else moved first, stays on the page until it is thrown away. */
function showUnsent() {
  const present = new Set([...document.forms].map(keyOf)).add(remembered.get(PENDING)?.draft);
  const unsent = remembered.keys(PREFIX).filter((key) => !present.has(key) && remembered.get(key).text);
  const box = document.getElementById("unsent");
  if (box.dataset.keys === unsent.join()) return;
  box.dataset.keys = unsent.join();
  box.replaceChildren(
    ...unsent.map((key) =>
      element("div", { className: "notice" },
        element("p", {}, _("The game moved on, and this text was not saved:")),
        element("blockquote", { className: "told" }, remembered.get(key).text),
        element("button", { className: "small", onclick: () => (forget(key), showUnsent()) }, _("Throw it away")))));
}

/** The rules want a text. While only its recording holds it, it is withheld, and its words are given later. */
function withVoice(form, body) {
  const text = form.querySelector("[data-or-voice]:not([required])");
  const isUntyped = text && (!body.text || (text.dataset.orVoice === "unchanged" && !isChanged(text)));
  return isUntyped ? { ...body, text: { withheld: true } } : body;
}

does("move", (form, body) => makeMove(withVoice(form, body), standing(), keyOf(form)));

// The next player's button may already lie under the second half of a double tap.
let lastTap = { timeStamp: -Infinity };
document.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest("form[data-does] button:not([type=button])")) return;
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 30;
  if (near && event.timeStamp - lastTap.timeStamp < 600) event.preventDefault();
  else lastTap = event;
}, true);

document.addEventListener("refreshed", () => (giveBack(), showUnsent()));
on("replaced", "#standing", (region) => {
  const isTyping = document.activeElement.matches("textarea, input[type=text]");
  if (region.getBoundingClientRect().top < 0 && performance.now() - lastTap.timeStamp < 2000 && !isTyping) region.scrollIntoView();
});

addEventListener("DOMContentLoaded", () => {
  giveBack();
  showUnsent();
  if (remembered.get(PENDING)) deliver().then(() => refresh().catch(() => {}), (problem) => toast(problem.message, true));
});

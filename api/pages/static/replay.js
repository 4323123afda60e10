// A replay's buttons, slider and keys.

import "./buttons.js";
import { on } from "./dom.js";
import { isPlaying, pause, play } from "./replay_playing.js";
import { go, moves, neighbours, slider } from "./replay_steps.js";

const playButton = document.getElementById("play");

function jump(index) {
  pause();
  go(index);
}

/** On a phone the board stands under the buttons, and would else be out of sight. */
function bringBoardIntoView() {
  const board = document.getElementById("board").getBoundingClientRect(), timeline = slider.form.getBoundingClientRect();
  if (board.top >= timeline.bottom && board.bottom + 100 > innerHeight) slider.form.scrollIntoView();
}

playButton.hidden = false;
playButton.addEventListener("click", () => {
  bringBoardIntoView();
  isPlaying() ? pause() : play();
});
slider.addEventListener("input", () => jump(slider.valueAsNumber));
slider.addEventListener("change", bringBoardIntoView);
on("click", "[data-jump], [data-at]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  jump(link.dataset.jump ? neighbours()[link.dataset.jump] : moves.indexOf(Number(link.dataset.at)));
  if (!link.dataset.jump) slider.focus();
  bringBoardIntoView();
});
document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, audio, video")) return;
  event.preventDefault();
  jump(neighbours()[way]);
});

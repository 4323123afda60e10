// Walks each pawn to its new place when the board is redrawn.

import { on } from "./dom.js";

const placeOf = (pawn) => pawn.getAttribute("transform").slice("translate(".length, -1);

on("replaced", "#board", (board, { detail: before }) => {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const was of before.flatMap((node) => [...(node.querySelectorAll?.("[data-pawn]") ?? [])])) {
    const pawn = board.querySelector(`[data-pawn="${was.dataset.pawn}"]`);
    if (placeOf(pawn) === placeOf(was)) continue;
    const route = [placeOf(was), ...pawn.dataset.route.split(" ").slice(1, -1), placeOf(pawn)];
    const frames = route.map((point) => ({ transform: `translate(${point.replace(",", "px,")}px)` }));
    pawn.animate(frames, { duration: Math.min(300 + 90 * route.length, 1800), easing: "ease-in-out" });
  }
});

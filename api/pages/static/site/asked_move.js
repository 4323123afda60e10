// Opens a replay at the move that its address names, or at the last before it that was not undone.

import { go, moves } from "../replay_steps.js";

const at = new URLSearchParams(location.search).get("at");
if (/^\d+$/.test(at)) go(moves.findLastIndex((move) => move <= Number(at)));

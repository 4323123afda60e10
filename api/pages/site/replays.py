"""All the moves of a replay as one script, which `static/site/regions.js` reads."""

import json
from collections.abc import Iterable


def packed(moves: Iterable[tuple[int, str]]) -> str:
    """From move to move most lines stay, so each is kept once, and a move is some runs of them."""
    lines: dict[str, int] = {}
    runs_of: dict[int, list[list[int]]] = {}
    for move, markup in moves:
        runs = runs_of[move] = []
        for line in markup.split("\n"):
            number = lines.setdefault(line, len(lines))
            if runs and runs[-1][1] == number:
                runs[-1][1] += 1
            else:
                runs.append([number, number + 1])
    return f"globalThis.replay = {json.dumps({'lines': list(lines), 'moves': runs_of}, separators=(',', ':'))};\n"

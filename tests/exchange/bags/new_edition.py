"""Run `python -m tests.exchange.bags.new_edition N` after changing what a bag holds, with the next number for N.

It writes `exchange/bags/editions/N.json` from today's tables, and sample bags that must verify from then on.
`files`, `links`, `crate` and `labels` are carried over: edit them in that file, and run it again.
"""

import json
import subprocess
import sys
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from archive.storage.envelope import topic_of
from archive.transcoding.parts import parts_of
from domain.event_types import EVENTS
from domain.games import GAMES
from domain.input_types import Withheld
from domain.media.types import EXTENSIONS, sort_of
from domain.play.moves import COMMON_MOVES
from exchange.bags import editions
from exchange.bags.writer import Particulars
from exchange.research.layout import TODAY
from exchange.research.phrases import write_phrases

SAVED = Path(editions.__file__).parent
SAMPLES = Path(__file__).with_name("editions")


def outline(annotation):
    """Of a model, or of all the models in a union or a list. A mapping's keys are its user's own."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {} if annotation is Withheld else annotation.model_fields
        return {
            each.alias or name: outline(each.annotation) for name, each in fields.items() if not each.exclude
        } or None
    inside = () if getattr(annotation, "__origin__", None) is dict else get_args(annotation)
    return {key: inner for each in inside for key, inner in (outline(each) or {}).items()} or None


def outlines():
    yield "export", outline(Particulars)
    for key, game in GAMES.items():
        set_up = outline(game.set_up)
        set_up["players"] = set_up.pop("players")
        yield f"record {key}", set_up
        for move in (*COMMON_MOVES, *game.moves):
            first = dict.fromkeys(name for name in ("move", "player") if name in move.model_fields)
            yield f"move {key} {get_args(move.model_fields['move'].annotation)[0]}", first | outline(move)
    for _, kind in sorted(EVENTS.items()):
        yield f"event {topic_of(kind)}", outline(kind)


def todays_edition(number):
    """As its file should read."""
    newest = asdict(editions.NEWEST)
    stored_earlier = {what: each for what, each in newest["outlines"].items() if what.startswith("event ")}
    today = dict(outlines())
    edition = {
        "number": number,
        "wording": sha256(write_phrases(editions.todays_wording(number)).encode()).hexdigest(),
        **{carried: newest[carried] for carried in ("files", "links", "crate", "labels")},
        "media": dict(sorted(EXTENSIONS.items())),
        "copies": {sort_of(each): parts_of(each)["copy"].media_type for each in sorted(EXTENSIONS)},
        "details": TODAY.details,
        "columns": {
            table: {name: each for name, each in own.items() if f"column.{table}.{name}" not in editions.INTERPRETED}
            for table, own in TODAY.columns.items()
        },
        "outlines": today | {what: each for what, each in stored_earlier.items() if what not in today},
    }
    return _written(edition, 2) + "\n"


def _written(value, depth, indent=""):
    if not (depth and isinstance(value, dict)):
        return json.dumps(value)
    lines = (f"{indent} {json.dumps(key)}: {_written(each, depth - 1, indent + ' ')}" for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    number, newest = sys.argv[-1], editions.NEWEST.number
    if number == "1" or number not in (str(newest), str(newest + 1)):
        sys.exit(f"Give the number {newest + 1}; or {newest} again, if you made it and have not yet published it.")
    (SAVED / f"{number}.json").write_text(todays_edition(int(number)), "utf-8", newline="\n")
    # A new process, which writes in the new edition.
    subprocess.run([sys.executable, "-m", "tests.exchange.bags.samples", SAMPLES / number], check=True)

"""The table of a concordance, and what each of its columns means."""

from collections.abc import Mapping

from domain.values import Id
from exchange.files.escaping import printable
from exchange.research.columns import Column, Table
from exchange.research.rows import Cell
from exchange.spreadsheets.own_tables import list_cell
from projections.register.concordance import KeywordLine
from projections.views.citations import Citer, Source, readable

LINES = Table(
    "concordance",
    "A row for each time that a word or phrase of the search stands in what it found.",
    (
        Column("line", "Its place in the order that was asked for, from 1.", "integer"),
        Column("left", "The words before it."),
        Column("keyword", "What was found, as it was written."),
        Column("right", "The words after it."),
        Column("fiction", "True if it was invented, and so is no testimony.", "boolean"),
        Column("checked", "False if a machine wrote some of these words, and no person has checked them.", "boolean"),
        Column("speakers", "The names or pseudonyms of who told it; a list."),
        Column("title", "Of its entry or recording, or the prompt that drew it out."),
        Column("kind", "`entry`, `telling`, `passage`, `recording`, `photograph` or `document`."),
        Column("part", "Which of that item's texts: `title`, `text`, `translation` or `other`."),
        Column("period", "Its date, as it was typed."),
        Column("place", "Its place."),
        Column("language", "Its language or dialect."),
        Column("retracted", "True if the table took its move back.", "boolean"),
        Column("start_ms", "Where its cue starts, in milliseconds.", "integer"),
        Column("item_id", "The item, as in the other exports' tables."),
        Column("recording_id", "Its recording."),
        Column("speaker_ids", "The ids of who told it; a list."),
        Column("terms", "The terms that its entry or its speakers set for its reuse; a list."),
        Column("address", "The item's lasting address."),
    ),
)


def cells_of(number: int, line: KeywordLine, terms: Mapping[Id, str | None], citer: Citer) -> list[Cell]:
    own_terms = filter(None, [readable(line.licence), *map(terms.get, line.speaker_ids)])
    cells: dict[str, Cell] = {
        "line": number,
        "left": line.left.rstrip(),
        "right": line.right.lstrip(),
        "fiction": line.nature == "invented",
        "speakers": list_cell(line.speakers),
        **{name: readable(getattr(line, name)) for name in ("period", "place", "language")},
        "start_ms": None if line.second is None else round(line.second * 1000),
        "item_id": line.id,
        "recording_id": line.recording,
        "speaker_ids": list_cell(line.speaker_ids),
        "terms": list_cell(list(dict.fromkeys(own_terms))),
        "address": citer.address(Source(line.kind, line.id, ())),
    }
    row = (cells[name] if name in cells else getattr(line, name) for name, *_meaning in LINES.columns)
    return [printable(cell) if isinstance(cell, str) else cell for cell in row]

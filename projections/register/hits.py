"""Turns selected items into hits, reading each text through the gate."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from archive.db.interface import Row, in_lists
from domain import streams
from domain.games import GAMES
from domain.privacy.access_rule import Facts, audience
from domain.privacy.gate import Gate
from domain.privacy.levels import LEVELS
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description
from domain.text.messages import _
from domain.text.wording import WITHHELD_MARK
from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes.attachments import fiction
from projections.indexes.register import Kind
from projections.indexes.visible_items import MERGED, Selection
from projections.register.results import Hit
from projections.register.snippets import Marker

_COLUMNS = f"""i.key, i.id, i.kind, i.game, i.move, i.prompt, i.about, i.recording, i.start_ms,
    CASE WHEN {MERGED} THEN i.merged_into END,
    COALESCE(i.level, g.level), g.level, g.game, v.retracted, v.withdrawn,
    (SELECT description FROM #descriptions WHERE item = i.key)"""


class Found(NamedTuple):
    key: int
    id: Id
    kind: Kind
    game: Id | None
    move: int | None
    prompt: str | None
    about: Id | None
    recording: Id | None
    start_ms: int | None
    merged_into: Id | None
    level: int
    game_level: int | None
    game_key: str | None
    retracted: bool
    withdrawn: bool
    description: Description


def read_found(tables: Tables, keys: Sequence[int], gate: Gate) -> list[Found]:
    """In the order of `keys`. A retelling or a duplicate does not give away that a closed entry exists."""
    visible = Selection.visible(gate)

    def rows(column: str, among: Sequence[str | int], columns: str) -> list[Row]:
        selections = (visible.where(f"{column} IN ({marks})", *chunk) for marks, chunk in in_lists(among))
        return [row for each in selections for row in tables.run(each.select(columns), each.parameters)]

    found = {
        row[0]: Found._make([*row[:-1], Description.model_validate_json(row[-1])])
        for row in rows("v.key", keys, _COLUMNS)
    }
    named = {entry for each in found.values() for entry in (each.about, each.merged_into) if entry}
    seen = {entry: entry for (entry,) in rows("i.id", sorted(named), "i.id")}
    invented = fiction(tables, {each.recording for each in found.values() if each.recording})
    for key, each in found.items():
        if each.recording in invented:
            found[key] = each._replace(description=each.description.but(nature="invented"))
    in_order = (found[key] for key in keys if key in found)
    return [each._replace(about=seen.get(each.about), merged_into=seen.get(each.merged_into)) for each in in_order]


def hits(found: Sequence[Found], gate: Gate, language: str, marker: Marker) -> list[Hit]:
    for each in found:
        _tell_level(each, gate)
    texts = [each.description.texts() for each in found]
    gate.fetch(chain.from_iterable(texts))
    shown = [[kept for words in own if (kept := gate.read(words))] for own in texts]
    gate.introduce(person for kept in shown if kept for person in kept[0].speakers)
    return [_hit(each, kept, gate, language, marker) for each, kept in zip(found, shown, strict=True)]


def _tell_level(found: Found, gate: Gate) -> None:
    """The tables have just caught up with the log, so the gate need not read the item's stream for its level."""
    if found.kind == "telling" and found.game:
        gate.know(streams.game(found.game), LEVELS[found.level])
    elif found.kind == "entry":
        gate.know(streams.entry(found.id), audience(Facts(LEVELS[found.level], withdrawn=found.withdrawn)).level)


def _hit(found: Found, kept: Sequence[Kept], gate: Gate, language: str, marker: Marker) -> Hit:
    """`kept` are those of its texts that the gate lets through."""
    title = kept[0] if kept and kept[0].words == found.description.title else None
    heading = title.value if title else WITHHELD_MARK.spoken(language)
    if found.prompt and found.game_key:
        heading = GAMES[found.game_key].prompts[found.prompt].wording.spoken(language)
    elif found.start_ms is not None:
        time = f"{found.start_ms // 60_000}:{found.start_ms // 1000 % 60:02}"
        heading = _("Recording, at {time}", time=time).spoken(language)
    snippet = marker.snippet(each.value for each in kept if each is not title)
    in_open_game = found.game_level is not None and gate.viewer.sees(LEVELS[found.game_level])
    return Hit(
        id=found.id,
        kind=found.kind,
        title=heading,
        snippet=snippet,
        title_highlights=list(marker.spans(heading)) if title else [],
        highlights=list(marker.spans(snippet)),
        nature=found.description.nature,
        speakers=list(dict.fromkeys(gate.call(person) for person in kept[0].speakers)) if kept else [],
        level=LEVELS[found.level],
        game=found.game if in_open_game else None,
        move=found.move if in_open_game else None,
        about=found.about,
        recording=found.recording,
        second=None if found.start_ms is None else found.start_ms / 1000,
        retracted=bool(found.retracted),
        withdrawn=bool(found.withdrawn),
        merged_into=found.merged_into,
    )

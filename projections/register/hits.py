"""Turns selected items into hits, reading each text through the gate."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from archive.db.interface import LISTED, LISTED_KEYS, Row
from domain import streams
from domain.games import GAMES
from domain.privacy.access_rule import Facts, audience
from domain.privacy.gate import Gate
from domain.privacy.levels import LEVELS, Level
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description
from domain.text.messages import _
from domain.text.wording import WITHHELD_MARK, Wording
from domain.values import Id, Words
from projections.engine.tables import Tables
from projections.indexes.attachments import fiction
from projections.indexes.register import Kind
from projections.indexes.register_files import NOTHING_SAID
from projections.indexes.visible_items import MERGED, Selection
from projections.register.results import Hit
from projections.register.running_on import Runs
from projections.register.snippets import Marker
from projections.views.citations import minute
from projections.views.portraits import Byline, bylines

_DESCRIPTION = "(SELECT description FROM #descriptions WHERE item = i.key)"
_COLUMNS = f"""i.key, i.id, i.kind, i.game, i.move, i.prompt, i.about, i.recording, i.start_ms,
    CASE WHEN {MERGED} THEN i.merged_into END,
    COALESCE(i.level, g.level), g.level, g.game, v.retracted, v.withdrawn, {_DESCRIPTION},
    CASE WHEN i.as_words = 0 THEN i.anchor END, i.checked, CASE WHEN i.kind = 'entry' THEN g.place_words END"""
UNTITLED = {"recording": _("Recording"), "photograph": _("Photograph"), "document": _("Document")}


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
    file: Words | None
    """Of a recording, photograph or document of which the viewer may read nothing."""
    checked: bool = True
    evening_place: Words | None = None
    setting: Description = NOTHING_SAID
    """Of a passage: its recording's description, as far as the viewer may read it."""
    following: tuple[Description, ...] = ()
    """Of a passage: the next cues, in which what was sought goes on."""


def read_found(tables: Tables, keys: Sequence[int], gate: Gate) -> list[Found]:
    """In the order of `keys`. A retelling or a duplicate does not give away that a closed entry exists."""
    visible = Selection.visible(gate)

    def rows(condition: str, among: Sequence[str] | Sequence[int], columns: str) -> list[Row]:
        return tables.look_up_in(visible.where(condition).select(columns), among, visible.parameters) if among else []

    found = {
        row[0]: Found._make([*row[:-4], Description.model_validate_json(row[-4]), *row[-3:], NOTHING_SAID, ()])
        for row in rows(f"v.key {LISTED_KEYS}", keys, _COLUMNS)
    }
    named = {entry for each in found.values() for entry in (each.about, each.merged_into) if entry}
    seen = {entry: entry for (entry,) in rows(f"i.id {LISTED}", sorted(named), "i.id")}
    recordings = {each.recording for each in found.values() if each.recording}
    invented = fiction(tables, recordings)
    described = rows(f"i.id {LISTED}", sorted(recordings), f"i.key, i.id, {_DESCRIPTION}")
    settings = {recording: Description.model_validate_json(stored) for _key, recording, stored in sorted(described)}
    for key, each in found.items():
        if each.recording in invented:
            found[key] = each = each._replace(description=each.description.but(nature="invented"))
        if each.kind == "passage" and each.recording in settings:
            found[key] = each._replace(setting=settings[each.recording])
        if each.about or each.merged_into:
            found[key] = found[key]._replace(about=seen.get(each.about), merged_into=seen.get(each.merged_into))
    return [found[key] for key in keys if key in found]


def with_following(tables: Tables, found: Sequence[Found], runs: Runs, gate: Gate) -> list[Found]:
    keys = [key for each in found for key in runs.get(each.key, ())]
    later = {each.key: each for each in read_found(tables, keys, gate)} if keys else {}

    def continued(first: Found) -> Found:
        rest = [later[key] for key in runs[first.key] if key in later]
        checked = all(each.checked for each in (first, *rest))
        return first._replace(following=tuple(each.description for each in rest), checked=checked)

    return [continued(each) if each.key in runs else each for each in found]


def hits(found: Sequence[Found], gate: Gate, language: str, marker: Marker, also: Iterable[Words] = ()) -> list[Hit]:
    """`also` are fetched with their texts, for the caller to read."""
    for each in found:
        tell_level(each, gate)
    texts = [[each.file] if each.file else each.description.texts() for each in found]
    described = {each.recording: each.setting for each in found if each.kind == "passage"}
    settings = [(each.title, each.period, each.place, each.language) for each in described.values()]
    following = [words for each in found for cue in each.following for words in cue.texts()]
    places = filter(None, (each.evening_place for each in found))
    gate.fetch(chain(*texts, filter(None, chain(*settings)), following, places, also))
    shown = [[kept for words in own if (kept := gate.read(words))] for own in texts]
    gate.introduce(person for kept in shown if kept for person in kept[0].speakers)
    tellers = [kept[0].speakers if kept else () for kept in shown]
    named = {people: bylines(gate, people) for people in set(tellers)}
    return [
        _hit(each, kept, named[people], gate, language, marker)
        for each, kept, people in zip(found, shown, tellers, strict=True)
    ]


def tell_level(found: Found, gate: Gate) -> None:
    """The tables have just caught up with the log, so the gate need not read the item's stream for its level."""
    if found.kind == "telling" and found.game:
        gate.know(streams.game(found.game), LEVELS[found.level])
    elif found.kind == "entry":
        gate.know(streams.entry(found.id), _level_of_entry(found.level, found.withdrawn))
        if found.game and found.game_level is not None:
            gate.know(streams.game(found.game), LEVELS[found.game_level])


@cache
def _level_of_entry(rank: int, withdrawn: bool) -> Level:
    return audience(Facts(LEVELS[rank], withdrawn=withdrawn)).level


def _across(found: Found, gate: Gate, marker: Marker) -> str | None:
    """The snippet of what runs on through the next cues, or through their translations."""
    cues = (
        [kept.value for words in cue.texts() if (kept := gate.read(words))]
        for cue in (found.description, *found.following)
    )
    return next(filter(None, map(marker.snippet_across, zip(*cues, strict=False))), None)


def _passage_heading(title: Kept | None, start_ms: int | None) -> Wording:
    if start_ms is None:
        return _("{title}, in the transcript", title=title.value) if title else _("Recording, in the transcript")
    time = minute(start_ms)
    return _("{title}, at {time}", title=title.value, time=time) if title else _("Recording, at {time}", time=time)


def _hit(found: Found, kept: Sequence[Kept], named: list[Byline], gate: Gate, language: str, marker: Marker) -> Hit:
    """`kept` are those of its texts that the gate lets through."""
    title = kept[0] if kept and kept[0].words == found.description.title else None
    heading = title.value if title else UNTITLED.get(found.kind, WITHHELD_MARK).spoken(language)
    setting = found.setting if found.kind == "passage" else found.description
    if found.prompt and found.game_key:
        heading = GAMES[found.game_key].prompts[found.prompt].wording.spoken(language)
    elif found.kind == "passage":
        heading = _passage_heading(gate.read(setting.title), found.start_ms).spoken(language)
    across = _across(found, gate, marker) if found.following else None
    snippet = across or marker.snippet(each.value for each in kept if each is not title and each.kind != "file")
    in_open_game = found.game_level is not None and gate.viewer.sees(LEVELS[found.game_level])
    evening_place = gate.read(found.evening_place) if in_open_game and found.evening_place else None
    return Hit(
        id=found.id,
        kind=found.kind,
        title=heading,
        snippet=snippet,
        title_highlights=list(marker.spans(heading)) if title else [],
        highlights=list(marker.spans(snippet)),
        nature=found.description.nature,
        period=gate.optional(setting.period),
        place=gate.optional(setting.place),
        evening_place=evening_place.value if evening_place else None,
        language=gate.optional(setting.language),
        speakers=list(dict.fromkeys(each.name for each in named)),
        bylines=named,
        level=LEVELS[found.level],
        game=found.game if in_open_game else None,
        move=found.move if in_open_game else None,
        about=found.about,
        recording=found.recording,
        second=None if found.start_ms is None else found.start_ms / 1000,
        checked=bool(found.checked),
        retracted=bool(found.retracted),
        withdrawn=bool(found.withdrawn),
        merged_into=found.merged_into,
        runs_on=len(found.following),
    )

"""A search as keyword-in-context lines. Their words are read through the gate, one page at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from pydantic import Field

from archive.db.interface import LISTED, LISTED_KEYS
from domain.input_types import Shown
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.wording import Nature
from domain.values import Id, Words
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.register import Kind
from projections.indexes.visible_items import Selection
from projections.register import occurrences
from projections.register.contexts import Cutter, Piece
from projections.register.hits import Found, hits, read_found
from projections.register.occurrences import CLEAN, CONTEXT_WORDS, Lines, Occurrence, Sort
from projections.register.results import Hit, Widened
from projections.register.searching import Search, sought
from projections.register.snippets import Marker
from projections.views.portraits import Byline

Part = Literal["title", "text", "translation", "other"]


class KeywordLine(View):
    left: str
    keyword: str
    right: str
    """These three as they were written, on one line. The sides keep the space that parts them from the keyword."""
    part: Part
    """Which of its item's texts it is from."""
    id: Id
    """Its item. The rest is as in that item's hit."""
    kind: Kind
    title: str
    speakers: list[str]
    speaker_ids: list[Id]
    bylines: list[Byline]
    licence: Shown | None
    """An entry's own terms."""
    nature: Nature | None
    checked: bool
    """False if any words of the line are a machine's, which nobody has checked."""
    retracted: bool
    period: Shown | None
    place: Shown | None
    language: Shown | None
    game: Id | None
    recording: Id | None
    second: float | None
    until: float | None
    """When the cue after its last one starts, if the viewer may see that."""
    audible: bool
    """Whether it has a time, in a recording that the viewer may hear."""
    pick: str = Field(exclude=True)
    """How a tick names it."""


_OF_HIT = [name for name in KeywordLine.model_fields if name in Hit.model_fields and name != "checked"]


class Concordance(View):
    total: int
    """How many lines there are. An item has one for each time that a word or phrase of the query stands in it."""
    sort: Sort
    items: list[KeywordLine]
    widened: list[Widened]
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


class Located(NamedTuple):
    occurrences: list[Occurrence]
    widened: list[Widened]


def concordance(
    projector: Projector, viewer: Viewer, search: Search, page: Page, sort: Sort = "right", language: str = "en"
) -> Concordance:
    gate = projector.archive.gate(viewer)
    with projector.reading() as tables:
        (total, found), widened = _locate(tables, gate, search, sort, page.offset + page.limit)
        sources = Sources(tables, gate, page.cut(found))
    return Concordance(total=total, sort=sort, items=sources.lines(language), widened=widened)


def locate(tables: Tables, gate: Gate, search: Search, sort: Sort) -> Located:
    lines, widened = _locate(tables, gate, search, sort, None)
    return Located(lines.occurrences, widened)


def _locate(tables: Tables, gate: Gate, search: Search, sort: Sort, first: int | None) -> tuple[Lines, list[Widened]]:
    selection, matching = sought(tables, gate, search.typed, search.filters, withdrawn=search.withdrawn)
    found, find = Lines(0, []), partial(occurrences.find, tables, gate, selection, matching, sort, first)
    if not matching.terms:
        return found, []
    if not matching.query.has_alternatives:
        found = find()
    if not found.total and (matching.widen() or matching.query.has_alternatives):
        found = find()
    return found, matching.widenings()


class _Cue(NamedTuple):
    texts: list[Words]
    checked: bool


class Sources:
    """What the tables say of some lines."""

    def __init__(self, tables: Tables, gate: Gate, shown: Sequence[Occurrence]) -> None:
        self._gate, self._shown, visible = gate, shown, Selection.visible(gate)
        self._cutter = Cutter()
        self._found = {each.key: each for each in read_found(tables, sorted({each.keys[0] for each in shown}), gate)}
        passages = {key: each for key, each in self._found.items() if each.kind == "passage"}
        spoken = [each for each in shown if each.keys[0] in passages]
        opening = {each.keys[0] for each in spoken if each.start < CONTEXT_WORDS}
        closing = {each.keys[-1] for each in spoken if each.followed_by < CONTEXT_WORDS}
        self._before = occurrences.neighbours(tables, visible, opening, "before")
        self._after = occurrences.neighbours(tables, visible, closing, "after")
        around = {key for key, _words in (*self._before.values(), *self._after.values())}
        cues = f"""SELECT i.key, i.anchor, p.translation, i.checked FROM #items i CROSS JOIN #passages p
            WHERE p.item = i.key AND i.key {LISTED_KEYS}"""
        self._cues = {
            key: _Cue(list(filter(None, dict.fromkeys([text, translation]))), bool(checked))
            for key, text, translation, checked in tables.look_up_in(
                cues, around.union(*(each.keys[1:] for each in spoken))
            )
        }
        self._ends = _ends(tables, visible, {self._last_cue(each) for each in spoken})
        files = f"SELECT id, anchor FROM #items WHERE id {LISTED} AND kind = 'recording' AND as_words = 0"
        self._files = dict[Id, Words](tables.look_up_in(files, {each.recording or "" for each in passages.values()}))

    def lines(self, language: str) -> list[KeywordLine]:
        """Without those whose words have gone or changed since they were found."""
        gate, found = self._gate, list(self._found.values())
        beside = [*self._files.values(), *(words for cue in self._cues.values() for words in cue.texts)]
        described = dict(zip(self._found, hits(found, gate, language, Marker(()), filter(None, beside)), strict=True))
        lines = (self._line(each, described[each.keys[0]]) for each in self._shown if each.keys[0] in described)
        return list(filter(None, lines))

    def _last_cue(self, occurrence: Occurrence) -> int:
        last = occurrence.keys[-1]
        return self._after[last][0] if last in self._after and occurrence.followed_by < CONTEXT_WORDS else last

    def _line(self, occurrence: Occurrence, hit: Hit) -> KeywordLine | None:
        first, *further = occurrence.keys
        found, number = self._found[first], occurrence.text
        title, *others = found.description.texts()
        # The index has a place for the title whether or not there is one, and none for another text that is erased.
        texts = [title, *(each for each in others if self._gate.unjudged(each))]
        if number >= len(texts) or not (kept := self._gate.read(texts[number])):
            return None
        own = [Piece(kept.value, occurrence.reading, hit.checked)]
        own += filter(None, (self._piece(key, number, occurrence.reading) for key in further))
        before, after = (
            self._piece(beside[0], number, CLEAN) if beside else None
            for beside in (self._before.get(first), self._after.get(occurrence.keys[-1]))
        )
        if not (context := self._cutter.cut(before, own, after, occurrence.start, occurrence.words)):
            return None
        file = self._files.get(hit.recording or "") if hit.second is not None else None
        return KeywordLine(
            **context._asdict(),
            **{name: getattr(hit, name) for name in _OF_HIT},
            speaker_ids=list(dict.fromkeys(person.id for person in map(self._gate.person, kept.speakers) if person)),
            licence=self._gate.optional(getattr(found.description, "licence", None)),
            part=_part(found, kept.words),
            until=self._ends.get(self._last_cue(occurrence)),
            pick=f"{hit.id}+{len(further)}" if further else hit.id,
            audible=bool(file and self._gate.read(file)),
        )

    def _piece(self, key: int, number: int, reading: int) -> Piece | None:
        cue = self._cues.get(key)
        kept = self._gate.read(cue.texts[number - 1]) if cue and number <= len(cue.texts) else None
        return Piece(kept.value, reading, cue.checked) if cue and kept else None


def _ends(tables: Tables, visible: Selection, keys: set[int]) -> dict[int, float]:
    """For each passage, the second at which the next one starts."""
    select = f"""SELECT own.item, i.start_ms FROM #passages own CROSS JOIN #shown v CROSS JOIN #items i
        WHERE v.key = own.next AND i.key = v.key AND {" AND ".join(visible.conditions)} AND own.item {LISTED_KEYS}"""
    rows = tables.look_up_in(select, keys, visible.parameters)
    return {key: start_ms / 1000 for key, start_ms in rows if start_ms is not None}


def _part(found: Found, words: Words) -> Part:
    if words == found.description.title:
        return "title"
    pages = [each.text for each in found.description.extra if found.kind == "document"]
    if words in (found.description.text, *pages):
        return "text"
    return "translation" if found.kind == "passage" else "other"

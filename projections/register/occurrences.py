"""Every place in which a query's words stand among its hits, in the order of the words around them.

It works on the index's folded words, so that only the lines which are shown have to be read from the vault.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import accumulate, chain, pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

from archive.db.interface import LISTED_KEYS
from domain.errors import TooLarge
from domain.privacy.gate import Gate
from domain.text.messages import _
from projections.engine.tables import Tables
from projections.indexes.tokenizer import beginnings, stem, texts_in
from projections.indexes.visible_items import Selection
from projections.register.matching import Matching
from projections.register.running_on import has_any

Sort = Literal["right", "left", "keyword"]
CONTEXT_WORDS = 8
MOST_LINES = 200_000
CLEAN = 1
"""The reading of a text that has no linguist's marks inside its words, and no asides."""
_FEW_FORMS = 100
"""A pattern tries each of its words at every space, and `c*` stands for thousands."""
_END_OF_KEYWORD = "!"
"""It sorts before every word, and is in none."""
_LINKS = {"before": "other.next = own.item", "after": "other.item = own.next"}
_Side = Literal["before", "after"]


@dataclass(slots=True)
class Occurrence:
    order: str
    """The words by which it is sorted, each before a space."""
    keys: tuple[int, ...]
    """Its item, and any further cues through which a phrase runs."""
    text: int
    """Which of the item's texts, the title being 0."""
    reading: int
    start: int
    """Among the words of that reading."""
    words: list[str]
    followed_by: int
    """How many words its own text has after it."""
    open_ended: bool
    """Whether `order` could go on in a neighbouring cue, which has not been looked at."""


class Lines(NamedTuple):
    total: int
    occurrences: list[Occurrence]


def find(
    tables: Tables, gate: Gate, selection: Selection, matching: Matching, sort: Sort, first: int | None = None
) -> Lines:
    """`selection` has passed the filters. With `first`, any after so many may be left out, though they are counted."""
    sequences, passages = _sequences(tables, matching.in_full(selection))
    finder, found = _Finder(matching, sequences.values(), sort), list[Occurrence]()
    later = finder.after(first, sequences) if first is not None else {}
    skipped = sum(later.values())
    for key, sequence in sequences.items():
        if key not in later:
            found += finder.within(key, sequence, key in passages)
        if len(found) + skipped > MOST_LINES:
            raise _too_many()
    runs = ([first, *rest] for first, rest in matching.runs.items())
    crossing = (each for run in runs if set(run) <= passages for each in finder.across(run, sequences))
    found += {(each.keys[0], each.text, *each.words): each for each in crossing}.values()
    _put_in_order(tables, Selection.visible(gate), found, "before" if sort == "left" else "after")
    return Lines(len(found) + skipped, found)


def neighbours(tables: Tables, visible: Selection, keys: Iterable[int], side: _Side) -> dict[int, tuple[int, str]]:
    """For each passage, the key and the words of the same speaker's cue on that side, if the viewer may see it."""
    select = f"""SELECT own.item, other.item, s.words
        FROM #passages own CROSS JOIN #passages other CROSS JOIN #shown v CROSS JOIN #sequences s
        WHERE {_LINKS[side]} AND COALESCE(other.person, '') = COALESCE(own.person, '') AND v.key = other.item
        AND s.item = other.item AND {" AND ".join(visible.conditions)} AND own.item {LISTED_KEYS}"""
    return {key: (other, words) for key, other, words in tables.look_up_in(select, keys, visible.parameters)}


def _sequences(tables: Tables, found: Selection) -> tuple[dict[int, str], set[int]]:
    """Each item's words, the newest first; of a telling, its latest wording. And which of them are passages."""
    select = found.select("v.key, v.kind, v.telling, v.retracted, (SELECT words FROM #sequences WHERE item = v.key)")
    rows = tables.run(f"{select} LIMIT {MOST_LINES + 1}", found.parameters)
    if len(rows) > MOST_LINES:
        raise _too_many()
    rows.sort(reverse=True)
    wordings = sorted((row for row in rows if row[2]), key=lambda row: (-row[3], row[0]))
    latest = {telling: key for key, _kind, telling, _retracted, _words in wordings}
    sequences = {row[0]: row[4] for row in rows if row[4] and (not row[2] or latest[row[2]] == row[0])}
    return sequences, {row[0] for row in rows if row[1] == "passage" and row[4]}


def _too_many() -> TooLarge:
    return TooLarge(_("A concordance has at most {most:,} lines. Add a word or a filter.", most=MOST_LINES))


class _Finder:
    def __init__(self, matching: Matching, sequences: Iterable[str], sort: Sort) -> None:
        self._sort = sort
        phrases = [list(each.demand.words) for each in matching.sought if each.demand.exact]
        self._phrases = sorted(phrases, key=len, reverse=True)
        terms = [term for each in matching.sought if not each.demand.exact for term in each.groups[0]]
        starts = "|".join({re.escape(beginnings(term.text)) for term in terms})
        alike = set(re.findall(f" ((?:{starts})[^ ]*)", "".join(sequences))) if terms else set()
        self._forms = {word for word in alike if has_any((word, stem(word)), terms)}
        self._openings = self._forms | {phrase[0] for phrase in phrases}

    def after(self, first: int, sequences: Mapping[int, str]) -> dict[int, int]:
        """The items whose lines all come after so many, as the one word beside each shows; and how many they have."""
        if self._phrases or self._sort == "keyword" or not 0 < len(self._forms) <= _FEW_FORMS:
            return {}
        step = -1 if self._sort == "left" else 1
        forms = "|".join(re.escape(each[::step]) for each in self._forms)
        beside = re.compile(f" (?:{forms})(?= ([^ |]*))").findall
        # At a text's edge that word is empty. The line may go on in the next cue, and so stand anywhere.
        leads = {key: beside(words[::step]) for key, words in sequences.items() if "/" not in words}
        if step < 0:
            leads = {key: [each[::-1] for each in own] for key, own in leads.items()}
        last = max(nsmallest(first, filter(None, chain.from_iterable(leads.values()))), default="")
        return {key: len(own) for key, own in leads.items() if own and min(own) > last}

    def within(self, key: int, sequence: str, is_passage: bool) -> list[Occurrence]:
        found = []
        for number, text in enumerate(sequence.split("|")):
            if text.isspace():
                continue
            if "/" in text:
                readings = [each.split() for each in text.split("/")]
                for reading, start, end in _once_each(readings, list(map(self._places, readings))):
                    found.append(self._occurrence((key,), number, reading, readings[reading], start, end, is_passage))
            else:
                for start, end in self._places(words := text.split()):
                    found.append(self._occurrence((key,), number, 0, words, start, end, is_passage))
        return found

    def across(self, run: Sequence[int], sequences: Mapping[int, str]) -> Iterator[Occurrence]:
        """The phrases that start in one of these cues and end in another."""
        texts = [texts_in(sequences[key]) for key in run]
        for number, cues in enumerate(zip(*texts, strict=False)):
            for reading in range(max(map(len, cues))):
                own = [cue[min(reading, len(cue) - 1)] for cue in cues]
                holder = [place for place, words in enumerate(own) for _word in words]
                for start, end in self._places(list(chain(*own))):
                    if (first := holder[start]) != (last := holder[end - 1]):
                        skipped, keys = holder.index(first), tuple(run[first : last + 1])
                        words = list(chain(*own[first : last + 1]))
                        yield self._occurrence(keys, number, reading, words, start - skipped, end - skipped, True)

    def _places(self, words: list[str]) -> list[tuple[int, int]]:
        """From and to, with none inside another."""
        openings, places, end = self._openings, [], 0
        if not self._phrases:
            return [(at, at + 1) for at, word in enumerate(words) if word in openings]
        for start in [at for at, word in enumerate(words) if word in openings]:
            if start >= end:
                length = int(words[start] in self._forms)
                for phrase in self._phrases:
                    if words[start : start + len(phrase)] == phrase:
                        length = len(phrase)
                        break
                if length:
                    places.append((start, end := start + length))
        return places

    def _occurrence(
        self, keys: tuple[int, ...], text: int, reading: int, words: list[str], start: int, end: int, is_passage: bool
    ) -> Occurrence:
        if self._sort == "left":
            beside = words[max(0, start - CONTEXT_WORDS) : start][::-1]
        else:
            beside = words[end : end + CONTEXT_WORDS]
        open_ended, keyword = is_passage and len(beside) < CONTEXT_WORDS, words[start:end]
        if self._sort == "keyword":
            beside = [*keyword, _END_OF_KEYWORD, *beside]
        return Occurrence(" ".join([*beside, ""]), keys, text, reading, start, keyword, len(words) - end, open_ended)


def _once_each(readings: Sequence[list[str]], places: Sequence[list[tuple[int, int]]]) -> list[tuple[int, int, int]]:
    """The reading, start and end of each place of the fullest reading, and of those that only another one has."""
    order = sorted(range(len(readings)), key=lambda each: (len(places[each]), each == CLEAN), reverse=True)
    letters, taken, found = "".join(readings[CLEAN]), set[int](), []
    offsets = [_offsets(each, letters) for each in readings]
    is_aligned = all(each[-1] == len(letters) for each in offsets)
    for reading in order if is_aligned else order[:1]:
        for start, end in places[reading]:
            if taken.isdisjoint(covered := range(offsets[reading][start], offsets[reading][end])):
                taken.update(covered)
                found.append((reading, start, end))
    return found


def _offsets(words: Iterable[str], letters: str) -> list[int]:
    """Where each word starts among the clean reading's letters, and where the last ends. An aside takes up none."""
    return list(accumulate(words, lambda at, word: at + len(word) * letters.startswith(word, at), initial=0))


def _put_in_order(tables: Tables, visible: Selection, found: list[Occurrence], side: _Side) -> None:
    """A neighbouring cue is read only where a line's own words leave its place in doubt."""
    edge = 0 if side == "before" else -1
    while True:
        found.sort(key=attrgetter("order"))
        tied = (
            (one, other) if one.order == other.order else (one,)
            for one, other in pairwise(found)
            if other.order.startswith(one.order)
        )
        if not (doubtful := [each for pair in tied for each in pair if each.open_ended]):
            return
        beside = neighbours(tables, visible, {each.keys[edge] for each in doubtful}, side)
        for each in doubtful:
            if each.open_ended and (neighbour := beside.get(each.keys[edge])):
                each.order += _going_on(each, neighbour[1], side)
            each.open_ended = False


def _going_on(occurrence: Occurrence, sequence: str, side: _Side) -> str:
    texts = sequence.split("|")
    readings = texts[occurrence.text].split("/") if occurrence.text < len(texts) else [""]
    words = readings[min(CLEAN, len(readings) - 1)].split()
    lacking = CONTEXT_WORDS - len(occurrence.order.rpartition(_END_OF_KEYWORD)[2].split())
    return " ".join([*(words[::-1] if side == "before" else words)[:lacking], ""])

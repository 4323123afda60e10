"""Finds what is said across consecutive cues of one speaker, all of which the viewer may see."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from archive.db.interface import Groups, Match, Term, in_lists
from projections.engine.tables import Tables
from projections.indexes import seams
from projections.indexes.seams import Spoken
from projections.indexes.tokenizer import SMALL_WORDS, Analyser, beginnings, stem
from projections.indexes.visible_items import Selection
from projections.register.query_parser import Demand

Runs = dict[int, list[int]]
"""From the passage in which something starts to those in which it goes on."""


class Sought(NamedTuple):
    demand: Demand
    groups: Groups
    """With aliases and near spellings."""


class RunningOn:
    def __init__(self, tables: Tables, visible: Selection) -> None:
        self._tables, self._visible = tables, visible
        self._analyser = Analyser()
        self._cues: dict[int, Spoken] = {}

    def find(self, wanted: Sequence[Sought], unwanted: Sequence[Sought] = ()) -> Runs:
        """The shortest runs that hold all that is wanted, so none of their cues would be found by itself."""
        if not (pairs := list(dict.fromkeys(_pairs(wanted)))):
            return {}
        index, words = self._tables.database.text_index, sum(len(each.groups) for each in wanted)
        condition, query = index.matching("#seams", Match([pairs]))
        starts = [key for (key,) in self._tables.run(f"SELECT {index.key} FROM #seams WHERE {condition}", [query])]
        self._read(starts)
        growing = [[cue] for key in starts if (cue := self._cues.get(key)) and not self._holds([cue], wanted)]
        found: list[list[Spoken]] = []
        for _ in range(words + seams.REACH):
            self._read(run[-1].next for run in growing)
            longer = [[*run, cue] for run in growing if (cue := run[-1].follower(self._cues))]
            growing = []
            for run in longer:
                if self._holds(run, wanted):
                    found.append(run)
                elif _weight(run[1:]) < words + seams.NEAR:
                    growing.append(run)
        return {
            run[0].key: [cue.key for cue in run[1:]]
            for run in found
            if not self._holds(run[1:], wanted)
            # The seam may have matched by a later cue, which the viewer may not see.
            and has_any(seams.pairs(run, self._analyser), pairs)
            and not any(self._holds(run, [each]) for each in unwanted)
        }

    def _read(self, keys: Iterable[int | None]) -> None:
        for marks, some in in_lists({key for key in keys if key and key not in self._cues}):
            seen = self._visible.where(f"v.key IN ({marks})", *some)
            rows = self._tables.run(f"{seams.SPOKEN} WHERE p.item IN ({seen.select('v.key')})", seen.parameters)
            self._cues |= {row[0]: Spoken.of(row) for row in rows}

    def _holds(self, run: Sequence[Spoken], sought: Sequence[Sought]) -> bool:
        lines = [list(chain(*line)) for line in seams.lines(run)]
        phrases = (f" {' '.join(each.demand.words)} " for each in sought if each.demand.exact)
        if not all(any(phrase in f" {' '.join(line)} " for line in lines) for phrase in phrases):
            return False
        loose = [group for each in sought if not each.demand.exact for group in each.groups]
        starts = tuple(beginnings(term.text) for group in loose for term in group)
        terms = {form for word in chain(*lines) if word.startswith(starts) for form in self._analyser[word]}
        return all(has_any(terms, group) for group in loose)


def has_any(terms: Collection[str], group: Iterable[Term]) -> bool:
    return any(any(each.startswith(text) for each in terms) if prefix else text in terms for text, prefix in group)


def _weight(run: Sequence[Spoken]) -> int:
    return min(sum(word not in SMALL_WORDS for word in chain(*line)) for line in seams.lines(run))


def _pairs(wanted: Sequence[Sought]) -> Iterator[Term]:
    """A seam may fall between any two words of the query, but for after the beginning of one."""
    words: list[tuple[Demand, str, Sequence[Term]]] = [
        (demand, word, [Term(stem(word))] if demand.exact else group)
        for demand, groups in wanted
        for word, group in zip(demand.words, groups, strict=True)
    ]
    for (first, left, before), (second, right, after) in pairwise(words):
        pair = seams.touching if first is second or {left, right} & SMALL_WORDS else seams.near
        for tail, head in product(before, after):
            if not tail.prefix:
                yield Term(pair(tail.text, beginnings(head.text) if head.prefix else head.text), head.prefix)

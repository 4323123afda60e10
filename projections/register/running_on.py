"""Finds what is said across consecutive cues of one speaker, all of which the viewer may see."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, filterfalse, pairwise, product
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


class _Holding(dict[str, int]):
    """Which groups of terms a word or a cue's sequence satisfies, with a bit for each."""

    def __init__(self, sought: Sequence[Sought]) -> None:
        self._groups = [group for each in sought for group in each.groups]
        self._beginnings = tuple(beginnings(term.text) for group in self._groups for term in group)
        self._phrases = [f" {' '.join(each.demand.words)} " for each in sought if each.demand.exact]

    def __missing__(self, text: str) -> int:
        bits = 0
        if " " in text:
            for word in text.split():
                if word.startswith(self._beginnings):
                    bits |= self[word]
        else:
            forms = text, stem(text)
            bits = sum(1 << place for place, group in enumerate(self._groups) if has_any(forms, group))
        self[text] = bits
        return bits

    def all_in(self, run: Sequence[Spoken]) -> bool:
        bits = 0
        for cue in run:
            bits |= self[cue.sequence]
        if bits.bit_count() < len(self._groups):
            return False
        if len(run) == 1 or not self._phrases:
            return all(phrase in run[0].sequence for phrase in self._phrases)
        lines = [f" {' '.join(chain(*line))} " for line in seams.lines(run)]
        return all(any(phrase in line for line in lines) for phrase in self._phrases)


class RunningOn:
    def __init__(self, tables: Tables, visible: Selection) -> None:
        self._tables, self._visible = tables, visible
        self._cues: dict[int, Spoken] = {}

    def find(self, wanted: Sequence[Sought], unwanted: Sequence[Sought] = ()) -> Runs:
        """The shortest runs that hold all that is wanted, so none of their cues would be found by itself."""
        if not (pairs := list(dict.fromkeys(_pairs(wanted)))):
            return {}
        demanded = [pairs, *_further_pairs(wanted)]
        index, words = self._tables.database.text_index, sum(len(each.groups) for each in wanted)
        condition, query = index.matching("#seams", Match(demanded))
        starts = [key for (key,) in self._tables.run(f"SELECT {index.key} FROM #seams WHERE {condition}", [query])]
        self._read(starts)
        holding, barring, analyser = _Holding(wanted), [_Holding([each]) for each in unwanted], Analyser()
        growing = [[cue] for key in starts if (cue := self._cues.get(key)) and not holding.all_in([cue])]
        found: list[list[Spoken]] = []
        for _ in range(words + seams.REACH):
            if not growing:
                break
            self._read(run[-1].next for run in growing)
            longer = [[*run, cue] for run in growing if (cue := run[-1].follower(self._cues))]
            growing = []
            for run in longer:
                if holding.all_in(run):
                    found.append(run)
                elif _weight(run[1:]) < words + seams.NEAR:
                    growing.append(run)
        return {
            run[0].key: [cue.key for cue in run[1:]]
            for run in found
            if not holding.all_in(run[1:])
            # The seam may have matched by a later cue, which the viewer may not see.
            and (_weight(run[1:]) >= seams.NEAR or all(map(partial(has_any, seams.pairs(run, analyser)), demanded)))
            and not any(each.all_in(run) for each in barring)
        }

    def _read(self, keys: Iterable[int | None]) -> None:
        for marks, some in in_lists({key for key in keys if key and key not in self._cues}):
            seen = self._visible.where(f"v.key IN ({marks})", *some)
            rows = self._tables.run(f"{seams.SPOKEN} WHERE p.item IN ({seen.select('v.key')})", seen.parameters)
            self._cues |= {row[0]: Spoken._make(row) for row in rows}


def has_any(terms: Collection[str], group: Iterable[Term]) -> bool:
    return any(any(each.startswith(text) for each in terms) if prefix else text in terms for text, prefix in group)


def _weight(run: Sequence[Spoken]) -> int:
    """How many words they have at the least, however they are read, but for articles and prepositions."""
    return sum(
        min(len(list(filterfalse(SMALL_WORDS.__contains__, words))) for words in chain(*cue.texts)) for cue in run
    )


def _further_pairs(wanted: Sequence[Sought]) -> Groups:
    """Of a long run of words, three stand at the seam. Asking for that spares reading where only two common ones do."""
    groups = [each.groups[0] for each in wanted if each.demand.loose and each.demand.words[0] not in SMALL_WORDS]
    if len(groups) < max(len(wanted), 4):
        return []
    apart = (pair for before, after in zip(groups, groups[2:], strict=False) for pair in product(before, after))
    return [[Term(seams.near(tail.text, head.text)) for tail, head in apart]]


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

"""Which items share a story's rare words. Rarity is counted only among the items that the viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from archive.db.interface import Match, Term
from domain.privacy.gate import Gate
from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes.tokenizer import SMALL_WORDS, WORD, plain, stem
from projections.indexes.visible_items import Selection
from projections.register.retellings.common_words import COMMON_WORDS

MOST_WORDS = 120
"""Of a story, that are looked up."""
MOST_HOLDERS = 100
"""A word that more items have is not rare, so no look-up brings more rows than this."""
FEWEST_HOLDERS = 8
RARE_SHARE = 0.05
"""Between those two numbers, the share of all items that may have a rare word."""
FEWEST_SHARED = 3
MOST_RECORDINGS = 60
LONGEST_RUN = 30
WIDEST_GAP = 3
"""In cues: of a suggested excerpt, and from one of its rare words to the next."""
_CUE_COST = 0.15
"""Of the rarest word's weight, so that an excerpt does not reach far for a word that says little."""
_READ = 20_000
"""Words of one text."""


class Candidate(NamedTuple):
    score: float
    id: Id
    """An entry, a telling, or the recording of some cues."""
    cues: tuple[int, int] | None = None
    """The keys of the first and the last."""


class _Holder(NamedTuple):
    key: int
    id: Id
    kind: str
    recording: Id | None


def content_words(texts: Iterable[str]) -> dict[str, str]:
    """Each stem that could be rare, with the first word that has it, as that is written."""
    found: dict[str, str] = {}
    for written in dict.fromkeys(WORD.findall(" ".join(texts))[:_READ]):
        if len(word := plain(written)) >= 4 and word not in SMALL_WORDS and word not in COMMON_WORDS:
            found.setdefault(stem(word), written)
    return found


class RareWords:
    def __init__(self, tables: Tables, gate: Gate, story: Sequence[Sequence[str]], own: Collection[Id]) -> None:
        """`story` has the texts of each of its versions. Its `own` items are not counted, and not suggested."""
        self._tables = tables
        visible = Selection.visible(gate).listed().titled()
        ((total,),) = tables.run(visible.tallied() or visible.select("COUNT(*)"), visible.parameters)
        most = min(MOST_HOLDERS, max(FEWEST_HOLDERS, int(total * RARE_SHARE)))
        self.weights: dict[str, float] = {}
        """Of each rare stem. One that a single item has weighs 1."""
        self._stems = defaultdict[_Holder, set[str]](set)
        for term, holders in self._holders(visible.where("v.retracted < 1"), _sought(story)).items():
            others = {each.id for each in holders}.difference(own)
            if len(holders) <= MOST_HOLDERS and 0 < len(others) <= most:
                self.weights[term] = log(1 + int(total) / len(others)) / log(1 + int(total))
                for each in (each for each in holders if each.id in others):
                    self._stems[each].add(term)

    def score(self, stems: Iterable[str]) -> float:
        return sum(sorted(self.weights[each] for each in stems))

    def candidates(self, kinds: Collection[str], fewest: int) -> list[Candidate]:
        """The likeliest first. Cues that stand near one another count as one."""
        items, passages = defaultdict[Id, set[str]](set), defaultdict[Id, dict[int, set[str]]](dict)
        for holder, stems in self._stems.items():
            if holder.kind in kinds and holder.recording:
                passages[holder.recording][holder.key] = stems
            elif holder.kind in kinds:
                items[holder.id] |= stems
        found = [Candidate(self.score(stems), each) for each, stems in items.items() if len(stems) >= fewest]
        return sorted([*found, *self._excerpts(passages, fewest)], key=lambda each: (-each.score, each[1:]))

    def _holders(self, visible: Selection, terms: Sequence[str]) -> dict[str, list[_Holder]]:
        """In one statement. A word with more holders than any rare one brings just one more."""
        index, found = self._tables.database.text_index, defaultdict[str, list[_Holder]](list)
        selections = [visible.matching(index, Match([[Term(each)]])) for each in terms]
        parts = [
            f"SELECT {number} AS term, key FROM ({each.select('v.key')} LIMIT {MOST_HOLDERS + 1}) w{number}"
            for number, each in enumerate(selections)
        ]
        if parts:
            held = f"({' UNION ALL '.join(parts)}) h CROSS JOIN #items i WHERE i.key = h.key"
            parameters = [value for each in selections for value in each.parameters]
            for number, *row in self._tables.run(f"SELECT term, i.key, id, kind, recording FROM {held}", parameters):
                found[terms[number]].append(_Holder._make(row))
        return found

    def _excerpts(self, passages: Mapping[Id, Mapping[int, set[str]]], fewest: int) -> Iterator[Candidate]:
        stems = {each: set[str]().union(*own.values()) for each, own in passages.items()}
        likely = sorted(
            (each for each in stems if len(stems[each]) >= fewest), key=lambda r: (-self.score(stems[r]), r)
        )
        select = "SELECT recording, items FROM #transcripts WHERE recording IN ({})"
        runs = []
        for recording, keys in self._tables.run_in(select, likely[:MOST_RECORDINGS]):
            own = passages[recording]
            cues = [(place, key) for place, key in enumerate(map(int, keys.split())) if key in own]
            runs += [(recording, *run) for run in self._runs(cues, own, fewest)]
        ends = {key for _recording, _score, *keys in runs for key in keys}
        cue = dict[int, int](self._tables.run_in("SELECT item, cue FROM #passages WHERE item IN ({})", ends))
        return (Candidate(score, recording, (cue[first], cue[last])) for recording, score, first, last in runs)

    def _runs(
        self, cues: Sequence[tuple[int, int]], stems: Mapping[int, set[str]], fewest: int
    ) -> Iterator[tuple[float, int, int]]:
        """The best runs of one transcript that do not overlap: each one's score, and its first and last item."""
        runs = []
        for first, (start, _key) in enumerate(cues):
            held, score, before = set[str](), 0.0, start
            for last, (place, key) in enumerate(cues[first : first + LONGEST_RUN], first):
                if place - before > WIDEST_GAP or place - start >= LONGEST_RUN:
                    break
                score, before = score + self.score(stems[key] - held), place
                held |= stems[key]
                if len(held) >= fewest:
                    runs.append((score - _CUE_COST * (place - start), first, last))
        taken = set[int]()
        for score, first, last in sorted(runs, reverse=True):
            if taken.isdisjoint(range(first, last + 1)):
                taken.update(range(first, last + 1))
                yield score, cues[first][1], cues[last][1]


def _sought(story: Sequence[Sequence[str]]) -> list[str]:
    """First the words that several versions keep, then names, then the longest."""
    versions = [content_words(texts) for texts in story]
    kept = Counter(term for words in versions for term in words)
    names = {term for words in versions for term, written in words.items() if written[0].isupper()}
    return sorted(kept, key=lambda term: (-kept[term], term not in names, -len(term), term))[:MOST_WORDS]

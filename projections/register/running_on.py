"""Finds what is said across consecutive cues of one speaker, all of which the viewer may see."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, filterfalse, pairwise, product
from typing import NamedTuple

from archive.db.interface import Groups, Match, Term, in_lists
from domain.errors import TooLarge
from domain.text.messages import _
from projections.engine.tables import Tables
from projections.indexes import seams
from projections.indexes.seams import Spoken
from projections.indexes.tokenizer import SMALL_WORDS, Analyser, beginnings, stem
from projections.indexes.visible_items import Selection
from projections.register.query_parser import Demand

MOST_TRIES = 100_000
"""How many cues one query may look at in vain. A long one of common words would start at nearly every seam."""

Runs = dict[int, list[int]]
"""From the passage in which something starts to those in which it goes on."""


class Sought(NamedTuple):
    demand: Demand
    groups: Groups
    """With aliases and near spellings."""


class _Holding(dict[str, int]):
    """Which groups of terms a word or a cue's sequence satisfies, with a bit for each."""

    def __init__(self, sought: Iterable[Sought]) -> None:
        groups = dict.fromkeys(tuple(group) for each in sought for group in each.groups)
        self.bit_of = {group: 1 << place for place, group in enumerate(groups)}
        self._whole, self._prefixes = defaultdict[str, int](int), defaultdict[str, int](int)
        for group, bit in self.bit_of.items():
            for text, prefix in group:
                (self._prefixes if prefix else self._whole)[text] |= bit
        self._beginnings = tuple({beginnings(text) for text in (*self._whole, *self._prefixes)})

    def __missing__(self, text: str) -> int:
        bits = 0
        if " " in text:
            for word in text.split():
                bits |= self[word]
        elif text.startswith(self._beginnings):
            for form in (text, stem(text)):
                bits |= self._whole.get(form, 0)
                for length in range(1, len(form) + 1) if self._prefixes else ():
                    bits |= self._prefixes.get(form[:length], 0)
        self[text] = bits
        return bits


class _Condition:
    """That some cues together hold all of these."""

    def __init__(self, holding: _Holding, sought: Sequence[Sought]) -> None:
        self._holding = holding
        self.bits = sum({holding.bit_of[tuple(group)] for each in sought for group in each.groups})
        self._phrases = [f" {' '.join(each.demand.words)} " for each in sought if each.demand.exact]

    def is_met(self, cues: Sequence[Spoken]) -> bool:
        lacking = self.bits
        for cue in cues:
            lacking &= ~self._holding[cue.sequence]
        if lacking:
            return False
        if len(cues) == 1 or not self._phrases:
            return all(phrase in cues[0].sequence for phrase in self._phrases)
        lines = [f" {' '.join(chain(*line))} " for line in seams.lines(cues)]
        return all(any(phrase in line for line in lines) for phrase in self._phrases)


class _Run(NamedTuple):
    cues: tuple[Spoken, ...]
    lacking: int
    """The bits of what none of them holds."""
    weight: int = 0
    """Of those after the first."""


class RunningOn:
    def __init__(self, tables: Tables, visible: Selection) -> None:
        self._tables, self._visible = tables, visible
        self._cues: dict[int, Spoken] = {}
        self._asked: set[int] = set()
        self._weight = cache(_weight)
        self._tries_left = MOST_TRIES

    def find(self, options: Sequence[Sequence[Sought]], unwanted: Sequence[Sought] = ()) -> Iterator[list[int]]:
        """For each option, the keys of the shortest runs that hold all of it. None of their cues does by itself."""
        holding = _Holding(chain(*options, unwanted))
        barring = [_Condition(holding, [each]) for each in unwanted]
        for wanted in options:
            for cues in self._shortest(wanted, holding):
                if not any(each.is_met(cues) for each in barring):
                    yield [cue.key for cue in cues]

    def _shortest(self, wanted: Sequence[Sought], holding: _Holding) -> list[tuple[Spoken, ...]]:
        if not (pairs := list(dict.fromkeys(_pairs(wanted)))):
            return []
        demanded, condition, analyser = [pairs, *_further_pairs(wanted)], _Condition(holding, wanted), Analyser()
        starts = [cue for cue in self._at_seams(demanded) if _may_start(cue, wanted) and not condition.is_met([cue])]
        return [
            run.cues
            for run in self._grown(starts, condition, holding, sum(len(each.groups) for each in wanted))
            if not condition.is_met(run.cues[1:])
            # The seam may have matched by a later cue, which the viewer may not see.
            and (run.weight >= seams.NEAR or all(map(partial(has_any, seams.pairs(run.cues, analyser)), demanded)))
        ]

    def _at_seams(self, pairs: Groups) -> list[Spoken]:
        index = self._tables.database.text_index
        condition, query = index.matching("#seams", Match(pairs))
        keys = [key for (key,) in self._tables.run(f"SELECT {index.key} FROM #seams WHERE {condition}", [query])]
        self._read(keys)
        return [self._cues[key] for key in keys if key in self._cues]

    def _grown(self, starts: Sequence[Spoken], condition: _Condition, holding: _Holding, words: int) -> Iterator[_Run]:
        """Each goes on until it meets the condition, or has more words than were sought."""
        growing = [_Run((cue,), condition.bits & ~holding[cue.sequence]) for cue in starts]
        for _step in range(words + seams.REACH):
            self._read(run.cues[-1].next for run in growing)
            shorter, growing = growing, []
            for cues, lacking, weight in shorter:
                if cue := cues[-1].follower(self._cues):
                    run = _Run((*cues, cue), lacking & ~holding[cue.sequence], weight + self._weight(cue))
                    if not run.lacking and condition.is_met(run.cues):
                        yield run
                    else:
                        self._count_try(run)
                        growing += [run] * (run.weight < words + seams.NEAR)

    def _count_try(self, run: _Run) -> None:
        # A shorter run may have been reached through closed words, of which a refusal must not tell.
        if run.weight >= seams.NEAR:
            self._tries_left -= 1 if run.lacking else len(run.cues)
        if self._tries_left < 0:
            raise TooLarge(_("This query has too many common words to be sought in the transcripts. Shorten it."))

    def _read(self, keys: Iterable[int | None]) -> None:
        self._asked.update(new := {key for key in keys if key and key not in self._asked})
        for marks, some in in_lists(new):
            seen = self._visible.where(f"v.key IN ({marks})", *some)
            rows = self._tables.run(f"{seams.SPOKEN} WHERE p.item IN ({seen.select('v.key')})", seen.parameters)
            self._cues |= {row[0]: Spoken._make(row) for row in rows}


def has_any(terms: Collection[str], group: Iterable[Term]) -> bool:
    return any(any(each.startswith(text) for each in terms) if prefix else text in terms for text, prefix in group)


def _weight(cue: Spoken) -> int:
    """How many words it has at the least, however it is read, but for articles and prepositions."""
    return min(len(list(filterfalse(SMALL_WORDS.__contains__, words))) for words in chain(*cue.texts))


def _may_start(cue: Spoken, wanted: Sequence[Sought]) -> bool:
    """A phrase that is sought alone runs on only from a cue that ends as it begins."""
    if len(wanted) > 1 or not wanted[0].demand.exact:
        return True
    phrase = wanted[0].demand.words
    ends = (words[at:] for words in chain(*cue.texts) for at, word in enumerate(words) if word == phrase[0])
    return any(tuple(end) == phrase[: len(end)] for end in ends)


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

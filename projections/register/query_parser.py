"""Reads what is typed in the search box. Nothing in it is ever an error."""

import re
from typing import NamedTuple

from archive.db.interface import Term
from projections.indexes.speech_marks import marked_words
from projections.indexes.tokenizer import SMALL_WORDS, WORD, plain, plain_words, stem

_PART = re.compile(r'(-?)(?:["“”«]([^"“”«»]*)["“”»]|(\S+))')


class Demand(NamedTuple):
    """One thing that an item must, or must not, hold."""

    words: tuple[str, ...]
    exact: bool = False
    """In quotes: these very words, in this order."""
    prefix: bool = False
    whole: str | None = None
    """For *ca* in `ca:sa`, *casa*, which will do as well."""

    @property
    def loose(self) -> bool:
        """A word for which another form, an alias or a near spelling will do."""
        return not (self.exact or self.prefix)

    def terms(self) -> list[list[Term]]:
        forms = ([word, self.whole] if self.whole else [word] for word in self.words)
        return [[Term(stem(form) if self.loose else form, self.prefix) for form in each] for each in forms]


class Query(NamedTuple):
    wanted: list[Demand]
    excluded: list[Demand]


def parse(typed: str) -> Query:
    wanted: list[Demand] = []
    excluded: list[Demand] = []
    for minus, phrase, bare in _PART.findall(typed):
        if not (words := plain_words(phrase or bare)):
            continue
        demands = [Demand(tuple(words), exact=True)] if phrase else _demands_in(bare)
        if minus:
            excluded += _without_small_words(demands)
        else:
            wanted += demands
    return Query(list(dict.fromkeys(_without_small_words(wanted))), list(dict.fromkeys(excluded)))


def _demands_in(typed: str) -> list[Demand]:
    marked, demands = marked_words(typed, 0, len(typed)), []
    for word in WORD.finditer(typed):
        if bare := plain(word[0]):
            whole = next((plain(whole) for (start, end), whole in marked if start <= word.start() < end), None)
            demands.append(Demand((bare,), whole=whole))
    return [*demands[:-1], demands[-1]._replace(prefix=typed.endswith("*"))]


def _without_small_words(demands: list[Demand]) -> list[Demand]:
    """Articles and prepositions count only where there is nothing else."""
    return [each for each in demands if not (each.loose and each.words[0] in SMALL_WORDS)] or demands

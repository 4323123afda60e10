"""Reads what is typed in the search box. Nothing in it is ever an error."""

import re
from typing import NamedTuple

from archive.db.interface import Term
from projections.indexes.tokenizer import plain_words, stem

_PART = re.compile(r'(-?)(?:["“”«]([^"“”«»]*)["“”»]|(\S+))')
_GRAMMAR = """
    il lo la i gli le l un uno una di d a da in con su per tra fra e ed o che c
    del dello della dei degli delle dell al allo alla ai agli alle all dal dallo dalla dai dagli dalle dall
    nel nello nella nei negli nelle nell sul sullo sulla sui sugli sulle sull col coll quell quest
    the an of and or to on at s
"""
_SMALL_WORDS = frozenset(_GRAMMAR.split())


class Demand(NamedTuple):
    """One thing that an item must, or must not, hold."""

    words: tuple[str, ...]
    exact: bool = False
    """In quotes: these very words, in this order."""
    prefix: bool = False

    @property
    def loose(self) -> bool:
        """A word for which another form, an alias or a near spelling will do."""
        return not (self.exact or self.prefix)

    def terms(self) -> list[list[Term]]:
        return [[Term(stem(word) if self.loose else word, self.prefix)] for word in self.words]


class Query(NamedTuple):
    wanted: list[Demand]
    excluded: list[Demand]


def parse(typed: str) -> Query:
    wanted: list[Demand] = []
    excluded: list[Demand] = []
    for minus, phrase, bare in _PART.findall(typed):
        if not (words := plain_words(phrase or bare)):
            continue
        if phrase:
            demands = [Demand(tuple(words), exact=True)]
        else:
            demands = [Demand((word,)) for word in words[:-1]] + [Demand((words[-1],), prefix=bare.endswith("*"))]
        if minus:
            excluded += _without_small_words(demands)
        else:
            wanted += demands
    return Query(list(dict.fromkeys(_without_small_words(wanted))), list(dict.fromkeys(excluded)))


def _without_small_words(demands: list[Demand]) -> list[Demand]:
    """Articles and prepositions count only where there is nothing else."""
    return [each for each in demands if not (each.loose and each.words[0] in _SMALL_WORDS)] or demands

"""Reads what is typed in the search box. Nothing in it is ever an error."""

import re
from collections.abc import Sequence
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


Alternative = tuple[Demand, ...]
"""What was typed between two spaces, as *San-Rocco*, or between quotes. An item must hold all of it."""
Clause = tuple[Alternative, ...]
"""Joined by OR. With no OR, it is a single demand."""


class Query(NamedTuple):
    clauses: list[Clause]
    excluded: list[Demand]

    @property
    def wanted(self) -> list[Demand]:
        return list(dict.fromkeys(each for clause in self.clauses for option in clause for each in option))

    @property
    def has_alternatives(self) -> bool:
        return any(len(clause) > 1 for clause in self.clauses)


def parse(typed: str) -> Query:
    """OR joins what follows it to the last thing wanted. An exclusion holds for the whole query, wherever it stands."""
    joined: list[list[Alternative]] = []
    excluded: list[Demand] = []
    parts, joins = _PART.findall(typed), False
    for minus, phrase, bare in parts:
        if bare == "OR" and not minus and len(parts) > 1:
            joins = bool(joined)
        elif words := plain_words(phrase or bare):
            demands = [Demand(tuple(words), exact=True)] if phrase else _demands_in(bare)
            if minus:
                excluded += _without_small_words(demands)
            elif joins:
                joined[-1].append(tuple(demands))
            else:
                joined.append([tuple(demands)])
            joins = False
    clauses = [clause for options in joined for clause in _clauses(options)]
    weighty = [clause for clause in clauses if len(clause) > 1 or not _is_small(clause[0][0])]
    return Query(list(dict.fromkeys(weighty or clauses)), list(dict.fromkeys(excluded)))


def _clauses(options: list[Alternative]) -> list[Clause]:
    distinct = tuple(dict.fromkeys(tuple(_without_small_words(each)) for each in options))
    return [distinct] if len(distinct) > 1 else [((each,),) for each in options[0]]


def _demands_in(typed: str) -> list[Demand]:
    marked, demands = marked_words(typed, 0, len(typed)), []
    for word in WORD.finditer(typed):
        if bare := plain(word[0]):
            whole = next((plain(whole) for (start, end), whole in marked if start <= word.start() < end), None)
            demands.append(Demand((bare,), whole=whole))
    return [*demands[:-1], demands[-1]._replace(prefix=typed.endswith("*"))]


def _is_small(demand: Demand) -> bool:
    return demand.loose and demand.words[0] in SMALL_WORDS


def _without_small_words(demands: Sequence[Demand]) -> Sequence[Demand]:
    """Articles and prepositions count only where there is nothing else."""
    return [each for each in demands if not _is_small(each)] or demands

"""Narrows a selection to what a query matches, widening words by their aliases and near spellings."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from archive.database import Parameter, Term
from projections.alias_index import aliases_of
from projections.analysis import stem
from projections.queries import Demand, Query
from projections.register_content import can_be_misspelt
from projections.selection import Selection
from projections.tables import Tables

MOST_SPELLINGS = 5
MOST_WIDENED = 5
"""How many words of one query are widened: each costs a pass over the vocabulary."""

Groups = Sequence[Sequence[Term]]
"""An item must hold a term of each group."""


class Matching:
    def __init__(self, tables: Tables, query: Query, visible: Selection) -> None:
        self._tables = tables
        self._query = query
        self._visible = visible
        self.widened: dict[str, list[str]] = {}
        """Each word that matched nothing, and the spellings that were sought in its place."""
        self._widenings_left = MOST_WIDENED
        self._groups = [group for demand in query.wanted for group in self._widen(demand)]

    @property
    def terms(self) -> list[Term]:
        return [term for group in self._groups for term in group]

    def narrow(self, selection: Selection) -> Selection:
        if self._groups:
            selection = selection.where(*self._holds("i.key", self._groups))
        for demand in self._query.wanted:
            if demand.exact:
                selection = selection.where(*_has_phrase(demand))
        for demand in self._query.excluded:
            condition, parameter = (
                _has_phrase(demand) if demand.exact else self._holds("i.key", self._with_aliases(demand))
            )
            selection = selection.where(f"NOT {condition}", parameter)
        return selection

    def order(self) -> tuple[str, list[Parameter]]:
        """By what each item holds itself. A word's rarity would be counted over items that the viewer may not see."""
        if not self._groups:
            return "key DESC", []
        tests = [self._holds("key", self._groups, in_title=True)]
        if len(self._groups) > 1:
            tests.append(self._holds("key", [self.terms], in_title=True))
        if as_typed := [[Term(demand.words[0])] for demand in self._query.wanted if demand.loose]:
            tests.append(self._holds("key", as_typed))
        ranks = "".join(f"CASE WHEN {condition} THEN 0 ELSE 1 END, " for condition, _ in tests)
        return f"{ranks}CASE WHEN kind = 'entry' THEN 0 ELSE 1 END, key DESC", [parameter for _, parameter in tests]

    def _holds(self, key: str, groups: Groups, *, in_title: bool = False) -> tuple[str, str]:
        select, parameter = self._tables.database.text_index.matching(
            self._tables.name("terms"), groups, in_title=in_title
        )
        return f"{key} IN ({select})", parameter

    def _with_aliases(self, demand: Demand) -> list[list[Term]]:
        groups = demand.terms()
        if demand.loose:
            groups[0] += map(Term, aliases_of(self._tables, groups[0][0].text))
        return groups

    def _widen(self, demand: Demand) -> list[list[Term]]:
        groups, word = self._with_aliases(demand), demand.words[0]
        if demand.loose and can_be_misspelt(word) and self._widenings_left and not self._exists(groups):
            self._widenings_left -= 1
            if near := self._spellings_near(word):
                self.widened[word] = near
                return [[Term(each) for each in dict.fromkeys(map(stem, near))]]
        return groups

    def _spellings_near(self, word: str) -> list[str]:
        """One slip away, or two in a long word; and only those that the viewer can find."""
        slips = 1 if len(word) < 8 else 2
        rows = self._tables.run(
            "SELECT word FROM #words WHERE length(word) BETWEEN ? AND ?", (len(word) - slips, len(word) + slips)
        )
        close = process.extract(word, [each for (each,) in rows], scorer=OSA.distance, score_cutoff=slips, limit=None)
        near: list[str] = []
        for candidate, _, _ in sorted(close, key=lambda each: (each[1], each[0])):
            seen = self._visible.where(*_has_phrase(Demand((candidate,), exact=True)))
            if len(near) < MOST_SPELLINGS and self._exists([[Term(candidate)]], seen):
                near.append(candidate)
        return near

    def _exists(self, groups: Groups, among: Selection | None = None) -> bool:
        selection = (among or self._visible).where(*self._holds("i.key", groups))
        return bool(self._tables.run(f"{selection.select('1')} LIMIT 1", selection.parameters))


def _has_phrase(demand: Demand) -> tuple[str, str]:
    """Not by the index's positions: PostgreSQL keeps only a text's first 16,383."""
    return (
        "EXISTS (SELECT 1 FROM #sequences s WHERE s.item = i.key AND s.words LIKE ?)",
        f"% {' '.join(demand.words)} %",
    )

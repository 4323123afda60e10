"""Narrows a selection to what a query matches, widening words by their aliases and near spellings."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from archive.db.interface import Groups, Match, Term
from projections.engine.tables import Tables
from projections.indexes.aliases import aliases_of
from projections.indexes.register_terms import can_be_misspelt
from projections.indexes.tokenizer import in_title, stem
from projections.indexes.visible_items import Selection
from projections.register.query_parser import Demand, Query

MOST_SPELLINGS = 5
MOST_WIDENED = 5
"""How many words of one query are widened: each costs a pass over the vocabulary."""
_ANY = Match([])


class Matching:
    def __init__(self, tables: Tables, query: Query, visible: Selection) -> None:
        self._tables = tables
        self._index = tables.database.text_index
        self._query = query
        self._visible = visible
        self.widened: dict[str, list[str]] = {}
        """Each word that matched nothing, and the spellings that were sought in its place."""
        self._widenings_left = MOST_WIDENED
        self._demands = [self._with_aliases(demand) for demand in query.wanted]
        self._unwanted = [self._with_aliases(demand) for demand in query.excluded if not demand.exact]

    @property
    def _groups(self) -> list[list[Term]]:
        return [group for groups in self._demands for group in groups]

    @property
    def terms(self) -> list[Term]:
        return [term for group in self._groups for term in group]

    def widen(self) -> bool:
        """Replace each word that matches nothing by its near spellings. False if there is none to replace."""
        self._demands = list(map(self._widened, self._query.wanted, self._demands))
        return bool(self.widened)

    def narrow(self, selection: Selection, tier: Match = _ANY) -> Selection:
        if self._groups:
            match = Match([*self._groups, *tier.wanted], [*self._unwanted, *tier.unwanted])
            selection = selection.matching(self._index, match)
        else:
            for groups in self._unwanted:
                condition, query = self._index.matching("#terms", Match(groups))
                selection = selection.where(
                    f"v.key NOT IN (SELECT {self._index.key} FROM #terms WHERE {condition})", query
                )
        for demands, no in ((self._query.wanted, ""), (self._query.excluded, "NOT ")):
            for condition, phrase in (_has_phrase(demand) for demand in demands if demand.exact):
                selection = selection.where(no + condition, phrase)
        return selection

    def tiers(self) -> list[Match]:
        """From the best down: all words in the title, some, none; and within each, the words as typed first.

        That is by what each item holds itself. A word's rarity would be counted over items that the viewer may not see.
        """
        every = [[term._replace(text=in_title(term.text)) for term in group] for group in self._groups]
        some = [[term for group in every for term in group]]
        by_title = [Match(every), *[Match(some, [every])] * (len(every) > 1), Match([], [some])] if every else [_ANY]
        typed = [[Term(demand.words[0])] for demand in self._query.wanted if demand.loose]
        by_form = [Match(typed), Match([], [typed])] if typed else [_ANY]
        return [Match([*a.wanted, *b.wanted], [*a.unwanted, *b.unwanted]) for a in by_title for b in by_form]

    def _with_aliases(self, demand: Demand) -> list[list[Term]]:
        groups = demand.terms()
        if demand.loose:
            groups[0] += map(Term, aliases_of(self._tables, groups[0][0].text))
        return groups

    def _widened(self, demand: Demand, groups: list[list[Term]]) -> list[list[Term]]:
        word = demand.words[0]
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
        selection = (among or self._visible).matching(self._index, Match(groups))
        return bool(self._tables.run(f"{selection.select('1')} LIMIT 1", selection.parameters))


def _has_phrase(demand: Demand) -> tuple[str, str]:
    """Not by the index's positions: PostgreSQL keeps only a text's first 16,383."""
    return (
        "EXISTS (SELECT 1 FROM #sequences s WHERE s.item = v.key AND s.words LIKE ?)",
        f"% {' '.join(demand.words)} %",
    )

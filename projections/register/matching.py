"""Narrows a selection to what a query matches, widening words by their aliases and near spellings."""

from collections.abc import Collection, Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from archive.db.interface import Groups, Match, Term
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes.aliases import aliases_of
from projections.indexes.evening_places import place_words, places_with
from projections.indexes.register_terms import can_be_misspelt
from projections.indexes.tokenizer import in_title, of_evening, stem
from projections.indexes.visible_items import Selection, among
from projections.register.query_parser import Demand, Query
from projections.register.running_on import RunningOn, Runs, Sought, has_any

MOST_SPELLINGS = 5
MOST_WIDENED = 5
"""How many words of one query are widened: each costs a pass over the vocabulary."""
_ANY = Match([])


class Matching:
    def __init__(self, tables: Tables, query: Query, visible: Selection, viewer: Viewer) -> None:
        self._tables = tables
        self._index = tables.database.text_index
        self._query = query
        self._visible = visible
        self._viewer = viewer
        self.widened: dict[str, list[str]] = {}
        """Each word that matched nothing, and the spellings that were sought in its place."""
        self._widenings_left = MOST_WIDENED
        self._demands = [self._with_aliases(demand) for demand in query.wanted]
        self._excluded = [Sought(demand, self._with_aliases(demand)) for demand in query.excluded]
        self._running_on = RunningOn(tables, visible)
        barred = (self._running_on.find([each]) for each in self._excluded if each.demand.exact)
        self._barred = {key for runs in barred for key in _members(runs)}
        """The passages across which an excluded phrase runs."""
        self._look_around()

    def _look_around(self) -> None:
        """For what an item does not hold itself: its evening's place, or the words of the next cues."""
        self._wanted = list(map(Sought, self._query.wanted, self._demands))
        terms = [term for each in (*self._wanted, *self._excluded) for group in each.groups for term in group]
        self._places = places_with(self._tables, self._viewer, terms)
        runs = self._running_on.find(self._wanted, self._excluded)
        self.runs = {first: rest for first, rest in runs.items() if self._barred.isdisjoint([first, *rest])}

    @property
    def _groups(self) -> list[list[Term]]:
        return [group for groups in self._demands for group in groups]

    @property
    def terms(self) -> list[Term]:
        return [term for group in self._groups for term in group]

    def widen(self) -> bool:
        """Replace each word that matches nothing by its near spellings. False if there is none to replace."""
        self._demands = list(map(self._widened, self._query.wanted, self._demands))
        if self.widened:
            self._look_around()
        return bool(self.widened)

    def narrow(self, selection: Selection) -> Selection:
        return self._narrow(selection, _ANY, self.runs)

    def in_full(self, selection: Selection) -> Selection:
        """With the passages into which a phrase runs on."""
        return self._narrow(selection, _ANY, _members(self.runs))

    def by_themselves(self, selection: Selection, tier: Match = _ANY) -> Selection:
        """Without the passages that match only together with the next."""
        return self._narrow(selection, tier, ())

    def _narrow(self, selection: Selection, tier: Match, running: Collection[int]) -> Selection:
        unwanted = [self._with_places(each) for each in self._excluded if not each.demand.exact]
        if wanted := [group for each in self._wanted for group in self._with_places(each)]:
            match = Match([*wanted, *tier.wanted], [*unwanted, *tier.unwanted])
            selection = (
                selection.matching_or_among(self._index, match, running)
                if running
                else selection.matching(self._index, match)
            )
        else:
            for groups in unwanted:
                condition, query = self._index.matching("#terms", Match(groups))
                selection = selection.where(
                    f"v.key NOT IN (SELECT {self._index.key} FROM #terms WHERE {condition})", query
                )
        for demands, no, also in ((self._query.wanted, "", running), (self._query.excluded, "NOT ", self._barred)):
            for demand in (each for each in demands if each.exact):
                (condition, phrase), games = _has_phrase(demand), self._played_at(demand)
                either = [condition, *[among(also)] * bool(also)]
                if games:
                    marks = ",".join("?" * len(games))
                    either.append(f"v.key IN (SELECT key FROM #items WHERE game IN ({marks}) AND kind = 'entry')")
                selection = selection.where(f"{no}({' OR '.join(either)})", phrase, *games)
        return selection

    def _played_at(self, phrase: Demand) -> list[Id]:
        return sorted({each.game for each in self._places if f" {' '.join(phrase.words)} " in each.sequence})

    def _with_places(self, sought: Sought) -> Groups:
        def games(group: Sequence[Term]) -> Iterable[Id]:
            if sought.demand.exact:
                return self._played_at(sought.demand)
            return sorted({each.game for each in self._places if has_any([each.term], group)})

        return [[*group, *(Term(of_evening(game)) for game in games(group))] for group in sought.groups]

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
        if demand.loose and can_be_misspelt(word) and self._widenings_left and not self._is_found(demand, groups):
            self._widenings_left -= 1
            if near := self._spellings_near(word):
                self.widened[word] = near
                return [[Term(each) for each in dict.fromkeys(map(stem, near))]]
        return groups

    def _is_found(self, demand: Demand, groups: Groups) -> bool:
        return self._exists(self._with_places(Sought(demand, groups)))

    def _spellings_near(self, word: str) -> list[str]:
        """One slip away, or two in a long word; and only those that the viewer can find."""
        slips = 1 if len(word) < 8 else 2
        rows = self._tables.run(
            "SELECT word FROM #words WHERE length(word) BETWEEN ? AND ?", (len(word) - slips, len(word) + slips)
        )
        places = set(filter(can_be_misspelt, place_words(self._tables, self._viewer)))
        known = [*places, *(each for (each,) in rows)]
        close = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
        near: list[str] = []
        for _, candidate in sorted({(distance, each) for each, distance, _ in close}):
            seen = self._visible.where(*_has_phrase(Demand((candidate,), exact=True)))
            if len(near) < MOST_SPELLINGS and (
                self._exists([[Term(candidate)]], seen) or (candidate in places and self._has_entries(candidate))
            ):
                near.append(candidate)
        return near

    def _has_entries(self, place: str) -> bool:
        games = places_with(self._tables, self._viewer, [Term(place)])
        return bool(games) and self._exists([[Term(of_evening(each.game)) for each in games]])

    def _exists(self, groups: Groups, within: Selection | None = None) -> bool:
        selection = (within or self._visible).matching(self._index, Match(groups))
        return bool(self._tables.run(f"{selection.select('1')} LIMIT 1", selection.parameters))


def _members(runs: Runs) -> set[int]:
    return {key for first, rest in runs.items() for key in (first, *rest)}


def _has_phrase(demand: Demand) -> tuple[str, str]:
    """Not by the index's positions: PostgreSQL keeps only a text's first 16,383."""
    return (
        "EXISTS (SELECT 1 FROM #sequences s WHERE s.item = v.key AND s.words LIKE ?)",
        f"% {' '.join(demand.words)} %",
    )

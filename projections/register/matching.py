"""Narrows a selection to what a query matches, widening words by their aliases and near spellings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, product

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
from projections.register.filters import Sql, marks
from projections.register.query_parser import Alternative, Clause, Demand, Query
from projections.register.results import Widened
from projections.register.running_on import RunningOn, Runs, Sought, has_any
from projections.register.snippets import Marker

MOST_SPELLINGS = 5
MOST_WIDENED = 5
"""How many words of one query are widened: each costs a pass over the vocabulary."""
MOST_COMBINATIONS = 32
"""How many ways to choose among a query's alternatives are also sought across cues: each costs a search."""
MOST_JOINS = 2
"""How many phrases PostgreSQL may turn into joins. It takes a second to plan twenty."""
_ANY = Match([])


class Matching:
    def __init__(self, tables: Tables, query: Query, visible: Selection, viewer: Viewer) -> None:
        self._tables = tables
        self._index = tables.database.text_index
        self.query = query
        self.visible = visible
        self._viewer = viewer
        self.widened: dict[str, list[str]] = {}
        """Each word that matched nothing, and the spellings that were sought in its place."""
        self._widenings_left = MOST_WIDENED
        sought = _with_aliases(tables, [*query.wanted, *query.excluded])
        self._wanted = {demand: sought[demand] for demand in query.wanted}
        self._excluded = [sought[demand] for demand in query.excluded if demand.exact]
        if words := [sought[demand] for demand in query.excluded if not demand.exact]:
            # Any one of them excludes, so they are sought as the forms of one word would be.
            self._excluded.append(Sought(words[0].demand, [_terms(words)]))
        self._running_on = RunningOn(tables, visible)
        barred = self._running_on.find([[each] for each in self._excluded if each.demand.exact])
        self._barred = set(chain.from_iterable(barred))
        """The passages across which an excluded phrase runs."""
        self._look_around()

    def _look_around(self) -> None:
        """For what an item does not hold itself: its evening's place, or the words of the next cues."""
        self._places = places_with(self._tables, self._viewer, self.all_terms)
        self.runs: Runs = {}
        for first, *rest in self._running_on.find([*islice(self._combinations(), MOST_COMBINATIONS)], self._excluded):
            if self._barred.isdisjoint([first, *rest]):
                self.runs[first] = max(rest, self.runs.get(first, []), key=len)

    def _combinations(self) -> Iterator[list[Sought]]:
        """The query with one alternative of each clause, where that has several words."""
        for chosen in product(*self.query.clauses):
            demands = dict.fromkeys(chain(*chosen))
            if sum(len(each.words) for each in demands) > 1:
                yield [self._wanted[each] for each in demands]

    @property
    def sought(self) -> list[Sought]:
        return list(self._wanted.values())

    @property
    def terms(self) -> list[Term]:
        return _terms(self.sought)

    @property
    def all_terms(self) -> list[Term]:
        """With the excluded ones."""
        return [*self.terms, *_terms(self._excluded)]

    def marker(self) -> Marker:
        """An item may lack a phrase that is only an alternative, so its words are marked only where it stands whole."""
        required = {clause[0][0] for clause in self.query.clauses if len(clause) == 1}
        phrases = [each for each in self._wanted if each.exact and each not in required]
        others = (each for each in self.sought if each.demand not in phrases)
        return Marker(_terms(others), [each.words for each in phrases])

    def widen(self) -> bool:
        """Replace each word that matches nothing by its near spellings. False if there is none to replace."""
        self._wanted = {each.demand: Sought(each.demand, self._widened(*each)) for each in self.sought}
        if self.widened:
            self._look_around()
        return bool(self.widened)

    def widenings(self) -> list[Widened]:
        return [Widened(word=word, to=near) for word, near in self.widened.items()]

    def narrow(self, selection: Selection) -> Selection:
        return self._narrow(selection, _ANY, self.runs)

    def in_full(self, selection: Selection) -> Selection:
        """With the passages into which a phrase runs on."""
        return self._narrow(selection, _ANY, _members(self.runs))

    def by_themselves(self, selection: Selection, tier: Match = _ANY) -> Selection:
        """Without the passages that match only together with the next."""
        return self._narrow(selection, tier, ())

    @property
    def is_all_in_index(self) -> bool:
        """The index alone decides a single word, and a choice among single words."""
        clauses, excluded = self.query
        return bool(clauses) and not any(map(_has_phrases, clauses)) and not any(each.exact for each in excluded)

    def in_index(self, tier: Match = _ANY) -> Match:
        wanted = [group for clause in self.query.clauses for group in self._needed(clause)]
        unwanted = [self._with_places(each) for each in self._excluded if not each.demand.exact]
        return Match([*wanted, *tier.wanted], [*unwanted, *tier.unwanted])

    def _narrow(self, selection: Selection, tier: Match, running: Collection[int]) -> Selection:
        match = self.in_index(tier)
        if not self.query.clauses:
            for groups in match.unwanted:
                selection = _where_any(selection, [self._holding_terms(groups)], (), "NOT ")
        elif running:
            selection = selection.matching_or_among(self._index, match, running)
        else:
            selection = selection.matching(self._index, match)
        for place, clause in enumerate(filter(_has_phrases, self.query.clauses)):
            selection = _where_any(selection, self._holding(clause, joins=place < MOST_JOINS), running)
        if phrases := [each for each in self.query.excluded if each.exact]:
            # With nothing wanted, every item's words would else be read.
            holding = self._holding_phrases(phrases, by_index=not self.query.clauses)
            selection = _where_any(selection, holding, self._barred, "NOT ")
        return selection

    def _needed(self, clause: Clause) -> Groups:
        """What the index must hold of an item that satisfies the clause."""
        options = [self._groups(option) for option in clause]
        if len(options) == 1:
            return options[0]
        return [list(dict.fromkeys(term for groups in options for term in max(groups, key=_selectivity)))]

    def _groups(self, option: Alternative) -> Groups:
        return [group for each in option for group in self._with_places(self._wanted[each])]

    def _holding(self, clause: Clause, *, joins: bool) -> list[Sql]:
        """Conditions of which an item meets one, if it satisfies the clause."""
        phrases = [option[0] for option in clause if option[0].exact]
        options = [self._groups(option) for option in clause if not option[0].exact]
        joined = [groups for groups in options if len(groups) > 1]
        if single := [term for groups in options if len(groups) == 1 for term in groups[0]]:
            joined.append([single])
        return [*map(self._holding_terms, joined), *(self._holding_phrases(phrases, joins=joins) if phrases else ())]

    def _holding_terms(self, groups: Groups) -> Sql:
        condition, query = self._index.matching("#terms", Match(groups))
        return f"v.key IN (SELECT {self._index.key} FROM #terms WHERE {condition})", [query]

    def _holding_phrases(self, phrases: Sequence[Demand], *, by_index: bool = False, joins: bool = True) -> list[Sql]:
        rows, patterns = _with_phrase(phrases)
        # PostgreSQL makes a join of an EXISTS, or works it out for every item beforehand.
        holds = f"(SELECT COUNT(*) FROM {rows}) > 0"
        either: list[Sql] = [(f"EXISTS (SELECT 1 FROM {rows})" if joins else holds, patterns)]
        if by_index:
            rarest = dict.fromkeys(term for each in phrases for term in max(each.terms(), key=_selectivity))
            likely, query = self._holding_terms(phrases[0].terms() if len(phrases) == 1 else [list(rarest)])
            either = [(f"CASE WHEN {likely} THEN {holds} ELSE FALSE END", [*query, *patterns])]
        if games := sorted({game for each in phrases for game in self._played_at(each)}):
            played = f"SELECT key FROM #items WHERE game IN ({marks(games)}) AND kind = 'entry'"
            either.append((f"v.key IN ({played})", games))
        return either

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
        groups: list[Sequence[Term]] = []
        typed: list[list[Term]] = []
        for clause in self.query.clauses:
            sought = [self._wanted[each] for each in chain(*clause)]
            groups += sought[0].groups if len(clause) == 1 else [_terms(sought)]
            if loose := [Term(each.demand.words[0]) for each in sought if each.demand.loose]:
                typed.append([*loose, *_terms(each for each in sought if not each.demand.loose)])
        every = [[term._replace(text=in_title(term.text)) for term in group] for group in groups]
        some = [[term for group in every for term in group]]
        by_title = [Match(every), *[Match(some, [every])] * (len(every) > 1), Match([], [some])] if every else [_ANY]
        by_form = [Match(typed), Match([], [typed])] if typed else [_ANY]
        return [Match([*a.wanted, *b.wanted], [*a.unwanted, *b.unwanted]) for a in by_title for b in by_form]

    def _widened(self, demand: Demand, groups: Groups) -> Groups:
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
            written, patterns = _with_phrase([Demand((candidate,), exact=True)])
            seen = self.visible.where(f"EXISTS (SELECT 1 FROM {written})", *patterns)
            if len(near) < MOST_SPELLINGS and (
                self._exists([[Term(candidate)]], seen) or (candidate in places and self._has_entries(candidate))
            ):
                near.append(candidate)
        return near

    def _has_entries(self, place: str) -> bool:
        games = places_with(self._tables, self._viewer, [Term(place)])
        return bool(games) and self._exists([[Term(of_evening(each.game)) for each in games]])

    def _exists(self, groups: Groups, within: Selection | None = None) -> bool:
        selection = (within or self.visible).matching(self._index, Match(groups))
        return bool(self._tables.run(f"{selection.select('1')} LIMIT 1", selection.parameters))


def _with_aliases(tables: Tables, demands: Sequence[Demand]) -> dict[Demand, Sought]:
    groups = {each: each.terms() for each in demands}
    loose = [own[0] for each, own in groups.items() if each.loose]
    aliases = aliases_of(tables, {group[0].text for group in loose})
    for group in loose:
        group.extend(map(Term, aliases.get(group[0].text, ())))
    return {each: Sought(each, own) for each, own in groups.items()}


def _has_phrases(clause: Clause) -> bool:
    return any(len(option) > 1 or option[0].exact for option in clause)


def _terms(sought: Iterable[Sought]) -> list[Term]:
    return [term for each in sought for group in each.groups for term in group]


def _selectivity(group: Sequence[Term]) -> int:
    """Long words are rarer."""
    return len(group[0].text)


def _where_any(selection: Selection, conditions: Sequence[Sql], also: Collection[int], no: str = "") -> Selection:
    either = [*(condition for condition, _ in conditions), *[among(also)] * bool(also)]
    return selection.where(f"{no}({' OR '.join(either)})", *chain(*(parameters for _, parameters in conditions)))


def _members(runs: Runs) -> set[int]:
    return {key for first, rest in runs.items() for key in (first, *rest)}


def _with_phrase(phrases: Sequence[Demand]) -> Sql:
    """An item's words, if they hold one. Not by the index's positions: PostgreSQL keeps only a text's first 16,383."""
    either = " OR ".join(["s.words LIKE ?"] * len(phrases))
    return f"#sequences s WHERE s.item = v.key AND ({either})", [f"% {' '.join(each.words)} %" for each in phrases]

"""Reading people. Members see names, to pick known players; consent is for archivists."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse, islice

from archive.db.interface import Row
from domain.play.views import View
from domain.privacy.consent import Terms
from domain.privacy.levels import Viewer
from domain.privacy.people import Person
from domain.text.names import fold, is_placeholder, unaccented
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.views.similar_names import SimilarNames, similar

_GAMES = """FROM #people alias JOIN #seats s ON s.person = alias.id JOIN #games g ON g.id = s.game
    WHERE alias.stands_for = p.id AND g.level <= {rank}"""
_SELECT = f"""SELECT key, folded, person, (SELECT COUNT(DISTINCT s.game) {_GAMES}) AS games,
    (SELECT MAX(g.day) {_GAMES}) AS last_played FROM #people p WHERE listed = 1"""
_SPOKEN = """FROM #people alias JOIN #speakers s ON s.person = alias.id JOIN #items i ON i.key = s.item
    LEFT JOIN #imports b ON b.id = i.batch WHERE i.anchor IS NOT NULL"""
_STANDS = "COALESCE(b.state, 'published') = 'published'"
_LEFT_BEHIND = f"""SELECT left_over.id FROM (
        SELECT DISTINCT spoke.stands_for AS id FROM #imports w CROSS JOIN #items e CROSS JOIN #speakers k
        CROSS JOIN #people spoke
        WHERE w.state = 'withdrawn' AND e.batch = w.id AND k.item = e.key AND spoke.id = k.person
    ) left_over WHERE NOT EXISTS (SELECT 1 {_SPOKEN} AND alias.stands_for = left_over.id AND {_STANDS})
    AND NOT EXISTS (SELECT 1 FROM #people alias JOIN #seats s ON s.person = alias.id
        WHERE alias.stands_for = left_over.id)"""
"""Those who are known only from withdrawn imports."""
MOST_COUNTED = 100


class PersonLine(View):
    id: Id
    name: str
    games: int
    last_played: str | None
    """The day of their latest game, which helps to tell namesakes apart."""
    entries: int = 0
    """How many they keep in the Register. Like `left_behind`, only archivists are told."""
    left_behind: bool = False
    """Whether they are known only from an import that was withdrawn."""
    consent: Terms | None
    """`null` if none is on record, and for every viewer but an archivist."""


class PersonList(View):
    total: int
    items: list[PersonLine]


class Lookalikes(View):
    total: int
    items: list[list[PersonLine]]
    """Groups of people whose names are equal or similar. One person may be in several."""


class Directory:
    def __init__(self, projector: Projector, viewer: Viewer) -> None:
        viewer.require_to_see("member")
        self._projector = projector
        self._viewer = viewer
        self._gate = projector.archive.gate(viewer)
        self._select = _SELECT.format(rank=viewer.rank)
        if not viewer.sees("archivists"):
            # Somebody known only from games that are closed to the viewer is closed too.
            closed = f"""SELECT alias.stands_for FROM #games g CROSS JOIN #seats s CROSS JOIN #people alias
                WHERE s.game = g.id AND alias.id = s.person AND g.level > {viewer.rank}"""
            self._select += f" AND (id NOT IN ({closed}) OR EXISTS (SELECT 1 {_GAMES.format(rank=viewer.rank)}))"
            self._select += f" AND id NOT IN ({_LEFT_BEHIND})"

    def all(self, page: Page, *, without_consent: bool = False, by_name: bool = False) -> PersonList:
        """By default, in the order in which they came."""
        if without_consent:
            self._viewer.require_to_see("archivist")
        with self._projector.reading() as tables:
            select = self._select + f" AND consents = 0 AND id NOT IN ({_LEFT_BEHIND})" * without_consent
            total, rows = page.of(tables, select, [], "folded, " * by_name + "key")
        return PersonList(total=total, items=self._lines(rows))

    def regulars(self, most: int) -> list[PersonLine]:
        """Those who sat at the latest tables."""
        with self._projector.reading() as tables:
            latest = f"SELECT id, key FROM #games WHERE level <= {self._viewer.rank} ORDER BY key DESC LIMIT {most}"
            seated = f"""SELECT alias.stands_for FROM ({latest}) g JOIN #seats s ON s.game = g.id
                JOIN #people alias ON alias.id = s.person
                GROUP BY alias.stands_for ORDER BY MAX(g.key) DESC, MIN(alias.key) LIMIT {most}"""
            return self._lines(tables.run(f"{self._select} AND id IN ({seated}) ORDER BY folded, key"))

    def called(self, names: Iterable[str], *, but_not: Collection[Id] = ()) -> list[PersonLine]:
        """The people with any of these very names."""
        return self._among("folded", {fold(name) for name in names}, but_not)

    def of(self, ids: Iterable[Id]) -> list[PersonLine]:
        """Whoever these ids now stand for."""
        ids = list(ids)
        self._gate.introduce(ids)
        return self._among("id", {person.id for each in ids if (person := self._gate.person(each))})

    def like(self, names: Iterable[str], *, but_not: Collection[Id] = ()) -> list[PersonLine]:
        """The people with equal or similar names. Two who go by a placeholder are no more alike than any others."""
        known, names = self._names(), list(filterfalse(is_placeholder, names))
        plain = [unaccented(name) for name in known]
        return self.called([known[index] for name in names for index in similar(name, plain)], but_not=but_not)

    def search(self, typed: str) -> list[PersonLine]:
        """Also the people of whose name this is only the start of a word."""
        known, start = self._names(), f" {unaccented(typed)}"
        plain = [unaccented(name) for name in known]
        begun = (index for index, name in enumerate(plain) if start in f" {name}")
        return self.called(known[index] for index in {*begun, *similar(typed, plain)})

    def candidates(self, names: Iterable[str]) -> dict[str, list[PersonLine]]:
        """For each name, the people who could be meant."""
        known = self._names()
        among = SimilarNames(known)
        alike = {name: [known[index] for index in among.like(name)] for name in filterfalse(is_placeholder, names)}
        bearers: dict[str, list[PersonLine]] = {}
        for line in self.called(each for group in alike.values() for each in group):
            bearers.setdefault(fold(line.name), []).append(line)
        return {name: [line for each in group for line in bearers.get(each, ())] for name, group in alike.items()}

    def placeholders(self) -> list[PersonLine]:
        """Those who go by `anonimo`, `???` or the like. Each may stand for several people, or for none."""
        self._viewer.require_to_see("archivist")
        return self.called(filter(is_placeholder, self._names()))

    def lookalikes(self, page: Page) -> Lookalikes:
        groups = list(self._groups())
        return Lookalikes(total=len(groups), items=self._bearers(page.cut(groups)))

    def count_lookalikes(self) -> int:
        """It stops at `MOST_COUNTED`."""
        return sum(1 for _group in islice(self._groups(), MOST_COUNTED))

    def _groups(self) -> Iterator[list[str]]:
        self._viewer.require_to_see("archivist")
        bearers = Counter(filterfalse(is_placeholder, self._names(repeats=True)))
        known, grouped = list(bearers), set[str]()
        names = SimilarNames(known)
        for name in known:
            group = [known[index] for index in names.like(name)]
            if sum(bearers[each] for each in group) > 1 and not grouped.issuperset(group):
                grouped.update(group)
                yield group

    def _bearers(self, groups: Sequence[Sequence[str]]) -> list[list[PersonLine]]:
        """The people with each group's names, in the order in which they came."""
        lines, places = self.called(each for group in groups for each in group), defaultdict[str, list[int]](list)
        for place, line in enumerate(lines):
            places[fold(line.name)].append(place)
        return [[lines[at] for at in sorted(at for each in group for at in places[fold(each)])] for group in groups]

    def _among(self, column: str, values: Collection[str], but_not: Collection[Id] = ()) -> list[PersonLine]:
        with self._projector.reading() as tables:
            rows = tables.run_in(f"{self._select} AND {column} IN ({{}})", values)
        return self._lines(sorted(rows), but_not)

    def _names(self, *, repeats: bool = False) -> list[str]:
        with self._projector.reading() as tables:
            rows = tables.run(f"SELECT {'' if repeats else 'DISTINCT'} folded FROM #people WHERE folded IS NOT NULL")
        return sorted(name for (name,) in rows)

    def _kept(self, people: Sequence[Id]) -> tuple[dict[Id, int], set[Id]]:
        if not people:
            return {}, set()
        with self._projector.reading() as tables:
            counted = f"""SELECT alias.stands_for, COUNT(DISTINCT i.key) {_SPOKEN} AND {_STANDS} AND i.kind = 'entry'
                AND i.withdrawn = 0 AND alias.stands_for IN ({{}}) GROUP BY alias.stands_for"""
            entries = {row[0]: row[1] for row in tables.run_in(counted, people)}
            doubtful = not all(each in entries for each in people)
            return entries, {person for (person,) in tables.run(_LEFT_BEHIND)} if doubtful else set()

    def _lines(self, rows: Sequence[Row], but_not: Collection[Id] = ()) -> list[PersonLine]:
        people = [(Person.model_validate_json(person), games, day) for _, _, person, games, day in rows]
        people = [each for each in people if each[0].id not in but_not]
        self._gate.introduce(person.id for person, _, _ in people)
        curates = self._viewer.sees("archivists")
        entries, left_behind = self._kept([person.id for person, _, _ in people] * curates)
        return [
            PersonLine(
                id=person.id,
                name=self._gate.call(person.id),
                games=games,
                last_played=day or None,
                entries=entries.get(person.id, 0),
                left_behind=person.id in left_behind,
                consent=person.consent if curates else None,
            )
            for person, games, day in people
        ]

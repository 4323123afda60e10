"""What each kind of format holds of a selection. A test reads every format back, and holds it to this."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from domain.values import Id
from projections.export.census import Census, CountedFile, CountedItem, Lines, people_in
from projections.export.scope import Amount, Gaps


class Holding(NamedTuple):
    included: Amount
    withheld: Gaps
    """What it would hold too, if its level might."""
    marked: Gaps
    """Of that, what keeps a row or a place of its own. The rest is only counted."""

    def marking(self, **counts: int) -> "Holding":
        return self._replace(marked=self.marked.model_copy(update=counts))


def tables(census: Census) -> Holding:
    """Of a search, only the passages that it found."""
    return _everything(census, [each.chosen_lines for each in census.files])


def deposit(census: Census) -> Holding:
    """Its transcripts are whole."""
    return _everything(census, [each.lines for each in census.files])


def log(census: Census) -> Holding:
    """A game's has no recordings. Nothing in it stands for what is withheld."""
    if not census.contents.whole_games:
        return deposit(census)._replace(marked=Gaps())
    files = () if census.is_of_a_game else census.files
    lines, games = [each.lines for each in files], len(census.contents.games)
    held = _held(census, games, census.logged_entries, len(census.tellings), lines, files, census.logged_people)
    return held._replace(marked=Gaps())


def record(census: Census) -> Holding:
    held = _held(census, 1, census.logged_entries, len(census.tellings), (), (), census.seated)
    return held._replace(marked=held.withheld)


def book(census: Census) -> Holding:
    """An excerpt is credited to those who speak in it."""
    credited = (_credited(each.quoted, each) if each.is_only_quoted else each.speakers for each in census.files)
    return _prose(census, (person for each in credited for person in each), in_clips=True)


def speech(census: Census) -> Holding:
    return _prose(census, (person for each in census.files for person in each.speakers), in_clips=False)


def coding(census: Census) -> Holding:
    """Only what has words to code."""
    entries, tellings = _standing(census.entries), _standing(census.tellings)
    files = [each for each in census.files if each.chosen_lines.shown or each.has_text]
    transcripts = [each.chosen_lines for each in files if each.chosen_lines.shown]
    people = [*_people(entries, tellings), *_described(files), *(p for each in transcripts for p in each.speakers)]
    lines = [each.chosen_lines for each in census.files]
    held = _held(census, 0, len(entries), len(tellings), lines, files, people)
    return held.marking(tellings=0, passages=sum(each.hidden for each in transcripts), recordings=0)


def references(census: Census) -> Holding:
    """A passage has an item only as a hit or an excerpt."""
    entries, tellings = _standing(census.entries), _standing(census.tellings)
    files = [each for each in census.files if each.is_chosen]
    cited = [(each.quoted if each.found is None else each.found, each) for each in census.files]
    authors = [person for lines, file in cited if lines.speakers for person in (*_credited(lines, file), file.maker)]
    people = [*census.in_no_team, *_people(entries, tellings), *_described(files), *authors]
    games = len(census.contents.games) * census.contents.whole_games
    held = _held(census, games, len(entries), len(tellings), [lines for lines, _file in cited], files, people)
    return held.marking(tellings=0, recordings=0)


def transcript(census: Census) -> Holding:
    lines = [each.lines for each in census.files]
    people = [*_described(census.files), *(person for each in lines for person in each.speakers)]
    return _held(census, 0, 0, 0, lines, census.files, people).marking(recordings=0)


def inventory(census: Census) -> Holding:
    """Entries, and the addresses of their files."""
    entries, files = _standing(census.entries), files_of_entries(census)
    held = _held(census, 0, len(entries), 0, (), files, _people(entries))
    withheld = held.withheld.model_copy(update={"tellings": 0, "recordings": 0})
    return Holding(held.included, withheld, Gaps(names=withheld.names))


def files_of_entries(census: Census) -> list[CountedFile]:
    entries, merged = {each.id for each in _standing(census.entries)}, census.contents.merged
    return [e for e in census.files if e.entry and merged.get(e.entry, e.entry) in entries and not e.is_only_quoted]


def _everything(census: Census, lines: Sequence[Lines]) -> Holding:
    entries, tellings = census.entries, census.tellings
    people = [*census.seated, *_people(entries, tellings), *census.closed.authors, *people_in(census.files)]
    people += [person for each in (*entries, *tellings) for person in each.retracted_people]
    return _held(census, len(census.contents.games), len(entries), len(tellings), lines, census.files, people)


def _prose(census: Census, credited: Iterable[Id | None], *, in_clips: bool) -> Holding:
    """Without what was retracted, and the evenings that are only the setting of an entry or a file."""
    entries, tellings, files = _standing(census.entries), _standing(census.tellings), census.files
    lines = [each.chosen_lines for each in files]
    people = [*census.seated, *_people(entries, tellings), *census.closed.authors, *credited]
    people += [p for e in files for p in (e.maker, *e.chosen_lines.speakers, *(e.in_clips if in_clips else ()))]
    games = set(census.contents.games)
    games &= games if census.contents.whole_games else {each.game for each in tellings}
    return _held(census, len(games), len(entries), len(tellings), lines, files, people)


def _standing(items: Iterable[CountedItem]) -> list[CountedItem]:
    return [each for each in items if not each.is_retracted]


def _people(*items: Iterable[CountedItem]) -> list[Id]:
    return [person for some in items for each in some for person in each.people]


def _described(files: Iterable[CountedFile]) -> list[Id | None]:
    return [person for each in files for person in (*each.speakers, each.maker)]


def _credited(lines: Lines, file: CountedFile) -> Collection[Id | None]:
    return lines.speakers | file.speakers if None in lines.speakers else lines.speakers


def _held(
    census: Census,
    games: int,
    entries: int,
    tellings: int,
    lines: Sequence[Lines],
    files: Sequence[CountedFile],
    people: Iterable[Id | None],
) -> Holding:
    """Marked as the tables mark it: all but entries and retracted wordings."""
    persons = {census.persons[each] for each in people if each and each in census.persons}
    passages, closed = sum(each.shown for each in lines), census.closed
    included = Amount(
        games=games, entries=entries, tellings=tellings, passages=passages, recordings=len(files), people=len(persons)
    )
    withheld = Gaps(
        entries=closed.entries,
        tellings=closed.wordings,
        passages=sum(each.hidden for each in lines),
        recordings=sum(not (each.is_open or each.is_only_quoted) for each in files),
        names=len(persons.intersection(census.unnamed)),
    )
    return Holding(included, withheld, withheld.model_copy(update={"entries": 0, "tellings": closed.standing_wordings}))

"""One year's activity, counted from a corpus, and the few things that a report shows of it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from pydantic import Field

from domain.errors import Unfit
from domain.input_types import clean_day
from domain.play.views import View
from domain.text.periods import years_of
from domain.values import Id
from projections.export.corpus_types import EntryPart, GamePart, Narrator, Part, RecordingPart

MOST_ENTRIES = 40
MOST_QUOTATIONS = 6
MOST_INVENTED_QUOTATIONS = 2
MOST_PHOTOGRAPHS = 6
LONGEST_QUOTATION = 400
_LONG_ENOUGH = 160


class Figures(View):
    year: int
    evenings: int = 0
    participants: int | None = None
    """Each person once. None for a selection, which does not know who sat at its evenings."""
    attendances: int | None = None
    narrators: int = 0
    """Those whose words or voice were gathered."""
    tellings: int = 0
    entries: int = 0
    invented: int = 0
    """Of those tellings and entries."""
    recordings: int = 0
    recorded_ms: int = 0
    older_recordings: int = 0
    """Made in another year, and brought into the archive in this one."""
    older_ms: int = 0
    unmeasured: int = 0
    """Of all those recordings, the ones whose length is not known."""
    photographs: int = 0
    documents: int = 0
    undated: int = 0
    """The evenings and files that count by the day on which they were entered."""
    evenings_by_month: list[int] = Field(default_factory=lambda: [0] * 12)
    entries_by_month: list[int] = Field(default_factory=lambda: [0] * 12)


class Shown(NamedTuple):
    """A quotation or a photograph. The least comes first."""

    rank: tuple[int, ...]
    """It begins with whether it is fiction."""
    id: Id
    within: Id
    """Its game or its recording."""
    people: Sequence[Narrator]
    """Those whom the report names with it."""
    is_passage: bool = False


class Activity:
    """It keeps ids and numbers, and no words: a report reads those again, for the ledger."""

    def __init__(self, parts: Iterable[Part], year: int, *, whole_games: bool) -> None:
        self._year = year
        self._counts = dict.fromkeys(Figures.model_fields.keys() - {"year"}, 0)
        self._months: dict[str, list[int]] = {"evenings": [0] * 12, "entries": [0] * 12}
        self._seated, self._narrators, self._files = set[Id](), set[Id](), set[str]()
        self._quotable, self._pictured, self._entries = list[Shown](), list[Shown](), list[tuple[date, Id]]()
        self.evenings: dict[Id, int] = {}
        """Each with how many sat at it."""
        for part in parts:
            if isinstance(part, GamePart):
                self._game(part)
            elif isinstance(part, EntryPart):
                self._entry(part)
            else:
                self._recording(part)
        seated = {"participants": len(self._seated), "attendances": sum(self.evenings.values())}
        self.figures = Figures.model_validate(
            self._counts
            | (seated if whole_games else dict.fromkeys(seated))
            | {"year": year, "narrators": len(self._narrators)}
            | {kind: sum(months) for kind, months in self._months.items()}
            | {f"{kind}_by_month": months for kind, months in self._months.items()}
        )
        self.entries = [each for _day, each in sorted(self._entries, key=lambda each: each[0])[:MOST_ENTRIES]]
        best = _varied(self._quotable, MOST_QUOTATIONS)
        self.quotations = best[: sum(not each.rank[0] for each in best) + MOST_INVENTED_QUOTATIONS]
        self.photographs = _varied(self._pictured, MOST_PHOTOGRAPHS)

    @property
    def shown(self) -> list[Shown]:
        return [*self.quotations, *self.photographs]

    def _game(self, part: GamePart) -> None:
        heading = part.occasion.heading
        day = heading.played_on or part.entered_on
        if day is None or day.year != self._year:
            return
        seated = {person.id for player in part.players for person in player.people}
        self._seated |= seated
        self.evenings[heading.id] = len(seated)
        self._months["evenings"][day.month - 1] += 1
        self._counts["undated"] += not heading.played_on
        for telling in part.tellings:
            if isinstance(text := telling.current.text, str) and not telling.current.retracted:
                speakers, is_fiction = telling.current.speakers, telling.nature == "invented"
                self._counts["tellings"] += 1
                self._counts["invented"] += is_fiction
                self._narrators.update(each.id for each in speakers)
                self._quotable.append(Shown(_rank(text, is_fiction=is_fiction), telling.id, heading.id, speakers))

    def _entry(self, part: EntryPart) -> None:
        day = (part.occasion and part.occasion.heading.played_on) or part.entered_on
        if day.year == self._year and not part.retracted:
            self._months["entries"][day.month - 1] += 1
            self._counts["invented"] += part.fields.nature == "invented"
            self._narrators.update(each.id for each in part.keepers)
            self._entries.append((day, part.id))

    def _recording(self, part: RecordingPart) -> None:
        made_in = _years(part)
        is_new = made_in == (self._year, self._year) or (made_in is None and part.added_on.year == self._year)
        if not (is_new or part.added_on.year == self._year):
            return
        self._quotable += self._passages(part) if part.form != "left_out" else ()
        # One file can have been added twice, to an evening and to an entry.
        if part.form == "excerpts" or part.original in self._files:
            return
        self._files.update(filter(None, [part.original]))
        self._counts["undated"] += made_in is None
        if part.kind == "recording":
            self._counts["recordings" if is_new else "older_recordings"] += 1
            self._counts["recorded_ms" if is_new else "older_ms"] += part.duration_ms or 0
            self._counts["unmeasured"] += part.duration_ms is None
            self._narrators.update(each.id for each in part.speakers if is_new and each != part.about.maker)
        else:
            self._counts[f"{part.kind}s"] += 1
        if part.kind == "photograph" and part.original:
            rank = (part.nature == "invented", not is_new, not part.about.title)
            within = part.occasion.heading.id if part.occasion else part.entry or part.id
            self._pictured.append(Shown(rank, part.id, within, [part.about.maker] if part.about.maker else []))

    def _passages(self, part: RecordingPart) -> Iterator[Shown]:
        """The best of each speaker. Neither a machine's words nor an interviewer's are quoted."""
        best: dict[Narrator | None, Shown] = {}
        for each in part.passages:
            asks = each.speaker and each.speaker == part.about.maker
            if each.chosen and each.checked and isinstance(each.text, str) and not asks:
                rank = _rank(each.text, is_fiction=part.nature == "invented")
                shown = Shown(rank, each.id, part.id, [each.speaker] if each.speaker else part.speakers, True)
                best[each.speaker] = min(best.get(each.speaker, shown), shown, key=lambda each: each.rank)
        return iter(best.values())


def _years(part: RecordingPart) -> tuple[int, int] | None:
    """When it was made, by its own date or its evening's. An entry's period says nothing of that."""
    day = part.occasion.heading.played_on if part.occasion else None
    if part.own_date:
        try:
            day = clean_day(part.own_date)
        except Unfit:
            return years_of(part.own_date)
    return (day.year, day.year) if day else None


def _rank(text: str, *, is_fiction: bool) -> tuple[int, ...]:
    """Testimony before fiction, and a whole thought before a few words or one that must be cut."""
    return is_fiction, _LONG_ENOUGH // 2 if len(text) > LONGEST_QUOTATION else max(0, _LONG_ENOUGH - len(text))


def _varied(candidates: Sequence[Shown], most: int) -> list[Shown]:
    """The best, but of as many people and occasions as may be."""
    left, chosen = list(candidates), list[Shown]()
    while left and len(chosen) < most:
        named, used = {person for each in chosen for person in each.people}, {each.within for each in chosen}
        best = min(left, key=lambda e: (e.rank[0], not named.isdisjoint(e.people), e.within in used, e.rank))
        left.remove(best)
        chosen.append(best)
    return chosen

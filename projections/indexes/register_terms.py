"""What the Register's tables know of an item's words: terms, speakers and facets. All of it goes with an erasure."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest

from archive.db.interface import Match, Term, in_lists
from domain.privacy.levels import RANK
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description
from domain.text.names import unaccented
from domain.text.periods import years_of
from domain.text.yearly_dates import Yearly, yearly_dates
from domain.values import Id, T, Words
from projections.engine.tables import Tables
from projections.indexes.tokenizer import Analyser, of_evening

LABELLED = ("category", "language", "place")
"""The facets whose values are people's own words."""
YEARS, YEARLY = "years", "yearly"
"""Two facets that are no filters: a period's first and last year, and when in each year something comes back."""
LONGEST_VALUE = 200


def facet_value(typed: str) -> str:
    """A page sends the value back as it is, so neither cutting it nor dropping an accent may leave a stray space."""
    return " ".join(unaccented(typed.replace("\x00", " ").encode(errors="replace").decode())[:LONGEST_VALUE].split())


def create(tables: Tables) -> None:
    tables.create("speakers", "item BIGINT NOT NULL, person TEXT NOT NULL", "item", "person")
    tables.create(
        "facets", "item BIGINT NOT NULL, facet TEXT NOT NULL, value TEXT NOT NULL, label TEXT", "item", "facet, value"
    )
    tables.create("sequences", "item {key} PRIMARY KEY, words TEXT NOT NULL")
    tables.create("words", "word TEXT PRIMARY KEY")
    tables.create_text_index("terms")


def stored(description: Description) -> str:
    return description.model_dump_json(exclude_defaults=True)


def anchored(description: Description, values: Mapping[Words, Kept]) -> tuple[Words | None, int]:
    """An item's current texts are closed and erased all together, so any one stands for them: it, and how closed it is.

    With none, the item is not listed.
    """
    anchor = next((words for words in description.texts() if words in values), None)
    return anchor, RANK[values[anchor].closed_to] if anchor else 0


class Content:
    """The rows for some items, worked out before the transaction that stores them."""

    def __init__(
        self, items: Sequence[Description], values: Mapping[Words, Kept], games: Sequence[Id | None] = ()
    ) -> None:
        """`games` has, for each item that is an entry from an evening, its game."""
        analyser, readers = Analyser(), (cache(facet_value), cache(years_of), cache(yearly_dates))
        self._speakers: list[tuple[int, Id]] = []
        self._facets: list[tuple[int, tuple[str, str, Words | None]]] = []
        self._sequences: list[tuple[int, str]] = []
        self._documents: list[tuple[int, list[str]]] = []
        for place, (description, game) in enumerate(zip_longest(items, games)):
            if kept := [values[words] for words in description.texts() if words in values]:
                title = values.get(description.title)
                analysed = analyser.analyse(
                    title.value if title else "", (each.value for each in kept if each is not title)
                )
                self._speakers += [(place, person) for person in kept[0].speakers]
                self._facets += [(place, facet) for facet in _facets(description, values, *readers)]
                self._sequences.append((place, analysed.sequence))
                self._documents.append((place, [*analysed.terms, of_evening(game)] if game else analysed.terms))
        self._spellings = sorted(filter(can_be_misspelt, {bare for bare, _ in analyser.values()}))

    def store(self, tables: Tables, keys: Sequence[int]) -> None:
        """With a key for each of the items, in their order."""

        def keyed(rows: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
            return [(keys[place], value) for place, value in rows]

        tables.run_many("INSERT INTO #speakers VALUES (?, ?)", keyed(self._speakers))
        tables.run_many("INSERT INTO #facets VALUES (?, ?, ?, ?)", [(keys[place], *row) for place, row in self._facets])
        tables.run_many("INSERT INTO #sequences VALUES (?, ?)", keyed(self._sequences))
        tables.run_many(
            "INSERT INTO #words VALUES (CAST(? AS TEXT)) ON CONFLICT DO NOTHING", list(zip(self._spellings))
        )
        tables.database.text_index.add(tables.session, tables.name("terms"), keyed(self._documents))


def clear(tables: Tables, keys: Collection[int]) -> None:
    index = tables.database.text_index
    spellings: set[str] = set()
    for marks, items in in_lists(keys):
        removed = tables.run(f"DELETE FROM #sequences WHERE item IN ({marks}) RETURNING words", items)
        spellings.update(word for (words,) in removed for word in words.split() if can_be_misspelt(word))
        for table, key in (("speakers", "item"), ("facets", "item"), ("terms", index.key)):
            tables.run(f"DELETE FROM #{table} WHERE {key} IN ({marks})", items)
    if uses := {word: index.matching("#terms", Match([[Term(word)]])) for word in spellings}:
        used = f"SELECT 1 FROM #terms WHERE {next(iter(uses.values()))[0]}"
        rows = [(word, query) for word, (_, query) in uses.items()]
        tables.run_many(f"DELETE FROM #words WHERE word = ? AND NOT EXISTS ({used})", rows)


def can_be_misspelt(word: str) -> bool:
    return len(word) >= 4 and word.isalpha()


def _facets(
    description: Description,
    values: Mapping[Words, Kept],
    value_of: Callable[[str], str],
    years_in: Callable[[str], tuple[int, int] | None],
    yearly_in: Callable[..., list[Yearly]],
) -> Iterator[tuple[str, str, Words | None]]:
    if description.nature:
        yield "nature", description.nature, None
    for domain in description.domains:
        yield "domain", domain, None
    for facet in LABELLED:
        if kept := values.get(getattr(description, facet)):
            yield facet, value_of(kept.value), kept.words
    tags = (values[words] for words in reversed(description.tags) if words in values)
    for value, words in {value_of(each.value): each.words for each in tags}.items():
        yield "tag", value, words
    if (period := values.get(description.period or "")) and (years := years_in(period.value)):
        for decade in range(years[0] // 10 * 10, years[1] + 1, 10):
            yield "decade", str(decade), None
        yield YEARS, f"{years[0]} {years[1]}", None
    if when := [kept.value for name in ("period", "occasion") if (kept := values.get(getattr(description, name)))]:
        yield from ((YEARLY, each.code, None) for each in yearly_in(*when))

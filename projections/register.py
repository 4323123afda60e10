"""Searching and reading the Register. Access is applied before anything is matched, counted or ordered."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from archive.database import Parameter, Row, in_lists
from domain import limits
from domain.access import LEVELS, Viewer
from domain.errors import NotFound, TooLarge
from domain.games import GAMES
from domain.heritage import TEXT_FIELDS, Description
from domain.notation import known_id
from domain.phrases import quoted
from domain.values import Id, words_in
from domain.wording import Language
from projections.analysis import query_terms, snippet
from projections.game_index import is_retracted
from projections.paging import Page
from projections.people_index import SILENCED
from projections.projector import Projector
from projections.register_index import Kind
from projections.register_views import Hit, Hits, Item
from projections.tables import Tables


class _Found(NamedTuple):
    key: int
    id: Id
    kind: Kind
    game: Id
    move: int
    prompt: str | None
    about: Id | None
    description: str
    level: int
    game_level: int
    game_key: str
    retracted: int


_COLUMNS = f"""i.key, i.id, i.kind, i.game, i.move, i.prompt, i.about, i.description,
    COALESCE(i.level, g.level) AS level, g.level AS game_level, g.game AS game_key,
    CASE WHEN i.reinstated = 0 AND {is_retracted("i")} THEN 1 ELSE 0 END AS retracted"""


class Register:
    """The Register as one viewer may see it."""

    def __init__(self, projector: Projector, viewer: Viewer, language: Language = "en") -> None:
        self._projector = projector
        self._gate = projector.archive.gate(viewer)
        self._language = language

    def search(self, query: str = "", kind: Kind | None = None, page: Page | None = None) -> Hits:
        """The items that hold every word of the query: matches in a title first, then entries, then the newest."""
        if len(query) > limits.QUERY_CHARACTERS:
            raise TooLarge(f"A query has at most {limits.QUERY_CHARACTERS:,} characters.")
        terms = query_terms(query)
        if query.strip() and not terms:
            return Hits(total=0, items=[])
        with self._projector.reading() as tables:
            total, found = self._search(tables, terms, kind, page or Page())
            found = self._without_hidden_entries(tables, found)
        return Hits(total=total, items=self._hits(found, terms))

    def item(self, typed: str) -> Item:
        identifier = known_id(typed)
        with self._projector.reading() as tables:
            if not (found := self._where(tables, "i.id = ?", [identifier])):
                raise NotFound(f"The Register has no item {quoted(typed)}.")
            found = self._without_hidden_entries(tables, found + self._where(tables, "i.about = ?", [identifier]))
        hit, *retellings = self._hits(found, [])
        description = Description.model_validate_json(found[0].description)
        texts = {name: self._gate.optional(getattr(description, name)) for name in TEXT_FIELDS}
        tags = [self._gate.text(tag) for tag in description.tags]
        return Item.model_validate(texts | dict(hit, tags=tags, domains=description.domains, retellings=retellings))

    def _search(self, tables: Tables, terms: list[str], kind: Kind | None, page: Page) -> tuple[int, list[_Found]]:
        conditions, order = ["1 = 1"], "key DESC"
        parameters: list[Parameter] = []
        if kind:
            conditions.append("i.kind = ?")
            parameters.append(kind)
        index, table = tables.database.text_index, tables.name("terms")
        if terms:
            matching, query = index.matching(table, terms)
            conditions.append(f"i.key IN ({matching})")
            parameters.append(query)
        select, parameters = self._select(" AND ".join(conditions), parameters)
        if terms:
            # No rank by how rare a word is: that is counted over items that the viewer may not see.
            in_title, query = index.matching(table, terms, in_title=True)
            order = f"CASE WHEN key IN ({in_title}) THEN 0 ELSE 1 END, kind, key DESC"
            total, rows = page.of(tables, select, parameters, order, [query])
        else:
            total, rows = page.of(tables, select, parameters, order)
        return total, _found(rows)

    def _where(self, tables: Tables, condition: str, parameters: Sequence[Parameter]) -> list[_Found]:
        select, parameters = self._select(condition, parameters)
        return _found(tables.run(f"{select} ORDER BY key", parameters))

    def _select(self, condition: str, parameters: Sequence[Parameter]) -> tuple[str, list[Parameter]]:
        """The visible items that meet a condition; of a telling's wordings that do, the latest that counts."""
        allowed, consents = self._allowed()
        select = f"""SELECT * FROM (
            SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY retracted, key DESC) AS wording FROM (
                SELECT {_COLUMNS} FROM #items i JOIN #games g ON g.id = i.game WHERE {allowed} AND {condition}
            ) visible) worded WHERE wording = 1"""
        return select, [*consents, *parameters]

    def _allowed(self) -> tuple[str, list[Parameter]]:
        """The gate's rule for words, in SQL. Each text is then read through the gate itself."""
        viewer = self._gate.viewer
        if viewer.sees("archivists"):
            return "1 = 1", []
        allowed = (
            f"COALESCE(i.level, g.level) <= ? AND (i.reinstated = 1 OR NOT {is_retracted('i')}) AND NOT {SILENCED}"
        )
        # An embargo keeps nothing from members.
        day = date.max if viewer.sees("members") else self._gate.today
        return allowed, [viewer.rank, viewer.rank, day.isoformat()]

    def _without_hidden_entries(self, tables: Tables, found: list[_Found]) -> list[_Found]:
        """A retelling does not give away that a closed entry exists."""
        retold = in_lists({each.about for each in found if each.about})
        visible = {entry.id for marks, ids in retold for entry in self._where(tables, f"i.id IN ({marks})", ids)}
        return [each if each.about in visible else each._replace(about=None) for each in found]

    def _hits(self, found: Sequence[_Found], terms: Sequence[str]) -> list[Hit]:
        gate = self._gate
        descriptions = [Description.model_validate_json(each.description) for each in found]
        gate.fetch(words_in(descriptions))
        gate.introduce(
            person for words in words_in(descriptions) if (kept := gate.read(words)) for person in kept.speakers
        )
        return [self._hit(each, description, terms) for each, description in zip(found, descriptions, strict=True)]

    def _hit(self, found: _Found, description: Description, terms: Sequence[str]) -> Hit:
        gate = self._gate
        title = gate.read(description.title)
        kept = [each for words in words_in(description) if (each := gate.read(words))]
        if found.prompt:
            heading = GAMES[found.game_key].prompts[found.prompt].wording.spoken(self._language)
        else:
            heading = title.value if title else "[withheld]"
        in_open_game = gate.viewer.sees(LEVELS[found.game_level])
        return Hit(
            id=found.id,
            kind=found.kind,
            title=heading,
            snippet=snippet((each.value for each in kept if each is not title), terms),
            nature=description.nature,
            speakers=[gate.call(person) for person in kept[0].speakers] if kept else [],
            level=LEVELS[found.level],
            game=found.game if in_open_game else None,
            move=found.move if in_open_game else None,
            about=found.about,
            retracted=bool(found.retracted),
        )


def _found(rows: Sequence[Row]) -> list[_Found]:
    return [_Found(*row[: len(_Found._fields)]) for row in rows]

"""The Register's tables: a row for each entry and for each wording of a telling, with its speakers and terms."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from archive.database import Document, Parameter, in_lists
from archive.envelope import Recorded
from domain import streams
from domain.access import RANK, LevelSet
from domain.erasure import Erased
from domain.heritage import Description, HeritageRegistered, MoveReinstated, Told, item_id
from domain.values import WITHHELD, Id, Words, words_in
from domain.words import Kept
from projections.analysis import index_terms
from projections.tables import Projection, Tables

Kind = Literal["entry", "telling", "passage"]


class _Item(NamedTuple):
    key: int
    id: Id
    kind: Kind
    game: Id
    move: int
    level: int | None
    """None for a telling, which has its game's."""
    prompt: str | None
    about: Id | None
    description: Description


def _items(batch: Sequence[Recorded]) -> Iterator[_Item]:
    for recorded in batch:
        if not issubclass(recorded.kind, HeritageRegistered | Told):
            continue
        event, key, game, move = recorded.event, recorded.order, streams.id_of(recorded.stream), recorded.move or 0
        if isinstance(event, HeritageRegistered):
            yield _Item(key, event.entry, "entry", game, move, RANK[event.level], None, None, event.description)
        elif isinstance(event, Told) and (told := event.telling()):
            description = Description(title=WITHHELD, text=told.text, nature=told.nature)
            identifier = item_id(game, told.rewords or move)
            yield _Item(key, identifier, "telling", game, move, None, told.prompt, told.about, description)


class RegisterIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create(
            "items",
            "key {key} PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, game TEXT NOT NULL, move INTEGER NOT NULL, "
            "level INTEGER, prompt TEXT, about TEXT, description TEXT NOT NULL, anchor TEXT NOT NULL, "
            "reinstated INTEGER NOT NULL",
            "id",
            "game, move",
            "about",
            "anchor",
        )
        tables.create("speakers", "item BIGINT NOT NULL, person TEXT NOT NULL", "item", "person")
        tables.create_text_index("terms")

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return words_in([item.description for item in _items(batch)])

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        rows: list[Sequence[Parameter]] = []
        speakers: list[tuple[int, Id]] = []
        documents = []
        for item in _items(batch):
            if kept := [values[words] for words in words_in(item.description) if words in values]:
                title = values.get(item.description.title)
                terms = index_terms(title.value if title else "", (each.value for each in kept if each is not title))
                rows.append((*item[:-1], item.description.model_dump_json(exclude_defaults=True), kept[0].words))
                speakers += [(item.key, person) for person in kept[0].speakers]
                documents.append(Document(item.key, *terms))
        tables.run_many("INSERT INTO #items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", rows)
        tables.run_many("INSERT INTO #speakers VALUES (?, ?)", speakers)
        tables.database.text_index.add(tables.session, tables.name("terms"), documents)
        for recorded in batch:
            if recorded.kind in (MoveReinstated, LevelSet):
                _curate(tables, recorded)
            elif issubclass(recorded.kind, Erased):
                _purge(tables, words_in(recorded.event))


def _purge(tables: Tables, erased: Sequence[Words]) -> None:
    """An item's texts are erased all together, so any one of them, its anchor, finds it."""
    for marks, anchors in in_lists(erased):
        keys = [key for (key,) in tables.run(f"DELETE FROM #items WHERE anchor IN ({marks}) RETURNING key", anchors)]
        tables.run_many("DELETE FROM #speakers WHERE item = ?", [(key,) for key in keys])
        tables.database.text_index.remove(tables.session, tables.name("terms"), keys)


def _curate(tables: Tables, recorded: Recorded) -> None:
    owner = streams.id_of(recorded.stream)
    match recorded.event:
        case MoveReinstated(move=move):
            tables.run("UPDATE #items SET reinstated = 1 WHERE game = ? AND move = ?", (owner, move))
        case LevelSet(level=level) if streams.kind_of(recorded.stream) == "entry":
            tables.run("UPDATE #items SET level = ? WHERE id = ?", (RANK[level], owner))

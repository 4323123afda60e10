"""The Register's rows for recordings, photographs and documents.

A viewer may have the file and not its description, or that and not its name. So each has three rows, which stand to one
another as the wordings of a telling do: the file alone, its description, and its description under the file's name.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, get_args

from archive.storage import vault
from archive.storage.envelope import Recorded
from domain import streams
from domain.events import Event
from domain.media.chapters import ChaptersChanged, Index
from domain.media.descriptions import DocumentRead, FileNamed, RecordingDescribed, RecordingDescription, RecordingMoved
from domain.media.recordings import RecordingAdded
from domain.media.types import MediaType, sort_of
from domain.privacy.erasure import Erased
from domain.privacy.levels import RANK
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description, ExtraField
from domain.stream_kinds import RECORDING
from domain.values import WITHHELD, Id, Value, Words, words_in
from projections.engine.tables import Tables
from projections.indexes import register_terms as content

FileKind = Literal["recording", "photograph", "document"]
FILE_KINDS: tuple[FileKind, ...] = get_args(FileKind)
ROWS = 3
NOTHING_SAID = Description(title=WITHHELD)
_KINDS: dict[str, FileKind] = {"photograph": "photograph", "document": "document"}


def kind_of(media_type: MediaType) -> FileKind:
    return _KINDS.get(sort_of(media_type), "recording")


class _Sources(Value):
    """What its rows are made of."""

    file: Words
    entry: Id | None
    description: RecordingDescription = RecordingDescription()
    name: Words | None = None
    document_text: Words | None = None
    index: Index = Index()

    def after(self, event: Event) -> "_Sources":
        match event:
            case RecordingDescribed():
                return self.but(description=event.description)
            case ChaptersChanged():
                return self.but(index=self.index.after(event).but(replaced=()))
            case FileNamed():
                return self.but(name=event.name)
            case DocumentRead():
                return self.but(document_text=event.text)
            case RecordingMoved():
                return self.but(entry=event.entry)
        return self.but(file=files[0]) if (files := RECORDING.files(event)) else self

    def rows(self, values: Mapping[Words, Kept]) -> Iterator[tuple[Description, list[Words]]]:
        """Each with the values that a viewer must be allowed, of which an empty row has none."""

        def left(words: Words | None) -> Words | None:
            return words if words in values else None

        given, further = self.description, [*filter(None, [left(self.document_text)]), *self._indexed(values)]
        said = NOTHING_SAID.but(
            title=left(given.title) or WITHHELD,
            text=left(given.text),
            period=left(given.date),
            place=left(given.place),
            language=left(given.language),
            extra=tuple(ExtraField(name=WITHHELD, text=each) for each in further),
        )
        named = said.but(title=self.name) if said.title == WITHHELD and left(self.name) else NOTHING_SAID
        yield NOTHING_SAID, [self.file]
        yield said, words_in(said)
        # A name alone tells nobody that the file exists.
        yield named, [self.name, self.file] if words_in(named) == [self.name] and self.name else words_in(named)

    def _indexed(self, values: Mapping[Words, Kept]) -> list[Words]:
        """A row has one audience, so a chapter that is more closed than the rest of it is left out."""
        chapters = [values[each] for each in words_in(self.index) if each in values]
        others = [values[each] for each in (self.file, *self.description.texts()) if each in values]
        most_open = min((RANK[each.closed_to] for each in (*others, *chapters)), default=0)
        return [each.words for each in chapters if RANK[each.closed_to] == most_open]


def create(tables: Tables) -> None:
    tables.create("files", "id TEXT PRIMARY KEY, described BIGINT NOT NULL, sources TEXT NOT NULL")
    tables.create("file_values", "recording TEXT NOT NULL, anchor TEXT NOT NULL", "recording", "anchor")
    tables.run("CREATE INDEX #items_with_a_file ON #items (kind, key) WHERE as_voice = 1")


def follow(tables: Tables, batch: Sequence[Recorded]) -> set[Id]:
    """Fill in the rows of those that the batch has changed, and say which they are."""
    own = [(streams.id_of(each.stream), each) for each in batch if streams.kind_of(each.stream) == "recording"]
    erased = words_in([each.event for each in batch if each.is_of(Erased)])
    changed = {each for (each,) in tables.run_in("SELECT recording FROM #file_values WHERE anchor IN ({})", erased)}
    changed.update(recording for recording, _ in own)
    stored = tables.run_in("DELETE FROM #files WHERE id IN ({}) RETURNING id, sources", changed)
    sources = {recording: _Sources.model_validate_json(each) for recording, each in stored}
    for recording, recorded in own:
        if isinstance(event := recorded.event, RecordingAdded):
            sources[recording] = _Sources(file=event.file, entry=event.entry)
        else:
            sources[recording] = sources[recording].after(event)
    tables.run_in("DELETE FROM #file_values WHERE recording IN ({})", changed)
    values = vault.read_in(tables.session, words_in(list(sources.values())))
    for recording, each in sources.items():
        _fill(tables, recording, each, values)
    return changed


def _fill(tables: Tables, recording: Id, sources: _Sources, values: Mapping[Words, Kept]) -> None:
    select = "SELECT key, description FROM #items JOIN #descriptions ON item = key WHERE id = ? ORDER BY key"
    rows = tables.run(select, [recording])
    for place, ((key, before), (description, needed)) in enumerate(zip(rows, sources.rows(values), strict=True)):
        if (now := content.stored(description)) != before:
            content.clear(tables, [key])
            tables.run("UPDATE #descriptions SET description = ? WHERE item = ?", (now, key))
            content.Content([description], values).store(tables, [key])
        kept = [values[each] for each in needed] if all(each in values for each in needed) else []
        untitled, has_file = (
            description.title == WITHHELD or place == ROWS - 1,
            any(each.kind == "file" for each in kept),
        )
        closed_to = max((RANK[each.closed_to] for each in kept), default=0)
        tables.run(
            "UPDATE #items SET anchor = ?, closed_to = ?, untitled = ?, as_voice = ?, as_words = ? WHERE key = ?",
            (kept[0].words if kept else None, closed_to, int(untitled), int(has_file), int(place > 0), key),
        )
        tables.run("DELETE FROM #speakers WHERE item = ?", [key])
        speakers = {person for each in kept for person in each.speakers}
        tables.run_many("INSERT INTO #speakers VALUES (?, ?)", list(product([key], sorted(speakers))))
    tables.run("INSERT INTO #files VALUES (?, ?, ?)", (recording, rows[1][0], sources.model_dump_json()))
    tables.run_many("INSERT INTO #file_values VALUES (?, ?)", list(product([recording], words_in(sources))))
    moved = "UPDATE #items SET parent = ? WHERE recording = ? AND COALESCE(parent, '') != ?"
    tables.run(moved, (sources.entry, recording, sources.entry or ""))

"""All that a selection has at one level, in enough detail to tell what each format would hold of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from archive.recordings.chapter_texts import readable_chapters
from domain.media.cues import Cue
from domain.media.recordings import Recording
from domain.privacy.gate import Gate
from domain.values import Id, Words
from projections.export.scope import Contents
from projections.indexes.register_files import FileKind, kind_of
from projections.views.clips import heard_clips


class Lines(NamedTuple):
    """Some cues of one recording."""

    shown: int
    hidden: int
    speakers: frozenset[Id | None]
    """With None, if one names nobody."""

    @classmethod
    def of(cls, cues: Sequence[Cue], readable: Collection[Words]) -> "Lines":
        shown = sum(each.text in readable for each in cues)
        return cls(shown, len(cues) - shown, frozenset(each.speaker for each in cues))


class CountedFile(NamedTuple):
    id: Id
    kind: FileKind
    game: Id | None
    entry: Id | None
    is_chosen: bool
    """False if it only comes along with something that a search found, or with its excerpts."""
    is_only_quoted: bool
    is_open: bool
    """Whether the level may have its sound or its picture."""
    has_text: bool
    """A description, or a document's text."""
    has_index: bool
    speakers: frozenset[Id]
    maker: Id | None
    in_clips: frozenset[Id]
    transcript: Lines
    found: Lines | None
    """By a search."""
    quoted: Lines
    """By a collection's excerpts."""

    @property
    def lines(self) -> Lines:
        """All that the export reads."""
        return self.quoted if self.is_only_quoted else self.transcript

    @property
    def chosen_lines(self) -> Lines:
        return self.lines if self.found is None else self.found


class CountedItem(NamedTuple):
    """An entry or a telling."""

    id: Id
    game: Id | None
    is_retracted: bool
    people: Collection[Id]
    retracted_people: Collection[Id]
    """Those of its retracted wordings."""


class Closed(NamedTuple):
    """What the level may not read of the selection's games and sentences."""

    entries: int
    wordings: int
    standing_wordings: int
    """Of those, the ones that were not retracted."""
    authors: Collection[Id]
    """Theirs, where they do not count as seated."""


class Census(NamedTuple):
    contents: Contents
    entries: Sequence[CountedItem]
    tellings: Sequence[CountedItem]
    files: Sequence[CountedFile]
    closed: Closed
    seated: Collection[Id]
    in_no_team: Collection[Id]
    """Those of them who played under their own name."""
    is_of_a_game: bool
    logged_entries: int
    """Of a game or the archive, with the duplicates and the withdrawn, and without those that a game only retells."""
    logged_people: Collection[Id]
    """Those whose names the log of a game or of the archive has."""
    persons: Mapping[Id, Id]
    """Who stands for each id, after merges."""
    unnamed: Collection[Id]


class Survey(NamedTuple):
    contents: Contents
    census: Census
    subject: Id | None
    """The collection, the recording or the game that was asked for."""


def counted_file(
    recording: Recording,
    gate: Gate,
    readable: Collection[Words],
    found: Collection[Words] | None,
    quoted: Collection[int],
    *,
    is_chosen: bool,
    is_only_quoted: bool,
) -> CountedFile:
    """`readable` and `found` have the texts of cues, and `quoted` their keys."""
    cues, said = recording.cues, recording.description
    return CountedFile(
        id=recording.id,
        kind=kind_of(recording.media_type),
        game=recording.added.game,
        entry=recording.entry,
        is_chosen=is_chosen,
        is_only_quoted=is_only_quoted,
        is_open=not is_only_quoted and gate.read(recording.file) is not None,
        has_text=is_chosen and any(gate.read(each) for each in (said.text, recording.document_text) if each),
        has_index=bool(readable_chapters(gate, recording)),
        speakers=frozenset(recording.speakers),
        maker=said.maker,
        in_clips=frozenset(person for each in heard_clips(gate, recording) for person in each.clip.speakers),
        transcript=Lines.of(cues, readable),
        found=None if found is None else Lines.of([each for each in cues if each.text in found], readable),
        quoted=Lines.of([each for each in cues if each.key in quoted], readable),
    )


def people_in(files: Iterable[CountedFile]) -> set[Id]:
    every = (person for e in files for person in (*e.speakers, e.maker, *e.in_clips, *e.transcript.speakers))
    return set(filter(None, every))

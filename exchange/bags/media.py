"""A bag's media, held against its evidence: which may be copies, and which format number that gives the bag."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from domain.media.stretches import Stretch
from domain.media.types import sort_of
from domain.privacy.levels import Viewer
from domain.values import Id
from exchange.bags.editions import FIRST, Edition
from exchange.research.statement import Statement
from projections.export.corpus_types import File, RecordingPart
from projections.export.scope import Copy, Files

BagFormat = Literal["custode-bag/1", "custode-bag/2"]


class BagMedia:
    """Add each recording, and then ask for the `format` and the `faults`."""

    def __init__(self, statement: Statement, edition: Edition, read: Callable[[File], Iterable[bytes]]) -> None:
        self.read = read
        self.format: BagFormat = "custode-bag/1"
        """The first promises untouched originals, of the kinds that the first edition knows."""
        self._edition = edition
        self._stated = statement.files or Files()
        self._may_know_locations = Viewer(statement.level).sees("members")
        self._due = Files()
        self._originals: set[str] = set()
        self._faults: list[str] = []

    def add(self, part: RecordingPart) -> None:
        self._originals.update(filter(None, [part.original]))
        if part.form == "copy" and part.file is None:
            self._faults.append(f"Its events close part of recording {part.id} at this level, and it states no copy.")
        elif part.form == "copy" and self._may_know_locations and not part.silenced:
            self._faults.append(f"It states a copy of recording {part.id}, though this level has the original.")
        if part.form == "left_out" or (part.form == "copy" and part.file):
            self._expect(part.id, part.file, part.silenced, part)
        elif part.form == "cut" or (part.file and part.media_type not in FIRST.media):
            self.format = "custode-bag/2"
        for clip in part.clips:
            self._expect(clip.id, clip.file, clip.silenced, part)

    def _expect(self, of: Id, file: File | None, silenced: Sequence[Stretch], part: RecordingPart) -> None:
        if file is None:
            return self._due.left_out.append(of)
        self.format, media_type = "custode-bag/2", self._edition.copies.get(sort_of(part.media_type), "")
        copy = Copy(of=of, media_type=media_type, size=file.size, sha256=file.digest, silenced_ms=list(silenced))
        return self._due.copies.append(copy)

    def faults(self) -> Iterator[str]:
        """Of what the bag states about its copies."""
        yield from self._faults
        if self._stated != self._due:
            yield "The copies that it states, with their types and silences, are not those that its events allow."
        for copy in self._stated.copies:
            if copy.sha256 in self._originals:
                yield f"What it states as a copy of {copy.of} is an original."

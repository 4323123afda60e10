"""Which file stands for each recording of a corpus: its original, a copy, some clips, or none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.media.recordings import Recording
from domain.media.stretches import Clip, Stretch, within
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from projections.export.corpus_types import File, Form
from projections.export.scope import Copy, Files


class Heard(NamedTuple):
    """These are fields of a `RecordingPart`."""

    form: Form
    file: File | None = None
    original: str | None = None
    silenced: Sequence[Stretch] = ()
    cut: Sequence[Stretch] = ()


class Media:
    def __init__(self, files: Files | None, viewer: Viewer) -> None:
        self._viewer = viewer
        self._names_files = files is not None
        self._copies = {each.of: each for each in files.copies} if files else {}
        self._left_out = frozenset(files.left_out if files else ())

    def of(self, recording: Recording, gate: Gate) -> Heard:
        """The silences come from the events, whatever a copy says of itself. With any, the original is never given."""
        if (kept := gate.read(recording.file)) is None:
            return Heard("left_out" if recording.id in self._left_out else "withheld")
        silenced, cut, copy = (
            recording.silenced_for(self._viewer),
            recording.stretches.cut,
            self._copies.get(recording.id),
        )
        if copy or silenced:
            return Heard("copy", _named("copy", copy), kept.value, silenced, cut)
        file = File(recording.id, recording.media_type, recording.size, kept.value) if self._names_files else None
        return Heard("original" if recording.file == recording.added.file else "cut", file, kept.value, (), cut)

    def clips(self, recording: Recording, gate: Gate) -> Iterator[tuple[Clip, Sequence[Stretch], File | None]]:
        """Each with its silences. Whoever hears the whole needs none."""
        for clip in () if gate.read(recording.file) else recording.stretches.clips:
            if ((copy := self._copies.get(clip.id)) or clip.id in self._left_out) and gate.read(clip.voice):
                silenced = within(recording.silenced_for(self._viewer), clip.stretch_ms)
                yield clip, silenced, _named("clip", copy)


def _named(mark: str, copy: Copy | None) -> File | None:
    return File(f"{copy.of}.{mark}", copy.media_type, copy.size, copy.sha256) if copy else None

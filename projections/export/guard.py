"""Stops an export that holds something which was erased or closed after it was read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from archive.archive import Archive
from archive.state.collections import read_collections
from archive.state.items import find_recording
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.play.events import MovesRetracted
from domain.privacy.erasure import Erased
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.register.retellings import RetellingUnlinked
from domain.values import VAULT, Words, words_in
from projections.export.visible_events import Reader, game_reader, is_exported, recording_reader
from projections.views.overtaken import overtaken
from projections.views.replays import Board

STREAMS_AT_A_TIME = 200
_DIGEST = 32
_GATED = "gated"
"""In place of a stream, for values that the gate alone judges."""


class ExportGuard:
    """Make it before the export reads anything, and check it before each piece leaves."""

    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        self._archive = archive
        self._viewer = viewer
        self._began = self._seen = archive.log.end()
        self._held: dict[str, bytearray] = {}
        """Each stream, with the digests of the values that it disclosed."""
        self._heard: dict[str, tuple[Words, tuple[Stretch, ...]]] = {}
        """Each recording's file and silences, as they were when the export chose between original and copy."""
        self._unchecked: set[str] = set()
        self._changed: set[str] = set()
        self._anything_changed = False

    def hold(self, stream: str, values: Iterable[Kept]) -> None:
        self.hold_digests(stream, digests_of(values))

    def hold_digests(self, stream: str, digests: bytes) -> None:
        self._held.setdefault(stream, bytearray()).extend(digests)
        self._unchecked.add(stream)

    def hold_shown(self, board: Board, words: Iterable[Words]) -> None:
        """Those of these values that the board shows, as it has read them."""
        read = game_reader(board.play, board.lens.gate)
        self.hold(streams.game(board.play.evening.id), (kept for each in words if (kept := read(each))))

    def hold_read(self, values: Iterable[Kept]) -> None:
        """What a page has read through a gate: also a name, or an old wording that no export of its stream has."""
        owned = defaultdict[str, list[Kept]](list)
        for kept in values:
            if kept.kind != "name" and streams.kind_of(kept.owner) in ("game", "recording"):
                owned[kept.owner].append(kept)
            else:
                self.hold(_GATED if kept.kind == "name" else kept.owner, [kept])
        for stream, its in owned.items():
            read = self._reader(stream, gate := self._archive.gate(self._viewer))
            gate.fetch(kept.words for kept in its)
            aside = {kept for kept in its if not (read and read(kept.words))}
            # It may also have been taken back just now.
            if aside and (last := self._archive.log.last(stream)) and last.order > self._began:
                aside = set()
            self.hold(_GATED, aside)
            if len(aside) < len(its):
                self.hold(stream, (kept for kept in its if kept not in aside))

    def hold_record(self, board: Board) -> None:
        """A record also shows its players' corrected names, and its entries' corrected words."""
        play, gate = board.play, board.lens.gate
        history = [each.event for each in self._archive.log.stream(streams.game(play.evening.id))]
        names = [person.name for each in play.evening.people if (person := gate.person(each))]
        self.hold_shown(board, {*words_in([*history, *play.amended.values()]), *names})

    def rely_on(self, recording: Recording) -> None:
        """If it is held, now or later, its file and its silences must still be these."""
        self._heard[streams.recording(recording.id)] = recording.file, recording.silenced_for(self._viewer)

    def check(self) -> None:
        """Judges again, as of now, whatever the events since the last check can have touched."""
        # What was held just now may have been read before an event that the last check has passed.
        due = self._unchecked if self._anything_changed else self._unchecked & self._changed
        for recorded in self._news():
            self._changed.add(recorded.stream)
            if _reaches_other_streams(recorded):
                self._anything_changed = True
                due.update(self._held if len(due) < len(self._held) else ())
            elif recorded.stream in self._held:
                due.add(recorded.stream)
        names = sorted(due)
        for start in range(0, len(names), STREAMS_AT_A_TIME):
            if not self._still_open(names[start : start + STREAMS_AT_A_TIME]):
                raise overtaken()
        self._unchecked = set()

    def _news(self) -> Iterator[Recorded]:
        end = self._archive.log.end()
        while self._seen < end and (batch := self._archive.log.batch(self._seen)):
            yield from batch
            self._seen = batch[-1].order

    def _still_open(self, names: Collection[str]) -> bool:
        gate, held = self._archive.gate(self._viewer), {name: self._words(name) for name in names}
        gate.fetch(each for words in held.values() for each in words)
        return all((read := self._reader(name, gate)) and all(map(read, words)) for name, words in held.items())

    def _words(self, stream: str) -> list[Words]:
        digests = self._held[stream]
        return [VAULT + digests[at : at + _DIGEST].hex() for at in range(0, len(digests), _DIGEST)]

    def _reader(self, stream: str, gate: Gate) -> Reader | None:
        """None if the whole stream is closed to the viewer, or its file is no longer the one for them."""
        kind, identifier = streams.kind_of(stream), streams.id_of(stream)
        curates = self._viewer.sees("archivists")
        if kind == "recording" and (stream in self._heard or not curates):
            recording = find_recording(self._archive.log, identifier).recording
            now = recording.file, recording.silenced_for(self._viewer)
            if self._heard.get(stream, now) != now:
                return None
            if not curates:
                return recording_reader(recording, gate) if is_exported(recording, gate) else None
        if kind == "retelling" and stream in self._changed:
            last = self._archive.log.last(stream)
            return None if last and last.kind is RetellingUnlinked else gate.read
        if curates:
            return gate.unjudged
        if kind == "collection":
            return gate.read if read_collections(self._archive.log, gate, [identifier]) else None
        if kind == "game":
            stored = self._archive.plays.find(identifier)
            return game_reader(stored.play, gate) if stored and self._viewer.sees(stored.play.level) else None
        return gate.read


def digests_of(values: Iterable[Kept]) -> bytes:
    return bytes.fromhex("".join([kept.words for kept in values]).replace(VAULT, ""))


def _reaches_other_streams(recorded: Recorded) -> bool:
    """All but ordinary play and new things may, so a kind of event that is added later is heeded too."""
    if issubclass(recorded.kind, Erased | MovesRetracted):
        return True
    return recorded.position > 1 and streams.kind_of(recorded.stream) != "game"

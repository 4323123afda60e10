"""The parts of recordings, for archivists: what is closed or erased in one, and what waits for them to listen."""

from typing import Literal

from archive.archive import Archive
from archive.recordings.pointing import is_erased
from archive.recordings.stretches import likely_speakers
from archive.recordings.twins import with_same_file
from archive.register.tellings import told_in
from archive.state.stretches import find_sound
from domain.input_types import Shown
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, without
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector

Need = Literal["erasure", "clip"]
_STANDS = "recording IN (SELECT id FROM #recordings WHERE anchor IS NOT NULL)"
WAITING_ERASURES = f"""SELECT recording, start_ms, end_ms, NULL AS game, NULL AS move FROM #erased_stretches
    WHERE waits = 1 AND {_STANDS}"""
_UNCONFIRMED_CLIPS = f"""SELECT recording, start_ms, end_ms, game, move FROM #pointed p WHERE clip IS NULL AND {_STANDS}
    AND NOT EXISTS (SELECT 1 FROM #erased_stretches e
        WHERE e.recording = p.recording AND e.start_ms <= p.start_ms AND e.end_ms >= p.end_ms)"""


class Times(View):
    start: float
    end: float
    """In seconds."""


class ClosedStretch(Times):
    level: Level
    by: Literal["archivist", "narrator", "telling"]
    """`telling` if its move is retracted or its game closed. Only an archivist's is opened by its times."""


class Speaker(View):
    id: Id
    name: str


class ToldStretch(Times):
    game: Id
    move: int
    text: Shown | None
    clip: Id | None
    speakers: list[Speaker]
    """The clip's; or, while there is none, those who are likely to be in it."""


class RecordingStretches(View):
    id: Id
    seconds: float
    closed: list[ClosedStretch]
    waiting: list[Times]
    """Erased, and still in the original until an archivist confirms their times."""
    cutting: list[Times]
    cut: list[Times]
    tellings: list[ToldStretch]
    same_file: list[Id]
    """The other recordings that have its file. What is closed or erased here is not so in them."""


class WaitingStretch(Times):
    recording: Id
    game: Id | None
    move: int | None


class WaitingStretches(View):
    total: int
    items: list[WaitingStretch]


def _times(stretch: Stretch) -> Times:
    return Times(start=stretch[0] / 1000, end=stretch[1] / 1000)


def waiting_stretches(projector: Projector, viewer: Viewer, need: Need, page: Page) -> WaitingStretches:
    """The erasures whose times are to be confirmed, or the tellings that could be clips. The oldest come first."""
    viewer.require_to_see("archivist")
    with projector.reading() as tables:
        total, rows = page.of(tables, WAITING_ERASURES if need == "erasure" else _UNCONFIRMED_CLIPS, [], "key")
    items = [
        WaitingStretch(recording=recording, start=start / 1000, end=end / 1000, game=game, move=move)
        for recording, start, end, game, move in rows
    ]
    return WaitingStretches(total=total, items=items)


def recording_stretches(projector: Projector, viewer: Viewer, typed: str) -> RecordingStretches:
    viewer.require_to_see("archivist")
    archive, gate = projector.archive, projector.archive.gate(viewer)
    recording = find_sound(archive.log, gate, typed).recording
    with projector.reading() as tables:
        select = "SELECT game, move, start_ms, end_ms FROM #pointed WHERE recording = ? ORDER BY start_ms, key"
        pointed = tables.run(select, [recording.id])
    told = (_told(archive, gate, recording, game, move, (start, end)) for game, move, start, end in pointed)
    own = recording.stretches
    narrators = dict.fromkeys(each.stretch_ms for each in recording.closures if each.stretch_ms)
    closed = [
        *(ClosedStretch(**dict(_times(each.stretch_ms)), level=each.level, by="archivist") for each in own.closed),
        *(ClosedStretch(**dict(_times(each)), level="archivists", by="narrator") for each in narrators),
        *(ClosedStretch(**dict(_times(each.stretch_ms)), level=each.level, by="telling") for each in own.withheld),
    ]
    return RecordingStretches(
        id=recording.id,
        seconds=recording.whole[1] / 1000,
        closed=sorted(closed, key=lambda each: (each.start, each.end)),
        waiting=list(map(_times, recording.waiting)),
        cutting=list(map(_times, own.to_cut)),
        cut=list(map(_times, own.cut)),
        tellings=list(filter(None, told)),
        same_file=with_same_file(archive, gate, [gate.read(recording.file)]),
    )


def _told(
    archive: Archive, gate: Gate, recording: Recording, game: Id, move: int, stretch: Stretch
) -> ToldStretch | None:
    play, own = archive.plays.visible(game, gate.viewer).play, recording.stretches
    if is_erased(gate, play, move) or not without([stretch], [*own.erased, *own.to_cut, *own.cut]):
        return None
    clip = own.clip_of(game, move)
    clip = clip if clip and gate.read(clip.voice) else None
    people = clip.speakers if clip else likely_speakers(gate, recording, play, move, stretch)
    return ToldStretch(
        **dict(_times(stretch)),
        game=game,
        move=move,
        text=gate.optional(told_in(play, move).telling.text),
        clip=clip.id if clip else None,
        speakers=[Speaker(id=each, name=gate.call(each)) for each in people],
    )

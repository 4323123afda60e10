"""Closing recordings and their parts again."""

from archive.closed_values import record
from archive.closings.register import lower
from archive.closings.restored import Restored
from archive.state.items import read_entries
from domain import streams
from domain.events import Event
from domain.media.cues import DraftsReleased, SpeakersDoubted
from domain.media.recordings import Recording
from domain.media.stretches import ClipWithdrawn, StretchClosed
from domain.media.transcribers import TranscriberDismissed
from domain.privacy.closing_acts import (
    Act,
    ClipEnded,
    Doubted,
    DraftsTakenBack,
    Moved,
    Retracted,
    StretchShut,
    Withdrawn,
    WorkTakenBack,
)
from domain.privacy.levels import RANK


def follow_moves(restored: Restored) -> None:
    """It stays where the backup has it, and closes if the entry that it went to has been taken back."""
    withdrawn, retracted = restored.acts(Withdrawn, "entry", "import"), restored.acts(Retracted, "game")

    def is_taken_back(act: Moved) -> bool:
        entry = streams.entry(act.entry)
        if entry in withdrawn or (act.batch and streams.batch(act.batch) in withdrawn):
            return True
        if act.game and act.move is not None:
            played, since = restored.archive.plays.find(act.game), retracted.get(streams.game(act.game), ())
            if any(each.to < act.move < each.move for each in since) or (played and not played.play.stands(act.move)):
                return True
        return any(each.withdrawn for each in read_entries(restored.log, [act.entry]).values())

    for stream, acts in restored.acts(Moved, "recording").items():
        if any(map(is_taken_back, acts)):
            lower(restored, stream, "archivists")


def close_parts(restored: Restored) -> None:
    for (recording, head), acts in restored.held(Act, "recording"):
        now, events = recording, list[Event]()
        for act in acts:
            for event in _events(now, act):
                events.append(event)
                now = now.after(event)
        if events:
            with restored.changing() as (commit, gate):
                record(commit, gate, head, recording, events)


def _events(recording: Recording, act: Act) -> list[Event]:
    match act:
        case StretchShut():
            # A telling may have held it back that the backup lacks, so it is closed as an archivist would close it.
            there = (level for stretch, level in recording.closed_stretches() if stretch == act.stretch_ms)
            is_closed = any(RANK[level] >= RANK[act.level] for level in there) or act.level == "public"
            return [] if is_closed else [StretchClosed(stretch_ms=act.stretch_ms, level=act.level)]
        case ClipEnded():
            clips = recording.stretches.clips
            ended = (each for each in clips if each.id == act.clip or (each.game, each.move) == (act.game, act.move))
            return [ClipWithdrawn(clip=each.id) for each in ended]
        case DraftsTakenBack():
            return [DraftsReleased(released=False)] * recording.drafts_released
        case WorkTakenBack():
            return [TranscriberDismissed(account=act.account)] * (act.account in recording.transcribers)
        case Doubted():
            doubt = _both(recording, act)
            return [doubt] * (doubt != recording.doubt)
    return []


def _both(recording: Recording, act: Doubted) -> SpeakersDoubted:
    """A recording has one doubt at a time, which must cover all that either did."""
    doubts = [SpeakersDoubted(cues=act.keys), *filter(None, [recording.doubt])]
    doubted = [cue for cue in recording.cues if any(each.covers(cue) for each in doubts)]
    is_vague = not doubted or all(each.cues is None for each in doubts)
    return SpeakersDoubted(cues=None if is_vague else tuple(cue.key for cue in doubted))

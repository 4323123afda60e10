"""Keeps a recording's values as closed as its stream says, and its stretches as closed as their tellings."""

from collections import defaultdict
from collections.abc import Sequence

from archive.state.items import StoredRecording, find_recording
from archive.storage.envelope import Head
from archive.storage.log import Commit, Log
from domain.events import Event
from domain.media.cues import values_of
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, TellingWithheld
from domain.play import tellings
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, strictest
from domain.values import Id, Words


def record(commit: Commit, gate: Gate, head: Head, recording: Recording, events: Sequence[Event]) -> Recording:
    """Adds the events, and closes or opens whatever they change. Returns the recording as it is afterwards.

    The words that they replace will never go further than they do now.
    """
    commit.add(head, events)
    until_now = set(values_of(recording.cues))
    for event in events:
        recording = recording.after(event)
    now, past = recording.value_levels(), recording.replaced_levels()
    gate.fetch([*now, *past])
    changes = defaultdict[Level, list[Words]](list)
    for kept in filter(None, map(gate.unjudged, {**past, **now})):
        level = now.get(kept.words) or strictest(kept.closed_to, past[kept.words])
        if kept.words in until_now and kept.words not in now:
            level = strictest(level, gate.reach(kept))
        if level != kept.closed_to:
            changes[level].append(kept.words)
            gate.hold(kept._replace(closed_to=level))
    for level, words in changes.items():
        commit.close(head, words, level)
    return recording


def withholding(recording: Recording, play: Play, move: int, stretch: Stretch) -> list[TellingWithheld]:
    """What the recording's stream must still be told about the telling that is heard in this stretch."""
    level, now = tellings.closed_to(play, move), recording.stretches
    event = TellingWithheld(game=play.evening.id, move=move, stretch_ms=stretch, level=level)
    return [event] if set(now.after(event).withheld) != set(now.withheld) else []


def follow_tellings(log: Log, commit: Commit, gate: Gate, play: Play) -> None:
    """In the commit of a retraction, a reinstatement or a new level, with the game as it is afterwards."""
    found: dict[Id, StoredRecording] = {}
    events = defaultdict[Id, list[TellingWithheld]](list)
    for (identifier, move), stretch in tellings.pointed(play).items():
        stored = found[identifier] = found.get(identifier) or find_recording(log, identifier)
        events[identifier] += withholding(stored.recording, play, move, stretch)
    for identifier, (recording, head) in found.items():
        if events[identifier]:
            record(commit, gate, head, recording, events[identifier])

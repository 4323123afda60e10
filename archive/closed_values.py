"""Keeps a recording's values as closed as its stream says, and its stretches as closed as their tellings."""

from collections import defaultdict
from collections.abc import Sequence

from archive.state.items import StoredRecording, find_recording
from archive.storage.envelope import Head
from archive.storage.log import Commit, Log
from domain.events import Event
from domain.media.cues import Cue, CueCorrected, TranscriptEdited, values_of
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, TellingWithheld
from domain.media.transcript_changes import revisions
from domain.media.value_levels import replaced_levels, value_levels
from domain.play import tellings
from domain.play.clerk import Deposit
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, strictest
from domain.stream_kinds import GAME
from domain.values import Id, Words


def record(commit: Commit, gate: Gate, head: Head, recording: Recording, events: Sequence[Event]) -> Recording:
    """Adds the events, and closes or opens whatever they change. Returns the recording as it is afterwards.

    The words that they replace will never go further than they do now.
    """
    commit.add(head, events)
    before, recording = recording, recording.after_all(events)
    keys = _touched(before, recording, events)
    until_now = set(values_of([cue for cue in before.cues if keys is None or cue.key in keys]))
    now, past = value_levels(recording, keys), replaced_levels(recording, keys)
    if keys is not None:
        # A cue that was split off may come from one that is still there, and shares values with its own past.
        sources = {cue.key for cue in recording.earlier(keys)} - keys
        others = [cue for cue in recording.cues if cue.key in sources]
        past = {words: past[words] for words in past.keys() - values_of(others)}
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


def _touched(before: Recording, after: Recording, events: Sequence[Event]) -> set[int] | None:
    """The keys of the only cues whose levels these events can change, if they are just corrections."""
    are_edits = all(isinstance(each, TranscriptEdited | CueCorrected) for each in events)
    if not (events and are_edits) or before.drafts_released != after.drafts_released:
        return None
    return set(revisions(after.changes, before.transcript_version))


def hide(commit: Commit, gate: Gate, head: Head, earlier: Sequence[Cue], but_for: Sequence[Cue] = ()) -> None:
    """Keeps these wordings for the archivists, apart from the values that current cues share with them."""
    current = set(values_of(but_for))
    gate.fetch(words := [each for each in dict.fromkeys(values_of(earlier)) if each not in current])
    still_open = [kept.words for each in words if (kept := gate.unjudged(each)) and kept.closed_to != "archivists"]
    commit.close(head, still_open, "archivists")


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


def close_added_words(deposit: Deposit, play: Play) -> None:
    """What a move adds to a closed telling, such as a Blunting. `play` has that move."""
    closed = set(GAME.closed(play))
    for place, kept in enumerate(deposit.values):
        if kept.words in closed:
            deposit.values[place] = kept._replace(closed_to="archivists")
            deposit.gate.hold(deposit.values[place])

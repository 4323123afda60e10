"""Hiding wordings again. The list has no words, so the correction that took their place cannot come back.

A wording that is current in the backup stays closed until an archivist corrects it anew.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from archive.closed_values import record
from archive.closings.register import lower
from archive.closings.restored import Restored
from archive.closings.retimings import too_open
from archive.people.closures import closed_otherwise
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.events import Event
from domain.media.cues import CuesHeldBack
from domain.media.descriptions import RecordingDescribed
from domain.media.recordings import Recording
from domain.media.stretches import ClipWithdrawn
from domain.media.value_levels import value_levels
from domain.play import tellings
from domain.play.events import DrawCorrected, EveningCorrected
from domain.play.history import Play
from domain.privacy.closing_acts import (
    CueReplaced,
    CuesRetimed,
    ItemErased,
    TellingReplaced,
    TranscriptReplaced,
    WordsHidden,
)
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR, RANK, Level, LevelSet, strictest
from domain.register.entries import Entry, EntryCorrected
from domain.register.heritage import TellingCorrected
from domain.stream_kinds import stream_kind
from domain.values import Value, Words, words_in

_WHOLES = (streams.entry, streams.recording, streams.collection)


def hide_replaced(restored: Restored) -> None:
    for (play, head), acts in restored.held(TellingReplaced, "game"):
        steps = (play.corrected(play.steps[move]) for move in sorted({each.move for each in acts}) if move <= play.move)
        told = words_in([step.telling.text for step in steps if step.telling])
        with restored.changing() as (commit, gate):
            _close(commit, gate, head, dict.fromkeys(told, "archivists"), _would_reopen(restored, play, head))
    for (recording, head), _acts in restored.held(TranscriptReplaced, "recording"):
        _hold_back(restored, recording, head, {cue.key for cue in recording.cues})
    for (recording, head), replaced in restored.held(CueReplaced, "recording"):
        _hold_back(restored, recording, head, {each.key for each in replaced})
    for (recording, head), retimed in restored.held(CuesRetimed, "recording"):
        _hold_back(restored, recording, head, too_open(recording, retimed))


def _hold_back(restored: Restored, recording: Recording, head: Head, keys: Collection[int]) -> None:
    with restored.changing() as (commit, gate):
        gate.fetch(texts := [cue.text for cue in recording.cues if cue.key in keys])
        if still_open := tuple(each for each in texts if each not in recording.held_back and gate.unjudged(each)):
            record(commit, gate, head, recording, [CuesHeldBack(words=still_open)])


def close_what_outlived(restored: Restored) -> None:
    """After an earlier restore, an erasure knew only that backup's wordings. An archivist can erase the others."""
    log, gate = restored.log, restored.archive.gate(OPERATOR)
    items = {act.item for acts in restored.acts(ItemErased, streams.ERASURES).values() for act in acts}
    for stream in (named(each) for each in sorted(items) for named in _WHOLES):
        found = restored.find(stream)
        if found and any(kept.owner == stream for kept in filter(None, map(gate.unjudged, found.thing.texts))):
            lower(restored, stream, "archivists")
    for game in (
        {each.stream: None for each in log.of_kinds([TellingCorrected, DrawCorrected], 0, log.end())} if items else ()
    ):
        play, head = restored.archive.plays.visible(streams.id_of(game), OPERATOR)
        told = {telling.id(play.evening.id, step.move) for step in play.steps if (telling := step.telling)}
        texts = [words for each in sorted(told & items) for words in tellings.piece(play, each).texts]
        with restored.changing() as (commit, gate):
            _close(commit, gate, head, dict.fromkeys(texts, "archivists"), _would_reopen(restored, play, head))


def hide_words(restored: Restored) -> None:
    for (thing, head), acts in restored.held(WordsHidden, "game", "entry", "recording", "collection", "person"):
        levels: dict[Words, Level] = {}
        for act in acts:
            levels |= {each: strictest(act.level, levels.get(each, "public")) for each in act.words}
        would_reopen = _would_reopen(restored, thing, head)
        with restored.changing() as (commit, gate):
            levels = _still_open(gate, head, levels, _current(thing), would_reopen)
            if isinstance(thing, Recording):
                if events := _set_aside(thing, levels):
                    record(commit, gate, head, thing, events)
            elif isinstance(thing, Entry):
                # The search goes by how far a title is closed, so any other closed text must leave the description.
                description = _without(thing.description, levels.keys() - {thing.description.title})
                if description != thing.description:
                    commit.add(head, [EntryCorrected(description=description, keepers=thing.keepers)])
            elif isinstance(thing, Play):
                # Lists and searches go by the game's level alone, so a closed title or place must leave its heading.
                evening = thing.evening
                said = EveningCorrected(title=evening.title, played_on=evening.played_on, place=evening.place)
                if (still_said := _without(said, levels)) != said:
                    commit.add(head, [still_said])
            _close(commit, gate, head, levels, would_reopen)


def _would_reopen(restored: Restored, thing: object, head: Head) -> set[Words]:
    """The values that are closed only with their story. Here they count as open."""
    kind = stream_kind(head.stream)
    closed = set(kind.closed(thing)).difference(kind.replaced(thing))
    return closed and closed - closed_otherwise(restored.log.stream(head.stream))


def _current(thing: object) -> Collection[Words]:
    if isinstance(thing, Recording):
        return value_levels(thing)
    return set(words_in(thing.description)) if isinstance(thing, Entry) else ()


def _still_open(
    gate: Gate, head: Head, levels: Mapping[Words, Level], current: Collection[Words], would_reopen: Collection[Words]
) -> dict[Words, Level]:
    """A wording that was only kept as closed as it was may stay current, unless that was for an embargo."""
    gate = Gate(gate.viewer, gate.holdings, date.max)
    gate.fetch(levels)
    found = {}
    for kept in filter(None, map(gate.unjudged, levels)):
        level = levels[kept.words]
        kept = kept._replace(closed_to="public") if kept.words in would_reopen else kept
        now = gate.reach(kept) if kept.words in current and level != "archivists" else kept.closed_to
        if kept.owner == head.stream and RANK[level] > RANK[now]:
            found[kept.words] = level
    return found


def _set_aside(recording: Recording, levels: Mapping[Words, Level]) -> list[Event]:
    """A recording's stream says how far each current value goes, and would open again what was merely closed."""
    cues = tuple(cue.text for cue in recording.cues if not levels.keys().isdisjoint(cue.values))
    held = (*cues, *(each for each in words_in(recording.index.chapters) if each in levels))
    events: list[Event] = [CuesHeldBack(words=held)] if held else []
    events += [ClipWithdrawn(clip=each.id) for each in recording.stretches.clips if each.voice in levels]
    if (description := _without(recording.description, levels)) != recording.description:
        events.append(RecordingDescribed(description=description))
    lasting = words_in((recording.file, recording.file_name, recording.document_text))
    level = strictest(recording.level, *(levels[each] for each in lasting if each in levels))
    return events + [LevelSet(level=level)] * (level != recording.level)


def _without(description: Any, hidden: Collection[Words]) -> Any:
    def stays(part: object) -> bool:
        return not any(each in hidden for each in words_in(part))

    assert isinstance(description, Value)
    changes = {
        name: tuple(filter(stays, field)) if isinstance(field, tuple) else None
        for name, field in description
        if not stays(field)
    }
    return description.but(**changes)


def _close(
    commit: Commit, gate: Gate, head: Head, levels: Mapping[Words, Level], would_reopen: Collection[Words]
) -> None:
    gate.fetch(levels)
    closing = defaultdict[Level, list[Words]](list)
    for kept in filter(None, map(gate.unjudged, levels)):
        level = strictest(levels[kept.words], kept.closed_to)
        if kept.owner == head.stream and (level != kept.closed_to or kept.words in would_reopen):
            closing[level].append(kept.words)
    for level, words in closing.items():
        commit.close(head, words, level)

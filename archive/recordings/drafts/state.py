"""How far a recording's draft has got, and whether one is to be made without being asked for."""

from typing import NamedTuple

from archive.archive import Archive
from domain import streams
from domain.media.cues import TranscriptSet
from domain.media.drafts import DEFAULT_LANGUAGE, DRAFT_EVENTS, DraftAsked, Drafting, lacks_times
from domain.media.recordings import Recording
from domain.privacy.levels import Viewer


class DraftSettings(NamedTuple):
    language: str = DEFAULT_LANGUAGE
    """Of the drafts that nobody asks for, and the one that is offered for the others."""
    every_new_since: str | None = None
    """Whatever is added from this moment on is drafted."""


class StoredDrafting(NamedTuple):
    drafting: Drafting
    came_at: str
    """The recording, or its latest transcript."""
    asked_by: str | None


def draft_settings(archive: Archive) -> DraftSettings:
    rows = archive.database.query("SELECT language, every_new_since FROM draft_settings")
    return DraftSettings(*rows[0]) if rows else DraftSettings()


def set_draft_settings(archive: Archive, viewer: Viewer, language: str, *, every_new: bool) -> None:
    viewer.require("archivist")
    with archive.database.writing() as session:
        session.run(
            "INSERT INTO draft_settings VALUES (1, ?, ?) ON CONFLICT (id) DO UPDATE SET language = excluded.language, "
            "every_new_since = CASE WHEN excluded.every_new_since IS NOT NULL "
            "THEN COALESCE(draft_settings.every_new_since, excluded.every_new_since) END",
            [language, archive.clock_watch.stamp() if every_new else None],
        )


def find_drafting(archive: Archive, recording: Recording) -> StoredDrafting:
    stream, drafting, asked_by = streams.recording(recording.id), Drafting(), None
    added, *later = archive.log.streams([stream], first_and=[*DRAFT_EVENTS, TranscriptSet])[stream]
    came_at = added.stamp.recorded_at
    for each in later:
        came_at = each.stamp.recorded_at if each.kind is TranscriptSet else came_at
        drafting = drafting.after(each.event, each.position)
        asked_by = each.stamp.recorded_by if each.kind is DraftAsked else asked_by
    return StoredDrafting(drafting, came_at, asked_by)


def unasked_language(archive: Archive, recording: Recording, stored: StoredDrafting) -> str | None:
    """The language of the draft or timing that it gets by itself, as a telling or as one of every new recording."""
    is_untimed = lacks_times(recording.cues) and not recording.closed_stretches()
    if recording.transcript_version and not is_untimed:
        return None
    if stored.drafting.was_decided or recording.added.duration_ms is None:
        return None
    language, since = draft_settings(archive)
    return language if recording.added.move is not None or (since and stored.came_at >= since) else None

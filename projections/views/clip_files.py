"""The copy that holds one clip."""

from archive.archive import Archive
from archive.recordings.stretches import no_clip
from archive.state.items import find_recording
from domain.errors import NotFound
from domain.input_types import known_id
from domain.privacy.levels import Viewer
from projections.views.clips import heard_clips
from projections.views.media_files import MediaFile, file_for


def clip_file(archive: Archive, viewer: Viewer, typed: str, clip: str) -> MediaFile:
    """A recording that is not there, and one that is closed, are refused alike."""
    try:
        recording = find_recording(archive.log, typed).recording
    except NotFound:
        raise no_clip() from None
    for each in heard_clips(archive.gate(viewer), recording):
        if each.clip.id == known_id(clip):
            return file_for(archive, viewer, recording, clip=each.clip.stretch_ms, kept=each.original)
    raise no_clip()

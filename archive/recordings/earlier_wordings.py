"""Hiding what a transcript used to say."""

from archive.archive import Archive, retried
from archive.closed_values import hide
from archive.state.items import find_recording
from domain.privacy.levels import Viewer


@retried
def hide_earlier_wordings(archive: Archive, viewer: Viewer, typed: str) -> None:
    """All that has been replaced so far is then for archivists, for good."""
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    commit = archive.commit(viewer, deposit)
    hide(commit, deposit.gate, head, recording.replaced_cues, but_for=recording.cues)
    if commit.events:
        archive.log.store(commit)

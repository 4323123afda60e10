"""Hiding what a transcript used to say."""

from archive.archive import Archive, retried
from archive.register.replaced_wordings import close_earlier
from archive.state.items import find_recording
from domain.privacy.levels import Viewer


@retried
def hide_earlier_wordings(archive: Archive, viewer: Viewer, typed: str) -> None:
    """All that has been replaced so far is then for archivists, for good."""
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    commit = archive.commit(viewer, deposit)
    close_earlier(commit, deposit.gate, head, recording.superseded, "archivists")
    if commit.events:
        archive.log.store(commit)

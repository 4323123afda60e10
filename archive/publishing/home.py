"""The command that arranges the home page, and what has been chosen for it."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.publishing.identity import change_identity, identity
from archive.state.collections import find_collection
from archive.state.items import find_recording, no_recording
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Malformed
from domain.media.types import Sort, sort_of
from domain.privacy.gate import Gate
from domain.privacy.levels import PUBLIC, Viewer
from domain.privacy.vault_values import Kept
from domain.publishing.home import HomeArranged, HomeChanges, LogoSet, arrangement
from domain.text.messages import _
from domain.values import Id


class StoredHome(NamedTuple):
    chosen: HomeArranged
    logos: list[Kept]
    """Those that are not erased. The last is today's."""
    head: Head


def read_home(archive: Archive) -> StoredHome:
    history, gate = archive.log.stream(streams.HOME), archive.gate(PUBLIC)
    events = [each.event for each in history]
    gate.fetch(files := [each.file for each in events if isinstance(each, LogoSet)])
    logos = list(filter(None, map(gate.read, files)))
    return StoredHome(arrangement(events), logos, history[-1].head if history else Head(streams.HOME))


@retried
def arrange_home(archive: Archive, viewer: Viewer, changes: HomeChanges) -> None:
    """Stores nothing if nothing changes."""
    viewer.require("archivist")
    deposit, given = archive.deposit(viewer), changes.model_fields_set
    commit, gate = archive.commit(viewer, deposit), deposit.gate
    if "name" in given and changes.name is None:
        raise Malformed(_("The association’s name can be changed, and not taken away."))
    head, earlier = archive.log.head(streams.IDENTITY), identity(archive)
    words = {"name": changes.name} if "name" in given else {}
    words |= {"description": changes.introduction} if "introduction" in given else {}
    if (worded := earlier.model_copy(update=words)) != earlier:
        change_identity(commit, deposit, head, worded)
    before, _logos, head = read_home(archive)
    after = before
    if "collections" in given:
        found = (find_collection(archive.log, gate, each).collection.id for each in changes.collections or ())
        after = after.but(collections=tuple(dict.fromkeys(found)))
    if "photographs" in given:
        files = (_file(archive, gate, each, ["photograph"]) for each in changes.photographs or ())
        after = after.but(photographs=tuple(dict.fromkeys(files)))
    if "voice" in given:
        after = after.but(voice=changes.voice and _file(archive, gate, changes.voice, ["audio", "video"]))
    if after != before:
        commit.add(head, [after])
    if commit.events:
        archive.log.store(commit)


def _file(archive: Archive, gate: Gate, typed: str, sorts: Sequence[Sort]) -> Id:
    recording = find_recording(archive.log, typed).recording
    if gate.read(recording.file) is None:
        raise no_recording(typed)
    if sort_of(recording.media_type) in sorts:
        return recording.id
    if "photograph" in sorts:
        raise Malformed(_("{id} is not a photograph.", id=recording.id))
    raise Malformed(_("{id} has no sound.", id=recording.id))

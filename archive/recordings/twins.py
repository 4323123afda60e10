"""Recordings that have the very same file. Whoever adds, closes or erases one is told of the others."""

from collections.abc import Collection

from archive.archive import Archive
from archive.state.items import find_recording
from domain import streams
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import VAULT, Id


def twins_of(archive: Archive, gate: Gate, recording: Id, digest: str) -> list[Id]:
    """Of one that is closed to the viewer they are told nothing, not even that it exists."""
    rows = archive.database.query("SELECT digest FROM vault WHERE kind = 'file' AND value = ?", [digest.encode()])
    gate.fetch(files := [VAULT + each for (each,) in rows])
    owners = {kept.owner for kept in map(gate.read, files) if kept and streams.kind_of(kept.owner) == "recording"}
    return sorted(set(map(streams.id_of, owners)) - {recording})


def with_same_file(archive: Archive, gate: Gate, files: Collection[Kept | None]) -> list[Id]:
    """The recordings that have one of these files, apart from those whose values these are."""
    twins = {twin for digest in {kept.value for kept in files if kept} for twin in twins_of(archive, gate, "", digest)}
    return sorted(twins - {streams.id_of(kept.owner) for kept in files if kept})


def twin_warning(archive: Archive, viewer: Viewer, twin: Id) -> Wording:
    gate, recording = archive.gate(viewer), find_recording(archive.log, twin).recording
    name = next(filter(None, map(gate.read, filter(None, [recording.description.title, recording.file_name]))), None)
    # An id is of use only on the command line.
    if not (name or viewer.operator):
        return _("The archive already had this very file. Now it has both.")
    called = quoted(name.value) + f" ({twin})" * viewer.operator if name else twin
    return _("The archive already had this very file, as {name}. Now it has both.", name=called)

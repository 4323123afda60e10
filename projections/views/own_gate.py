"""The gates through which one person is given what is their own, whatever its level."""

from collections.abc import Collection

from archive.archive import Archive
from domain.media.recordings import Recording
from domain.privacy.gate import Gate
from domain.privacy.levels import PUBLIC, Viewer
from domain.privacy.people import Person
from domain.privacy.vault_values import Kept
from domain.values import Id, Words

_SAID = ("words", "timing")


class OwnWords(Gate):
    """For a dossier. It gives no secret of play, and nothing that only others said."""

    def __init__(self, gate: Gate, viewer: Viewer, person: Person) -> None:
        super().__init__(viewer, gate.holdings, gate.today)
        self.ids = frozenset(person.ids)

    def read(self, words: Words) -> Kept | None:
        kept = self.unjudged(words)
        if kept is None or kept.kind == "secret" or (kept.kind in _SAID and self.ids.isdisjoint(kept.speakers)):
            return None
        return kept

    def value(self, words: Words | None) -> str | None:
        return kept.value if words and (kept := self.read(words)) else None


class OwnGate(OwnWords):
    """For a narrator's link. Beside their words it gives only a file or a clip that holds nobody else, their own name,
    and the notes that are theirs or nobody's."""

    def read(self, words: Words) -> Kept | None:
        if (kept := super().read(words)) is None or kept.kind in _SAID:
            return kept
        return kept if self.ids.issuperset(kept.speakers) and (kept.speakers or kept.kind == "note") else None


def own_gate(archive: Archive, viewer: Viewer, person: Person) -> OwnGate:
    if viewer.narrator not in person.ids:
        viewer.require_to_see("archivist")
    return OwnGate(archive.gate(viewer), Viewer("public", language=viewer.language), person)


def perhaps_anothers(recording: Recording, ids: Collection[Id]) -> set[Words]:
    """The lines that may bring back what was erased, and those that name nobody where it is silent for this person.

    The same holds for chapters.
    """
    silent = [*recording.silenced_for(PUBLIC, ids), *recording.stretches.cut]
    index = recording.index
    outdated = set(index.superseded).intersection(index.but(chapters=index.replaced).over(silent))
    return {
        words
        for cue in (*recording.cues, *recording.replaced_cues)
        if cue.text in recording.held_back or (cue.speaker is None and any(map(cue.overlaps, silent)))
        for words in cue.values
    }.union(recording.held_back, index.over(silent), outdated)

"""An erasure from end to end: what would go, what would remain, and clearing it from projections and files."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from archive.archive import Archive
from archive.copies.store import remove_all_outdated
from archive.db.interface import Term
from archive.erasure import commands as erasure
from archive.erasure import scope
from archive.erasure.commands import Doomed
from archive.erasure.cuts import tracks_to_drop
from archive.publishing.export_log import ExportLine, exports_of
from archive.publishing.publications import drop_zips
from archive.recordings.loose_files import LooseFiles, discard_loose_files, loose_files
from archive.recordings.twins import with_same_file
from archive.recordings.uploads import waiting_uploads
from archive.startup import clear_leftovers
from archive.state.items import find_recording
from archive.storage import vault
from domain import streams
from domain.errors import Malformed, Unavailable
from domain.input_types import known_id
from domain.media.stretches import CutConfirmed, Dropped
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.names import PARTICLES, is_placeholder, unaccented
from domain.text.phrases import quoted
from domain.values import VAULT, Id
from projections.engine.projector import Projector
from projections.indexes.tokenizer import plain_words
from projections.published.status import SiteLine, sites_holding
from projections.register.item import Items
from projections.register.snippets import Marker
from projections.views.clips import heard_clips
from projections.views.people import Directory, PersonLine
from projections.views.personal_data import TextView, text_views


class Audio(View):
    recording: Id
    start: float
    end: float
    """In seconds."""


class Remains(LooseFiles):
    """What an erasure of a person leaves, for the archivist to judge."""

    namesakes: list[PersonLine]
    """Other people with an equal or similar name, who may be the same person."""
    mentions: list[TextView]
    """Other texts that hold the name or a part of it, each cut to the words around it."""
    exports: list[ExportLine]
    """The exports that held something of those whose words go, and so whom to tell."""
    sites: list[SiteLine]
    """The copies of the published site that hold something of what goes, until they are published again."""
    audio: list[Audio]
    """The stretches of longer recordings in which the words that go can still be heard.
    They are silenced for all but archivists, until one confirms their times."""
    same_file: list[Id]
    """The other recordings that have a file which goes or is cut, and so keep all of it."""
    documents: list[Id]
    """The PDFs whose searched text goes, and whose pages still show it."""


class Preview(Remains):
    person: Id | None
    item: Id | None
    texts: list[TextView]
    """What will go."""
    shared: int
    """How many of those have further speakers, who lose them too."""
    placeholder: bool
    """Whether the person goes by `anonimo` or the like, and so may stand for several who told these."""
    dropped: Dropped
    """For a stretch: the tracks of the original that its replacement will lack."""
    fingerprint: str
    """Send it as `shown` with the erasure, which is then refused if it would take anything else."""


class Outcome(Remains):
    erased: int
    """How many names and texts went."""
    scrubbed: bool
    """False if the files could not be rewritten yet. The next start tries again."""


class Erasure:
    """Of a person; or of an entry, telling, passage or recording by its id, or another text by its reference.

    With a `cut`, of that stretch of a recording.
    """

    def __init__(
        self,
        projector: Projector,
        viewer: Viewer,
        target: str,
        *,
        person: bool = False,
        cut: CutConfirmed | None = None,
    ) -> None:
        viewer.require_to_see("archivist")
        self._projector = projector
        self._archive = archive = projector.archive
        self._viewer = viewer
        self._find: Callable[[], Doomed]
        if person:
            self._find = partial(scope.with_person, archive, target)
        elif cut:
            self._find = partial(scope.with_stretch, archive, target, cut)
        elif re.fullmatch(f"{VAULT}[0-9a-f]{{64}}", target):
            self._find = partial(scope.with_text, archive, target)
        elif archive.log.last(streams.recording(known_id(target) or "")):
            self._find = partial(scope.with_recording, archive, target)
        elif (collection := known_id(target)) and archive.log.last(streams.collection(collection)):
            self._find = partial(scope.with_collection, archive, collection)
        elif (item := Items(projector, viewer).find(target)).kind == "entry":
            self._find = partial(scope.with_entry, archive, item.id)
        elif item.recording:
            self._find = partial(scope.with_recording, archive, item.recording, item.id)
        else:
            self._find = partial(scope.with_telling, archive, item.game or "", item.id)

    def preview(self) -> Preview:
        doomed = self._find()
        own = set(doomed.person.ids if doomed.person else ())
        listed = [kept for kept in doomed.values if kept.kind != "timing"]
        return Preview(
            **dict(self._remains(doomed)),
            person=doomed.person.id if doomed.person else None,
            item=doomed.item,
            dropped=tracks_to_drop(self._archive, streams.id_of(doomed.cut[0].stream)) if doomed.cut else Dropped(),
            fingerprint=doomed.fingerprint,
            placeholder=bool(doomed.person and is_placeholder(self._archive.gate(self._viewer).call(doomed.person.id))),
            texts=text_views(self._archive, self._archive.gate(self._viewer), listed),
            shared=sum(bool(own and set(kept.speakers) - own) for kept in listed),
        )

    def carry_out(self, shown: str | None = None, discard: Collection[str] = ()) -> Outcome:
        """`discard` may hold the ids of waiting uploads, `uploads` for all of them, and `strays`."""
        if unknown := [each for each in discard if each not in ("uploads", "strays") and not known_id(each)]:
            raise Malformed(
                _("`discard` takes an upload's id, `uploads` or `strays`, and not {typed}.", typed=quoted(unknown[0]))
            )
        uploads = [each.id for each in waiting_uploads(self._archive)] if "uploads" in discard else []
        uploads += filter(None, map(known_id, discard))
        doomed = erasure.erase(self._archive, self._viewer, self._find, shown)
        clear_leftovers(self._archive)
        discard_loose_files(self._archive, self._viewer, uploads, strays="strays" in discard)
        scrubbed = finish_erasures(self._projector)
        erased = sum(kept.kind != "timing" for kept in doomed.values)
        return Outcome(**dict(self._remains(doomed)), erased=erased, scrubbed=scrubbed)

    def _remains(self, doomed: Doomed) -> Remains:
        speakers = doomed.person.ids if doomed.person else {each for kept in doomed.values for each in kept.speakers}
        gate, log = self._archive.gate(self._viewer), self._archive.log
        files: list[Kept | None] = [kept for kept in doomed.values if kept.kind == "file"]
        going = {kept.words for kept in doomed.values}
        if doomed.cut:
            cut = find_recording(log, streams.id_of(doomed.cut[0].stream)).recording
            speakers, files = {*speakers, *cut.speakers}, [gate.read(cut.file)]
        for head, _stretch in (*doomed.stretches, *filter(None, [doomed.cut])):
            sound = find_recording(log, streams.id_of(head.stream)).recording
            going.update([sound.file, *(each.clip.voice for each in heard_clips(gate, sound))])
        exports = exports_of(self._archive, self._viewer, speakers)
        heard = ((find_recording(log, streams.id_of(head.stream)).recording, ms) for head, ms in doomed.stretches)
        audio = [
            Audio(recording=recording.id, start=start / 1000, end=end / 1000)
            for recording, (start, end) in heard
            if gate.read(recording.file)
        ]
        loose = dict(loose_files(self._archive, self._viewer))
        loose["same_file"] = with_same_file(self._archive, gate, files)
        loose["sites"] = sites_holding(self._archive, going)
        loose["documents"] = list(_documents_left(self._archive, gate, doomed.values))
        if doomed.person is None:
            return Remains(**loose, namesakes=[], mentions=[], exports=exports, audio=audio)
        names = {kept.value for kept in doomed.values if _is_a_persons_name(kept) and not is_placeholder(kept.value)}
        namesakes = Directory(self._projector, self._viewer).like(names, but_not=doomed.person.ids)
        mentions = self._mentions(sorted(names), {kept.words for kept in doomed.values})
        texts = text_views(self._archive, self._archive.gate(self._viewer), mentions)
        return Remains(**loose, namesakes=namesakes, mentions=texts, exports=exports, audio=audio)

    def _mentions(self, names: Sequence[str], going: set[str]) -> list[Kept]:
        words = [word for name in names for word in re.findall(r"\w+", unaccented(name))]
        parts = [word for word in words if len(word) > 2 and word not in PARTICLES] + [
            unaccented(name) for name in names
        ]
        if not parts:
            return []
        sought, marker = (
            re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, parts))})(?!\w)"),
            Marker(map(Term, plain_words(" ".join(parts)))),
        )
        return [
            kept._replace(value=marker.snippet([kept.value]))
            for kept in vault.everything(self._archive.database)
            if kept.words not in going
            and not _is_a_persons_name(kept)
            and kept.kind not in ("secret", "file", "clip", "timing")
            and sought.search(unaccented(kept.value))
        ]


def _documents_left(archive: Archive, gate: Gate, going: Sequence[Kept]) -> Iterator[Id]:
    words = {kept.words for kept in going}
    for owner in sorted({kept.owner for kept in going if streams.kind_of(kept.owner) == "recording"}):
        recording = find_recording(archive.log, streams.id_of(owner)).recording
        if recording.document_text in words and recording.file not in words and gate.read(recording.file):
            yield recording.id


def _is_a_persons_name(kept: Kept) -> bool:
    return kept.kind == "name" and kept.owner.startswith("person")


def finish_erasures(projector: Projector) -> bool:
    """Clear what was erased from the projections and the files. It is safe to repeat, and runs at every start."""
    database = projector.archive.database
    try:
        if due := erasure.scrubs_due(database):
            remove_all_outdated(projector.archive)
            drop_zips(projector.archive)
            erasure.scrub(projector.archive, due, projector.settle())
    except Unavailable:
        return False
    return True

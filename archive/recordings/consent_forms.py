"""The signed form of a consent, as a PDF or a photograph. It is for archivists, whatever the consent says."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast, get_args

from archive.archive import Archive, persistently
from archive.db.interface import Session
from archive.erasure.commands import placing, remove_unused_files
from archive.people.commands import StoredPerson, consent_id, find_person, whole_history
from archive.recordings.uploads import Upload
from archive.storage.child_process import run_apart
from archive.storage.envelope import Recorded
from archive.storage.media_files import CHUNK, Staged
from archive.transcoding import make_copy, parts_of
from domain import streams
from domain.errors import Conflict, FileFault, Malformed, NotFound, Unavailable
from domain.input_types import known_id
from domain.media.copies import Recipe
from domain.media.types import EXTENSIONS
from domain.privacy.levels import Viewer
from domain.privacy.people import ConsentRecorded, FormAttached, FormType
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id


class SignedForm(NamedTuple):
    attached: FormAttached
    path: Path

    @property
    def file_name(self) -> str:
        return f"{self.attached.form}.{EXTENSIONS[self.attached.media_type]}"

    def stat(self) -> os.stat_result:
        try:
            return self.path.stat()
        except FileNotFoundError:
            raise Unavailable(
                _("The file of this form is missing from the media folder. Run `custode verify`.")
            ) from None

    def pieces(self) -> Iterator[bytes]:
        self.stat()
        with self.path.open("rb") as file:
            yield from iter(lambda: file.read(CHUNK), b"")


class ConsentForms:
    """One person's, with those of everyone who was merged into them."""

    def __init__(self, archive: Archive, viewer: Viewer, person: str) -> None:
        viewer.require_to_see("archivist")
        self._archive = archive
        self._viewer = viewer
        self._person = person

    def attach(self, source: Path, consent: str | None = None, identifier: Id | None = None) -> Id:
        """`consent` is an id from the person's history; by default the latest that an archivist noted.

        A file that this consent already has adds nothing.
        """
        self._viewer.require("archivist")
        archive, identifier = self._archive, identifier or self._archive.new_id()
        given = self._consent(find_person(archive, self._person), consent)
        signer = streams.id_of(given.stream)

        def attempt(staged: Staged, place: Callable[[Session], None]) -> Id:
            deposit, stored = archive.deposit(self._viewer), find_person(archive, self._person)
            for earlier, path in self._forms(stored):
                if (earlier.signer, earlier.consent, path.name) == (signer, given.position, staged.copy.digest):
                    return earlier.form
            attached = FormAttached(
                form=identifier,
                signer=signer,
                consent=given.position,
                file=deposit.keep(staged.copy.digest, "file", stored.head.stream, None, [signer], "archivists"),
                media_type=cast(FormType, staged.probed.media_type),
                size=staged.copy.size,
            )
            commit = archive.commit(self._viewer, deposit)
            commit.alongside.append(place)
            commit.add(stored.head, [attached])
            archive.log.store(commit)
            return identifier

        with archive.media.stage(source) as staged:
            if staged.probed.media_type not in get_args(FormType):
                raise Malformed(_("A signed form is a PDF or a photograph, and this file is a recording."))
            with placing(archive, staged.copy) as place:
                form = persistently(lambda: attempt(staged, place))
        if form != identifier:
            remove_unused_files(archive)
        return form

    def attach_upload(self, typed: str, consent: str | None = None) -> Id:
        """The form takes the upload's id, so a request that is sent again adds nothing."""
        try:
            upload = Upload(self._archive, self._viewer, typed)
            form = self.attach(upload.whole(), consent, upload.id)
        except (NotFound, FileFault):
            with suppress(NotFound):
                return self.find(typed).attached.form
            raise
        with suppress(Unavailable):
            upload.delete()
        return form

    def find(self, typed: str) -> SignedForm:
        for form in self._forms(find_person(self._archive, self._person)):
            if form.attached.form == known_id(typed):
                return form
        raise NotFound(_("This person has no signed form {typed}.", typed=quoted(typed)))

    def picture(self, typed: str) -> bytes:
        """A JPEG of its first page, for the formats that browsers do not show. It is made each time, and not kept."""
        attached, path = form = self.find(typed)
        form.stat()
        with self._archive.media.work_folder() as folder:
            recipe = Recipe(path.name, attached.media_type)
            run_apart(make_copy, path, recipe, folder, seconds=120, progress=lambda done: None)
            parts = parts_of(attached.media_type)
            picture = (folder / parts["copy" if parts["copy"].extension == "jpg" else "medium"].name).read_bytes()
        # An erasure meanwhile wins.
        self.find(typed)
        return picture

    def _forms(self, stored: StoredPerson) -> Iterator[SignedForm]:
        gate = self._archive.gate(self._viewer)
        for recorded in whole_history(self._archive, stored):
            if isinstance(event := recorded.event, FormAttached) and (kept := gate.read(event.file)):
                yield SignedForm(event, self._archive.media.path(kept.value))

    def _consent(self, stored: StoredPerson, typed: str | None) -> Recorded:
        given = [each for each in whole_history(self._archive, stored) if each.kind is ConsentRecorded]
        if typed is not None:
            if found := next((each for each in given if consent_id(each) == typed.strip().lower()), None):
                return found
            raise NotFound(_("This person has no consent {typed}.", typed=quoted(typed)))
        if noted := [each for each in given if each.stamp.recorded_by != "narrator"]:
            return sorted(noted, key=lambda each: each.stamp.recorded_at)[-1]
        raise Conflict(_("Note this person's consent first, and then attach the form to it."))

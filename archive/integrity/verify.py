"""Checks that nothing was lost or changed: every chain, every value of the vault, every media file."""

import re
from collections.abc import Callable, Iterable, Sequence, Set
from hashlib import file_digest, sha256
from typing import get_args

from pydantic import Field

from archive.archive import Archive
from archive.db.raw_rows import RawEvent, RawValue, snapshot
from archive.integrity.verify_index import MOST_USERS, Sightings
from archive.storage import vault
from archive.storage.envelope import Recorded, is_intact, topic_of
from domain import streams
from domain.errors import Unavailable
from domain.play.views import View
from domain.privacy.closing import WordsClosed
from domain.privacy.erasure import Erased, PersonErased
from domain.privacy.levels import LEVELS, RANK, Level
from domain.privacy.people import PersonMerged
from domain.privacy.vault_values import SALT_BYTES, Kind
from domain.publishing.seals import MerkleTree, Seal
from domain.register.heritage import HeritageRegistered
from domain.stream_kinds import STREAM_KINDS
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import VAULT, Id, Words, words_in

Progress = Callable[[int], None]
_DIGEST = re.compile(rb"[0-9a-f]{64}")


class Fault(View):
    what: str
    where: list[str]
    """The games, entries and other things that it touches, each as its kind and its id."""


class Verdict(View):
    ok: bool
    events: int
    faults: list[Fault]
    only_the_seal: bool = Field(False, exclude_if=lambda only: not only)
    """True if the archive is sound in itself, and the one fault is that the seal does not fit. It may be miscopied."""


class Audit:
    """Give it the events, then the values, and last let it look at the files."""

    def __init__(self, sealed: Seal | None = None, language: str = "en") -> None:
        self._language = language
        self.faults: list[Fault] = []
        self.tree = MerkleTree()
        self.seen = Sightings()
        self.erased_words: set[Words] = set()
        self.files: dict[str, list[Words]] = {}
        """Each media file's hash, and the values that refer to it."""
        self._sealed = sealed
        self._seal_fails = False
        self._parents: dict[str, str | None] = {}
        self._file_words: set[Words] = set()
        self._closed: dict[Words, Level] = {}
        self._imported: set[str] = set()
        self._merged: dict[Id, Id] = {}
        self._erased_people: set[Id] = set()
        self._check_seal()

    @property
    def erased_people(self) -> set[Id]:
        """Under every id that they had."""
        return self.with_merged(self._erased_people)

    def with_merged(self, people: Set[Id]) -> set[Id]:
        return {*people, *(each for each, into in self._merged.items() if into in people)}

    def event(self, raw: RawEvent) -> None:
        head = self.seen.head(raw.stream)
        self.seen.advance(raw.stream, raw.position, sha256(raw.stored).digest())
        self.tree.add(raw.stored)
        self._check_seal()
        if not is_intact(raw.stored):
            return self._fault(_("Event {position} has been changed.", position=raw.position), raw.stream)
        try:
            recorded = Recorded(*raw)
            event, envelope = recorded.event, recorded.envelope
        except Unavailable as refusal:
            # Translators: The reason is in English. Say instead that this event cannot be read.
            return self._fault(
                _("{why_it_cannot_be_read}", why_it_cannot_be_read=str(refusal), position=raw.position), raw.stream
            )
        own = (envelope.get("stream"), envelope.get("position"), topic_of(recorded.kind, envelope["version"]))
        if own != raw[:3] or envelope.get("type") != recorded.kind.stored_as:
            self._fault(
                _("Event {position} is filed in the wrong place.", position=raw.position), raw.stream, str(own[0])
            )
        elif (head.position + 1, head.digest) != (raw.position, envelope.get("previous")):
            self._fault(
                _("Event {position} does not follow from the one before it.", position=raw.position), raw.stream
            )
        if isinstance(event, Erased):
            self.erased_words.update(event.words)
            self._erased_people.update([streams.id_of(raw.stream)] if isinstance(event, PersonErased) else ())
        elif isinstance(event, WordsClosed):
            self._closed.update(dict.fromkeys(event.words, event.level))
        elif isinstance(event, PersonMerged):
            self._merged[streams.id_of(raw.stream)] = event.into
        elif isinstance(event, HeritageRegistered) and event.batch:
            self._imported.add(raw.stream)
        if (kind := STREAM_KINDS.get(streams.kind_of(raw.stream))) and (files := kind.files(event)):
            self._file_words.update(files)
            if kind.standing and raw.position == 1:
                standing = kind.standing(streams.id_of(raw.stream), [recorded])
                self._parents[raw.stream] = streams.game(standing.game) if standing.game else standing.within
        for words in () if isinstance(event, Erased) else words_in(event):
            self.seen.refer(raw.stream, words)
        return None

    def values(self, values: Iterable[RawValue], progress: Progress) -> None:
        if self._sealed and self._sealed.size > self.tree.size:
            self._seal_fails = True
            self._fault(
                _(
                    "The seal covers {sealed:,} events, and the log has only {events:,}.",
                    sealed=self._sealed.size,
                    events=self.tree.size,
                )
            )
        for value in values:
            words = f"{VAULT}{value.digest}"
            if not (where := self.seen.users(words, held=True)):
                self._fault(_("The vault holds a text that no event refers to, {words}.", words=words), value.owner)
            elif words in self.erased_words:
                self._fault(_("An erased text is back in the vault, {words}.", words=words), *where)
            # Without the salt's length, the start of a text could be moved into its salt.
            elif len(value.salt) != SALT_BYTES or sha256(value.salt + value.value).hexdigest() != value.digest:
                self._fault(_("A text has been changed, {words}.", words=words), *where)
            elif not self._is_well_filed(words, value, where):
                self._fault(
                    _(
                        "A text is filed under a kind, owner, move or speaker that cannot be its own, {words}.",
                        words=words,
                    ),
                    *where,
                )
            is_file = value.kind == "file" or words in self._file_words
            if is_file and words not in self.erased_words and _DIGEST.fullmatch(value.value):
                self.files.setdefault(value.value.decode(), []).append(words)
            progress(1)
        for words in sorted(set(self.seen.missing()) - self.erased_words):
            self._fault(_("A text is missing, and was never erased, {words}.", words=words), *self.seen.users(words))

    def _is_well_filed(self, words: Words, value: RawValue, users: Sequence[str]) -> bool:
        has_level = streams.kind_of(value.owner) in ("game", "entry", "recording")
        is_anothers = has_level and value.owner not in users and len(users) < MOST_USERS
        if is_anothers or value.checksum != value.due_checksum():
            return False
        known = value.owner in self.seen and all(streams.person(each) in self.seen for each in value.speakers.split())
        fits = (
            value.kind in get_args(Kind)
            and (value.kind == "file" or words not in self._file_words)
            and value.move != -1
        )
        if (value.closed_to or "public") not in LEVELS[RANK[self._closed.get(words, "public")] :]:
            return False
        if value.kind == "file" and not _DIGEST.fullmatch(value.value):
            return False
        # A spreadsheet's keepers become people only when it is published.
        return fits and (known or value.owner in self._imported)

    def check_file(self, archive: Archive, digest: str) -> bool:
        """False if the file was erased while the check was under way, which is no fault."""
        try:
            with archive.media.path(digest).open("rb") as file:
                if file_digest(file, "sha256").hexdigest() != digest:
                    self.file_fault(digest, _("The media file {digest} has been changed.", digest=digest))
        except OSError as error:
            if not vault.read(archive.database, self.files[digest]):
                return False
            self.file_fault(
                digest, _("The media file {digest} cannot be read: {cause}.", digest=digest, cause=error.strerror)
            )
        return True

    def file_fault(self, digest: str, what: Wording) -> None:
        self._fault(what, *(user for each in self.files[digest] for user in self.seen.users(each)))

    def verdict(self) -> Verdict:
        only_the_seal = self._seal_fails and len(self.faults) == 1
        return Verdict(ok=not self.faults, events=self.tree.size, faults=self.faults, only_the_seal=only_the_seal)

    def _check_seal(self) -> None:
        if self._sealed and self._sealed.size == self.tree.size and self._sealed != self.tree.seal():
            self._seal_fails = True
            self._fault(
                _(
                    "The first {events:,} events are not those that were sealed, or the seal is miscopied.",
                    events=self.tree.size,
                )
            )

    def _fault(self, what: Wording, *where: str) -> None:
        places = dict.fromkeys(place for each in where for place in (each, self._parents.get(each)) if place)
        self.faults.append(
            Fault(what=what.spoken(self._language), where=[str(place).replace("-", " ", 1) for place in places])
        )


def seal(archive: Archive) -> Seal:
    tree = MerkleTree()
    with snapshot(archive.database) as stored:
        for event in stored.events():
            tree.add(event.stored)
    return tree.seal()


def verify(
    archive: Archive, sealed: Seal | None = None, progress: Progress = lambda rows: None, *, language: str = "en"
) -> Verdict:
    audit = Audit(sealed, language)
    with snapshot(archive.database) as stored:
        for event in stored.events():
            audit.event(event)
            progress(1)
        audit.values(stored.values(), progress)
    for digest in audit.files:
        audit.check_file(archive, digest)
    return audit.verdict()

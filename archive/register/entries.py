"""The commands that make, correct, withdraw and merge entries."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from archive.archive import Archive, retried
from archive.people.closures import pass_closures_on
from archive.people.commands import refuse_erased
from archive.people.name_resolver import Cast
from archive.register import file_speakers
from archive.register.replaced_wordings import close_earlier, close_replaced, hand_over
from archive.state.items import StoredEntry, duplicates_of, find_entry, find_recording, stands
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import limits, streams
from domain.errors import Conflict, Malformed
from domain.events import Event
from domain.input_types import Shown
from domain.play.clerk import Deposit
from domain.privacy.closing import closed_level
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, Viewer
from domain.register.entries import (
    Entry,
    EntryAbsorbed,
    EntryChanges,
    EntryCorrected,
    EntryForm,
    EntryMerged,
    EntryRestored,
    EntryWithdrawn,
)
from domain.register.heritage import Description, EntryFields, HeritageRegistered, describe
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import WITHHELD, Id, Words

_TELLERS_STAY = _("This entry was made of a telling, so those who told it stay among its keepers.")


class Entries:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        self._archive = archive
        self._viewer = viewer
        self.warnings: list[Wording] = []
        """Of the last addition or correction."""
        self.newcomers: Mapping[Id, str] = {}

    @retried
    def add(self, form: EntryForm) -> Id:
        level = form.level or DEFAULT_LEVEL
        self._viewer.require_to_add(level)
        entry, deposit = self._archive.new_id(), self._archive.deposit(self._viewer)
        cast = Cast(self._archive, deposit)
        keepers = cast.all(form.keepers)
        self.warnings, self.newcomers = self._viewer.heed(cast.doubts), cast.newcomers
        description = describe(form, lambda text: deposit.keep(text, "words", streams.entry(entry), None, keepers))
        commit = self._archive.commit(self._viewer, deposit)
        cast.add_to(commit)
        registered = HeritageRegistered(entry=entry, description=description, keepers=keepers, level=level)
        commit.add(Head(streams.entry(entry)), [registered])
        self._archive.log.store(commit)
        return entry

    @retried
    def correct(self, typed: str, changes: EntryChanges) -> Id:
        """Makes a new version, unless nothing differs. The earlier ones stay, and will go no further than now."""
        self._viewer.require("archivist")
        deposit, stored = self._archive.deposit(self._viewer), self._unmerged(typed)
        entry, cast = stored.entry, Cast(self._archive, deposit)
        if deposit.gate.unjudged(entry.description.title) is None and "title" not in changes.model_fields_set:
            raise Conflict(_("This entry's title is erased or withheld, so a correction must give one."))
        asked = cast.all(changes.keepers) if "keepers" in changes.model_fields_set else entry.keepers
        commit = self._archive.commit(self._viewer, deposit)
        cast.add_to(commit)
        doubts = self.correct_in(commit, deposit, stored, changes, asked)
        self.warnings, self.newcomers = self._viewer.heed([*cast.doubts, *doubts]), cast.newcomers
        if commit.events:
            self._archive.log.store(commit)
        return entry.id

    def correct_in(
        self, commit: Commit, deposit: Deposit, stored: StoredEntry, changes: EntryChanges, asked: tuple[Id, ...]
    ) -> list[Wording]:
        """Adds a correction to a commit, with these keepers, and gives the doubts about it."""
        entry, gate = stored.entry, deposit.gate
        keepers = file_speakers.with_tellers(gate, entry, asked)
        description = _corrected(entry, changes, keepers, deposit)
        doubts: list[Wording] = [_TELLERS_STAY] * (keepers != asked)
        if (description, keepers) != (entry.description, entry.keepers):
            refuse_erased(gate, keepers)
            commit.add(stored.head, [EntryCorrected(description=description, keepers=keepers)])
            hand_over(commit, gate, stored, description, keepers)
        if keepers != entry.keepers:
            doubts += self._take_files(commit, gate, entry, keepers, stay=bool(changes.files_stay))
        hidden = changes.hide_earlier or self._is_retracted(entry)
        close_replaced(commit, gate, stored, description, closed_level(hidden))
        return doubts

    def _take_files(
        self, commit: Commit, gate: Gate, entry: Entry, keepers: tuple[Id, ...], *, stay: bool
    ) -> list[Wording]:
        # A file that is added to a duplicate meanwhile must follow too.
        commit.expect(*(self._archive.log.head(streams.entry(each)) for each in entry.absorbed))
        files, uncovered = file_speakers.following(self._archive.log, entry), []
        for file in files:
            commit.expect(file.head)
            if stay and file.recording.speakers:
                file_speakers.set_speakers(commit, file, file.recording.speakers, None)
                continue
            followed = file_speakers.follow(commit, file, keepers)
            if file.recording.speakers and gate.unjudged(followed.file):
                uncovered.append(followed)
        return file_speakers.uncovered((each, each.level) for each in uncovered)

    def _is_retracted(self, entry: Entry) -> bool:
        played = self._archive.plays.find(entry.game) if entry.game else None
        return played is not None and entry.move is not None and not played.play.stands(entry.move)

    def withdraw(self, typed: str) -> Id:
        """Take it out of the Register. It stays, for archivists alone."""
        return self._append(typed, lambda stored: [] if stored.entry.withdrawn else [EntryWithdrawn()])

    def restore(self, typed: str) -> Id:
        def decide(stored: StoredEntry) -> list[Event]:
            if stored.import_withdrawn:
                raise Conflict(_("This entry was withdrawn with its whole import. Import the file again."))
            return [EntryRestored()] if stored.entry.withdrawn else []

        return self._append(typed, decide)

    @retried
    def merge(self, survivor: str, duplicates: Sequence[str]) -> Id:
        """The duplicates leave the lists and point to the survivor, which takes over their tellings and recordings."""
        self._viewer.require("archivist")
        deposit, kept = self._archive.deposit(self._viewer), self._unmerged(survivor)
        others = {each.entry.id: each for each in map(self._unmerged, duplicates) if each.entry.id != kept.entry.id}
        if not others:
            raise Malformed(_("A merge needs at least two different entries."))
        if kept.withdrawn:
            raise Conflict(_("The entry that would remain is withdrawn."))
        theirs = (each.id for other in others.values() for each in duplicates_of(self._archive.log, other.entry))
        absorbed = tuple(dict.fromkeys([*others, *(each for each in theirs if each != kept.entry.id)]))
        commit = self._archive.commit(self._viewer, deposit)
        commit.add(kept.head, [EntryAbsorbed(entries=absorbed)])
        for each in absorbed:
            head = others[each].head if each in others else self._archive.log.head(streams.entry(each))
            commit.add(head, [EntryMerged(into=kept.entry.id)])
            duplicate = find_entry(self._archive.log, each).entry
            for file in (
                () if duplicate.keepers else file_speakers.following(self._archive.log, duplicate.but(absorbed=()))
            ):
                file_speakers.follow(commit, file, kept.entry.keepers or file.recording.inherited or ())
        for other in others.values():
            pass_closures_on(self._archive.log, commit, deposit.gate, kept.entry.closures, other.head.stream)
        self._archive.log.store(commit)
        return kept.entry.id

    def _unmerged(self, typed: str) -> StoredEntry:
        stored = find_entry(self._archive.log, typed)
        log, survivor = self._archive.log, stored.entry.merged_into
        if survivor and stands(log, find_entry(log, survivor).entry):
            raise Conflict(
                _(
                    "The entry {id} was merged into {merged_into}.",
                    id=stored.entry.id,
                    merged_into=stored.entry.merged_into,
                )
            )
        return stored

    @retried
    def _append(self, typed: str, decide: Callable[[StoredEntry], Iterable[Event]]) -> Id:
        self._viewer.require("archivist")
        stored, commit = find_entry(self._archive.log, typed), self._archive.commit(self._viewer)
        commit.add(stored.head, events := list(decide(stored)))
        if EntryRestored() in events:
            close_replaced(commit, gate := self._archive.gate(self._viewer), stored, stored.entry.description)
            for recording, head in (
                find_recording(self._archive.log, each.recording) for each in stored.entry.attached
            ):
                close_earlier(commit, gate, head, recording.replaced)
        if commit.events:
            self._archive.log.store(commit)
        return stored.entry.id


def _corrected(entry: Entry, changes: EntryChanges, keepers: tuple[Id, ...], deposit: Deposit) -> Description:
    """A text that stays the same keeps its place in the vault."""
    gate, before = deposit.gate, entry.description
    gate.fetch([*before.texts(), *(each.name for each in before.extra)])
    unchanged = {kept.value: kept.words for words in before.texts() if (kept := gate.unjudged(words))}
    headers = {kept.value: kept.words for each in before.extra if (kept := gate.unjudged(each.name))}

    def keep(text: Shown) -> Words:
        if isinstance(text, str) and text in unchanged:
            return unchanged[text]
        return (
            deposit.keep(text, "words", streams.entry(entry.id), entry.move, keepers, closed_level(entry.closures))
            if isinstance(text, str)
            else WITHHELD
        )

    fields = before.typed(gate.text)
    given = {name: getattr(changes, name) for name in changes.model_fields_set & EntryFields.model_fields.keys()}
    given["extra"] = {name: text for name, text in (fields.extra | changes.extra).items() if text is not None}
    if len(given["extra"]) > limits.LIST_ITEMS:
        raise Malformed(_("An entry has at most {most} extra fields.", most=limits.LIST_ITEMS))
    return describe(fields.model_copy(update=given), keep, lambda name: headers.get(name) or keep(name))

"""The commands that make, correct, withdraw and merge entries."""

from collections.abc import Callable, Iterable, Sequence

from archive.archive import Archive, persistently
from archive.people.name_resolver import Cast
from archive.state.items import StoredEntry, duplicates_of, find_entry
from archive.storage import vault
from archive.storage.envelope import Head
from domain import limits, streams
from domain.errors import Conflict, Malformed
from domain.events import Event
from domain.input_types import Shown
from domain.play.clerk import Deposit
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
from domain.register.heritage import Description, HeritageRegistered, describe
from domain.text.messages import _
from domain.values import WITHHELD, Id, Words


class Entries:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        self._archive = archive
        self._viewer = viewer

    def add(self, form: EntryForm) -> Id:
        level = form.level or DEFAULT_LEVEL
        self._viewer.require_to_add(level)
        entry, deposit = self._archive.new_id(), self._archive.deposit(self._viewer)
        cast = Cast(self._archive, deposit)
        keepers = cast.all(form.keepers)
        description = describe(form, lambda text: deposit.keep(text, "words", streams.entry(entry), None, keepers))
        commit = self._archive.commit(self._viewer, deposit)
        cast.add_to(commit)
        registered = HeritageRegistered(entry=entry, description=description, keepers=keepers, level=level)
        commit.add(Head(streams.entry(entry)), [registered])
        self._archive.log.store(commit)
        return entry

    def correct(self, typed: str, changes: EntryChanges) -> Id:
        """Makes a new version, unless nothing differs. The earlier ones stay."""
        self._viewer.require("archivist")

        def attempt() -> Id:
            stored, deposit = self._unmerged(typed), self._archive.deposit(self._viewer)
            entry, cast = stored.entry, Cast(self._archive, deposit)
            if deposit.gate.unjudged(entry.description.title) is None and "title" not in changes.model_fields_set:
                raise Conflict(_("This entry's title is erased or withheld, so a correction must give one."))
            keepers = cast.all(changes.keepers) if "keepers" in changes.model_fields_set else entry.keepers
            description = _corrected(entry, changes, keepers, deposit)
            if (description, keepers) != (entry.description, entry.keepers):
                commit = self._archive.commit(self._viewer, deposit)
                cast.add_to(commit)
                if keepers != entry.keepers:
                    # The earlier versions, and the game's replay, hold the new keepers' words too.
                    commit.alongside.append(lambda session: vault.add_speakers(session, entry.texts, keepers))
                commit.add(stored.head, [EntryCorrected(description=description, keepers=keepers)])
                self._archive.log.store(commit)
            return entry.id

        return persistently(attempt)

    def withdraw(self, typed: str) -> Id:
        """Take it out of the Register. It stays, for archivists alone."""
        return self._append(typed, lambda stored: [] if stored.entry.withdrawn else [EntryWithdrawn()])

    def restore(self, typed: str) -> Id:
        def decide(stored: StoredEntry) -> list[Event]:
            if stored.import_withdrawn:
                raise Conflict(_("This entry was withdrawn with its whole import. Import the file again."))
            return [EntryRestored()] if stored.entry.withdrawn else []

        return self._append(typed, decide)

    def merge(self, survivor: str, duplicates: Sequence[str]) -> Id:
        """The duplicates leave the lists and point to the survivor, which takes over their tellings and recordings."""
        self._viewer.require("archivist")

        def attempt() -> Id:
            kept = self._unmerged(survivor)
            others = {each.entry.id: each for each in map(self._unmerged, duplicates) if each.entry.id != kept.entry.id}
            if not others:
                raise Malformed(_("A merge needs at least two different entries."))
            if kept.withdrawn:
                raise Conflict(_("The entry that would remain is withdrawn."))
            theirs = (each.id for other in others.values() for each in duplicates_of(self._archive.log, other.entry))
            absorbed = tuple(dict.fromkeys([*others, *(each for each in theirs if each != kept.entry.id)]))
            commit = self._archive.commit(self._viewer)
            commit.add(kept.head, [EntryAbsorbed(entries=absorbed)])
            for each in absorbed:
                head = others[each].head if each in others else self._archive.log.head(streams.entry(each))
                commit.add(head, [EntryMerged(into=kept.entry.id)])
            self._archive.log.store(commit)
            return kept.entry.id

        return persistently(attempt)

    def _unmerged(self, typed: str) -> StoredEntry:
        stored = find_entry(self._archive.log, typed)
        if stored.entry.merged_into and self._stands(stored.entry.merged_into):
            raise Conflict(
                _(
                    "The entry {id} was merged into {merged_into}.",
                    id=stored.entry.id,
                    merged_into=stored.entry.merged_into,
                )
            )
        return stored

    def _stands(self, survivor: Id) -> bool:
        """Its duplicates are entries of their own again once it is erased, or withdrawn with its import."""
        stored = find_entry(self._archive.log, survivor)
        return not stored.import_withdrawn and self._archive.gate(self._viewer).finds_entry(survivor)

    def _append(self, typed: str, decide: Callable[[StoredEntry], Iterable[Event]]) -> Id:
        self._viewer.require("archivist")

        def attempt() -> Id:
            stored, commit = find_entry(self._archive.log, typed), self._archive.commit(self._viewer)
            commit.add(stored.head, decide(stored))
            if commit.events:
                self._archive.log.store(commit)
            return stored.entry.id

        return persistently(attempt)


def _corrected(entry: Entry, changes: EntryChanges, keepers: tuple[Id, ...], deposit: Deposit) -> Description:
    """A text that stays the same keeps its place in the vault, unless it now belongs to other keepers."""
    gate, before = deposit.gate, entry.description
    gate.fetch([*before.texts(), *(each.name for each in before.extra)])
    unchanged = {kept.value: kept.words for words in before.texts() if (kept := gate.unjudged(words))}
    headers = {kept.value: kept.words for each in before.extra if (kept := gate.unjudged(each.name))}

    def keep(text: Shown) -> Words:
        if isinstance(text, str) and keepers == entry.keepers and text in unchanged:
            return unchanged[text]
        return (
            deposit.keep(text, "words", streams.entry(entry.id), entry.move, keepers)
            if isinstance(text, str)
            else WITHHELD
        )

    fields = before.typed(gate.text)
    given = {name: getattr(changes, name) for name in changes.model_fields_set - {"keepers"}}
    given["extra"] = {name: text for name, text in (fields.extra | changes.extra).items() if text is not None}
    if len(given["extra"]) > limits.LIST_ITEMS:
        raise Malformed(_("An entry has at most {most} extra fields.", most=limits.LIST_ITEMS))
    return describe(fields.model_copy(update=given), keep, lambda name: headers.get(name) or keep(name))

"""Giving many entries and files a level, a tag or a place, in one commit that can be looked at before it is stored."""

from typing import Any, Literal, NamedTuple

from archive.archive import Archive
from archive.people.commands import refuse_erased
from archive.people.name_resolver import Cast
from archive.recordings.descriptions import described
from archive.register.entries import Entries
from archive.register.replaced_wordings import close_earlier, close_replaced
from archive.state.items import StoredEntry, StoredRecording
from domain import limits
from domain.errors import Refusal
from domain.media.description_fields import RecordingChanges
from domain.media.descriptions import RecordingDescribed
from domain.media.value_levels import about_level
from domain.privacy.levels import RANK, Level, LevelSet, Viewer
from domain.register.entries import EntryChanges
from domain.text.messages import _
from domain.text.names import fold
from domain.text.wording import Wording

Field = Literal["level", "tag", "place"]
_STAYS_CLOSED = _("It is more closed than that, and stays so unless you allow opening.")


class Wish(NamedTuple):
    level: Level | None = None
    tag: str | None = None
    place: str | None = None
    open: bool = False
    """Whether a level may be given to what is more closed now."""

    @property
    def fields(self) -> list[Field]:
        fields: tuple[Field, ...] = ("level", "tag", "place")
        return [each for each in fields if getattr(self, each)]


class Effect(NamedTuple):
    changed: dict[Field, str | None]
    """With what each had before."""
    refused: dict[Field, Wording]


class BulkCommit:
    """Add each thing once. Nothing happens until `store`, which fails if any of them has changed meanwhile."""

    def __init__(self, archive: Archive, viewer: Viewer, wish: Wish) -> None:
        viewer.require("archivist")
        self._archive, self._wish = archive, wish
        self._deposit = archive.deposit(viewer)
        self._commit = archive.commit(viewer, self._deposit)
        self._entries = Entries(archive, viewer)
        self.gate = self._deposit.gate

    def entry(self, stored: StoredEntry) -> Effect:
        entry, wish, gate = stored.entry, self._wish, self.gate
        effect, changes = self._level(entry.level), dict[str, Any]()
        tags, place = [gate.text(each) for each in entry.description.tags], gate.optional(entry.description.place)
        if wish.tag and fold(wish.tag) not in {fold(each) for each in tags if isinstance(each, str)}:
            if len(tags) >= limits.LIST_ITEMS:
                effect.refused["tag"] = _("It has {most} tags already.", most=limits.LIST_ITEMS)
            else:
                changes["tags"], effect.changed["tag"] = [*tags, wish.tag], None
        if wish.place and wish.place != place:
            changes["place"], effect.changed["place"] = wish.place, place if isinstance(place, str) else None
        if changes and (why := self._against_correcting(stored)):
            texts = [each for each in effect.changed if each != "level"]
            changes.clear()
            for each in texts:
                del effect.changed[each]
                effect.refused[each] = why
        if changes:
            corrected = EntryChanges.model_construct(None, **changes)
            self._entries.correct_in(self._commit, self._deposit, stored, corrected, entry.keepers)
        if wish.level and "level" in effect.changed:
            self._commit.add(stored.head, [LevelSet(level=wish.level)])
            if RANK[wish.level] < RANK[entry.level] and not changes:
                close_replaced(self._commit, gate, stored, entry.description)
        return effect

    def recording(self, stored: StoredRecording) -> Effect:
        (before, head), wish, gate = stored, self._wish, self.gate
        effect, after, place = self._level(before.level), before, gate.optional(before.description.place)
        if wish.tag:
            effect.refused["tag"] = _("Only entries have tags.")
        if wish.level and "level" in effect.changed:
            self._commit.add(head, [level_set := LevelSet(level=wish.level)])
            after = after.after(level_set)
        if wish.place and wish.place != place and gate.unjudged(before.file) is None:
            effect.refused["place"] = _("Its file is erased.")
        elif wish.place and wish.place != place:
            cast, changes = Cast(self._archive, self._deposit), RecordingChanges(place=wish.place)
            event = RecordingDescribed(description=described(self._deposit, cast, after, changes).description)
            self._commit.add(head, [event])
            after, effect.changed["place"] = after.after(event), place if isinstance(place, str) else None
        if effect.changed:
            close_earlier(self._commit, gate, head, after.replaced, about_level(after))
        return effect

    def store(self) -> None:
        if self._commit.events:
            self._archive.log.store(self._commit)

    def _level(self, now: Level) -> Effect:
        level = self._wish.level
        if level is None or level == now:
            return Effect({}, {})
        if RANK[level] < RANK[now] and not self._wish.open:
            return Effect({}, {"level": _STAYS_CLOSED})
        return Effect({"level": now}, {})

    def _against_correcting(self, stored: StoredEntry) -> Wording | None:
        if self.gate.unjudged(stored.entry.description.title) is None:
            return _("This entry's title is erased or withheld, so a correction must give one.")
        try:
            refuse_erased(self.gate, stored.entry.keepers)
        except Refusal as refusal:
            return refusal.wording
        return None

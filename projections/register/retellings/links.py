"""The links between entries and their retellings, from either end. One is shown only if the viewer may read both.

A link holds no words, and is shown only to those who may read both of its ends. A telling that named the entry in
play, or of which the entry was made, is linked by itself.

A link is hidden with either end, and goes to the entry that remains after a merge. After a correction it gives
today's words and times under a new key, and the old key still works. If its words are erased or leave the transcript
it shows nothing, and an archivist can still undo an excerpt's.

Below `archivists`, an export's table lacks an excerpt that began or ended in a wording which that level may no
longer read, until it is unlinked and linked again.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from archive.register import retellings as commands
from domain.errors import Malformed, NotFound
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.register.collections import key_of
from domain.register.retellings import Link
from domain.text.messages import _
from domain.values import Id
from projections.engine.projector import Projector
from projections.indexes.retellings import Linked, Origin, links
from projections.indexes.visible_items import MERGED, Selection
from projections.register.retellings.versions import Version, Versions


class Retold(View):
    """An entry that a telling retells; or one that some words of an excerpt do."""

    id: Id
    title: str | None
    withdrawn: bool
    key: str
    """Of what is linked to it, by which it is unlinked."""
    path: str


class Joined(NamedTuple):
    """A retelling. Merges and corrections may have left it with several links."""

    version: Version
    links: list[Linked]

    @property
    def origin(self) -> Origin:
        return self.links[0].origin


class Links:
    def __init__(self, projector: Projector, viewer: Viewer, language: str = "en") -> None:
        self.versions = Versions(projector, viewer, language)
        self._projector, self._viewer = projector, viewer

    def subject(self, typed: str) -> Version:
        """A duplicate gives way to the entry that it was merged into."""
        found = self.versions.find(typed)
        survivor = self.versions.survivors.get(found.id)
        return (survivor and self.versions.named(survivor)) or found

    def retellings(self, entry: Id) -> list[Joined]:
        """With those of its duplicates, by date and then by narrator."""
        return sorted(self.joined(self._to(entry)), key=lambda each: in_time(each.version))

    def joined(self, linked: Sequence[Linked]) -> list[Joined]:
        """Without those whose telling or excerpt the viewer may not read. Their entries are not looked at."""
        tellings = self.versions.items({each.link.telling for each in linked if each.link.telling})
        excerpts = self.versions.excerpts(each.link.excerpt for each in linked if each.link.excerpt)
        found: dict[str, Joined] = {}
        for each in linked:
            link = each.link
            if version := excerpts.get(link.excerpt) if link.excerpt else tellings.get(link.telling or ""):
                found.setdefault(version.key, Joined(version, [])).links.append(each)
        return list(found.values())

    def retold(self, versions: Collection[Version]) -> dict[str, list[Retold]]:
        """By the key of each."""
        with self._projector.reading() as tables:
            linked = links(tables, "telling", {each.id for each in versions if each.kind in ("telling", "wording")})
            linked += links(tables, "recording", {each.id for each in versions if each.kind == "excerpt"})
        entries = self.entries({each.link.entry for each in linked})
        joined = self.joined([each for each in linked if each.link.entry in entries])

        def retold(version: Version) -> Iterable[Retold]:
            for other, own in (each for each in joined if overlap(each.version, version)):
                for entry in {entries[each.link.entry].id: entries[each.link.entry] for each in own}.values():
                    yield Retold(
                        id=entry.id, title=entry.title, withdrawn=entry.withdrawn, key=other.key, path=other.path
                    )

        return {version.key: list(retold(version)) for version in versions}

    def entries(self, ids: Collection[Id]) -> dict[Id, Version]:
        """Those that the viewer may read, each as the entry that stands for it."""
        own, survivors = self.versions.items(ids), self.versions.survivors
        kept = self.versions.items({survivors[each] for each in own if each in survivors})
        return {identifier: kept.get(survivors.get(identifier, ""), each) for identifier, each in own.items()}

    def lapsed(self, entry: Id, shown: Sequence[Joined]) -> list[str]:
        """For archivists: the keys of the linked excerpts whose words have left their transcripts, or were erased."""
        standing = {each.link.id for joined in shown for each in joined.links}
        gone = (each.link for each in self._to(entry) if each.link.id not in standing) if self._curates else ()
        return list(dict.fromkeys(key_of(each.excerpt) for each in gone if each.excerpt))

    def link(self, entry: str, retelling: str) -> tuple[Version, Version]:
        """Gives both ends. What is linked already stays as it is."""
        self._viewer.require("archivist")
        subject, version = self._entry(entry), self.versions.find(retelling)
        if version.kind == "entry":
            raise Malformed(_("Only a telling or an excerpt can retell an entry. Two entries can be merged instead."))
        version = self.versions.find(version.id) if version.kind == "wording" else version
        if all(each.version.key != version.key for each in self.retellings(subject.id)):
            wanted = Link(entry=subject.id, game=version.game, telling=version.id)
            if version.today:
                wanted = Link(entry=subject.id, excerpt=version.today.excerpt)
            commands.link(self._projector.archive, self._viewer, wanted)
        return subject, version

    def unlink(self, entry: str, retelling: str) -> None:
        """From its duplicates too."""
        self._viewer.require("archivist")
        linked, version = self._to(self._entry(entry).id), self.versions.named(retelling)
        key = retelling if version is None else version.id if version.kind == "wording" else version.key
        going = [each.link for joined in self.joined(linked) if joined.version.key == key for each in joined.links]
        going += [each.link for each in linked if each.link.excerpt and key_of(each.link.excerpt) == retelling]
        if not going:
            raise NotFound(_("That is not linked to this entry."))
        commands.unlink(self._projector.archive, self._viewer, going)

    @property
    def _curates(self) -> bool:
        return self._viewer.may("archivist")

    def _entry(self, typed: str) -> Version:
        if (subject := self.subject(typed)).kind != "entry":
            raise Malformed(_("A retelling is linked to an entry, and this is a telling or an excerpt."))
        return subject

    def _to(self, entry: Id) -> list[Linked]:
        """A link to a duplicate that the viewer may not see stays as closed as that."""
        merged = Selection.visible(self.versions.gate).where(f"i.merged_into = ? AND {MERGED}", entry)
        with self._projector.reading() as tables:
            duplicates = [each for (each,) in tables.run(merged.select("i.id"), merged.parameters)]
            return links(tables, "about", [entry, *duplicates])


def in_time(version: Version) -> tuple[str, list[str], float]:
    day, within = version.when
    return day, [] if version.kind == "wording" else [each.casefold() for each in version.narrators], within


def overlap(one: Version, other: Version) -> bool:
    """Whether they are one telling, or excerpts with a word in common."""
    if one.id != other.id or one.today is None or other.today is None:
        return one.id == other.id
    a, b = one.today.excerpt, other.today.excerpt
    shared = set(one.passages) & set(other.passages)
    apart = (a.last == b.first and a.end <= b.start) or (b.last == a.first and b.end <= a.start)
    return bool(shared) and not apart

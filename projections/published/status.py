"""How the published site stands: for archivists, for an erasure, and for one person."""

from collections.abc import Collection, Sequence
from typing import Literal, get_args

from archive.archive import Archive
from archive.publishing import publications
from archive.publishing.export_log import SHARES, Share
from archive.publishing.identity import identity
from archive.publishing.publications import Publication
from archive.state.collections import read_collections
from archive.state.items import find_recording, read_entries
from domain import streams
from domain.errors import NotFound
from domain.input_types import known_id
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kind
from domain.text.messages import _
from domain.values import Id, Words
from projections.engine.projector import Projector
from projections.published.watch import Watched, watched
from projections.views.citations import shortened
from projections.views.personal_data import OnSite

MOST_LISTED = 20
ShownKind = Literal["entry", "recording", "game", "collection", "person", "places", "other"]
_FOLDERS = {"entry": "register", "recording": "recordings", "game": "games", "collection": "collections"}
_FOLDERS["person"] = "people"
_SHARES: dict[Kind, Share] = SHARES | {"file": "voice", "clip": "voice"}


class StillShown(View):
    kind: ShownKind
    """A `game` stands for its tellings too, and a `person` for their name and details."""
    id: Id | None
    title: str | None
    """None if it has none, or was erased."""
    path: str | None


class SiteLine(View):
    id: Id
    folder: str | None
    """None for the zip."""
    language: str
    made_at: str
    is_latest: bool
    """The others are older copies."""
    is_whole: bool
    """False if the last try broke off."""


class SiteCopy(SiteLine):
    is_doubtful: bool
    """After a restore, it may show more than Custode knows of."""
    outdated: int
    """Of how many things it still shows something that has since been closed, corrected or erased."""
    still_shows: list[StillShown]
    """The first of those."""


class SiteStatus(View):
    site_address: str | None
    copies: list[SiteCopy]
    """One for each folder, and one for the last zip. The latest comes first."""
    zip: Id | None
    """The publication whose zip can be downloaded."""


def site_status(projector: Projector, viewer: Viewer) -> SiteStatus:
    viewer.require_to_see("archivist")
    archive, gate = projector.archive, projector.archive.gate(viewer)
    copies = []
    for line, tries in _copies(archive):
        outdated = sorted({stream for each in tries for stream in each.watch.outdated(projector)}, key=_people_first)
        shown = [_still_shown(archive, gate, each) for each in outdated[:MOST_LISTED]]
        is_doubtful = any(each.watch.is_doubtful for each in tries)
        copies.append(SiteCopy(**dict(line), is_doubtful=is_doubtful, outdated=len(outdated), still_shows=shown))
    ready = ready_zip(projector)
    return SiteStatus(site_address=identity(archive).site_address, copies=copies, zip=ready.id if ready else None)


def ready_zip(projector: Projector) -> Publication | None:
    """One that has been overtaken is deleted."""
    for publication, watch in watched(projector.archive):
        if publications.zip_path(projector.archive, publication.id).exists():
            if not (watch.is_doubtful or watch.outdated(projector)):
                return publication
            publications.drop_zips(projector.archive, publication.id)
    return None


def sites_holding(archive: Archive, words: Collection[Words]) -> list[SiteLine]:
    """With those of which that is not known."""
    copies = _copies(archive)
    return [
        line for line, tries in copies if any(watch.is_doubtful or watch.holds_any(words) for _made, watch in tries)
    ]


def on_site(projector: Projector, ids: Collection[Id]) -> OnSite | None:
    """What the site, or an older copy of it, has of the person with these ids."""
    held, made_at, is_outdated, own = set[Share](), "", False, set(ids)
    for line, tries in _copies(projector.archive):
        for _made, watch in tries:
            values = (each for part in watch.parts.values() for each in part.values if own.intersection(each.speakers))
            if shares := {share for each in values if (share := _SHARES.get(each.kind))}:
                held, made_at = held | shares, max(made_at, line.made_at)
                is_outdated |= any(map(own.intersection, watch.outdated(projector).values()))
    ordered = [each for each in get_args(Share) if each in held]
    return OnSite(made_at=made_at, held=ordered, is_outdated=is_outdated) if held else None


def find_copy(archive: Archive, viewer: Viewer, typed: str) -> list[Publication]:
    """All that went into one folder, or out as a zip, the last one first."""
    viewer.require("archivist")
    known = publications.publications(archive)
    for found in (each for each in known if each.id == known_id(typed)):
        return [each for each in reversed(known) if each.folder == found.folder]
    raise NotFound(_("Custode remembers no such copy of the site. It may have been published again since."))


def forget_copy(archive: Archive, viewer: Viewer, typed: str) -> None:
    publications.forget(archive, [each.id for each in find_copy(archive, viewer, typed)])


def _copies(archive: Archive) -> list[tuple[SiteLine, Sequence[Watched]]]:
    """A folder may hold files of the last whole publication, and of each that broke off after it."""
    gone = [each for each in watched(archive) if each.publication.state != "waiting"]
    places: dict[str, list[Watched]] = {}
    for each in sorted(gone, key=lambda each: (each.publication.state != "out", -each.publication.number)):
        places.setdefault(each.publication.folder, []).append(each)
    return [(_line(tries, is_latest=not at), tries) for at, tries in enumerate(places.values())]


def _line(tries: Sequence[Watched], *, is_latest: bool) -> SiteLine:
    made = tries[0].publication
    facts = {"language": made.language, "made_at": made.made_at, "folder": made.folder or None}
    is_whole = all(each.publication.state == "out" for each in tries)
    return SiteLine.model_validate(facts | {"id": made.id, "is_latest": is_latest, "is_whole": is_whole})


def _people_first(stream: str) -> tuple[bool, str]:
    return streams.kind_of(stream) != "person", stream


def _still_shown(archive: Archive, gate: Gate, stream: str) -> StillShown:
    kind, identifier = streams.kind_of(stream), streams.id_of(stream)
    if kind not in _FOLDERS:
        return StillShown(kind="places" if stream == streams.PLACES else "other", id=None, title=None, path=None)
    named = _title(archive, gate, kind, identifier)
    title = shortened(kept.value, 80) if named and (kept := gate.read(named)) else None
    path = f"/{_FOLDERS[kind]}/{identifier}" if title or kind == "game" else None
    return StillShown.model_validate({"kind": kind, "id": identifier, "title": title, "path": path})


def _title(archive: Archive, gate: Gate, kind: str, identifier: Id) -> Words | None:
    match kind:
        case "entry" if entry := read_entries(archive.log, [identifier]).get(identifier):
            return entry.entry.description.title
        case "game" if game := archive.plays.find(identifier):
            return game.play.evening.title
        case "collection" if collections := read_collections(archive.log, gate, [identifier]):
            return collections[0].collection.title
        case "person" if person := gate.person(identifier):
            return person.name
        case "recording" if archive.log.last(streams.recording(identifier)):
            recording = find_recording(archive.log, identifier).recording
            return recording.description.title or recording.file_name
    return None

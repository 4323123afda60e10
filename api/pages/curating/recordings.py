"""Adding recordings, and looking after one and its transcript."""

from collections.abc import Iterable

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.pages.curating.drafts import recogniser
from api.pages.curating.register import Sought
from api.pages.reading.recordings import list_page
from api.pages.visits import Offset, Visit, Visiting, page_router
from archive.recordings.changes import may_describe
from archive.recordings.doubts import StoredLabels
from archive.recordings.transcripts import is_untouched
from archive.recordings.uploads import Upload
from archive.state.items import find_recording, read_entries
from domain import limits
from domain.errors import Malformed
from domain.input_types import Shown
from domain.text.names import fold
from domain.values import Id
from exchange.spreadsheets.formats import ZIP
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.indexes.register_files import FileKind
from projections.register.item import Items
from projections.register.results import Hit
from projections.register.searching import search
from projections.views.assignments import list_assignments, who_could_transcribe
from projections.views.closers import closers
from projections.views.consent_gaps import consent_gaps
from projections.views.drafts import draft_of
from projections.views.game_list import Wanted, list_games
from projections.views.people import Directory, PersonLine
from projections.views.recording_history import recording_history
from projections.views.recordings import recording_view

router = page_router()
CUES_A_PAGE = 30


@router.get("/curate/upload")
def choose_owner(visit: Visiting, q: Sought = "") -> Response:
    """What it belongs to is chosen first."""
    visit.require("member")
    projector, viewer = visit.custode.projector, visit.viewer
    return visit.page(
        "curating/upload.html",
        q=q,
        evenings=list_games(projector, viewer, Page(6), Wanted(by_date=True)),
        entries=search(projector, viewer, q, {"kind": "entry"}, Page(6), language=visit.language),
    )


@router.get("/curate/recordings")
def curate_recordings(
    visit: Visiting, kind: FileKind | None = None, alone: bool = True, offset: Offset = 0
) -> Response:
    visit.require("member")
    return list_page(visit, kind, offset, alone=alone, curating=True)


@router.get("/curate/assignments")
def assignments_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("member")
    page = Page(20, offset)
    found = list_assignments(visit.custode.projector, visit.viewer, page)
    return visit.page("curating/assignments.html", 200, assignments=found, page=page, twin="/api/v1/assignments")


@router.get("/curate/consent-gaps")
def consent_gaps_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("archivist")
    page, projector, found = Page(20, offset), visit.custode.projector, []
    gaps, items = consent_gaps(projector, visit.viewer, page), Items(projector, visit.viewer, visit.language)
    for gap in gaps.items:
        recording = recording_view(visit.archive, visit.viewer, gap.id) if gap.kind == "recording" else None
        entry = recording.entry if recording else gap.id
        found.append((gap, recording, items.whole(entry).title if entry else None))
    facts = {"gaps": gaps, "found": found, "placeholders": Directory(projector, visit.viewer).placeholders()}
    return visit.page("curating/consent_gaps.html", 200, page=page, twin="/api/v1/consent-gaps", **facts)


def _who_could_be(
    names: Iterable[str], heard: list[PersonLine], directory: Directory
) -> tuple[dict[str, list[PersonLine]], dict[str, Id]]:
    """For each name the people to choose from, and the one among a recording's speakers who bears it."""
    similar, bearers = directory.candidates(names), {fold(each.name): each.id for each in heard}
    candidates = {name: heard + [each for each in found if each not in heard] for name, found in similar.items()}
    return candidates, {name: bearers[fold(name)] for name in similar if fold(name) in bearers}


def _entries(visit: Visit, q: str) -> list[Hit]:
    return search(visit.custode.projector, visit.viewer, q, {"kind": "entry"}, Page(8), language=visit.language).items


def _titles(visit: Visit, entries: Iterable[Id]) -> dict[Id, Shown]:
    """Of those that are not erased."""
    gate, found = visit.archive.gate(visit.viewer), read_entries(visit.archive.log, set(entries))
    return {each: gate.text(found[each].entry.description.title) for each in found if gate.finds_entry(each)}


@router.get("/curate/recordings/{id}")
def curate_recording(
    visit: Visiting, id: str, offset: Offset = 0, passage: str = "", opened: str = "", q: Sought = ""
) -> Response:
    """A `passage` leads to the page that has its cue. `opened` unfolds a cue too, but leaves the paging free.

    `q` looks for the entry to move it to.
    """
    visit.require("member")
    recording = recording_view(visit.archive, visit.viewer, id)
    at = next((index for index, cue in enumerate(recording.cues) if cue.id == passage), 0)
    if at >= CUES_A_PAGE:
        return RedirectResponse(visit.here(passage=None, opened=passage, offset=at - at % CUES_A_PAGE), 303)
    page, found = Page(CUES_A_PAGE, offset), find_recording(visit.archive.log, recording.id)
    stored, revisions = found.recording, recording_history(visit.archive, visit.viewer, recording.id)
    directory = Directory(visit.custode.projector, visit.viewer)
    speakers, curates = directory.of(stored.speakers), visit.viewer.may("archivist")
    labels = StoredLabels(visit.archive.gate(visit.viewer), stored) if stored.doubt and curates else None
    return visit.page(
        "curating/recording.html",
        recording=recording,
        stored=stored,
        speakers=speakers,
        maker=directory.of(filter(None, [stored.description.maker])),
        describes=recording.audible and may_describe(visit.archive, visit.viewer, found),
        revisions=revisions,
        closers=closers(visit.archive, visit.viewer, found.head.stream),
        entries=_titles(visit, (each.entry for each in revisions if each.entry)),
        q=q,
        found=[each for each in _entries(visit, q) if each.id != stored.entry] if q.strip() else [],
        doubted=stored.doubt is not None,
        labels=labels,
        draft=draft_of(visit.archive, visit.archive.gate(visit.viewer), stored),
        recogniser=recogniser(visit),
        is_first=is_untouched(stored),
        choices=_who_could_be(labels.lines(), speakers, directory) if labels else None,
        accounts=who_could_transcribe(visit.archive, visit.viewer, stored) if curates else [],
        follows=stored.inherited is not None,
        page=page,
        passage=passage or opened,
        largest=limits.RECORD_BYTES,
    )


@router.get("/curate/recordings/{id}/transcript/{upload}")
def preview_transcript(visit: Visiting, id: str, upload: str, encoding: str = "") -> Response:
    """How an uploaded transcript reads, and who its speakers may be."""
    visit.require("member")
    recording, file = recording_view(visit.archive, visit.viewer, id), Upload(visit.archive, visit.viewer, upload)
    facts = {"recording": recording, "upload": file.id, "encoding": encoding, "has_encoding": False}
    try:
        saved = file.read(limits.RECORD_BYTES)
        facts["has_encoding"] = not saved.startswith(ZIP)
        transcript = read_transcript(saved, encoding)
    except Malformed as refusal:
        return visit.page("curating/transcript.html", 200, refusal=refusal.wording, **facts)
    directory = Directory(visit.custode.projector, visit.viewer)
    heard = directory.of(find_recording(visit.archive.log, recording.id).recording.speakers)
    names = {fold(cue.speaker): cue.speaker for cue in transcript.cues if cue.speaker}
    candidates, likely = _who_could_be(names.values(), heard, directory)
    return visit.page(
        "curating/transcript.html",
        200,
        refusal=None,
        transcript=transcript,
        candidates=candidates,
        likely=likely,
        **facts,
    )

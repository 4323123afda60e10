"""Adding recordings, and looking after one and its transcript."""

from collections.abc import Iterable

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.pages.curating.register import Sought
from api.pages.visits import Offset, Visiting, page_router
from archive.recordings.doubts import StoredLabels
from archive.recordings.uploads import Upload
from archive.state.items import find_recording
from domain import limits
from domain.errors import Malformed
from domain.text.names import fold
from domain.values import Id
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.register.item import Items
from projections.register.searching import search
from projections.views.consent_gaps import consent_gaps
from projections.views.game_list import Wanted, list_games
from projections.views.people import Directory, PersonLine
from projections.views.recordings import recording_view

router = page_router()
CUES_A_PAGE = 30


@router.get("/curate/upload")
def choose_owner(visit: Visiting, q: Sought = "") -> Response:
    """A recording belongs to an evening or an entry, so that is chosen first."""
    visit.require("member")
    projector, viewer = visit.custode.projector, visit.viewer
    return visit.page(
        "curating/upload.html",
        q=q,
        evenings=list_games(projector, viewer, Page(6), Wanted(by_date=True)),
        entries=search(projector, viewer, q, {"kind": "entry"}, Page(6), language=visit.language),
    )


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


@router.get("/curate/recordings/{id}")
def curate_recording(visit: Visiting, id: str, offset: Offset = 0, passage: str = "", opened: str = "") -> Response:
    """A `passage` leads to the page that has its cue. `opened` unfolds a cue too, but leaves the paging free."""
    visit.require("member")
    recording = recording_view(visit.archive, visit.viewer, id)
    at = next((index for index, cue in enumerate(recording.cues) if cue.id == passage), 0)
    if at >= CUES_A_PAGE:
        return RedirectResponse(visit.here(passage=None, opened=passage, offset=at - at % CUES_A_PAGE), 303)
    page, stored = Page(CUES_A_PAGE, offset), find_recording(visit.archive.log, recording.id).recording
    directory = Directory(visit.custode.projector, visit.viewer)
    speakers, curates = directory.of(stored.speakers), visit.viewer.may("archivist")
    labels = StoredLabels(visit.archive.gate(visit.viewer), stored) if stored.doubt and curates else None
    return visit.page(
        "curating/recording.html",
        recording=recording,
        speakers=speakers,
        doubted=stored.doubt is not None,
        labels=labels,
        choices=_who_could_be(labels.lines(), speakers, directory) if labels else None,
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
    facts = {"recording": recording, "upload": file.id, "encoding": encoding}
    try:
        transcript = read_transcript(file.read(limits.RECORD_BYTES), encoding)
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

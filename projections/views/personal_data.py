"""All that the archive holds on one person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal

from pydantic import Field

from archive.archive import Archive
from archive.people.commands import StoredPerson, consent_id, find_person, licence_of, whole_history
from archive.publishing.export_log import ExportLine, Share, exports_of
from archive.state.items import find_recording
from archive.storage import vault
from domain import streams
from domain.input_types import Shown
from domain.play import narrator
from domain.play.record_writer import Scribe
from domain.play.views import View
from domain.privacy.consent import Form, Terms
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.privacy.people import ConsentRecorded, FormAttached, PeopleAbsorbed
from domain.privacy.vault_values import DETAIL_KINDS, Kept, Kind
from domain.values import Id, Words, words_in
from projections.engine.projector import Projector
from projections.views.game_list import Heading
from projections.views.narrator_requests import RequestView, own_requests
from projections.views.own_files import Credit, own_credits
from projections.views.own_gate import OwnWords, perhaps_anothers
from projections.views.own_retellings import OwnRetelling, own_retellings
from projections.views.own_stories import OwnStories, OwnStory
from projections.views.portraits import PortraitView, portrait_view
from projections.views.replays import Board


class SignedFormView(View):
    id: Id
    media_type: str
    size: int
    attached_at: str


class ConsentView(View):
    id: str
    source: Literal["given", "merge"]
    terms: Terms
    recorded_at: str
    recorded_by: str
    given_on: date | None = None
    form: Form | None = None
    licence: Shown | None = None
    collected_by: Shown | None = None
    guardian: Shown | None = None
    signed_forms: Sequence[SignedFormView] = ()


class PersonView(View):
    id: Id
    name: str
    also_known_as: list[Id]
    """The ids that were merged into this one."""
    portrait: PortraitView
    consent: Terms | None
    consent_version: str
    """Send it as `seen` with a new consent, which is then refused if this one has changed meanwhile."""
    licence: str | None
    """The terms of reuse that hold now."""
    consents: list[ConsentView]
    """The whole history, the oldest first."""
    exports: list[ExportLine]
    """Those in which they went out, and so whom to tell if they withdraw."""


class TextView(View):
    reference: Words
    kind: Kind
    text: str
    """For a `file`, the SHA-256 of the recording, photograph or document. One with no `recording` is a signed form."""
    game: Id | None
    entry: Id | None
    recording: Id | None
    collection: Id | None
    move: int | None
    speakers: list[str]
    checked: bool
    """False for a machine's words that no person has checked."""


class OwnMove(View):
    move: int
    told: list[str]


class Sitting(View):
    game: Heading
    played_as: str
    moves: list[OwnMove]


class Appearance(View):
    """A collection that holds something of theirs. Its title is somebody else's text."""

    id: Id
    level: Level
    pieces: int


class OnSite(View):
    """What the published site has of one person."""

    made_at: str
    held: list[Share]
    is_outdated: bool
    """Whether some of it has been closed since, and waits for the site to be published again."""


class Dossier(PersonView):
    made_on: date
    games: list[Sitting]
    texts: list[TextView]
    """Their names, and every text of which they are a speaker, retracted ones too."""
    stories: list[OwnStory]
    """As their own page shows them."""
    retellings: list[OwnRetelling]
    requests: list[RequestView]
    credits: list[Credit]
    collections: Sequence[Appearance] = ()
    site: OnSite | None = None
    made_from: set[Words] = Field(exclude=True)
    """The values whose erasure must stop it from leaving."""

    @property
    def earlier(self) -> list[TextView]:
        """The details and pseudonyms that were replaced."""
        now = {self.portrait.pseudonym, *(text for line in self.portrait.details.lines() for text in line.texts)}
        return [each for each in self.texts if each.kind in ("pseudonym", *DETAIL_KINDS) and each.text not in now]


def person_view(archive: Archive, viewer: Viewer, typed: str) -> PersonView:
    viewer.require_to_see("archivist")
    stored, gate = find_person(archive, typed), archive.gate(viewer)
    return PersonView(
        id=stored.person.id,
        name=gate.call(stored.person.id),
        also_known_as=list(stored.person.absorbed),
        portrait=portrait_view(gate, stored.person),
        consent=stored.person.consent,
        consent_version=stored.consent_version,
        licence=licence_of(archive, stored.history, lambda words: kept.value if (kept := gate.read(words)) else None),
        consents=sorted(_consents(archive, stored, gate), key=lambda each: each.recorded_at),
        exports=exports_of(archive, viewer, stored.person.ids),
    )


def _consents(archive: Archive, stored: StoredPerson, gate: Gate) -> Iterator[ConsentView]:
    history, forms = whole_history(archive, stored), defaultdict[tuple[str, int], list[SignedFormView]](list)
    for recorded in history:
        if isinstance(form := recorded.event, FormAttached) and gate.read(form.file):
            forms[streams.person(form.signer), form.consent].append(
                SignedFormView(
                    id=form.form, media_type=form.media_type, size=form.size, attached_at=recorded.stamp.recorded_at
                )
            )
    for recorded in history:
        at, by = recorded.stamp
        match event := recorded.event:
            case PeopleAbsorbed(terms=Terms() as terms):
                yield ConsentView(id=consent_id(recorded), source="merge", terms=terms, recorded_at=at, recorded_by=by)
            case ConsentRecorded():
                yield ConsentView(
                    id=consent_id(recorded),
                    source="given",
                    terms=event.terms,
                    recorded_at=at,
                    recorded_by=by,
                    given_on=event.given_on,
                    form=event.form,
                    licence=gate.optional(event.licence),
                    collected_by=gate.optional(event.collected_by),
                    guardian=gate.optional(event.guardian),
                    signed_forms=forms[recorded.stream, recorded.position],
                )


def dossier(projector: Projector, viewer: Viewer, typed: str, language: str = "en") -> Dossier:
    archive = projector.archive
    person, gate = person_view(archive, viewer, typed), archive.gate(viewer)
    ids = {person.id, *person.also_known_as}
    with projector.reading() as tables:
        games = tables.run(
            """SELECT DISTINCT g.id, g.key FROM #people p JOIN #seats s ON s.person = p.id
            JOIN #games g ON g.id = s.game WHERE p.stands_for = ? ORDER BY g.key""",
            [person.id],
        )
        spoken = vault.spoken_by(tables.session, ids)
    reader, told_by = replace(viewer, language=language), find_person(archive, person.id).person
    theirs = OwnWords(gate, Viewer("archivists", language=language), told_by)
    boards = [Board(archive, archive.plays.visible(game, viewer).play, theirs) for game, _ in games]
    recordings = {streams.id_of(kept.owner) for kept in spoken if streams.kind_of(kept.owner) == "recording"}
    doubtful = {
        words for each in recordings for words in perhaps_anothers(find_recording(archive.log, each).recording, ids)
    }
    credits = own_credits(archive, reader, told_by)
    stories = OwnStories(archive, reader, told_by).all()
    return Dossier(
        **dict(person),
        made_on=gate.today,
        games=[sitting for board in boards for sitting in _sittings(board, ids)],
        texts=text_views(
            archive, gate, [kept for kept in spoken if kept.kind != "clip" and kept.words not in doubtful]
        ),
        stories=stories,
        retellings=own_retellings(projector, theirs, stories),
        requests=own_requests(archive, reader, told_by),
        credits=list(credits.values()),
        made_from={*(kept.words for kept in spoken), *words_in([each.play.evening for each in boards]), *credits},
    )


def _sittings(board: Board, ids: set[Id]) -> Iterator[Sitting]:
    board.lens.fetch_all()
    scribe = Scribe(board.lens)
    for seat, seated in enumerate(board.play.evening.seats):
        if ids.intersection(seated.people):
            moves = [
                OwnMove(move=step.move, told=narrator.tell(step, board.lens))
                for step in board.play.steps[1:]
                if scribe.mover(step) == board.lens.names[seat]
            ]
            yield Sitting(game=board.heading(), played_as=board.lens.names[seat], moves=moves)


def text_views(archive: Archive, gate: Gate, values: Sequence[Kept]) -> list[TextView]:
    """For an archivist's eyes: each text with where it stands and whose it is."""
    gate.viewer.require_to_see("archivist")
    gate.introduce(speaker for kept in values for speaker in kept.speakers)
    games = archive.games_of({kept.owner for kept in values})
    recordings = {streams.id_of(kept.owner) for kept in values if streams.kind_of(kept.owner) == "recording"}
    found = (find_recording(archive.log, each).recording for each in recordings)
    checked = {cue.text: cue.checked for each in found for cue in (*each.replaced_cues, *each.cues)}
    views = [
        TextView(
            reference=kept.words,
            kind=kept.kind,
            text=kept.value,
            game=games.get(kept.owner),
            entry=streams.id_of(kept.owner) if streams.kind_of(kept.owner) == "entry" else None,
            recording=streams.id_of(kept.owner) if streams.kind_of(kept.owner) == "recording" else None,
            collection=streams.id_of(kept.owner) if streams.kind_of(kept.owner) == "collection" else None,
            move=kept.move,
            speakers=[gate.call(speaker) for speaker in kept.speakers],
            checked=checked.get(kept.words, True),
        )
        for kept in values
    ]
    return sorted(
        views,
        key=lambda view: (view.game or "", view.move or 0, view.entry or view.recording or "", view.kind, view.text),
    )

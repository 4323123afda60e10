"""What each kind of erasure takes, as the kinds of stream declare it."""

from collections.abc import Collection

from archive.archive import Archive
from archive.erasure.commands import Doomed, doomed
from archive.erasure.places import left_without_use
from archive.erasure.requests import left_without_story
from archive.people.commands import find_person
from archive.state.any_stream import fold, with_parts
from archive.state.items import find_entry, find_recording
from archive.state.stretches import find_sound
from archive.storage import vault
from domain import streams
from domain.errors import NotFound, Stale
from domain.media.cues import values_of
from domain.media.recordings import Recording, RecordingAttached
from domain.media.stretches import CutConfirmed, within, without
from domain.play import tellings
from domain.play.events import GameOpened
from domain.privacy.erasure import Piece, Stretch
from domain.privacy.levels import OPERATOR
from domain.privacy.vault_values import DETAIL_KINDS, Kept
from domain.stream_kinds import stream_kind
from domain.text.messages import _
from domain.values import Id, Words, words_in

_PORTRAYING = ("pseudonym", *DETAIL_KINDS)


def with_person(archive: Archive, typed: str) -> Doomed:
    """Their names, their consent's notes, all of which they are a speaker, and every version of their entries."""
    stored = find_person(archive, typed, even_erased=True)
    with archive.database.reading() as session:
        spoken = vault.spoken_by(session, stored.person.ids)
    if stored.person.erased and not spoken:
        raise NotFound(_("That person is already erased."))
    owners, texts, stretches = {kept.owner for kept in spoken}, [kept.words for kept in spoken], list[Stretch]()
    for owner in sorted(owners | _pointing_games(archive, stored.person.ids)):
        if rule := stream_kind(owner).with_speaker:
            piece = rule(fold(archive.log, owner).thing, stored.person.ids)
            texts += piece.texts
            stretches += piece.stretches
    further = _taken(archive, owners, Piece(None, texts, (), stretches))
    return further._replace(head=stored.head, person=stored.person)


def _pointing_games(archive: Archive, people: Collection[Id]) -> set[str]:
    """Their games that point to stretches. A telling may be heard in one, and have no words in the vault."""
    attached = archive.log.of_kinds([RecordingAttached], 0, archive.log.end())
    games = {each.stream for each in attached if isinstance(each.event, RecordingAttached) and each.event.stretch_ms}
    return {
        game
        for game, (first, *_later) in archive.log.streams(games, first_and=RecordingAttached).items()
        if isinstance(first.event, GameOpened) and not set(first.event.evening.people).isdisjoint(people)
    }


def with_entry(archive: Archive, typed: str) -> Doomed:
    """Every version, the duplicates that were merged into it, and their recordings and photographs."""
    stream = streams.entry(entry := find_entry(archive.log, typed).entry.id)
    return _doomed(archive, stream, Piece(entry, wholes=[stream]))


def with_collection(archive: Archive, collection: Id) -> Doomed:
    """Its titles and introductions. Its pieces are not its own."""
    stream = streams.collection(collection)
    return _doomed(archive, stream, Piece(collection, wholes=[stream]))


def with_telling(archive: Archive, game: Id, telling: Id) -> Doomed:
    stream = streams.game(game)
    return _doomed(archive, stream, tellings.piece(fold(archive.log, stream).thing, telling))


def with_recording(archive: Archive, typed: str, passage: Id | None = None) -> Doomed:
    """The file and every transcript; or one passage."""
    recording, head = find_recording(archive.log, typed)
    if passage is None:
        return _doomed(archive, head.stream, Piece(recording.id, wholes=[head.stream]))
    # Outdated cues cannot be paired with the current ones for certain, so they all go.
    own = [cue for cue in recording.cues if recording.passage_id(cue) == passage]
    times = [(cue.start_ms, cue.end_ms) for cue in own]
    chapters = [*recording.index.over(times), *recording.index.superseded]
    going = _doomed(archive, head.stream, Piece(passage, [*values_of(own), *recording.superseded, *chapters]))
    return going._replace(stretches=[(head, each) for each in times if _is_unsettled(recording, each)])


def with_stretch(archive: Archive, typed: str, cut: CutConfirmed) -> Doomed:
    """Its passages and chapters, and any clip within it. The sound goes later, when the original is replaced."""
    recording, head = find_sound(archive.log, archive.gate(OPERATOR), typed, cut.stretch_ms)
    if cut.settles and cut.settles not in recording.waiting:
        raise Stale(_("No erased stretch with those times is waiting. Nothing was erased: look at it again."))
    if not cut.settles and not without([cut.stretch_ms], [*recording.stretches.to_cut, *recording.stretches.cut]):
        raise NotFound(_("That is already erased."))
    going = _taken(archive, {head.stream}, Piece(None, stretches=[(recording.id, cut.stretch_ms)]), cut)
    return going._replace(stretches=(), cut=(head, cut))


def with_text(archive: Archive, words: Words) -> Doomed:
    """One text, such as a title or an outdated version. Part of a current entry or a telling takes the rest along,
    and a current cue goes as its passage does."""
    kept = vault.read(archive.database, [words]).get(words)
    if kept is None or kept.kind == "secret":
        raise NotFound(_("The archive holds no such text."))
    kind, thing = stream_kind(kept.owner), fold(archive.log, kept.owner).thing
    for cue in thing.cues if isinstance(thing, Recording) else ():
        if words in (cue.text, cue.timing):
            return with_recording(archive, thing.id, thing.passage_id(cue))
    piece = kind.with_text(thing, kept)
    if kept.kind in _PORTRAYING:
        return _with_copies(archive, kept, piece)
    outdated = vault.read(archive.database, list(kind.replaced(thing)))
    # A wording that came back and was replaced again is kept twice.
    twins = [each.words for each in outdated.values() if each.value == kept.value]
    return _doomed(archive, kept.owner, piece._replace(texts=[*piece.texts, *twins]))


def _with_copies(archive: Archive, kept: Kept, piece: Piece) -> Doomed:
    """A merge copies details and a pseudonym, and leaves the old ones in the stream of whoever was absorbed."""
    person = find_person(archive, kept.speakers[0], even_erased=True).person
    with archive.database.reading() as session:
        noted = [each for each in vault.spoken_by(session, person.ids) if each.kind in _PORTRAYING]
    texts = {each.value for each in noted if each.words in piece.texts}
    copies = [each.words for each in noted if each.value in texts and each.words not in person.portrait]
    owners = set(map(streams.person, person.ids))
    return _taken(archive, owners, piece._replace(texts=[*piece.texts, *copies]))


def _is_unsettled(recording: Recording, stretch: tuple[int, int]) -> bool:
    """An archivist who has confirmed its true times is not asked again."""
    return stretch not in recording.erased_stretches or stretch in recording.waiting


def _doomed(archive: Archive, stream: str, piece: Piece) -> Doomed:
    if not (going := _taken(archive, {stream}, piece)).values:
        raise NotFound(_("That is already erased."))
    return going


def _taken(archive: Archive, owners: Collection[str], piece: Piece, cut: CutConfirmed | None = None) -> Doomed:
    wholes = [each for whole in piece.wholes for each in with_parts(archive.log, whole)]
    heard = [(find_recording(archive.log, recording), stretch) for recording, stretch in piece.stretches]
    words = {*piece.texts, *words_in([recorded.event for each in wholes for recorded in each.history])}
    for (recording, _head), stretch in heard:
        cues = recording.cues_lost_to(cut or CutConfirmed(stretch_ms=stretch, settles=None))
        words.update(values_of(cues), recording.superseded, recording.index.over([stretch]), recording.index.superseded)
        words.update(
            clip.voice for clip in recording.stretches.clips if within([clip.stretch_ms], stretch) == (clip.stretch_ms,)
        )
    owners = {*owners, *(each.stream for each in wholes), *(stored.head.stream for stored, _stretch in heard)}
    # What a stream only borrows stays, such as a spreadsheet's headers, which the other rows need.
    values = [kept for kept in vault.read(archive.database, words).values() if kept.owner in owners]
    values += [*left_without_use(archive, values), *left_without_story(archive, values)]
    stays = [(head, each) for (kept, head), each in heard if kept.file not in words and _is_unsettled(kept, each)]
    return doomed(archive, values, piece.item)._replace(stretches=stays)

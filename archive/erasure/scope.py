"""What each kind of erasure takes, worked out from the streams."""

from collections.abc import Iterable

from archive.archive import Archive
from archive.erasure.commands import Doomed, doomed
from archive.people.commands import find_person
from archive.state.items import duplicates_of, find_entry, find_recording, read_entries
from archive.storage import vault
from domain import streams
from domain.errors import Conflict, NotFound
from domain.media.recordings import RecordingAttached
from domain.play.history import Play
from domain.privacy.vault_values import Kept
from domain.register.entries import Entry
from domain.register.heritage import TellingCorrected, TellingPromoted, Told, item_id
from domain.text.wording import Wording
from domain.values import Id, Words, words_in


def with_person(archive: Archive, typed: str) -> Doomed:
    """Their names, their consent's notes, all of which they are a speaker, and every version of their entries."""
    stored = find_person(archive, typed, even_erased=True)
    with archive.database.reading() as session:
        spoken = vault.spoken_by(session, stored.person.ids)
    if stored.person.erased and not spoken:
        raise NotFound(Wording("Questa persona è già stata cancellata.", "That person is already erased."))
    owners = {streams.id_of(kept.owner) for kept in spoken if streams.kind_of(kept.owner) == "entry"}
    kept_by_them = [
        each.entry
        for each in read_entries(archive.log, owners).values()
        if set(each.entry.keepers) & set(stored.person.ids)
    ]
    words = [*(kept.words for kept in spoken), *(words for entry in kept_by_them for words in _own_texts(entry))]
    heard_in = {streams.id_of(kept.owner) for kept in spoken if streams.kind_of(kept.owner) == "recording"}
    words += [each for recording in heard_in for each in find_recording(archive.log, recording).recording.superseded]
    return Doomed(_values(archive, words), stored.head, person=stored.person)


def with_entry(archive: Archive, typed: str) -> Doomed:
    """Every version, the duplicates that were merged into it, and their recordings and photographs."""
    entry = find_entry(archive.log, typed).entry
    return _doomed(archive, _entry_texts(archive, entry), entry.id)


def with_telling(archive: Archive, game: Id, telling: Id) -> Doomed:
    """Every wording and correction, its own recordings, and the entries that were made of it."""
    stored = archive.plays.find(game)
    assert stored is not None
    moves = _tellings(stored.play).get(telling, {})
    words = [each for texts in moves.values() for each in texts]
    # With them go the names of the elements that these very moves brought in, and what the Generator gave.
    told = words_in([event for move in moves for event in stored.play.steps[move].events if isinstance(event, Told)])
    words += [kept.words for kept in _values(archive, told) if kept.owner == streams.game(game) and kept.move in moves]
    for event in stored.play.curation:
        if isinstance(event, RecordingAttached) and event.move in moves and not event.stretch_ms:
            words += find_recording(archive.log, event.recording).recording.texts
        elif isinstance(event, TellingPromoted) and event.telling == telling:
            words += _entry_texts(archive, find_entry(archive.log, event.entry).entry)
    return _doomed(archive, words, telling)


def with_recording(archive: Archive, typed: str, passage: Id | None = None) -> Doomed:
    """The file and every transcript; or one passage."""
    recording = find_recording(archive.log, typed).recording
    if passage is None:
        return _doomed(archive, recording.texts, recording.id)
    # Outdated cues cannot be paired with the current ones for certain, so they all go.
    own = [cue.text for index, cue in enumerate(recording.cues) if item_id(recording.id, index) == passage]
    return _doomed(archive, [*own, *recording.superseded], passage)


def with_text(archive: Archive, words: Words) -> Doomed:
    """One text, such as a title or an outdated version. Part of a current entry or a telling takes the rest along."""
    kept = vault.read(archive.database, [words]).get(words)
    if kept is None or kept.kind == "secret":
        raise NotFound(Wording("Questo testo non è nell’archivio.", "The archive holds no such text."))
    owner = streams.id_of(kept.owner)
    match streams.kind_of(kept.owner):
        case "person" | streams.WORLDS:
            raise Conflict(
                Wording(
                    "Il nome di una persona si cancella solo insieme a lei, "
                    "e quello di un mondo non si può cancellare.",
                    "A person's name goes only with that person, and a world's name cannot be erased.",
                )
            )
        case "entry" if words in find_entry(archive.log, owner).entry.description.texts():
            return with_entry(archive, owner)
        case "recording" if kept.kind == "file":
            return with_recording(archive, owner)
        case "game" if stored := archive.plays.find(owner):
            current = {told.text for step in stored.play.steps if (told := stored.play.corrected(step).telling)}
            for telling, moves in _tellings(stored.play).items() if words in current else ():
                if any(words in texts for texts in moves.values()):
                    return with_telling(archive, owner, telling)
        case streams.ALIASES:
            groups = (words_in(each.event) for each in archive.log.stream(streams.ALIASES))
            return _doomed(archive, next(group for group in groups if words in group), None)
    return doomed(archive, [kept])


def _tellings(play: Play) -> dict[Id, dict[int, list[Words]]]:
    """For each telling, the texts of each of its moves."""
    by_move: dict[int, list[Words]] = {}
    tellings: dict[Id, dict[int, list[Words]]] = {}
    for step in play.steps:
        if told := step.telling:
            by_move[step.move] = [told.text] if told.text else []
            tellings.setdefault(told.id(play.evening.id, step.move), {})[step.move] = by_move[step.move]
    for event in play.curation:
        if isinstance(event, TellingCorrected):
            by_move[event.move].append(event.text)
    return tellings


def _own_texts(entry: Entry) -> list[Words]:
    """A spreadsheet's headers are its import's, and stay for the other rows."""
    headers = [each.name for version in entry.versions for each in version.extra]
    shared = {each.name for each in entry.versions[0].extra} if entry.batch else set()
    return [*entry.texts, *(name for name in headers if name not in shared)]


def _entry_texts(archive: Archive, entry: Entry) -> list[Words]:
    entries = [entry, *duplicates_of(archive.log, entry)]
    recordings = (find_recording(archive.log, each.recording).recording for one in entries for each in one.attached)
    return [
        *(words for one in entries for words in _own_texts(one)),
        *(words for each in recordings for words in each.texts),
    ]


def _values(archive: Archive, words: Iterable[Words]) -> list[Kept]:
    return list(vault.read(archive.database, set(words)).values())


def _doomed(archive: Archive, words: Iterable[Words], item: Id | None) -> Doomed:
    if not (values := _values(archive, words)):
        raise NotFound(Wording("È già stato cancellato.", "That is already erased."))
    return doomed(archive, values, item)

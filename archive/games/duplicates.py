"""Finds the stored game that a record repeats, through the stream of all games with its outline."""

from collections.abc import Iterator
from dataclasses import replace

from archive.archive import Archive
from archive.state.items import with_corrected_entries
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.errors import Refusal
from domain.games import play_after
from domain.play.dry_run import rehearse
from domain.play.duplicates import assume_erased_names, begins_with, labels, labels_fit, outline
from domain.play.events import CORRECTIONS, OutlineSeen
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.opening import Seating
from domain.play.record_writer import Record, Scribe
from domain.privacy.levels import OPERATOR, Viewer
from domain.values import words_in


def find_twin(archive: Archive, record: Record, viewer: Viewer) -> tuple[Play | None, Head]:
    """The game that the viewer may see and that has this content, and the end of the outline's stream."""
    stream = streams.outline(outline(record.set_up, record.moves))
    recorded = archive.log.stream(stream)
    candidates = [each.event for each in recorded if isinstance(each.event, OutlineSeen)]
    gate = archive.gate(viewer)
    gate.fetch(words_in(candidates))
    for candidate in candidates:
        if labels_fit(candidate.labels, record.set_up, gate):
            stored = archive.plays.find(candidate.game)
            versions = _versions(archive, stored.play) if stored and viewer.sees(stored.play.level) else ()
            if stored and any(_repeats(archive, record, each, viewer) for each in versions):
                return stored.play, recorded[-1].head
    return None, recorded[-1].head if recorded else Head(stream)


def _versions(archive: Archive, play: Play) -> Iterator[Play]:
    """The game as it is, with and without its corrected words, and as it was before each other correction: neither its
    record nor the file that brought it must bring it again."""
    yield play
    shown = with_corrected_entries(archive.log, play)
    if (steps := tuple(map(shown.corrected, play.steps))) != play.steps:
        yield replace(play, steps=steps)
    if any(isinstance(each, CORRECTIONS) for each in play.curation):
        history = archive.log.stream(streams.game(play.evening.id))
        yield from (play_after(None, history[:place]) for place, each in enumerate(history) if each.is_of(CORRECTIONS))


def _repeats(archive: Archive, record: Record, stored: Play, viewer: Viewer) -> bool:
    # What the viewer may not read matches anything, or the answer would confirm a guess at it.
    deposit, lens = archive.deposit(OPERATOR), Lens(stored, archive.gate(viewer))
    lens.fetch_all()
    deposit.gate.forget(words for words in words_in([step.events for step in stored.steps]) if lens.read(words) is None)
    inherits = stored.evening.inherits
    set_up = record.set_up.model_copy(update={"id": stored.evening.id})
    if inherits and inherits.founds and getattr(set_up, "world_before", None):
        inherits = None
    if inherits:
        assume_erased_names(stored, record, deposit.gate)
    try:
        opened = Seating(deposit, archive.new_id).open(record.game, set_up, stored.level, inherits)
        return begins_with(stored, rehearse(opened, record.moves, deposit), deposit.gate)
    except Refusal:
        return False


def note_outline(commit: Commit, head: Head, play: Play) -> None:
    commit.add(head, [OutlineSeen(game=play.evening.id, labels=labels(play.evening))])


def note_corrected(archive: Archive, commit: Commit, play: Play) -> None:
    """From this commit on, the game is also known by its corrected content. A bare set-up is nothing to know it by."""
    if play.move:
        note_outline(commit, outline_head(archive, play, commit), play)


def outline_head(archive: Archive, play: Play, commit: Commit) -> Head:
    """The end of the outline's stream for a game that was played move by move, and ends with this commit."""
    gate = archive.gate(OPERATOR)
    for kept in commit.values:
        gate.hold(kept)
    record = Scribe(Lens(play, gate)).record()
    return archive.log.head(streams.outline(outline(record.set_up, record.moves)))

"""What belongs to a game, and to each of its tellings."""

from collections.abc import Collection, Iterator

from domain import streams
from domain.media.recordings import RecordingAttached
from domain.play.history import Play
from domain.privacy.erasure import Piece, Stretch
from domain.privacy.levels import RANK, Level, LevelSet
from domain.register.heritage import TellingCorrected, TellingPromoted, Told
from domain.values import Id, Words, words_in


def moves_of(play: Play, telling: Id) -> list[int]:
    """One for each of its wordings."""
    return [
        step.move for step in play.steps if (told := step.telling) and told.id(play.evening.id, step.move) == telling
    ]


def speakers_of(play: Play, telling: Id) -> tuple[Id, ...]:
    seats = (seat for move in moves_of(play, telling) if (told := play.steps[move].telling) for seat in told.seats)
    return tuple(dict.fromkeys(person for seat in seats for person in play.evening.seats[seat].people))


def pointed(play: Play) -> dict[tuple[Id, int], tuple[int, int]]:
    """Where its tellings are heard, by recording and move. A later stretch for the same two replaces the earlier."""
    attached = (each for each in play.curation if isinstance(each, RecordingAttached))
    return {(each.recording, each.move): each.stretch_ms for each in attached if each.move and each.stretch_ms}


def stretches_of(play: Play, moves: Collection[int]) -> list[Stretch]:
    return [(recording, stretch) for (recording, move), stretch in pointed(play).items() if move in moves]


def closed_to(play: Play, move: int) -> Level:
    """How far the stretches of a move's telling may go in recordings, which have levels of their own.

    A game holds them back once somebody has closed it, and not merely because nobody has opened it yet.
    """
    if not play.stands(move):
        return "archivists"
    earlier = [play.evening.level, *(each.level for each in play.curation if isinstance(each, LevelSet))]
    was_closed = play.level == "archivists" or any(RANK[each] < RANK[play.level] for each in earlier)
    return play.level if was_closed else "public"


def stretches_told_by(play: Play, people: Collection[Id]) -> Piece:
    pointed = (play.steps[each.move] for each in play.curation if isinstance(each, RecordingAttached) and each.move)
    tellings = dict.fromkeys(told.id(play.evening.id, step.move) for step in pointed if (told := step.telling))
    theirs = (each for each in tellings if not set(speakers_of(play, each)).isdisjoint(people))
    return Piece(None, stretches=stretches_of(play, [move for each in theirs for move in moves_of(play, each)]))


def parts_of(play: Play) -> Iterator[str]:
    """The streams of the game's entries and recordings. One in which a telling is only a stretch is not its own."""
    yield from (streams.entry(registered.entry) for _, registered in play.entries)
    yield from (streams.entry(each.entry) for each in play.curation if isinstance(each, TellingPromoted))
    yield from _recordings(play, [None, *range(play.move + 1)])


def piece(play: Play, telling: Id) -> Piece:
    """Every wording and correction, its own recordings, and the entries that were made of it."""
    moves, met, texts = set(moves_of(play, telling)), set[Words](), list[Words]()
    for step in play.steps:
        if step.move in moves:
            # With them go the names of the elements that these very moves brought in, and what the Generator gave.
            texts += [each for each in words_in([e for e in step.events if isinstance(e, Told)]) if each not in met]
        else:
            met.update(words_in(step.events))
    texts += [each.text for each in play.curation if isinstance(each, TellingCorrected) and each.move in moves]
    texts += [words for move, words in play.taken_out if move in moves]
    entries = [each.entry for each in play.curation if isinstance(each, TellingPromoted) and each.telling == telling]
    return Piece(telling, texts, [*_recordings(play, moves), *map(streams.entry, entries)], stretches_of(play, moves))


def piece_with(play: Play, words: Words) -> Piece | None:
    """Of the telling that now has these words in one of its wordings."""
    for step in play.steps:
        if (told := play.corrected(step).telling) and told.text == words:
            return piece(play, told.id(play.evening.id, step.move))
    return None


def _recordings(play: Play, moves: Collection[int | None]) -> list[str]:
    attached = (each for each in play.curation if isinstance(each, RecordingAttached))
    return [streams.recording(each.recording) for each in attached if each.move in moves and not each.stretch_ms]

"""The commands that work on a telling after its game: wording it, and making an entry of it."""

from typing import NamedTuple

from archive.archive import Archive, retried
from archive.people.commands import refuse_erased
from archive.register.copies import correct_copies
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Conflict, NotFound
from domain.input_types import Shown
from domain.play.history import Play
from domain.privacy.closing import Closures, closed_level
from domain.privacy.levels import Viewer
from domain.register.heritage import (
    EntryFields,
    HeritageRegistered,
    Telling,
    TellingCorrected,
    TellingPromoted,
    describe,
)
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import WITHHELD, Id


class Spoken(NamedTuple):
    telling: Telling
    id: Id
    speakers: tuple[Id, ...]


class Reworded(NamedTuple):
    id: Id
    warnings: list[Wording]


def told_in(play: Play, move: int) -> Spoken:
    """What a move told, as it now reads. Its speakers include those of the wordings before it."""
    telling = play.corrected(play.steps[move]).telling if 0 <= move <= play.move else None
    if telling is None:
        raise NotFound(_("Move {move} of this game is no trial, story or sentence.", move=move))
    identifier = telling.id(play.evening.id, move)
    seats = telling.seats if telling.rewords is None else play.rewordings[move].authors
    speakers = tuple(dict.fromkeys(person for seat in seats for person in play.evening.seats[seat].people))
    return Spoken(telling, identifier, speakers)


def closures_of(play: Play, telling: Id) -> Closures:
    return tuple(each for each in play.closures if each.story == telling)


@retried
def reword(archive: Archive, viewer: Viewer, game: str, move: int, text: Shown) -> Reworded:
    """Add or correct the words of a move. Replays, records, the Register and its copies then give these."""
    viewer.require("archivist")
    deposit, (play, head) = archive.deposit(viewer), archive.plays.visible(game, viewer)
    spoken, gate = told_in(play, move), deposit.gate
    if spoken.telling.text in (None, WITHHELD):
        refuse_erased(gate, spoken.speakers)
    elif gate.unjudged(spoken.telling.text) is None:
        raise Conflict(_("This telling was erased, so its words cannot be put back."))
    words = deposit.keep(text, "words", head.stream, move, spoken.speakers, closed_level(closures_of(play, spoken.id)))
    commit = archive.commit(viewer, deposit)
    left = correct_copies(archive.log, commit, deposit, play, move, text) if isinstance(text, str) else []
    warnings = viewer.heed(left)
    commit.add(head, [TellingCorrected(move=move, text=words)])
    archive.log.store(commit)
    return Reworded(spoken.id, warnings)


@retried
def promote(archive: Archive, viewer: Viewer, game: str, move: int, title: Shown) -> Id:
    """A new entry with the telling's words, speakers, nature and level."""
    viewer.require("archivist")
    deposit, (play, head) = archive.deposit(viewer), archive.plays.visible(game, viewer)
    spoken, entry = told_in(play, move), archive.new_id()
    said = deposit.gate.read(spoken.telling.text) if spoken.telling.text else None
    if said is None:
        raise Conflict(_("Move {move} of this game has no words on record.", move=move))
    if not play.stands(move):
        raise Conflict(_("Move {move} of this game is retracted. Reinstate it first.", move=move))
    refuse_erased(deposit.gate, spoken.speakers)
    if closures_of(play, spoken.id):
        raise Conflict(_("Its narrator has closed this telling, so no entry can be made of it."))
    fields = EntryFields(title=title, text=said.value, nature=spoken.telling.nature)
    description = describe(
        fields, lambda text: deposit.keep(text, "words", streams.entry(entry), None, spoken.speakers)
    )
    registered = HeritageRegistered(
        entry=entry, description=description, keepers=spoken.speakers, level=play.level, source=spoken.id
    )
    commit = archive.commit(viewer, deposit)
    commit.add(Head(streams.entry(entry)), [registered])
    commit.add(head, [TellingPromoted(telling=spoken.id, entry=entry)])
    archive.log.store(commit)
    return entry

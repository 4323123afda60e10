"""Corrects what was thrown or drawn for a game's moves: dice, cards, tiles and the Generator's words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from archive.archive import Archive, retried
from archive.games.corrections import require_to_correct
from archive.games.duplicates import note_corrected
from archive.people.commands import refuse_erased
from archive.register.tellings import closures_of, told_in
from domain import streams
from domain.errors import Conflict, Forbidden, NotFound
from domain.events import Event
from domain.input_types import Shown
from domain.play.clerk import Deposit
from domain.play.events import DrawCorrected
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.moves import Move
from domain.play.narrator import show
from domain.play.record_writer import Scribe
from domain.play.restating import restate
from domain.privacy.closing import closed_level
from domain.privacy.levels import OPERATOR, Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Words, words_in

Amendment = Callable[[Move], Move]
"""Given a move as it now reads, it gives that move with other chance."""

STILL_SECRET = _(
    "This game still holds a secret card or tile. Undo the move at the table, or correct it once the secret is out."
)


@retried
def correct_draws(archive: Archive, viewer: Viewer, game: str, amendments: Mapping[int, Amendment]) -> list[Wording]:
    """All of them or none. What was told stays with its move, and the Generator's replaced words are for archivists."""
    viewer.require("member")
    # The moves are judged with all their words, but under the pseudonyms by which this viewer knows the players.
    judge = replace(OPERATOR, language=viewer.language, readable_names=viewer.readable_names)
    deposit, (play, head) = archive.deposit(judge), archive.plays.visible(game, viewer)
    require_to_correct(archive, viewer, play)
    lens = Lens(play, archive.gate(viewer))
    # A refusal would tell who holds what.
    if lens.secrets and not viewer.operator:
        raise Conflict(STILL_SECRET)
    if unknown := [number for number in amendments if not 1 <= number <= play.move]:
        raise NotFound(_("This game has no move {at}: its moves run from 1 to {last}.", at=unknown[0], last=play.move))
    for number in amendments:
        _require_to_read(lens, number)
    moves = Scribe(Lens(play, deposit.gate)).record().moves
    given = {number: amend(moves[number - 1]) for number, amend in amendments.items()}
    changed = {number: move for number, move in given.items() if move.model_dump() != moves[number - 1].model_dump()}
    worded = {
        number: texts for number, move in changed.items() if (texts := getattr(move, "generated", None)) is not None
    }
    thrown = {number: move for number, move in changed.items() if number not in worded}

    events = restate(play, moves, thrown, deposit) if thrown else []
    after = play.curated(events)
    doubts = [_("This correction changes how the game stands after its last move.")] * _differ(play, after, deposit)
    events += (drawn := [_redrawn(after, number, texts, deposit) for number, texts in worded.items()])
    if not events:
        return []
    after, warnings = after.curated(drawn), viewer.heed(doubts)
    commit = archive.commit(viewer, deposit)
    commit.add(head, events)
    replaced = [words for _move, words in after.taken_out[len(play.taken_out) :] if deposit.gate.unjudged(words)]
    commit.close(head, replaced, "archivists")
    note_corrected(archive, commit, after)
    archive.log.store(commit)
    return warnings


def _require_to_read(lens: Lens, move: int) -> None:
    """Before any comparing: that nothing would change must not confirm a guess at closed words."""
    told = lens.play.steps[move].telling
    if told and any(lens.gate.unjudged(words) and not lens.read(words) for words in told.drawn):
        raise Forbidden(_("The words of move {move} are closed to you, so an archivist must correct them.", move=move))


def _differ(one: Play, other: Play, deposit: Deposit) -> bool:
    return show(one.steps[-1], Lens(one, deposit.gate)) != show(other.steps[-1], Lens(other, deposit.gate))


def _redrawn(play: Play, move: int, texts: Sequence[Shown], deposit: Deposit) -> Event:
    spoken, gate = told_in(play, move), deposit.gate
    told = spoken.telling
    held = [kept for words in told.drawn if (kept := gate.unjudged(words))]
    staying: dict[Shown, Words] = {kept.value: kept.words for kept in held}
    if any(isinstance(text, str) and text not in staying for text in texts):
        refuse_erased(gate, spoken.speakers)
        said = words_in(told.text) or words_in(told.drawn)
        if said and not any(map(gate.unjudged, said)):
            raise Conflict(_("This telling was erased, so its words cannot be put back."))
    owner, level = streams.game(play.evening.id), closed_level(closures_of(play, spoken.id))
    drawn = (staying.get(text) or deposit.keep(text, "words", owner, move, spoken.speakers, level) for text in texts)
    return DrawCorrected(move=move, prompt=told.prompt, nature=told.nature, drawn=tuple(drawn))

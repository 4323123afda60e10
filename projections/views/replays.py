"""The board after any move. It is the fold of the game's own stream, so it needs no tables."""

from collections.abc import Collection, Iterator

from pydantic import SerializeAsAny

from archive.archive import Archive
from archive.state.items import find_recording, with_corrected_entries
from domain import limits, streams
from domain.errors import NotFound, TooLarge
from domain.media.recordings import RecordingAttached
from domain.play import narrator
from domain.play.history import Play, Step
from domain.play.lens import Lens
from domain.play.record_writer import Record, Scribe
from domain.play.views import StateView, View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.wording import Card, Language
from domain.values import Id, words_in
from projections.views.citations import Citation, Source, cite, game_source
from projections.views.game_list import Heading, heading
from projections.views.recordings import Attachment, attachments


class StepView(View):
    move: int
    state: SerializeAsAny[StateView]
    at: str | None
    told: list[str]
    """What happened in this move, in sentences."""
    retracted: bool
    adjusted: bool
    """Whether the table departed from the rules here."""


class Replay(View):
    id: Id
    heading: Heading
    recordings: list[Attachment]
    steps: list[StepView]


class Board:
    """One game, for one viewer who may see it."""

    def __init__(self, archive: Archive, play: Play, viewer: Viewer | Gate) -> None:
        self.play = play = with_corrected_entries(archive.log, play)
        self._archive = archive
        self.lens = Lens(play, viewer if isinstance(viewer, Gate) else archive.gate(viewer))

    @classmethod
    def open(cls, archive: Archive, game: str, viewer: Viewer) -> "Board":
        stored, gate = archive.table(game, viewer)
        return cls(archive, stored.play, gate)

    def heading(self) -> Heading:
        play = self.play
        status = play.state.status
        return heading(
            play.evening, self.lens.gate, game=play.game.key, level=play.level, status=status, moves=play.move
        )

    def citation(self, base_url: str | None) -> Citation:
        def source_in(language: Language) -> Source:
            return game_source(Board(self._archive, self.play, self.lens.gate.speaking(language)).heading())

        return cite(self._archive, base_url, source_in, lambda: self.play.level == "public")

    def state(self, at: int | None = None) -> StateView:
        return narrator.show(self.step(at), self.lens)

    def recordings(self, moves: Collection[int] | None = None) -> list[Attachment]:
        """The evening's own, its tellings', and those of the entries that its moves registered; or only some moves'."""
        attached = (each for each in self.play.curation if isinstance(each, RecordingAttached))
        wanted = [each for each in attached if moves is None or each.move in moves]
        return [*attachments(self._archive, self.lens.gate, wanted), *self._of_entries(moves)]

    def _of_entries(self, moves: Collection[int] | None) -> Iterator[Attachment]:
        log, gate = self._archive.log, self.lens.gate
        entries = {each.entry: move for move, each in self.play.entries if moves is None or move in moves}
        found = log.streams([streams.entry(each) for each in entries], first_and=RecordingAttached)
        for entry, move in entries.items():
            events = (each.event for each in found.get(streams.entry(entry), ()))
            attached = [each.but(move=move) for each in events if isinstance(each, RecordingAttached)]
            if attached and gate.finds_entry(entry):
                still = [each for each in attached if find_recording(log, each.recording).recording.entry == entry]
                yield from (each for each in attachments(self._archive, gate, still) if each.seconds is not None)

    def steps(self, at: int | None = None) -> Iterator[StepView]:
        """Every step from the set-up on, or step `at` alone."""
        if at is None:
            self.lens.fetch_all()
        return (
            StepView(
                move=step.move,
                state=narrator.show(step, self.lens),
                at=step.at,
                told=narrator.tell(step, self.lens),
                retracted=not self.play.counts(step.move),
                adjusted=narrator.departs_from_rules(step),
            )
            for step in (self.play.steps if at is None else [self.step(at)])
        )

    def replay(self, at: int | None = None) -> Iterator[str]:
        """A `Replay` as JSON, in pieces: each state repeats the open texts, so a long game's can be very large."""
        steps = self.steps(at)
        empty = Replay(id=self.play.evening.id, heading=self.heading(), recordings=self.recordings(), steps=[])

        def pieces() -> Iterator[str]:
            piece = empty.model_dump_json().removesuffix("]}")
            for number, step in enumerate(steps):
                piece += "," * bool(number) + step.model_dump_json()
                if len(piece) > 200_000:
                    yield piece
                    piece = ""
            yield piece + "]}"

        return pieces()

    def visitors_replay(self) -> bytes:
        """The whole replay, unless it is far larger than any evening's."""
        made = bytearray()
        for piece in self.replay():
            made += piece.encode()
            if len(made) > limits.VISITORS_REPLAY_BYTES:
                why = _(
                    "This replay is over {most} MB. Send a token, ask for one move with `at`, or take the record.",
                    most=limits.VISITORS_REPLAY_BYTES // 1_000_000,
                )
                raise TooLarge(why)
        return bytes(made)

    def own_cards(self) -> list[tuple[int, Card]]:
        """The secret cards that the viewer's seat holds now, each with its number."""
        game, held = self.play.game, self.lens.gate.viewer.seat
        if game.secret_deck is None or held is None:
            return []
        own = (words for words in words_in(self.play.state) if self.lens.secrets.get(words) == held[1])
        numbers = [int(kept.value) for words in own if (kept := self.lens.read(words))]
        return [(number, game.decks[game.secret_deck][number - 1]) for number in numbers]

    def record(self) -> Record:
        return Scribe(self.lens).record()

    def step(self, at: int | None) -> Step:
        if at is not None and not 0 <= at <= self.play.move:
            raise NotFound(_("This game has no move {at}: its moves run from 0 to {last}.", at=at, last=self.play.move))
        return self.play.steps[-1 if at is None else at]

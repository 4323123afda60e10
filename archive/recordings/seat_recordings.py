"""What a player's own phone records. It is all that a seat's link may add to the media folder."""

from hashlib import file_digest
from pathlib import Path
from uuid import UUID, uuid5

from archive.archive import Archive
from archive.recordings.commands import Recordings, Target
from archive.storage.media_probe import probe
from domain import limits, streams
from domain.errors import Conflict, Forbidden, Malformed, TooLarge, Unauthenticated
from domain.media.recordings import RecordingAdded
from domain.privacy.levels import PUBLIC, Viewer
from domain.text.messages import _
from domain.values import Id


def check_size(size: int) -> None:
    if size > limits.SEAT_RECORDING_BYTES:
        raise TooLarge(_("A recording from a seat has at most {most} MB.", most=limits.SEAT_RECORDING_BYTES // 10**6))


class SeatRecording:
    """For one of the seat's own moves. It refuses any other before a byte is read."""

    def __init__(self, archive: Archive, viewer: Viewer, game: str, move: int) -> None:
        if viewer.seat is None:
            refusal = Unauthenticated if viewer == PUBLIC else Forbidden
            raise refusal(_("This is for a seat's link. With an account, make an upload."))
        if not viewer.sits_in(game):
            raise Forbidden(_("A seat records only what its own player has told."))
        play, seat = archive.plays.visible(game, viewer.at_table(game)).play, viewer.seat[1]
        if not 0 <= move <= play.move or play.steps[move].teller != seat:
            raise Forbidden(_("A seat records only what its own player has told."))
        registered = play.steps[move].registration
        self._archive = archive
        self._target = Target(entry=registered.entry) if registered else Target(game, move)
        # It has a member's hand for this one command, which chooses neither speakers nor a level.
        self._hand = Viewer("members", account=viewer.recorder, language=viewer.language)
        # Its recordings can have only these ids, so the bound holds however many requests come at once.
        self._ids = [str(uuid5(UUID(game), f"seat {seat} recording {n}")) for n in range(limits.SEAT_RECORDINGS)]

    def keep(self, source: Path) -> Id:
        """The same file for the same move adds nothing more."""
        check_size(source.stat().st_size)
        if probe(source).duration_ms is None:
            raise Malformed(_("A seat can send only sound or video."))
        with source.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        while True:
            taken = self._taken()
            if same := self._same(taken, digest):
                return same
            free = next((each for each in self._ids if each not in taken), None)
            if free is None:
                raise Conflict(
                    _(
                        "A seat can add {most} recordings to a game. Ask whoever is at the laptop to record.",
                        most=limits.SEAT_RECORDINGS,
                    )
                )
            try:
                Recordings(self._archive, self._hand).add(source, self._target, identifier=free)
            except Conflict:
                # Unless another request has taken that id meanwhile.
                if free not in self._taken():
                    raise

    def _taken(self) -> dict[Id, RecordingAdded]:
        found = self._archive.log.streams([streams.recording(each) for each in self._ids], first_and=RecordingAdded)
        firsts = {streams.id_of(stream): history[0].event for stream, history in found.items()}
        return {each: added for each, added in firsts.items() if isinstance(added, RecordingAdded)}

    def _same(self, taken: dict[Id, RecordingAdded], digest: str) -> Id | None:
        gate = self._archive.gate(self._hand)
        here = (each for each, added in taken.items() if Target(added.game, added.move, added.entry) == self._target)
        return next((each for each in here if (kept := gate.unjudged(taken[each].file)) and kept.value == digest), None)

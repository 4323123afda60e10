"""The games that Custode knows: the one place that names them."""

from collections.abc import Sequence
from itertools import groupby

from domain.events import Event, Logged
from domain.mandarin.game import MANDARIN
from domain.ocanto.game import OCANTO
from domain.play.events import GameOpened, MovesRestated
from domain.play.game import AnyGame
from domain.play.history import Made, Play
from domain.quella_volta.game import QUELLA_VOLTA

_ALL: tuple[AnyGame, ...] = (OCANTO, QUELLA_VOLTA, MANDARIN)
GAMES = {game.key: game for game in _ALL}


def play_after(play: Play | None, recorded: Sequence[Logged]) -> Play:
    """Folds the next events of a game's stream, or with no `play` all from its first."""
    moves: list[Made] = []
    curation: list[Event] = []
    for move, group in groupby(recorded, key=lambda each: each.move):
        together = list(group)
        events = tuple(each.event for each in together)
        if move is None:
            curation.extend(events)
            # The moves after it were judged by the game as it is restated.
            if play and any(isinstance(each, MovesRestated) for each in events):
                play, moves, curation = play.after(moves).curated(curation), [], []
        elif isinstance(opened := events[0], GameOpened):
            play = Play.begin(GAMES[opened.game], events)
        else:
            moves.append(Made(events, together[0].at))
    assert play is not None
    return play.after(moves).curated(curation)

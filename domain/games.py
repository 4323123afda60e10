"""The games that Custode knows: the one place that names them."""

from domain.mandarin.game import MANDARIN
from domain.ocanto.game import OCANTO
from domain.play.game import AnyGame
from domain.quella_volta.game import QUELLA_VOLTA

_ALL: tuple[AnyGame, ...] = (OCANTO, QUELLA_VOLTA, MANDARIN)
GAMES = {game.key: game for game in _ALL}

"""The games that Custode knows: the one place that names them."""

from domain.ocanto.game import OCANTO
from domain.play.game import AnyGame

GAMES: dict[str, AnyGame] = {game.key: game for game in (OCANTO,)}

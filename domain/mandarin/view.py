"""A Mandarin table as a viewer sees it."""

from typing import Literal

from domain.mandarin.board import ANIMALS, Animal, Tile
from domain.mandarin.rules import controller
from domain.mandarin.state import Market
from domain.mandarin.terms import HIDDEN
from domain.play.lens import Lens
from domain.play.views import PlayerView, Standing, StateView
from domain.values import VAULT, Words


class MandarinPlayer(PlayerView):
    sign: Animal
    square: int
    yuan: int
    tiles: list[str]


class MandarinState(StateView):
    game: Literal["mandarin"] = "mandarin"
    players: list[MandarinPlayer]
    drawn: list[str]
    """A tile that the archive drew face down is `hidden` for as long as it is secret."""
    pagoda: int
    controls: dict[Animal, str]
    """Each controlled wedge, and who takes its toll."""
    overtaken: list[str]
    """The players from whom a tile can still be taken."""


def tile_seen(tile: Tile | Words, lens: Lens) -> str:
    if not tile.startswith(VAULT):
        return tile
    kept = lens.read(tile)
    return kept.value if kept else HIDDEN


def show(market: Market, standing: Standing, lens: Lens) -> MandarinState:
    overtaken = market.within_reach if market.status == "playing" else ()
    return MandarinState(
        **standing,
        players=[
            MandarinPlayer(name=name, sign=each.sign, square=each.square, yuan=each.yuan, tiles=list(each.tiles))
            for name, each in zip(lens.names, market.traders, strict=True)
        ],
        drawn=[tile_seen(tile, lens) for tile in market.drawn],
        pagoda=market.pagoda,
        controls={each: lens.names[seat] for each in ANIMALS if (seat := controller(market, each)) is not None},
        overtaken=[lens.names[seat] for seat in overtaken],
    )

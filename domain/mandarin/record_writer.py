"""Mandarin's events as the moves of a record."""

from collections.abc import Sequence

from domain.mandarin import events as happened
from domain.mandarin import moves
from domain.mandarin.events import MandarinEvent, MandarinOpened
from domain.mandarin.view import tile_seen
from domain.play.lens import Lens


def write_set_up(opened: MandarinOpened, players: Sequence[dict[str, object]]) -> dict[str, object]:
    return {"players": [player | {"sign": sign} for player, sign in zip(players, opened.signs, strict=True)]}


def write(event: MandarinEvent, lens: Lens) -> moves.MandarinMove | None:
    names = lens.names
    match event:
        case happened.DieRolled():
            return moves.MandarinRoll(move="roll", player=names[event.seat], dice=list(event.dice))
        case happened.TileTaken():
            fields = {"move": "take", "player": names[event.seat], "from": names[event.victim], "tile": event.tile}
            return moves.Take.model_validate(fields)
        case happened.PlayerStayed():
            return moves.Stay(move="stay", player=names[event.seat])
        case happened.TileDrawn():
            return moves.Draw(move="draw", player=names[event.seat], tile=tile_seen(event.tile, lens), face=event.face)
        case happened.TilesKept():
            return moves.Keep(move="keep", player=names[event.seat])
        case happened.LotAuctioned():
            return moves.Auction(
                move="auction", buyer=None if event.buyer is None else names[event.buyer], price=event.price
            )
        case happened.TileSold():
            return moves.Sell(move="sell", player=names[event.seat], tile=event.tile)
        case happened.TraderAdjusted():
            tiles = None if event.tiles is None else list(event.tiles)
            values = moves.TraderValues(square=event.square, yuan=event.yuan, tiles=tiles)
            return moves.MandarinAdjust(
                move="adjust", player=names[event.seat], reason=lens.text(event.reason), set=values
            )
    return None

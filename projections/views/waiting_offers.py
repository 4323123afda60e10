"""The tellings that have no words yet, and whose recordings offer some for an archivist to accept."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.privacy.levels import Viewer
from domain.values import VAULT
from projections.engine.projector import Projector
from projections.indexes.games import is_retracted
from projections.views.drafts import offer_for
from projections.views.game_list import Heading
from projections.views.replays import Board

# An erased telling has no anchor either, but its description still refers to the words that it had.
_LIKELY = f"""SELECT DISTINCT t.key, t.game, t.move FROM #attachments a
    JOIN #items t ON t.game = a.owner AND t.move = a.move AND t.kind = 'telling'
    JOIN #descriptions d ON d.item = t.key
    LEFT JOIN #pointed p ON p.recording = a.recording AND p.game = t.game AND p.move = t.move
    WHERE t.anchor IS NULL AND d.description NOT LIKE ? AND (t.reinstated = 1 OR NOT {is_retracted("t")})
        AND EXISTS (SELECT 1 FROM #items c WHERE c.recording = a.recording AND c.anchor IS NOT NULL
            AND c.kind = 'passage' AND (p.end_ms IS NULL OR c.start_ms < p.end_ms))
    ORDER BY t.key"""


class WaitingOffer(NamedTuple):
    heading: Heading
    move: int
    text: str


def waiting_offers(projector: Projector, viewer: Viewer) -> Iterator[WaitingOffer]:
    """The oldest first. Each reads its recordings, so take no more than will be shown."""
    viewer.require_to_see("archivist")
    with projector.reading() as tables:
        likely = tables.run(_LIKELY, [f"%{VAULT}%"])
    for _key, game, move in likely:
        offer = offer_for(projector.archive, viewer, game, move)
        if offer.text and not any(each.draft.state in ("waiting", "running") for each in offer.recordings):
            yield WaitingOffer(Board.open(projector.archive, game, viewer).heading(), move, offer.text)

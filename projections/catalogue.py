"""All the projections that keep tables, in the order in which each batch reaches them."""

from projections.alias_index import AliasIndex
from projections.attachment_index import AttachmentIndex
from projections.game_index import GameIndex
from projections.offer_index import OfferIndex
from projections.people_index import PeopleIndex
from projections.register_index import RegisterIndex
from projections.tables import Projection
from projections.world_index import WorldIndex

PROJECTIONS: tuple[Projection, ...] = (
    GameIndex(),
    PeopleIndex(),
    AttachmentIndex(),
    RegisterIndex(),
    AliasIndex(),
    WorldIndex(),
    OfferIndex(),
)

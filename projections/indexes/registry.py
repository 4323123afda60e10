"""All the projections that keep tables, in the order in which each batch reaches them."""

from projections.engine.tables import Projection
from projections.indexes.aliases import AliasIndex
from projections.indexes.attachments import AttachmentIndex
from projections.indexes.collections import CollectionIndex
from projections.indexes.evening_places import EveningPlaceIndex
from projections.indexes.games import GameIndex
from projections.indexes.narrator_details import DetailIndex
from projections.indexes.oai_dates import OfferIndex
from projections.indexes.people import PeopleIndex
from projections.indexes.recordings import RecordingIndex
from projections.indexes.register import RegisterIndex
from projections.indexes.retellings import RetellingIndex
from projections.indexes.stretches import StretchIndex
from projections.indexes.transcribers import TranscriberIndex
from projections.indexes.worlds import WorldIndex

PROJECTIONS: tuple[Projection, ...] = (
    GameIndex(),
    EveningPlaceIndex(),
    PeopleIndex(),
    DetailIndex(),
    AttachmentIndex(),
    RecordingIndex(),
    StretchIndex(),
    TranscriberIndex(),
    RegisterIndex(),
    CollectionIndex(),
    RetellingIndex(),
    AliasIndex(),
    WorldIndex(),
    OfferIndex(),
)

"""Every kind of event that the log can hold, by its stored name."""

from typing import get_args

from domain.access import LevelSet
from domain.aliases import AliasAdded
from domain.cards import CardAdded
from domain.entries import ENTRY_EVENTS
from domain.erasure import WordsErased
from domain.events import Event
from domain.games import GAMES
from domain.heritage import HERITAGE_EVENTS
from domain.identity import IdentitySet
from domain.people import PersonEvent
from domain.play.events import PLAY_EVENTS
from domain.recordings import RECORDING_EVENTS
from domain.sheets import IMPORT_EVENTS
from domain.worlds import WORLD_EVENTS

_KINDS: tuple[type[Event], ...] = (
    LevelSet,
    *PLAY_EVENTS,
    *HERITAGE_EVENTS,
    *get_args(PersonEvent),
    WordsErased,
    AliasAdded,
    CardAdded,
    IdentitySet,
    *ENTRY_EVENTS,
    *IMPORT_EVENTS,
    *RECORDING_EVENTS,
    *WORLD_EVENTS,
    *(kind for game in GAMES.values() for kind in game.events),
)
EVENTS: dict[str, type[Event]] = {kind.stored_as: kind for kind in _KINDS}

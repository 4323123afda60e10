"""Every kind of event that the log can hold, by its stored name."""

from typing import get_args

from domain.events import Event
from domain.games import GAMES
from domain.media.recordings import RECORDING_EVENTS
from domain.play.cards import CardAdded
from domain.play.events import PLAY_EVENTS
from domain.play.worlds import WORLD_EVENTS
from domain.privacy.erasure import WordsErased
from domain.privacy.levels import LevelSet
from domain.privacy.people import PersonEvent
from domain.publishing.identity import IdentitySet
from domain.register.aliases import AliasAdded
from domain.register.entries import ENTRY_EVENTS
from domain.register.heritage import HERITAGE_EVENTS
from domain.register.sheet_imports import IMPORT_EVENTS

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

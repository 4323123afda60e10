"""Every kind of event that the log can hold, by its stored name."""

from domain.access import LevelSet
from domain.events import Event
from domain.games import GAMES
from domain.heritage import HERITAGE_EVENTS
from domain.people import PERSON_EVENTS
from domain.play.events import PLAY_EVENTS
from domain.worlds import WORLD_EVENTS

_KINDS: tuple[type[Event], ...] = (
    LevelSet,
    *PLAY_EVENTS,
    *HERITAGE_EVENTS,
    *PERSON_EVENTS,
    *WORLD_EVENTS,
    *(kind for game in GAMES.values() for kind in game.events),
)
EVENTS: dict[str, type[Event]] = {kind.stored_as: kind for kind in _KINDS}

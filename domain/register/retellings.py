"""That a telling or an excerpt tells an entry's story again. Each link is a stream of its own."""

from uuid import UUID, uuid5

from domain.events import Event
from domain.media.excerpts import Excerpt
from domain.register.collections import key_of
from domain.values import Id, Value


class Link(Value):
    """It has a `game` and its `telling`, or else an `excerpt`."""

    entry: Id
    game: Id | None = None
    telling: Id | None = None
    excerpt: Excerpt | None = None

    @property
    def id(self) -> Id:
        """The same whoever makes it, so that two who link at once make one."""
        return str(uuid5(UUID(self.entry), key_of(self.excerpt or self.telling or "")))


class RetellingLinked(Event):
    stored_as = "heritage.retelling_linked"
    link: Link


class RetellingUnlinked(Event):
    """It starts the stream of a link that came about by itself: named in play, or by making an entry of a telling."""

    stored_as = "heritage.retelling_unlinked"
    link: Link


RETELLING_EVENTS = (RetellingLinked, RetellingUnlinked)

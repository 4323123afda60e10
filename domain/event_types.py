"""Every kind of event that the log can hold, by its stored name."""

from domain.events import Event
from domain.stream_kinds import STREAM_KINDS

EVENTS: dict[str, type[Event]] = dict(
    sorted({event.stored_as: event for kind in STREAM_KINDS.values() for event in kind.events}.items())
)

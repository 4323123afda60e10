"""The log as JSON Lines."""

import json
from collections.abc import Iterable, Iterator

from projections.disclosure import Disclosed


def event_lines(disclosed: Iterable[Disclosed]) -> Iterator[bytes]:
    """A line an event. `event` is the stored bytes themselves, so its hash is the next event's `previous`."""
    for recorded, values in disclosed:
        vault = {kept.words: {"salt": kept.salt.hex(), "value": kept.value} for kept in values}
        yield b'{"type":"%b","event":%b,"vault":%b}\n' % (
            recorded.kind.stored_as.encode(),
            recorded.stored,
            one_line(json.dumps(vault, ensure_ascii=False, separators=(",", ":"))).encode(),
        )


def one_line(written: str) -> str:
    """JSON allows three characters in a text that some readers of lines take for a line's end."""
    return written.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")

"""The log as JSON Lines."""

import json
from typing import get_args

from archive.storage.envelope import Recorded, canonical
from domain.errors import Malformed
from domain.privacy.vault_values import Kept, Kind
from projections.export.visible_events import Disclosed


def event_line(line: Disclosed, leaf: int | None = None) -> bytes:
    """`event` is the stored bytes themselves, so its hash is the next event's `previous`. A bag adds the `leaf`."""
    vault = {kept.words: {"salt": kept.salt.hex(), "value": kept.value, "kind": kept.kind} for kept in line.values}
    return b'{"type":"%b","event":%b,"vault":%b%b}\n' % (
        line.recorded.kind.stored_as.encode(),
        line.recorded.stored,
        one_line(json.dumps(vault, ensure_ascii=False, separators=(",", ":"))).encode(),
        b"" if leaf is None else b',"leaf":%d' % leaf,
    )


def read_event_line(written: bytes) -> tuple[Disclosed, int]:
    """A bag's line. It must be written just as we would, so that no other reader of JSON can find more in it."""
    fields = json.loads(written)
    envelope, leaf = fields["event"], fields["leaf"]
    topic = f"{envelope['type']}.v{envelope['version']:d}"
    recorded = Recorded(str(envelope["stream"]), int(envelope["position"]), topic, canonical(envelope))
    values = [
        Kept(words, bytes.fromhex(each["salt"]), str(each["value"]), each["kind"], "", None, ())
        for words, each in fields["vault"].items()
    ]
    line = Disclosed(recorded, values)
    if event_line(line, int(leaf)) != written or any(each.kind not in get_args(Kind) for each in values):
        raise Malformed("A line of events is not as Custode writes it.")
    return line, leaf


def one_line(written: str) -> str:
    """JSON allows three characters in a text that some readers of lines take for a line's end."""
    return written.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")

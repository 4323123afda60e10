"""Unlinking retellings again. A link may have been undone because it told who a narrator is."""

from archive.closings.restored import Restored
from archive.register.retellings import unlink
from domain import streams
from domain.privacy.closing_acts import RetellingParted
from domain.privacy.levels import OPERATOR
from domain.register.retellings import Link


def unlink_again(restored: Restored) -> None:
    """A link that was named in play has no stream until it is undone."""
    links = []
    for stream, (act, *_later) in restored.acts(RetellingParted, "retelling").items():
        if found := restored.find(stream):
            links.append(found.thing[-1].link)
        elif act.game and act.telling and restored.log.last(streams.entry(act.entry)):
            links.append(Link(entry=act.entry, game=act.game, telling=act.telling))
    unlink(restored.archive, OPERATOR, links)

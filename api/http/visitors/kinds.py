"""The kinds of request, by what they cost."""

import re
from typing import NamedTuple

from api.http.export_limit import AT_ONCE


class Kind(NamedTuple):
    name: str
    counts: float
    """As so many requests, against the limit on an address."""
    at_once: int
    """How many a process works on for all its visitors together."""


PAGE = Kind("page", 1, 2)
FORM = Kind("form", 1, 2)
"""Whatever comes with a body."""
COSTLY = Kind("costly", 10, 1)
# One more than there are places for exports, to refuse those that find none.
EXPORT = Kind("export", 10, AT_ONCE + 1)
FILE = Kind("file", 0.1, 2)
SCREEN = Kind("screen", 0.1, 4)
HEALTH = Kind("health", 0, 1)
OWN_PREVIEW = Kind("preview", 0, 2)
"""For those who are signed in, of whose requests nothing else is limited here."""

PREVIEWS = re.compile(r"/exports|/api/v1/exports(/copies/state)?")
_PATHS = {
    COSTLY: rf"{PREVIEWS.pattern}|(/api/v1)?/(concordance|map|retellings/[^/]+/suggestions)"
    r"|/api/v1/(places|gazetteer|games/[^/]+/(replay|record))",
    EXPORT: r"/api/v1/(exports|concordance)/[^/]+",
    FILE: r"/logo\.png|/api/v1/(recordings|narrator/stories)/[^/]+/(media|copy|copy/state|clips/[^/]+)"
    r"|/my-stories/files/[^/]+|/guide/pictures/.+",
    SCREEN: r"/games/[^/]+/projector|/api/v1/games/[^/]+/live",
    HEALTH: r"/healthz",
}
_KINDS = [(kind, re.compile(paths)) for kind, paths in _PATHS.items()]


def kind_of(path: str) -> Kind:
    return next((kind for kind, paths in _KINDS if paths.fullmatch(path)), PAGE)

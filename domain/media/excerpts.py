"""An excerpt: some words of one version of a transcript. It holds none of them, so making one needs no write."""

import re
from typing import Self

from domain.media.stretches import Stretch
from domain.values import Id, Value

MOST_CUES = 500
_CODE = re.compile(r"N-N\.N-N\.N(?:-N-N)?".replace("N", "(0|[1-9][0-9]{0,11})"))


class Excerpt(Value):
    recording: Id
    version: int
    """As `Recording.transcript_version` counts."""
    first: int
    start: int
    """The key of its first cue, and how many code points of that come before it."""
    last: int
    end: int
    """The key of its last cue, and how many code points of that it reaches to."""
    stretch_ms: Stretch | None = None
    """When it is heard. None for words that have no times."""

    @property
    def code(self) -> str:
        """The end of its address. Addresses are printed, so this form is for ever."""
        parts = (self.version, f"{self.first}.{self.start}", f"{self.last}.{self.end}", *(self.stretch_ms or ()))
        return "-".join(map(str, parts))

    @classmethod
    def read(cls, recording: Id, code: str) -> Self | None:
        if (match := _CODE.fullmatch(code)) is None:
            return None
        version, first, start, last, end, *times = (int(each) for each in match.groups() if each)
        if times and times[0] >= times[1]:
            return None
        excerpt = cls(recording=recording, version=version, first=first, start=start, last=last, end=end)
        return excerpt.but(stretch_ms=(times[0], times[1])) if times else excerpt

"""What a command on a recording answers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from domain.text.wording import Wording
from domain.values import Id


class Added(NamedTuple):
    id: Id
    cues: int
    newcomers: Mapping[Id, str]
    warnings: Sequence[Wording]
    named: Sequence[Id] = ()
    """The speakers that were given."""
    maker: Id | None = None
    twins: Sequence[Id] = ()
    """The other recordings with the very same file, of those that the viewer may have."""

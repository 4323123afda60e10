"""Which keys a kind of viewer sees, kept in memory so that a count need not look up a row for each hit.

It holds numbers and no words. It is used only when its stamps are those of the statement that matched the words.
"""

from array import array
from collections.abc import Collection, Iterable, Sequence
from itertools import compress, product
from operator import itemgetter
from typing import NamedTuple, get_args

from projections.engine.tables import Tables
from projections.indexes import stamps
from projections.indexes.register import Kind
from projections.indexes.visible_items import Selection

KINDS: tuple[Kind, ...] = get_args(Kind)
_SINGLE, _RETRACTED, _STANDING = range(3)
"""An item with one wording; and the two sorts of wording of one with several, of which the latter is preferred."""
_CODES: dict[tuple[str, int], int] = {pair: code for code, pair in enumerate(product(KINDS, range(3)), start=1)}
_ENTRY = _CODES["entry", _SINGLE]
_COLUMNS = "v.key, v.kind, v.telling, v.retracted"


class Seen(NamedTuple):
    stamps: dict[int, int]
    codes: bytes
    """For each key; 0 where the viewer sees no item."""
    tellings: "array[int]"

    @property
    def stamp(self) -> int:
        return sum(self.stamps.values())

    def latest_entries(self, keys: int) -> range:
        """So many keys, up to the last entry's."""
        end = self.codes.rfind(_ENTRY) + 1
        return range(max(0, end - keys), end)


class Among:
    """What the viewer sees of some keys. Of a telling's wordings, that is only the latest that counts."""

    def __init__(self, seen: Seen, keys: Sequence[int], kinds: Collection[Kind]) -> None:
        self._keys, self.kinds = keys, kinds
        known = seen.codes.ljust(max(keys, default=0) + 1, b"\0")
        self._codes = bytes(itemgetter(*keys)(known) if len(keys) > 1 else map(known.__getitem__, keys))
        wordings = (*sorted(self._those(kinds, _RETRACTED)), *sorted(self._those(kinds, _STANDING)))
        self._latest = dict(zip(map(seen.tellings.__getitem__, wordings), wordings, strict=True))

    def __len__(self) -> int:
        return self._codes.translate(_choosing(self.kinds, _SINGLE)).count(1) + len(self._latest)

    def entries(self) -> list[int]:
        return self._those({"entry"}.intersection(self.kinds), _SINGLE)

    def others(self) -> list[int]:
        return [*self._those(set(self.kinds) - {"entry"}, _SINGLE), *self._latest.values()]

    def _those(self, kinds: Iterable[str], sort: int) -> list[int]:
        passing = self._codes.translate(_choosing(kinds, sort))
        return list(compress(self._keys, passing)) if 1 in passing else []


def _choosing(kinds: Iterable[str], sort: int) -> bytearray:
    """A table that turns their codes into 1, and all others into 0."""
    table = bytearray(256)
    for kind in kinds:
        table[_CODES[kind, sort]] = 1
    return table


_NOTHING = Seen({}, b"", array("q"))
_remembered: dict[Selection, Seen] = {}
_MOST_REMEMBERED = 8
"""Each level has its own, and outside the association each day."""


def remembered(visible: Selection) -> Seen:
    return _remembered.get(visible, _NOTHING)


def refresh(tables: Tables, visible: Selection, most_blocks: int) -> Seen:
    """The stamps are read before the rows. So rows that change meanwhile are kept under a stamp that is gone."""
    before, now = remembered(visible), stamps.read(tables)
    kept = {block: stamp for block, stamp in now.items() if before.stamps.get(block) == stamp}
    read = {block: now[block] for block in sorted(now.keys() - kept.keys())[:most_blocks]}
    size = (max(now, default=-1) + 1) * stamps.BLOCK
    codes, tellings = bytearray(size), array("q", bytes(8 * size))
    for block in kept:
        own = slice(block * stamps.BLOCK, (block + 1) * stamps.BLOCK)
        codes[own], tellings[own] = before.codes[own], before.tellings[own]
    for block in read:
        rows = visible.where("v.key >= ? AND v.key < ?", block * stamps.BLOCK, (block + 1) * stamps.BLOCK)
        for key, kind, telling, retracted in tables.run(rows.select(_COLUMNS), rows.parameters):
            codes[key] = _CODES[kind, _SINGLE if telling is None else _RETRACTED if retracted else _STANDING]
            tellings[key] = telling or 0
    if visible not in _remembered and len(_remembered) >= _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[visible] = seen = Seen(kept | read, bytes(codes), tellings)
    return seen

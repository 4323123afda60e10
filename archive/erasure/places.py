"""A placed name may be a narrator's own words, or say where they live. It goes with the last thing that has it."""

from collections.abc import Sequence

from archive.archive import Archive
from archive.state.places import read_places
from archive.storage import vault
from domain import streams
from domain.privacy.levels import OPERATOR
from domain.privacy.vault_values import Kept
from domain.register.places import place_key

_BEARERS = ("game", "entry", "recording")


def left_without_use(archive: Archive, going: Sequence[Kept]) -> list[Kept]:
    places = read_places(archive.log, archive.gate(OPERATOR)).by_key
    if not (places and (unused := places.keys() & {place_key(each.value) for each in going if _may_name(each)})):
        return []
    gone, longest = {each.words for each in going}, max(map(len, unused))
    for kept in vault.everything(archive.database):
        if len(kept.value) <= 4 * longest and _may_name(kept) and kept.words not in gone:
            unused.discard(place_key(kept.value))
            if not unused:
                return []
    return list(vault.read(archive.database, [words for key in unused for words in places[key].texts]).values())


def _may_name(kept: Kept) -> bool:
    return kept.kind in ("words", "note") and streams.kind_of(kept.owner) in _BEARERS

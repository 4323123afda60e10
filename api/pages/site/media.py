"""The copies that a site holds, and their names there."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from archive.archive import Archive
from archive.copies.recipes import recipe_for
from archive.transcoding.parts import parts_of
from domain.errors import Unavailable
from domain.privacy.levels import PUBLIC
from domain.values import Id
from exchange.files.zip_writer import Member, chunks_of
from projections.export.supply import Wanted, wanted_files
from projections.views.media_files import copy_file

_LIVE = re.compile(r"/api/v1/recordings/([\w-]+)/(?:copy|media|clips/([\w-]+))(?:\?part=(\w+))?(#.*)?")
_PEAKS = 600


def wanted_copies(archive: Archive, recordings: Sequence[Id]) -> Iterator[Wanted]:
    """Also where the public may have the original."""
    for each in wanted_files(archive, PUBLIC, recordings):
        copy = each.copy or copy_file(
            archive, each.recording, recipe_for(each.recording, each.allowed_by.value, PUBLIC)
        )
        yield each._replace(copy=copy)


class Media:
    def __init__(self, archive: Archive, copies: Sequence[Wanted]) -> None:
        self._files: dict[tuple[Id, str], tuple[str, Path]] = {}
        for each in copies:
            recipe = each.copy.recipe if each.copy else None
            assert recipe
            for part, known in parts_of(each.recording.media_type).items():
                if part == "copy" or each.id == each.recording.id:
                    path = copy_file(archive, each.recording, recipe, part).path
                    self._files[each.id, part] = f"media/{each.id}/{known.name}", path

    @staticmethod
    def is_media(live: str) -> bool:
        return _LIVE.fullmatch(live) is not None

    def target(self, live: str, root: str) -> str | None:
        """A waveform comes as data, since nothing can be fetched from a stick."""
        asked = _LIVE.fullmatch(live)
        if not (asked and (found := self._files.get((asked[2] or asked[1], asked[3] or "copy")))):
            return None
        return _few_peaks(found[1]) if asked[3] == "waveform" else root + found[0] + (asked[4] or "")

    def members(self) -> Iterator[Member]:
        for (_id, part), (name, path) in self._files.items():
            if part != "waveform":
                try:
                    size = path.stat().st_size
                except OSError as error:
                    raise _unread(error) from None
                yield Member(name, _read(path), size, digest=name)


def _few_peaks(path: Path) -> str:
    drawn = json.loads(b"".join(_read(path)))
    peaks = drawn["peaks"][0]
    step = len(peaks) // _PEAKS + 1
    few = [round(max(peaks[at : at + step]), 2) for at in range(0, len(peaks), step)]
    written = json.dumps({"duration": drawn["duration"], "peaks": [few]}, separators=(",", ":"))
    return f"data:application/json,{quote(written, safe=',:')}"


def _read(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from chunks_of(file)
    except OSError as error:
        raise _unread(error) from None


def _unread(error: OSError) -> Unavailable:
    return Unavailable(f"A copy that the site needs cannot be read: {error.strerror}.")

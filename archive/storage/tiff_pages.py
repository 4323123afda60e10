"""How many pages a scanner has put in one TIFF. Its copy shows only the first."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from archive.storage.tags.exif import pages
from archive.storage.tags.spans import Span, UnjudgedError
from domain.text.messages import _
from domain.text.wording import Wording

_SUBFILE_TYPE, _WIDTH = 254, 256
_THUMBNAIL_OR_MASK = 0b101


def further_pages(path: Path, media_type: str) -> int:
    with suppress(OSError):
        return _counted(path) if media_type == "image/tiff" else 0
    return 0


@lru_cache(maxsize=20_000)
def _counted(path: Path) -> int:
    count = 0
    with path.open("rb") as file, suppress(UnjudgedError):
        for page in islice(pages(Span.of(file)), 1, None):
            count += _WIDTH in page and not any(kind & _THUMBNAIL_OR_MASK for kind in page.numbers(_SUBFILE_TYPE))
    return count


def page_warnings(path: Path, media_type: str) -> list[Wording]:
    if not (further := further_pages(path, media_type)):
        return []
    kept = _("The TIFF is kept whole, but only the first of its {pages:,} pages is shown.", pages=further + 1)
    return [kept.then(_("To show them all, save it as PDF, and add that."))]

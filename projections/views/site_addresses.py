"""Where a page lies on the published site."""

from collections.abc import Callable

from archive.archive import Archive
from archive.publishing.publications import is_out
from domain.errors import NotFound


def under(site: str, path: str) -> str:
    """`path` is a live address that holds only ids."""
    return f"{site}{path.removeprefix('/').replace('?version=', '/version_')}/"


def site_address(archive: Archive, site: str | None, path: str, is_public: Callable[[], bool]) -> str | None:
    """Only if it was published, and the public may still have it. `is_public` may also raise that it is not found."""
    try:
        is_there = site and (archive.is_for_site or is_out(archive, path)) and is_public()
    except NotFound:
        return None
    return under(site, path) if site and is_there else None

"""Which part of the guide each page links to."""

from starlette.requests import Request

PAGES_OF_PART = {
    "": ("/curate",),
    "start": ("/sign-in", "/link/{token}", "/account", "/curate/accounts", "/curate/identity"),
    "evening": (
        "/new",
        "/new/{game}",
        "/generator",
        "/games/{id}/table",
        "/curate/games/{id}",
        "/curate/games/{id}/draws",
        "/curate/games/{id}/moves/{move}",
    ),
    "consent": ("/people", "/people/similar", "/people/{id}", "/consent-form"),
    "files": (
        "/curate/inbox",
        "/curate/upload",
        "/curate/recordings",
        "/curate/recordings/{id}",
        "/curate/consent-gaps",
        "/curate/jobs",
    ),
    "transcripts": (
        "/curate/speech",
        "/curate/drafts",
        "/curate/assignments",
        "/curate/recordings/{id}/transcript/{upload}",
        "/recordings/{id}/edit",
    ),
    "entries": ("/curate/write", "/curate/entries/{id}", "/curate/imports", "/curate/imports/{upload}"),
    "finding": (
        "/register",
        "/curate/aliases",
        "/curate/bulk",
        "/collect",
        "/collections",
        "/collections/{id}/arrange",
        "/retellings/{id}/suggestions",
    ),
    "map": ("/map", "/curate/places", "/curate/places/name", "/curate/tiles"),
    "taking-back": (
        "/people/{id}/card",
        "/people/{id}/erasure",
        "/curate/erase/{id}",
        "/curate/erased",
        "/curate/requests",
        "/curate/requests/{id}",
        "/curate/requests/{id}/erasure",
        "/curate/stretches",
        "/curate/recordings/{id}/stretches",
        "/curate/recordings/{id}/cut",
    ),
    "backups": ("/curate/backups", "/curate/backups/folders", "/curate/upkeep", "/link/{token}/restore"),
    "exports": ("/exports",),
    "website": ("/curate/site", "/curate/site/folders", "/curate/home"),
}
"""By the part's anchor. With none, the link is to the guide's contents."""
_READ_BY_VISITORS = {"/register", "/collections", "/retellings/{id}/suggestions", "/map"}
_LINKS = {page: f"/guide#{part}".rstrip("#") for part, pages in PAGES_OF_PART.items() for page in pages}


def guide_link(request: Request, *, signed_in: bool) -> str | None:
    """A visitor who only reads has no use for a volunteer's guide."""
    page = getattr(request.scope.get("route"), "path", "")
    return _LINKS.get(page) if signed_in or page not in _READ_BY_VISITORS else None

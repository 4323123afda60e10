"""QR labels for a museum's case or a trail: a page to print, and the same as one file."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from fastapi import Response
from markupsafe import Markup

from api.http.parameters import base_url
from api.pages.rendering import templates
from api.pages.site.addresses import site_path
from api.pages.visits import Offset, Visiting, page_router
from api.settings import Settings
from api.wiring import Custode
from archive.archive import Archive
from archive.publishing.home import read_home
from archive.publishing.identity import identity
from domain.errors import Conflict, Malformed
from domain.privacy.levels import OPERATOR
from domain.register.collections import MOST_PIECES
from domain.text.messages import _
from domain.text.wording import Wording
from projections.engine.paging import Page
from projections.register.home import logo_file
from projections.register.labels import Labels, labels

router = page_router()
_LOCAL_NAMES = (".local", ".lan", ".home", ".internal", ".localdomain", ".home.arpa", ".fritz.box")


class LabelFile(NamedTuple):
    content: bytes
    labels: int
    warning: Wording | None
    check: Callable[[], None]
    """Refuses if the public would no longer get the same."""


def trouble_with(address: str) -> Wording | None:
    """Why a visitor's phone would not reach it. It is judged by its spelling alone."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    is_here, is_near = f".{host}".endswith(".localhost"), "." not in host or f".{host}".endswith(_LOCAL_NAMES)
    with suppress(ValueError):
        number = ip_address(host)
        is_here, is_near = number.is_loopback or number.is_unspecified, not number.is_global
    if is_here:
        return _("These codes lead to {host}, which works on this computer alone.", host=host)
    return _("These codes lead to {host}, which works only within its own network.", host=host) if is_near else None


def _facts(archive: Archive, found: Labels, server: str) -> dict[str, object]:
    site = identity(archive).site_address
    links = [f"{site}{site_path(each.path)}" if site else server + each.path for each in found.items]
    codes = (Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="white")) for link in links)
    return {"found": found, "labels": list(zip(found.items, links, codes, strict=True)), "site": site}


@router.get("/labels/{id}")
def labels_page(visit: Visiting, id: str, offset: Offset = 0) -> Response:
    page, server, archive = Page(24, offset), base_url(visit.request), visit.archive
    return visit.page(
        "labels/page.html",
        200,
        page=page,
        warning=trouble_with(identity(archive).site_address or server),
        logo="/logo.png" if read_home(archive).logos else None,
        **_facts(archive, labels(visit.custode.projector, visit.viewer, id, page), server),
    )


def label_file(custode: Custode, typed: str, language: str, url: str | None) -> LabelFile:
    """One page that needs no other file."""
    archive, named = custode.archive, identity(custode.archive)
    try:
        server = Settings(base_url=url).base_url if url else custode.settings.base_url
    except Malformed:
        raise Malformed("--url must be an address with no path, such as https://archive.example.org.") from None
    if not (leads_to := named.site_address or server):
        raise Malformed("Say where the labels lead: give --url, or set `custode identity --site-address`.")

    def read() -> Labels:
        return labels(custode.projector, OPERATOR, typed, Page(MOST_PIECES + 1))

    def check() -> None:
        if read().items != found.items:
            raise Conflict("Something on these labels has just changed. Make them again.")

    if not (found := read()).items:
        raise Conflict(_("Labels are only for entries that are open to the public."))
    logo = b64encode(logo_file(archive).read_bytes()).decode() if read_home(archive).logos else None
    page = templates(language).get_template("labels/file.html")
    style = Markup((files("api.pages") / "static" / "labels.css").read_text("utf-8"))
    written = page.render(
        _facts(archive, found, leads_to), identity=named, style=style, logo=logo and f"data:image/png;base64,{logo}"
    )
    return LabelFile(written.encode(), len(found.items), trouble_with(leads_to), check)

"""QR labels for a museum's case or a trail, as a page to print."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from fastapi import Response
from markupsafe import Markup

from api.http.parameters import base_url
from api.pages.site.addresses import site_path
from api.pages.visits import Offset, Visiting, page_router
from archive.archive import Archive
from archive.publishing.home import read_home
from archive.publishing.identity import identity
from domain.text.messages import _
from domain.text.wording import Wording
from projections.engine.paging import Page
from projections.register.labels import Labels, labels

router = page_router()
_LOCAL_NAMES = (".local", ".lan", ".home", ".internal", ".localdomain", ".home.arpa", ".fritz.box")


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


def label_facts(archive: Archive, found: Labels, server: str) -> dict[str, object]:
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
        **label_facts(archive, labels(visit.custode.projector, visit.viewer, id, page), server),
    )

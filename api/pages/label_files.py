"""QR labels as one file, for the command line."""

from base64 import b64encode
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

from api.pages.labels import label_facts, trouble_with
from api.pages.rendering import templates
from api.settings import Settings
from api.wiring import Custode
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


class LabelFile(NamedTuple):
    content: bytes
    labels: int
    warning: Wording | None
    check: Callable[[], None]
    """Refuses if the public would no longer get the same."""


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
        label_facts(archive, found, leads_to),
        identity=named,
        style=style,
        logo=logo and f"data:image/png;base64,{logo}",
    )
    return LabelFile(written.encode(), len(found.items), trouble_with(leads_to), check)

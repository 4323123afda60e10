"""Who keeps the archive, as its exports, citations and harvesters are told."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import AnyHttpUrl, BeforeValidator, JsonValue, ValidationError

from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Name, Notation, Withheld, clean_name, clean_text
from domain.publishing.italy import province_named, region_named
from domain.text.messages import _
from domain.values import Words

_EMAIL = re.compile(r"[^\s@<>,;]+@(?:[^\s@<>,;.]+\.)+[^\s@<>,;.]+")
_DOMAIN_NAME = re.compile(r"[a-z][a-z0-9-]*(?:\.[a-z][a-z0-9-]*)+")


def _is_blank(given: object) -> bool:
    return given is None or (isinstance(given, str) and not given.strip())


def _email(given: object) -> str | None:
    if _is_blank(given):
        return None
    if _EMAIL.fullmatch(address := clean_name(given).removeprefix("mailto:")):
        return address
    raise Unfit(_("must be one e-mail address, such as archivio@example.org"))


def _domain_name(given: object) -> str | None:
    if _is_blank(given):
        return None
    if _DOMAIN_NAME.fullmatch(name := re.sub("^https?://|/$", "", clean_name(given).lower())):
        return name
    raise Unfit(_("must be a domain name whose parts each start with a letter, such as archivio.example.org"))


def _paragraph(given: object) -> str | None:
    if _is_blank(given):
        return None
    if isinstance(text := clean_text(given), Withheld):
        raise Unfit(_("must be a text in quotes"))
    return text.strip()


def _region(given: object) -> str | None:
    if _is_blank(given):
        return None
    if region := region_named(clean_name(given)):
        return region.name
    raise Unfit(_("must be one of Italy’s regions, in Italian, such as Toscana"))


def _province(given: object) -> str | None:
    if _is_blank(given):
        return None
    if province := province_named(clean_name(given)):
        return province.code
    raise Unfit(_("must be the two letters of one of Italy’s provinces, such as TN"))


def _municipality(given: object) -> str | None:
    return None if _is_blank(given) else clean_name(given)


def _site_address(given: object) -> str | None:
    if _is_blank(given):
        return None
    typed = clean_name(given)
    with suppress(ValidationError):
        url = AnyHttpUrl(typed if "://" in typed else f"https://{typed}")
        if not (url.username or url.password or "?" in typed or "#" in typed) and "." in (url.host or ""):
            return str(url).removesuffix("/index.html").rstrip("/") + "/"
    raise Unfit(_("must be the address of the site’s first page, such as https://example.org/memoria/"))


Paragraph = Annotated[str | None, BeforeValidator(_paragraph)]


class Territory(Notation):
    """Where its entries belong, unless they say otherwise. One that is left out stays, and an empty text clears it."""

    region: Annotated[str | None, BeforeValidator(_region)] = None
    province: Annotated[str | None, BeforeValidator(_province)] = None
    municipality: Annotated[str | None, BeforeValidator(_municipality)] = None


SiteAddress = Annotated[str | None, BeforeValidator(_site_address)]


class Whereabouts(Territory):
    """All that can be given before the archive has a name."""

    site_address: SiteAddress = None
    """Where its website is published. It is kept with a slash at its end."""


class IdentityForm(Whereabouts):
    """The identity as it is typed. It replaces the earlier one, and all of it is public."""

    name: Name
    """The association's."""
    contact: Annotated[str | None, BeforeValidator(_email)] = None
    description: Paragraph = None
    terms: Paragraph = None
    """The licence or terms under which exports may be used."""
    identifier: Annotated[str | None, BeforeValidator(_domain_name)] = None
    """A domain name, by which harvesters know the entries. If it is left out, the earlier one stays."""


class IdentitySet(Event):
    stored_as = "archive.identity_set"
    version = 2
    name: Words | None
    contact: Words | None
    description: Words | None
    terms: Words | None
    identifier: Words | None
    region: Words | None = None
    province: Words | None = None
    municipality: Words | None = None
    site_address: Words | None = None

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        return data

"""The fields of a plain form, which needs no script."""

from urllib.parse import parse_qsl

from domain import limits
from domain.errors import TooLarge
from domain.text.messages import _

LARGEST = 13 * limits.TEXT_CHARACTERS
"""A character may be sent as 12."""


def form_fields(body: bytes) -> dict[str, str]:
    if len(body) > LARGEST or body.count(b"&") >= limits.LIST_ITEMS:
        raise TooLarge(_("This form holds more than any of Custode’s does."))
    return dict(parse_qsl(body.decode(errors="replace").replace("%0D%0A", "%0A")))

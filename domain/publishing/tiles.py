"""The server from which the map takes street tiles, if an admin names one."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Name, Notation
from domain.text.messages import _
from domain.values import Words

# The origin goes into a content policy, where a star, a space or a semicolon would open more than one host.
_ADDRESS = re.compile(
    r"(https?://[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?(?::[0-9]{1,5})?)/(?:[\w.~/?&=%@,:+-]|\{[zxy]\})+", re.ASCII | re.I
)


def origin_of(address: str) -> str | None:
    found = _ADDRESS.fullmatch(address)
    return found[1].lower() if found else None


def _address(typed: str) -> str:
    if not (origin_of(address := typed.strip()) and all(each in address for each in ("{z}", "{x}", "{y}"))):
        example = "https://tiles.example.org/{z}/{x}/{y}.png"
        raise Unfit(_("must be an address on one host, such as {example}", example=example))
    return address


class TilesForm(Notation):
    address: Annotated[str, Field(max_length=500), AfterValidator(_address)]
    """With `{z}`, `{x}` and `{y}` in its path."""
    attribution: Name
    """The credit that the server asks for, as plain text."""


class TileServerSet(Event):
    """With no address, the map has none again."""

    stored_as = "archive.tile_server_set"
    address: Words | None
    attribution: Words | None

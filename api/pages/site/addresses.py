"""Which live addresses have a page on a static site, and in which folder. Published links rely on these names.

A page such as `/register/ID` becomes `register/ID/`. `at` and `t` stay in the query, and any other parameter becomes
a folder, as in `register/ID/version_2/`. A name that some file system could not hold becomes its plain letters and a
hash, so `/worlds/Città?` is `worlds/citta--HASH/`.

The address of something that went says only that it is no longer available. One that holds a name, such as a
world's, is removed, and `404.html` says the same. A merged narrator's address leads on.
"""

import re
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from projections.indexes.register_files import FILE_KINDS
from projections.indexes.tokenizer import plain_words

SEARCH = "/search"
NEEDS_SERVER = re.compile(
    r"/(exports|concordance|filters|collect|curate|labels)(/.*)?|/(?!worlds/).*/(arrange|suggestions|excerpts|label)"
)
"""The reading pages that a site leaves out. It has every other one to which a link leads."""
_READ_BY_SCRIPTS = ("at", "t")
_MEANINGLESS = (("offset", "0"), ("alone", "false"))
_NEVER = {"corrections", "show", "lang", "withdrawn"}
_BESIDE_A_FILTER = {"offset", "kind"}
_OF_IDS = re.compile(r"/(?!worlds/)[a-z]+/[0-9a-f-]{36}(/excerpts/[0-9.-]{1,99})?(\?version=\d{1,9})?")
_PLAIN_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)[a-z0-9]+([ -][a-z0-9]+)*", re.ASCII | re.IGNORECASE)
_PLAIN_VALUE = re.compile(r"[a-z0-9]+([_-][a-z0-9]+)*")
_EXCERPT = re.compile(r"\d+(-\d+\.\d+){2}(-\d+)*", re.ASCII)
_LONGEST = 60


class Link(NamedTuple):
    address: str
    """The live page, spelt in one way."""
    rest: str
    """The query that a script reads, and the fragment."""


def link_to(live: str) -> Link | None:
    """None if only a server could answer. A list takes one filter, since their combinations have no end."""
    parts = urlsplit(live)
    path = "/".join(quote(unquote(each), safe="") for each in parts.path.split("/"))
    asked = [each for each in parse_qsl(parts.query) if each not in _MEANINGLESS]
    if NEEDS_SERVER.fullmatch(path):
        return None
    if words := [each for each in asked if each[0] == "q"]:
        return Link(SEARCH, f"?{urlencode(words)}")
    own = sorted({each for each in asked if each[0] not in _READ_BY_SCRIPTS})
    filters, kinds = [name for name, _value in own if name not in _BESIDE_A_FILTER], [v for k, v in own if k == "kind"]
    if _NEVER.intersection(filters) or len(filters) > 1 or (len(kinds) > 1 and kinds != sorted(FILE_KINDS)):
        return None
    scripted = [each for each in asked if each[0] in _READ_BY_SCRIPTS]
    return Link(path + _query(own), _query(scripted) + (f"#{parts.fragment}" if parts.fragment else ""))


def folder_of(address: str) -> str:
    """Empty for the home page, and otherwise with a slash at its end. Any file system can hold it."""
    path, _mark, query = address.partition("?")
    names = [_name(unquote(each)) for each in path.split("/") if each]
    names += [f"{name}_{_value(value)}" for name, value in parse_qsl(query)]
    return "".join(f"{each}/" for each in names)


def site_path(live: str) -> str | None:
    """What follows the site's own address."""
    link = link_to(live)
    return quote(folder_of(link.address)) + link.rest if link else None


def is_of_ids(address: str) -> bool:
    """Whether it names one thing and holds no words, so that it may be remembered after that has gone."""
    return _OF_IDS.fullmatch(address) is not None


def _query(pairs: list[tuple[str, str]]) -> str:
    return f"?{urlencode(pairs)}" if pairs else ""


def _name(name: str) -> str:
    """No two worlds differ in case alone."""
    is_plain = len(name) <= _LONGEST and (_PLAIN_NAME.fullmatch(name) or _EXCERPT.fullmatch(name))
    return name if is_plain else _stand_in(name)


def _value(value: str) -> str:
    return value if len(value) <= _LONGEST and _PLAIN_VALUE.fullmatch(value) else _stand_in(value)


def _stand_in(text: str) -> str:
    """Its two hyphens set it apart from every plain name."""
    hint = "-".join(each for each in plain_words(text) if each.isascii())[:24].rstrip("-")
    return f"{hint or 'x'}--{sha256(text.encode()).hexdigest()[:12]}"

"""When two spellings are the same name."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′‛", "'"))
_INVISIBLE = str.maketrans(dict.fromkeys("\u200b\u2060\ufeff\u00ad\u200e\u200f"))


def tidy(name: str) -> str:
    """The spelling that is kept: as typed, without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_INVISIBLE).split())


def fold(name: str) -> str:
    """Equal for names that differ only in case, spaces, Unicode form or apostrophes. Accents count."""
    if name.isascii():
        return " ".join(name.replace("`", "'").lower().split())
    return tidy(unicodedata.normalize("NFKC", name.translate(APOSTROPHES)).casefold())


def unaccented(text: str) -> str:
    """Looser than `fold`, for finding likely matches that a person will then judge."""
    folded = fold(text)
    return folded if folded.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded))


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """Up to three known names that could have been meant, the likeliest first."""
    found = process.extract(name, list(known), scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=60)
    return [candidate for candidate, _, _ in found]

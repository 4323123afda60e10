"""When two spellings are the same name."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′‛", "'"))
_INVISIBLE = str.maketrans(dict.fromkeys("\u200b\u2060\ufeff\u00ad\u200e\u200f"))
_UNKNOWN = (
    r"anonim[aeio]|ignot[aeio]|sconosciut[aeio]|non (?:not|indicat|identificat|specificat|rilevat|pervenut)[aeio]"
    r"|anonymous|unknown|unidentified|unnamed"
)
_ROLE = r"autore|autrice|informatore|informatrice|narratore|narratrice|parlante|persona|voce|speaker|author|user"
_NO_NAME = re.compile(
    rf"[-–—_?.…*/\\ ()\[\]]*+(?:(?:(?:{_ROLE}) )?(?:{_UNKNOWN})(?: (?:{_ROLE}))?"
    r"|n[./]? ?[dn]|n[./] ?a|s\. ?n|#n/[ad]|anon|x{2,}|0|nessun[ao]|non disponibile|non so|senza nome|vari|aa\. ?vv"
    r"|none|null|nobody|not known|not available|various|default)?[-–—_?.*/\\ ()\[\]]*"
)
PARTICLES = frozenset({"del", "dei", "dal", "della", "delle", "degli", "dalla", "dell", "dall", "van", "von", "the"})
"""The longer words of a name that tell nobody apart."""
SIMILAR = 85
"""From which score, out of 100, two names may be one."""
_BETWEEN_NAMES = re.compile(r"[,;&+/]| (?:e|ed|and) ")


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


def is_placeholder(name: str) -> bool:
    """Whether it is what people write for want of a name, as `anonimo`, `n.d.`, `-` and ELAN's `???` are."""
    return name == "NA" or bool(_NO_NAME.fullmatch(fold(name)))


def may_be_several(name: str) -> bool:
    """As “Nella Fabbri, Marco” may. “Fabbri, Nella” is how a catalogue writes one person."""
    parts = [part.split() for part in _BETWEEN_NAMES.split(name) if part.strip()]
    return len(parts) > 1 and not ("," in name and list(map(len, parts)) == [1, 1])

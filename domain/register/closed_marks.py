"""How a spreadsheet says, in its own words, who may see a row."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from domain.privacy.levels import Level
from domain.text.names import unaccented

LEVEL_WORDS: Mapping[Level, str] = {
    "public": "pubblico; pubblica",
    "researchers": "ricercatori; ricercatore; studiosi; researcher",
    "members": "soci; socio; membri; member",
    "archivists": "archivisti; archivista; archivist",
}
_LEVEL_OF = {word: level for level, words in LEVEL_WORDS.items() for word in (level, *words.split("; "))}
_ONLY_FOR = re.compile(r"(?:riservat[oaie] )?(?:solo |soltanto )?(?:(?:per |a)(?:i|gli) |per )?(\w+)(?: only)?")
_MARK = (
    r"riservat[oaie]|confidenzial[ei]|secretat[oa]|confidential|restricted|embargoed|(?:solo |ad |per )*uso interno"
    r"|non (?:da |va |si puo )?(?:pubblic(?:are|abile|arl[oaie])|divulga(?:re|bile)|diffondere|consultabile)"
    r"|da non (?:pubblicare|divulgare|diffondere)|do not (?:publish|share)|not for publication"
)
_ONLY_A_MARK = re.compile(rf"\W*(?:{_MARK})\W*", re.IGNORECASE)
_CLOSED = re.compile(
    r"^(?:(?:accesso|uso|scheda|dati|materiale|strettamente|strictly) )?"
    rf"(?:{_MARK}|privat[oaie]|segret[oaie]|sensibil[ei]|nascost[oa]|embargo|secret|sensitive|hidden)\b"
    r"|^(?:accesso )?(?:chius[oa]|closed(?: access)?|intern[oa])$|\b(?:uso interno|internal use)\b"
    r"|\b(?:(?:man)?tene(?:re|rl[oaie])|resti|resta(?:re)?|riman(?:ga|ere)|keep(?: it)?) (?:riservat[oaie]|private)\b"
    r"|\bnon (?:da |va |si puo )?(?:pubblic(?:[oa]|are|abile|arl[oaie])|divulga(?:re|bile)|diffondere)\b"
    r"|\bnon (?:e |ha )?(?:autorizz|acconsent|vuole)\w* (?:\w+ ){0,3}(?:pubblica|diffus|divulga)"
    r"|\b(?:consenso|liberatoria) (?:negat|revocat|ritirat)[oa]\b"
    r"|\b(?:do not|not for|not to be|not) (?:publi(?:c|sh|shed|cation)|share|shared)\b"
)
_YES = re.compile(r"(?:si|yes)\b|(?:s|y|x|true|vero|1|✓|✔)$")
_NO = re.compile(r"(?:no|non|not|nego|(?:negat|revocat|ritirat|rifiutat)[oa]|manca|mancante)\b|(?:n|false|falso|0)$")
_OF_LEVELS = re.compile(
    r"(?:(?:dc|dcterms|dct|dublin ?core) )?"
    r"(?:level|livello(?: di accesso)?|access ?(?:level|rights)?|accesso|visibilita|visibility)"
)
_ASKS_IF_OPEN = re.compile(
    r"^(?:pubblicazione|liberatoria|autorizza|publish|consent|consenso)"
    r"|\b(?:pubblicabil|pubblicare|divulgabil|consultabile|acconsent[io]\b|autorizz[io]\b)"
    r"|\b(?:consenso|liberatoria|(?:we|i) (?:consent|publish))\b"
    r"|^(?:(?:o )?is ?)?(?:pubblic[oa]|public|visibile(?: al pubblico)?|visible)(?: si no)?$"
)
_OF_REMARKS = re.compile(
    r"stato|status|not[ae]|privacy|riservatezza|restri|access|visibilit|livello|diritti|rights|licen|osservazioni"
    r"|diffusione|consultabilita|comment|annotazioni|avvertenz|vincol|.* note$|(?:dc|dcterms|dublin core) rights"
)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|[✓✔]", unaccented(text)))


def named_level(cell: str) -> Level | None:
    """Also in `solo soci` and `riservato ai soci`."""
    found = _ONLY_FOR.fullmatch(_words(cell[:100]))
    return _LEVEL_OF.get(found[1]) if found else None


def says_closed(cell: str) -> bool:
    """In words other than Custode's."""
    return not named_level(cell) and bool(_CLOSED.search(_words(cell)))


@lru_cache(maxsize=1024)
def holds(header: str) -> Literal["levels", "whether closed", "whether open", "remarks"] | None:
    words = _words(header)
    if _OF_LEVELS.fullmatch(words):
        return "levels"
    if says_closed(header):
        return "whether closed"
    if _ASKS_IF_OPEN.search(words):
        return "whether open"
    return "remarks" if _OF_REMARKS.match(words) else None


def closes(header: str, cell: str, *, among_levels: bool = False) -> bool:
    """Whether the cell keeps its row for archivists. Among levels, a word that is none may well be a closed one."""
    kind = holds(header)
    if kind is None:
        return len(cell) < 40 and bool(_ONLY_A_MARK.fullmatch(cell))
    if kind == "levels" and (level := named_level(cell)):
        return level == "archivists"
    if says_closed(cell) or (kind == "levels" and among_levels):
        return True
    return kind != "remarks" and bool((_YES if kind == "whether closed" else _NO).match(_words(cell)))

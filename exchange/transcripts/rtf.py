"""The paragraphs and rows of an RTF file. The small libraries for this keep tracked deletions among the words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.files.decoding import decoded_as, encoding_named, encoding_of
from exchange.transcripts.builder import Draft
from exchange.transcripts.documents import ASIDES, DELETED, WHOLE, Part

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<text>(?>[^\\{}]++|\\'[0-9a-fA-F]{2})++)|\\?(?P<sign>.)",
    re.DOTALL,
)
_NO_WORDS = re.compile(
    r"\\\*|fonttbl|colortbl|stylesheet|info|pict|object|fldinst|(?:head|foot)er[lrf]?|listtext|pntext|xe|tc|nonshppict"
)
_ASIDES = ("footnote", "annotation", "shptxt")
_CHARACTERS = {
    "line": "\n", "page": "\n", "column": "\n", "tab": "\t", "emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "bullet": "•", "emspace": " ", "enspace": " ", "nestcell": " ",
    "\\~": " ", "\\_": "-",
    "\\\\": "\\", "\\{": "{", "\\}": "}",
}  # fmt: skip
_CHARSETS = {77: "mac-roman", 161: "cp1253", 162: "cp1254", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_DEPTH = 1000
_MARKS = 1_500_000


class _Group(NamedTuple):
    skipped: bool = False
    deleted: bool = False
    hidden: bool = False
    in_table: bool = False
    font: int = 0
    fallback: int = 1
    """How many characters stand after each Unicode one, for programs that do not know it."""

    def after(self, word: str, number: int) -> "_Group":
        if word in _ASIDES or _NO_WORDS.fullmatch(word):
            return self._replace(skipped=True)
        match word:
            case "deleted" | "mvf":
                return self._replace(deleted=bool(number))
            case "v":
                return self._replace(hidden=bool(number))
            case "plain":
                return self._replace(deleted=False, hidden=False)
            case "intbl" | "pard":
                return self._replace(in_table=word == "intbl")
            case "f":
                return self._replace(font=number)
            case "uc":
                return self._replace(fallback=max(number, 0))
        return self


def rtf_parts(saved: bytes, encoding: str | None, draft: Draft) -> Iterator[Part]:
    if saved.count(b"\\") + 2 * saved.count(b"{") > _MARKS:
        raise TooLarge(_("The RTF file has more formatting than Custode reads. Save it as DOCX."))
    words: list[str] = []
    cells: list[str] = []
    for word, text, group in _shown(saved, encoding, draft):
        if word == "cell":
            cells.append(_joined(words))
        elif word == "row":
            yield cells
            cells = []
        elif word not in ("par", "sect", "\\\n", "\\\r"):
            words.append(text)
        elif group.in_table:
            words.append("\n")
        else:
            yield _joined(words)
    yield cells
    yield _joined(words)


def _joined(words: list[str]) -> str:
    """Empties `words`. RTF writes a character beyond the first 65,536 as two halves."""
    text = "".join(words).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    words.clear()
    return text


def _shown(saved: bytes, chosen: str | None, draft: Draft) -> Iterator[tuple[str, str, _Group]]:
    """Each control word and each run of text that a reader of the document sees."""
    groups, fonts, page = [_Group()], dict[int, str](), "cp1252"
    position = skip = 0
    # Scripts write their letters as they are, whatever code page the file declares for the escaped ones.
    in_utf8 = not (chosen or saved.isascii()) and encoding_of(saved) == "utf-8"
    while len(groups) < _DEPTH and (token := _TOKEN.match(saved, position)):
        position, group = token.end(), groups[-1]
        word = "" if token["text"] else (token["word"] or token[0]).decode("latin-1")
        number, text = int(token["number"] or 1), _CHARACTERS.get(word, "")
        if word == "{":
            groups.append(group)
        elif word == "}":
            groups.pop()
            if len(groups) <= 1:
                return
        elif word == "bin":
            position += max(number, 0)
        elif word in ("ansicpg", "mac"):
            page = "mac-roman" if word == "mac" or number == 10000 else f"cp{number}"
        elif word == "fcharset" and number in _CHARSETS:
            fonts[group.font] = _CHARSETS[number]
        elif word == "u":
            text = chr(number % 0x10000)
        elif word:
            groups[-1] = group.after(word, number)
        elif not group.skipped:
            text = _letters(token[0], skip, encoding_named(chosen or fonts.get(group.font, page)), in_utf8=in_utf8)
        if word or token[0].strip(b"\r\n"):
            skip = group.fallback if word == "u" else 0
        if why := _left_out(word, text, group):
            draft.warn_once(WHOLE, why)
        if not (group.skipped or group.deleted or group.hidden):
            yield word, text, group
    raise Malformed(_("The document is damaged or incomplete. Open it, and save a new copy."))


def _left_out(word: str, text: str, group: _Group) -> Wording | None:
    if word in _ASIDES:
        return ASIDES
    return DELETED if text and (group.deleted or group.hidden) else None


def _letters(text: bytes, skip: int, page: str, *, in_utf8: bool) -> str:
    first, *rest = re.split(rb"([\x80-\xff]+)", text) if in_utf8 else [text]
    others = (decoded_as(_unescaped(each), page if each.isascii() else "utf-8") for each in rest)
    return decoded_as(_unescaped(first)[skip:], page) + "".join(others)


def _unescaped(text: bytes) -> bytes:
    return re.sub(rb"\\'(..)|[\r\n]", lambda found: bytes.fromhex((found[1] or b"").decode()), text)

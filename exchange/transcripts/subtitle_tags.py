"""A cue's tags and entities. Only known tags are taken out, so `3 < 5` and `<ride>` stay as they are."""

import html
import re
from html.entities import html5

from domain import limits
from domain.media.speaker_labels import Turn
from domain.text.wording import Wording
from exchange.transcripts.builder import speaker_named, too_long

_CLASSES = r"(?:\.[^\s<>]*+)?"
_VOICE = re.compile(rf"<v{_CLASSES}(?:\s([^<>\n]*+))?>|</v>", re.IGNORECASE)
_STYLING = re.compile(
    rf"</?(?:[cibus]|em|strong|ruby|rt|lang|font|span){_CLASSES} ?>"
    rf"|<lang{_CLASSES}\s[\w-]++>"
    r"|<(?:font|span)\s++[\w-]++\s*+=[^<>]*+>"
    r"|<(?:\d++:){1,2}\d\d[.,]\d++>"
    r"|\{\\[a-z1-4][^{}\n]*+\}|\{/?[ibu]\}"
    r"|\x1b\[[0-9;]*+m",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z0-9]{2,32};)")


def turns_in(place: Wording, marked: str) -> list[Turn]:
    """The plain text of a cue, cut where its voice changes."""
    if len(marked) > 5 * limits.TEXT_CHARACTERS:
        raise too_long(place, marked)
    pieces = _VOICE.split(marked)
    turns: list[Turn] = []
    for voice, piece in zip([None, *pieces[1::2]], pieces[::2], strict=True):
        name = _plain(voice or "").strip()
        turns.append(Turn(speaker_named(place, name) if name else None, _plain(piece)))
    return turns


def _plain(marked: str) -> str:
    return _ENTITY.sub(_character, _BREAK.sub("\n", _STYLING.sub("", marked)))


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would find the entity `&not` in `&notte;`.
    return html.unescape(entity[0]) if entity[1].startswith("#") else html5.get(entity[1], entity[0])

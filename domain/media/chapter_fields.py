"""A chapter of an interview's index, as somebody types it or a file gives it."""

from typing import Annotated

from pydantic import AfterValidator, Field

from domain.errors import Unfit
from domain.input_types import Count, Name, Notation, Several
from domain.media.chapters import KEYWORD_SEPARATOR
from domain.text.messages import _
from domain.text.names import fold, tidy

MOST_CHAPTERS = 1_000
TITLE_CHARACTERS = 500
SYNOPSIS_CHARACTERS = 10_000


def _within(text: str, most: int) -> str:
    if len(text) > most:
        raise Unfit(_("has {count:,} characters; the limit is {most:,}", count=len(text), most=most))
    return text


def _title(given: str) -> str:
    if not (title := tidy(_within(given, TITLE_CHARACTERS))):
        raise Unfit(_("must not be blank"))
    return title


def _synopsis(given: str) -> str:
    return _within(given, SYNOPSIS_CHARACTERS).strip()


def _keywords(given: list[str]) -> list[str]:
    """A semicolon parts them, as in OHMS."""
    found: dict[str, str] = {}
    for keyword in (tidy(each) for typed in given for each in typed.split(";")):
        found.setdefault(fold(keyword), keyword)
    return list(filter(None, found.values()))


_Seconds = Annotated[float, Field(ge=0, le=1e7, strict=True)]
_Text = Annotated[str, Field(strict=True, min_length=0)]
"""With any constraint on it, pydantic refuses half a character."""


class ChapterFields(Notation):
    start: _Seconds
    end: _Seconds | None = None
    """With none, it runs to the next chapter or the recording's end, and ends the chapter in which it starts."""
    title: Annotated[_Text, AfterValidator(_title)]
    synopsis: Annotated[_Text, AfterValidator(_synopsis)] = ""
    keywords: Annotated[Several[Name], AfterValidator(_keywords)] = []  # noqa: RUF012

    @property
    def start_ms(self) -> int:
        return round(self.start * 1000)

    @property
    def texts(self) -> dict[str, str]:
        """As the vault keeps them, by their fields. Empty ones are left out."""
        texts = {"title": self.title, "synopsis": self.synopsis, "keywords": KEYWORD_SEPARATOR.join(self.keywords)}
        return {name: text for name, text in texts.items() if text}


class ChapterChange(ChapterFields):
    seen: Count | None = None
    """The `version` that was corrected. The change is refused if the chapter has another by now."""

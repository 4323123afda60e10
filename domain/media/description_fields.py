"""What can be said of a recording, a photograph or a document, as it is typed.

The command line, the API, the forms and the history all read this table.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, model_validator

from domain.errors import Unfit
from domain.input_types import (
    Count,
    Flag,
    GivenId,
    Keyword,
    Name,
    Notation,
    OptionalText,
    Several,
    clean_day,
    not_withheld,
)
from domain.privacy.levels import Level
from domain.text.day_doubts import too_early
from domain.text.messages import _
from domain.text.periods import years_of
from domain.text.phrases import quoted
from domain.text.wording import Wording

FILE_NAME_CHARACTERS = 255


@dataclass(frozen=True, eq=False)
class Label:
    words: Wording
    example: Wording | None = None


Written = Annotated[OptionalText, AfterValidator(not_withheld)]
_Person = Annotated[Name | None, BeforeValidator(lambda given: None if str(given).strip() == "" else given)]


class RecordingFields(Notation):
    title: Annotated[Written, Label(_("Title"))] = None
    date: Annotated[Written, Label(_("Date"), _("12/03/1987, 1950s, circa 1930…"))] = None
    """A day, a year or a period."""
    place: Annotated[Written, Label(_("Place"))] = None
    language: Annotated[Written, Label(_("Language or dialect"))] = None
    text: Annotated[Written, Label(_("Description"))] = None
    maker: Annotated[_Person, Label(_("Interviewer or photographer"))] = None
    """The id of a known person, or the name of a new one. A credit: it does not make them a speaker."""


LABELS = {
    name: each
    for name, field in RecordingFields.model_fields.items()
    for each in field.metadata
    if isinstance(each, Label)
}
TEXTS = tuple(name for name in LABELS if name != "maker")


class RecordingChanges(RecordingFields):
    """The fields to change. `null` empties one."""

    speakers: Several[Name] = []  # noqa: RUF012
    """Each the id of a known person, or the name of a new one. With none, nobody is heard or seen in it."""
    keepers: Flag = False
    """In their place: let it follow its entry's keepers alone."""
    entry: GivenId | None = None
    """The entry to move it to. With `null` it stands alone."""
    level: Keyword[Level] | None = None
    hide_earlier: Flag = False
    """Keep all its earlier wordings for archivists. This may be the only change."""
    seen: Count | None = None
    """The `version` that was corrected. The change is refused if one of its fields has changed since."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset({*LABELS, "entry"})

    @model_validator(mode="after")
    def _changes_something(self) -> "RecordingChanges":
        if not self.model_fields_set - {"seen"}:
            raise Unfit(_("must name at least one field to change"))
        return self

    def has(self, field: str) -> bool:
        return field in self.model_fields_set


def bare_file_name(given: str | None) -> str | None:
    """Without its folders, and without whatever would hide or turn round the letters that follow it."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", given or ""))[-1]
    name = "".join(
        "\ufffd" if unicodedata.category(each) == "Cs" else each
        for each in " ".join(name.split())
        if unicodedata.category(each) not in ("Cc", "Cf")
    )
    return name[:FILE_NAME_CHARACTERS].strip() or None


def date_doubts(typed: str, today: date) -> list[Wording]:
    try:
        day, years = clean_day(typed), None
    except Unfit:
        # Such as 31/02/1990, of which the year alone can be read.
        day, years = None, None if re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", typed.strip()) else years_of(typed)
    if day is None and years is None:
        return [
            _(
                "The date {typed} cannot be read as a day, a year or a period, so filters by date may miss it.",
                typed=quoted(typed),
            )
        ]
    if day and day.year < 1000:
        return [too_early(quoted(typed))]
    is_ahead = day > today if day else years is not None and years[0] > today.year
    return [_("The date {typed} lies in the future.", typed=quoted(typed))] * is_ahead

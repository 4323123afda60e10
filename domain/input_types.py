"""The types of what people type or send. Forms that mean the same read the same; the rest is refused by name."""

import re
import unicodedata
from datetime import date, datetime
from itertools import islice
from typing import Annotated, Any, Literal, TypeVar
from uuid import UUID

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SerializeAsAny,
    StrictBool,
    model_validator,
)

from domain import limits
from domain.errors import Unfit
from domain.text.messages import _
from domain.text.names import tidy
from domain.text.phrases import quoted

T = TypeVar("T")


class Notation(BaseModel):
    """Something typed or sent. An unknown field is refused; `null` is the same as leaving a field out."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > limits.LIST_ITEMS:
            # Each unknown field costs a kilobyte to refuse, and only the first few are named.
            known = {field.alias or name for name, field in cls.model_fields.items()}
            first = set(islice(given, limits.LIST_ITEMS))
            given = {key: value for key, value in given.items() if key in first or key in known}
        if isinstance(given, dict) and any(value is None for value in given.values()):
            kept = cls.nullable()
            known = {field.alias or name for name, field in cls.model_fields.items()}
            return {key: value for key, value in given.items() if value is not None or key in kept or key not in known}
        return given

    @classmethod
    def nullable(cls) -> frozenset[str]:
        """The fields in which `null` is a value of its own."""
        return frozenset()


class Withheld(BaseModel):
    """Stands where a text is withheld or erased."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    withheld: Literal[True]


NOT_SHOWN = Withheld(withheld=True)


def _string(given: object, most: int) -> str:
    if not isinstance(given, str):
        raise Unfit(_("must be a text in quotes"))
    if len(given) > most:
        raise Unfit(_("has {count:,} characters; the limit is {most:,}", count=len(given), most=most))
    if not given.isascii() and re.search("[\ud800-\udfff]", given):
        raise Unfit(_("holds half of a character (a lone surrogate)"))
    return given


def _optional_text(given: object) -> str | Withheld | None:
    if given is None or isinstance(given, Withheld):
        return given
    if isinstance(given, dict) and given.keys() == {"withheld"} and given["withheld"] is True:
        return NOT_SHOWN
    text = _string(given, limits.TEXT_CHARACTERS)
    return text if text[:1].isalnum() or tidy(text) else None


def clean_text(given: object) -> str | Withheld:
    text = _optional_text(given)
    if text is None:
        raise Unfit(_("must not be blank"))
    return text


def clean_name(given: object) -> str:
    name = tidy(_string(given, limits.NAME_CHARACTERS))
    if not name:
        raise Unfit(_("must not be blank"))
    if not name.isprintable() and any(unicodedata.category(character) == "Cc" for character in name):
        raise Unfit(_("must not hold control characters"))
    return name


def clean_id(given: object) -> str:
    try:
        return str(UUID(_string(given, 60).strip()))
    except ValueError:
        raise Unfit(_("must be an id such as 3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d")) from None


def known_id(typed: str) -> str | None:
    """The id as it is stored; None for what cannot be one, and so names nothing."""
    try:
        return clean_id(typed)
    except ValueError:
        return None


_YEAR_FIRST = re.compile(r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?z?)?")
_DAY_FIRST = re.compile(r"(?P<d>\d\d?)[-/.] ?(?P<m>\d\d?)[-/.] ?(?P<y>\d{4})")
_MONTH_NAMED = (
    re.compile(r"(?P<d>\d\d?)(?:°|º|st|nd|rd|th)?[- ](?P<m>[a-z]{3,9})\.?,?[- ](?P<y>\d{4})"),
    re.compile(r"(?P<m>[a-z]{3,9})\.? (?P<d>\d\d?)(?:st|nd|rd|th)?,? (?P<y>\d{4})"),
)
_MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "january february march april may june july august september october november december",
)


def _month(typed: str) -> int:
    named = (number for names in _MONTHS for number, name in enumerate(names.split(), 1) if name.startswith(typed))
    return int(typed) if typed.isdigit() else next(named, 0)


def clean_day(given: object) -> date | None:
    if given is None or isinstance(given, date):
        return given
    typed = _string(given, 60).strip()
    if not typed:
        return None
    forms = (form.fullmatch(tidy(typed).lower()) for form in (_YEAR_FIRST, _DAY_FIRST, *_MONTH_NAMED))
    if found := next(filter(None, forms), None):
        try:
            return date(int(found["y"]), _month(found["m"]), int(found["d"]))
        except ValueError:
            pass
    raise Unfit(_("must be a date such as 2025-08-10 or, day first, 10/08/2025, not {typed}", typed=quoted(typed)))


MOMENT_PATTERN = r"^[0-9]{4}-?[0-9]{2}-?[0-9]{2}([T ][0-9:.,]{2,18}(Z|[+-][0-9:]{2,5})?)?$"


def _moment(given: object) -> str:
    typed = _string(given, 60).strip().upper()
    try:
        if re.fullmatch(MOMENT_PATTERN, typed) and datetime.fromisoformat(typed):
            return typed
    except ValueError:
        pass
    raise Unfit(_("must be an ISO 8601 time such as 2025-08-10T21:30:00+02:00, not {typed}", typed=quoted(typed)))


def keyword(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


def _whole(given: object) -> object:
    return int(given) if isinstance(given, float) and given.is_integer() else given


Shown = str | Withheld
Text = Annotated[SerializeAsAny[Shown], PlainValidator(clean_text, json_schema_input_type=Shown)]
"""Free text, kept exactly as given."""
OptionalText = Annotated[
    SerializeAsAny[Shown | None], PlainValidator(_optional_text, json_schema_input_type=Shown | None)
]


def not_withheld(text: T) -> T:
    if isinstance(text, Withheld):
        raise Unfit(_("must be a text in quotes; only a game record may withhold one"))
    return text


WrittenText = Annotated[Text, AfterValidator(not_withheld)]
Name = Annotated[str, BeforeValidator(clean_name)]
GivenId = Annotated[str, BeforeValidator(clean_id)]
Day = Annotated[date | None, BeforeValidator(clean_day, json_schema_input_type=str | None)]
Moment = Annotated[str, AfterValidator(_moment)]
Keyword = Annotated[T, BeforeValidator(keyword)]
"""One of a fixed set of words, in any letter case."""
Flag = StrictBool
Whole = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Count = Annotated[int, Field(strict=True, ge=0, le=limits.COUNT), BeforeValidator(_whole)]
Pips = Annotated[int, Field(strict=True, ge=1, le=6), BeforeValidator(_whole)]
FAIL_FAST = Field(fail_fast=True)
"""For every list or dictionary of a `Notation`: a million complaints would take a gigabyte."""
Several = Annotated[list[T], Field(max_length=limits.LIST_ITEMS, fail_fast=True)]


def between(least: int, most: int) -> Any:
    """To annotate a `Whole` with its bounds."""

    def check(number: int) -> int:
        if not least <= number <= most:
            raise Unfit(_("must be from {least} to {most}", least=least, most=most))
        return number

    return AfterValidator(check)

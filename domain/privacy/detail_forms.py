"""A narrator's details as they are typed, and as JSON gives them."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import PlainValidator, create_model

from domain.errors import Unfit
from domain.input_types import Notation, clean_name, clean_text, not_withheld
from domain.privacy.details import DETAILS, TYPED, About, DetailName, Texts, spelt
from domain.text.messages import _
from domain.text.names import tidy, unaccented
from domain.values import Value

EARLIEST_YEAR = 1700
MOST_LISTED = 10
BIOGRAPHY_CHARACTERS = 3_000


def _year(given: object) -> tuple[str, ...]:
    typed = str(given).strip()
    if not re.fullmatch("[0-9]{4}", typed) or int(typed) < EARLIEST_YEAR:
        raise Unfit(_("must be a year of four digits, such as 1938"))
    return (typed,)


def _list(given: object) -> tuple[str, ...]:
    items = re.split("[,;\n]", given, maxsplit=MOST_LISTED) if isinstance(given, str) else given
    if not isinstance(items, list):
        raise Unfit(_("must be a list of texts"))
    if len(items) > MOST_LISTED:
        raise Unfit(_("may list at most {most}", most=MOST_LISTED))
    found: dict[str, str] = {}
    for name in (clean_name(each) for each in items if not _is_blank(each)):
        found.setdefault(unaccented(name), name)
    return tuple(found.values())


def _text(given: object) -> tuple[str, ...]:
    text = str(not_withheld(clean_text(given))).strip()
    if len(text) > BIOGRAPHY_CHARACTERS:
        raise Unfit(_("has {count:,} characters; the limit is {most:,}", count=len(text), most=BIOGRAPHY_CHARACTERS))
    return (text,)


def _is_blank(given: object) -> bool:
    return given is None or (isinstance(given, str) and not tidy(given))


_JSON: dict[str, Any] = {"year": int, "decade": int, "line": str, "list": list[str], "text": str}
_READERS: dict[str, Callable[[object], tuple[str, ...]]] = {
    "year": _year,
    "line": lambda given: (clean_name(given),),
    "list": _list,
    "text": _text,
}


def _typed(shape: str) -> Any:
    def read(given: object) -> tuple[str, ...]:
        return () if _is_blank(given) else _READERS[shape](given)

    return Annotated[tuple[str, ...], PlainValidator(read, json_schema_input_type=_JSON[shape] | None)], ()


if TYPE_CHECKING:

    class _Typed(Notation): ...

    class _Shown(Value): ...
else:
    _Typed = create_model("Typed", __base__=Notation, **{name: _typed(DETAILS[name].shape) for name in TYPED})
    _Shown = create_model(
        "Shown", __base__=Value, **{name: (_JSON[each.shape] | None, None) for name, each in DETAILS.items()}
    )


class DetailChanges(_Typed):
    """Only what is given changes. `null` or a blank takes a detail away."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset(TYPED)

    @property
    def given(self) -> Texts:
        return {name: getattr(self, name) for name in TYPED if name in self.model_fields_set}


class Line(NamedTuple):
    name: DetailName
    about: About
    texts: list[str]

    @property
    def spelt(self) -> list[str]:
        return [spelt(self.name, each) for each in self.texts]


class Details(_Shown):
    """`null` where nothing is noted, and just the same where the viewer may not know it."""

    @classmethod
    def of(cls, texts: Texts) -> "Details":
        return cls.model_validate(
            {name: each if DETAILS[name].shape == "list" else each[0] for name, each in texts.items()}
        )

    def lines(self) -> list[Line]:
        """Those that are there."""
        found = ((name, getattr(self, name)) for name in DETAILS)
        return [
            Line(name, DETAILS[name], said if isinstance(said, list) else [str(said)]) for name, said in found if said
        ]

    def sharpest(self) -> list[Line]:
        """Without the rough ones whose exact ones are there."""
        return [each for each in self.lines() if not (each.about.blurs and getattr(self, each.about.blurs))]

"""What is noted about a narrator. Each detail is declared once: forms, pages, filters and exports go by `DETAILS`.

They leave the association only if the consent allows: an exact one with the name, a rough one under a pseudonym too.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from domain.events import Event
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Value, Words

DetailName = Literal[
    "birth_year",
    "birth_decade",
    "birthplace",
    "birth_area",
    "home",
    "home_area",
    "dialects",
    "main_dialect",
    "occupation",
    "line_of_work",
    "biography",
]
Texts = Mapping[DetailName, tuple[str, ...]]
"""Each detail that is there. Only a list has more than one text."""


class About(NamedTuple):
    label: Wording
    meaning: str
    """As an export explains its column."""
    shape: Literal["year", "decade", "line", "list", "text"] = "line"
    facet: str | None = None
    """The one of `FILTERS` under which it is found."""
    blurs: DetailName | None = None
    """The exact detail for which this rough one stands."""
    derive: Callable[[Sequence[str]], str] | None = None
    """From that one's texts. Without it, an archivist words it: no program knows what is rare in a village."""
    example: Wording | None = None


DETAILS: dict[DetailName, About] = {
    "birth_year": About(_("Year of birth"), "The year in which they were born.", "year"),
    "birth_decade": About(
        _("Decade of birth"),
        "The first year of the decade in which they were born.",
        "decade",
        facet="born",
        blurs="birth_year",
        derive=lambda years: f"{years[0][:-1]}0",
    ),
    "birthplace": About(_("Birthplace"), "Where they were born.", facet="birthplace"),
    "birth_area": About(
        _("Area of birth"),
        "A wider area around their birthplace.",
        facet="birthplace",
        blurs="birthplace",
        example=_("A valley or a province, never a hamlet."),
    ),
    "home": About(_("Residence"), "Where they live.", facet="home", example=_("The village or town, with no address.")),
    "home_area": About(
        _("Area of residence"),
        "A wider area around their home.",
        facet="home",
        blurs="home",
        example=_("A valley or a province, never a hamlet."),
    ),
    "dialects": About(
        _("Dialects"),
        "The dialects that they speak; a list.",
        "list",
        facet="dialect",
        example=_("With commas between them, and the main one first."),
    ),
    "main_dialect": About(
        _("Main dialect"),
        "The first of their dialects.",
        facet="dialect",
        blurs="dialects",
        derive=lambda dialects: dialects[0],
    ),
    "occupation": About(_("Occupation"), "Their work, now or formerly.", facet="occupation"),
    "line_of_work": About(
        _("Line of work"),
        "Their occupation, in broad terms.",
        facet="occupation",
        blurs="occupation",
        example=_("“Crafts”, and not “blacksmith”: the village had only one."),
    ),
    # It has no rough form: a life is always somebody's.
    "biography": About(_("Short biography"), "A few lines on their life.", "text"),
}
TYPED: tuple[DetailName, ...] = tuple(name for name, about in DETAILS.items() if not about.derive)
FILTERS: dict[str, Wording] = {
    "born": _("Narrator’s decade of birth"),
    "birthplace": _("Narrator’s birthplace"),
    "home": _("Narrator’s residence"),
    "dialect": _("Narrator’s dialect"),
    "occupation": _("Narrator’s occupation"),
}


class Detail(Value):
    field: DetailName
    words: Words

    @property
    def is_rough(self) -> bool:
        return DETAILS[self.field].blurs is not None


class PersonDescribed(Event):
    """All their exact details, or all their rough ones: a bag with the rough must not tell which others are noted."""

    stored_as = "person.described"
    rough: bool
    details: tuple[Detail, ...]


def texts_of(details: Iterable[Detail], read: Callable[[Words], str | None]) -> Texts:
    """Those that can be read, in the table's order."""
    found: dict[DetailName, list[str]] = {name: [] for name in DETAILS}
    for each in details:
        found[each.field] += filter(None, [read(each.words)])
    return {name: tuple(texts) for name, texts in found.items() if texts}


def completed(typed: Texts) -> Texts:
    """With the rough details that follow from the exact ones, and without the blank."""

    def texts(name: DetailName, about: About) -> Sequence[str]:
        if about.derive and about.blurs:
            return (about.derive(typed[about.blurs]),) if typed.get(about.blurs) else ()
        return typed.get(name, ())

    return {name: tuple(found) for name, about in DETAILS.items() if (found := texts(name, about))}


def pinpointing(texts: Texts) -> list[str]:
    """Their exact places and work, which a pseudonym must not repeat."""
    exact = (each for name, each in texts.items() if DETAILS[name].shape == "line" and not DETAILS[name].blurs)
    return [text for each in exact for text in each]


def derived_from(words: Words, details: Sequence[Detail]) -> list[Words]:
    """The rough details that were worked out from this one."""
    firsts = {each.field: each.words for each in reversed(details)}
    return [
        each.words
        for each in details
        if (about := DETAILS[each.field]).derive and about.blurs and firsts.get(about.blurs) == words
    ]


def spelt(name: DetailName, text: str) -> str:
    """As a reader is shown it."""
    return f"{text}–{text[:-1]}9" if DETAILS[name].shape == "decade" else text

"""An entry's fields, declared once. Storage, search, the API, pages, imports and exports all read this table."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from domain import limits
from domain.errors import Unfit
from domain.input_types import Keyword, Name, Notation, OptionalText, Several, Shown, Text
from domain.text.messages import _
from domain.text.wording import Nature, Wording

Domain = Literal["oral_traditions", "performing_arts", "social_practices", "nature_and_universe", "craftsmanship"]
"""UNESCO's five domains of intangible heritage."""


class Exported(NamedTuple):
    """How exports word a field. It is part of a bag's wording, so no page shows it and no catalogue translates it."""

    meaning: str
    """Of its column in the tables."""
    caption: Wording | None = None
    """In documents."""
    dublin_core: str | None = None
    """The element in which harvesters find it."""


# Not a tuple: `Annotated` hashes it, and hashing a message would read the Italian catalogue at every start.
@dataclass(frozen=True, eq=False)
class About:
    label: Wording
    """On pages."""
    headers: str
    """What a spreadsheet may call it besides its name: the strongest first, with commas between them."""
    exported: Exported
    example: Wording | None = None
    """Shown in its empty box."""
    shown_after: str | None = None
    """Another field, if pages and tables have it out of this table's order."""


def clean_coordinates(given: Shown | None) -> Shown | None:
    if not isinstance(given, str):
        return given
    degrees = r"([-+]?[0-9]{1,3}(?:[.,][0-9]+)?)°?"
    # In `46,11` the comma could be a decimal one, so a separator must be beyond doubt.
    found = re.fullmatch(rf"{degrees}(?:\s*;\s*|,?\s+){degrees}", given.strip())
    found = found or re.fullmatch(r"([-+]?[0-9]{1,3}\.[0-9]+),([-+]?[0-9]{1,3}\.[0-9]+)", given.strip())
    if found:
        latitude, longitude = (each.replace(",", ".") for each in found.groups())
        if abs(float(latitude)) <= 90 and abs(float(longitude)) <= 180:
            return f"{latitude}, {longitude}"
    raise Unfit(_("must be a latitude and a longitude in decimal degrees, such as 46.07, 11.12"))


# fmt: off
class EntryFields(Notation):
    """An entry as it is typed."""

    # An imported sheet is known again by a hash of its fields in this order: add fields, and move none.
    title: Annotated[Text, About(
        _("Title"),
        "titolo, denominazione, nome, name, insegna, intitolazione, heading",
        Exported("What it is called.", dublin_core="title")
    )]
    text: Annotated[OptionalText, About(
        _("Description"),
        "testo, descrizione, description, racconto, storia, story, contenuto, content, trascrizione, summary",
        Exported("What is told of it.", dublin_core="description")
    )] = None
    local_name: Annotated[OptionalText, About(
        _("Local name"),
        "nome locale, nome dialettale, nome in dialetto, denominazione locale, titolo locale, dialect name",
        Exported("Its name in the local language or dialect.", Wording("Nome locale", "Local name"), "title")
    )] = None
    language: Annotated[OptionalText, About(
        _("Language or dialect"),
        "lingua, lingua o dialetto, lingua dialetto, language or dialect, dialetto, dialect",
        Exported("That language or dialect.", Wording("Lingua", "Language"), "language")
    )] = None
    category: Annotated[OptionalText, About(
        _("Category"),
        "categoria, tipologia, tipo, type, genere, genre, kind",
        Exported("Its kind, in the association's own words.", Wording("Categoria", "Category"), "subject")
    )] = None
    place: Annotated[OptionalText, About(
        _("Place"),
        "luogo, località, location, comune, paese, città, town, village, city, dove, where",
        Exported("Where it belongs.", Wording("Luogo", "Place"), "coverage")
    )] = None
    period: Annotated[OptionalText, About(
        _("Period"),
        "periodo, epoca, datazione, data, date, anno, year, quando, when",
        Exported("When it belongs, as it was typed.", Wording("Periodo", "Period"), "coverage"),
        example=_("1950s, circa 1930…")
    )] = None
    occasion: Annotated[OptionalText, About(
        _("Occasion"),
        "occasione, ricorrenza, festa, festività",
        Exported("On what occasion it is done or told.", Wording("Occasione", "Occasion"), "description")
    )] = None
    learned_from: Annotated[OptionalText, About(
        _("Learned from"),
        "appreso da, appresa da, imparato da, imparata da, tramandato da, trasmesso da, learnt from",
        Exported("From whom its keeper had it.", Wording("Appreso da", "Learned from"), "source")
    )] = None
    licence: Annotated[OptionalText, About(
        _("Licence"),
        "licenza, license, diritti, rights",
        Exported("Its own terms of reuse.", Wording("Licenza", "Licence"), "rights")
    )] = None
    coordinates: Annotated[OptionalText, AfterValidator(clean_coordinates), About(
        _("Coordinates"),
        "coordinate, coordinate geografiche, coordinate gps, coords, gps, lat lon, lat long",
        Exported("Latitude and longitude, in decimal degrees.", Wording("Coordinate", "Coordinates"), "coverage"),
        example=_("46.07, 11.12"),
        shown_after="place"
    )] = None
    """Latitude and longitude in decimal degrees, such as `46.07, 11.12`."""
    tags: Annotated[Several[Text], About(
        _("Tags"),
        "tag, etichette, parole chiave, parola chiave, keywords",
        Exported("Keywords; a list.", Wording("Parole chiave", "Keywords"))
    )] = []  # noqa: RUF012
    domains: Annotated[Several[Keyword[Domain]], About(
        _("UNESCO domains"),
        "domain, ambiti, ambito, domini, dominio, ambiti unesco, ambito unesco, unesco domains, unesco domain",
        Exported("UNESCO's domains of intangible heritage; a list.", Wording("Ambiti UNESCO", "UNESCO domains"))
    )] = []  # noqa: RUF012
    nature: Annotated[Keyword[Nature] | None, About(
        _("Nature"),
        "natura",
        Exported("`memory` for one's own life, `tradition` for what is handed down, `invented` for fiction.")
    )] = None
    extra: Annotated[dict[Name, Text], Field(max_length=limits.LIST_ITEMS, fail_fast=True)] = {}  # noqa: RUF012
    """Any further fields, by their own names."""
# fmt: on


FIELDS = {
    name: each for name, field in EntryFields.model_fields.items() for each in field.metadata if isinstance(each, About)
}
TEXT_FIELDS = tuple(name for name in FIELDS if name not in ("tags", "domains", "nature"))
"""Those that hold one text each."""
SHOWN_FIELDS = tuple(sorted(TEXT_FIELDS, key=lambda name: TEXT_FIELDS.index(FIELDS[name].shown_after or name)))
"""The same, as pages and tables order them."""
_FIRST_RELEASE = "title text local_name language category place period occasion learned_from licence coordinates"
LATER_FIELDS = tuple(name for name in TEXT_FIELDS if name not in _FIRST_RELEASE.split())
"""An entry that has none of these is stored, and its spreadsheet recognised, as in the first release."""

"""Narrators with details, and what is shown of them."""

from archive.people import describing
from archive.people.commands import People
from domain.privacy.detail_forms import DetailChanges
from domain.privacy.levels import OPERATOR

EXACT = {
    "birth_year": 1938,
    "birthplace": "Pracòrno",
    "home": "Magras",
    "dialects": ["solandro", "arbëresh"],
    "occupation": "levatrice",
    "biography": "Vedova del mugnaio.\n<b>Cantava</b> in chiesa.",
}
WORDED = {"birth_area": "Val di Rabbi", "home_area": "Val di Sole", "line_of_work": "sanità"}
ROUGH = WORDED | {"birth_decade": 1930, "main_dialect": "solandro"}
TELLING = ("Pracòrno", "Magras", "arbëresh", "levatrice", "mugnaio")
"""What must never be seen beside a pseudonym."""


def describe(ours, person, **details):
    describing.describe(ours.archive, OPERATOR, person, DetailChanges.model_validate(details))


def choose(ours, person, pseudonym):
    describing.choose_pseudonym(ours.archive, OPERATOR, person, pseudonym)


def narrator(ours, name="Antonella Zanon", words="public", **terms):
    """With all details, and one public entry."""
    person = People(ours.archive, OPERATOR).add(name)
    ours.consent(person, words, **terms)
    describe(ours, person, **EXACT, **WORDED)
    ours.enter("Il pane nero", level="public", keepers=[person])
    return person

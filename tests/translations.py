"""A volunteer's catalogue, made from the template as Poedit would make it."""

from babel.messages.pofile import write_po

from domain.text.catalogues import FALLBACK, OWN_NAME, TEMPLATE
from tests.catalogues import forms, read

SLOVENE_PLURALS = "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"


def translate(data, code, texts, *, name="", fallback="", plurals="nplurals=2; plural=(n != 1);", fuzzy=()):
    """`texts` gives each English text's translation: a dictionary, or a function."""
    catalogue = read(TEMPLATE)
    catalogue.mime_headers = [("Language", code), ("Plural-Forms", plurals)]
    for entry in filter(lambda each: each.id, catalogue):
        english = forms(entry.id)[0]
        own = {OWN_NAME: name, FALLBACK: fallback}.get((entry.context, english))
        if own is None:
            own = texts(entry.id) if callable(texts) else texts.get(english, entry.string)
        entry.string = own
        entry.flags |= {"fuzzy"} if english in fuzzy else set()
    (data / "languages").mkdir(parents=True, exist_ok=True)
    with (data / "languages" / f"{code}.po").open("wb") as file:
        write_po(file, catalogue)


def marked(mark):
    """Translates everything, by putting this before it."""
    return lambda english: mark + english if isinstance(english, str) else tuple(mark + each for each in english)

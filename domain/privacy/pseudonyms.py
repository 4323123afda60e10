"""The made-up names that pages show: one that follows from a person's code, or one that an archivist chose."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from domain.events import Event
from domain.text.names import PARTICLES, SIMILAR, unaccented
from domain.values import Words

# People cite these names and bags hold them, so neither list may ever change.
_PLANTS_AND_BIRDS = """
    Abete Acero Agrifoglio Airone Albicocco Allodola Alloro Arnica Betulla Biancospino Bucaneve Camelia Capinera
    Cardellino Carpino Carrubo Castagno Cedro Ciclamino Cicogna Ciliegio Cipresso Cirmolo Corbezzolo Corniolo Faggio
    Felce Fiordaliso Frassino Fringuello Gabbiano Gelso Genziana Ginepro Ginestra Girasole Glicine Larice Lavanda
    Leccio Magnolia Mandorlo Melograno Mirtillo Mirto Mughetto Nocciolo Ontano Papavero Pettirosso Pioppo Platano
    Primula Quercia Rondine Rosmarino Salice Sambuco Scricciolo Sorbo Tiglio Trifoglio Ulivo Usignolo
""".split()  # noqa: SIM905
_SEASONS_AND_SKIES = """
    d’Alba, d’Aprile, d’Argento, d’Autunno, d’Estate, d’Inverno, d’Oro, d’Ottobre, di Brezza, di Brina, di Cielo,
    di Corallo, di Giugno, di Levante, di Luce, di Luglio, di Luna, di Maggio, di Marzo, di Neve, di Nuvola,
    di Perla, di Pioggia, di Ponente, di Primavera, di Rame, di Rugiada, di Sera, di Settembre, di Sole, di Stelle,
    di Vento
""".split(",")  # noqa: SIM905


class PseudonymChosen(Event):
    stored_as = "person.pseudonym_chosen"
    pseudonym: Words


def readable(code: str) -> str:
    """The same in every language. Its number keeps it apart from others, and from every chosen one."""
    rest, first = divmod(int(code, 16), len(_PLANTS_AND_BIRDS))
    rest, second = divmod(rest, len(_SEASONS_AND_SKIES))
    return f"{_PLANTS_AND_BIRDS[first]} {_SEASONS_AND_SKIES[second].strip()} {100 + rest % 900}"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unaccented(text))


def _telling_words(text: str) -> list[str]:
    return [word for word in _words(text) if len(word) > 2 and word not in PARTICLES]


def is_wordlike(pseudonym: str) -> bool:
    """A number could be a year of birth or another's code, and lone letters are initials."""
    spelt = re.fullmatch(r"(?:[^\W\d_]|[ '-])+", unaccented(pseudonym)) and not any(map(str.isnumeric, pseudonym))
    return bool(spelt and _telling_words(pseudonym) and not re.search(r"\b\w(?![\w'])", unaccented(pseudonym)))


def gives_away(pseudonym: str, names: Iterable[str]) -> bool:
    """Whether it holds a part of one of these names, or a diminutive, an anagram or a near spelling of one."""
    mine, joined = _telling_words(pseudonym), "".join(_words(pseudonym))
    for name in names:
        if sorted(joined) == sorted("".join(_words(name))):
            return True
        for word in _telling_words(name) or _words(name):
            if word in _words(pseudonym) or (len(word) > 3 and word in joined):
                return True
            if len(word) > 2 and any(_echoes(each, word) for each in mine):
                return True
    return False


def _echoes(made_up: str, real: str) -> bool:
    stem = real[: 4 if len(real) > 4 else 3]
    inside = len(made_up) > 3 and made_up in real
    return made_up.startswith(stem) or inside or sorted(made_up) == sorted(real) or OSA.distance(made_up, real) < 2


def shares_a_word(pseudonym: str, texts: Iterable[str]) -> bool:
    return not set(_telling_words(pseudonym)).isdisjoint(word for each in texts for word in _telling_words(each))


def could_be_taken_for(pseudonym: str, other: str) -> bool:
    """A slip of the pen, words in another order, or one name inside the other."""
    return fuzz.token_set_ratio(" ".join(_words(pseudonym)), " ".join(_words(other))) >= SIMILAR

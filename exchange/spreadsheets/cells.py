"""What a cell means in a column that is not free text. A bad value raises `ValueError`, which says what is right."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from domain.errors import Unfit
from domain.input_types import clean_name
from domain.privacy.levels import Level
from domain.register.closed_marks import LEVEL_WORDS, named_level, says_closed
from domain.register.entry_fields import Domain, EntryFields
from domain.text.messages import Either, _
from domain.text.names import fold, tidy
from domain.text.wording import Nature
from exchange.spreadsheets.degrees import decimal_degrees
from exchange.spreadsheets.headers import key

Word = TypeVar("Word", bound=str)


def _vocabulary(words: Mapping[Word, str]) -> dict[str, Word]:
    return {key(each): meant for meant, others in words.items() for each in (meant, *others.split(";"))}


_DOMAINS: Mapping[Domain, str] = {
    "oral_traditions": "tradizioni orali; tradizione orale; tradizioni ed espressioni orali; oral tradition;"
    " oral traditions and expressions",
    "performing_arts": "arti dello spettacolo; arti performative; spettacolo",
    "social_practices": "pratiche sociali; consuetudini sociali; consuetudini sociali, eventi rituali e festivi;"
    " pratiche sociali, riti e feste; riti e feste; social practices, rituals and festive events",
    "nature_and_universe": "natura e universo; cognizioni e prassi relative alla natura e all'universo;"
    " conoscenze e pratiche relative alla natura e all'universo; nature and the universe;"
    " knowledge and practices concerning nature and the universe",
    "craftsmanship": "artigianato; artigianato tradizionale; saperi artigianali; traditional craftsmanship; crafts",
}
_NATURES: Mapping[Nature, str] = {
    "memory": "ricordo; memoria",
    "tradition": "tradizione; tradizionale; traditional",
    "invented": "inventato; inventata; invenzione; invention",
}
_DOMAIN_OF, _NATURE_OF, _LEVEL_OF = _vocabulary(_DOMAINS), _vocabulary(_NATURES), _vocabulary(LEVEL_WORDS)


def _one_of(cell: str, vocabulary: Mapping[str, Word], words: Mapping[Word, str]) -> Word:
    if meant := vocabulary.get(key(cell)):
        return meant
    choices = [f"{word} ({others.split(';')[0]})" for word, others in words.items()]
    raise Unfit(
        _(
            "must be {choices}",
            choices=Either(choices),
            italian_words=Either([others.split(";")[0] for others in words.values()]),
        )
    )


def _items(cell: str, separators: str) -> list[str]:
    return [item for each in re.split(separators, cell) if (item := tidy(each))]


def nature(cell: str) -> Nature:
    return _one_of(cell, _NATURE_OF, _NATURES)


def level(cell: str) -> Level:
    return named_level(cell) or ("archivists" if says_closed(cell) else _one_of(cell, _LEVEL_OF, LEVEL_WORDS))


def is_level(cell: str) -> bool:
    return key(cell) in _LEVEL_OF


def domains(cell: str) -> list[Domain]:
    # UNESCO's own names hold commas.
    items = (
        each for item in _items(cell, "[;|\n]") for each in ([item] if key(item) in _DOMAIN_OF else _items(item, ","))
    )
    return list(dict.fromkeys(_one_of(item, _DOMAIN_OF, _DOMAINS) for item in items))


def tags(cell: str) -> list[str]:
    return list(dict.fromkeys(_items(cell, "[;|\n]" if re.search("[;|\n]", cell) else ",")))


def keepers(cell: str) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in _items(cell, "[;|]"):
        names.setdefault(fold(name), clean_name(name))
    return tuple(names.values())


def coordinates(cell: str) -> str:
    with suppress(ValueError):
        return str(EntryFields(title="-", coordinates=cell).coordinates)
    with suppress(ValueError):
        return str(EntryFields(title="-", coordinates=decimal_degrees(cell) or cell).coordinates)
    raise Unfit(_("must be a latitude and a longitude in decimal degrees, such as 46.07, 11.12"))

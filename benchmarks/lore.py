"""Invented words, with Zipf's frequencies."""

import random
from collections.abc import Iterator
from itertools import accumulate, product

_SYLLABLES = [consonant + vowel for consonant, vowel in product("bcdfglmnprstvz", "aeiou")]
_chance = random.Random(0)
WORDS = list(dict.fromkeys("".join(_chance.choices(_SYLLABLES, k=4)) for _ in range(40_000)))
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
QUERIES = {"common": WORDS[:5], "middling": WORDS[400:420], "rare": WORDS[20_000:20_020]}


def text(chance: random.Random, length: int) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=_WEIGHTS, k=length))


def sheet(seed: int, entries: int) -> Iterator[str]:
    """The lines of a CSV file. An entry has 3 words in its title, 40 in its text, and four more fields."""
    chance = random.Random(seed)
    yield "titolo;testo;luogo;periodo;categoria;custode\n"
    for _ in range(entries):
        yield (
            f"{text(chance, 3)};{text(chance, 40)};Borgo {chance.randrange(200)};{chance.randrange(1900, 2000)};"
            f"Genere {chance.randrange(20)};Persona {chance.randrange(100)}\n"
        )

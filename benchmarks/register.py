"""Importing 100,000 entries with the `custode` command, and then searching them."""

import random
from collections.abc import Iterator
from itertools import accumulate, product
from statistics import median
from time import perf_counter

from api.wiring import Custode
from domain.access import Viewer
from projections.register import search
from tests.command import Command

ENTRIES = 100_000
VOCABULARY = 40_000
SYLLABLES = [consonant + vowel for consonant, vowel in product("bcdfglmnprstvz", "aeiou")]


def run(custode: Custode) -> Iterator[tuple[str, str]]:
    """Invented words with Zipf's frequencies. An entry has 3 in its title, 40 in its text, and four more fields."""
    chance = random.Random(0)
    words = list(dict.fromkeys("".join(chance.choices(SYLLABLES, k=4)) for _ in range(VOCABULARY)))
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def text(length: int) -> str:
        return " ".join(chance.choices(words, cum_weights=weights, k=length))

    rows = (
        f"{text(3)};{text(40)};Borgo {chance.randrange(200)};{chance.randrange(1900, 2000)};"
        f"Genere {chance.randrange(20)};Persona {chance.randrange(500)}\n"
        for _ in range(ENTRIES)
    )
    file = custode.settings.data / "entries.csv"
    file.write_text("titolo;testo;luogo;periodo;categoria;custode\n" + "".join(rows), "utf-8")

    started = perf_counter()
    Command(custode.settings).run("import", file)
    custode.projector.catch_up()
    yield f"importing and indexing {ENTRIES:,} entries, in s", f"{perf_counter() - started:.0f}"

    middling = words[400:420]
    for name, queries, counts in (
        ("a middling word", middling, False),
        ("the same, with counts", middling, True),
        ("the same, misspelt", [word[:3] + "x" + word[4:] for word in middling], False),
        ("a very common word", words[:5], False),
    ):
        seconds, totals = [], []
        for query in queries:
            started = perf_counter()
            found = search(custode.projector, Viewer("members"), query, counts=counts)
            found.model_dump_json()
            seconds.append(perf_counter() - started)
            totals.append(found.total)
        yield f"search, {name} ({median(totals):,.0f} hits), in ms", f"{1000 * median(seconds):.0f}"

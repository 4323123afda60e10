"""Similar names are those that the score would find among them all, and few others are scored."""

import random

from domain.text.names import unaccented
from projections.views import similar_names
from projections.views.similar_names import SimilarNames, similar

GIVEN = ("maria", "giuseppe", "anna", "ugo", "niccolò", "rosa", "de", "pier", "francesca", "李", "zoë")
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]


def invented(chance):
    return f"{chance.choice(GIVEN)} {''.join(chance.choices(SYLLABLES, k=chance.randint(2, 5)))}"


def miswritten(name, chance):
    words = name.split()
    if chance.random() < 0.5:
        words = chance.sample(words, max(len(words) - chance.randrange(2), 1))
        words += chance.choices(GIVEN, k=chance.choice([0, 0, 1, 4]))
    name = " ".join(words)
    for _ in range(chance.randrange(4)):
        at = chance.randrange(len(name) + 1)
        name = name[:at] + chance.choice(["", " ", "'", *"aerstàß"]) + name[at + chance.randrange(2) :]
    return name


def test_it_answers_as_scoring_every_name_does():
    chance = random.Random(1)
    names = [*(invented(chance) for _ in range(15)), "", "\u0301", "a", "anna anna", "abcdefgh " * 9 + "x" * 90]
    while len(names) < 450:
        names.append(miswritten(chance.choice(names).strip() or "ugo", chance))
    among, plain = SimilarNames(names[:400]), list(map(unaccented, names[:400]))

    found = [among.like(name) for name in names]

    assert found == [similar(name, plain) for name in names]
    assert sum(map(len, found)) > 5 * len(names)
    assert SimilarNames([]).like("anna") == []


def test_a_name_is_scored_against_few_others(monkeypatch):
    chance, scored = random.Random(2), []
    monkeypatch.setattr(similar_names, "similar", lambda name, among: scored.extend(among) or [])
    among = SimilarNames(names := [invented(chance) for _ in range(1000)])

    for name in names:
        among.like(name)

    assert len(names) <= len(scored) < 10 * len(names)

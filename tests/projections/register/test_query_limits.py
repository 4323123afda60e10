"""A long query is cheap, or is refused."""

from itertools import pairwise

import pytest

from domain.errors import TooLarge
from projections.engine.tables import Tables
from projections.register.query_limits import bounded
from tests.association import PUBLIC, RESEARCHER
from tests.cue_edits import splice
from tests.media import make_media


@pytest.mark.parametrize(
    ("part", "most", "said"),
    [
        ('-"a {}"', 20, "20 phrases"),
        ('"a {}"', 20, "20 phrases"),
        ('"pane nero" OR w{}', 20, "20 phrases"),
        ("OR San-{}", 20, "20 phrases"),
        ("OR w{}", 51, "OR at most 50 times"),
        ("{}*", 5, "5 words with only one or two letters"),
        ("-{}*", 5, "5 words with only one or two letters"),
    ],
)
def test_a_query_is_refused_past_each_limit(part, most, said):
    parts = list(map(part.format, range(most + 1)))

    assert any(bounded(" ".join(parts[:most]), PUBLIC))
    with pytest.raises(TooLarge, match=said):
        bounded(" ".join(parts), PUBLIC)


def test_whoever_is_signed_in_may_fill_a_query_with_phrases_or_short_prefixes(ours):
    words = [f"{first}{second}" for first in "bcdfgh" for second in "bcdfghlmnpqrstvz"]
    ours.enter("Tutte", text=" ".join(words), level="researchers")
    ours.enter("Nessuna", level="researchers")

    for part, found in (('"{}"', "Tutte"), ('-"{}"', "Nessuna"), ("{}*", "Tutte"), ("-{}*", "Nessuna")):
        assert ours.titles(" ".join(map(part.format, words)), RESEARCHER) == [found]
    assert ours.titles(" ".join(f'"{one} {other}"' for one, other in pairwise(words)), RESEARCHER) == ["Tutte"]


def test_more_words_and_exclusions_take_no_more_passes_over_the_items(ours, monkeypatch):
    for title in ("pane nero", "nero pane", "vino w1", "sale"):
        ours.enter(title)
    ours.search()
    statements = []
    for name in ("run", "look_up"):
        run = getattr(Tables, name)
        monkeypatch.setattr(Tables, name, lambda *given, run=run: statements.append(given[1]) or run(*given))

    def passes(query):
        statements.clear()
        found = ours.titles(query)
        return found, sum(each.count("FROM") for each in statements if "#seams" not in each)

    def excluding(count):
        return " ".join(f'-w{n} -pre{n}* -"pane n{n}"' for n in range(count)) + ' -"pane nero"'

    assert passes(excluding(19)) == passes(excluding(2))
    assert passes(excluding(19))[0] == ["sale", "nero pane"]
    assert passes(f"nero {excluding(19)}") == passes(f"nero {excluding(2)}")
    assert passes(f"nero {excluding(19)}")[0] == ["nero pane"]


def test_a_query_that_would_be_tried_from_every_seam_is_refused_but_tells_of_no_closed_cue(ours, monkeypatch):
    cues = "".join(f"00:{at:02}.000 --> 00:{at:02}.500\npane vino sale olio\n\n" for at in range(20))
    recording = ours.attach(make_media("wav", seconds=0.1), f"WEBVTT\n\n{cues}", level="public")
    monkeypatch.setattr("projections.register.running_on.MOST_TRIES", 30)
    words = "olio pane " + " ".join(f"w{n}" for n in range(20))

    assert ours.results(f'"vino {words}"').total == 0
    with pytest.raises(TooLarge, match="too many common words"):
        ours.results(f"{words} sal*", PUBLIC)

    monkeypatch.setattr("projections.register.running_on.MOST_TRIES", 0)
    splice(ours.archive, recording, 1, 20, "ecco")
    splice(ours.archive, recording, 2, 2, "zorbetta", state="drafted")
    assert ours.results("olio zorbetta sal*", PUBLIC).total == 0
    assert ours.results("olio zorbetta sal*").total == 1

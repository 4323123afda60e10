"""The shortcuts by which a search counts, pages and marks give what the long way gives."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.register.entries import Entries
from domain.ocanto.generator_words import WORDS
from domain.privacy.levels import OPERATOR
from domain.quella_volta.lost_stories import LOST_STORIES
from domain.register.entries import EntryChanges
from projections.engine.paging import Page
from projections.indexes.tokenizer import WORD, beginnings, plain, plain_words, stem
from projections.register import index_hits, ranking, seen_keys
from tests import players
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER

VIEWERS = (PUBLIC, RESEARCHER, MEMBER, ARCHIVIST)


def the_long_way(ours, *asked):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index_hits.IndexHits, "find", lambda *_: None)
        return ours.results(*asked)


def from_memory(ours, *asked, **constants):
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(ranking, "total_of")
        for name, value in constants.items():
            patch.setattr(index_hits, name, value)
        patch.setattr(seen_keys, "refresh", lambda *given, read=seen_keys.refresh: read(*given[:2], 1000))
        return ours.results(*asked)


def test_totals_and_pages_follow_every_change_of_who_sees_what(ours, monkeypatch):
    chance = random.Random(3)
    monkeypatch.setattr("projections.indexes.stamps.BLOCK", 8)
    for kind in ("quella_volta", "ocanto"):
        game = ours.add(players.set_up(kind, chance), level="public")
        for _ in players.play_out(ours.state(game), lambda move, game=game: ours.move(game, move), chance, most=45):
            ours.results(page=Page(0))
    ours.import_sheet(
        "titolo;custode\n" + "".join(f"{players.sentence(chance, 2)};Ottavia\n" for _ in range(9)), level="public"
    )
    people, entries = (
        [each for ids in ours.people().values() for each in ids],
        [hit["id"] for hit in ours.search(kind="entry")],
    )
    changes = [
        *(lambda each=each: ours.consent(each, chance.choice(["public", "researchers"])) for each in people),
        lambda: ours.consent(people[1], "public", embargo="2999-01-01"),
        lambda: ours.set_level(entries[0], "archivists"),
        lambda: ours.move(game, {"move": "retract", "to": 9}),
        lambda: ours.erasure(people[2]).carry_out(),
    ]
    seen = []

    for change in changes:
        change()
        totals = [ours.results(viewer=viewer, page=Page(0)).total for viewer in VIEWERS]
        counted = [ours.results(viewer=viewer, page=Page(0), counts=True).facets["kind"] for viewer in VIEWERS]
        assert totals == [sum(each.count for each in kinds) for kinds in counted]
        seen.append(tuple(totals))
        for viewer in VIEWERS:
            asked = "c* OR p* OR s*", viewer, Page(2)
            assert ours.results(*asked) == the_long_way(ours, *asked) == from_memory(ours, *asked)
    for asked in [(query, ARCHIVIST, page) for query in ("c*", "c* p*", "s* -p*") for page in (Page(1), Page(99, 1))]:
        expected = the_long_way(ours, *asked)
        assert expected.items
        assert from_memory(ours, *asked) == from_memory(ours, *asked, FEW=0, MANY=0, LATEST_KEYS=5) == expected
    for query in ("", "c*", "c* p*", "-c*"):
        whole = ours.search(query, MEMBER)
        paged = [
            hit.id for offset in range(0, len(whole), 3) for hit in ours.results(query, MEMBER, Page(3, offset)).items
        ]
        assert paged == [hit["id"] for hit in whole] == list(dict.fromkeys(paged))
        assert len(whole) > 3
        with monkeypatch.context() as patch:
            patch.setattr("projections.register.ranking.MANY", 0)
            patch.setattr(index_hits.IndexHits, "find", lambda *_: None)
            assert ours.search(query, MEMBER) == whole

    assert len(set(seen)) > 6
    assert ours.sql("SELECT COUNT(*) FROM p1_shown WHERE telling IS NOT NULL")[0][0] > 1
    ours.custode.projector.rebuild()
    assert tuple(len(ours.search("", viewer)) for viewer in VIEWERS) == seen[-1]


def test_words_that_were_closed_are_not_counted_by_what_is_opened_during_the_search(ours, monkeypatch):
    entry, refresh = ours.enter("Il segreto"), seen_keys.refresh

    def opening_first(*given):
        Entries(ours.archive, OPERATOR).correct(entry, EntryChanges(title="Il forno"))
        ours.set_level(entry, "public")
        ours.custode.projector.catch_up()
        return refresh(*given)

    with monkeypatch.context() as patch:
        patch.setattr(seen_keys, "refresh", opening_first)
        assert ours.search("segreto*", PUBLIC) == []
    assert ours.titles("forno", PUBLIC) == ["Il forno"]


def test_every_word_begins_as_the_marker_expects_of_its_stem():
    texts = [*(each for word in WORDS for each in word), *(each for card in LOST_STORIES for each in card.wording)]
    odd = [
        "uomini",
        "buoi",
        "men",
        "women",
        "children",
        "pies",
        "stories",
        "pazienza",
        "soluzione",
        "biologia",
        "acque",
    ]

    words = {*odd, *plain_words(" ".join(texts))}

    assert len(words) > 1000
    assert [word for word in words if not word.startswith(beginnings(stem(word)))] == []


@given(st.text(st.characters(max_codepoint=127)))
def test_an_ascii_text_splits_into_the_same_words_as_any_other(text):
    assert plain_words(text) == [plain(word) for word in re.findall(WORD, text)]

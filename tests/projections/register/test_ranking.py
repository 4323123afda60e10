"""The shortcuts by which a search counts, pages and marks give what the long way gives."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st

from domain.ocanto.generator_words import WORDS
from domain.quella_volta.lost_stories import LOST_STORIES
from projections.engine.paging import Page
from projections.indexes.tokenizer import WORD, beginnings, plain, plain_words, stem
from tests import players
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER

VIEWERS = (PUBLIC, RESEARCHER, MEMBER, ARCHIVIST)


def test_totals_and_pages_follow_every_change_of_who_sees_what(ours, monkeypatch):
    chance = random.Random(3)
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
    for query in ("", "c*", "c* p*", "-c*"):
        whole = ours.search(query, MEMBER)
        paged = [
            hit.id for offset in range(0, len(whole), 3) for hit in ours.results(query, MEMBER, Page(3, offset)).items
        ]
        assert paged == [hit["id"] for hit in whole] == list(dict.fromkeys(paged))
        assert len(whole) > 3
        with monkeypatch.context() as patch:
            patch.setattr("projections.register.ranking.MANY", 0)
            assert ours.search(query, MEMBER) == whole

    assert len(set(seen)) > 6
    assert ours.sql("SELECT COUNT(*) FROM p1_shown WHERE telling IS NOT NULL")[0][0] > 1
    ours.custode.projector.rebuild()
    assert tuple(len(ours.search("", viewer)) for viewer in VIEWERS) == seen[-1]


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

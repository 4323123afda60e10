import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import ValidationError

from archive.integrity.verify import verify
from archive.state.items import find_recording
from domain import streams
from domain.errors import Malformed
from domain.media.cues import TranscriptEdited
from domain.media.recordings import recording_from
from tests.curator import finder, transcribe
from tests.editing import Page, draft
from tests.postgres import on_sqlite


def stored(page):
    return find_recording(page.archive.log, page.id).recording


def history(page):
    return [each.event for each in page.archive.log.stream(streams.recording(page.id))]


def last_edit(page):
    return [each for each in history(page) if isinstance(each, TranscriptEdited)][-1]


def heard(page, place):
    cue = page.shown.cues[place]
    return [(cue.text[start:end], since, sure) for start, end, since, _until, sure in cue.words]


def test_a_transcript_begins_from_nothing_and_a_save_holds_only_what_changed(ours, typed):
    assert typed.each("state") == ["checked"] * 3
    assert typed.each("translation") == [None, "and then the flour", None]
    assert finder(ours, "farina") == "public"
    before = stored(typed).cues[1]

    typed.save(typed.change(0), typed.change(1, end_ms=1900, translation="then the flour"))

    (put,) = last_edit(typed).put
    assert (put.key, put.text, put.end_ms) == (before.key, before.text, 1900)
    assert typed.each("translation")[1] == "then the flour"
    end = ours.archive.log.end()
    typed.save(typed.change(0, after=None), typed.change(1, after=0, checked=True), speakers=["anna"])
    assert ours.archive.log.end() == end
    assert verify(ours.archive).ok


@on_sqlite
def test_words_keep_their_times_through_corrections_splits_and_joins(page):
    draft(page.archive, page.id, "sì sì il levito madre", "e poi")
    page.look().save(page.change(0, text="sì sì ecco il lievito madre"))
    assert heard(page, 0) == [
        ("sì", 0, 40),
        ("sì", 100, 40),
        ("il", 200, 40),
        ("lievito", 300, 100),
        ("madre", 400, 40),
    ]

    page.save(page.change(0, text="sì", end_ms=100), page.new("sì ecco il lievito madre", 100, 1000, [0], after=0))
    assert (heard(page, 0), heard(page, 1)[:2]) == ([("sì", 0, 40)], [("sì", 100, 40), ("il", 200, 40)])

    page.join(1)
    assert heard(page, 1)[-3:] == [("madre", 400, 40), ("e", 1000, 40), ("poi", 1100, 40)]
    assert page.each("key") == [0, 2]


@on_sqlite
def test_a_machines_words_are_a_persons_only_once_they_are_marked(ours, page):
    draft(page.archive, page.id, "uno due", "tre quattro", "cinque sei", "sette otto")
    page.look().save(page.change(0, checked=True), page.change(2, speaker="Anna"), page.change(3, checked=True))
    assert page.each("state") == ["checked", "drafted", "amended", "checked"]
    assert (finder(ours, "uno"), finder(ours, "cinque")) == ("public", "members")

    page.join(0)
    # This split does not say where its words come from.
    page.save(page.change(1, text="cinque", end_ms=2500), page.new("sei", 2500, 3000), page.change(2, checked=False))

    assert page.each("state") == ["amended", "amended", "amended", "drafted"]
    assert {finder(ours, word) for word in ("uno", "tre", "sei", "sette")} == {"members"}


@on_sqlite
def test_a_persons_own_words_cannot_be_marked_as_a_machines(typed):
    typed.save(typed.change(0, checked=False))

    assert typed.each("state")[0] == "checked"


@on_sqlite
def test_cues_with_no_times_keep_their_order_and_can_be_given_times(page):
    page.save(page.new("prima", None, None), page.new("terza quarta", None, None))
    page.save(page.new("seconda", None, None, after=0), page.change(1, text="terza"))
    page.save(page.change(1, start_ms=1000, end_ms=2000))

    assert page.each("text") == ["prima", "seconda", "terza"]
    assert [(each.timed, each.end_ms) for each in page.shown.cues] == [(False, 4000), (True, 2000), (False, 4000)]


@on_sqlite
def test_undoing_a_join_gives_the_cue_its_key_and_its_speaker_back(typed):
    first, second, people = typed.change(0), typed.change(1), typed.each("speaker")
    revs = typed.join(0).revisions

    typed.save(first | {"rev": revs[0], "speaker_chosen": True}, second | {"rev": revs[1], "from": [0], "after": 0})

    assert (typed.each("key"), typed.each("speaker")) == ([0, 1, 2], people)
    assert typed.each("text")[:2] == ["il lievito madre", "e poi la farina"]


def test_changes_to_different_cues_all_hold_even_at_once(typed):
    bodies = [typed.body(typed.change(place, text=f"testo {place}")) for place in range(3)]
    bodies += [typed.body(typed.new("in fondo", 3000, 4000))] * 3

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(Page(typed.archive, typed.id).send, bodies))

    assert typed.look().each("text") == ["testo 0", "testo 1", "testo 2", "in fondo"]
    assert [each.keys for each in answers[3:]] == [{"in fondo": 3}] * 3


@on_sqlite
def test_changes_to_one_cue_clash_and_nothing_of_that_save_is_stored(typed):
    other = Page(typed.archive, typed.id)
    other.save(other.change(0, text="il lievito"), removed=[2])

    mine = [typed.change(0, text="la madre"), typed.change(1, text="poi"), typed.change(2, text="in forno")]
    assert typed.clashes(*mine) == [(0, "changed"), (2, "removed")]
    assert typed.clashes(removed=[0]) == [(0, "changed")]
    assert typed.clashes(typed.change(0, text="il lievito"), typed.new("madre", 500, 1000, [0])) == [(0, "changed")]
    assert typed.clashes(typed.change(1, [2], text="e poi la farina nel forno"), removed=[2]) == [(2, "removed")]

    news = typed.news()
    assert (news.whole, [each.text for each in news.cues]) == (False, ["il lievito"])
    typed.send(typed.body(mine[0] | {"rev": news.cues[0].rev}, mine[1], mine[2] | {"rev": news.removed[0].rev}))
    assert typed.each("text") == ["la madre", "poi", "in forno"]


@on_sqlite
def test_doing_what_somebody_else_has_done_is_no_clash(typed):
    other = Page(typed.archive, typed.id)
    for each in (other, typed):
        each.save(each.change(0, text="il lievito"), removed=[2])

    assert stored(typed).transcript_version == 2


@on_sqlite
def test_a_draft_or_a_new_transcript_is_just_another_editor(ours, page):
    page.save(page.new("a mano", 0, 1000))
    draft(page.archive, page.id, "a macchina", since=1)

    page.save(page.change(0, text="a mano mia"), page.new("in fondo", 3000, 4000, after=0))
    assert page.each("text") == ["a mano mia", "a macchina", "in fondo"]

    transcribe(ours, page.id, "tutto nuovo")
    assert page.clashes(page.change(0, text="ancora")) == [(0, "removed")]
    assert [each.key for each in page.news().removed] == [0, 1, 2]


@on_sqlite
def test_a_save_that_is_sent_again_is_stored_once_and_answered_alike(ours, typed):
    body = typed.body(typed.change(0, text="il pane"), typed.new("ecco", 3000, 4000, speaker="Carla"), removed=[2])
    first = typed.send(body)
    typed.save(typed.change(2, text="eccolo"))
    end = ours.archive.log.end()

    assert typed.send(body) == first._replace(warnings=())
    assert (ours.archive.log.end(), len(ours.people()["Carla"])) == (end, 1)
    for other in ({"removed": []}, {"cues": [body["cues"][0] | {"text": "altro"}, body["cues"][1]]}):
        with pytest.raises(Malformed, match="already used for a different save"):
            typed.send(body | other)


@on_sqlite
def test_a_bad_save_is_refused_by_its_cause(ours, typed):
    end = ours.archive.log.end()
    for changes, said in [
        ({"end_ms": 4001}, "lasts 4.0 seconds"),
        ({"start_ms": 1001}, "cannot end before it starts"),
        ({"key": 9}, "never had a cue with the key 9"),
        ({"from": [9]}, "never had a cue with the key 9"),
        ({"after": "later"}, "`after` must be"),
        ({"speaker": "Sconosciuto"}, "nobody's name"),
        ({"speaker": typed.id}, "There is no person"),
        ({"text": " "}, "must not be blank"),
        ({"translation": {"withheld": True}}, "must be a text"),
        ({"end_ms": None}, "or neither"),
        ({"ref": "x"}, "either `key` and `rev`"),
        ({"key": 1}, "names the cue 1 twice"),
    ]:
        with pytest.raises((Malformed, ValidationError), match=said):
            typed.save(typed.change(0, **changes), typed.change(1, text="altro", speaker="Nuova"))
    with pytest.raises(Malformed, match="no version"):
        typed.save(version="7")
    assert ours.archive.log.end() == end


@on_sqlite
def test_a_page_that_follows_the_news_has_what_a_fresh_fold_has(page):
    chance, watcher, order = random.Random(1), Page(page.archive, page.id), []
    page.save(*(page.new(f"riga {each}", each, each + 1) for each in range(30)))
    for turn in range(25):
        keys, places = page.each("key"), chance.sample(range(len(page.shown.cues)), chance.choice([3, 12]))
        anchor = chance.choice([None, *(key for place, key in enumerate(keys) if place not in places)])
        moved = [page.change(place, text=f"{turn}", after=anchor) for place in places[1:]]
        page.save(*moved, page.new(f"nuova {turn}", turn, 99), removed=places[:1])
        assert page.shown.cues[page.each("key").index(moved[-1]["key"])].after in (anchor, max(page.each("key")))
        if turn % 2 == 0:
            watcher.shown = news = watcher.news()
            order = [key for key in order if key not in {each.key for each in (*news.cues, *news.removed)}]
            for cue in news.cues:
                order.insert(0 if cue.after is None else order.index(cue.after) + 1, cue.key)
            assert order == page.each("key")

    first, *later = history(page)
    one_by_one = recording_from(page.id, [first])
    for event in later:
        one_by_one = one_by_one.after(event)
    assert stored(page) == one_by_one == recording_from(page.id, [first, *later])

"""What a collection shows to whom, as its pieces are gathered, moved, merged, closed and erased."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from archive.recordings.stretches import close_stretch
from archive.register.entries import Entries
from domain.errors import Malformed, NotFound, TooLarge
from domain.privacy.levels import OPERATOR, Viewer
from projections.engine.paging import Page
from projections.register import collecting, picking
from projections.register.collecting import Adding, Collecting, PieceMove
from projections.register.collection_list import list_collections
from tests.association import MEMBER, PUBLIC
from tests.projections.collections.shelf import Shelf, collect, exported, keys, listed, table, viewed

HISTORIAN = Viewer("researchers", account=str(uuid4()))


def tools(ours, viewer=OPERATOR):
    return Collecting(ours.custode.projector, viewer)


def test_each_viewer_gets_the_pieces_that_they_may_see_and_no_trace_of_the_others(ours):
    shelf = Shelf(ours)
    open_ones = [shelf.telling, shelf.excerpt, shelf.photo, shelf.interview.id, shelf.entry]
    with_closed = collect(ours, shelf.closed, *open_ones, level="public")
    without = collect(ours, *open_ones, level="public")
    collect(ours, title="Dei soci")

    assert keys(ours, with_closed, MEMBER) == [shelf.closed, *open_ones]
    for page in (Page(), Page(2, 2)):
        seen = [
            viewed(ours, each, PUBLIC, page).model_dump(exclude={"id", "citation"}) for each in (with_closed, without)
        ]
        assert seen[0] == seen[1]
    telling, excerpt, photo, _recording, entry = viewed(ours, with_closed, PUBLIC).items
    assert (telling.text, entry.text, photo.files[0].id) == ("Il forno era di tutti.", "Di segale.", shelf.photo)
    assert excerpt.text == "si andava al mulino di notte, con la lanterna accesa"
    cards = list_collections(ours.custode.projector, PUBLIC, Page()).items
    assert [each.cover.id for each in cards] == [shelf.photo] * 2
    assert listed(ours, MEMBER) == ["Dei soci", "Pane e mulini", "Pane e mulini"]

    ours.consent("Rosa", "public", voice="members")
    assert [each.cover for each in list_collections(ours.custode.projector, PUBLIC, Page()).items] == [None] * 2
    assert viewed(ours, with_closed, PUBLIC).items[1].excerpt.sounds == []
    ours.consent("Rosa", "members")
    assert keys(ours, with_closed, PUBLIC) == [shelf.interview.id]
    ours.erasure(with_closed, person=False).carry_out()
    assert listed(ours, MEMBER) == ["Dei soci", "Pane e mulini"]


def test_a_passage_becomes_an_excerpt_and_a_phrase_keeps_all_its_lines(shelf):
    ours, tape = shelf.ours, shelf.interview
    ticked = collect(ours, tape.passage(3), f"https://a.example/register/{shelf.entry}?version=1", shelf.entry)
    sought = collect(ours, search={"q": '"di notte con la lanterna"'})

    assert [(each.kind, each.text) for each in viewed(ours, ticked).items] == [
        ("excerpt", "Poi restodelnastro."),
        ("entry", "Di segale."),
    ]
    assert [len(each.lines) for each in viewed(ours, sought).items] == [2]
    again = Adding(items=[f"/recordings/{tape.id}/excerpts/{tape.cite(3, 3)}", shelf.photo])
    assert dict(tools(ours).add(ticked, again)) == {"id": ticked, "added": 1, "already": 1, "missing": 0}


def test_a_whole_search_comes_in_its_own_order_and_only_with_what_its_taker_sees(shelf):
    made = collect(shelf.ours, viewer=HISTORIAN, search={"filters": {"kind": ["entry", "telling"]}})

    found = [hit["id"] for hit in shelf.ours.search(viewer=HISTORIAN, kind=["entry", "telling"])]
    assert (keys(shelf.ours, made), len(found)) == (found, 3)


def test_what_is_closed_is_refused_as_what_is_not_there_and_nothing_is_added(shelf):
    made = collect(shelf.ours, viewer=HISTORIAN)
    absent, refusals = str(uuid4()), set()
    for each in (shelf.closed, absent):
        with pytest.raises(NotFound) as refusal:
            tools(shelf.ours, HISTORIAN).add(made, Adding(items=[shelf.entry, each]))
        refusals.add(str(refusal.value).replace(each, "ID"))

    assert (len(refusals), keys(shelf.ours, made)) == (1, [])
    lenient = tools(shelf.ours, HISTORIAN).add(
        made, Adding(items=[shelf.closed, absent, shelf.entry], skip_missing=True)
    )
    assert (lenient.added, lenient.missing) == (1, 2)
    for typed, kind in (("pane", Malformed), (f"{shelf.interview.id}:9-0.0-0.1", NotFound), (shelf.game, NotFound)):
        with pytest.raises(kind):
            tools(shelf.ours).add(made, Adding(items=[typed]))


def test_too_many_are_refused_whole(shelf, monkeypatch):
    made = collect(shelf.ours, shelf.entry, shelf.photo)
    monkeypatch.setattr(collecting, "MOST_PIECES", 3)
    monkeypatch.setattr(picking, "MOST_PIECES", 3)

    for picks in (Adding(items=[shelf.telling, shelf.closed]), Adding.model_validate({"search": {}})):
        with pytest.raises(TooLarge, match="at most 3"):
            tools(shelf.ours).add(made, picks)
    assert len(keys(shelf.ours, made)) == 2


def test_positions_count_only_what_the_mover_sees(shelf):
    ours, (a, b, c) = shelf.ours, (shelf.entry, shelf.excerpt, shelf.photo)
    made = collect(ours, a, viewer=HISTORIAN)
    tools(ours).add(made, Adding(items=[shelf.closed, b, c]))

    for piece, to, order in ((a, 2, [b, a, c]), (c, 1, [c, b, a]), (c, 99, [b, a, c]), (a, 2, [b, a, c])):
        tools(ours, HISTORIAN).move(made, PieceMove(piece=piece, to=to))
        assert keys(ours, made, HISTORIAN) == order
    with pytest.raises(NotFound, match="does not hold"):
        tools(ours, HISTORIAN).remove(made, [shelf.closed])
    tools(ours, HISTORIAN).remove(made, [b, c])
    assert keys(ours, made) == [shelf.closed, a]


def test_a_duplicate_gives_way_to_its_survivor_once(shelf):
    ours = shelf.ours
    twin, other = (ours.enter(title, level="public") for title in ("Pane nero", "Altro"))
    made = collect(ours, twin, shelf.photo, shelf.entry, other, level="public")
    Entries(ours.archive, OPERATOR).merge(shelf.entry, [twin])
    Entries(ours.archive, OPERATOR).merge(shelf.closed, [other])

    assert keys(ours, made, PUBLIC) == [shelf.entry, shelf.photo]
    assert [row["id"] for row in table(ours, "entries", made)] == [shelf.entry]
    tools(ours).move(made, PieceMove(piece=shelf.entry, to=2))
    assert keys(ours, made) == [shelf.photo, shelf.entry, shelf.closed]
    tools(ours).remove(made, [shelf.entry])
    assert keys(ours, made) == [shelf.photo, shelf.closed]


def test_what_is_withdrawn_or_retracted_is_marked_for_archivists_and_comes_back_to_its_place(shelf):
    ours = shelf.ours
    made = collect(ours, shelf.entry, shelf.telling, shelf.photo, level="public")
    Entries(ours.archive, OPERATOR).withdraw(shelf.entry)
    ours.move(shelf.game, {"move": "retract", "to": 0})

    assert keys(ours, made, MEMBER) == [shelf.photo]
    assert [(each.withdrawn, each.retracted) for each in viewed(ours, made).items[:2]] == [(True, False), (False, True)]
    assert table(ours, "entries", made, "archivists") == []
    Entries(ours.archive, OPERATOR).restore(shelf.entry)
    assert keys(ours, made, PUBLIC) == [shelf.entry, shelf.photo]


def test_an_excerpt_follows_corrections_and_closed_stretches_and_goes_with_its_narrator(shelf):
    ours, tape = shelf.ours, shelf.interview
    made = collect(ours, shelf.excerpt, shelf.entry, shelf.closed, level="public")

    tape.correct(1, "Primaparola si correva al mulino di notte,")
    corrected = "si correva al mulino di notte,"
    assert viewed(ours, made, PUBLIC).items[0].text == f"{corrected} con la lanterna accesa"
    close_stretch(ours.archive, OPERATOR, tape.id, (2000, 3000), "members")
    assert [row["text"] for row in table(ours, "passages", made)] == [corrected]
    assert b"lanterna" not in exported(ours, "events", made)
    assert "lanterna" not in str(viewed(ours, made, PUBLIC))

    ours.erasure(shelf.rosa).carry_out()
    assert keys(ours, made) == [shelf.closed]


def test_two_who_add_at_once_both_succeed_and_nothing_is_there_twice(ours):
    entries = [ours.enter(f"Voce {n}") for n in range(5)]
    made = collect(ours)

    with ThreadPoolExecutor(4) as pool:
        added = list(pool.map(lambda n: tools(ours).add(made, Adding(items=entries[n : n + 2])).added, range(4)))

    assert (sum(added), sorted(keys(ours, made))) == (5, sorted(entries))

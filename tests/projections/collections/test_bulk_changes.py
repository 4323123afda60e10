"""A level, a tag or a place for many things at once."""

import pytest

from archive.integrity.verify import verify
from archive.storage.log import Log
from domain.errors import Forbidden, Stale
from domain.privacy.levels import OPERATOR
from projections.register.bulk_changes import BulkChange, make_changes, preview_changes
from tests import curator
from tests.archive.recordings import described
from tests.association import MEMBER, PUBLIC
from tests.media import make_media


def preview(ours, *items, viewer=OPERATOR, **wish):
    return preview_changes(ours.custode.projector, viewer, BulkChange.model_validate({"items": items} | wish))


def change(ours, *items, shown=None, **wish):
    return make_changes(ours.custode.projector, OPERATOR, BulkChange.model_validate({"items": items} | wish), shown)


def outline(report):
    return [([each.field for each in row.changes], [each.field for each in row.cannot]) for row in report.rows]


def test_the_preview_says_what_will_change_and_what_cannot_and_just_that_is_done(shelf):
    ours, wish = shelf.ours, {"level": "members", "tag": "Pane", "place": "Andalo"}
    curator.correct(ours, shelf.closed, tags=["pane"], place="Andalo")
    picks = (shelf.entry, shelf.interview.id, shelf.telling, shelf.interview.passage(1), shelf.closed)
    size, seen, every = ours.archive.log.size(), preview(ours, *picks, **wish), ["level", "tag", "place"]

    assert outline(seen) == [(every, []), (["level", "place"], ["tag"]), ([], every), ([], every), ([], [])]
    assert [each.before for each in seen.rows[1].changes] == ["public", "Borgo Inventato"]
    assert (seen.changed, seen.refused, seen.unchanged, seen.opened, ours.archive.log.size()) == (2, 3, 1, 0, size)

    assert change(ours, *picks, shown=seen.fingerprint, **wish).rows == seen.rows
    entry, recording = ours.item(shelf.entry, MEMBER), described.shown(ours, shelf.interview.id, MEMBER)
    assert (entry.level, entry.tags, entry.place, entry.text) == ("members", ["Pane"], "Andalo", "Di segale.")
    assert (recording.level, recording.place, recording.title) == ("members", "Andalo", "Il mulino")
    assert (change(ours, *picks, **wish).changed, verify(ours.archive).faults) == (0, [])
    with pytest.raises(Forbidden):
        preview(ours, shelf.entry, viewer=MEMBER, tag="x")


def test_nothing_is_opened_unless_that_is_asked_for_and_then_not_its_past(shelf):
    ours = shelf.ours
    curator.correct(ours, shelf.closed, place="Postovecchio")
    unasked = ours.enter("Senza consenso", keepers=["Ines"])
    faceless = described.interview(ours, make_media("png"), level="members", title="La piazza", place="Postovecchio")
    picks = (shelf.closed, unasked, faceless)

    assert outline(change(ours, *picks, level="public")) == [([], ["level"])] * 3
    assert ours.titles("", PUBLIC) == ["Il pane nero"]
    done = change(ours, *picks, level="public", open=True, place="Postonuovo")

    assert [(row.opens, row.seen_by) for row in done.rows] == [(True, "public"), (True, "members"), (True, "public")]
    assert "no consent covers it" in done.warnings[0]
    assert (curator.reader(ours, "Postonuovo"), curator.reader(ours, "Postovecchio")) == ("public", "members")
    assert described.reader(ours, faceless, "Postovecchio") == "members"


def test_closing_an_entry_tells_of_the_files_that_stay_open(shelf):
    photo = described.interview(shelf.ours, make_media("png"), entry=shelf.entry)

    assert "keeps it" in preview(shelf.ours, shelf.entry, level="members").rows[0].notes[0]
    assert preview(shelf.ours, shelf.entry, photo, level="members").rows[0].notes == []


@pytest.mark.parametrize("meanwhile", ["another entry", "a wider consent"])
def test_it_is_refused_if_it_would_do_more_than_was_shown(shelf, meanwhile):
    ours, wish = shelf.ours, {"level": "public", "open": True, "search": {"q": "segreta"}}
    ours.enter("Ricetta segreta", keepers=["Ines"])
    seen = preview(ours, **wish)
    ours.enter("Altra segreta") if meanwhile == "another entry" else ours.consent("Ines", "public")

    with pytest.raises(Stale):
        change(ours, shown=seen.fingerprint, **wish)
    assert ours.titles("segreta", PUBLIC) == []


def test_if_another_writer_gets_in_between_none_of_it_is_stored(ours, monkeypatch):
    entries = [ours.enter(title) for title in ("Prima", "Seconda")]
    seen, store = preview(ours, *entries, place="Andalo"), Log.store

    def overtaken(log, commit):
        monkeypatch.setattr(Log, "store", store)
        curator.correct(ours, entries[1], place="Molveno")
        store(log, commit)

    monkeypatch.setattr(Log, "store", overtaken)
    with pytest.raises(Stale):
        change(ours, *entries, shown=seen.fingerprint, place="Andalo")

    assert [ours.item(each).place for each in entries] == [None, "Molveno"]
    assert ours.sql("SELECT 1 FROM vault WHERE value = ?", b"Andalo") == []

"""Who may make and change a collection, and what erasure, backups and the dossier make of it."""

from uuid import uuid4

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.closings.closed_again import closed_again
from archive.integrity.verify import verify
from archive.register.collections import Collections
from domain.errors import Forbidden, NotFound, Unauthenticated
from domain.privacy.levels import OPERATOR, Viewer
from domain.register.collections import CollectionChanges
from exchange.exports.guarded_dossier import guarded_dossier
from projections.register.collecting import Adding, Collecting, PieceMove
from tests.association import MEMBER, PUBLIC, RESEARCHER, Association
from tests.consent.ways_out import stored
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.exports import all_text
from tests.projections.collections.shelf import Shelf, collect, exported, keys, listed, viewed

HISTORIAN, VOLUNTEER = (Viewer(level, account=str(uuid4())) for level in ("researchers", "members"))


def describe(ours, collection, viewer=OPERATOR, **changes):
    Collections(ours.archive, viewer).describe(collection, CollectionChanges.model_validate(changes))


def test_nobody_publishes_beyond_their_own_level(shelf):
    ours = shelf.ours
    with pytest.raises(Unauthenticated):
        collect(ours, viewer=PUBLIC)
    for viewer, level in ((HISTORIAN, "public"), (VOLUNTEER, "researchers")):
        with pytest.raises(Forbidden, match="beyond your own level"):
            collect(ours, viewer=viewer, level=level)
    made = collect(ours, shelf.entry, shelf.photo, viewer=HISTORIAN)
    with pytest.raises(Forbidden, match="beyond your own level"):
        describe(ours, made, HISTORIAN, level="public")
    with pytest.raises(Forbidden, match="whoever made"):
        describe(ours, made, VOLUNTEER, title="Mia")

    describe(ours, made, level="public")

    theirs = Collecting(ours.custode.projector, HISTORIAN)
    for change in (
        lambda: describe(ours, made, HISTORIAN, title="Scritto dopo"),
        lambda: theirs.add(made, Adding(items=[shelf.telling])),
        lambda: theirs.move(made, PieceMove(piece=shelf.entry, to=2)),
    ):
        with pytest.raises(Forbidden, match="An archivist has opened"):
            change()
    assert listed(ours, HISTORIAN, changeable=True) == []
    theirs.remove(made, [shelf.photo])
    describe(ours, made, HISTORIAN, title="Scritto dopo", level="researchers")
    assert (listed(ours, PUBLIC), listed(ours, HISTORIAN, changeable=True)) == ([], ["Scritto dopo"])


def test_a_maker_keeps_a_collection_to_themselves_and_cannot_undo_an_archivists_withdrawal(shelf):
    ours, theirs = shelf.ours, Collections(shelf.ours.archive, HISTORIAN)
    made = collect(ours, shelf.entry, viewer=HISTORIAN, level="archivists", title="Appunti")
    Collecting(ours.custode.projector, OPERATOR).add(made, Adding(items=[shelf.closed]))

    assert [listed(ours, each) for each in (HISTORIAN, RESEARCHER, MEMBER)] == [["Appunti"], [], []]
    assert keys(ours, made, HISTORIAN) == [shelf.entry]
    assert "Appunti" in all_text(exported(ours, "docx", made, "researchers", asker=HISTORIAN))
    theirs.withdraw(made)
    assert (listed(ours, HISTORIAN), listed(ours, HISTORIAN, withdrawn=True)) == ([], ["Appunti"])
    theirs.restore(made)
    Collections(ours.archive, OPERATOR).withdraw(made)
    assert listed(ours, HISTORIAN, withdrawn=True) == []
    with pytest.raises(NotFound):
        theirs.restore(made)


def test_a_name_in_its_texts_is_found_by_an_erasure_and_can_be_erased(shelf):
    ours = shelf.ours
    made = collect(ours, shelf.closed, title="Titolodi Rosa", introduction="Premessadi Rosa")
    describe(ours, made, title="Titolonuovo")

    mentions = ours.erasure(shelf.rosa).preview().mentions
    assert {(each.text, each.collection) for each in mentions} == {("Titolodi Rosa", made), ("Premessadi Rosa", made)}
    for each in mentions:
        ours.erasure(each.reference, person=False).carry_out()
    view = viewed(ours, made, MEMBER)
    assert (view.title, view.introduction, view.total) == ("Titolonuovo", None, 1)

    ours.erasure(made, person=False).carry_out()
    assert not any(word in each for each in stored(ours) for word in (b"Titolodi", b"Premessadi", b"Titolonuovo"))
    assert (listed(ours), ours.titles("Vocechiusa"), verify(ours.archive).faults) == ([], ["Vocechiusa"], [])
    with pytest.raises(NotFound):
        describe(ours, made, title="Di nuovo")


def test_a_restore_brings_collections_back_and_reopens_nothing(shelf, tmp_path):
    ours, pieces = shelf.ours, [shelf.excerpt, shelf.entry, shelf.photo]
    made = {
        each: collect(ours, *pieces, title=each, level="public")
        for each in ("kept", "closed", "withdrawn", "renamed", "erased")
    }
    (tmp_path / "backups").mkdir()
    back_up(ours, backup := tmp_path / "backups/backup.zip")
    Collecting(ours.custode.projector, OPERATOR).remove(made["kept"], [shelf.excerpt])
    describe(ours, made["closed"], level="members")
    Collections(ours.archive, OPERATOR).withdraw(made["withdrawn"])
    describe(ours, made["renamed"], title="another")
    ours.erasure(made["erased"], person=False).carry_out()
    ours.custode.lists.catch_up(patience=60)

    with Custode(Settings(data=tmp_path / "restored")) as custode:
        restored = Association(custode)
        assert restore_into(restored, backup).faults == []

        assert [each if isinstance(each, str) else None for each in listed(restored, PUBLIC)] == [None, "kept"]
        assert (keys(restored, made["kept"]), keys(restored, made["closed"])) == (pieces[1:], pieces)
        assert {each.name for each in closed_again(restored.archive, OPERATOR)} == made.keys() - {"erased"}
        describe(restored, made["renamed"], title="renamed")
        assert listed(restored, PUBLIC) == ["renamed", "kept"]


def test_a_dossier_lists_the_collections_that_hold_their_words(ours):
    shelf = Shelf(ours)
    collect(ours, shelf.entry, shelf.excerpt, shelf.closed, level="public")
    collect(ours, shelf.telling, title="Dei soci")
    collect(ours, shelf.interview.passage(0), title="Solo domande", level="public")

    dossier, _check = guarded_dossier(ours.custode.projector, OPERATOR, shelf.rosa, "en")

    assert [(each.level, each.pieces) for each in dossier.collections] == [("public", 2), ("members", 1)]

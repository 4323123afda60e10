"""Linking and comparing, and what becomes of a link when either of its ends changes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.integrity.verify import verify
from archive.recordings.earlier_wordings import hide_earlier_wordings
from archive.recordings.stretches import close_stretch
from archive.register import tellings
from archive.register.entries import Entries
from domain.errors import Conflict, Forbidden, Malformed, NotFound
from domain.privacy.levels import OPERATOR
from exchange.dossiers import dossier_page
from projections.register.retellings.links import Links
from projections.views.personal_data import dossier
from tests.association import MEMBER, PUBLIC
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.postgres import on_sqlite
from tests.projections.citations.interviews import spoken
from tests.projections.retellings.village import EARLY, marked


def test_retellings_stand_by_date_against_the_earliest_each_with_its_own_stretch(village, ours):
    village.point(village.late_game, 2, 3000, 3900)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _turn: village.link(), range(2)))

    early, tape, late = village.compare().columns
    assert [(each.date, each.narrators) for each in (early, tape, late)] == [
        ("1987-01-17", ["Anna"]),
        ("1998-03-12", ["Rosa"]),
        ("2024-11-02", ["Bruno"]),
    ]
    assert marked(early) == EARLY
    assert marked(tape) == (
        "Il mugnaio Baldassarre vide [tre]+due+ anguane lavare le [lenzuola]+camicie+ alla roggia, di notte."
    )
    assert dict(tape.words) == {"same": 11, "added": 2, "omitted": 2}
    assert [[(each.start, each.end) for each in one.sounds] for one in (early, tape, late)] == [
        [],
        [(1, 3)],
        [(3, 3.9)],
    ]
    assert [each.id for each in ours.item(village.entry, PUBLIC).retellings] == [village.early, village.late]
    assert sum(each["type"] == "heritage.retelling_linked" for each in ours.events()) == 3
    ours.custode.projector.rebuild()
    village.unlink(village.early)
    assert village.keys() == [village.excerpt, village.late]


@on_sqlite
def test_the_reader_chooses_which_are_compared_and_against_which(village):
    village.link(village.early, village.late)

    chosen = village.compare(show=[village.early, village.tape.passage(1)], against=village.late, order="narrator")

    assert [(each.narrators, each.against) for each in chosen.columns] == [
        (["Anna"], village.late),
        (["Bruno"], None),
        (["Rosa"], village.late),
    ]
    assert [each.origin for each in chosen.versions] == ["archivist", "archivist", None]
    with pytest.raises(Malformed, match="At most 8"):
        village.compare(show=list("abcdefghi"))


@on_sqlite
def test_a_sentence_is_shown_through_the_bluntings_that_count_and_may_be_read(village, ours):
    game, sentence = village.sentence()

    columns = village.compare(of=sentence).columns
    assert [(each.blunting, each.narrators, each.nature, marked(each)) for each in columns] == [
        (None, ["Anna"], "invented", "Salimmo sulla Torre."),
        (1, ["Bruno"], "invented", "[Salimmo]+Volammo+ sulla Torre."),
        (2, ["Carla"], "invented", "Volammo sulla Torre +in groppa a un’oca+."),
    ]
    ours.consent(village.people["Carla"], "members")
    assert "groppa" not in village.compare(of=sentence).model_dump_json()
    with pytest.raises(NotFound):
        village.compare(of=sentence, against=columns[2].key)
    ours.move(game, {"move": "retract", "to": 3})
    assert [len(village.keys(each, sentence)) for each in (MEMBER, OPERATOR)] == [2, 3]
    assert len(village.compare(OPERATOR, sentence).columns) == 2


@on_sqlite
def test_a_link_to_what_is_closed_changes_nothing_that_the_public_is_given(village, ours):
    closed = ours.enter("vocedeisoci")
    _game, told = village.evening("Carla", "parolachiusa", "2001-01-01", level="members")
    close_stretch(ours.archive, OPERATOR, village.tape.id, (3000, 4000), "members")
    village.link(village.early)

    def given():
        ends = (village.entry, village.early, village.excerpt)
        views = [(village.compare(of=each), village.suggest(of=each)) for each in ends]
        return views, ours.item(village.entry, PUBLIC), ours.events(viewer=PUBLIC)

    before = given()
    village.link(told, village.tape.passage(3))
    village.link(village.early, village.excerpt, entry=closed)

    assert given() == before
    assert len(village.keys(MEMBER)) == 3
    assert village.retells(village.tape.passage(2), MEMBER) == [closed]
    for hidden in (closed, told, village.tape.passage(3)):
        with pytest.raises(NotFound):
            village.compare(show=[hidden])


@on_sqlite
def test_a_voice_that_is_withheld_leaves_the_words(village, ours):
    village.point(village.late_game, 2, 3000, 3900)
    village.link()

    ours.consent("Rosa", "public", voice="members", named=True)

    assert [each.sounds for each in village.compare().columns] == [[], [], []]
    assert [len(each.sounds) for each in village.compare(MEMBER).columns] == [0, 1, 1]


@on_sqlite
def test_a_merge_hands_links_on_and_a_withdrawal_or_a_retraction_hides_them(village, ours):
    entries, twin = Entries(ours.archive, OPERATOR), ours.enter("Le anguane", level="public")
    village.link(village.early)
    village.link(village.early, village.late, entry=twin)

    entries.merge(village.entry, [twin])
    assert village.keys() == village.keys(of=twin) == [village.early, village.late]
    assert village.retells(village.late) == village.retells(village.early) == [village.entry]
    village.unlink(village.early)
    assert village.keys() == [village.late]
    entries.withdraw(village.entry)
    assert village.entry not in village.retells(village.late)
    with pytest.raises(Conflict, match="withdrawn"):
        village.link(village.early)
    entries.restore(village.entry)
    ours.move(village.late_game, {"move": "retract", "to": 0})
    assert village.keys(MEMBER) == []
    assert [each.retracted for each in village.compare(OPERATOR).versions] == [True]
    with pytest.raises(Conflict, match="undone"):
        village.link(village.late, entry=ours.enter("Un’altra"))


@on_sqlite
def test_an_excerpt_follows_its_transcript_in_words_and_times_until_it_is_erased(village, ours):
    village.link(village.excerpt)
    village.tape.edit(1, 2, spoken(1.5, "Rosa", "Il mugnaio Melchiorre vide due anguane", length=500))
    hide_earlier_wordings(ours.archive, OPERATOR, village.tape.id)
    size = ours.archive.log.size()

    (column,) = (shown := village.compare()).columns
    village.link(column.key)
    assert marked(column).startswith("Il mugnaio Melchiorre vide due anguane lavare")
    assert "Baldassarre" not in shown.model_dump_json()
    assert [(each.start, each.end) for each in column.sounds] == [(1.5, 3)]
    assert ours.archive.log.size() == size
    assert village.retells(village.excerpt) == [village.entry]

    ours.erasure(village.tape.people["Rosa"]).carry_out()
    assert (village.keys(OPERATOR), village.compare().lapsed) == ([], [])
    village.unlink(*village.compare(OPERATOR).lapsed)
    assert village.compare(OPERATOR).lapsed == []


@on_sqlite
def test_what_cannot_be_linked_is_refused_with_the_reason(village):
    for entry, key, refusal in (
        (village.entry, village.entry, "Only a telling or an excerpt"),
        (village.early, village.late, "linked to an entry"),
        (village.entry, f"{village.tape.id}:9-0.0-0.1", "There is no entry, telling or excerpt"),
        (village.entry, f"{village.early}:{'9' * 30}", "There is no entry, telling or excerpt"),
        (village.entry, "\x00", "There is no entry, telling or excerpt"),
    ):
        with pytest.raises((Malformed, NotFound), match=refusal):
            village.link(key, entry=entry)
    with pytest.raises(NotFound, match="not linked"):
        village.unlink(village.early)
    with pytest.raises(Forbidden):
        Links(village.projector, MEMBER).link(village.entry, village.early)


@on_sqlite
def test_a_restore_keeps_links_and_never_brings_back_one_that_was_undone(village, ours, open_archive, tmp_path):
    _game, named = village.evening("Carla", "Le anguane cantavano.", "2010-05-05", about=village.entry)
    made = tellings.promote(ours.archive, OPERATOR, village.late_game, 2, "Sette anguane")
    village.link()
    assert [each.origin for each in village.compare().versions] == ["archivist", "archivist", "play", "archivist"]
    assert village.compare(of=made).versions[0].origin == "source"
    back_up(ours, backup := tmp_path / "stick" / "backup.zip")

    village.unlink(named)
    village.unlink(village.excerpt)
    ours.custode.lists.catch_up(patience=60)
    restored = open_archive()
    restore_into(restored, backup)

    village.projector = restored.custode.projector
    assert village.keys() == [village.early, village.late]
    assert verify(restored.archive).faults == []


@on_sqlite
def test_a_dossier_tells_where_somebodys_words_are_linked_and_no_title_of_anothers(village, ours):
    village.link()
    village.link(village.excerpt, entry=ours.enter("La sua voce", keepers=[village.tape.people["Rosa"]]))

    rosa, ugo = (dossier(village.projector, OPERATOR, each) for each in village.tape.people.values())

    assert [(each.title, each.seconds) for each in rosa.retellings] == [(None, (1, 3)), ("La sua voce", (1, 3))]
    assert "a telling of “La sua voce”" in dossier_page(rosa, "en")
    assert ugo.retellings == []

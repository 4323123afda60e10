"""An interview's index: writing it, and who reads it as stretches close and people go."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.integrity.verify import verify
from archive.recordings.chapters import add_chapter, change_chapter, remove_chapter
from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch
from domain.errors import Forbidden, Malformed, NotFound, Stale
from domain.media.chapter_fields import ChapterChange, ChapterFields
from domain.media.stretches import CutConfirmed
from domain.media.transcripts import SpokenCue, Transcript
from domain.privacy.levels import OPERATOR
from exchange.validation_errors import validated
from projections.erasure import Erasure
from projections.views.personal_data import dossier
from tests.archive.recordings.described import interview, narrator, reader, shown
from tests.association import MEMBER, PUBLIC
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import without_children
from tests.postgres import on_sqlite


class Indexed:
    """Four public seconds of Rosa, with no transcript."""

    def __init__(self, ours):
        self.ours, self.rosa = ours, narrator(ours, "Rosa", named=True)
        with without_children():
            self.id = interview(ours, speakers=[self.rosa], title="Il mulino")

    def add(self, start, title, viewer=OPERATOR, **more):
        return add_chapter(self.ours.archive, viewer, self.id, ChapterFields(start=start, title=title, **more))

    def change(self, key, start, title, viewer=OPERATOR, **more):
        return change_chapter(self.ours.archive, viewer, self.id, key, ChapterChange(start=start, title=title, **more))

    def close(self, start, end, level):
        close_stretch(self.ours.archive, OPERATOR, self.id, (start * 1000, end * 1000), level)

    def contents(self, viewer=PUBLIC, ours=None):
        return [(each.start, each.end, each.title) for each in shown(ours or self.ours, self.id, viewer).chapters]

    def reader(self, word):
        return reader(self.ours, self.id, word)

    def cut(self, start, end):
        cut = CutConfirmed(stretch_ms=(start * 1000, end * 1000), settles=None)
        return Erasure(self.ours.custode.projector, OPERATOR, self.id, cut=cut)


@pytest.fixture
def tape(ours):
    return Indexed(ours)


@on_sqlite
def test_a_chapter_runs_to_the_next_and_what_it_said_before_is_for_archivists(tape):
    tape.add(0, "infanzia", MEMBER)
    tape.add(3, "guerra", MEMBER)
    key = tape.add(1.5, "scuola", MEMBER, synopsis=" La maestra\n", keywords=["Ortica, Rosa; aula", "Aula"]).key
    assert tape.contents() == [(0, 1.5, "infanzia"), (1.5, 3, "scuola"), (3, 4, "guerra")]
    school = shown(tape.ours, tape.id, PUBLIC).chapters[1]
    assert (school.synopsis, school.keywords, school.reference) == ("La maestra", ["Ortica, Rosa", "aula"], None)

    tape.change(key, 1, "collegio", MEMBER, seen=1)
    with pytest.raises(Stale):
        tape.change(key, 1, "altro", seen=1)
    remove_chapter(tape.ours.archive, MEMBER, tape.id, 2)

    assert tape.contents() == [(0, 1, "infanzia"), (1, 3, "collegio")]
    assert list(map(tape.reader, ("scuola", "maestra", "guerra"))) == ["archivists"] * 3
    with pytest.raises(NotFound):
        remove_chapter(tape.ours.archive, MEMBER, tape.id, 2)
    for times in ({"start": 4}, {"start": 2, "end": 1}, {"start": 1, "end": 9}):
        with pytest.raises(Malformed, match="within the recording's 4 seconds"):
            tape.add(title="fuori", **times)


@pytest.mark.parametrize("title", [" \u200b", "x" * 501, "mezzo \ud83d", 7])
def test_a_title_that_will_not_do_is_refused_by_name(title):
    with pytest.raises(Malformed, match="title"):
        validated(ChapterFields, {"start": 0, "title": title})


def test_it_follows_its_stretch_and_the_consent_of_every_speaker_in_search_too(tape):
    def finders(word):
        return [bool(tape.ours.results(word, viewer).total) for viewer in (PUBLIC, MEMBER)]

    tape.add(0, "infanzia", keywords=["castagne"])
    tape.add(2, "guerra", synopsis="I partigiani")
    assert [(hit["id"], "partigiani" in hit["snippet"]) for hit in tape.ours.search("partigiano")] == [(tape.id, True)]

    tape.close(3, 4, "members")
    assert list(map(tape.reader, ("castagne", "guerra", "partigiani"))) == ["public", "members", "members"]
    assert (finders("castagne"), finders("mulino"), finders("partigiani")[0]) == ([True, True], [True, True], False)
    tape.close(3, 4, "public")
    assert finders("partigiani") == [True, True]

    heard = Transcript([SpokenCue(0, 1000, "Dove?", "Ugo")])
    Recordings(tape.ours.archive, OPERATOR).set_transcript(tape.id, heard)
    assert (tape.reader("castagne"), finders("castagne")) == ("members", [False, True])
    assert "castagne" in str(dossier(tape.ours.custode.projector, OPERATOR, tape.ours.person("Ugo")).texts)

    tape.ours.erasure(tape.ours.person("Ugo"), person=True).carry_out()
    assert (tape.reader("castagne"), tape.ours.results("castagne").total) == (None, 0)


@on_sqlite
def test_no_edit_but_an_archivists_own_opens_a_chapter_of_a_closed_stretch(tape):
    key = tape.add(0, "segreto", end=3).key
    tape.close(2, 3, "members")

    (warning,) = tape.add(1, "dopo").warnings[:1]
    assert "keeps its end" in warning.en
    with pytest.raises(Forbidden, match="Only an archivist"):
        tape.change(key, 0, "segreto", MEMBER, end=1)
    assert tape.contents() == []
    tape.close(3, 4, "archivists")
    with pytest.raises(Forbidden, match="withheld from you"):
        tape.add(2.5, "oltre", MEMBER)

    tape.change(key, 0, "palese", end=1)
    assert (tape.contents(), tape.reader("segreto")) == ([(0, 1, "palese")], "archivists")


@on_sqlite
def test_it_is_erased_with_its_stretch_its_passage_or_by_itself_and_no_file_brings_it_back(tape):
    recordings = Recordings(tape.ours.archive, OPERATOR)
    recordings.set_transcript(tape.id, Transcript([SpokenCue(1000, 2000, "Si studiava", "Rosa")]))
    for second, title in enumerate(("infanzia", "scuola", "guerra", "nozze")):
        tape.add(second, title)
    tape.change(1, 0, "bambina", synopsis="balia")
    first = shown(tape.ours, tape.id).chapters[0]

    def erased(erasure):
        texts = {each.text for each in erasure.preview().texts}
        erasure.carry_out()
        return texts

    assert erased(tape.ours.erasure(first.reference, person=False)) == {"infanzia", "bambina", "balia"}
    assert erased(tape.ours.erasure(shown(tape.ours, tape.id).cues[0].id, person=False)) == {"Si studiava", "scuola"}
    with without_children():
        assert erased(tape.cut(2, 3)) == {"guerra"}
    assert tape.contents(OPERATOR) == [(3, 4, "nozze")]

    index = [ChapterFields(start=2, title="guerra"), ChapterFields(start=3, title="sposi")]
    recordings.set_transcript(tape.id, Transcript([], chapters=index))
    assert list(map(tape.reader, ("guerra", "sposi", "nozze"))) == ["archivists", "public", "archivists"]
    assert verify(tape.ours.archive).faults == []


@on_sqlite
def test_a_restore_opens_no_chapter_that_was_changed_removed_or_closed_since(tape, open_archive, tmp_path):
    for second, title in enumerate(("infanzia", "scuola", "guerra", "nozze")):
        tape.add(second, title)
    back_up(tape.ours, backup := tmp_path / "old.zip")
    tape.change(1, 0, "bambina")
    remove_chapter(tape.ours.archive, OPERATOR, tape.id, 2)
    tape.close(2, 3, "members")
    tape.ours.custode.lists.catch_up(patience=60)

    restore_into(restored := open_archive(), backup)

    assert tape.contents(PUBLIC, restored) == [(3, 4, "nozze")]
    assert len(tape.contents(OPERATOR, restored)) == 4
    # Closing anything works every level out again.
    close_stretch(restored.archive, OPERATOR, tape.id, (2000, 3000), "public")
    assert tape.contents(PUBLIC, restored) == [(2, 3, "guerra"), (3, 4, "nozze")]
    change_chapter(restored.archive, OPERATOR, tape.id, 1, ChapterChange(start=0, title="infanzia"))
    assert tape.contents(PUBLIC, restored)[0] == (0, 1, "infanzia")
    assert verify(restored.archive).faults == []


@on_sqlite
def test_chapters_that_are_added_at_once_are_all_kept(tape):
    with ThreadPoolExecutor(4) as pool:
        keys = list(pool.map(lambda second: tape.add(second, f"parte {second}").key, range(4)))

    assert sorted(keys) == [1, 2, 3, 4]
    assert tape.contents() == [(second, second + 1, f"parte {second}") for second in range(4)]

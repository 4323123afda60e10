from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story, reopen_story
from archive.people.commands import People
from archive.recordings import documents
from archive.recordings.commands import Recordings, Target
from archive.state.items import find_recording
from domain.errors import FileFault, Forbidden, NotFound, Question, Stale
from domain.media.description_fields import LABELS, bare_file_name, date_doubts
from domain.media.descriptions import RecordingDescription
from domain.privacy.levels import OPERATOR, Viewer
from domain.text.messages import _
from projections.views.jobs import retry_jobs
from projections.views.recording_history import recording_history
from projections.views.recording_list import made_by
from tests.archive.recordings.described import change, interview, narrator, reader, shown
from tests.association import MEMBER, PUBLIC
from tests.curator import VIEWERS, hearer, sound, transcribe
from tests.jobs import run_jobs, without_children
from tests.media import make_media, make_pdf

ROSA, UGO = Viewer("members", account="rosa"), Viewer("members", account="ugo")


def adds(ours, tmp_path, viewer, saved, **options):
    (file := tmp_path / "file").write_bytes(saved)
    return Recordings(ours.archive, viewer).add(file, Target(), **options)


def test_what_is_typed_is_what_is_stored():
    assert list(LABELS) == list(RecordingDescription.model_fields)


def test_a_description_follows_its_speakers_whoever_they_come_to_be(ours):
    tape = interview(ours, speakers=[narrator(ours, "Nella")], title="filanda", file_name="C:\\nastri\\bozzolo.wav")
    assert (reader(ours, tape, "filanda"), reader(ours, tape, "bozzolo")) == ("public", "members")
    assert shown(ours, tape).file_name == "bozzolo.wav"

    transcribe(ours, tape, "<v Ines>Buonasera")
    assert reader(ours, tape, "filanda") == "members"
    ours.consent("Ines", "public", voice="archivists")
    assert (shown(ours, tape, PUBLIC).name, shown(ours, tape, PUBLIC).audible) == ("filanda", False)

    ours.erasure(ours.person("Ines")).carry_out()
    assert ours.sql("SELECT 1 FROM vault WHERE owner = ?", f"recording-{tape}") == []


def test_no_reopening_or_settled_doubt_opens_the_files_name_or_the_past(ours):
    nella = narrator(ours, "Nella")
    tape = interview(ours, speakers=[nella], title="vecchio", file_name="bozzolo.wav")
    change(ours, tape, title="nuovo")

    def reach():
        return [reader(ours, tape, word) for word in ("nuovo", "vecchio", "bozzolo")]

    assert reach() == ["public", "public", "members"]
    change(ours, tape, speakers=[nella, "???"], place="Andalo")
    assert (reach(), reader(ours, tape, "Andalo")) == (["members"] * 3, "members")
    Recordings(ours.archive, OPERATOR).settle_doubt(tape, {})
    assert reach() == ["public", "members", "members"]
    close_story(ours.archive, OPERATOR, nella, Story("recording", tape))
    change(ours, tape, place="Molveno")
    assert (reach(), reader(ours, tape, "Molveno")) == (["archivists"] * 3, "archivists")
    reopen_story(ours.archive, OPERATOR, nella, Story("recording", tape))
    assert (reach(), reader(ours, tape, "Molveno")) == (["public", "archivists", "members"], "public")

    change(ours, tape, title=None)
    assert (shown(ours, tape, PUBLIC).name, shown(ours, tape, MEMBER).name) == (None, "bozzolo.wav")
    assert verify(ours.archive).faults == []


def test_opening_it_shows_what_it_is_now_and_one_text_can_be_erased_alone(ours):
    tape = interview(ours, speakers=[narrator(ours, "Nella")], level="members", title="primo", place="Andalo")
    change(ours, tape, title="secondo", level="public")
    change(ours, tape, title="terzo")
    assert [reader(ours, tape, word) for word in ("primo", "secondo", "terzo")] == ["members", "public", "public"]
    ours.set_level(tape, "researchers")
    ours.set_level(tape, "public")
    assert reader(ours, tape, "secondo") == "researchers"
    change(ours, tape, hide_earlier=True)
    assert reader(ours, tape, "secondo") == "archivists"

    references = {c.text: c.reference for each in recording_history(ours.archive, OPERATOR, tape) for c in each.fields}
    for word in ("primo", "Andalo"):
        ours.erasure(references[word], person=False).carry_out()
    assert [reader(ours, tape, word) for word in ("primo", "Andalo", "terzo")] == [None, None, "public"]
    assert shown(ours, tape, PUBLIC).audible


def test_a_maker_is_a_credit_that_follows_names_merges_and_erasure(ours):
    tape = interview(ours, speakers=[narrator(ours, "Nella")], maker="Marta", title="filanda")
    assert (shown(ours, tape, MEMBER).maker, shown(ours, tape, PUBLIC).maker[:8]) == ("Marta", "Narrator")

    People(ours.archive, OPERATOR).merge(kept := narrator(ours, "Marta Neri"), [ours.person("Marta")])
    assert shown(ours, tape, MEMBER).maker == "Marta Neri"
    assert [each.id for each in made_by(ours.archive, OPERATOR, kept)] == [tape]

    ours.erasure(kept).carry_out()
    assert (shown(ours, tape).maker[:8], shown(ours, tape, PUBLIC).audible) == ("Narrator", True)


def test_the_history_says_who_changed_what_and_tells_outsiders_less(ours):
    nella, entry = narrator(ours, "Nella"), ours.enter("Il forno", level="public")
    tape = interview(ours, speakers=["Sbagliata"], title="primo")
    change(ours, tape, Viewer("archivists", account="ada"), title="secondo", speakers=[nella], entry=entry)

    added, changed = recording_history(ours.archive, OPERATOR, tape)
    assert (added.added, added.by, added.speakers) == (True, "operator", ["Sbagliata"])
    assert (changed.by, changed.speakers, changed.entry, changed.fields[0].text) == ("ada", ["Nella"], entry, "secondo")
    told = recording_history(ours.archive, PUBLIC, tape)
    assert {(each.by, each.speakers, each.entry) for each in told} == {(None, None, None)}
    assert "primo" not in str(told)


def test_of_two_who_correct_at_once_neither_loses_anything_unawares(ours):
    tape = interview(ours, level="members", title="primo")
    seen = shown(ours, tape).version

    def correct(changes):
        try:
            return change(ours, tape, seen=seen, **changes)
        except Stale as refusal:
            return str(refusal)

    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(correct, [{"title": "a"}, {"title": "b"}, {"place": "Andalo"}]))

    assert answers.count([]) == 2
    assert "Title" in answers[1 - answers.index([])]
    assert (shown(ours, tape).title, shown(ours, tape).place) == ("ab"[answers.index([])], "Andalo")


def test_a_member_sorts_what_they_added_and_takes_no_consent_off_it(ours, tmp_path):
    tape, entry = adds(ours, tmp_path, ROSA, sound()).id, ours.enter("Il forno", keepers=["Ines"])
    change(ours, tape, ROSA, title="filanda", entry=entry, speakers=["Nella"])
    assert (shown(ours, tape).name, shown(ours, tape).entry, shown(ours, tape).speakers) == (
        "filanda",
        entry,
        ["Nella"],
    )

    for viewer, changes in [
        (UGO, {"title": "mio"}),
        *((ROSA, each) for each in ({"speakers": ["Altra"]}, {"keepers": True}, {"entry": None}, {"level": "public"})),
    ]:
        with pytest.raises(Forbidden):
            change(ours, tape, viewer, **changes)
    ours.consent("Nella", "archivists", voice="members")
    with pytest.raises(Forbidden, match="withheld"):
        change(ours, tape, ROSA, title="filanda")
    ours.set_level(tape, "public")
    with pytest.raises(Forbidden):
        change(ours, tape, ROSA, place="Andalo")
    ours.set_level(tape, "archivists")
    with pytest.raises(NotFound):
        change(ours, tape, ROSA, place="Andalo")


def test_the_same_file_again_gets_a_warning_only_about_what_the_adder_may_have(ours, tmp_path):
    photograph = make_media("png")
    hidden = interview(ours, photograph, level="archivists", title="segreto")
    first = adds(ours, tmp_path, ROSA, photograph, file_name="forno.png")
    assert (first.warnings, first.twins) == ([], [])

    again = adds(ours, tmp_path, UGO, photograph)
    assert (again.twins, "“forno.png”" in again.warnings[0].en) == ([first.id], True)
    assert set(adds(ours, tmp_path, OPERATOR, photograph).twins) == {hidden, first.id, again.id}


def test_a_pdf_is_kept_with_as_much_of_its_text_as_can_be_read(ours, tmp_path, monkeypatch):
    def added(*pages):
        added = adds(ours, tmp_path, OPERATOR, make_pdf(*pages))
        return shown(ours, added.id).document_text, " ".join(each.en for each in added.warnings)

    monkeypatch.setattr(documents, "MOST_CHARACTERS", 14)
    text, warning = added("Statuto", "della filanda")
    assert (text, "first 14 characters" in warning) == ("Statuto\n\ndella", True)
    text, warning = added("")
    assert (text, "only pictures" in warning) == (None, True)

    def too_slow(path, most):
        raise FileFault(_("Title"))

    with monkeypatch.context() as patched:
        patched.setattr(documents, "read_pdf_text", too_slow)
        text, warning = added("Verbale")
        assert (text, "could not be read" in warning) == (None, True)
        assert run_jobs(ours.archive) == {"done": 3, "failed": 1}

    retry_jobs(ours.archive, OPERATOR)
    assert run_jobs(ours.archive) == {"done": 1}
    (found,) = ours.search("verbale", kind="document")

    text = find_recording(ours.archive.log, found["id"]).recording.document_text
    assert ours.erasure(text, person=False).carry_out().documents == [found["id"]]
    assert (run_jobs(ours.archive), ours.search("verbale", kind="document")) == ({}, [])


def test_a_pdf_needs_the_consent_for_words_as_well_as_that_for_a_face(ours):
    rosa = narrator(ours, "Rosa", "researchers", voice="public")
    with without_children():
        letter, portrait = (interview(ours, make_media(kind), speakers=[rosa]) for kind in ("pdf", "png"))

    def listed(kind):
        return next(each.level for each in VIEWERS if ours.search("", each, kind=kind))

    assert (hearer(ours, letter), listed("document")) == ("researchers", "researchers")
    assert (hearer(ours, portrait), listed("photograph")) == ("public", "public")
    ours.consent(rosa, "public", voice="members")
    assert hearer(ours, letter) == "members"


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        *(
            (each, None)
            for each in ("12/03/1987", "1987", "anni '50", "circa 1930", "marzo 1987", "2030-06-01", "2030")
        ),
        *((each, "cannot be read") for each in ("ieri", "31/02/1990", "1987-13-01")),
        *((each, "in the future") for each in ("2030-06-02", "2031", "3 luglio 2030")),
    ],
)
def test_a_date_that_is_unreadable_or_ahead_is_doubted(typed, doubt):
    assert [doubt in each.en for each in date_doubts(typed, date(2030, 6, 1))] == [True] * bool(doubt)


def test_a_page_asks_about_a_doubtful_date_and_stores_nothing_meanwhile(ours):
    tape = interview(ours, level="members")
    with pytest.raises(Question):
        change(ours, tape, replace(OPERATOR, asks_first=True), date="2087", maker="Marta")
    assert (shown(ours, tape).date, shown(ours, tape).maker) == (None, None)
    assert change(ours, tape, date="2087") == ["The date “2087” lies in the future."]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("a/b/nonna.m4a", "nonna.m4a"),
        ("foto\u202egpj.exe", "fotogpj.exe"),
        ("a\r\nb\0", "a b"),
        ("\udce8.wav", "\ufffd.wav"),
        ("e\u0300.wav", "è.wav"),
        (" ", None),
        ("x" * 300, "x" * 255),
    ],
)
def test_a_files_name_is_kept_as_plain_text(given, kept):
    assert bare_file_name(given) == kept

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from api.job_kinds import job_kinds
from archive.closed_values import record
from archive.integrity.verify import verify
from archive.jobs.awaiting import see_through
from archive.recordings.commands import Recordings
from archive.recordings.drafts import commands
from archive.recordings.drafts.hints import hints_for
from archive.recordings.drafts.state import set_draft_settings
from archive.recordings.stretches import close_stretch
from archive.register import tellings
from archive.state.items import find_recording
from archive.storage.child_process import Killed
from domain.errors import Conflict, FileFault, Forbidden, Refusal
from domain.media.cues import TranscriptEdited
from domain.media.description_fields import RecordingFields
from domain.media.stretches import CutConfirmed
from domain.privacy.levels import OPERATOR, Viewer
from exchange.transcripts import read_transcript
from projections.erasure import Erasure
from projections.views.drafts import DRAFT, draft_of, draft_view, offer_for
from projections.views.recordings import recording_view
from tests.association import MEMBER, PUBLIC
from tests.curator import TOLD, evening, point, sound, transcribe
from tests.drafts import Ear
from tests.postgres import on_sqlite
from tests.processes import until

SAID = ["il forno", "era caldo", "pane nero", "ogni anno"]


@pytest.fixture
def ear(ours):
    return Ear(ours, *SAID)


@pytest.fixture
def tape(ours):
    return ours.attach(sound(), speakers=["Rosa"], level="public")


def read(ours, recording, viewer=OPERATOR):
    return [cue.text for cue in recording_view(ours.archive, viewer, recording).cues if isinstance(cue.text, str)]


def state(ours, recording):
    return draft_view(ours.archive, OPERATOR, recording).state


def edit(ours, identifier, **changes):
    (recording, head), commit = find_recording(ours.archive.log, identifier), ours.archive.commit(OPERATOR)
    event = TranscriptEdited(**{"put": (), "places": (), "removed": ()} | changes)
    record(commit, ours.archive.gate(OPERATOR), head, recording, [event])
    ours.archive.log.store(commit)


def fails(refusal):
    def fail():
        raise refusal

    return fail


def test_a_draft_goes_on_from_where_it_was_and_stays_within_until_it_is_released(ours, ear, tape):
    ours.consent("Rosa", "public")
    ear.before = {2: fails(Killed("Killed."))}

    assert ear.draft(tape, viewer=MEMBER) == {"done": 1}

    assert [(each["since_ms"], each["language"]) for each in ear.calls] == [(0, "it"), (2000, "it")]
    assert (read(ours, tape, MEMBER), read(ours, tape, PUBLIC)) == (SAID, [])
    assert "forno" not in str(ours.sql("SELECT state FROM stored_events"))
    commands.release(ours.archive, OPERATOR, tape, released=True)
    assert read(ours, tape, PUBLIC) == SAID
    with pytest.raises(Forbidden):
        ear.ask(tape, MEMBER)
    commands.release(ours.archive, OPERATOR, tape, released=False)
    assert read(ours, tape, PUBLIC) == []
    assert not verify(ours.archive).faults


def test_a_new_draft_leaves_what_people_did_before_it_and_while_it_ran(ours, ear, tape):
    ear.draft(tape)
    Recordings(ours.archive, OPERATOR).correct_cue(tape, 1, "u furnu")
    third, last = find_recording(ours.archive.log, tape).recording.cues[2:]
    ear.texts = ["a b", "c d", "e f", "g h"]
    half = last.but(end_ms=3500, state="amended")
    ear.before = {1: lambda: edit(ours, tape, removed=(third.key,), put=(half,), places=(2,))}

    ear.draft(tape)

    assert read(ours, tape) == ["u furnu", "c d", "ogni anno", "h"]


@on_sqlite
def test_its_cues_are_counted_without_being_read_until_one_is_erased(ours, ear, tape):
    ear.draft(tape)
    gate, recording = ours.archive.gate(MEMBER), find_recording(ours.archive.log, tape).recording
    assert draft_of(ours.archive, gate, recording).unchecked == 4
    assert not any(cue.text in gate for cue in recording.cues)

    ours.erasure(recording.passage_id(recording.cues[0]), person=False).carry_out()
    assert draft_view(ours.archive, MEMBER, tape).unchecked == 3


def test_an_erasure_while_it_runs_wins(ours, ear, tape):
    cut = CutConfirmed(stretch_ms=(1900, 2400), settles=None)
    ear.before = {1: lambda: Erasure(ours.custode.projector, OPERATOR, tape, cut=cut).carry_out()}
    ear.draft(tape)
    assert [each["silenced"] for each in ear.calls] == [(), ((1900, 2400),)]
    assert read(ours, tape, MEMBER) == ["il forno", "era", "nero", "ogni anno"]

    ear.before = {1: lambda: ours.erasure(ours.person("Rosa")).carry_out()}
    assert "failed" not in ear.draft(tape)
    assert ours.sql("SELECT value FROM vault WHERE kind = 'words'") == ours.sql("SELECT * FROM jobs") == []


@on_sqlite
def test_those_who_are_named_while_it_runs_get_all_of_it(ours, ear):
    tape = ours.attach(sound())
    ear.before = {2: lambda: Recordings(ours.archive, OPERATOR).set_speakers(tape, ["Rosa"])}
    ear.draft(tape)
    assert read(ours, tape, MEMBER) == SAID

    ours.erasure(ours.person("Rosa")).carry_out()

    assert ours.sql("SELECT value FROM vault WHERE kind = 'words'") == []


@on_sqlite
def test_it_ends_when_it_is_cancelled_or_a_transcript_comes_and_a_failure_can_be_asked_again(ours, ear, tape):
    ear.before = {1: lambda: commands.cancel(ours.archive, OPERATOR, tape)}
    ear.draft(tape)
    assert (read(ours, tape), state(ours, tape)) == (["il forno"], "cancelled")

    ear.before = {1: fails(FileFault("Damaged."))}
    assert (ear.draft(tape), state(ours, tape)) == ({"failed": 1}, "failed")
    with pytest.raises(Forbidden):
        commands.cancel(ours.archive, Viewer("members", account=ours.archive.new_id()), tape)

    typed = read_transcript(b"WEBVTT\n\n00:00.000 --> 00:01.000\nu furnu")
    ear.before = {2: lambda: Recordings(ours.archive, MEMBER).set_transcript(tape, typed)}
    ear.draft(tape)
    assert (read(ours, tape), ear.calls[-1]["since_ms"]) == (["u furnu"], 1000)


@on_sqlite
def test_every_new_recording_is_drafted_once_but_no_old_or_transcribed_or_cancelled_one(ours, ear, tape):
    set_draft_settings(ours.archive, OPERATOR, "de", every_new=True)
    new, typed, unwanted = (ours.attach(sound()) for _ in range(3))
    transcribe(ours, typed, "scritto")
    commands.cancel(ours.archive, OPERATOR, unwanted)

    assert (ear.work(), ear.work()) == ({"done": 1}, {})

    assert [read(ours, each) for each in (tape, new, typed, unwanted)] == [[], SAID, ["scritto"], []]
    assert [each["language"] for each in ear.calls] == ["de"]


@on_sqlite
def test_hints_are_no_more_closed_than_the_recording_and_do_not_get_out_with_a_release(ours):
    entry, about = ours.enter("Scarpaccia"), RecordingFields(title="Al forno", text="Parla di «rascard» a Gressoney.")
    tape = ours.attach(sound(), entry=entry, speakers=["Rosa Bionaz"], description=about)
    ear, own = Ear(ours, "la scarpaccia", "di Bionaz"), ["Al forno", "rascard", "Gressoney"]

    def hints():
        return set(hints_for(ours.archive, find_recording(ours.archive.log, tape).recording))

    ear.draft(tape)
    assert set(ear.calls[0]["hints"]) == {"Rosa Bionaz", "Scarpaccia", *own}
    ours.consent("Rosa Bionaz", "public", named=False)
    ours.set_level(tape, "public")
    assert hints() == set(own)
    with pytest.raises(Conflict, match=r"2 cues .* 0:00, 0:01"):
        commands.release(ours.archive, OPERATOR, tape, released=True)
    ours.set_level(entry, "public")
    ours.consent("Rosa Bionaz", "public", named=True)
    commands.release(ours.archive, OPERATOR, tape, released=True)
    assert read(ours, tape, PUBLIC) == list(ear.texts)


@on_sqlite
def test_a_telling_is_offered_its_recordings_words_and_only_those_of_its_stretch(ours, ear):
    recorded, pointed = evening(ours, None), evening(ours, "altro")
    ours.attach(sound(), game=recorded, move=TOLD)
    point(ours, pointed, whole := ours.attach(sound(), game=pointed), 1, 3)
    ear.draft(whole, stretch=(1500, 3000))

    offer = offer_for(ours.archive, MEMBER, recorded, TOLD)
    assert (offer.text, offer.checked, ours.search("forno", PUBLIC)) == (" ".join(SAID), False, [])
    tellings.reword(ours.archive, OPERATOR, recorded, TOLD, offer.text)
    assert len(ours.search("forno", PUBLIC)) == 1
    assert read(ours, whole) == ["caldo", "pane nero"]
    ear.draft(whole)
    close_stretch(ours.archive, OPERATOR, whole, (2100, 2200), "archivists")
    assert offer_for(ours.archive, OPERATOR, pointed, TOLD).text == "era caldo"


def test_a_text_with_no_times_is_timed_and_keeps_its_words_and_only_an_archivist_opens_any_by_that(ours, tape):
    ear, typed = Ear(ours, "il forno era", "caldo e pieno", "di pane nero"), ["U forno era.", "Caldo e pieno di pan."]
    set_draft_settings(ours.archive, OPERATOR, "it", every_new=True)
    Recordings(ours.archive, MEMBER).set_transcript(tape, read_transcript("\n\n".join(typed).encode()))
    ear.before = {1: lambda: close_stretch(ours.archive, OPERATOR, tape, (2000, 3000), "archivists")}

    assert ear.work() == {"failed": 1}
    with pytest.raises(Forbidden):
        ear.ask(tape, MEMBER)
    assert Ear(ours, "tutta altra cosa").draft(tape) == {"failed": 1}
    assert read(ours, tape, MEMBER) == []
    assert ear.draft(tape) == {"done": 1}

    cues = find_recording(ours.archive.log, tape).recording.cues
    assert [(cue.key, cue.start_ms, cue.checked) for cue in cues] == [(0, 0, True), (1, 1000, True)]
    assert (read(ours, tape), read(ours, tape, MEMBER), verify(ours.archive).faults) == (typed, typed[:1], [])


def test_whoever_waits_for_a_draft_that_a_worker_has_taken_gets_its_result(ours, ear, tape, monkeypatch):
    monkeypatch.setattr("archive.jobs.awaiting.LOOK_SECONDS", 0.01)
    waiting, kinds = Event(), job_kinds(ours.custode)
    ear.before = {1: lambda: waiting.wait(60), 3: fails(FileFault("Damaged."))}
    ear.ask(tape)

    def is_due():
        waiting.set()
        return state(ours, tape) != "done"

    with ThreadPoolExecutor() as threads:
        threads.submit(ear.work)
        until(lambda: read(ours, tape))
        with pytest.raises(Refusal, match="Damaged"):
            see_through(ours.archive, kinds, DRAFT, tape, is_due)
    with ear.listening():
        see_through(ours.archive, kinds, DRAFT, ear.ask(tape), is_due)

    assert (read(ours, tape), [each["since_ms"] for each in ear.calls]) == (SAID, [0, 3000])

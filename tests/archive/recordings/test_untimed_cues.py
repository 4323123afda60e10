"""Text with no times may be heard anywhere in its recording."""

import pytest

from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch
from domain.media.stretches import CutConfirmed
from domain.media.transcripts import SpokenCue, Transcript
from domain.media.word_times import TimedWord
from domain.privacy.levels import OPERATOR
from exchange.transcripts.reading import read_transcript
from projections.erasure import Erasure
from tests.archive.recordings.described import interview, narrator, shown
from tests.association import PUBLIC

SAID = ["Il forno stava dietro.", "Il segreto era mio.", "Poi si dormiva tutti."]


@pytest.fixture
def recording(ours):
    recording = interview(ours, speakers=[narrator(ours, "Rosa")])
    typed(ours, recording)
    return recording


def typed(ours, recording):
    return Recordings(ours.archive, OPERATOR).set_transcript(recording, read_transcript("\n".join(SAID).encode()))


def read(ours, recording, viewer=PUBLIC):
    return [cue.text for cue in shown(ours, recording, viewer).cues if isinstance(cue.text, str)]


def cut(ours, recording, stretch, settles=None):
    cut = CutConfirmed(stretch_ms=stretch, settles=settles)
    Erasure(ours.custode.projector, OPERATOR, recording, cut=cut).carry_out()


def test_it_is_found_at_once(ours, recording):
    assert [each["snippet"] for each in ours.search("forno", PUBLIC)] == [SAID[0]]


def test_it_is_closed_and_erased_with_any_stretch(ours, recording):
    close_stretch(ours.archive, OPERATOR, recording, (1000, 1500), "members")
    assert read(ours, recording) == []

    cut(ours, recording, (1000, 1500))
    assert read(ours, recording, OPERATOR) == []


def test_erasing_one_cue_silences_all_until_its_times_are_found_and_leaves_the_others(ours, recording):
    for number, left in ((1, SAID[::2]), (0, SAID[2:])):
        ours.erasure(shown(ours, recording).cues[number].id, person=False).carry_out()
        assert shown(ours, recording, PUBLIC).withheld == [(0, 4)]

        cut(ours, recording, (1000 * number, 1000 * number + 1000), settles=(0, 4000))
        assert shown(ours, recording, PUBLIC).withheld == [(number, 2)]
        assert read(ours, recording) == left


def test_it_takes_its_times_from_the_draft_that_it_replaces(ours):
    recording, heard = interview(ours, speakers=[narrator(ours, "Rosa")]), " ".join(SAID).lower().split()
    draft = [
        SpokenCue(at, at + 200, word, words=[TimedWord(0, len(word), at, at + 200, 90)], state="drafted")
        for at, word in zip(range(0, 4000, 300), heard, strict=False)
    ]
    Recordings(ours.archive, OPERATOR).set_transcript(recording, Transcript(draft))

    added = typed(ours, recording)

    cues = shown(ours, recording, PUBLIC).cues
    assert [(cue.start, cue.end, cue.text) for cue in cues] == [
        (0, 1.1, SAID[0]),
        (1.2, 2.3, SAID[1]),
        (2.4, 3.5, SAID[2]),
    ]
    assert [each.en for each in added.warnings] == ["The text had no times, and was timed by the words of the draft."]

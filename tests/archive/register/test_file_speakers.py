from dataclasses import replace

import pytest

from archive.recordings.commands import Recordings
from archive.register import curation
from archive.register.entries import Entries
from domain.errors import Question
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record
from tests.curator import correct, cues, evening, finder, gaps, hearer, point, reader, sound, speakers, transcribe
from tests.media import make_media

ON_A_PAGE = replace(OPERATOR, asks_first=True)


def with_files(ours, **fields):
    entry = ours.enter("Il forno", **fields)
    return entry, ours.attach(make_media("png"), entry=entry), ours.attach(sound(), cues("lievito"), entry=entry)


def test_files_that_came_first_follow_the_keeper_who_is_named_later(ours):
    entry, photograph, tape = with_files(ours)
    correct(ours, entry, keepers=["Nella"])
    ours.set_level(entry, "public", parts=True)

    def reach():
        return hearer(ours, photograph), hearer(ours, tape), finder(ours, "lievito"), reader(ours, "lievito")

    assert reach() == ("members",) * 4
    ours.consent("Nella", "public", voice="researchers")
    assert reach() == ("researchers", "researchers", "public", "public")
    ours.erasure(ours.person("Nella")).carry_out()
    assert reach() == (None,) * 4


@pytest.mark.parametrize(("stay", "left"), [(False, "members"), (True, None)])
def test_a_corrected_keeper_takes_her_files_along_unless_they_stay(ours, stay, left):
    entry, photograph, tape = with_files(ours, keepers=["Sbagliata"])
    correct(ours, entry, keepers=["Nella"], files_stay=stay)
    correct(ours, entry, keepers=["Ines"])

    ours.erasure(ours.person("Sbagliata")).carry_out()

    assert (hearer(ours, photograph), hearer(ours, tape), finder(ours, "lievito")) == (left,) * 3
    assert ours.titles() == ["Il forno"]


def test_speakers_of_its_own_stay_whoever_keeps_the_entry(ours):
    entry = ours.enter("Il forno", keepers=["Rosa"])
    named = ours.attach(sound(), entry=entry, speakers=["Ugo"])
    labelled = ours.attach(sound(), cues("<v Rosa>uno", "<v Pina>due"), entry=entry)

    correct(ours, entry, keepers=["Nella"])

    assert (speakers(ours, named), speakers(ours, labelled)) == (["Ugo"], ["Nella", "Rosa", "Pina"])


def test_an_archivist_changes_the_speakers_and_lets_them_follow_again(ours):
    entry, _, tape = with_files(ours, keepers=["Rosa"])
    ours.set_level(entry, "public", parts=True)
    ours.consent("Rosa", "public")
    recordings = Recordings(ours.archive, OPERATOR)

    recordings.set_speakers(tape, ["Ugo"])
    correct(ours, entry, keepers=[ours.person("Rosa"), "Pina"])
    assert (speakers(ours, tape), hearer(ours, tape), finder(ours, "lievito")) == (["Ugo"], "members", "members")

    recordings.set_speakers(tape, None)
    correct(ours, entry, keepers=[ours.person("Rosa")])
    assert (speakers(ours, tape), hearer(ours, tape), finder(ours, "lievito")) == (["Rosa"], "public", "public")


def test_a_duplicate_with_no_keepers_hands_its_files_to_the_entry_that_shows_them(ours):
    duplicate, photograph, _ = with_files(ours)
    Entries(ours.archive, OPERATOR).merge(survivor := ours.enter("Il forno", keepers=["Rosa"]), [duplicate])
    later = ours.attach(sound(), entry=duplicate)
    assert speakers(ours, photograph) == speakers(ours, later) == ["Rosa"]

    correct(ours, survivor, keepers=["Nella"])
    assert speakers(ours, photograph) == speakers(ours, later) == ["Nella"]


def test_a_page_asks_before_an_uncovered_file_is_opened_and_a_command_warns(ours):
    entry, photograph, tape = with_files(ours)
    assert gaps(ours) == {("no_speakers", photograph), ("no_speakers", tape)}

    with pytest.raises(Question, match="2 recordings or photographs"):
        curation.set_level(ours.archive, "entry", entry, "public", ON_A_PAGE, parts=True)
    with pytest.raises(Question):
        ours.attach(sound(), entry=entry, level="researchers", viewer=ON_A_PAGE)
    assert hearer(ours, tape) == "members"

    Recordings(ours.archive, ON_A_PAGE).set_speakers(photograph, [])
    (warning,) = curation.set_level(ours.archive, "entry", entry, "public", OPERATOR, parts=True)
    assert ("1 recording or photograph" in warning.en, hearer(ours, tape)) == (True, "public")
    assert gaps(ours) == {("no_speakers", tape)}


def test_taking_the_last_speaker_from_an_open_file_asks_too(ours):
    entry, photograph, _ = with_files(ours, keepers=["Rosa"])
    ours.set_level(entry, "public", parts=True)

    with pytest.raises(Question):
        correct(ours, entry, ON_A_PAGE, keepers=[])
    with pytest.raises(Question):
        Recordings(ours.archive, ON_A_PAGE).set_speakers(photograph, [])

    assert hearer(ours, photograph) == "members"


def test_a_transcripts_names_mean_the_recordings_own_speakers_unless_two_share_one(ours):
    game = ours.add(ocanto_record(players=[{"name": "Anna"}, {"name": "Noi", "members": ["Ugo", "Ines"]}]))
    transcribe(ours, ours.attach(sound(), game=game), "<v anna>uno", "<v Ugo>due")
    assert {name: len(ids) for name, ids in ours.people().items()} == {"Anna": 1, "Ugo": 1, "Ines": 1}

    ours.enter("Altra", keepers=["Ugo"])
    transcribe(ours, ours.attach(sound(), game=game, speakers=ours.people()["Ugo"]), "<v Ugo>tre")
    assert len(ours.people()["Ugo"]) == 3


def test_a_voice_that_is_added_after_its_speaker_was_erased_is_for_archivists(ours):
    game = ours.add(ocanto_record())
    ours.erasure(ours.person("Anna")).carry_out()

    tape = ours.attach(sound(), cues("lievito", "<v Ugo>legna"), game=game)

    assert (hearer(ours, tape), gaps(ours)) == ("archivists", {("erased_speaker", tape)})
    assert (finder(ours, "lievito"), finder(ours, "legna")) == ("archivists", "members")


def test_the_teller_of_a_stretch_stays_a_speaker_unless_she_is_knowingly_left_out(ours):
    _, _, tape = with_files(ours, keepers=["Rosa"])
    point(ours, evening(ours, "lievito"), tape, 0, 1)
    recordings = Recordings(ours.archive, OPERATOR)

    assert (recordings.set_speakers(tape, None).warnings, speakers(ours, tape)) == ([], ["Rosa", "Anna"])
    with pytest.raises(Question, match="A telling is heard"):
        Recordings(ours.archive, ON_A_PAGE).set_speakers(tape, [ours.person("Rosa")])
    assert (len(recordings.set_speakers(tape, [ours.person("Rosa")]).warnings), speakers(ours, tape)) == (1, ["Rosa"])

from hashlib import sha256

import pytest

from archive.recordings.commands import Recordings
from archive.register import tellings
from archive.register.curation import reinstate
from archive.register.entries import Entries
from domain.errors import Conflict, Forbidden, Malformed, NotFound
from domain.privacy.levels import OPERATOR
from exchange.transcripts import read_transcript
from projections.views.personal_data import dossier
from projections.views.recordings import recording_view
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER, ocanto_record, registers, tells
from tests.jobs import media_file
from tests.media import make_media

SONG = make_media("ogg", seconds=10)
VTT = """WEBVTT

00:01.000 --> 00:02.000
<v Rosa>la ninnananna

00:03.500 --> 00:04.000
<v Ines>il ritornello

00:05.000 --> 00:06.000
tutte insieme
"""


def files(association):
    return [file.name for file in association.archive.media.folder.rglob("*") if file.is_file()]


def heard_by(association, recording):
    for viewer in (PUBLIC, RESEARCHER, MEMBER, ARCHIVIST):
        try:
            media_file(association.archive, viewer, recording)
        except NotFound:
            continue
        return viewer.level
    return None


def cues(association, recording, viewer):
    return [
        cue.text for cue in recording_view(association.archive, viewer, recording).cues if isinstance(cue.text, str)
    ]


def test_the_original_is_kept_unchanged_under_its_hash_which_no_event_holds(ours):
    recording = ours.attach(SONG, entry=ours.enter("Canto"))

    assert media_file(ours.archive, MEMBER, recording).path.read_bytes() == SONG
    assert files(ours) == [sha256(SONG).hexdigest()]
    assert files(ours)[0] not in str([line["event"] for line in ours.events()])


def test_what_is_not_media_is_refused_and_leaves_nothing(ours):
    entry, size = ours.enter("Canto"), ours.archive.log.size()

    with pytest.raises(Malformed):
        ours.attach(b"<html>not a song</html>", VTT, entry=entry)

    assert (files(ours), ours.archive.log.size()) == ([], size)


def test_a_games_recording_is_heard_at_the_strictest_voice_of_all_its_players(ours):
    game = ours.add(ocanto_record(*tells("parole")), level="public")
    whole, her_own = (ours.attach(SONG, game=game, move=move, level="public") for move in (None, 2))
    by_default = ours.attach(SONG, game=game, speakers=[ours.person("Anna")])

    ours.consent("Anna", "members", voice="public")
    assert [heard_by(ours, each) for each in (whole, her_own, by_default)] == ["members", "public", "members"]
    ours.consent("Bruno", "public", voice="archivists")
    ours.set_level(game, "researchers", parts=True)

    assert [heard_by(ours, each) for each in (whole, her_own, by_default)] == [
        "archivists",
        "researchers",
        "researchers",
    ]


def test_one_restricted_recording_does_not_hide_the_public_one_beside_it(ours):
    entry = ours.enter("Canto", level="public")
    shown, closed = (ours.attach(SONG, entry=entry, level=level) for level in ("public", "archivists"))
    photo = ours.attach(make_media("jpeg"), entry=entry, level="public")

    assert [(each.id, each.media_type) for each in ours.item(entry, PUBLIC).recordings] == [
        (shown, "audio/ogg"),
        (photo, "image/jpeg"),
    ]
    with pytest.raises(NotFound):
        recording_view(ours.archive, MEMBER, closed)


def test_a_recording_of_a_closed_entry_starts_as_closed_and_a_member_cannot_add_one(ours):
    entry = ours.enter("Canto", level="archivists")

    assert heard_by(ours, ours.attach(SONG, entry=entry)) == "archivists"
    with pytest.raises(NotFound):
        ours.attach(SONG, viewer=MEMBER, entry=entry)


def test_a_passage_is_found_with_its_second_and_follows_its_own_speakers_words(ours):
    recording = ours.attach(SONG, VTT, entry=ours.enter("Canto"), level="public")
    ours.consent("Ines", "public", voice="members")

    (hit,) = ours.search("", PUBLIC)

    assert (hit["kind"], hit["recording"], hit["second"], hit["title"]) == (
        "passage",
        recording,
        3.5,
        "Recording, at 0:03",
    )
    assert (cues(ours, recording, PUBLIC), heard_by(ours, recording)) == (["il ritornello"], "members")
    assert ours.search("insieme")[0]["speakers"] == ["Rosa", "Ines"]
    assert recording_view(ours.archive, PUBLIC, recording).entry is None


def test_a_transcripts_names_mean_the_named_speakers_but_never_a_player_by_chance(ours):
    game = ours.add(ocanto_record(players=[{"name": "Rosa"}, {"name": "Ines"}]))
    rosa, ines = ours.person("Rosa"), ours.person("Ines")

    ours.attach(SONG, VTT, game=game, speakers=[rosa], people={"ines": ines})
    assert ours.people() == {"Rosa": [rosa], "Ines": [ines]}
    ours.attach(SONG, VTT, game=game)
    assert [len(ids) for ids in ours.people().values()] == [2, 2]


def test_a_later_transcript_adds_its_speakers_to_those_whose_voice_is_guarded(ours):
    recording = ours.attach(SONG, entry=ours.enter("Canto"), level="public")
    assert heard_by(ours, recording) == "public"

    Recordings(ours.archive, MEMBER).set_transcript(recording, read_transcript(VTT.encode()))

    assert heard_by(ours, recording) == "members"
    with pytest.raises(Forbidden):
        Recordings(ours.archive, MEMBER).set_transcript(recording, read_transcript(VTT.encode()))


def test_a_transcript_is_corrected_by_the_cue_or_whole(ours):
    recording, archivist = ours.attach(SONG, VTT, entry=ours.enter("Canto")), Recordings(ours.archive, OPERATOR)

    archivist.correct_cue(recording, 2, "la strofa")
    assert (ours.search('"ritornello"'), ours.search("strofa")[0]["speakers"]) == ([], ["Ines"])
    added = archivist.set_transcript(
        recording, read_transcript(b"WEBVTT\n\n00:20.000 --> 00:21.000\n<v Rosa>di nuovo\n")
    )

    assert [hit["snippet"] for hit in ours.search(kind="passage")] == cues(ours, recording, MEMBER) == ["di nuovo"]
    assert (added.newcomers, [each.en for each in added.warnings]) == (
        {},
        ["1 of the cues start after the recording's end. They are kept."],
    )


def test_a_telling_points_to_a_stretch_of_a_longer_recording_which_outlives_it(ours):
    game = ours.add(ocanto_record(*tells("parole")))
    recording, telling = ours.attach(SONG, game=game), ours.search()[0]["id"]

    for stretch in ((0, 1000), (2500, 7000)):
        Recordings(ours.archive, MEMBER).point(game, 2, recording, *stretch)

    assert [(each.id, each.stretch) for each in ours.item(telling, MEMBER).recordings] == [(recording, (2.5, 7))]
    for stretch in ((5000, 60_000), (2000, 1000)):
        with pytest.raises(Malformed, match="within the recording"):
            Recordings(ours.archive, MEMBER).point(game, 2, recording, *stretch)
    ours.erasure(telling, person=False).carry_out()
    assert heard_by(ours, recording) == "members"


def test_erasing_a_speaker_takes_the_recording_and_their_passages_and_a_file_goes_with_its_last_use(ours):
    entry = ours.enter("Canto")
    shared, other = ours.attach(SONG, VTT, entry=entry), ours.attach(SONG, entry=entry)
    rosa = ours.person("Rosa")
    assert {text.recording for text in dossier(ours.custode.projector, OPERATOR, rosa).texts} == {None, shared}

    ours.erasure(rosa).carry_out()
    assert (heard_by(ours, shared), cues(ours, shared, MEMBER), len(files(ours))) == (None, ["il ritornello"], 1)
    ours.erasure(other, person=False).carry_out()

    assert files(ours) == []


@pytest.mark.parametrize("what", ["entry", "telling"])
def test_erasing_an_item_takes_its_recordings_and_transcripts(ours, what):
    if what == "entry":
        item = ours.enter("Canto")
        ours.attach(SONG, VTT, entry=item)
    else:
        ours.attach(SONG, VTT, game=ours.add(ocanto_record(*tells("parole"))), move=2)
        item = ours.search("parole")[0]["id"]

    ours.erasure(item, person=False).carry_out()

    assert (files(ours), ours.search()) == ([], [])


def test_a_later_transcripts_names_mean_the_named_speakers_too(ours):
    ours.enter("Prima", keepers=["Rosa"])
    ours.consent("Rosa", "archivists")
    recording = ours.attach(SONG, entry=ours.enter("Canto"), speakers=[ours.person("Rosa")])

    Recordings(ours.archive, OPERATOR).set_transcript(recording, read_transcript(VTT.encode()))

    assert (len(ours.people()["Rosa"]), ours.search("ninnananna", MEMBER)) == (1, [])


@pytest.mark.parametrize("whom", ["passage", "person"])
def test_an_erasure_takes_the_outdated_transcripts_too(ours, whom):
    recording = ours.attach(SONG, "WEBVTT\n\n00:01.000 --> 00:02.000\nun ritornello\n", entry=ours.enter("Canto"))
    Recordings(ours.archive, OPERATOR).set_transcript(recording, read_transcript(VTT.encode()))

    target = ours.person("Ines") if whom == "person" else ours.search("ritornello")[0]["id"]
    ours.erasure(target, person=whom == "person").carry_out()

    assert "ritornello" not in str(ours.events())
    with pytest.raises(Conflict, match="cue is erased"):
        Recordings(ours.archive, OPERATOR).correct_cue(recording, 2, "di nuovo")


def shown_to_members(association, recording):
    (shown,) = {heard_by(association, recording) == "members", bool(association.search("ritornello", MEMBER))}
    return shown


def test_a_recording_is_withdrawn_and_restored_with_its_entry(ours):
    entry = ours.enter("Canto")
    recording = ours.attach(SONG, VTT, entry=entry)

    Entries(ours.archive, OPERATOR).withdraw(entry)
    assert not shown_to_members(ours, recording)
    Entries(ours.archive, OPERATOR).restore(entry)
    assert shown_to_members(ours, recording)


@pytest.mark.parametrize("move", [1, 3], ids=["entry", "telling"])
def test_a_recording_is_retracted_and_reinstated_with_its_move(ours, move):
    game = ours.add(ocanto_record(registers("Canto"), *tells(None)))
    where = {"entry": ours.search()[0]["id"]} if move == 1 else {"game": game, "move": move}
    recording = ours.attach(SONG, VTT, **where)

    ours.move(game, {"move": "retract", "to": 0})
    assert not shown_to_members(ours, recording)
    reinstate(ours.archive, game, move, OPERATOR)
    assert shown_to_members(ours, recording)
    Recordings(ours.archive, OPERATOR).set_transcript(recording, read_transcript(VTT.encode()))
    assert shown_to_members(ours, recording)


def test_closing_a_game_with_its_parts_reaches_promoted_entries_and_their_duplicates_recordings(ours):
    game, duplicate = ours.add(ocanto_record(*tells("parole"))), ours.enter("Doppione")
    recording = ours.attach(SONG, VTT, entry=duplicate)
    Entries(ours.archive, OPERATOR).merge(tellings.promote(ours.archive, OPERATOR, game, 2, "Titolo"), [duplicate])

    ours.set_level(game, "archivists", parts=True)

    assert (ours.search("", MEMBER), heard_by(ours, recording)) == ([], "archivists")

"""A kind of stored thing is declared in one place, and is then gated, erased, verified and backed up."""

import io
from hashlib import sha256
from uuid import uuid4

import pytest

from archive.integrity.verify import verify
from archive.register import curation
from archive.storage.envelope import Head
from domain import streams
from domain.event_types import EVENTS
from domain.events import Event
from domain.privacy.erasure import Piece
from domain.privacy.levels import OPERATOR, LevelSet
from domain.stream_kinds import STREAM_KINDS, Standing, StreamKind, stream_kind
from domain.values import Words
from tests.archives import fill
from tests.association import MEMBER, PUBLIC, RESEARCHER
from tests.exchange.backups.test_zip_backup import back_up, media, restore_into

SCAN = b"a signed letter"


class LetterFiled(Event):
    stored_as = "letter.filed"
    title: Words
    scan: Words


def standing(identifier, history):
    return Standing(getattr(history[-1].event, "level", "researchers"))


@pytest.fixture
def letter(ours, monkeypatch):
    """Rosa's, of a kind that does not even say where its files are."""
    kind = StreamKind(
        events={LetterFiled, LevelSet},
        fold=lambda identifier, history: identifier,
        standing=standing,
        with_text=lambda identifier, kept: Piece(identifier, wholes=[kept.owner]),
        with_speaker=None,
    )
    monkeypatch.setitem(STREAM_KINDS, "letter", kind)
    monkeypatch.setitem(EVENTS, LetterFiled.stored_as, LetterFiled)
    ours.enter("Il forno", keepers=["Rosa"])
    ours.consent("Rosa", "public")
    archive, stream, rosa = ours.archive, f"letter-{uuid4()}", [ours.person("Rosa")]
    deposit = archive.deposit(OPERATOR)
    with archive.media.copy_in(io.BytesIO(SCAN)) as copy:
        archive.media.place(copy.path, copy.digest)
    filed = LetterFiled(
        title=deposit.keep("Cara Ines", "words", stream, None, rosa),
        scan=deposit.keep(sha256(SCAN).hexdigest(), "file", stream, None, rosa),
    )
    commit = archive.commit(OPERATOR, deposit)
    commit.add(Head(stream), [filed])
    archive.log.store(commit)
    return stream, filed


def test_the_gate_goes_by_its_level_and_its_speakers(ours, letter):
    stream, filed = letter

    def readers():
        return [each.level for each in (PUBLIC, RESEARCHER, MEMBER) if ours.archive.gate(each).read(filed.scan)]

    assert (readers(), curation.kind_of(ours.archive, streams.id_of(stream))) == (["researchers", "members"], "letter")
    ours.consent("Rosa", "public", voice="members")
    assert readers() == ["members"]


def test_its_file_is_verified_backed_up_and_restored(ours, letter, open_archive, tmp_path):
    restored = open_archive()
    assert back_up(ours, tmp_path / "backup.zip").faults == []
    assert restore_into(restored, tmp_path / "backup.zip").faults == []
    assert [file.read_bytes() for file in media(restored)] == [SCAN]

    media(restored)[0].write_bytes(b"a forged letter")
    assert [fault.where for fault in verify(restored.archive).faults] == [[letter[0].replace("-", " ", 1)]]


@pytest.mark.parametrize("person", [True, False])
def test_it_is_erased_with_its_speaker_or_by_itself(ours, letter, person):
    _, filed = letter

    ours.erasure(ours.person("Rosa") if person else filed.title, person=person).carry_out()

    assert (list(map(ours.archive.gate(OPERATOR).read, (filed.title, filed.scan))), media(ours)) == ([None, None], [])
    assert verify(ours.archive).ok


def test_every_event_stands_in_a_stream_whose_kind_declares_it(ours):
    fill(ours)
    log = [each for batch in ours.archive.log.everything() for each in batch]

    assert {each.kind for each in log if each.kind not in stream_kind(each.stream).events} == set()
    assert len({streams.kind_of(each.stream) for each in log}) >= 10


def test_a_file_whose_row_is_damaged_is_still_backed_up(ours, open_archive, tmp_path):
    fill(ours)
    ours.sql("UPDATE vault SET kind = 'note' WHERE kind = 'file'")

    assert len(back_up(ours, tmp_path / "backup.zip").faults) == 2
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert len(media(restored)) == 2

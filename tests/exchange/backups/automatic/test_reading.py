import os

import pytest

from domain.errors import FileFault, NotFound
from exchange.backups.automatic.keys import WrongKey, key_number, new_key
from exchange.backups.automatic.reading import Shelf, Unrestorable
from tests.sticks import NAME, erase, spoil, tell


def test_a_wrong_key_is_told_which_is_needed_and_a_wrong_folder_that_it_is_empty(stick, tmp_path):
    stick.back_up()

    with pytest.raises(WrongKey, match=f"They need key {key_number(stick.key.recipient)}"):
        Shelf(stick.folder, new_key())
    with pytest.raises(NotFound, match="no automatic backup"):
        Shelf(tmp_path / "elsewhere", stick.key)


@pytest.mark.parametrize(
    ("of_media", "harm", "said"),
    [
        (False, spoil, "snapshot 000002_.* is damaged"),
        (False, lambda file: file.write_bytes(b""), "snapshot 000002_.* is damaged"),
        (False, os.unlink, "snapshot.zip.age is missing"),
        (True, spoil, "is damaged, or cannot be read"),
        (True, os.unlink, "One media file is missing"),
    ],
)
def test_harm_to_a_file_is_named_stores_nothing_and_offers_an_older_snapshot(stick, laptop, of_media, harm, said):
    first = stick.back_up().snapshot
    tell(stick.ours)
    second, empty = stick.back_up().snapshot, laptop()
    harm(stick.media()[0] if of_media else second.file)

    with pytest.raises(Unrestorable, match=said) as refused:
        stick.restore(empty)

    assert (refused.value.older, refused.value.only_media) == (first.name, of_media)
    assert (empty.archive.log.size(), empty.archive.media.stored()) == (0, set())
    if of_media:
        (fault,) = stick.restore(empty, without_lost_media=True).faults
        assert ("not in the backup" in fault.what, list(empty.people())) == (True, [NAME])


def test_an_erasure_that_only_the_list_knows_of_is_not_undone(stick, laptop):
    tell(stick.ours)
    stick.back_up()
    erase(stick.ours)
    stick.ours.custode.lists.catch_up(patience=30)
    shares = []

    stick.restore(restored := laptop(), progress=shares.append)

    assert (restored.people(), restored.archive.media.stored()) == ({}, set())
    assert shares == sorted(shares) != []


@pytest.mark.parametrize("without_lost_media", [False, True])
def test_the_media_of_a_stick_that_is_pulled_out_are_not_taken_for_lost(stick, laptop, without_lost_media):
    tell(stick.ours)
    stick.back_up()

    def pull(share):
        if stick.folder.exists():
            stick.folder.rename(stick.folder.with_name("pocket"))

    with pytest.raises(FileFault, match="out of reach"):
        stick.restore(empty := laptop(), progress=pull, without_lost_media=without_lost_media)
    assert empty.archive.log.size() == 0


def test_a_half_synchronised_folder_with_neither_record_nor_media_is_not_restored(stick):
    tell(stick.ours)
    for file in (stick.back_up().snapshot.folder / "record.json", *stick.media()):
        file.unlink()

    with pytest.raises(Unrestorable, match="wait until all of it has arrived"):
        stick.restore(None)

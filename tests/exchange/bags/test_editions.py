"""A bag of any edition verifies, as strictly as when it was written. The samples of a published one may not change."""

import json
import re
from hashlib import sha256
from zipfile import ZipFile

import pytest

from domain.publishing.seals import Seal
from exchange.bags.editions import EDITIONS, NEWEST
from exchange.bags.readable_files import EVIDENCE
from tests.exchange.bags.new_edition import SAMPLES, SAVED, todays_edition
from tests.exchange.bags.test_bag import check, faults


def unpacked(name, folder):
    with ZipFile(SAMPLES / "1" / f"{name}.zip") as bundle:
        bundle.extractall(folder)
    (bag,) = folder.iterdir()
    return bag, Seal.read(json.loads((bag / "data" / "proof.json").read_bytes())["seal"])


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=lambda edition: edition.number)
def test_every_sample_of_every_edition_verifies(edition):
    samples = sorted((SAMPLES / str(edition.number)).glob("*.zip"))

    assert len(samples) > 10
    for sample in samples:
        with ZipFile(sample) as bundle:
            (wording,) = (bundle.read(name) for name in bundle.namelist() if name.endswith("/wording.json"))
        assert (sha256(wording).hexdigest(), check(sample).faults) == (edition.wording, []), sample.name


def test_the_newest_edition_is_what_todays_tables_give():
    advice = f"What a bag holds has changed: run `python -m tests.exchange.bags.new_edition {NEWEST.number + 1}`."

    assert (SAVED / f"{NEWEST.number}.json").read_text("utf-8") == todays_edition(NEWEST.number), advice


def test_the_released_edition_stays_as_it_is():
    assert sha256((SAVED / "1.json").read_text("utf-8").encode()).hexdigest()[:16] == "7668f05fb8e144d2"


def test_a_byte_added_to_any_copy_of_a_released_bag_is_found(tmp_path):
    bag, seal = unpacked("recording", tmp_path)
    copies = {each for each in (bag / "data").rglob("*.*") if each.name not in EVIDENCE}
    for file in copies:
        file.write_bytes(file.read_bytes() + b" ")

    assert {each.suffix for each in copies} == {".csv", ".eaf", ".html", ".json", ".ogg", ".txt", ".vtt"}
    assert {bag / each.partition(":")[0] for each in faults(bag, seal)} == copies


def test_a_released_bag_cannot_hide_a_column_by_leaving_it_out_of_its_wording(tmp_path):
    bag, seal = unpacked("scene", tmp_path)
    wording = bag / "data" / "wording.json"
    shorter, removed = re.subn(rb'"column\.entries\.fiction".*\n', b"", wording.read_bytes())
    wording.write_bytes(shorter)

    assert removed == 1
    assert [each.partition(":")[0] for each in faults(bag, seal)] == ["data/wording.json"]


def test_a_newer_bag_is_called_so_before_its_events_are(tmp_path):
    bag, seal = unpacked("recording", tmp_path)
    for name, old, new in (("wording.json", b"{", b"{ "), ("events.jsonl", b"recording.added", b"recording.sung")):
        (bag / "data" / name).write_bytes((bag / "data" / name).read_bytes().replace(old, new))

    assert "a newer Custode wrote it" in faults(bag, seal)[0]

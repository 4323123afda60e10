"""A bag that a release made verifies in every later one. These bags, of invented evenings, may not change."""

from pathlib import Path

import pytest
from domain.seals import Seal
from exchange.research.bag_check import verify_bag
from exchange.research.bag_files import bag_files

BAGS = Path(__file__).parent / "bag"


@pytest.mark.parametrize("name", ["public-it", "archivists-en", "search-en"])
def test_an_earlier_bag_verifies_against_its_seal(name):
    seal = Seal.read((BAGS / "seal.txt").read_text("utf-8").strip())

    with bag_files(BAGS / f"{name}.zip") as files:
        verdict = verify_bag(files, seal)

    assert (verdict.faults, verdict.ok, verdict.sealed) == ([], True, True)

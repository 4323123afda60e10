"""A duplicate stands on its own again once its survivor goes with a keeper or an import."""

import pytest

from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from domain.privacy.levels import OPERATOR
from tests.curator import correct, entry_reader, hearer, sound, speakers


@pytest.fixture(params=["keeper", "import"])
def parted(ours, request):
    batch, *_ = ours.import_sheet("titolo,custode\nIl forno,Rosa\n")
    survivor, duplicate = ours.search()[0]["id"], ours.enter("lievito")
    Entries(ours.archive, OPERATOR).merge(survivor, [duplicate])
    if request.param == "keeper":
        ours.erasure(ours.person("Rosa")).carry_out()
    else:
        withdraw_import(ours.archive, OPERATOR, batch)
    return survivor, duplicate


def test_it_does_not_open_with_what_was_its_survivor(ours, parted):
    ours.set_level(parted[0], "public", parts=True)

    assert entry_reader(ours, parted[1]) == "members"


def test_its_new_files_have_nothing_to_do_with_that_entrys_keepers(ours, parted):
    tape = ours.attach(sound(), entry=parted[1])

    assert (speakers(ours, tape), hearer(ours, tape)) == ([], "members")


@pytest.mark.parametrize("parted", ["import"], indirect=True)
def test_it_is_neither_corrected_nor_erased_with_a_withdrawn_import(ours, parted):
    tape = ours.attach(sound(), entry=parted[1])

    correct(ours, parted[0], keepers=["Ugo"])
    ours.erasure(parted[0], person=False).carry_out()

    assert (ours.titles(), speakers(ours, tape), hearer(ours, tape)) == (["lievito"], [], "members")

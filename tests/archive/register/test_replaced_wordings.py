from dataclasses import replace

import pytest

from archive.integrity.verify import verify
from archive.register import tellings
from archive.register.entries import Entries
from domain.errors import Conflict, NotFound, Question
from domain.privacy.levels import OPERATOR
from tests.association import ARCHIVIST, MEMBER, PUBLIC, registers
from tests.curator import TOLD, correct, evening, finder, promote, reader, reword
from tests.exchange.backups.test_zip_backup import back_up, restore_into


def test_a_name_that_was_corrected_out_stays_in_when_the_entry_goes_public(ours):
    game = evening(ours, "Un racconto", registers("Da Gualtiero", text="Gualtiero rubava", extra={"Gualtiero": "sì"}))
    ours.set_level(entry := ours.search(kind="entry")[0]["id"], "members")
    correct(ours, entry, title="Dal mugnaio", text="Uno rubava", extra={"Gualtiero": None})

    ours.set_level(entry, "public")

    assert reader(ours, "Gualtiero") == "members"
    assert "Dal mugnaio" in ours.steps(game, PUBLIC)[-1]["told"][0]
    assert ours.record(game, PUBLIC)["moves"][-1]["text"] == "Uno rubava"
    assert [each.readable for each in ours.item(entry, PUBLIC).history if each.change != "level_set"] == [False, True]
    with pytest.raises(NotFound):
        ours.item(entry, PUBLIC, version=1)


@pytest.mark.parametrize("opening", ["consent", "keeper", "level", "restoring"])
def test_no_way_of_opening_an_entry_opens_its_past(ours, opening):
    entry, entries = ours.enter("Gualtiero", keepers=["Rosa"], level="public"), Entries(ours.archive, OPERATOR)
    if opening in ("level", "restoring"):
        ours.consent("Rosa", "public")
    correct(ours, entry, title="Il mugnaio")

    match opening:
        case "consent":
            ours.consent("Rosa", "public")
        case "keeper":
            correct(ours, entry, keepers=[])
        case "level":
            ours.set_level(entry, "members")
            ours.set_level(entry, "public")
        case "restoring":
            entries.restore(entries.withdraw(entry))

    assert finder(ours, "mugnaio") == "public"
    assert reader(ours, "Gualtiero") == ("archivists" if opening == "restoring" else "members")


def test_an_open_entrys_earlier_wording_stays_open_until_it_is_hidden(ours, open_archive, tmp_path):
    correct(ours, entry := ours.enter("Gualtiero", level="public"), title="Il mugnaio")
    assert ours.item(entry, PUBLIC, version=1).title == "Gualtiero"

    correct(ours, entry, hide_earlier=True)
    back_up(ours, tmp_path / "backup.zip")
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert (reader(ours, "Gualtiero"), reader(restored, "Gualtiero")) == ("archivists", "archivists")
    assert (ours.item(entry, MEMBER).version, ours.item(entry, ARCHIVIST, version=1).title) == (2, "Gualtiero")
    assert verify(ours.archive).ok
    ours.sql("UPDATE vault SET closed_to = 'members' WHERE closed_to IS NOT NULL")
    assert [fault.where for fault in verify(ours.archive).faults] == [[f"entry {entry}"]]


def test_a_copy_of_a_telling_gets_its_correction_and_hides_the_old_words(ours):
    game = evening(ours, "Gualtiero rubava\nla farina")
    same, edited, resaved = (promote(ours, game) for _ in range(3))
    correct(ours, edited, text="Un testo nuovo")
    correct(ours, resaved, text="Gualtiero rubava\r\nla farina")

    reword(ours, game, "Uno rubava")

    assert [ours.item(each, PUBLIC).text for each in (same, edited, resaved)] == [
        "Uno rubava",
        "Un testo nuovo",
        "Uno rubava",
    ]
    assert reader(ours, "Gualtiero") == "archivists"


def test_a_copy_stays_under_its_tellers_consent_whoever_is_made_its_keeper(ours):
    entry = promote(ours, evening(ours, "lievito"))

    (warning,) = correct(ours, entry, keepers=[ours.person("Bruno")])
    assert "those who told it stay" in warning
    ours.consent("Anna", "members")
    assert reader(ours, "lievito") == "members"

    ours.erasure(ours.person("Anna")).carry_out()
    assert reader(ours, "lievito") is None


def test_an_old_keepers_preview_lists_just_what_then_goes(ours):
    entry = ours.enter("Il forno", text="primo", keepers=["Sbagliata"], extra={"Scaffale": "A1"})
    correct(ours, entry, text="secondo", place="Andalo")
    correct(ours, entry, text="primo", keepers=["Nella"], place=None)
    erasure = ours.erasure(ours.person("Sbagliata"))

    listed = {each.text for each in erasure.preview().texts}
    erasure.carry_out()

    assert listed == {"Sbagliata", "secondo", "Andalo"}
    assert [reader(ours, each) for each in listed] == [None] * 3
    item = ours.item(entry)
    assert (item.title, item.text, item.extra, item.speakers) == ("Il forno", "primo", {"Scaffale": "A1"}, ["Nella"])


def test_a_correction_names_the_copies_that_keep_what_it_takes_out(ours):
    game = evening(ours, "Il vecchio Gualtiero rubava")
    for title in ("Il furto", "Il furto di Gualtiero"):
        promote(ours, game, title)
    correct(ours, promote(ours, game, "Ritoccata"), text="Il vecchio Gualtiero rubava.")

    with pytest.raises(Question, match="Ritoccata"):
        tellings.reword(ours.archive, replace(OPERATOR, asks_first=True), game, TOLD, "Uno rubava")
    titled, edited = (each.en for each in reword(ours, game, "Uno rubava").warnings)

    assert "“Il furto di Gualtiero”" in titled
    assert "says “Gualtiero”" in titled
    assert "says “vecchio, Gualtiero”" in edited
    assert reword(ours, game, "Uno rubava il grano").warnings == []


def test_nobody_writes_erased_words_back(ours):
    entry = promote(ours, game := evening(ours, "lievito"))
    ours.erasure(ours.person("Anna")).carry_out()

    with pytest.raises(Conflict, match="erased"):
        reword(ours, game, "lievito")
    with pytest.raises(Conflict, match="erased"):
        correct(ours, entry, title="lievito")


def test_a_wording_that_came_back_and_was_replaced_again_is_erased_from_every_version(ours):
    entry = ours.enter("Gualtiero")
    for title in ("Il mugnaio", "Gualtiero", "Il fornaio"):
        correct(ours, entry, title=title)

    ours.erasure(ours.item(entry, version=1).references["title"], person=False).carry_out()

    assert (reader(ours, "Gualtiero"), reader(ours, "mugnaio")) == (None, "members")

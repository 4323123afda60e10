"""The address of a passage, a telling or an entry never shows other words in silence."""

import json

import pytest

from domain.errors import NotFound
from tests.association import MEMBER, PUBLIC, ocanto_record, tells
from tests.curator import correct, evening, promote, reword
from tests.exports import export
from tests.postgres import on_sqlite
from tests.projections.citations.interviews import SAID, Interview, spoken, words


def exported(ours, level="public", **scope):
    return {each["id"]: each for each in json.loads(b"".join(export(ours, "csl", level, **scope).stream()))}


def test_a_passage_outlasts_its_correction_its_split_and_its_transcript(ours):
    tape = Interview(ours)
    passage = tape.passage(1)
    assert ours.item(passage, PUBLIC).citation.en.endswith(f"(/register/{passage}?version=1)")

    tape.correct(1, "Si andava al forno di notte,")
    cited, now = ours.item(passage, PUBLIC, 1), ours.item(passage, PUBLIC)
    assert (cited.text, cited.is_current, words(cited.today)) == (SAID[1][1], False, [now.text])
    assert (now.version, [each.change for each in now.history]) == (2, ["registered", "corrected"])
    assert "passage of a recording, version 2, at 0:01" in now.citation.en
    assert exported(ours, query="forno")[passage]["URL"].endswith("version=2")

    tape.edit(1, 2, spoken(1, "Rosa", "Si andava", length=500), spoken(1.5, "Rosa", "al forno di notte,", length=500))
    assert (ours.item(passage, PUBLIC, 2).standing, ours.item(passage, PUBLIC).version) == ("unchanged", 3)

    tape.replace(("Ugo", "Pronti."), *SAID)
    gone = ours.item(passage, PUBLIC)
    assert (gone.text, gone.is_current, gone.history[-1].change) == ("Si andava", False, "removed")
    assert (gone.title, gone.speakers, words(gone.today)) == ("Il mulino, at 0:01", ["Rosa"], [SAID[0][1]])
    ours.set_level(tape.id, "members")
    with pytest.raises(NotFound, match="withdrawn"):
        ours.item(passage, PUBLIC)


@on_sqlite
def test_a_joined_passage_keeps_its_words_and_a_translation_is_no_field(ours):
    tape = Interview(ours, translation="By night")
    passage = tape.passage(2)
    assert (ours.item(passage, PUBLIC).translation, ours.item(passage, PUBLIC).extra) == ("By night", {})

    tape.edit(1, 3, spoken(1, "Rosa", f"{SAID[1][1]} {SAID[2][1]}", length=2000))

    joined = ours.item(passage, PUBLIC)
    assert (joined.text, joined.is_current, joined.standing) == (SAID[2][1], False, "unchanged")


@on_sqlite
def test_an_old_version_of_an_entry_is_cited_with_its_version(ours):
    entry = ours.enter("Il forno", level="public")
    assert "version" not in ours.item(entry).citation.en

    correct(ours, entry, title="Il forno vecchio")

    old, now = (ours.item(entry, PUBLIC, version).citation.it for version in (1, None))
    assert old.startswith("«Il forno», voce del Registro, versione 1, ")
    assert (old.endswith(f"/register/{entry}?version=1)"), now.endswith("?version=2)")) == (True, True)
    assert exported(ours)[entry]["URL"].endswith("version=2")


@on_sqlite
def test_a_corrected_telling_says_so_and_keeps_its_old_words_for_archivists(ours):
    game = evening(ours, "Il pane di Tizio")
    (telling,) = (each["id"] for each in ours.search(kind="telling"))

    reword(ours, game, "Il pane")

    now, old = ours.item(telling, PUBLIC), ours.item(telling, MEMBER, 1)
    assert [(each.change, each.readable) for each in now.history] == [("registered", False), ("corrected", True)]
    assert now.citation.address.endswith("version=2")
    assert exported(ours)[telling]["URL"].endswith("version=2")
    assert (old.standing, words(old.today), "Tizio" in old.model_dump_json()) == ("withdrawn", ["Il pane"], False)
    assert ours.item(telling, version=1).text == "Il pane di Tizio"


def test_an_entry_made_from_a_telling_has_the_tellings_date(ours):
    game = ours.add(ocanto_record(*tells("Il pane"), played_on="2025-08-10", place="Alpe"), level="public")
    ours.consent("Anna", "public")

    entry = promote(ours, game, "La voce")

    assert "Il Gioco dell’OCAnto, Alpe, 10 agosto 2025." in ours.item(entry).citation.it
    for scope in ({}, {"query": "voce"}):
        assert exported(ours, **scope)[entry]["issued"] == {"date-parts": [[2025, 8, 10]]}
    ours.set_level(game, "members", parts=False)
    assert "voce del Registro, s.d." in ours.item(entry, PUBLIC).citation.it
    assert "issued" not in exported(ours)[entry]

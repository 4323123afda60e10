"""A narrator's details go where their consent lets them, and no further."""

import csv
import io
from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from archive.integrity.verify import verify
from archive.people.commands import People
from archive.storage import vault
from domain.errors import Conflict, Malformed
from domain.privacy.detail_forms import DetailChanges, Details
from domain.privacy.details import DETAILS, FILTERS, DetailName
from domain.privacy.levels import OPERATOR
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.dossiers import dossier_page
from projections.views.personal_data import dossier, person_view
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER
from tests.consent.ways_out import stored
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.exports import all_text, export, unzipped
from tests.media import make_media
from tests.portraits import EXACT, ROUGH, TELLING, choose, describe, narrator
from tests.postgres import on_sqlite

SOUGHT = {
    "birth_decade": ("born", "1930"),
    "birthplace": ("birthplace", "PRACORNO"),
    "birth_area": ("birthplace", "val di rabbi"),
    "home": ("home", "Magras"),
    "home_area": ("home", "Val di Sole"),
    "dialects": ("dialect", "arberesh"),
    "main_dialect": ("dialect", "solandro"),
    "occupation": ("occupation", "levatrice"),
    "line_of_work": ("occupation", "sanita"),
}


def shown(ours, person, viewer):
    return Details.of(ours.archive.gate(viewer).details(person)).model_dump(exclude_none=True)


def counted(ours, viewer, **filters):
    facets = ours.results("", viewer, counts=True, **filters).facets
    return {(facet, each.label): each.count for facet in FILTERS for each in facets[facet]}


def test_the_table_declares_each_detail_and_filter():
    assert tuple(DETAILS) == DetailName.__args__
    assert {each.facet for each in DETAILS.values()} == {*FILTERS, None}


def test_what_is_shown_filtered_and_counted_follows_each_change_of_consent(ours):
    person, everything = narrator(ours), EXACT | ROUGH
    for words, terms, to_public, to_researchers, to_members in (
        ("public", {}, {}, {}, everything),
        ("public", {"described": True}, ROUGH, ROUGH, everything),
        ("public", {"named": True}, {}, {}, everything),
        ("public", {"named": True, "described": True}, everything, everything, everything),
        ("researchers", {"described": True}, {}, ROUGH, everything),
        ("public", {"named": True, "described": True, "embargo": "2999-01-01"}, {}, {}, everything),
        ("archivists", {"named": True, "described": True}, {}, {}, {}),
    ):
        ours.consent(person, words, **terms)
        for viewer, due in ((PUBLIC, to_public), (RESEARCHER, to_researchers), (MEMBER, to_members)):
            assert shown(ours, person, viewer) == due, (words, terms, viewer)
            found = {name for name, (facet, value) in SOUGHT.items() if ours.search("", viewer, **{facet: value})}
            assert found == SOUGHT.keys() & due.keys(), (words, terms, viewer)
            assert list(counted(ours, viewer).values()) == [1] * len(found)
    assert shown(ours, person, ARCHIVIST) == everything


def test_a_shared_item_counts_once_and_a_passage_follows_its_own_speaker(ours):
    first, second = narrator(ours, named=True, described=True), narrator(ours, "Bruno Pedri", described=True)
    describe(ours, second, birth_year=1951)
    ours.enter("La fienagione", level="public", keepers=[first, second])
    cues = "WEBVTT\n\n00:00.000 --> 00:00.400\n<v A>prima\n\n00:00.500 --> 00:00.900\n<v B>dopo\n"
    ours.attach(make_media("ogg"), cues, level="public", people={"A": first, "B": second})

    counts = counted(ours, PUBLIC, kind="entry")

    assert (counts["born", "1930–1939"], counts["born", "1950–1959"], counts["dialect", "solandro"]) == (2, 2, 3)
    assert counts["home", "Magras"] == 2
    assert [each["snippet"] for each in ours.search("", PUBLIC, "passage", born="1950")] == ["dopo"]
    assert len(ours.search("", PUBLIC, "passage", born=["1930", "1950"])) == 2
    with pytest.raises(Malformed, match="decade"):
        ours.search(born="1938")


@on_sqlite
def test_an_embargo_on_details_ends_by_itself(open_archive):
    now = [datetime(2031, 1, 1, 12, tzinfo=UTC)]
    ours = open_archive(clock=lambda: now[0])
    person = narrator(ours, described=True, embargo="2031-01-02")
    assert ours.search("", PUBLIC, born="1930") == []

    now[0] = datetime(2031, 1, 2, 12, tzinfo=UTC)

    assert (shown(ours, person, PUBLIC), len(ours.search("", PUBLIC, born="1930"))) == (ROUGH, 1)


@on_sqlite
def test_an_export_under_a_pseudonym_has_the_code_and_only_the_rough_details(ours, tmp_path):
    person = narrator(ours, described=True)
    choose(ours, person, "Teresa")
    code = ours.archive.gate(PUBLIC).pseudonym(person)

    def row(level):
        files = unzipped(b"".join(export(ours, "csv", level).stream()))
        (only,) = csv.DictReader(io.StringIO(files["people.csv"].decode("utf-8-sig")), delimiter=";")
        return {name: text for name, text in only.items() if text and name != "id"}

    rough = {name: str(each) for name, each in ROUGH.items()}
    assert row("public") == rough | {"name": f"Narrator {code}", "pseudonym": "true", "readable_pseudonym": "Teresa"}
    exact = EXACT | {"birth_year": "1938", "dialects": "solandro; arbëresh"}
    assert row("members") == rough | exact | {"name": "Antonella Zanon", "pseudonym": "false"}
    for level in ("public", "members"):
        export(ours, "bag", level).save(bag := tmp_path / f"{level}.zip")
        with bag_files(bag) as files:
            assert verify_bag(files, None).faults == []
    outside = all_text((tmp_path / "public.zip").read_bytes())
    assert [each for each in (*TELLING, '"1938"', '"field":"biography"') if each in outside] == []
    assert "Teresa" not in all_text((tmp_path / "members.zip").read_bytes())
    assert all("details" in each.held for each in person_view(ours.archive, OPERATOR, person).exports)


@on_sqlite
def test_what_is_replaced_is_for_archivists_and_a_restore_does_not_bring_it_back(open_archive, ours, tmp_path):
    person = narrator(ours, named=True, described=True)
    back_up(ours, backup := tmp_path / "backups" / "before.zip")

    describe(ours, person, birth_year="1941", home=" ", dialects="arbëresh, solandro, Solandro", biography=None)
    end = ours.archive.log.end()
    describe(ours, person, birth_year=1941)

    assert ours.archive.log.end() == end
    changed = {
        "birth_year": 1941,
        "birth_decade": 1940,
        "main_dialect": "arbëresh",
        "dialects": ["arbëresh", "solandro"],
    }
    kept = {
        name: (EXACT | ROUGH)[name] for name in ("birthplace", "birth_area", "home_area", "occupation", "line_of_work")
    }
    assert shown(ours, person, PUBLIC) == kept | changed
    assert ours.search(home="Magras") == ours.search(born="1930") == []
    assert "Magras" not in all_text(ours.export("bag", viewer=MEMBER))
    held = dossier(ours.custode.projector, OPERATOR, person)
    assert {each.text for each in held.earlier} == {"1938", "1930", "Magras", EXACT["biography"]}
    assert all(each in dossier_page(held, "it") for each in ("Magras", "1940–1949", "&lt;b&gt;Cantava"))

    ours.custode.lists.catch_up(patience=60)
    restore_into(restored := open_archive(), backup)

    assert shown(restored, person, MEMBER) == kept | {"dialects": EXACT["dialects"]}
    assert restored.search(home="Magras") == []
    assert verify(restored.archive).faults == verify(ours.archive).faults == []


@on_sqlite
def test_a_restore_takes_back_the_leave_to_describe(open_archive, ours, tmp_path):
    person = narrator(ours, described=True)
    back_up(ours, backup := tmp_path / "backups" / "before.zip")
    ours.consent(person, "public")

    ours.custode.lists.catch_up(patience=60)
    restore_into(restored := open_archive(), backup)

    assert (shown(restored, person, PUBLIC), shown(restored, person, MEMBER)) == ({}, EXACT | ROUGH)


@on_sqlite
def test_a_merge_fills_the_gaps_under_the_stricter_consent(ours):
    people, other = People(ours.archive, OPERATOR), narrator(ours, described=True)
    ours.consent(survivor := people.add("Nella Zanon"), "public")
    describe(ours, survivor, birth_year=1941)

    people.merge(survivor, [other])

    assert shown(ours, other, MEMBER) == EXACT | ROUGH | {"birth_year": 1941, "birth_decade": 1940}
    assert (shown(ours, other, PUBLIC), counted(ours, PUBLIC)) == ({}, {})
    assert [len(ours.search(born=each)) for each in ("1930", "1940")] == [0, 1]
    assert verify(ours.archive).faults == []


@on_sqlite
def test_details_are_erased_one_by_one_or_with_the_person(ours):
    person, miller = narrator(ours, named=True), People(ours.archive, OPERATOR).add("Vedova")
    choose(ours, person, "Teresa")
    describe(ours, person, home="Terzolas")
    assert [each.kind for each in ours.erasure(miller).preview().mentions] == ["detail"]
    year = next(each for each in dossier(ours.custode.projector, OPERATOR, person).texts if each.text == "1938")

    ours.erasure(year.reference, person=False).carry_out()

    assert {"birth_year", "birth_decade"}.isdisjoint(shown(ours, person, ARCHIVIST))
    assert ours.search(born="1930") == []

    ours.erasure(person).carry_out()

    left = b" ".join(stored(ours)).lower()
    assert [each for each in (*TELLING, "Terzolas", "Teresa", "Rabbi") if each.lower().encode() in left] == []
    assert verify(ours.archive).faults == []


@on_sqlite
def test_erasing_a_detail_or_a_pseudonym_takes_the_copy_that_a_merge_left(ours):
    people, other = People(ours.archive, OPERATOR), narrator(ours)
    choose(ours, other, "Teresa")
    people.merge(survivor := people.add("Nella Zanon"), [other])
    gate = ours.archive.gate(OPERATOR)
    now = {gate.text(each): each for each in gate.person(survivor).portrait}

    for text in ("Magras", "1938", "Teresa"):
        ours.erasure(now[text], person=False).carry_out()

    left = {each.value for each in vault.everything(ours.archive.database)}
    assert left & {"Magras", "1938", "1930", "Teresa", "levatrice"} == {"levatrice"}
    assert verify(ours.archive).faults == []


@on_sqlite
def test_an_export_stops_if_the_leave_to_describe_is_withdrawn_meanwhile(ours):
    person = narrator(ours, described=True)
    chunks = export(ours, "bag").stream(lambda steps: ours.consent(person, "public"))

    with pytest.raises(Conflict, match="or undone while"):
        list(chunks)


@pytest.mark.parametrize(
    "given",
    [
        *({"birth_year": each} for each in (38, "anni 30", 1938.5, True, "١٩٣٨", 1200)),
        *({"dialects": each} for each in (3, [3], list("abcdefghijk"))),
        *({"biography": each} for each in ("a" * 3001, {"withheld": True})),
        {"home": "a\x00b"},
        {"birth_decade": 1930},
    ],
)
def test_a_detail_that_cannot_be_meant_is_refused_by_name(given):
    with pytest.raises(ValidationError, match=next(iter(given))):
        DetailChanges.model_validate(given)

"""OAI-PMH, harvested by Sickle. Harvesters accept invalid XML, so every answer also meets the schema."""

from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient
from sickle import Sickle

from api.app import create_app
from archive.people.commands import People
from archive.publishing.identity import set_identity
from archive.register import curation
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.oai import protocol
from tests.association import ocanto_record, registers
from tests.exports import FULL_ENTRY, PRINTED, TOLD, valid
from tests.postgres import on_sqlite


class Harvester(Sickle):
    def __init__(self, open_archive, settings):
        super().__init__("/oai")
        self.now = datetime(2025, 1, 1, 12, tzinfo=UTC)
        self.ours = open_archive(settings, clock=lambda: self.now)
        self.client = TestClient(create_app(self.ours.custode))

    def _request(self, arguments):
        response = self.client.post("/oai", data=arguments)
        valid(response.content, "oai-pmh/oai-pmh-all.xsd")
        return response

    def ask(self, query):
        response = self.client.get(f"/oai?{query}")
        assert (response.status_code, response.headers["content-type"]) == (200, "text/xml; charset=utf-8")
        return valid(response.content, "oai-pmh/oai-pmh-all.xsd")

    def error(self, query):
        return self.ask(query).find("{*}error").get("code")

    def headers(self, query=""):
        """Each entry's status and day."""
        found = self.ask(f"verb=ListIdentifiers&metadataPrefix=oai_dc&{query}").iter("{*}header")
        return {each[0].text[-36:]: (each.get("status", "public"), each[1].text[5:10]) for each in found}

    def wait(self, days=1):
        self.now += timedelta(days=days)


@pytest.fixture
def harvester(open_archive, settings):
    return Harvester(open_archive, settings)


def test_a_harvester_takes_every_public_entry_page_by_page_and_by_set(harvester, monkeypatch):
    monkeypatch.setattr(protocol, "PAGE", 2)
    ours, about = harvester.ours, IdentityForm(name="Pro Loco", contact="a@example.org", identifier="a.example")
    set_identity(ours.archive, OPERATOR, about)
    bread = ours.enter("Il pane", level="public", keepers=["Rosa"], **FULL_ENTRY | {"text": TOLD})
    ours.consent("Rosa", "public")
    fables = [ours.enter(f"Favola {number}", level="public", nature="invented") for number in range(4)]
    ours.enter("Dei soci", nature="invented")

    def harvested(**arguments):
        return [each.header.identifier for each in harvester.ListRecords(metadataPrefix="oai_dc", **arguments)]

    assert (harvester.Identify().repositoryName, harvester.Identify().adminEmail) == ("Pro Loco", "a@example.org")
    assert [each.metadataPrefix for each in harvester.ListMetadataFormats()] == ["oai_dc"]
    assert {"nature:invented", "domain"} < {each.setSpec for each in harvester.ListSets()}
    assert harvested() == harvested(set="nature") == [f"oai:a.example:{each}" for each in sorted([bread, *fables])]
    assert harvested(set="nature:invented") == [f"oai:a.example:{each}" for each in sorted(fables)]
    record = harvester.GetRecord(identifier=f"oai:a.example:{bread}", metadataPrefix="oai_dc")
    assert record.header.setSpecs == ["nature:tradition", "domain:craftsmanship", "domain:social_practices"]
    assert {name: record.metadata[name][0] for name in ("title", "description", "date", "identifier", "rights")} == {
        "title": "Il pane",
        "description": PRINTED,
        "date": "1950/1959",
        "identifier": f"http://testserver/register/{bread}",
        "rights": "CC BY-SA 4.0",
    }
    assert record.metadata["creator"][0].startswith("Narrator ")
    fable = harvester.GetRecord(identifier=f"oai:a.example:{fables[0]}", metadataPrefix="oai_dc")
    assert "no testimony" in fable.metadata["description"][0]


def test_however_an_entry_stops_being_public_it_is_reported_as_deleted_on_that_day(harvester):
    ours, entries = harvester.ours, Entries(harvester.ours.archive, OPERATOR)
    game = ours.add(ocanto_record(registers("retracted")), level="public")
    batch = ours.import_sheet("titolo\nimported\n", level="public").batch
    for title in ("closed", "withdrawn", "erased", "duplicate", "stays"):
        ours.enter(title, level="public", nature="memory")
    for title in ("refused", "forgotten", "merged", "embargoed"):
        ours.enter(title, level="public", keepers=[title])
        ours.consent(title, "public")
    ours.consent("Anna", "public")
    never = [ours.enter("never"), ours.enter("unconsented", level="public", keepers=["Ugo"])]
    ids = {hit["title"]: hit["id"] for hit in ours.search() if hit["id"] not in never}
    closings = {
        "closed": lambda: ours.set_level(ids["closed"], "researchers"),
        "withdrawn": lambda: entries.withdraw(ids["withdrawn"]),
        "erased": lambda: ours.erasure(ids["erased"], person=False).carry_out(),
        "duplicate": lambda: entries.merge(never[0], [ids["duplicate"]]),
        "retracted": lambda: ours.move(game, {"move": "retract", "to": 0}),
        "imported": lambda: withdraw_import(ours.archive, OPERATOR, batch),
        "refused": lambda: ours.consent("refused", "members"),
        "forgotten": lambda: ours.erasure(ours.person("forgotten")).carry_out(),
        "merged": lambda: People(ours.archive, OPERATOR).merge(ours.person("Ugo"), [ours.person("merged")]),
        "embargoed": lambda: ours.consent("embargoed", "public", embargo="2025-02-01"),
    }
    expected = {ids["stays"]: ("public", "01-01")}
    for title, close in closings.items():
        harvester.wait()
        close()
        expected[ids[title]] = ("deleted", f"{harvester.now:%m-%d}")
    harvester.wait()
    ours.set_level(ids["closed"], "archivists")

    assert harvester.headers() == harvester.headers("set=nature:memory") == expected
    ours.custode.projector.rebuild()
    assert harvester.headers() == expected
    get = "verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:custode.invalid:"
    record = harvester.ask(get + ids["closed"]).find(".//{*}record")
    assert [each.tag.partition("}")[2] for each in record.iter()] == ["record", "header", "identifier", "datestamp"]
    assert [harvester.error(get + each) for each in never] == ["idDoesNotExist"] * 2

    harvester.wait(30)
    curation.reinstate(ours.archive, game, 1, OPERATOR)
    assert harvester.headers("from=2025-01-13") == {
        ids["embargoed"]: ("public", "02-01"),
        ids["retracted"]: ("public", "02-11"),
    }
    assert harvester.headers("from=2025-01-02&until=2025-01-02").keys() == {ids["closed"]}
    assert harvester.headers("from=2025-01-02T12:00:01Z&until=2025-01-03T12:00:00Z").keys() == {ids["withdrawn"]}


@on_sqlite
def test_an_entry_closed_before_its_embargo_ended_was_never_there(harvester):
    entry = harvester.ours.enter("Più tardi", level="public", keepers=["Rosa"])
    harvester.ours.consent("Rosa", "public", embargo="2025-01-05")
    harvester.wait()
    harvester.ours.set_level(entry, "members")
    harvester.wait(10)

    assert harvester.headers() == {}


@on_sqlite
def test_every_bad_request_gets_the_standards_own_error_in_valid_xml(harvester):
    records, get = "verb=ListRecords&metadataPrefix=oai_dc", "verb=GetRecord&metadataPrefix=oai_dc&identifier="
    dates = ["from=x", "from=2025-02-30", "until=", "from=2025-01-02&until=2025-01-01", "from=2025-01-01T00:00:00"]
    errors = {
        "badVerb": ["", "verb=%01", "verb=identify", "verb=Identify&verb=Identify"],
        "badArgument": [
            *("verb=Identify&%00=1", "verb=ListRecords", get, f"{records}&metadataPrefix=oai_dc", f"{records}&set=%3C"),
            *(f"{records}&resumptionToken=x", f"{records}&from=2025-01-01&until=2025-01-02T00:00:00Z"),
            *(f"{records}&{each}" for each in dates),
        ],
        "cannotDisseminateFormat": ["verb=ListIdentifiers&metadataPrefix=marc"],
        "idDoesNotExist": [
            *(get + each for each in ("x", "%00%ff%22%3C", "oai:a:%25zz", "a://[", "oai:custode.invalid:'--")),
            "verb=ListMetadataFormats&identifier=oai:custode.invalid:00000000-0000-4000-8000-000000000000",
        ],
        "badResumptionToken": [
            *(f"verb=ListRecords&resumptionToken={each}" for each in ("", "%00", ",,,x")),
            "verb=ListSets&resumptionToken=x",
        ],
        "noRecordsMatch": [records, f"{records}&set=other"],
    }

    for code, queries in errors.items():
        assert {query: harvester.error(query) for query in queries} == dict.fromkeys(queries, code)
    assert harvester.ask("verb=Identify").findtext(".//{*}repositoryName") == "Custode"

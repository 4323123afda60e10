"""A harvester that always asks from the last answer's date must end with what is public, whatever the clock did."""

from datetime import timedelta

import pytest

from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from exchange.backups.zip_backup import write_backup
from exchange.oai import protocol
from tests.api.http.test_oai import Harvester
from tests.exchange.backups.test_zip_backup import restore_into
from tests.postgres import on_sqlite


class Incremental(Harvester):
    since = "2000-01-01T00:00:00Z"

    def news(self):
        answer = self.ask(f"verb=ListIdentifiers&metadataPrefix=oai_dc&from={self.since}")
        self.since = answer.findtext("{*}responseDate")
        return {each[0].text[-36:]: each.get("status", "public") for each in answer.iter("{*}header")}

    def withdraw(self, entry, *, days_off=0):
        self.wait(days_off)
        Entries(self.ours.archive, OPERATOR).withdraw(entry)
        self.wait(-days_off)

    def embargoed(self, until):
        entry = self.ours.enter("Più tardi", level="public", keepers=["Rosa"])
        self.ours.consent("Rosa", "public", embargo=until)
        return entry


@pytest.fixture
def harvester(open_archive, settings):
    return Incremental(open_archive, settings)


@pytest.mark.parametrize("days_behind", [5, 9000])
def test_a_withdrawal_made_with_the_clock_behind_is_harvested(harvester, days_behind, open_archive, tmp_path):
    entry = harvester.ours.enter("Il pane", level="public")
    harvester.wait(20)
    assert harvester.news() == {entry: "public"}
    harvester.wait()
    harvester.withdraw(entry, days_off=-days_behind)

    assert harvester.news() == {entry: "deleted"}
    harvester.wait()
    harvester.news()
    assert harvester.news() == {}

    live, restored = harvester.headers(), Incremental(open_archive, None)
    harvester.ours.custode.projector.rebuild()
    write_backup(harvester.ours.archive, tmp_path / "all.zip", lambda rows: None)
    restore_into(restored.ours, tmp_path / "all.zip")
    restored.now = harvester.now
    assert harvester.headers() == restored.headers() == live


@pytest.mark.parametrize(("days_behind", "goes_back"), [(5, True), (9000, False)])
def test_it_is_harvested_while_the_clock_is_still_behind(harvester, days_behind, goes_back):
    entry = harvester.ours.enter("Il pane", level="public")
    harvester.wait(20)
    harvester.news()
    told = harvester.since
    harvester.wait(-days_behind)
    harvester.withdraw(entry)

    assert harvester.news() == {entry: "deleted"}
    assert (harvester.since < told) == goes_back


@on_sqlite
def test_a_withdrawal_that_harvests_of_the_first_release_missed_is_offered_again(harvester):
    entry = harvester.ours.enter("Il pane", level="public")
    harvester.withdraw(entry, days_off=-365)
    harvester.wait(60)
    harvester.since = "2025-02-20T00:00:00Z"

    assert harvester.news() == {entry: "deleted"}


@pytest.mark.parametrize("harvested_meanwhile", [False, True])
def test_a_change_dated_in_the_future_neither_hides_nor_misdates_later_ones(harvester, harvested_meanwhile):
    ours = harvester.ours
    first, second = (ours.enter(title, level="public") for title in ("Il pane", "Il vino"))
    harvester.wait()
    harvester.news()
    harvester.wait(365)
    future = ours.enter("Il futuro", level="public")
    if harvested_meanwhile:
        harvester.news()
    harvester.wait(-364)
    harvester.withdraw(first)
    harvester.wait()

    assert harvester.news() == {future: "public", first: "deleted"}
    assert harvester.since == "2025-01-04T12:00:00Z"
    harvester.wait()
    harvester.withdraw(future)
    harvester.wait()
    assert harvester.news() == {future: "deleted"}
    assert harvester.headers() == {
        first: ("deleted", "01-03"),
        second: ("public", "01-01"),
        future: ("deleted", "01-05"),
    }


def test_an_entry_whose_embargo_had_ended_is_deleted_though_the_clock_says_that_it_had_not(harvester):
    entry = harvester.embargoed("2025-01-10")
    harvester.wait(20)
    assert harvester.news() == {entry: "public"}
    harvester.withdraw(entry, days_off=-15)

    assert harvester.news() == {entry: "deleted"}


def test_what_a_clock_ahead_let_out_is_taken_back_until_its_embargo_ends(harvester):
    entry = harvester.embargoed("2025-03-01")
    harvester.wait(100)
    assert harvester.news() == {entry: "public"}
    harvester.wait(-99)
    assert harvester.news() == {entry: "deleted"}
    harvester.wait(70)
    assert harvester.news() == {entry: "public"}


@on_sqlite
def test_a_page_is_filled_though_most_entries_fall_outside_its_dates(harvester, monkeypatch):
    monkeypatch.setattr(protocol, "PAGE", 2)
    harvester.ours.enter("Prima", keepers=["Rosa"])
    harvester.ours.consent("Rosa", "public", embargo="2024-01-01")
    for number in range(8):
        harvester.ours.enter(f"Vecchia {number}", level="public", keepers=[harvester.ours.person("Rosa")])
    harvester.wait()
    new = sorted(harvester.ours.enter(f"Nuova {number}", level="public") for number in range(3))

    found = harvester.ListIdentifiers(metadataPrefix="oai_dc", **{"from": "2025-01-02"})
    assert [each.identifier[-36:] for each in found] == new


@on_sqlite
def test_a_days_visitors_leave_one_row(harvester):
    for _ in range(20):
        harvester.now += timedelta(minutes=1)
        harvester.news()

    assert harvester.ours.archive.database.query("SELECT last_at FROM harvests") == [("2025-01-01T12:20:00Z",)]

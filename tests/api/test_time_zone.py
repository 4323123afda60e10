"""Times are shown, and days begin, in the zone that is set."""

import json
import zoneinfo
from datetime import UTC, date, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from api.settings import Settings
from archive.integrity.verify import seal
from archive.time_zone import local, use_zone
from domain.errors import Malformed
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.exports.preview import preview
from projections.export.scope import Scope
from projections.views.game_list import Wanted, list_games
from tests.application import application
from tests.association import ALL, PUBLIC, ocanto_record
from tests.exports import export, unzipped
from tests.postgres import on_sqlite

ENTRIES = "data/tables/entries.csv"


@pytest.fixture(autouse=True)
def _on_a_machine_with_no_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()
    use_zone(None)


@pytest.mark.parametrize("typed", ["Roma", "Europe", "../etc/passwd", "+01:00", " "])
def test_what_names_no_zone_is_refused_by_name(typed):
    with pytest.raises(Malformed, match="CUSTODE_TIME_ZONE"):
        Settings(time_zone=typed)


@on_sqlite
def test_an_embargo_ends_at_the_midnight_of_the_zone(open_archive, settings):
    def opened(zone):
        return open_archive(Settings(data=settings.data, time_zone=zone))

    # These two are 25 hours apart, and so never have the same date.
    ahead = opened(" pacific/kiritimati ")
    today = ahead.archive.clock().date()
    behind = opened("Pacific/Pago_Pago")
    behind.enter("Il pane", level="public", keepers=["Rosa"])
    behind.consent("Rosa", "public", embargo=str(today))

    assert behind.titles(viewer=PUBLIC) == []
    assert opened("Pacific/Kiritimati").titles(viewer=PUBLIC) == ["Il pane"]


@on_sqlite
def test_a_time_is_shown_with_the_offset_of_its_own_season(open_archive, settings):
    ours = open_archive(Settings(data=settings.data, time_zone="Europe/Rome"))
    client = TestClient(application(ours.custode), headers=ours.bearer("archivist"))
    for month, shown in ((1, "2 gennaio 2020, 00:30"), (7, "2 luglio 2020, 01:30")):
        ours.archive.clock = lambda month=month: datetime(2020, month, 1, 23, 30, tzinfo=UTC)

        assert shown in client.get(f"/register/{ours.enter('Il pane')}?lang=it").text


@on_sqlite
@pytest.mark.parametrize(
    ("zone", "stored", "day"),
    [
        ("Europe/Rome", datetime(2020, 12, 31, 23, 30, tzinfo=UTC), "1 January 2021"),
        ("America/Sao_Paulo", datetime(2022, 1, 1, 1, 30, tzinfo=UTC), "31 December 2021"),
    ],
)
def test_an_entry_is_cited_by_the_day_of_the_zone_and_its_bag_verifies_in_another(
    open_archive, settings, tmp_path, zone, stored, day
):
    ours = open_archive(Settings(data=settings.data, time_zone=zone))
    ours.archive.clock = lambda: stored
    entry = ours.enter("Il pane", level="public")
    ours.archive.clock = lambda: datetime(2022, 7, 1, tzinfo=UTC)
    export(ours, "bag").save(bag := tmp_path / "bag")

    assert day in json.dumps(ours.item(entry).citation.model_dump())
    for table in (unzipped(b"".join(export(ours, "csv").stream()))["entries.csv"], (bag / ENTRIES).read_bytes()):
        assert (day.encode() in table, f";{stored.date()};".encode() in table) == (True, True)
    assert b"<CMA>2021</CMA>" in b"".join(export(ours, "modi").stream())
    assert preview(ours.custode.projector, PUBLIC, Scope(), format="report", year=2021).report.entries == 1
    use_zone(UTC)
    with bag_files(bag) as files:
        assert verify_bag(files, seal(ours.archive)).faults == []


@on_sqlite
def test_an_undated_evening_is_listed_by_the_day_of_the_zone(open_archive, settings):
    ours = open_archive(Settings(data=settings.data, time_zone="Europe/Rome"))
    ours.archive.clock = lambda: datetime(2020, 12, 31, 23, 30, tzinfo=UTC)
    ours.add(ocanto_record(played_on=None), level="public")

    assert list_games(ours.custode.projector, PUBLIC, ALL, Wanted(since=date(2021, 1, 1))).total == 1


def test_no_time_is_gained_or_lost_when_summer_time_ends():
    use_zone(zoneinfo.ZoneInfo("Europe/Rome"))

    before, after = local("2025-10-26T00:30:00Z"), local("2025-10-26T01:30:00Z")

    assert (before.time(), after - before) == (after.time(), timedelta(hours=1))

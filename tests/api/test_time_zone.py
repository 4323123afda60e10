"""Times are shown, and days begin, in the zone that is set."""

import zoneinfo
from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient

from api.settings import Settings
from archive.time_zone import local, use_zone
from domain.errors import Malformed
from tests.application import application
from tests.association import PUBLIC

on_sqlite = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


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


def test_no_time_is_gained_or_lost_when_summer_time_ends():
    use_zone(zoneinfo.ZoneInfo("Europe/Rome"))

    before, after = local("2025-10-26T00:30:00Z"), local("2025-10-26T01:30:00Z")

    assert (before.time(), after - before) == (after.time(), timedelta(hours=1))

import random

import pytest
from playwright.sync_api import expect, sync_playwright

from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.browser.site import FLAGS, Site, chromium_path, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def chromium():
    if chromium_path() is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def ours(tmp_path):
    """On SQLite alone: the pages hold no SQL, and the walk of every route reads them on both databases."""
    with Custode(Settings(data=tmp_path / "archive"), chance=random.Random(1)) as custode:
        yield Association(custode)


@pytest.fixture
def site(chromium, ours):
    with serving(ours.custode) as address:
        site = Site(chromium, ours, address)
        yield site
        site.close()
    assert site.faults == []

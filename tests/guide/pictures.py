"""Renews the guide's pictures: `python -m tests.guide.pictures [LANGUAGE...]`. It fails where a step does."""

import os
import random
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

from api import demo
from api.job_kinds import job_kinds
from api.pages.guide.text import FOLDER
from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.browser.site import FLAGS, Site, chromium_path, serving
from tests.guide import month
from tests.guide.volunteer import Volunteer
from tests.jobs import without_children, working


@contextmanager
def _laptop(chromium, data):
    with (
        Custode(Settings(data=data, models=data / "models"), chance=random.Random(1)) as custode,
        serving(custode) as address,
        closing(Site(chromium, Association(custode), address)) as site,
    ):
        yield site
        assert site.faults == []


def follow_the_guide(chromium, language, pictures, scratch):
    you, stick = Volunteer(language, pictures), scratch / "casa" / "chiavetta"
    stick.mkdir(parents=True)
    with patch.dict(os.environ, dict.fromkeys(("HOME", "USERPROFILE"), str(stick.parent))), without_children():
        with _laptop(chromium, scratch / "old") as site:
            demo.fill(site.ours.custode)
            for part in month.PARTS:
                part(you, site)
            key = month.backups(you, site, stick)
            with working(site.ours.archive, job_kinds(site.ours.custode)):
                month.wait_for_the_backup(you, stick)
        with _laptop(chromium, scratch / "new") as site, working(site.ours.archive, job_kinds(site.ours.custode)):
            month.restoring(you, site, stick, key)


if __name__ == "__main__":
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        for each in sys.argv[1:] or ("it", "en"):
            with TemporaryDirectory() as folder:
                follow_the_guide(browser, each, FOLDER / "pictures", Path(folder))

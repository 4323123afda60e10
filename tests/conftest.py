import gc
import random
import signal
from contextlib import ExitStack
from itertools import count

import pytest
from argon2 import PasswordHasher
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from api.settings import Settings
from api.wiring import Custode
from archive.accounts import passwords
from domain.text import catalogues
from tests import postgres
from tests.association import Association

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail any test that would be skipped.")
    parser.addoption("--long", action="store_true", help="Run every case, and tests/faults at full length.")


def pytest_configure():
    """Under nohup or in the background these are ignored, which the processes that tests stop would inherit."""
    for each in signal.Signals:
        if each.name in ("SIGHUP", "SIGINT") and signal.getsignal(each) == signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        short = [item for item in items if not item.get_closest_marker("long")]
        items[:] = postgres.with_fewer_repeats(short)


def pytest_collection_finish():
    """Spares the collector from going through every module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _away_from_the_users_archive(monkeypatch, tmp_path):
    monkeypatch.setenv("CUSTODE_DATA", str(tmp_path / "default"))
    monkeypatch.setenv("CUSTODE_MODELS", str(tmp_path / "models"))
    for setting in Settings.model_fields.keys() - {"data", "models"}:
        monkeypatch.delenv(f"CUSTODE_{setting.upper()}", raising=False)


@pytest.fixture(autouse=True)
def _without_the_last_tests_languages(tmp_path):
    catalogues.read_also(tmp_path / "languages")


@pytest.fixture(autouse=True)
def cheap_passwords(monkeypatch):
    """Argon2 still, at its least cost. A test of what is really stored overrides this fixture."""
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


@pytest.fixture(scope="session")
def cluster():
    if postgres.programs() is None:
        pytest.skip("PostgreSQL's server programs (initdb, pg_ctl) are not installed")
    with postgres.running_cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def new_settings(request, tmp_path):
    """Makes the settings of a further empty archive. A test that uses it runs on both databases."""
    cluster = request.getfixturevalue("cluster") if request.param == "postgresql" else None
    numbers = count(1)
    with ExitStack() as databases:
        yield lambda: Settings(
            data=tmp_path / f"archive-{next(numbers)}",
            database_url=cluster and databases.enter_context(cluster.database()),
        )


@pytest.fixture
def settings(new_settings):
    return new_settings()


@pytest.fixture
def open_archive(new_settings):
    """Opens a new archive; or, given an archive's settings, the same one as another process would."""
    seeds = count(1)
    with ExitStack() as archives:

        def opened(settings=None, **wiring):
            custode = Custode(settings or new_settings(), chance=random.Random(next(seeds)), **wiring)
            return Association(archives.enter_context(custode))

        yield opened


@pytest.fixture
def ours(open_archive, settings):
    return open_archive(settings)

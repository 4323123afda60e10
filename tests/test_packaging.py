import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = """
import api.demo, api.app, api.settings, api.wiring
from api.pages.guide.text import guide
from domain.ocanto.narration import SEEDS
from domain.text.catalogues import TEMPLATE
assert SEEDS.many.it == "Semi" and TEMPLATE.exists()
assert all("<img" in each.body for language in ("it", "en") for each in guide(language).parts)
with api.wiring.Custode(api.settings.Settings()) as custode:
    print(api.__file__, api.demo.fill_evenings(custode), len(api.app.create_app(custode).openapi()["paths"]))
"""


def test_the_wheel_works_outside_the_checkout_with_its_data_files(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    # -S leaves out the editable install of the checkout, and keeps only the dependencies beside it.
    path = os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])

    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", PROGRAM], cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, text=True
    )

    where, evenings, routes = printed.split()
    assert Path(where).is_relative_to(tmp_path / "installed")
    assert int(evenings) == len(list((ROOT / "api" / "demo").glob("*.json"))) > 0
    assert int(routes) > 0
    for pattern in ("*.toml", "pictures/*", "sounds/*"):
        packed, kept = (root.glob(f"api/demo/{pattern}") for root in (tmp_path / "installed", ROOT))
        assert {each.name for each in packed} == {each.name for each in kept} != set()


def test_the_requirements_are_hashed_and_name_no_address():
    for file in (ROOT / "requirements").iterdir():
        pinned = file.read_text()
        assert "://" not in pinned
        assert pinned.count("--hash=sha256:") >= pinned.count("==") - pinned.count(" == ") > 0


def test_without_libpq_as_on_windows_on_arm_only_postgresql_is_refused(tmp_path):
    # psycopg has its libpq from psycopg-binary, or else looks for the system's.
    program = (
        "import sys; sys.modules['psycopg_binary'] = sys.modules['psycopg.pq._pq_ctypes'] = None;"
        "from api.cli import main; main()"
    )

    def games(**settings):
        command = [sys.executable, "-c", program, "games"]
        return subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True)

    refused = games(CUSTODE_DATABASE_URL=f"postgresql:///custode?host={tmp_path}")

    assert games().returncode == 0
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert "libpq, cannot be loaded" in refused.stderr

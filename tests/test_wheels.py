"""A laptop has no compiler, so whatever an install chooses there must come as a wheel. These ask the package index."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[1]
PROJECT = ROOT / "pyproject.toml"
ALLOWED = SpecifierSet(tomllib.loads(PROJECT.read_text("utf-8"))["project"]["requires-python"])
OLDEST, *_, NEWEST = ALLOWED.filter(f"3.{minor}" for minor in range(100))
# uv's name for each system that docs/laptop.md lists, with its oldest macOS.
SYSTEMS = {
    "x86_64-pc-windows-msvc": "",
    "aarch64-pc-windows-msvc": "",
    "x86_64-apple-darwin": "12.0",
    "aarch64-apple-darwin": "14.0",
    "x86_64-manylinux_2_28": "",
    "aarch64-manylinux_2_28": "",
}


def without_a_wheel(requirements, system, python):
    """An install takes the newest versions, wheel or not. `--only-binary` would hide that, by going back to older ones.

    So uv chooses as an install does, and lists for each library the wheels that fit.
    """
    target = ["--python-platform", system, "--python-version", python, "--no-python-downloads"]
    lock = subprocess.check_output(
        [find_uv_bin(), "pip", "compile", "--format", "pylock.toml", *target, requirements],
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": SYSTEMS[system]},
        encoding="utf-8",
    )
    return [f"{each['name']} {each['version']}" for each in tomllib.loads(lock)["packages"] if not each.get("wheels")]


@pytest.mark.parametrize("python", [OLDEST, NEWEST])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("requirements", [PROJECT, ROOT / "requirements" / "run.txt"], ids=["newest", "locked"])
def test_every_library_comes_as_a_wheel(requirements, system, python):
    assert without_a_wheel(requirements, system, python) == []


def test_a_library_whose_older_versions_alone_have_a_wheel_is_noticed(tmp_path):
    (tmp_path / "wanted.txt").write_text("argon2-cffi-bindings>=25,<=26.2.0")

    assert without_a_wheel(tmp_path / "wanted.txt", "x86_64-apple-darwin", NEWEST) == ["argon2-cffi-bindings 26.2.0"]

"""A program that was written against a release keeps working."""

import ast
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from domain.old_paths import MOVED
from tests.public_names import PACKAGES, PROMISED, modules, parameters

ROOT = Path(__file__).parents[1]
RELEASED = {module: names for module, names in json.loads(PROMISED.read_text("utf-8")).items() if "__" not in module}


def test_every_released_module_imports_with_its_public_names_and_their_parameters():
    for module, names in RELEASED.items():
        loaded = import_module(module)
        for name, taken in names.items():
            thing = reduce(getattr, name.split("."), loaded)
            if name.endswith("._fields"):
                assert thing == tuple(taken.split()), f"Programs unpack {module}.{name}: see domain/old_tuples.py"
                continue
            now = parameters(thing)
            in_order = [each for each in taken.split() if not each.startswith("*")]
            assert now[: len(in_order)] == in_order, f"{module}.{name}"
            assert {each.lstrip("*") for each in taken.split()} <= {each.lstrip("*") for each in now}, (
                f"{module}.{name}"
            )


@pytest.mark.parametrize(
    "program",
    [
        "import archive.sqlite, archive.db.sqlite; assert archive.sqlite is archive.db.sqlite",
        "from domain import gate; import domain.privacy.gate; assert gate.Gate is domain.privacy.gate.Gate",
        "from projections.register import search; assert callable(search)",
        "import api.app; from projections.register import search; assert callable(search)",
        "from domain.media import *; assert EXTENSIONS['audio/wav'] == 'wav'",
        "from exchange import files; assert not hasattr(files, 'nothing')",
        "import sys; from archive.games import cards; assert 'archive.games.commands' not in sys.modules",
        "import sys; from projections.register import seen_keys; assert 'projections.register.hits' not in sys.modules",
        "import api.pages.label_files",
        "import api.cli.serving",
    ],
)
def test_an_old_path_imports_in_a_new_process(program):
    subprocess.run([sys.executable, "-W", "error", "-c", program], cwd=ROOT, check=True)


def test_a_package_hands_on_every_name_of_the_module_whose_place_it_took():
    packages = [old for old in MOVED if (ROOT / old.replace(".", "/")).is_dir()]
    files = modules(ROOT)
    assert packages
    for old in packages:
        for new in MOVED[old].split():
            for node in ast.parse(files[new].read_bytes()).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                    assert getattr(import_module(old), node.name) is getattr(import_module(new), node.name)


def test_custode_itself_imports_by_no_old_path():
    """For the names that a package hands on, mypy sees to this."""
    files = modules(ROOT)
    for file in files.values():
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in PACKAGES:
                assert node.module in files, file

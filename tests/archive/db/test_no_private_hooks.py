"""Custode neither uses nor overrides a name of `eventsourcing`'s that begins with an underscore."""

import ast
from functools import cache
from pathlib import Path

import eventsourcing
import pytest

ROOT = Path(__file__).parents[3]
FOLDERS = ("api", "archive", "benchmarks", "domain", "exchange", "projections")


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


def members(kind):
    """The names that a class defines, and those that it reaches on any object."""
    for node in ast.walk(kind):
        match node:
            case ast.FunctionDef(name=name) | ast.Attribute(attr=name) | ast.Name(id=name, ctx=ast.Store()):
                yield name


@cache
def private_names():
    files = Path(eventsourcing.__file__).parent.glob("*.py")
    return {name for file in files for name in members(ast.parse(file.read_bytes())) if is_private(name)}


def trespasses(source):
    """A class that is not the library's heir may have members of the same names, which it reaches through `self`."""
    nodes, imported, found = list(ast.walk(ast.parse(source))), {"eventsourcing"}, set()
    pieces = {piece for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
    for node in nodes:
        match node:
            case ast.ImportFrom(module=str(module), names=names) if module.startswith("eventsourcing"):
                imported |= {each.asname or each.name for each in names}
                found |= {each.name for each in names if is_private(each.name)}
            case ast.Attribute(value=owner, attr=name) if ast.unparse(owner) not in ("self", "cls"):
                found |= {name} & private_names()
            case ast.Constant(value=str(name)) if node not in pieces:
                found |= {name} & private_names()
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            bases = {each.id for base in node.bases for each in ast.walk(base) if isinstance(each, ast.Name)}
            if bases & imported:
                imported.add(node.name)
                found |= set(members(node)) & private_names()
    return found


def test_no_private_name_of_the_library_is_used():
    files = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")]

    assert ROOT / "archive" / "db" / "postgres.py" in files
    assert {str(file): names for file in files if (names := trespasses(file.read_bytes()))} == {}


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("class Ours(Theirs):\n def _lock_table(self): ...", "_lock_table"),
        ("class Ours(Theirs):\n _notify_channel = None", "_notify_channel"),
        ("class Ours(Theirs): ...\nclass Heir(Ours):\n def add(self): self._insert_events()", "_insert_events"),
        ("recorder._insert_stored_events(cursor, events)", "_insert_stored_events"),
        ("getattr(recorder, '_insert_tracking')", "_insert_tracking"),
        ("from eventsourcing.utils import _topic_cache", "_topic_cache"),
    ],
)
def test_each_way_of_using_one_is_noticed(code, name):
    assert trespasses(f"from eventsourcing.postgres import PostgresApplicationRecorder as Theirs\n{code}") == {name}

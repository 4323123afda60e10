"""The manual covers the whole product, and its examples work."""

import json
import re
from pathlib import Path

import pytest
from typer.main import get_command

from api import cli
from api.app import create_app
from api.settings import Settings
from api.wiring import Custode
from tests.table import Table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def commands(group, path=()):
    for name, command in group.commands.items():
        yield from commands(command, (*path, name)) if hasattr(command, "commands") else [" ".join((*path, name))]


def test_every_command_and_setting_is_documented():
    names = [*commands(get_command(cli.app)), *(f"CUSTODE_{name.upper()}" for name in Settings.model_fields)]

    assert [name for name in names if not re.search(rf"^\| `{name}[ `]", page("commands"), re.MULTILINE)] == []


def test_the_documented_routes_are_the_real_ones():
    with Custode(Settings()) as custode:
        paths = create_app(custode).openapi()["paths"]
    real = {f"{method.upper()} {path[7:]}" for path in paths if path.startswith("/api/v1") for method in paths[path]}

    assert set(re.findall(r"^\| `([A-Z]+ /\S*)`", page("api"), re.MULTILINE)) == real


def test_the_example_record_is_legal():
    record = json.loads(re.search(r"```json\n(.*?)```", page("records"), re.DOTALL)[1])
    table = Table(record)

    for move in record["moves"]:
        table.send(move)

    assert table.each("seeds") == {"Ortica": 1, "I Merli": 0}


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_leads_to_a_page_and_a_heading(file):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        linked = (file.parent / target if target else file).read_text("utf-8")
        headings = [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"^#+ (.*)", linked, re.M)
        ]
        assert anchor in ["", *headings], target

"""The manual, the help texts and the API's description cover the whole product, and the examples work."""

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
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def indexed(name, pattern):
    rows = "\n".join(re.findall(r"^\|.*", page(name), re.MULTILINE))
    return set(re.findall(f"`({pattern})`", rows))


def commands(command, name="custode"):
    yield name, command
    for each, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{name} {each}")


@pytest.fixture
def routes():
    with Custode(Settings()) as custode:
        paths = create_app(custode).openapi()["paths"]
    return {
        f"{method.upper()} {path.removeprefix('/api/v1')}": operation.get("description", "")
        for path, operations in paths.items()
        for method, operation in operations.items()
        if path.startswith("/api/v1")
    }


def test_every_command_and_option_has_its_help():
    found = dict(commands(get_command(cli.app)))
    options = {
        f"{name} {each.opts[0]}": each for name in found for each in found[name].params if each.opts[0][0] == "-"
    }

    assert "custode recording chapter add --synopsis" in options
    assert [name for name, each in (found | options).items() if not each.help] == []


def test_the_listed_commands_and_settings_are_the_real_ones():
    listed, _, settings = page("commands").partition("## Settings")

    assert set(re.findall(r"`(.*?)`", listed[listed.index("\n|") :])) == set(get_command(cli.app).commands)
    assert set(re.findall(r"^\| `CUSTODE_(\w+)`", settings, re.M)) == {name.upper() for name in Settings.model_fields}


def test_every_route_is_described_and_its_subject_listed(routes):
    subjects = {"/" + route.split("/")[1] for route in routes}

    assert [route for route, said in routes.items() if not said.partition("The least role")[0]] == []
    assert indexed("api", "/[a-z-]+") == subjects


def test_a_routes_description_names_the_role_that_it_needs(routes):
    asked = ["GET /games", "POST /tokens", "POST /games", "PATCH /register/{id}", "GET /accounts"]

    roles = [re.findall(r"The least role for it is `(\w+)`", routes[route]) for route in asked]

    assert roles == [[], ["researcher"], ["member"], ["archivist"], ["admin"]]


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
        assert anchor in ["", *headings, *re.findall(r'<a id="(.*?)"', linked)], target


def test_the_readme_lists_every_page():
    listed = re.findall(r"\(docs/([\w-]+\.md)\)", PAGES[0].read_text("utf-8"))

    assert set(listed) == {file.name for file in PAGES[2:]}


def test_the_english_manual_stays_short():
    files = [*PAGES, ROOT / "api" / "pages" / "guide" / "en.md"]

    assert sum(len(file.read_text("utf-8").split()) for file in files) <= 23_500

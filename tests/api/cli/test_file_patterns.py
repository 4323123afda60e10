"""What Custode does on Windows in the place of a shell."""

import pytest

from api import cli
from api.cli.file_patterns import with_files_expanded


@pytest.fixture(autouse=True)
def _among_files(tmp_path, monkeypatch):
    for name in ("docs", "doc1.json", "doc2.json", "copy.zip"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "home")
    monkeypatch.setenv("USERPROFILE", "home")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--json search doc* *.json", "--json search doc* *.json"),
        ("values place doc*.*", "values place doc*.*"),
        ("places --json map doc*.*", "places --json map doc*.*"),
        ("concordance doc*.* --out ~/a", "concordance doc*.* --out home/a"),
        ("--version", "--version"),
        ("export csv --query doc*.json --out ~/a", "export csv --query doc*.json --out home/a"),
        ("entry add doc* --text $HOME", "entry add doc* --text $HOME"),
        ("import doc* none*.csv", "import doc1.json doc2.json docs none*.csv"),
        ("restore co*.zip", "restore copy.zip"),
    ],
)
def test_only_files_are_expanded(typed, meant):
    assert with_files_expanded(typed.split()) == meant.split()


def test_the_library_expands_nothing_more(monkeypatch):
    given = []
    monkeypatch.setattr(cli, "app", lambda *arguments, **options: given.append((arguments, options)))
    monkeypatch.setattr("sys.argv", ["custode", "import", "*.zip"])
    monkeypatch.setattr("sys.platform", "win32")

    cli._run()

    assert given == [((["import", "copy.zip"],), {"windows_expand_args": False})]

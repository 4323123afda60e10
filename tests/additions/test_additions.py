"""A field, a media format and an export format each cost one row: add them to a copy of the source, and use them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from exchange.bags.editions import NEWEST
from tests.public_names import PACKAGES

ROOT = Path(__file__).parents[2]
FIELD = """\
    lute: Annotated[OptionalText, About(
        Wording("Liuto", "Lute"),
        "liuto, strumento a corde",
        Exported("The lute that it is played on.", Wording("Sul liuto", "On the lute"), "relation"),
    )] = None
"""
MEDIA = """    MediaFormat(Kind("Sun AU", "audio/basic", "au"), "au", rb"\\.snd"),\n"""
EXPORT = """\
    "titles": Format("a list", "txt", "text/plain",
        "reading", Wording("Solo i titoli", "Only the titles"),
        "exchange.research.titles:titles"),
"""
WRITER = """\
def titles(material):
    return (f"{part.fields.title}\\n".encode() for part in material.corpus)
"""
ADDITIONS = (
    ("domain/register/entry_fields.py", "    tags: Annotated[", FIELD),
    ("domain/media/types.py", '    MediaFormat(Kind("JPEG"', MEDIA),
    ("exchange/exports/formats.py", '    "record": Format(', EXPORT),
    # Models that a bag writes as JSON.
    ("projections/export/scope.py", "    people: int = 0\n", "    lutes: int = 0\n"),
    ("domain/play/set_up.py", "    players: Sequence[Player]\n", '    tuning: str = "low"\n'),
)


def test_additions_work_everywhere_and_leave_released_files_whole(tmp_path):
    for folder in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, before, row in ADDITIONS:
        source = (tmp_path / name).read_text("utf-8")
        assert source.count(before) == 1, name
        (tmp_path / name).write_text(source.replace(before, row + before), "utf-8")
    (tmp_path / "exchange/research/titles.py").write_text(WRITER, "utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    run("tests.exchange.bags.new_edition", str(NEWEST.number + 1))
    released = ("tests/formats", "tests/exchange/bags/test_editions.py", "tests/domain/test_event_types.py")
    run(
        "pytest",
        "-q",
        "-k",
        "not postgresql",
        f"--basetemp={tmp_path / 'inner'}",
        "tests/additions/once_added.py",
        *released,
    )

"""Whatever a page can show is said in both languages. Types see to warnings and faults, and this to refusals."""

import ast
from pathlib import Path

import pytest

from domain import errors

ROOT = Path(__file__).parent.parent
REACHED_BY_PAGES = ("domain", "archive", "projections", "exchange", "api/http", "api/pages")
COMMAND_LINE_ONLY = {
    "archive/db/plain_tables.py",
    "archive/integrity/restore.py",
    "exchange/backups/zip_backup.py",
    "exchange/backups/erasure_list.py",
    "exchange/event_lines.py",
    "exchange/files/disk.py",
    "exchange/bags/verify.py",
    "exchange/bags/reader.py",
}
# A page replaces the words of `Unavailable`, and repeats those of a validator's `ValueError`.
SHOWN = {"ValueError"} | {
    name
    for name, kind in vars(errors).items()
    if isinstance(kind, type) and issubclass(kind, errors.Refusal) and not issubclass(kind, errors.Unavailable)
}


def is_bare(message):
    match message:
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            return is_bare(one) or is_bare(other)
        case ast.Constant() | ast.JoinedStr() | ast.Call(func=ast.Name(id="str")):
            return True
    return False


def lines_in_one_language(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[message, *_]):
                if name in SHOWN and is_bare(message):
                    yield node.lineno


def test_no_refusal_that_a_page_can_show_is_in_english_alone():
    files = {file.relative_to(ROOT).as_posix() for each in REACHED_BY_PAGES for file in (ROOT / each).rglob("*.py")}
    found = {file: list(lines_in_one_language((ROOT / file).read_bytes())) for file in sorted(files)}

    assert {file: lines for file, lines in found.items() if lines and file not in COMMAND_LINE_ONLY} == {}
    assert all(found[file] for file in COMMAND_LINE_ONLY)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("raise NotFound(f'No {thing}.')", [1]),
        ("return_later = errors.Conflict('No.' + hint)", [1]),
        ("raise ValueError('must be one' if one else other)", [1]),
        ("raise Malformed(str(refusal))", [1]),
        ("raise Malformed(Wording('No.', 'No.'))", []),
    ],
)
def test_a_bare_string_is_noticed_however_it_is_built(source, lines):
    assert list(lines_in_one_language(source)) == lines

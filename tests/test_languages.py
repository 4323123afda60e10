"""Whatever a page can show is a message, which the catalogues translate. Only data comes in inline pairs."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from domain import errors
from tests.catalogues import sources

ROOT = Path(__file__).parent.parent
REACHED_BY_PAGES = ("domain", "archive", "projections", "exchange", "api/http", "api/pages")
COMMAND_LINE_ONLY = {
    "api/pages/label_files.py",
    "exchange/backups/zip_backup.py",
    "exchange/backups/erasure_list.py",
    "exchange/backups/folder_lists.py",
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
        ("raise Malformed(_('No.'))", []),
    ],
)
def test_a_bare_string_is_noticed_however_it_is_built(source, lines):
    assert list(lines_in_one_language(source)) == lines


DATA = (
    "domain/ocanto/generator.py",
    "domain/ocanto/generator_words.py",
    "domain/ocanto/prompts.py",
    "domain/quella_volta/lost_stories.py",
    "domain/quella_volta/objective_cards.py",
    "domain/quella_volta/prompts.py",
    "exchange/research/qda.py",
    "exchange/research/report_texts.py",
    "exchange/research/tei.py",
    "exchange/research/texts.py",
    "projections/views/citations.py",
)
"""Prompts, cards, and the words of exports and citations."""
IN_BAGS = {
    "domain/play/lens.py": ["'Team'"],
    "domain/play/worlds.py": ["f'Element {number}'", "f'World {world[:8]}'"],
    "domain/privacy/gate.py": ["'Narrator'", "'pseudonym'"],
    "domain/text/wording.py": ["'[withheld]'"],
}
"""What stands for a name or a text that may not be shown. No catalogue may change it."""


def inline_pairs(source):
    """The English of each. An export's caption for an entry's field is data too."""
    nodes = list(ast.walk(ast.parse(source)))
    captions = [each for node in nodes if called(node) == "Exported" for each in ast.walk(node)]
    for node in nodes:
        if called(node) in ("Wording", "Phrase", "Unfit", "BrokenRule") and node not in captions:
            texts = [*node.args[called(node) == "BrokenRule" :], *(each.value for each in node.keywords)]
            if len(texts) > 1 and any(map(is_bare, texts[:2])) and ast.dump(texts[0]) != ast.dump(texts[1]):
                yield ast.unparse(texts[1])


def called(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]


def test_italian_stands_in_the_source_only_as_data():
    found = {name: list(inline_pairs(file.read_bytes())) for name, file in sources(".py").items()}

    assert {name: pairs for name, pairs in found.items() if pairs and name not in DATA} == IN_BAGS
    assert all(found[name] for name in DATA)


@pytest.mark.parametrize(
    ("source", "pairs"),
    [
        ("Wording('No.', 'Nay.')", ["'Nay.'"]),
        ("wording.Wording(it=f'{a}', en=other)", ["other"]),
        ("raise BrokenRule('rule', 'No.', 'Nay.', who=who)", ["'Nay.'"]),
        ("raise BrokenRule('rule', _('Nay.'))", []),
        ("Exported('Its place.', Wording('Luogo', 'Place'))", []),
    ],
)
def test_an_inline_pair_is_noticed(source, pairs):
    assert list(inline_pairs(source)) == pairs


def test_only_the_messages_own_modules_ask_whether_the_language_is_italian():
    asks = re.compile(r"""[=!]= *["'](it|en)["']|\.spoken\(["']it["']\)""")
    files = sources(".py", ".html", ".js")

    found = [name for name, file in files.items() if asks.search(file.read_text("utf-8"))]

    assert found == ["domain/text/catalogues.py", "domain/text/messages.py", "domain/text/wording.py"]


def test_the_command_line_reads_no_catalogue(tmp_path):
    (tmp_path / "list.csv").write_text("Elenco\ntitolo;natura\nIl forno;boh")
    program = """
import sys
from api.cli import app
app(["--help"], standalone_mode=False)
assert "babel" not in sys.modules
app(["import", "api/demo/3-quella-volta-uno.json", sys.argv[1]], standalone_mode=False)
app(["search"], standalone_mode=False)
assert "babel" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "list.csv"], cwd=ROOT, capture_output=True)

    assert (done.returncode, b"is above the header" in done.stdout + done.stderr) == (0, True), done.stderr

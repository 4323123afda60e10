"""Finds every message in the source. `make messages` runs this, to write the template and update the catalogues."""

import ast
import re
from collections import defaultdict
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from domain.text.catalogues import BUNDLED, FALLBACK, OFFERS, OWN_NAME, PLACEHOLDER, TEMPLATE
from tests.public_names import PACKAGES

ROOT = Path(__file__).parents[1]
LIBRARIES = ROOT / "api" / "pages" / "bundled"
METHODS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}
KEYWORDS = {"_": None, "pgettext": ((1, "c"), 2), "ngettext": (1, 2), "unit": (1, 2)}
LEAVES_OUT = "Leaves out"
CHECKED = "python-brace-format"
"""Has Poedit insist on the placeholders of the English text, and on no others."""
HEADER = """\
# Custode's messages. Keep each {placeholder} as it is, wherever your sentence needs it.
# {name:,} is a number with its thousands marked. A name in `backticks` is one that programs use: you may leave it out.
#"""


def sources(*suffixes):
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.suffix in suffixes)
    own = (file for file in files if LIBRARIES not in file.parents)
    return dict(sorted((file.relative_to(ROOT).as_posix(), file) for file in own))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for form in forms(text) for name, _ in PLACEHOLDER.findall(form)}


def calls_in(source, names=KEYWORDS):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
            yield node


def texts_of(call):
    """Without its context."""
    given = call.args[call.func.id == "pgettext" :]
    return [each.value for each in given if isinstance(each, ast.Constant) and isinstance(each.value, str)] or [""]


def _notes(file):
    """For each English text, what a translator cannot see from the text alone."""
    notes, source = defaultdict(list), file.read_bytes() if file.suffix == ".py" else b""
    if b"domain.text.messages" not in source:
        return notes
    for call in calls_in(source):
        texts = texts_of(call)
        if spare := sorted({each.arg for each in call.keywords if each.arg} - placeholders(texts)):
            notes[texts[0]].append(f"{OFFERS} {' '.join(f'{{{each}}}' for each in spare)}")
        if re.search(r"\S\{text\}$", texts[0]):
            notes[texts[0]].append("{text} is a colon and what was told, or else a full stop.")
    for call in calls_in(source, ["Unfit"]):
        for inner in calls_in(ast.unparse(call)):
            notes[texts_of(inner)[0]].append("Why a value is refused: it follows “This field”, or a field's name.")
    return notes


def extracted():
    template = Catalog(project="Custode", version="messages", header_comment=HEADER, fuzzy=False, charset="utf-8")
    for context, text in (OWN_NAME, FALLBACK):
        template.add(text, context=context)
    for name, file in sources(*METHODS).items():
        more = _notes(file)
        found = extract_from_file(METHODS[file.suffix], file, KEYWORDS, ["Translators:"], {"silent": "false"}, True)
        for _, text, notes, context in found:
            notes = [*notes, *more[forms(text)[0]]]
            template.add(text, locations=[(name, None)], auto_comments=notes, context=context)
    return template


def read(file):
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def written(catalogue):
    """Without dates or line numbers, so that it changes only when a message does."""
    for entry in catalogue:
        entry.flags -= {"python-format", CHECKED}
        is_free = any(note.startswith((OFFERS, LEAVES_OUT)) for note in entry.auto_comments + entry.user_comments)
        is_free |= any(mark in form for form in forms(entry.id) for mark in ("`", ":,}", "{ }"))
        if placeholders(entry.id) and not is_free:
            entry.flags.add(CHECKED)
    saved = BytesIO()
    write_po(saved, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    unset = ('"POT-Creation-Date', '"PO-Revision-Date', '"Generated-By', '"Report-Msgid', '"Last-Tr', '"Language-Team')
    return (
        "\n".join(line for line in saved.getvalue().decode().rstrip().split("\n") if not line.startswith(unset)) + "\n"
    )


if __name__ == "__main__":
    TEMPLATE.write_text(written(extracted()), "utf-8", newline="\n")
    for file in BUNDLED.glob("*.po"):
        catalogue = read(file)
        catalogue.update(read(TEMPLATE))
        file.write_text(written(catalogue), "utf-8", newline="\n")
        due = sum(each.fuzzy or not all(forms(each.string)) for each in catalogue if each.id)
        print(f"{file.relative_to(ROOT)}: {due} to translate")

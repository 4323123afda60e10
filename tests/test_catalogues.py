"""The template holds every message of the source, and Italian has them all. `make messages` brings them up to date."""

import re
import symtable

import pytest
from babel.messages import Message
from jinja2 import nodes

from api.pages.rendering import templates
from domain.text.catalogues import BUNDLED, OFFERS, TEMPLATE, catalogue
from tests.catalogues import (
    KEYWORDS,
    LEAVES_OUT,
    calls_in,
    extracted,
    forms,
    placeholders,
    read,
    sources,
    texts_of,
    written,
)

THE_MACHINERY = ("domain/text/messages.py", "domain/text/phrases.py")


def test_the_template_is_what_the_source_gives():
    assert written(extracted()) == TEMPLATE.read_text("utf-8"), "Run `make messages`."


@pytest.mark.parametrize("file", sorted(BUNDLED.glob("*.po")), ids=lambda file: file.name)
def test_a_bundled_catalogue_has_the_entries_of_the_template(file):
    def entries(each):
        return {(entry.context, entry.id, *entry.locations, *entry.auto_comments) for entry in read(each) if entry.id}

    assert entries(file) == entries(TEMPLATE), "Run `make messages`."


def fault_of(entry):
    """To leave a placeholder out, an entry says so in a comment: `# Leaves out {field}`."""
    translated = forms(entry.string)
    offers = [note for note in entry.auto_comments if note.startswith(OFFERS)]
    if not all(map(str.strip, translated)):
        return "missing"
    if entry.fuzzy:
        return "fuzzy"
    if placeholders(translated) - placeholders(entry.id) - placeholders(offers):
        return "unknown placeholder"
    excused = placeholders([note for note in entry.user_comments if note.startswith(LEAVES_OUT)])
    return "lost placeholder" if placeholders(entry.id) - placeholders(translated) != excused else None


def test_italian_has_every_message_with_its_placeholders():
    entries = [entry for entry in read(BUNDLED / "it.po") if entry.id]

    assert {entry.id: fault for entry in entries if (fault := fault_of(entry))} == {}
    assert len(catalogue("it").texts) == len(entries) > 1000


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        (Message("Hello", ""), "missing"),
        (Message(("One", "{n}"), ("Uno", "")), "missing"),
        (Message("Hello", "Ciao", flags=["fuzzy"]), "fuzzy"),
        (Message("Hello {who}", "Ciao {chi}"), "unknown placeholder"),
        (Message("Hello {who}", "Ciao"), "lost placeholder"),
        (Message("Hello {who}", "Ciao", user_comments=["Leaves out {who}"]), None),
        (Message("Hello", "Ciao {who}", auto_comments=["You may also use {who}"]), None),
    ],
)
def test_a_faulty_translation_is_noticed(entry, fault):
    assert fault_of(entry) == fault


def test_every_message_in_python_is_a_plain_text_that_the_template_has():
    known = {forms(entry.id)[0] for entry in read(TEMPLATE) if entry.id}
    files = {name: file for name, file in sources(".py").items() if name not in THE_MACHINERY}
    calls = [(name, call) for name, file in files.items() for call in calls_in(file.read_bytes())]

    assert [(name, call.lineno) for name, call in calls if texts_of(call)[0] not in known] == []


def test_a_message_in_python_that_is_given_facts_is_given_all_that_it_needs():
    """One with no facts at all is `filled` where it is used, as is the `{place}` of a fault in a transcript."""
    lacking = []
    for name, file in sources(".py").items():
        for call in calls_in(file.read_bytes(), ["_", "pgettext", "ngettext"]):
            given = {each.arg for each in call.keywords}
            later = {"n" * (call.func.id == "ngettext"), "place" * name.startswith("exchange/transcripts")}
            if given and None not in given and placeholders(texts_of(call)) - given - later:
                lacking.append((name, call.lineno))

    assert lacking == []


def test_no_function_that_says_something_has_a_variable_called_underscore():
    def scopes(table):
        yield table
        for child in table.get_children():
            yield from scopes(child)

    hiding = [
        (name, scope.get_name())
        for name, file in sources(".py").items()
        for scope in scopes(symtable.symtable(file.read_text("utf-8"), name, "exec"))
        if scope.get_type() == "function" and "_" in scope.get_locals()
        if scope.lookup("_").is_referenced() or any("_" in each.get_frees() for each in scope.get_children())
    ]

    assert hiding == []


def test_a_script_uses_the_underscore_only_to_say_a_plain_text():
    other_use = re.compile(r"""^(?!import |export const _ |// ).*(?<![\w`])_(?!\w|\(["']).*""", re.MULTILINE)

    assert [line for file in sources(".js").values() for line in other_use.findall(file.read_text("utf-8"))] == []


def test_every_message_in_a_template_is_a_plain_text_and_is_given_its_facts():
    environment, checked = templates("it"), 0
    for name in environment.list_templates():
        source = environment.loader.get_source(environment, name)[0]
        parsed = environment.parse(source)
        assert not re.search(r"\{%-? *trans\b", source), name
        assert {each.ctx for each in parsed.find_all(nodes.Name) if each.name == "_"} <= {"load"}, name
        for call in parsed.find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name in KEYWORDS:
                counts = call.node.name == "ngettext"
                texts = [each.value for each in call.args[: 2 if counts else None]]
                assert placeholders(texts) - {"n" * counts} == {each.key for each in call.kwargs}, (name, call.lineno)
                checked += 1

    assert checked > 300

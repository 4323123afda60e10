"""What is too large is refused in a few times its own size of memory."""

import json
import tracemalloc

import pytest

from api.app import create_app  # noqa: F401
from api.http.forms import form_fields
from api.http.parameters import BODIES, parsed
from domain import limits
from domain.errors import Malformed
from domain.games import GAMES
from domain.register.entries import EntryForm
from exchange.game_records import moves_of
from exchange.spreadsheets import read_sheet


def unknown(count):
    return json.dumps({f"field number {each}": 0 for each in range(count)} | {"title": "Pane"}).encode()


def entry(body):
    return parsed(EntryForm, body)


def sheet(saved):
    return read_sheet(saved, {}, encoding="utf-8")


@pytest.mark.parametrize(
    ("read", "make", "said", "times"),
    [
        (entry, lambda: unknown(5000), "^Unknown field “field number 0”.* “field number 2”", 12),
        (entry, lambda: unknown(50_000), "over 6,000 different names", 3),
        (entry, lambda: b"[" + b'{"a":0},' * 100_000 + b"0]", "2,000 lists and objects", 3),
        (entry, lambda: b'{"' + b"ab " * 300_000 + b'":0}', "Unknown field “ab ab", 12),
        (form_fields, lambda: b"a=b&" * 200_000, "holds more", 1),
        (sheet, lambda: b"titolo,testo\nPane," + b"parola " * 200_000, "Row 2 has 1,400,000 characters in column B", 3),
        (sheet, lambda: b'titolo;testo\n"' + b'a""b\n' * 300_000 + b'";x\n', "Row 2 has .* in column A", 3),
    ],
)
def test_a_refusal_takes_little_memory(monkeypatch, read, make, said, times):
    monkeypatch.setattr(limits, "JSON_NAMES", 6000)
    monkeypatch.setattr(limits, "JSON_CONTAINERS", 2000)
    sent = make()
    entry(b'{"title": "Pane"}')
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match=said):
            read(sent)
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < times * len(sent)


def test_a_long_row_of_cells_within_the_limit_is_read():
    cells = {f"nota {each}": "a" * limits.TEXT_CHARACTERS for each in range(12)}

    (row,) = sheet(f"titolo;{';'.join(cells)}\nPane;{';'.join(cells.values())}\n".encode()).rows

    assert row.fields.extra == cells


def thorough(schema):
    """The lists and dictionaries that would complain of very many items."""
    if isinstance(schema, dict):
        kind = schema.get("type")
        is_short = kind == "list" and schema.get("max_length", limits.COUNT) <= limits.PAGE_ITEMS
        if kind in ("list", "dict") and not (schema.get("fail_fast") or is_short):
            yield schema
        # Any JSON value is valid, and the last two keys are not for validating.
        inner = [each for key, each in schema.items() if key not in ("json_schema_input_schema", "serialization")]
        schema = [] if "JsonValue" in str(schema.get("ref", "")) else inner
    for each in schema if isinstance(schema, list | tuple) else ():
        yield from thorough(each)


def test_every_list_of_a_body_stops_at_its_first_fault():
    of_games = (each for game in GAMES.values() for each in (game.set_up, *moves_of(game.key).values()))
    models = {*BODIES, *of_games}
    for model in models:
        model.model_rebuild()

    assert len(models) > 50
    assert {model.__name__ for model in models if any(thorough(model.__pydantic_core_schema__))} == set()

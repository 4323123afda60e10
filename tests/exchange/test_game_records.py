import codecs
import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain import limits
from domain.errors import Malformed, Refusal, TooLarge
from exchange.game_records import read_record, write_record
from tests.association import EXAMPLES, example, ocanto_record, registers, saved
from tests.table import Table

CLEAN = (EXAMPLES / "ocanto-first.json").read_text("utf-8")


def refusal_of(record):
    try:
        read = read_record(record if isinstance(record, bytes) else saved(record))
    except Malformed as refusal:
        return refusal
    return read.fault


@pytest.mark.parametrize(
    "file",
    [
        CLEAN.encode("utf-8-sig"),
        codecs.BOM_UTF8 + CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode() + b"\x1a",
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("2025-10-18", "18/10/2025").encode(),
        CLEAN.replace('"passed"', '" Passed"').replace('"roll"', '"ROLL"').replace('"ocanto"', '"OCAnto"').encode(),
        CLEAN.replace('"die": 3', '"die": 3.0, "at": null').encode(),
        CLEAN.replace('"Tarassaco"', '" Tarassaco\u00a0"').encode(),
        json.dumps(json.loads(CLEAN), indent="\t", sort_keys=True).encode(),
    ],
    ids=range(16),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(file):
    assert write_record(read_record(file)) == write_record(read_record(CLEAN.encode()))


@pytest.mark.parametrize(
    "typed",
    [
        "10/08/2025",
        "10 agosto 2025",
        "10 Aug 2025",
        "August 10, 2025",
        "10-ago-2025",
        "10-8-2025",
        "10.08.2025",
        " 2025/08/10 ",
        "2025-08-10T00:00:00",
    ],
)
def test_a_date_is_read_day_first(typed):
    assert read_record(saved(ocanto_record(played_on=typed))).set_up.played_on == date(2025, 8, 10)


def test_cp1252_keeps_its_curly_quotes_and_capitals():
    title = "“PERCHÉ” dell’acqua – 5 €"

    assert read_record(saved(ocanto_record(title=title)).decode().encode("cp1252")).set_up.title == title


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "It is empty."),
        (b'{\r\n  "game": "ocanto"\r\n  "title": "x"}', "line 3, column 3: expecting ',' delimiter"),
        (b'{"game": "ocanto",\n}', "the comma before the closing } must go"),
        ("{“game”: 1}".encode(), "line 1, column 2: names and texts go between straight double quotes"),
        (b'{"title": "una\nriga"}', "line 1, column 15: a text is not closed"),
        (b'{"moves": [', "ends too soon"),
        (b'{"a": {"b": "{", "a": 1},\n"b": 1,\n"b" : 2}', "“b” is given twice in one object, at line 3"),
        (saved(ocanto_record({"move": "retract", "to": float("nan")})), "Move 1: `to` must be a whole number"),
        (b'{"game": ' + b"9" * 5000 + b"}", "too long"),
        (b"\x81\x8d\x90\0", "binary data"),
        (b"[]", "one JSON object"),
        (saved(ocanto_record(title="X")).replace(b"X", rb"\ud83d"), "`title` holds half of a character"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(file, cause):
    assert cause in str(refusal_of(file))


@pytest.mark.parametrize(
    ("record", "move", "cause"),
    [
        (ocanto_record(format="custode-game/2"), 0, "`format` must be"),
        (ocanto_record(game="scopa"), 0, "`game` must be `mandarin`, `ocanto` or `quella_volta`, not “scopa”."),
        (ocanto_record(titel="x"), 0, "Unknown field “titel”. Did you mean `title`?"),
        (ocanto_record(rules={"endng": None}), 0, "Unknown field “endng” in `rules`. Did you mean `ending`?"),
        (ocanto_record(played_on="08/25/2025"), 0, "`played_on` must be a date"),
        (ocanto_record(played_on="10/08/25"), 0, "`played_on` must be a date"),
        (ocanto_record(id="7"), 0, "`id` must be an id"),
        (ocanto_record(players=[{"name": "Anna"}, {"name": " "}]), 0, "`players[2].name` must not be blank."),
        (ocanto_record(players=[{"name": "Anna"}, {"name": "A\x00"}]), 0, "control characters"),
        (ocanto_record(moves={}), 0, "`moves` must be a list"),
        (ocanto_record(registers("a"), registers(" \n")), 2, "`title` must not be blank."),
        (ocanto_record(registers({"withheld": False})), 1, "`title` must be a text"),
        (ocanto_record("roll"), 1, "A move is one JSON object"),
        (ocanto_record({"player": "Anna"}), 1, "and is missing"),
        (ocanto_record({"move": "roll", "player": "Anna", "dice": [1, "2"]}), 1, "`dice[2]` must be a whole number"),
        (ocanto_record({"move": "roll", "player": "Anna", "dice": [True, 2]}), 1, "`dice[1]` must be a whole number"),
        (ocanto_record({"move": "roll", "player": "Anna", "dice": [7, 2]}), 1, "`dice[1]` must be at most 6."),
        (ocanto_record({"move": "end", "at": "ieri sera"}), 1, "`at` must be an ISO 8601 time"),
    ],
)
def test_a_malformed_record_is_refused_by_move_and_field(record, move, cause):
    refusal = refusal_of(record)

    assert refusal.move == move
    assert cause in str(refusal)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * (limits.RECORD_BYTES + 1), "20 MB"),
        (lambda: b"[" * 5_000_000, "16 deep"),
        (lambda: b"[" + b"0," * 2_000_000 + b"0]", "1,000,000 values"),
        (lambda: saved(ocanto_record(*[{"move": "retract", "to": 0}] * (limits.MOVES + 1))), "20,000 moves"),
    ],
)
def test_a_record_past_a_limit_is_refused_before_any_move_is_read(make, cause):
    with pytest.raises(TooLarge, match=cause):
        read_record(make())


def test_a_text_may_reach_its_limit_and_hold_any_brackets():
    assert refusal_of(ocanto_record(registers('[\\"' * 33_333 + "{"))) is None
    assert "the limit is 100,000" in str(refusal_of(ocanto_record(registers("a" * 100_001))))


def test_a_live_game_stops_at_the_limit_of_moves(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 1)
    table = Table(ocanto_record())
    table.make("register", "Anna", title="Uno")

    assert type(table.cannot_read("register", "Anna", title="Due")) is TooLarge
    table.make("end")
    assert table.state["status"] == "stopped"


def test_a_record_at_the_limit_may_still_end(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 1)

    assert len(read_record(saved(ocanto_record(registers("Uno"), {"move": "end"}))).moves) == 2


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 7) | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("name", ["ocanto-all", "quella-volta-1", "mandarin"])
@settings(max_examples=200)
@given(st.data())
def test_any_value_anywhere_in_a_record_is_played_or_refused_in_a_sentence(name, data):
    record = inside = example(name)
    *path, last = data.draw(st.sampled_from(list(places(record))[1:]))
    for key in path:
        inside = inside[key]
    inside[last] = data.draw(JSON)

    try:
        table = Table(record)
        for move in record["moves"] or ():
            table.send(move)
        outcome = table.told
    except Refusal as refusal:
        outcome = str(refusal)

    assert outcome.endswith((".", "?", "”"))

"""The events are a storage contract, and no place for anyone's words."""

import json
from pathlib import Path

import pytest

from domain.event_types import EVENTS
from domain.register.entry_fields import LATER_FIELDS

CONTRACT = Path(__file__).with_name("stored_events.json")


def leaves(schema, definitions, path=""):
    """Each field's path, and what it may hold."""
    if "$ref" in schema:
        yield from leaves(definitions[schema["$ref"].rpartition("/")[2]], definitions, path)
    elif "anyOf" in schema:
        for choice in schema["anyOf"]:
            yield from leaves(choice, definitions, path)
    elif "properties" in schema:
        for name, field in schema["properties"].items():
            yield from leaves(field, definitions, f"{path}.{name}".lstrip("."))
    elif schema.get("type") == "array":
        for item in schema.get("prefixItems") or [schema["items"]]:
            yield from leaves(item, definitions, f"{path}[]")
    else:
        yield path, schema


def fields(kind):
    schema = kind.model_json_schema(mode="serialization")
    return list(leaves(schema, schema.get("$defs", {})))


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_has_no_field_for_free_text_or_a_float(name):
    for path, leaf in fields(EVENTS[name]):
        closed = {"enum", "const", "pattern", "format"} & leaf.keys()
        assert leaf["type"] in {"integer", "boolean", "null"} or (leaf["type"] == "string" and closed), path


def promised(kind):
    """`?` marks what may be null. A later field of entries needs no new version: it is stored only where given."""
    later = {f"description.{name}" for name in LATER_FIELDS}
    own = fields(kind)
    nullable = {path for path, leaf in own if leaf["type"] == "null"}
    return " ".join(path + "?" * (path in nullable) for path in dict(own) if path not in later)


def stored_fields():
    return {f"{name}.v{kind.version}": promised(kind) for name, kind in sorted(EVENTS.items())}


def test_no_stored_name_or_field_changes_without_a_new_version():
    assert stored_fields() == json.loads(CONTRACT.read_bytes())

"""The acts lie in lists, backups and the table `closings`, so they are a storage contract, as the events are."""

import json
from pathlib import Path
from typing import get_args

import pytest

from archive.integrity.erasures import Erasures, carried_erasures
from domain.media.stretches import CutConfirmed, StretchErased
from domain.privacy.closing_acts import AnyAct
from tests.domain.test_event_types import fields, promised

CONTRACT = Path(__file__).with_name("stored_acts.json")
ACTS = {kind.model_fields["act"].default: kind for kind in get_args(get_args(AnyAct)[0])}


def stored_acts():
    return {name: promised(kind).removeprefix("id at of act").strip() for name, kind in sorted(ACTS.items())}


def test_no_act_or_field_comes_or_goes_without_a_new_format_of_the_list():
    assert stored_acts() == json.loads(CONTRACT.read_bytes())


def test_no_act_has_a_field_for_free_text():
    texts = (leaf for kind in ACTS.values() for _path, leaf in fields(kind) if leaf["type"] == "string")

    assert [leaf for leaf in texts if not {"enum", "const", "pattern", "format"} & leaf.keys()] == []


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_carried_erasures_are_read_as_they_were_stored(ours):
    """A row that is not understood is passed over in silence."""
    one, old, new = "0" * 8 + "-0000" * 3 + "-" + "0" * 12, "vault:" + "a" * 64, "vault:" + "b" * 64
    stretches = [[one, {"stretch_ms": [1, 2]}], [one, {"stretch_ms": [1, 2], "settles": None}]]
    ours.sql("INSERT INTO erasures_carried VALUES (?)", json.dumps([[one], [old], stretches, [[old, new]]]))
    events = {(one, StretchErased(stretch_ms=(1, 2))), (one, CutConfirmed(stretch_ms=(1, 2), settles=None))}

    assert carried_erasures(ours.archive.database) == Erasures({one}, {old}, events, {(old, new)})

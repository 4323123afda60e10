"""Making places rough again, and taking them off the map again."""

from contextlib import suppress

from archive.closings.restored import Restored
from archive.register.places import mark_entry, place_name
from archive.state.places import read_places
from domain import streams
from domain.errors import NotFound
from domain.privacy.closing_acts import MadeRough, Unplaced
from domain.privacy.levels import OPERATOR
from domain.register.places import PlaceForm


def close_again(restored: Restored) -> None:
    archive, gate = restored.archive, restored.archive.gate(OPERATOR)
    names = {each.id: gate.text(each.name) for each in read_places(archive.log, gate).by_key.values()}
    for kind, change in ((MadeRough, {"rough": True}), (Unplaced, {"coordinates": None})):
        acts = restored.acts(kind, streams.PLACES).get(streams.PLACES, [])
        for place in sorted(names.keys() & {each.place for each in acts if isinstance(each, MadeRough | Unplaced)}):
            place_name(archive, OPERATOR, PlaceForm.model_validate({"name": names[place], **change}))
    for stream in restored.acts(MadeRough, "entry"):
        with suppress(NotFound):
            mark_entry(archive, OPERATOR, streams.id_of(stream), rough=True)

"""A blunted sentence is found by any of its wordings, so its page gives them all."""

from domain.privacy.gate import Gate
from projections.engine.projector import Projector
from projections.indexes.visible_items import Selection
from projections.register.hits import Found, hits, read_found
from projections.register.results import OtherWording
from projections.register.snippets import Marker


def other_wordings(projector: Projector, gate: Gate, shown: Found) -> list[OtherWording]:
    """Those that the viewer may read, the earliest first."""
    if shown.kind != "telling":
        return []
    others = Selection.visible(gate).where("i.id = ? AND i.key != ?", shown.id, shown.key)
    with projector.reading() as tables:
        found = read_found(
            tables, sorted(key for (key,) in tables.run(others.select("v.key"), others.parameters)), gate
        )
    return [
        OtherWording(text=kept.value, speakers=hit.speakers, move=hit.move, retracted=hit.retracted)
        for each, hit in zip(found, hits(found, gate, "en", Marker(())), strict=True)
        if each.description.text and (kept := gate.read(each.description.text))
    ]

"""The map's tile server, and the command that names it."""

from archive.archive import Archive, retried
from domain import streams
from domain.play.views import View
from domain.privacy.levels import PUBLIC, Viewer
from domain.publishing.tiles import TileServerSet, TilesForm


class Tiles(View):
    """Both are `null` unless an admin has named a server."""

    address: str | None = None
    attribution: str | None = None


def tiles(archive: Archive) -> Tiles:
    last, gate = archive.log.last(streams.TILES), archive.gate(PUBLIC)
    said = {field: kept.value for field, words in (last.event if last else ()) if words and (kept := gate.read(words))}
    return Tiles(**said) if said.keys() == Tiles.model_fields.keys() else Tiles()


@retried
def set_tiles(archive: Archive, viewer: Viewer, form: TilesForm | None) -> Tiles:
    viewer.require("admin")
    head, wanted = archive.log.head(streams.TILES), Tiles(**dict(form or {}))
    if wanted != tiles(archive):
        deposit = archive.deposit(viewer)
        fields = {field: text and deposit.keep(text, "note", streams.TILES, None) for field, text in wanted}
        archive.append(viewer, head, TileServerSet.model_validate(fields), deposit)
    return wanted

"""What goes on printed labels. Whoever prints them, all of it is read as the public."""

from dataclasses import replace
from typing import NamedTuple

from archive.state.collections import read_collections
from domain.input_types import known_id
from domain.privacy.levels import PUBLIC, Viewer
from domain.text.wording import Nature
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.register.collected import pieces_of
from projections.register.hits import read_found
from projections.register.item import Items
from projections.views.citations import readable


class Label(NamedTuple):
    """It names nobody, since paper cannot follow a consent that changes."""

    path: str
    title: str
    text: str | None
    local_name: str | None = None
    place: str | None = None
    period: str | None = None
    nature: Nature | None = None


class Labels(NamedTuple):
    back: str
    """The path of the entry or the collection."""
    total: int
    items: list[Label]
    left_out: int
    """How many entries the viewer sees, and the public does not."""


def labels(projector: Projector, viewer: Viewer, typed: str, page: Page) -> Labels:
    """An entry's label; or a collection's own, if it is public, and then those of its entries."""
    archive, ids = projector.archive, [known_id(typed) or ""]
    own, public = archive.gate(viewer), archive.gate(replace(PUBLIC, language=viewer.language))
    if collections := read_collections(archive.log, own, ids):
        back, members = f"/collections/{ids[0]}", collections[0].collection.members
    else:
        back, members = f"/register/{ids[0]}", (Items(projector, viewer).find(typed).id,)
    whole = [
        Label(back, title, readable(public.optional(each.introduction)))
        for each, _head in read_collections(archive.log, public, ids)
        if (title := readable(public.text(each.title)))
    ]
    entries = [each for each in members if isinstance(each, str)]
    seen, rows = (
        [each.row for each in pieces_of(projector, gate, entries) if each.kind == "entry" and each.row is not None]
        for gate in (own, public)
    )
    on_page = page.cut([*whole, *rows])
    with projector.reading() as tables:
        found = read_found(tables, [each for each in on_page if isinstance(each, int)], public)
    public.fetch(words for each in found for words in each.description.texts())
    items = [each for each in on_page if isinstance(each, Label)]
    for each in found:
        fields = each.description.typed(public.text)
        if title := readable(fields.title):
            texts = {name: readable(getattr(fields, name)) for name in ("text", "local_name", "place", "period")}
            items.append(Label(f"/register/{each.id}", title, nature=fields.nature, **texts))
    return Labels(back, len(whole) + len(rows), items, len(set(seen) - set(rows)))

"""One of each thing that a collection can hold, and ways to collect them."""

import csv
import io

from domain.privacy.levels import OPERATOR
from projections.register.collecting import Collecting, NewCollection
from projections.register.collection_list import list_collections
from projections.register.collection_view import collection_view
from tests.archive.recordings.described import interview
from tests.association import ALL, ocanto_record, tells
from tests.exports import export, unzipped
from tests.media import make_media
from tests.projections.citations.interviews import Interview

SAID = (
    ("Ugo", "Che cosa si faceva?"),
    ("Rosa", "Primaparola si andava al mulino di notte,"),
    ("Rosa", "con la lanterna accesa, ultimaparola."),
    ("Rosa", "Poi restodelnastro."),
)


class Shelf:
    """Rosa and Ugo allow everything. Only `closed` is for members."""

    def __init__(self, ours):
        self.ours = ours
        self.interview = Interview(ours, SAID)
        self.rosa = rosa = self.interview.people["Rosa"]
        players = [{"name": "Rosa", "person": rosa}, {"name": "Ugo", "person": self.interview.people["Ugo"]}]
        moves = [*tells("Il forno era di tutti.", "Rosa"), *tells("Nessuno lo sceglie.", "Ugo")]
        self.game = ours.add(ocanto_record(*moves, players=players, title="La veglia"), level="public")
        (self.telling,) = (hit["id"] for hit in ours.search("forno", kind="telling"))
        self.entry = ours.enter("Il pane nero", level="public", text="Di segale.", keepers=[rosa])
        self.closed = ours.enter("Vocechiusa")
        self.photo = interview(ours, make_media("png"), speakers=[rosa], title="La ruota")
        self.excerpt = f"{self.interview.id}:{self.interview.cite(1, 2, 12, 22)}"


def collect(ours, *items, viewer=OPERATOR, title="Pane e mulini", **more):
    form = NewCollection.model_validate({"title": title, "items": items} | more)
    return Collecting(ours.custode.projector, viewer).make(form).id


def exported(ours, format, collection, level="public", **more):
    return b"".join(export(ours, format, level, collection=collection, **more).stream())


def table(ours, name, collection, level="public", **more):
    saved = unzipped(exported(ours, "csv", collection, level, **more))[f"{name}.csv"]
    return list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig")), delimiter=";"))


def viewed(ours, collection, viewer=OPERATOR, page=ALL):
    return collection_view(ours.custode.projector, viewer, collection, page)


def keys(ours, collection, viewer=OPERATOR):
    view = viewed(ours, collection, viewer)
    assert [each.position for each in view.items] == list(range(1, view.total + 1))
    return [each.key for each in view.items]


def listed(ours, viewer=OPERATOR, **options):
    found = list_collections(ours.custode.projector, viewer, ALL, **options)
    assert found.total == len(found.items)
    return [each.title for each in found.items]

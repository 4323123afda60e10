import csv
import io

import pytest

from archive.recordings.earlier_wordings import hide_earlier_wordings
from archive.register.collections import Collections
from domain.errors import Conflict
from domain.media.excerpts import Excerpt
from domain.privacy.levels import OPERATOR
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from tests.exports import all_text, export, unzipped
from tests.projections.retellings.village import EARLY

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def rows_in(saved):
    (table,) = (content for name, content in unzipped(saved).items() if name.endswith("retellings.csv"))
    return list(csv.DictReader(io.StringIO(table.decode("utf-8-sig")), delimiter=";"))


def rows(ours, level="public", **scope):
    return rows_in(b"".join(export(ours, "csv", level, **scope).stream()))


def test_a_bag_holds_the_links_whose_two_ends_it_holds_and_verifies(village, ours, tmp_path):
    closed = ours.enter("vocedeisoci")
    _game, named = village.evening("Carla", "Le anguane cantavano.", "2010-05-05", about=village.entry)
    _game, mistaken = village.evening("Carla", "Era un’altra storia.", "2011-05-05", about=village.entry)
    _game, hidden = village.evening("Carla", "parolachiusa", "2012-05-05", level="members")
    village.link(village.early, f"{village.tape.id}:{village.tape.cite(1, 2, 11, 17)}", village.late, hidden)
    village.link(village.early, entry=closed)
    village.unlink(mistaken)
    village.unlink(village.late)
    village.tape.correct(1, "Già il mugnaio Baldassarre vide due belle anguane")

    export(ours, "bag").save(path := tmp_path / "bag.zip")

    found = rows_in(saved := path.read_bytes())
    assert [(each["origin"], each["telling_id"], each["date"], each["speakers"], each["text"]) for each in found] == [
        ("archivist", village.early, "1987-01-17", "Anna", EARLY),
        ("archivist", "", "1998-03-12", "Rosa", "Baldassarre vide due belle anguane\nlavare le camicie"),
        ("play", named, "2010-05-05", "Carla", "Le anguane cantavano."),
    ]
    assert {each["entry_id"] for each in found} == {village.entry}
    assert [each for each in (closed, hidden) if each in all_text(saved)] == []
    with bag_files(path) as files:
        assert verify_bag(files, None).faults == []
    assert len(rows(ours, "members")) == 5
    assert [each["telling_id"] for each in rows(ours, query="roggia -camicie")] == [village.early]

    hide_earlier_wordings(ours.archive, OPERATOR, village.tape.id)
    assert [sum(each["kind"] == "excerpt" for each in rows(ours, level)) for level in ("public", "archivists")] == [
        0,
        1,
    ]


def test_an_export_stops_if_one_of_its_links_is_undone_meanwhile(village, ours):
    village.link()
    under_way = export(ours, "csv")

    village.unlink(village.early)

    with pytest.raises(Conflict):
        b"".join(under_way.stream())


def test_a_collection_has_a_link_only_if_it_holds_the_linked_words(village, ours):
    village.link()
    village.link(village.tape.passage(3))
    excerpt = Excerpt.read(*village.excerpt.split(":"))
    members = [village.entry, village.early, excerpt]
    collection = Collections(ours.archive, OPERATOR).make("Le acque", None, "public", members)

    assert [each["speakers"] for each in rows(ours, collection=collection)] == ["Rosa", "Anna"]

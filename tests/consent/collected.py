"""The steps that gather collections and change many things at once, and the ways out through a collection."""

from dataclasses import field

from archive.register.collections import Collections
from domain.privacy.levels import OPERATOR
from domain.register.collections import CollectionChanges
from projections.engine.paging import Page
from projections.register.bulk_changes import BulkChange, make_changes, preview_changes
from projections.register.collecting import Collecting
from projections.register.collection_list import list_collections
from projections.register.collection_view import collection_view
from tests.consent.commands import step, unmerged
from tests.consent.model import ARCHIVISTS, LEVELS, NOBODY, Entry, Known, Said, thing
from tests.consent.ways_out import unless_absent, way
from tests.exports import export
from tests.projections.collections.shelf import collect


@thing
class Collected(Known):
    id: str
    level: int
    entries: list
    taken_back: bool = False
    speakers: tuple = ()
    closures: list = field(default_factory=list)


def collections_of(model):
    return list({each.owner: None for each in model.said if isinstance(each.owner, Collected)})


def say(run, collection, **texts):
    """No other way out owes them to anybody."""
    run.model.said += [Said(word, collection, name, sure=NOBODY) for name, word in texts.items()]


@step()
def collect_everything(run):
    title, introduction, level = run.word(), run.word(), run.level()
    files = [hit["id"] for kind in ("recording", "photograph") for hit in run.ours.search(kind=kind)]
    made = collect(run.ours, *files[::2], title=title, introduction=introduction, level=LEVELS[level], search={})
    entries = [each for each in unmerged(run) if not (each.withdrawn or each.import_withdrawn)]
    say(run, Collected(made, level, entries), heading=title, introduction=introduction)


@step(2)
def change_a_collection(run):
    collection = run.pick([each for each in collections_of(run.model) if run.model.texts(each, "heading")])
    commands = Collections(run.ours.archive, OPERATOR)
    match run.pick(["rename", "level", "withdraw", "take out", "erase"]):
        case "rename":
            commands.describe(collection.id, CollectionChanges(title=(title := run.word())))
            for old in run.model.texts(collection, "heading"):
                old.current, old.cap = False, ARCHIVISTS
            say(run, collection, heading=title)
        case "level":
            collection.level = run.level()
            commands.describe(collection.id, CollectionChanges(level=LEVELS[collection.level]))
        case "withdraw":
            (commands.restore if collection.taken_back else commands.withdraw)(collection.id)
            collection.taken_back = not collection.taken_back
        case "take out":
            entry = run.pick([each for each in collection.entries if each in unmerged(run)])
            Collecting(run.ours.custode.projector, OPERATOR).remove(collection.id, [entry.id])
            collection.entries = [each for each in collection.entries if each not in run.model.with_parts(entry)]
        case "erase":
            going = run.model.texts(collection)
            for said in going:
                said.erased = True
            run.erase(collection.id, {each.word for each in going})


@step()
def change_in_bulk(run):
    things = [run.pick(unmerged(run)), run.pick(run.model.standing(run.model.files))]
    level, may_open, projector = run.level(), run.maybe(), run.ours.custode.projector
    asked = BulkChange(items=[each.id for each in things], level=LEVELS[level], open=may_open)
    report = make_changes(projector, OPERATOR, asked, preview_changes(projector, OPERATOR, asked).fingerprint)
    changed = [each for each in things if level > each.level or (level < each.level and may_open)]
    assert [row.key for row in report.rows if row.changes] == [each.id for each in changed]
    for each in changed:
        run.model.set_level(each, level, parts=False)
    for row in (row for row in report.rows if row.changes and row.kind == "entry"):
        reaches = map(run.model.reach, run.model.texts(things[0], current=True))
        assert LEVELS.index(row.seen_by) == min(reaches)


def _view(visit, collection):
    return unless_absent(collection_view, visit.ours.custode.projector, visit.viewer, collection.id, Page(200))


@way(lambda visit, said: False)
def collections(visit):
    for withdrawn in (False, True):
        yield list_collections(visit.ours.custode.projector, visit.viewer, Page(), withdrawn=withdrawn)
    yield [_view(visit, each) for each in collections_of(visit.model)]


@way(lambda visit, said: False)
def collections_in_full(visit):
    """Each is given to whoever may see it, with no gap, and with every entry that they may read."""
    model = visit.model
    for collection in collections_of(model):
        view, titles = _view(visit, collection), model.texts(collection, "heading", current=True)
        assert bool(view) == any(model.reach(each) <= visit.level for each in titles), collection
        if view:
            assert [each.position for each in view.items] == list(range(1, view.total + 1))
            standing = (model.survivor(each) or each for each in collection.entries if _is_open(visit, each))
            assert {each.id for each in standing if _is_open(visit, each)} <= {each.id for each in view.items}
            yield visit.get(f"/collections/{collection.id}")
            yield b"".join(export(visit.ours, "bag", LEVELS[visit.level], collection=collection.id).stream())


def _is_open(visit, entry: Entry):
    return any(visit.model.reach(each) <= visit.level for each in visit.model.texts(entry, "title", current=True))

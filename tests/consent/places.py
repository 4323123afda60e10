"""The steps that place names and make coordinates rough, and the ways out through the map."""

from archive.state.items import read_entries
from tests.consent.commands import step, unmerged
from tests.consent.model import LEVELS, MEMBERS
from tests.consent.ways_out import unless_absent, way
from tests.curator import correct
from tests.exports import export
from tests.projections.places.placing import mark, place, the_map


def planted(model):
    """For each entry's id and each placed name, its exact latitudes; and which of them are rough."""
    return vars(model).setdefault("latitudes", {}), vars(model).setdefault("rough", set())


def _position(run, owner):
    latitudes, _rough = planted(run.model)
    latitude = f"46.07{sum(map(len, latitudes.values())):05}7"
    latitudes.setdefault(owner, []).append(latitude)
    return f"{latitude}, 11.12"


def _count_versions(run):
    """Rounding is a correction too."""
    stored = read_entries(run.ours.archive.log, [each.id for each in run.model.entries])
    for entry in run.model.entries:
        entry.versions = len(stored[entry.id].entry.versions)


@step()
def place_the_names(run):
    for said in [each for each in run.model.said if each.field == "place" and each.current and not each.erased]:
        place(run.ours, said.word, _position(run, said.word))
        if run.maybe():
            place(run.ours, said.word, rough=True)
            planted(run.model)[1].update({said.word, said.owner.id} & planted(run.model)[0].keys())
    _count_versions(run)


@step(2)
def give_coordinates(run):
    entry = run.pick(unmerged(run))
    correct(run.ours, entry.id, coordinates=_position(run, entry.id))
    run.model.correct(entry, {})
    if run.maybe():
        mark(run.ours, entry.id)
        planted(run.model)[1].add(entry.id)
    _count_versions(run)


@way(lambda visit, said: False, is_cheap=True)
def maps(visit):
    """Neither the map, nor any version of an entry, nor the log tells outsiders exactly where a rough place is."""
    given, (latitudes, rough) = [the_map(visit.ours, visit.viewer)], planted(visit.model)
    if visit.level < MEMBERS and (hidden := [each for owner in rough for each in latitudes.get(owner, ())]):
        for entry in (each for each in visit.model.entries if each.id in rough):
            given += [unless_absent(visit.ours.item, entry.id, visit.viewer, n + 1) for n in range(entry.versions)]
        given.append(b"".join(export(visit.ours, "events", LEVELS[visit.level]).stream()))
        assert [each for each in hidden if each in str(given)] == []
    yield from given

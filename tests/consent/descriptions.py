"""The steps that describe a file, move it, and let it stand alone."""

from archive.recordings.commands import Recordings
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.privacy.levels import OPERATOR
from projections.engine.paging import Page
from projections.views.recording_history import recording_history
from projections.views.recording_list import list_recordings
from tests.consent.commands import ids, step, unmerged
from tests.consent.model import ARCHIVISTS, LEVELS, MEMBERS, NOBODY, PUBLIC, Entry, Game, Said, among
from tests.consent.ways_out import unless_absent, way

NOWHERE = Game("nowhere", PUBLIC, [], 0, 0)
"""The place of what stands alone. As a game does, it takes nothing back and has no keepers to follow."""
FIELDS = ("title", "text", "place")


def change(run, file, **changes):
    Recordings(run.ours.archive, OPERATOR).change(file.id, RecordingChanges.model_validate(changes))


def past(run, file):
    return run.model.texts(file, *FIELDS, current=False)


@step(2)
def add_described(run):
    place, is_sound = run.pick([NOWHERE, *run.model.standing(run.model.entries)[-1:]]), run.maybe()
    (word, saved), named, level = run.planter.file(is_sound=is_sound), run.some_people(), run.level()
    texts, name = {each: run.word() for each in FIELDS[run.pick([0, 0, 1]) :]}, run.word()
    options = {"speakers": ids(named), "level": LEVELS[level], "description": RecordingFields(**texts)}
    identifier = run.ours.attach(
        saved, entry=None if place is NOWHERE else place.id, file_name=f"{name}.bin", **options
    )
    file = run.model.add_file(identifier, word, place, named, level, is_sound=is_sound)
    run.model.say(file, **texts)
    run.model.said.append(Said(name, file, "name", cap=MEMBERS, sure=NOBODY))


@step(3)
def describe(run):
    described = [each for each in run.model.files if run.model.texts(each, *FIELDS)]
    file, name, hide = run.rather(described, run.model.standing(run.model.files)), run.pick(FIELDS), run.maybe()
    word = run.word() if run.pick([True, True, False]) else None
    change(run, file, hide_earlier=hide, **{name: word})
    for old in run.model.texts(file, name, current=True):
        old.current, old.cap = False, run.model.reach(old)
    for old in past(run, file) if hide else ():
        old.cap = ARCHIVISTS
    run.model.say(file, **{name: word} if word else {})


@step()
def erase_a_description(run):
    said = run.pick([each for file in run.model.standing(run.model.files) for each in run.model.texts(file, *FIELDS)])
    history = recording_history(run.ours.archive, OPERATOR, said.owner.id)
    said.erased = True
    run.erase(next(one.reference for each in history for one in each.fields if one.text == said.word), {said.word})


@step(3)
def move_a_file(run):
    movable = [
        each for each in run.model.standing(run.model.files) if isinstance(each.place, Entry) or each.place is NOWHERE
    ]
    file = run.rather([each for each in movable if each.taken_back or each.inherited], movable)
    places = [each for each in (NOWHERE, *unmerged(run)) if each is not file.place]
    place = run.rather([each for each in places[1:] if each.closures or each.withdrawn] or [NOWHERE], places)
    change(run, file, entry=None if place is NOWHERE else place.id)

    for old in past(run, file):
        old.cap = run.model.reach(old)
    follows = place is not NOWHERE and (file.inherited is not None or not (file.speakers or file.holds_nobody))
    keepers = list(place.speakers) if follows else []
    file.own += [each for each in file.inherited or () if not among(each, keepers)]
    file.level = max(ARCHIVISTS * file.taken_back, file.level, place.level)
    file.place, file.inherited = place, keepers if follows else None
    file.closures += [] if place is NOWHERE else place.closures


@way(lambda visit, said: said.field in FIELDS and said.current and said.owner in visit.model.files)
def lists_and_histories_of_files(visit):
    yield list_recordings(visit.ours.custode.projector, visit.viewer, Page(1000))
    for file in visit.model.files:
        yield unless_absent(recording_history, visit.ours.archive, visit.viewer, file.id)

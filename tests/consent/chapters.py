"""The steps that write an interview's index. Each chapter lasts one second."""

from archive.recordings import chapters
from domain.media.chapter_fields import ChapterChange, ChapterFields
from domain.privacy.levels import OPERATOR
from projections.views.recordings import recording_view
from tests.consent.commands import sounds, step
from tests.consent.model import ARCHIVISTS, Said
from tests.consent.planting import SECONDS
from tests.consent.ways_out import way


def _indexable(run):
    return [each for each in sounds(run) if not any(person.now.erased for person in each.speakers)]


def _say(run, file, word, second):
    """One over an erased stretch that archivists still hear is kept for them."""
    waits = any(second in each for each in file.waiting if not file.cut.issuperset(each))
    run.model.said.append(Said(word, file, "chapter", second=second, cap=ARCHIVISTS * waits))


@step(3)
def add_a_chapter(run):
    file = run.rather([each for each in run.model.files if each.closed or each.closures], _indexable(run))
    word, second = run.word(), run.pick(range(SECONDS))
    chapters.add_chapter(run.ours.archive, OPERATOR, file.id, ChapterFields(start=second, end=second + 1, title=word))
    _say(run, file, word, second)


@step()
def change_a_chapter(run):
    old = run.pick([each for file in _indexable(run) for each in run.model.texts(file, "chapter", current=True)])
    archive, file = run.ours.archive, old.owner
    (key,) = (each.key for each in recording_view(archive, OPERATOR, file.id).chapters if each.title == old.word)
    old.current, old.cap = False, ARCHIVISTS
    if run.maybe():
        return chapters.remove_chapter(archive, OPERATOR, file.id, key)
    word, second = run.word(), run.pick(range(SECONDS))
    chapters.change_chapter(archive, OPERATOR, file.id, key, ChapterChange(start=second, end=second + 1, title=word))
    return _say(run, file, word, second)


@way(lambda visit, said: False)
def searches_of_indexes(visit):
    words = {each.word for each in visit.model.said if each.field == "chapter"}
    yield [word for word in words if visit.ours.results(f'"{word}"', visit.viewer, kind="recording").total]

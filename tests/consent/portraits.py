"""The steps that note a person's details and choose their pseudonym, and the ways by which those go out."""

from tests.consent.commands import consent, step
from tests.consent.model import PUBLIC, Noted
from tests.consent.ways_out import way
from tests.portraits import choose, describe

FIELDS = ("home", "home_area", "biography")


def note(person, field, word):
    for old in person.noted:
        old.current &= old.field != field
    person.noted += [Noted(word, field)] if word else []


@step(2)
def describe_person(run):
    person = run.rather([each for each in run.model.living() if each.noted], run.model.living())
    texts = {field: run.word() if run.pick([True, True, False]) else None for field in run.several(FIELDS, 2)}
    describe(run.ours, person.id, **texts)
    for field, word in texts.items():
        note(person, field, word)


@step(2)
def allow_a_description(run):
    person = run.rather([each for each in run.model.living() if each.noted], run.model.living())
    consent(run, person, run.level(), run.level(), named=run.maybe(), described=True)


@step()
def choose_pseudonym(run):
    person, word = run.pick(run.model.living()), run.word()
    # One that begins as a name does is refused, and would be dropped in a merge.
    while any(each.name[:4] == word[:4] for each in run.model.people):
        word = run.word()
    choose(run.ours, person.id, word)
    note(person, "pseudonym", word)


@way(lambda visit, said: False)
def narrators(visit):
    model = visit.model
    for person in model.people:
        yield visit.get(f"/narrators/{person.id}")
        yield (answer := visit.client().get(f"/api/v1/narrators/{person.id}").json())
        details = answer.get("details")
        assert (details is not None) == (model.name_reach(person) == PUBLIC), f"the page of {person}"
        due = {each.field: each.word for each in person.now.noted if each.current and each.field in FIELDS}
        if details:
            shown = {field: details[field] for field in FIELDS if details[field]}
            assert shown == {field: word for field, word in due.items() if visit.reaches[word] <= visit.level}
        yield [each.word for each in person.noted if visit.ours.results("", visit.viewer, home=each.word).total]

"""What somebody is called where they may not be named."""

from dataclasses import replace
from hashlib import sha256

import pytest

from archive.people import describing
from archive.people.commands import People
from domain.errors import Conflict, Malformed
from domain.privacy.levels import OPERATOR
from domain.privacy.pseudonyms import gives_away, is_wordlike, readable
from tests.association import MEMBER, PUBLIC, ocanto_record
from tests.portraits import choose, describe, narrator
from tests.postgres import on_sqlite


def on_a_page(ours, person):
    return ours.archive.gate(replace(PUBLIC, readable_names=True)).call(person)


def test_the_automatic_pseudonyms_never_change():
    names = [readable(f"{number:06X}") for number in range(64 * 32)]

    assert (readable("80A25E"), len(set(names))) == ("Gabbiano di Brina 616", 64 * 32)
    assert sha256("".join(names).encode()).hexdigest()[:16] == "18fa3efd200cbdbf"
    assert not any(map(is_wordlike, names))


@pytest.mark.parametrize(
    "pseudonym", ["Nonna ANTONELLA", "Nella", "Antonietta", "Zanòn", "La Zanona", "Nonaz", "Zenon", "Dezanon", "Za Non"]
)
def test_a_pseudonym_that_echoes_the_name_gives_it_away(pseudonym):
    assert gives_away(pseudonym, ["Antonella Zanon"])


@pytest.mark.parametrize("pseudonym", ["Teresa", "Nonna dell’Orto", "Zia Marì", "Gian-Luca", "Ольга"])
def test_an_unrelated_one_does_not(pseudonym):
    assert is_wordlike(pseudonym)
    assert not gives_away(pseudonym, ["Antonella dell’Zanon"])


@on_sqlite
def test_a_pseudonym_gives_nobody_away_and_is_nobody_elses(ours):
    person, other = narrator(ours), narrator(ours, "Bruno Pedri")
    ours.add(ocanto_record(players=[{"name": "Cici", "person": person}, {"name": "Olga"}]))
    choose(ours, other, "Gedeone")
    choose(ours, other, "Fiordaliso")
    automatic = on_a_page(ours, person)

    for pseudonym, refusal, why in (
        ("Zia Cici", Conflict, "real name"),
        ("La levatrice", Conflict, "what they do"),
        ("Pedri", Conflict, "who is in the archive"),
        ("fiordalìso", Conflict, "another’s pseudonym"),
        ("Gedeone", Conflict, "another’s pseudonym"),
        *((each, Malformed, "made of words") for each in ("A. Z.", "Signora Z", "Voce 80A25E", "<b>Ugo", "o" * 61)),
    ):
        with pytest.raises(refusal, match=why):
            choose(ours, person, pseudonym)
    choose(ours, person, "Teresa")

    assert on_a_page(ours, person) == "Teresa (pseudonym)"
    assert ours.archive.gate(PUBLIC).call(person) == f"Narrator {ours.archive.gate(PUBLIC).pseudonym(person)}"
    assert ours.archive.gate(MEMBER).chosen_pseudonym(person) is None
    choose(ours, person, None)
    assert on_a_page(ours, person) == automatic


def test_of_two_who_are_given_one_pseudonym_at_once_only_one_gets_it(ours, monkeypatch):
    first, second = map(People(ours.archive, OPERATOR).add, ("Anna", "Bruno"))
    check = describing._check_free

    def overtaken(*arguments):
        check(*arguments)
        monkeypatch.undo()
        choose(ours, second, "Teresa")

    monkeypatch.setattr(describing, "_check_free", overtaken)

    with pytest.raises(Conflict, match="another’s pseudonym"):
        choose(ours, first, "Teresa")


@on_sqlite
def test_a_pseudonym_outlives_a_merge_unless_it_comes_to_give_a_name_away(ours):
    people = People(ours.archive, OPERATOR)
    anna, twin, olga = map(people.add, ("Anna", "Anna Rossi", "Olga"))
    choose(ours, twin, "Teresa")
    choose(ours, olga, "Fiordaliso")

    people.merge(anna, [twin])
    assert on_a_page(ours, anna) == on_a_page(ours, twin) == "Teresa (pseudonym)"

    people.merge(anna, [people.add("Teresina")])
    people.correct_name(olga, "Fiorella")
    assert [on_a_page(ours, each) for each in (anna, olga)] == [
        readable(ours.archive.gate(PUBLIC).pseudonym(each)) for each in (anna, olga)
    ]


def seat(ours, person, name, team=None):
    player = {"name": name, "person": person}
    ours.add(ocanto_record(players=[{"name": team, "members": [player, "Ivo"]} if team else player, {"name": "Olga"}]))


@on_sqlite
def test_a_pseudonym_goes_once_a_later_name_or_detail_would_give_it_away(ours):
    people = People(ours.archive, OPERATOR)
    anna = people.add("Anna")
    describe(ours, twin := people.add("Anna Rossi"), birthplace="Pracorno")
    automatic = on_a_page(ours, anna)

    for pseudonym, giving_away in (
        ("Teresa", lambda: seat(ours, anna, "Teresina")),
        ("Fiordaliso", lambda: seat(ours, anna, "Anna", team="I Fiordalisi")),
        ("La levatrice", lambda: describe(ours, anna, occupation="Levatrice")),
        ("Nonna di Pracorno", lambda: people.merge(anna, [twin])),
    ):
        choose(ours, anna, pseudonym)
        seat(ours, anna, "Annetta")
        describe(ours, anna, home="Magras")
        assert on_a_page(ours, anna) == f"{pseudonym} (pseudonym)"
        giving_away()
        assert on_a_page(ours, anna) == automatic, pseudonym


def test_a_name_given_at_a_table_and_a_pseudonym_chosen_at_once_never_both_stand(ours, monkeypatch):
    anna, bruno = map(People(ours.archive, OPERATOR).add, ("Anna", "Bruno"))

    def first(meanwhile):
        def overtaken(commit):
            monkeypatch.undo()
            meanwhile()
            ours.archive.log.store(commit)

        monkeypatch.setattr(ours.archive.log, "store", overtaken)

    first(lambda: choose(ours, anna, "Teresa"))
    seat(ours, anna, "Teresina")
    assert ours.archive.gate(PUBLIC).chosen_pseudonym(anna) is None

    first(
        lambda: ours.add(
            ocanto_record(players=[{"name": "Gedeone", "person": bruno}, {"name": "Anna", "person": anna}])
        )
    )
    with pytest.raises(Conflict, match="real name"):
        choose(ours, bruno, "Gedeone")

from datetime import UTC, datetime

import pytest

from archive.people.commands import People
from domain.errors import Forbidden, Malformed, NotFound
from domain.privacy.levels import OPERATOR
from projections.views.people import Directory
from projections.views.personal_data import dossier, person_view
from tests.association import ALL, ARCHIVIST, MEMBER, PUBLIC, RESEARCHER, ocanto_record, registers, tale_record, tells

VIEWERS = [PUBLIC, RESEARCHER, MEMBER, ARCHIVIST]


@pytest.fixture
def people(ours):
    return People(ours.archive, OPERATOR)


def readers(association, game, word):
    """The levels that find the word. Search, replay, record and events must all agree on them."""
    levels = []
    for viewer in VIEWERS:
        answers = [association.search(word, viewer), association.events(None, viewer)]
        if any(each["id"] == game for each in association.games(viewer)):
            answers += [association.steps(game, viewer), association.record(game, viewer)]
        (shown,) = {word in str(answer) for answer in answers}
        levels += [viewer.level] * shown
    return levels[0] if levels else None


def names(association, game, viewer):
    return [player["name"] for player in association.state(game, viewer)["players"]]


@pytest.mark.parametrize(
    ("game_level", "consent", "open_to"),
    [
        ("public", None, "members"),
        ("public", "public", "public"),
        ("public", "researchers", "researchers"),
        ("public", "archivists", "archivists"),
        ("researchers", "public", "researchers"),
        ("archivists", "public", "archivists"),
    ],
)
def test_words_are_shown_at_the_stricter_of_their_level_and_their_speakers_consent(ours, game_level, consent, open_to):
    game = ours.add(ocanto_record(registers("filastrocca"), *tells("sbrisolo")), level=game_level)
    if consent:
        ours.consent("Anna", consent)

    assert readers(ours, game, "sbrisolo") == readers(ours, game, "filastrocca") == open_to


def test_a_later_consent_holds_from_the_next_request_in_every_process(ours, open_archive, settings):
    game, theirs = ours.add(ocanto_record(*tells("sbrisolo")), level="public"), open_archive(settings)
    ours.consent("Anna", "public", named=True)
    assert (readers(theirs, game, "sbrisolo"), names(theirs, game, PUBLIC)[0]) == ("public", "Anna")

    ours.consent("Anna", "archivists")

    assert (readers(theirs, game, "sbrisolo"), names(theirs, game, PUBLIC)[0][:9]) == ("archivists", "Narrator ")
    assert names(theirs, game, MEMBER)[0] == "Anna"


def test_one_restricted_speaker_does_not_hide_the_public_one_beside_them(ours):
    game = ours.add(ocanto_record(registers("aperto"), registers("chiuso", "Bruno")), level="public")
    ours.consent("Anna", "public")
    ours.consent("Bruno", "archivists")

    assert (readers(ours, game, "aperto"), readers(ours, game, "chiuso")) == ("public", "archivists")
    assert ours.search("aperto", PUBLIC)[0]["speakers"] == names(ours, game, PUBLIC)[:1] != ["Anna"]


@pytest.mark.parametrize(
    "record",
    [
        ocanto_record(*tells("sbrisolo", helper="Bruno")),
        ocanto_record(
            *tells("sbrisolo", "Noi"), players=[{"name": "Noi", "members": ["Anna", "Bruno"]}, {"name": "Carla"}]
        ),
        tale_record(
            {"move": "story", "player": "Anna", "text": "Un tempo."},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Volevamo il pane."},
            {"move": "blunt", "player": "Bruno", "text": "Volevamo il vino."},
            {"move": "blunt", "player": "Anna", "text": "Volevamo lo sbrisolo."},
        ),
    ],
    ids=["helped", "team", "blunted"],
)
def test_what_several_told_follows_the_strictest_of_them(ours, record):
    game = ours.add(record, level="public")
    ours.consent("Anna", "public", named=True)
    ours.consent("Bruno", "researchers")

    assert readers(ours, game, "sbrisolo") == "researchers"
    assert "Noi" not in names(ours, game, PUBLIC)


def test_an_embargo_ends_by_itself_on_its_day(ours):
    game = ours.add(ocanto_record(*tells("sbrisolo")), level="public")
    ours.consent("Anna", "public", named=True, embargo="01/06/2030")

    ours.archive.clock = lambda: datetime(2030, 5, 31, 23, 59, tzinfo=UTC)
    assert (readers(ours, game, "sbrisolo"), "Anna" in names(ours, game, RESEARCHER)) == ("members", False)
    ours.archive.clock = lambda: datetime(2030, 6, 1, tzinfo=UTC)
    assert (readers(ours, game, "sbrisolo"), "Anna" in names(ours, game, PUBLIC)) == ("public", True)


def test_an_archivist_changes_the_levels_of_a_game_and_of_an_entry_apart(ours):
    game = ours.add(ocanto_record(registers("filastrocca"), *tells("sbrisolo")))
    ours.consent("Anna", "public")
    entry = ours.search("filastrocca")[0]["id"]

    ours.set_level(entry, "public")
    assert [(hit["id"], hit["game"]) for hit in ours.search("", PUBLIC)] == [(entry, None)]

    ours.set_level(game, "public")
    ours.set_level(entry, "archivists")
    assert (readers(ours, game, "sbrisolo"), readers(ours, game, "filastrocca")) == ("public", "archivists")

    ours.set_level(game, "researchers", parts=True)
    assert readers(ours, game, "sbrisolo") == readers(ours, game, "filastrocca") == "researchers"


def test_a_corrected_name_shows_in_every_game_that_had_the_wrong_one(ours, people):
    first = ours.add(ocanto_record(registers("Il forno")))
    anna = ours.person("Anna")
    again, nicknamed = (
        ours.add(ocanto_record(players=[{"name": name, "person": anna}, {"name": "Carla"}]))
        for name in ("ANNA", "Nina")
    )

    people.correct_name(anna, "Hanna")

    assert [names(ours, game, MEMBER)[0] for game in (first, again, nicknamed)] == ["Hanna", "Hanna", "Nina"]
    assert ours.move(first, {"move": "roll", "player": "hanna"})["move"] == 2
    assert (ours.search()[0]["speakers"], ours.person("Hanna")) == (["Hanna"], anna)


@pytest.fixture
def three_annas(ours):
    games = [ours.add(ocanto_record(*tells(f"parola{number}")), level="public") for number in range(3)]
    return games, ours.people()["Anna"]


def test_a_merge_keeps_the_strictest_consent_until_a_new_one_is_recorded(ours, people, three_annas):
    games, (first, second, third) = three_annas
    ours.consent(first, "public", named=True, voice="archivists")
    ours.consent(second, "researchers", embargo="2020-01-01")

    people.merge(first, [second])
    assert person_view(ours.archive, OPERATOR, second).consent.model_dump(mode="json") == {
        "words": "researchers",
        "voice": "archivists",
        "named": False,
        "embargo": "2020-01-01",
    }
    people.merge(third, [first])
    assert [readers(ours, game, f"parola{number}") for number, game in enumerate(games)] == ["members"] * 3
    ours.consent(second, "public")

    assert [readers(ours, game, f"parola{number}") for number, game in enumerate(games)] == ["public"] * 3
    assert (ours.person("Anna"), len({names(ours, game, PUBLIC)[0] for game in games})) == (third, 1)
    with pytest.raises(Malformed, match="already one"):
        people.merge(first, [second, third])


def test_equal_and_similar_names_are_listed_and_unlike_ones_are_not(ours, people):
    for name in ("Anna Rossi", "anna rossi", "Rossi Anna", "Anna Rosi", "Niccolò", "Nicolo", "Bruno", "Anna Verdi"):
        people.add(name)

    groups = Directory(ours.custode.projector, OPERATOR).lookalikes(ALL).items

    assert [[line.name for line in group] for group in groups] == [
        ["Anna Rossi", "anna rossi", "Rossi Anna", "Anna Rosi"],
        ["Niccolò", "Nicolo"],
    ]


def test_an_archivist_lists_who_has_no_consent_on_record(ours):
    ours.add(ocanto_record())
    ours.consent("Anna", "members")

    assert [
        line.name for line in Directory(ours.custode.projector, ARCHIVIST).all(ALL, without_consent=True).items
    ] == ["Bruno"]
    assert [line.consent for line in Directory(ours.custode.projector, MEMBER).all(ALL).items] == [None, None]
    with pytest.raises(NotFound):
        Directory(ours.custode.projector, MEMBER).all(ALL, without_consent=True)
    with pytest.raises(Forbidden):
        People(ours.archive, MEMBER)


def test_a_persons_export_holds_all_of_theirs_and_nobody_elses_words(ours, people):
    moves = [registers("Il forno"), registers("segreto di Bruno", "Bruno"), *tells("insieme", helper="Bruno")]
    ours.add(ocanto_record(*moves, registers("ritirato"), {"move": "retract", "to": 4}))
    ours.add(
        tale_record({"move": "deal"} | {"cards": {"Anna": [7], "Bruno": [8], "Carla": [9], "Dario": [1, 2]}}, rules={})
    )
    first, second = ours.people()["Anna"]
    ours.consent(
        second, "public", guardian="Sua madre", form="oral", given_on="10/08/2025", collected_by="Carla", licence="CC0"
    )
    people.merge(first, [second])

    held = dossier(ours.custode.projector, OPERATOR, first)

    assert {text.text for text in held.texts} == {
        "Anna",
        "Il forno",
        "insieme",
        "ritirato",
        "Sua madre",
        "Carla",
        "CC0",
    }
    assert [[move.move for move in sitting.moves] for sitting in held.games] == [[1, 3, 4, 5], []]
    assert [(each.source, each.guardian, each.form) for each in held.consents] == [
        ("given", "Sua madre", "oral"),
        ("merge", None, None),
    ]
    assert "segreto" not in held.model_dump_json()


def test_a_persons_export_does_not_name_another_persons_entry_that_they_retold(ours):
    ours.add(ocanto_record(registers("segreto", "Bruno"), *tells("parole", about="segreto")))

    assert "segreto" not in dossier(ours.custode.projector, OPERATOR, ours.person("Anna")).model_dump_json()


def test_whoever_sat_down_under_a_name_keeps_it_when_another_is_corrected_to_it(ours, people):
    game = ours.add(ocanto_record(players=[{"name": "Mria"}, {"name": "Maria"}]))

    people.correct_name(ours.person("Mria"), "Maria")

    assert names(ours, game, MEMBER) == ["Maria (2)", "Maria"]


def test_a_corrected_name_does_not_leave_the_association_in_its_old_form(ours, people):
    game = ours.add(ocanto_record(players=[{"name": "Anna Cognome"}, {"name": "Bruno"}]), level="public")
    people.correct_name(ours.person("Anna Cognome"), "Anna")
    ours.consent("Anna", "public", named=True)

    assert (names(ours, game, PUBLIC)[0], "Cognome" in str(ours.events(game, PUBLIC))) == ("Anna", False)


def test_a_record_does_not_point_to_an_entry_that_its_keeper_has_closed(ours):
    entry = ours.enter("Chiuso", keepers=["Rosa"], level="public")
    game = ours.add(ocanto_record(*tells("parole", about=entry)), level="public")

    assert [entry in str(ours.record(game, viewer)) for viewer in (PUBLIC, MEMBER)] == [False, True]

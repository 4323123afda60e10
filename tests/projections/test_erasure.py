import random
from functools import partial

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.erasure import commands as erasure
from archive.erasure import scope
from archive.integrity.verify import verify
from archive.people.commands import People
from domain.errors import Conflict, NotFound
from domain.privacy.levels import OPERATOR
from projections.views.personal_data import person_view
from tests import players
from tests.archive.games.test_random_games import numbers
from tests.association import MEMBER, Association, example, ocanto_record, registers, tale_record, tells

ZEFIRA = [{"name": "Zefirandola"}, {"name": "Bruno"}]
HER_WORDS = [b"zefirandol", b"sbrisolatt", b"quaquaraqu", b"tutorissim", b"zefirondel"]


def her_evening(association):
    moves = [
        registers("Sbrisolatto", "Zefirandola", text="lungo " * 3000 + "quaquaraqua"),
        registers("Il forno", "Bruno"),
        *tells("Dicevamo quaquaraqua", "Zefirandola", helper="Bruno"),
    ]
    game = association.add(ocanto_record(*moves, players=ZEFIRA))
    person = association.person("Zefirandola")
    association.move(game, registers("sbrisolatto vivo", "Zefirandola"), key="k")
    association.consent(person, "public", guardian="Tutorissima")
    People(association.archive, OPERATOR).correct_name(person, "Zefirondella")
    assert len(association.search("quaquaraqua")) == 2
    return game, person


def traces(folder):
    saved = b"".join(file.read_bytes().lower() for file in folder.rglob("*") if file.is_file())
    return [word for word in HER_WORDS if word in saved]


def traces_in_tables(association, cluster):
    """In PostgreSQL's files of tables and catalogues. Its write-ahead log keeps them until it is recycled."""
    cluster.execute("CHECKPOINT")
    ((folder,),) = association.sql("SELECT oid FROM pg_database WHERE datname = current_database()")
    return traces(cluster.folder / "data" / "base" / str(folder))


def test_an_erased_person_is_in_no_answer_and_the_game_replays_with_the_same_numbers(ours, open_archive, settings):
    game, person = her_evening(ours)
    theirs = open_archive(settings)
    before, log = theirs.states(game), [line["event"] for line in theirs.events()]

    outcome = ours.erasure(person).carry_out()

    answers = [
        theirs.steps(game),
        theirs.record(game),
        theirs.events(),
        theirs.games(),
        theirs.search(),
        theirs.people(),
    ]
    assert [word for word in HER_WORDS if word.decode() in str(answers).lower()] == []
    assert (outcome.erased, outcome.scrubbed, theirs.titles(), list(theirs.people())) == (
        7,
        True,
        ["Il forno"],
        ["Bruno"],
    )
    assert numbers(theirs.states(game)) == numbers(before)
    assert [line["event"] for line in theirs.events()][:-1] == log
    assert theirs.events()[-1]["type"] == "person.erased"
    assert ours.sql("SELECT digest FROM idempotency") == [(None,)]
    theirs.custode.projector.rebuild()
    assert [theirs.search(), theirs.people()] == answers[-2:]


def test_afterwards_no_file_of_either_database_holds_her_bytes(ours, open_archive, settings, request):
    chance = random.Random(1)
    for number in range(30):
        ours.add(ocanto_record(*(registers(players.sentence(chance)) for _ in range(20))))
        ours.search()
        if number == 10:
            _, person = her_evening(ours)
    open_archive(settings).search()
    with pytest.raises(ZeroDivisionError):
        ours.custode.projector.rebuild(lambda taken: 1 / 0)

    def in_the_files():
        if settings.database_url:
            return traces_in_tables(ours, request.getfixturevalue("cluster"))
        return traces(settings.data)

    assert in_the_files() == HER_WORDS

    ours.erasure(person).carry_out()

    assert in_the_files() == []


def test_an_erasure_cut_short_is_finished_at_the_next_start(tmp_path):
    with Custode(Settings(data=tmp_path)) as crashed:
        ours = Association(crashed)
        _, person = her_evening(ours)
        erasure.erase(ours.archive, OPERATOR, partial(scope.with_person, ours.archive, person))
        assert traces(tmp_path)

        with Custode(Settings(data=tmp_path)):
            assert (traces(tmp_path), erasure.scrubs_due(ours.archive.database)) == ([], [])


def test_an_erasure_says_so_when_a_reader_keeps_the_files_from_being_rewritten(open_archive, settings, monkeypatch):
    for module in ("sqlite", "postgres"):
        monkeypatch.setattr(f"archive.{module}.PATIENCE_SECONDS", 0.3)
    ours, theirs = open_archive(settings), open_archive(settings)
    _, person = her_evening(ours)

    with theirs.archive.database.reading(repeatable=True) as session:
        session.run("SELECT * FROM schema_version")
        outcome = ours.erasure(person).carry_out()

    assert (outcome.scrubbed, ours.search("quaquaraqua")) == (False, [])
    monkeypatch.undo()
    assert open_archive(settings).custode.erasures_finished
    assert erasure.scrubs_due(ours.archive.database) == []


def test_the_preview_says_what_goes_who_shares_it_and_what_remains(ours):
    mine = ocanto_record(
        *tells("insieme", "Niccolò Dal Pozzo", helper="Bruno"),
        players=[{"name": "Niccolò Dal Pozzo"}, {"name": "Bruno"}],
    )
    ours.add(mine)
    others = [registers("La casa di NICCOLO'"), registers("Niccolotto"), registers("Acqua dal fiume")]
    ours.add(ocanto_record(*others, title="Da Niccolò", players=[{"name": "Anna"}, {"name": "Nicolo Dal Pozzo"}]))
    size = ours.archive.log.size()

    preview = ours.erasure(ours.person("Niccolò Dal Pozzo")).preview()

    assert [(text.text, text.speakers[1:]) for text in preview.texts] == [
        ("Niccolò Dal Pozzo", []),
        ("insieme", ["Bruno"]),
    ]
    assert (preview.shared, [line.name for line in preview.namesakes]) == (1, ["Nicolo Dal Pozzo"])
    assert [text.text for text in preview.mentions] == ["Da Niccolò", "La casa di NICCOLO'"]
    assert ours.archive.log.size() == size

    for mention in preview.mentions:
        ours.erasure(mention.reference, person=False).carry_out()
    assert (ours.games()[0]["title"], ours.titles()) == ({"withheld": True}, ["Acqua dal fiume", "Niccolotto"])


def test_their_name_can_be_erased_from_the_notes_of_anothers_consent(ours):
    ours.add(ocanto_record(registers("Il forno", "Bruno"), players=ZEFIRA), level="public")
    ours.consent("Bruno", "public", guardian="La zia Zefirandola", collected_by="Zefirandola", licence="CC BY 4.0")
    her = ours.erasure(ours.person("Zefirandola"))

    for mention in her.preview().mentions:
        ours.erasure(mention.reference, person=False).carry_out()
    her.carry_out()

    assert "Zefirandola" not in str(ours.sql("SELECT value FROM vault"))
    bruno = person_view(ours.archive, OPERATOR, ours.person("Bruno"))
    assert (bruno.consent.words, bruno.licence, verify(ours.archive).ok) == ("public", "CC BY 4.0", True)


def test_one_entry_or_telling_is_erased_alone(ours):
    game, _ = her_evening(ours)
    entry, telling = ours.search("quaquaraqua")

    ours.erasure(telling["id"], person=False).carry_out()
    assert [hit["id"] for hit in ours.search("quaquaraqua")] == [entry["id"]]
    ours.erasure(entry["id"], person=False).carry_out()

    assert ours.titles() == ["sbrisolatto vivo", "Il forno"]
    assert ours.record(game)["moves"][0] == registers({"withheld": True}, "Zefirondella", text={"withheld": True})
    with pytest.raises(NotFound):
        ours.erasure(entry["id"], person=False)


SENTENCE = [
    {"move": "story", "player": "Anna", "text": "Un tempo.", "elements": [{"name": "Torre", "kind": "place"}]},
    {"move": "act", "player": "Anna", "action": "plan", "text": "Volevamo il pane."},
    {"move": "blunt", "player": "Bruno", "text": "Volevamo il vino."},
    {"move": "blunt", "player": "Carla", "text": "Volevamo il sale."},
]


def test_a_sentence_is_erased_in_all_its_wordings(ours):
    ours.add(tale_record(*SENTENCE))

    assert ours.erasure(ours.search("vino")[0]["id"], person=False).carry_out().erased == 3
    assert ours.search("volevamo") == []


def test_erasing_one_who_blunted_takes_the_later_wordings_and_leaves_the_earlier(ours):
    ours.add(tale_record(*SENTENCE))

    ours.erasure(ours.person("Bruno")).carry_out()

    assert [hit["snippet"] for hit in ours.search("volevamo")] == ["Volevamo il pane."]


def test_a_game_goes_on_with_a_pseudonym_and_a_placeholder_and_its_record_still_imports(ours, open_archive):
    game = ours.add(tale_record(SENTENCE[0]))
    ours.erasure(ours.person("Anna")).carry_out()
    pseudonym = ours.state(game)["turn"]

    ours.move(game, SENTENCE[1] | {"player": pseudonym, "mentions": ["Element 1"]}, MEMBER)
    ours.move(game, {"move": "end"})

    theirs = open_archive()
    assert theirs.state(theirs.add(ours.record(game)))["world"] == ours.state(game)["world"] == {"Element 1": 4}
    assert [each.name for each in ours.worlds().world("Brumalonga").elements] == ["Element 1"]


def test_erasing_a_merged_person_erases_all_of_them_and_their_teams_name(ours):
    team = {"name": "Anna e Bea", "members": ["Anna", "Bea"]}
    ours.add(ocanto_record(registers("uno")))
    game = ours.add(ocanto_record(registers("due", "Anna e Bea"), players=[team, {"name": "Carla"}]))
    first, second = ours.people()["Anna"]
    People(ours.archive, OPERATOR).merge(first, [second])

    ours.erasure(second).carry_out()

    assert (ours.search(), "Anna" in str(ours.events()), ours.record(game)["players"][0]["members"][1]) == (
        [],
        False,
        "Bea",
    )
    with pytest.raises(NotFound, match="already erased"):
        ours.erasure(first).preview()


@pytest.mark.parametrize(
    ("names", "who"), [(["ocanto-first"], "Zefirina"), (["quella-volta-1", "quella-volta-2"], "Ortensio")]
)
def test_importing_the_old_file_again_does_not_bring_the_erased_back(ours, names, who):
    for name in names:
        ours.add(example(name))
    ours.erasure(ours.person(who)).carry_out()

    assert [ours.receipt(example(name)).duplicate for name in names] == [True] * len(names)


def test_a_players_name_is_not_erased_on_its_own(ours):
    ours.add(tale_record())
    references = [words for line in ours.events() for words, kept in line["vault"].items() if kept["value"] == "Anna"]

    assert references
    for reference in references:
        with pytest.raises(Conflict):
            ours.erasure(reference, person=False).carry_out()


def test_a_telling_takes_along_the_names_that_it_brought_into_the_world_and_no_others(ours):
    introduces = {"action": "introduce", "mentions": ["Torre"], "introduces": {"name": "Tritello", "kind": "character"}}
    game = ours.add(tale_record(SENTENCE[0], SENTENCE[1] | introduces, {"move": "end"}))

    ours.erasure(ours.search("pane")[0]["id"], person=False).carry_out()

    assert list(ours.state(game)["world"]) == ["Torre", "Element 2"]


def test_a_key_from_before_an_erasure_is_refused_rather_than_taken_for_any_request(ours):
    game, person = her_evening(ours)
    ours.erasure(person).carry_out()

    with pytest.raises(Conflict, match="made move 5"):
        ours.move(game, {"move": "end"}, key="k")

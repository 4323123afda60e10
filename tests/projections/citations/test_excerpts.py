"""Any words can be cited, and their address keeps its meaning."""

import pytest

from domain.errors import Malformed, NotFound
from domain.media.word_times import TimedWord
from projections.register.excerpts import Excerpts, Selection
from tests.association import MEMBER, PUBLIC
from tests.postgres import on_sqlite
from tests.projections.citations.interviews import SAID, Interview, spoken, words
from tests.stretches import Tape

MILL = (1, 2, 13, 15)
CITED = ["mulino di notte,", "con la lanterna"]


def test_words_across_cues_are_cited_in_full_and_nothing_is_stored(ours):
    tape = Interview(ours)
    size = ours.archive.log.size()

    excerpt = tape.read(tape.cite(*MILL))

    assert (words(excerpt.lines), excerpt.standing, excerpt.today) == (CITED, "unchanged", None)
    assert excerpt.citation.it == (
        "Rosa, intervista di Ugo, «Il mulino», citazione da una registrazione, al minuto 0:01–0:03, Borgo Inventato, "
        f"12 marzo 1998. Custode. https://a.example/recordings/{tape.id}/excerpts/1-1.13-2.15-1000-3000"
    )
    assert tape.read(tape.cite(0, 0)).narrators == ["Rosa"]
    assert ours.archive.log.size() == size


@on_sqlite
@pytest.mark.parametrize("timed", [True, False])
def test_an_excerpt_is_unchanged_until_its_own_words_are(ours, timed):
    tape = Interview(ours, timed=timed)
    code = tape.cite(*MILL)

    def cue(second, text, length=1000):
        return spoken(second, "Rosa", text, length=length, timed=timed)

    def now():
        excerpt = tape.read(code)
        assert " ".join(words(excerpt.lines)) == " ".join(CITED)
        return excerpt.standing, excerpt.today and " ".join(words(excerpt.today))

    tape.correct(1, "Allora si scendeva al mulino di notte,")
    assert now() == ("unchanged", None)
    tape.edit(1, 2, cue(1, "Allora si scendeva al mulino", 500), cue(1.5, "di notte,", 500))
    assert now() == ("unchanged", None)
    tape.edit(2, 4, cue(1.5, "di notte, con la lanterna accesa.", 1500))
    assert now() == ("unchanged", None)
    tape.replace(
        spoken(0, "Ugo", "Pronti.", length=1, timed=timed),
        *(spoken(n, *each, timed=timed) for n, each in enumerate(SAID)),
    )
    assert now() == ("unchanged", None)
    tape.correct(3, "con la vecchia lucerna accesa.")
    assert now() == ("changed", "mulino di notte, con la vecchia lucerna")
    tape.edit(2, 4)
    assert now() == ("changed", [])


@on_sqlite
def test_words_that_were_given_to_another_speaker_have_changed(ours):
    tape = Interview(ours)
    code = tape.cite(2, 2)

    tape.edit(2, 3, spoken(2, "Ugo", SAID[2][1]))

    excerpt = tape.read(code)
    assert (excerpt.standing, excerpt.lines[0].speaker, excerpt.today[0].speaker) == ("changed", "Rosa", "Ugo")


@on_sqlite
def test_offsets_count_code_points_and_never_split_a_letter_or_an_emoji(ours):
    text = "👩🏽‍🌾 la pọ̈rta 🍞 del forno"
    tape = Interview(ours, [("Rosa", text)])

    def cited(start, end):
        return words(tape.read(tape.cite(0, 0, start, end)).lines)

    assert cited(text.index("del"), text.index(" forno")) == ["del"]
    assert cited(text.index("̈"), text.index("del")) == ["pọ̈rta 🍞"]
    assert cited(1, 2) == ["👩🏽‍🌾"]
    with pytest.raises(Malformed, match="No word"):
        tape.cite(0, 0, 4, 5)


@on_sqlite
def test_it_is_heard_by_its_words_times_and_marked_while_a_machines(ours):
    timing = [TimedWord(0, 2, 1000, 1200, 90), TimedWord(3, 9, 1200, 1500, 90), TimedWord(13, 20, 1700, 1900, 90)]
    draft = spoken(1, "Rosa", "Si andava al mulino, poi", words=timing, state="drafted")
    tape = Interview(ours, [SAID[0], draft])

    def heard(start, end):
        (sound,) = tape.read(tape.cite(1, 1, start, end, viewer=MEMBER), MEMBER).sounds
        return sound.start, sound.end

    assert [heard(3, 9), heard(13, 19), heard(10, 12), heard(13, 24)] == [(1.2, 1.5), (1.7, 1.9), (1.2, 1.9), (1.7, 2)]
    both = tape.read(code := tape.cite(0, 1, viewer=MEMBER), MEMBER)
    assert ([each.checked for each in both.lines], both.checked) == ([True, False], False)
    assert "[machine transcript, unchecked]" in both.citation.en
    assert "[machine transcript, unchecked]" in ours.item(tape.passage(1)).citation.en
    assert words(tape.read(code).lines) == [SAID[0][1], None]
    tape.correct(1, draft.text)
    assert "unchecked" not in tape.read(code, MEMBER).citation.en


@on_sqlite
def test_words_with_no_times_are_cited_with_none(ours):
    tape = Interview(ours, timed=False)

    excerpt = tape.read(tape.cite(*MILL))

    assert (excerpt.code, excerpt.start, excerpt.sounds) == ("1-1.13-2.15", None, [])
    assert "minuto" not in excerpt.citation.it + ours.item(tape.passage(1)).citation.it


@on_sqlite
def test_it_is_heard_through_silences_and_by_a_clip_if_only_that_is_open(ours):
    tape = Tape(ours)
    tape.clip(tape.anna)
    tape.close(2.5, 3, "members")

    def sounds():
        excerpts = Excerpts(ours.custode.projector, PUBLIC, tape.id)
        found = excerpts.view(excerpts.of(Selection(1, 3))).sounds
        return [(each.address.split("/")[5], each.start, each.end, each.withheld) for each in found]

    assert sounds() == [("copy", 1, 4, [(2.5, 3)])]
    ours.consent("Bruno", "public", voice="members")
    assert sounds() == [("clips", 0, 2, [(2.5, 3)])]
    ours.consent("Anna", "public", voice="members")
    assert sounds() == []


@on_sqlite
def test_a_mistyped_address_gives_no_other_words(ours):
    tape = Interview(ours)
    wrong = ["2-1.0-1.2", "0-1.0-1.2", "1-9.0-9.2", "1-2.0-1.2", "1-1.0-1.99", "1-1.5-1.5", "1-1.0-1.2-0-900", "1-1.0"]

    for code in (*wrong, "1-1.0-1.2-1500-1200", "1-1.0-1.٢", "1-1.0-1." + "9" * 5000):
        with pytest.raises(NotFound, match="address is mistaken"):
            tape.read(code)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.indexes.tokenizer import WORD
from projections.register.retellings.differences import MOST_WORDS, differences

SIGNS = {"same": "{}", "added": "+{}+", "omitted": "[{}]"}
TEXTS = st.lists(
    st.lists(st.sampled_from(["il", "lupo", "di", "città", "🍞", "l’", ",", ". ", " ", " ", "\n"])).map("".join)
)


@pytest.mark.parametrize(
    ("base", "text", "marked"),
    [
        ("Salimmo sulla Torre.", "Volammo sulla Luna.", "[Salimmo]+Volammo+ sulla [Torre]+Luna+."),
        ("Al mulino, di NOTTE.", "al mulino di notte!", "al mulino di notte!"),
        ("la città", "la citta\u0300", "la citta\u0300"),
        ("un pero", "un però", "un [pero]+però+"),
        ("dell'acqua", "dell’olio", "dell’[acqua]+olio+"),
        ("al mulino vecchio, poi via", "al mulino, poi via", "al mulino[vecchio], poi via"),
        ("Venne. Poi tornò.", "Venne.", "Venne.[Poi tornò]"),
        ("tre pecore di razza nera", "un carro di fieno", "[tre pecore di razza nera]+un carro di fieno+"),
        ("Rubò e la portò via. La sera tornò.", "Rubò. La sera tornò.", "Rubò[e la portò via]. La sera tornò."),
        ("il lupo|venne giù", "il|lupo venne|su", "il|lupo venne|[giù]+su+"),
    ],
)
def test_words_are_marked_and_a_transcribers_habits_are_not(base, text, marked):
    found = differences(base.split("|"), text.split("|")).paragraphs

    assert "|".join("".join(SIGNS[each.change].format(each.text) for each in own) for own in found) == marked


@settings(max_examples=50)
@given(TEXTS, TEXTS.filter(any))
def test_the_marks_lose_no_word_of_either_text(base, paragraphs):
    found, tally = differences(base, paragraphs)

    assert ["".join(each.text for each in own if each.change != "omitted") for own in found] == paragraphs
    kept = " ".join(each.text for own in found for each in own if each.change != "added")
    assert WORD.findall(kept) == WORD.findall(" ".join(base))
    assert tally.same + tally.omitted == len(WORD.findall(kept))


def test_a_text_beyond_the_limit_is_given_whole_and_unmarked():
    found, tally = differences(["uno"], [long := "due " * (MOST_WORDS + 1)])

    assert ([each.text for each in found[0]], tally) == ([long], None)

import copy
import json
import pickle
import subprocess
import sys
from dataclasses import asdict, make_dataclass
from pathlib import Path

import pytest

from domain.errors import IllegalMove, Unfit
from domain.ocanto.narration import MOVED, SEEDS
from domain.text import catalogues
from domain.text.messages import Either, _, joined, ngettext
from domain.text.phrases import BrokenRule, Phrase, Unit, Who
from domain.text.wording import WITHHELD_MARK, Wording
from tests.association import ocanto_record
from tests.table import Table
from tests.translations import SLOVENE_PLURALS, translate

STAYS, TOO_LONG = "{who} stays.", "has {count:,} characters; the limit is {most:,}"


@pytest.fixture
def add(tmp_path):
    def added(*given, **more):
        translate(tmp_path, *given, **more)
        catalogues.read_also(tmp_path / "languages")

    return added


def test_a_message_is_the_same_pair_as_any_wording():
    message, pair = _(STAYS, who="Anna"), Wording("Anna si ferma.", "Anna stays.")
    it, en = message

    assert (it, en) == (message.it, message.en) == (message[0], message[-1]) == message == pair
    assert (message != pair, hash(message), repr(message), pair.it in message) == (False, hash(pair), repr(pair), True)
    assert pickle.loads(pickle.dumps(message)) == copy.deepcopy(message) == message._replace(en=pair.en) == pair
    assert json.loads(json.dumps(message)) == list(pair)


def test_a_message_is_sorted_joined_and_searched_as_its_pair():
    message, pair, later = _(STAYS, who="Anna"), Wording("Anna si ferma.", "Anna stays."), _(STAYS, who="Bruno")

    assert sorted([later, Wording("Ada", "Zoe"), message]) == [("Ada", "Zoe"), pair, later]
    assert [message + message, pair + message, tuple(pair) + message, message * 2, 2 * message] == [pair * 2] * 5
    assert (message.index(pair.en), message.count(pair.it)) == (1, 1)
    assert asdict(make_dataclass("Answer", ["why"])(message)) == {"why": pair}


def test_a_copy_of_an_unfit_value_still_says_why():
    unfit = Unfit(_("must not be blank"))

    for each in (copy.copy(unfit), pickle.loads(pickle.dumps(unfit))):
        assert (str(each), each.wording) == ("must not be blank", unfit.wording)


def test_a_program_may_still_bring_its_own_italian_and_english():
    lens = Table(ocanto_record()).lens
    phrase = Phrase("{who} ha {seeds}, {n:>2}", "{who} has {seeds}, {n}", who=Who(0), seeds=SEEDS.of(1200), n="x")

    assert lens.say(Phrase(*MOVED["swap"], who=Who(1), to=3), "it") == "Lì c’era Bruno, che va alla casella 3."
    assert lens.say(phrase, "en") == "Anna has 1,200 Seeds, x"
    assert lens.say(BrokenRule("own", "No, {who}!", "Nay, {who}!", who=Who(0)).why, "it") == "No, Anna!"
    assert (Unfit("va male", "is bad").wording, str(Unfit(it="va male", en="is bad"))) == (
        ("va male", "is bad"),
        "is bad",
    )
    assert Unit(Wording("uovo", "egg"), Wording("uova", "eggs")).of(2000) == ("2.000 uova", "2,000 eggs")
    assert (SEEDS.one, SEEDS.many) == (("Seme", "Seed"), ("Semi", "Seeds"))


def test_english_loads_no_catalogue_and_italian_needs_only_the_domain():
    program = """
import sys
from domain.input_types import clean_name
try:
    clean_name("x" * 2000)
except ValueError as unfit:
    assert "2,000" in str(unfit) and "babel" not in sys.modules
    assert unfit.wording.it == "ha 2000 caratteri, e il limite è 200" and "archive" not in sys.modules
else:
    sys.exit(1)
"""
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)


def test_numbers_and_lists_follow_the_language(add):
    add("de", {TOO_LONG: "{count:,} > {most}"})
    add("fr", {TOO_LONG: "{count:,} > {most}"})
    numbers, lists = _(TOO_LONG, count=12345, most=12345), joined([["a", "b", "c"], Either("ab")], "; ")

    assert [numbers.spoken(each) for each in ("de", "fr")] == ["12.345 > 12345", "12\u202f345 > 12345"]
    assert [lists.spoken(each) for each in ("it", "en", "de")] == [
        "a, b e c; a o b",
        "a, b and c; a or b",
        "a, b und c; a oder b",
    ]


def test_what_babel_lacks_of_a_language_comes_from_the_fallback(add):
    add("fur", {})

    assert joined([Either("ab"), SEEDS.of(1200)]).spoken("fur") == "a o b 1.200 Semi"


def test_a_language_has_as_many_plurals_as_it_needs(add):
    add("sl", {"Seed": ("seme", "semeni", "semena", "semen")}, plurals=SLOVENE_PLURALS)

    assert [SEEDS.of(n).spoken("sl") for n in (1, 2, 3, 5, 101)] == [
        "1 seme",
        "2 semeni",
        "3 semena",
        "5 semen",
        "101 seme",
    ]


@pytest.mark.parametrize("rule", ["n / 0", "n + 7"])
def test_a_senseless_rule_for_plurals_gives_the_last_form(add, rule):
    add("de", {"One game": ("Ein Spiel", "{n} Spiele")}, plurals=f"nplurals=2; plural={rule};")

    assert ngettext("One game", "{n} games", 3).spoken("de") == "3 Spiele"


@pytest.mark.parametrize(
    ("fallback", "said", "mark"), [("", "Anna si ferma.", "[riservato]"), ("en", "Anna stays.", "[withheld]")]
)
@pytest.mark.parametrize("texts", [{}, {STAYS: " "}, {STAYS: "{who} bleibt."}], ids=["missing", "blank", "fuzzy"])
def test_what_is_not_translated_comes_in_the_language_that_the_translator_chose(add, texts, fallback, said, mark):
    add("de", texts, fallback=fallback, fuzzy=[STAYS] if "bleibt" in str(texts) else [])

    assert (_(STAYS, who="Anna").spoken("de"), WITHHELD_MARK.spoken("de")) == (said, mark)


@pytest.mark.parametrize(
    "wrong", ["{wer} bleibt", "{who.__class__}", "{who[0]}", "{who!r}", "{who:>9999}", "{who", "{}"]
)
def test_a_translation_with_a_wrong_placeholder_is_left_out_and_named(add, wrong):
    add("de", {STAYS: wrong})

    assert _(STAYS, who="Anna").spoken("de") == "Anna si ferma."
    assert [each.misfits for each in catalogues.readings().values()] == [[wrong]]


def test_percent_signs_and_a_fact_that_looks_like_a_placeholder_stay_as_they_are(add):
    add("de", {STAYS: "{who} bleibt zu 100% %s %(who)s"})

    assert _(STAYS, who="{who}").spoken("de") == "{who} bleibt zu 100% %s %(who)s"


@pytest.mark.parametrize(
    ("code", "name", "tag", "called", "amount"),
    [
        ("fur", "", "fur", "Furlan", "1.200"),
        ("de_CH", "", "de-CH", "Deutsch (Schweiz)", "1'200"),
        ("qaa", "Nòneso", "qaa", "Nòneso", "1.200"),
        ("qab", "", "qab", "Qab", "1.200"),
    ],
)
def test_a_language_has_a_name_and_numbers_even_if_babel_lacks_it(add, code, name, tag, called, amount):
    add(code, {}, name=name)

    assert (catalogues.languages(), catalogues.catalogue(tag).name) == (("it", "en", tag), called)
    assert SEEDS.of(1200).spoken(tag).replace("’", "'") == f"{amount} Semi"


def test_a_file_for_italian_mends_single_texts(add):
    add("it", {STAYS: "{who} resta lì."})

    assert (_(STAYS, who="Anna").it, SEEDS.one.it, catalogues.languages()) == ("Anna resta lì.", "Seme", ("it", "en"))


def test_a_broken_rule_names_its_players_in_every_language(add):
    add("de", {"It is not {who}'s turn to `{move}`.": "{who} ist nicht dran."})

    with pytest.raises(IllegalMove) as refused:
        Table(ocanto_record()).make("roll", "Bruno", dice=[1, 2])

    assert refused.value.wording.spoken("de") == "Bruno ist nicht dran."

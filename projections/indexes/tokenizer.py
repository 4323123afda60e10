"""Turns texts into the words and terms that both databases index."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain
from threading import Lock
from typing import NamedTuple

import Stemmer

from projections.indexes.speech_marks import readings

LONGEST_WORD = 64
ITEM_BYTES = 900_000
"""PostgreSQL holds a megabyte of distinct terms for one item. Both databases stop at the same term."""

_IDEOGRAPHS = "\u3400-\u9fff"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
WORD = re.compile(rf"[{_IDEOGRAPHS}{_EMOJI}]|(?:[^\W_ʼ{_IDEOGRAPHS}{_EMOJI}]+[\u0300-\u036f\u00ad]*)++")
_ASCII_GAPS = {code: " " for code in range(128) if not chr(code).isalnum()}
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l"})
_LENGTH_AND_STRESS = str.maketrans("", "", "ːˑˈˌ")
_GRAMMAR = """
    il lo la i gli le l un uno una di d a da in con su per tra fra e ed o che c
    del dello della dei degli delle dell al allo alla ai agli alle all dal dallo dalla dai dagli dalle dall
    nel nello nella nei negli nelle nell sul sullo sulla sui sugli sulle sull col coll quell quest
    the an of and or to on at s
"""
SMALL_WORDS = frozenset(_GRAMMAR.split())
_IRREGULAR = {"uomini": "uomo", "buoi": "bue", "men": "man", "women": "woman", "children": "child"}

_stemmer = Stemmer.Stemmer("italian", 0)  # With no cache, which would keep erased words.
_stemmer_lock = Lock()


def _words_of(text: str) -> list[str]:
    """As `WORD` finds them, and several times sooner where a text is all ASCII."""
    return text.translate(_ASCII_GAPS).split() if text.isascii() else WORD.findall(text)


def plain(word: str) -> str:
    """Without case or accents."""
    if word.isascii():
        return word.lower()[:LONGEST_WORD]
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold()).translate(_LIGATURES)
    letters = letters.translate(_LENGTH_AND_STRESS)
    kept = (each for each in letters if each.isalnum() or unicodedata.category(each) in {"So", "Sk", "Cn"})
    return "".join(kept)[:LONGEST_WORD]


def plain_words(text: str) -> list[str]:
    return [each for word in _words_of(text) if (each := plain(word))]


def stem(word: str) -> str:
    """Of a plain word: with its accent, *qualità* would part ways with *qualita*."""
    word = _IRREGULAR.get(word, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    with _stemmer_lock:
        cut: str = _stemmer.stemWord(word)
    return cut[:-1] if cut.endswith(("qua", "que", "qui", "quo")) and len(cut) > 3 else cut


def in_title(term: str) -> str:
    """A title's terms are indexed once more in this form."""
    return f"_{term}"


def of_evening(game: str) -> str:
    """The term of the entries that come from a game."""
    return f"__{game.replace('-', '')}"


def beginnings(term: str) -> str:
    """How every word of this stem begins, without case or accents. Stemming rewrites no more than a word's end."""
    return term[: max(1, min(3, len(term) - 2))]


class Analysed(NamedTuple):
    terms: list[str]
    """Distinct: each word's stem, and the word itself for prefixes and phrases."""
    sequence: str
    """Every word in order between spaces, in which to look for a phrase.

    A bar stands between two texts, and a slash between two readings of one.
    """


def texts_in(sequence: str) -> list[list[list[str]]]:
    """The words of each reading of each text, the title first."""
    return [[reading.split() for reading in text.split("/")] for text in sequence.split("|")]


class Analyser(dict[str, tuple[str, str]]):
    """From a word as it was written to its plain form and its stem.

    It remembers the words that it has met, so it lives for one batch or one search and keeps no erased word.
    """

    def __missing__(self, word: str) -> tuple[str, str]:
        forms = self[word] = ((bare := plain(word)), stem(bare))
        return forms

    def _forms_in(self, text: str) -> list[tuple[str, str]]:
        written, *others = map(_words_of, readings(text))
        forms = list(map(self.__getitem__, written))
        for words in others:
            forms += [("/", ""), *map(self.__getitem__, words)]
        return forms

    def analyse(self, title: str, body: Iterable[str]) -> Analysed:
        texts = [self._forms_in(text) for text in (title, *body)]
        distinct = dict.fromkeys(chain.from_iterable(chain.from_iterable(texts)))
        distinct.pop("", None)
        distinct.pop("/", None)
        terms = [*dict.fromkeys(in_title(each) for pair in texts[0] for each in pair if each in distinct), *distinct]
        if len(terms) * (4 * LONGEST_WORD + 7) > ITEM_BYTES:
            room = ITEM_BYTES
            terms = [each for each in terms if (room := room - len(each.encode()) - 6) >= 0]
        sequence = " | ".join([" ".join([bare for bare, _ in text if bare]) for text in texts])
        return Analysed(terms, f" {sequence} ")

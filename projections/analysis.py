"""Turns texts and queries into the terms that both databases index."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from threading import Lock

import Stemmer

LONGEST_TERM = 64
ITEM_BYTES = 900_000
"""PostgreSQL holds a megabyte of distinct terms for one item. Both databases stop at the same term."""
SNIPPET_CHARACTERS = 200

_IDEOGRAPHS = "\u3400-\u9fff"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}{_EMOJI}]|(?:[^\W_ʼ{_IDEOGRAPHS}{_EMOJI}][\u0300-\u036f\u00ad]*)+")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l"})
_IRREGULAR = {"uomini": "uomo", "buoi": "bue", "men": "man", "women": "woman", "children": "child"}
_GRAMMAR = """
    il lo la i gli le l un uno una di d a da in con su per tra fra e ed o che c
    del dello della dei degli delle dell al allo alla ai agli alle all dal dallo dalla dai dagli dalle dall
    nel nello nella nei negli nelle nell sul sullo sulla sui sugli sulle sull col coll quell quest
    the an of and or to on at s
"""
_SMALL_WORDS = frozenset(_GRAMMAR.split())

_stemmer = Stemmer.Stemmer("italian", 0)  # With no cache, which would keep erased words.
_stemmer_lock = Lock()


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold()).translate(_LIGATURES)
    return "".join(each for each in letters if each.isalnum() or unicodedata.category(each) in {"So", "Sk", "Cn"})


def term(word: str) -> str:
    """Accents go before the stemmer does its work, or *qualità* and *qualita* would part ways."""
    plain = _plain(word)[:LONGEST_TERM]
    plain = _IRREGULAR.get(plain, plain)
    if len(plain) > 3 and plain.endswith("s") and not plain.endswith("ss"):
        plain = plain[:-3] + "y" if plain.endswith("ies") else plain[:-1]
    with _stemmer_lock:
        stem: str = _stemmer.stemWord(plain)
    return stem[:-1] if stem.endswith(("qua", "que", "qui", "quo")) and len(stem) > 3 else stem


def index_terms(title: str, body: Iterable[str]) -> tuple[list[str], list[str]]:
    """The distinct terms of an item's title, and of its other texts."""
    # The cache lives for one item, so that no told word lingers in memory after its erasure.
    cached, room = lru_cache(maxsize=None)(term), ITEM_BYTES
    fields: tuple[list[str], list[str]] = ([], [])
    for terms, texts in zip(fields, ([title], body), strict=True):
        for each in dict.fromkeys(cached(word) for text in texts for word in _WORD.findall(text)):
            room -= len(each.encode()) + 6
            if each and room >= 0:
                terms.append(each)
    return fields


def query_terms(query: str) -> list[str]:
    """What an item must hold to match. Articles and prepositions count only when the query has nothing else."""
    words = _WORD.findall(query)
    words = [word for word in words if _plain(word) not in _SMALL_WORDS] or words
    return [each for each in dict.fromkeys(map(term, words)) if each]


def snippet(texts: Iterable[str], terms: Collection[str]) -> str:
    """A stretch of the original around the first match; failing that, the start of the first text."""
    texts = list(texts)
    for text in texts if terms else ():
        if found := next((word for word in _WORD.finditer(text) if term(word[0]) in terms), None):
            return _around(text, found.start())
    return _around(texts[0], 0) if texts else ""


def _around(text: str, index: int) -> str:
    start = max(0, min(index - SNIPPET_CHARACTERS // 3, len(text) - SNIPPET_CHARACTERS))
    end = start + SNIPPET_CHARACTERS
    if start:
        start = text.find(" ", start, index) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", index + 1, end), 0) or end
    return "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))

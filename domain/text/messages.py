"""What Custode says to people: written in English, and put into another language when somebody reads it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self

from domain.text.catalogues import PLACEHOLDER, Key, catalogue
from domain.text.wording import Wording


class Either(tuple[object, ...]):
    """A list that is joined by “or”."""


class Message(Wording):
    """A wording that the catalogues translate, and the facts for its placeholders.

    Those are numbers, strings, wordings, functions of the language, or lists of these. See also `Lens.named`.
    """

    key: Key
    english: str
    amount: int | None
    facts: Mapping[str, object]

    def __new__(cls, key: Key, english: str, facts: Mapping[str, object], amount: int | None = None) -> Self:
        message = tuple.__new__(cls, (english, english))
        message.key, message.english, message.facts, message.amount = key, english, facts, amount
        return message

    def spoken(self, language: str) -> str:
        text = translated(self.key, self.english, language, self.amount)
        return fill(text, self.facts, language) if self.facts else text

    def filled(self, **facts: object) -> "Message":
        return Message(self.key, self.english, {**self.facts, **facts}, self.amount)

    def then(self, sentence: Wording | None) -> "Message":
        return Message((None, ""), "{first} {next}", {"first": self, "next": sentence}) if sentence else self

    @property
    def template(self) -> "Message":
        return Message(self.key, self.english, {}, self.amount)

    # The rest makes it the same pair of texts as any other wording.

    @property
    def it(self) -> str:
        return self.spoken("it")

    @property
    def en(self) -> str:
        return self.spoken("en")

    def __iter__(self) -> Iterator[str]:
        return iter((self.it, self.en))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __contains__(self, text: object) -> bool:
        return text in tuple(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Wording], tuple[str, ...]]:
        return Wording, tuple(self)

    def __repr__(self) -> str:
        return repr(Wording(*self))

    _make = Wording._make  # type: ignore[assignment]


def _(english: str, /, **facts: object) -> Message:
    return Message((None, english), english, facts)


def pgettext(context: str, english: str, /, **facts: object) -> Message:
    """For an English text that has several meanings."""
    return Message((context, english), english, facts)


def ngettext(one: str, many: str, n: int, /, **facts: object) -> Message:
    """For a text that depends on a count, which is also its fact `n`."""
    return Message((None, one), one if n == 1 else many, {"n": n, **facts}, n)


def verbatim(text: Callable[[str], str]) -> Message:
    """What a function of the language says, with no translation of its own."""
    return Message((None, ""), "{text}", {"text": text})


def joined(parts: Sequence[object], by: str = " ") -> Message:
    return verbatim(lambda language: by.join(worded(each, language) for each in parts))


def capitalised(wording: Wording) -> Message:
    return verbatim(lambda language: (text := wording.spoken(language))[:1].upper() + text[1:])


def translated(key: Key, english: str, language: str, amount: int | None = None) -> str:
    found = language != "en" and catalogue(language).texts.get(key)
    return found.form(amount) if found else english


def fill(text: str, facts: Mapping[str, object], language: str, escape: Callable[[str], str] = str) -> str:
    """Not by `str.format`, which would let a translation look inside a fact, or fail on a brace."""

    def put(found: re.Match[str]) -> str:
        fact = facts.get(found[1], found[0])
        return escape(grouped(fact, language) if found[2] and isinstance(fact, int) else worded(fact, language))

    return PLACEHOLDER.sub(put, text)


def worded(fact: object, language: str) -> str:
    if isinstance(fact, str):
        return fact
    if isinstance(fact, Wording):
        return fact.spoken(language)
    if not isinstance(fact, Iterable):
        return str(fact(language) if callable(fact) else fact)
    items = [worded(each, language) for each in fact]
    style: Literal["or", "standard"] = "or" if isinstance(fact, Either) else "standard"
    if language == "en" or len(items) < 2:
        return listed(items, "or" if style == "or" else "and")
    from babel.lists import format_list

    return format_list(items, style, catalogue(language).locales[style])


def grouped(number: int, language: str) -> str:
    if language == "en" or 0 <= number < 1000:
        return f"{number:,}"
    from babel.numbers import format_decimal

    return format_decimal(number, locale=catalogue(language).locales["numbers"])


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)

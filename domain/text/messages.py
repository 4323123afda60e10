"""What Custode says to people: written in English, and put into another language when somebody reads it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, Self

from domain.text.catalogues import PLACEHOLDER, Key, catalogue
from domain.text.plain_english import PLAIN_ENGLISH
from domain.text.wording import Wording

if TYPE_CHECKING:
    from babel import Locale


class Either(tuple[object, ...]):
    """A list that is joined by “or”."""


class Plainly(str):
    """A language's tag, for a reader who sees a page's controls and not a record's fields."""

    __slots__ = ()


class Message(Wording):
    """A wording that the catalogues translate, and the facts for its placeholders.

    Those are numbers, strings, wordings, functions of the language, or lists of these.
    """

    key: Key
    english: str
    amount: int | None
    facts: Mapping[str, object]

    def __new__(cls, key: Key | str, english: str, facts: Mapping[str, object] = {}, amount: int | None = None) -> Self:
        if isinstance(key, str):  # As `dataclasses.asdict` copies a named tuple: from its two texts.
            return Wording(key, english)  # type: ignore[return-value]
        message = tuple.__new__(cls, (english, english))
        message.key, message.english, message.facts, message.amount = key, english, facts, amount
        return message

    def spoken(self, language: str, word: Callable[[object, str], str] | None = None) -> str:
        """`word` is for facts of other kinds, and takes the place of `worded`."""
        text = translated(self.key, self.english, language, self.amount)
        return fill(text, self.facts, language, word or worded) if self.facts else text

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

    def __radd__(self, other: tuple[object, ...]) -> tuple[object, ...]:
        return other + tuple(self)

    def __reduce__(self) -> tuple[type[Wording], tuple[str, ...]]:
        return Wording, tuple(self)

    def __repr__(self) -> str:
        return repr(Wording(*self))

    def index(self, *sought: Any) -> int:
        return tuple(self).index(*sought)

    def count(self, text: object) -> int:
        return tuple(self).count(text)

    _make = Wording._make  # type: ignore[assignment]


def _on_the_pair(method: Callable[..., object]) -> Callable[..., object]:
    return lambda *given: method(*(tuple(each) if isinstance(each, Message) else each for each in given))


for _name in ("getitem", "contains", "hash", "eq", "ne", "lt", "le", "gt", "ge", "add", "mul", "rmul"):
    setattr(Message, f"__{_name}__", _on_the_pair(getattr(tuple, f"__{_name}__")))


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


def by_reader(*, plainly: Wording, in_notation: Wording | str) -> Message:
    return verbatim(lambda language: worded(plainly if isinstance(language, Plainly) else in_notation, language))


def capitalised(wording: Wording) -> Message:
    return verbatim(lambda language: (text := wording.spoken(language))[:1].upper() + text[1:])


def translated(key: Key, english: str, language: str, amount: int | None = None) -> str:
    found = language != "en" and catalogue(language).texts.get(key)
    if found:
        return found.form(amount)
    return PLAIN_ENGLISH.get(english, english) if isinstance(language, Plainly) else english


def fill(text: str, facts: Mapping[str, object], language: str, word: Callable[[object, str], str]) -> str:
    """Not by `str.format`, which would let a translation look inside a fact, or fail on a brace."""
    said, rest = _pieces(text)
    for unfilled, name, marks, after in rest:
        fact = facts.get(name, unfilled)
        said += word(grouped(fact, language) if marks and isinstance(fact, int) else fact, language) + after
    return said


@cache
def _pieces(text: str) -> tuple[str, list[tuple[str, str, str | None, str]]]:
    """How it begins; then each placeholder, whole and in its two parts, with the text that follows it."""
    first, *after = PLACEHOLDER.split(text)[::3]
    return first, [(each[0], each[1], each[2], after[at]) for at, each in enumerate(PLACEHOLDER.finditer(text))]


def worded(fact: object, language: str) -> str:
    if isinstance(fact, str):
        return fact
    if isinstance(fact, Wording):
        return fact.spoken(language)
    if not isinstance(fact, Iterable):
        return str(fact(language) if callable(fact) else fact)
    items = [worded(each, language) for each in fact]
    style: Literal["standard", "or"] = "or" if isinstance(fact, Either) else "standard"
    return _list_of(len(items), style, None if language == "en" else catalogue(language).locales[style]).format(*items)


@lru_cache(maxsize=200)
def _list_of(length: int, style: Literal["standard", "or"], locale: "Locale | None") -> str:
    """With a gap for each item. Every throw of two dice is a list, and Babel takes its time."""
    gaps = [f"{{{each}}}" for each in range(length)]
    if locale is None:
        return listed(gaps, "or" if style == "or" else "and")
    from babel.lists import format_list

    return format_list(gaps, style, locale)


def grouped(number: int, language: str) -> str:
    if language == "en" or 0 <= number < 1000:
        return f"{number:,}"
    from babel.numbers import format_decimal

    return format_decimal(number, locale=catalogue(language).locales["numbers"])


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"

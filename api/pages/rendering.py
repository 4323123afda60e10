"""Jinja, set up for each language.

A template gives every text in both: `t("Tocca a {who}", "It is {who}’s turn", who=name)`. So none can lack one.
"""

from collections.abc import Callable, Hashable, Iterator, MutableMapping, Sequence
from datetime import date, datetime
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import quote

from babel.dates import format_date, format_datetime
from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from api.pages import vocabulary
from domain.games import GAMES
from domain.input_types import Withheld
from domain.text.phrases import listed
from domain.text.wording import WITHHELD_MARK, Language, Wording

_LOCALES = {"it": "it_IT", "en": "en_GB"}
_escaped = cache(escape)


@lru_cache(maxsize=1000)
def _once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """A drawing that is the same every time is made once. Nobody's words may go into it."""
    return macro(*arguments)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy. Jinja's own chain of two mappings is slow to go through, and every `import` does so."""
        return {**self.globals, **(d or {})}


@cache
def templates(language: Language) -> Environment:
    locale = _LOCALES[language]

    def shown(value: object) -> object:
        if isinstance(value, Withheld):
            value = WITHHELD_MARK
        return value.spoken(language) if isinstance(value, Wording) else "" if value is None else value

    def t(it: str, en: str, /, **facts: object) -> Markup:
        text = _escaped(it if language == "it" else en)
        return text.format(**{name: shown(fact) for name, fact in facts.items()}) if facts else text

    def day(given: date | str) -> str:
        return format_date(date.fromisoformat(given) if isinstance(given, str) else given, "long", locale)

    def moment(timestamp: str) -> str:
        """In the server's own time zone."""
        return format_datetime(datetime.fromisoformat(timestamp).astimezone(), "d MMMM y, HH:mm", locale=locale)

    environment = _Environment(
        loader=PackageLoader("api.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"t": t, "lang": language, "words": vocabulary, "games": GAMES, "zip": zip, "once": _once}
    environment.filters |= {
        "shown": shown,
        "day": day,
        "moment": moment,
        "number": partial(format_decimal, locale=locale),
        "listed": lambda items: listed([str(shown(each)) for each in items], "e" if language == "it" else "and"),
        "clock": _clock,
        "marked": _marked,
        "segment": _segment,
    }
    environment.tests["withheld"] = lambda value: isinstance(value, Withheld)
    return environment


def _segment(text: str) -> str:
    """A browser would take a name of dots for a way up the path. Names match whatever their outer spaces."""
    return quote(text + " " * (text in (".", "..")), safe="")


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes}:{second:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def _marked(text: str, spans: Sequence[tuple[int, int]]) -> Markup:
    def pieces() -> Iterator[str]:
        done = 0
        for start, end in spans:
            yield text[done:start]
            yield Markup("<mark>{}</mark>").format(text[start:end])
            done = end
        yield text[done:]

    return Markup().join(pieces())

"""Jinja, set up for each language.

A template's texts are messages, as in Python: `_("It is {who}’s turn", who=name)`. Translations and facts are escaped.
"""

from collections.abc import Callable, Hashable, Iterator, MutableMapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache, partial
from secrets import token_hex
from typing import Any
from urllib.parse import quote, urlencode

from babel.dates import format_date
from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from api.pages import vocabulary
from api.pages.bylines import linked
from api.pages.guide.links import guide_link
from archive.time_zone import local, local_day
from domain.games import GAMES
from domain.input_types import Withheld
from domain.text.catalogues import Key, catalogue, languages
from domain.text.messages import fill, translated, worded
from domain.text.wording import WITHHELD_MARK, Wording, data_language

_escaped = cache(escape)
_SHARED_PARTS = ("art", "blocks", "fields", "evenings", "register")
"""Every template has their macros, and those of `parts/play.html` as `play`. Each may use the ones before it."""


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy. Jinja's own chain of two mappings is slow to go through, and every `import` does so."""
        return {**self.globals, **(d or {})}


@lru_cache(maxsize=1000)
def _once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """A drawing that is the same every time is made once. Nobody's words may go into it."""
    return macro(*arguments)


def templates(language: str, *, on_site: bool = False) -> Environment:
    """With `on_site`, for the pages of a static site, which have no server behind them."""
    return _templates(language, on_site)


@cache
def _templates(language: str, on_site: bool) -> Environment:
    def shown(value: object) -> object:
        if isinstance(value, Withheld):
            value = WITHHELD_MARK
        return value.spoken(language) if isinstance(value, Wording) else "" if value is None else value

    def escaped_fact(fact: object, language: str) -> str:
        return str(escape(worded(shown(fact), language)))

    def say(key: Key, english: str, facts: dict[str, object], amount: int | None = None) -> Markup:
        text = _escaped(translated(key, english, language, amount))
        return Markup(fill(str(text), facts, language, escaped_fact)) if facts else text

    def gettext(english: str, /, **facts: object) -> Markup:
        return say((None, english), english, facts)

    def pgettext(context: str, english: str, /, **facts: object) -> Markup:
        return say((context, english), english, facts)

    def ngettext(one: str, many: str, n: int, /, **facts: object) -> Markup:
        return say((None, one), one if n == 1 else many, {"n": n, **facts}, n)

    def day(given: date | str) -> str:
        given = date.fromisoformat(given) if isinstance(given, str) else given
        return format_date(given, "long", catalogue(language).locales["dates"])

    def typed_date(typed: object) -> object:
        """A day as it comes from a file's tags is spelt out. All else stays as it was typed."""
        with suppress(ValueError):
            if isinstance(typed, str) and date.fromisoformat(typed).isoformat() == typed:
                return day(typed)
        return typed

    def moment(timestamp: str) -> str:
        there = local(timestamp)
        return f"{day(there.date())}, {there:%H:%M}"

    environment = _Environment(
        loader=PackageLoader("api.pages"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.install_gettext_callables(gettext, ngettext, pgettext=pgettext)  # type: ignore[attr-defined]
    # The extension's own `_` looks `gettext` up again at every call.
    environment.globals |= {"_": gettext, "lang": language, "languages": _languages}
    environment.globals |= {"data_lang": partial(data_language, language), "on_site": on_site, "guide_link": guide_link}
    environment.globals |= {"words": vocabulary, "games": GAMES, "zip": zip, "once": _once, "new_key": token_hex}
    environment.filters |= {
        "shown": shown,
        "day": day,
        "typed_date": typed_date,
        "moment": moment,
        "local_day": local_day,
        "number": lambda number: format_decimal(number, locale=catalogue(language).locales["numbers"]),
        "listed": lambda items: worded([str(shown(each)) for each in items], language),
        "linked": partial(linked, language=language),
        "clock": _clock,
        "marked": _marked,
        "segment": _segment,
        "query": partial(urlencode, doseq=True),
    }
    environment.tests["withheld"] = lambda value: isinstance(value, Withheld)
    for part in _SHARED_PARTS:
        macros = vars(environment.get_template(f"parts/{part}.html").module)
        environment.globals |= {name: each for name, each in macros.items() if isinstance(each, Macro)}
        if part == "art":
            environment.globals["art"] = lru_cache(maxsize=1000)(macros["art"])
    environment.globals["play"] = environment.get_template("parts/play.html").module
    return environment


def _languages() -> dict[str, str]:
    return {tag: catalogue(tag).name for tag in languages()}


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

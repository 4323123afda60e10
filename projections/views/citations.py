"""Ready citations, each with the lasting address of what it cites."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from pydantic import Field

from archive.archive import Archive
from archive.publishing.identity import identity
from domain.errors import Unfit
from domain.games import GAMES
from domain.input_types import Shown, clean_day
from domain.play.views import View
from domain.text.wording import Language, Nature, Wording
from domain.values import Id
from projections.indexes.register_files import FILE_KINDS
from projections.views.game_list import Heading
from projections.views.site_addresses import site_address

Cited = Literal["entry", "telling", "passage", "game", "recording", "photograph", "document", "collection"]

FICTION = Wording("storia inventata", "invented story, fiction")
UNCHECKED = Wording("trascrizione automatica, non verificata", "machine transcript, unchecked")
_FOLDERS: dict[Cited, str] = {"game": "games", "collection": "collections", **dict.fromkeys(FILE_KINDS, "recordings")}
CITING = {
    "cite.entry": Wording("voce del Registro", "entry in the Register"),
    "cite.telling": Wording("racconto", "telling"),
    "cite.passage": Wording("brano di una registrazione", "passage of a recording"),
    "cite.game": Wording("serata di gioco", "evening of play"),
    "cite.recording": Wording("registrazione", "recording"),
    "cite.photograph": Wording("fotografia", "photograph"),
    "cite.document": Wording("documento", "document"),
    "cite.fiction": FICTION,
    "cite.excerpt": Wording("citazione da una registrazione", "excerpt of a recording"),
    "cite.unchecked": UNCHECKED,
    "cite.version": Wording("versione", "version"),
    "cite.interviewer": Wording("intervista di", "interviewed by"),
    "cite.in_answer": Wording("racconto in risposta a", "telling in answer to"),
    "cite.quoted": Wording("«{}»", "“{}”"),
    "cite.move": Wording("mossa", "move"),
    "cite.at": Wording("al minuto", "at"),
    "cite.undated": Wording("s.d.", "n.d."),
    "cite.and": Wording(" e ", " and "),
}
_LIVE_CITING = CITING | {"cite.collection": Wording("raccolta", "collection")}
ALSO_AT = Wording("Anche su", "Also at")


class Citation(View):
    address: str
    """Under the archive's base URL; without one, the item's URN."""
    it: str
    en: str
    site_address: str | None = Field(None, exclude_if=lambda address: address is None)
    """Of the same page on the published site, if it is there and still public."""
    path: str = Field("", exclude=True)


class Source(NamedTuple):
    """What a citation says."""

    kind: Cited
    id: Id
    authors: Sequence[str]
    title: str | None = None
    prompt: Wording | None = None
    nature: Nature | None = None
    game: str | None = None
    """The name of the game that was played."""
    move: int | None = None
    start_ms: int | None = None
    place: str | None = None
    day: date | None = None
    period: str | None = None
    """A date that is no single day, as it was typed."""
    version: int | None = None
    """Of an entry, a telling or a passage. The address then opens that wording, whatever becomes of it."""
    unchecked: bool = False
    """Whether a machine wrote some of the words, and nobody has checked them."""
    interviewer: str | None = None
    end_ms: int | None = None
    excerpt: str | None = None
    """Which words of a recording, as `Excerpt.code` writes it."""

    def described(self, title: Shown | None, when: Shown | None, place: Shown | None) -> Self:
        """With what is said of a recording, or of its entry, in the place of what it had."""
        source = self._replace(title=readable(title) or self.title, place=readable(place) or self.place)
        if not isinstance(when, str):
            return source
        try:
            return source._replace(day=clean_day(when))
        except Unfit:
            return source._replace(day=None, period=when)

    @property
    def path(self) -> str:
        whole = f"/{_FOLDERS.get(self.kind, 'register')}/{self.id}"
        if self.excerpt:
            return f"{whole}/excerpts/{self.excerpt}"
        return f"{whole}?version={self.version}" if self.version else whole

    @property
    def urn(self) -> str:
        part = f"?=excerpt={self.excerpt}" if self.excerpt else f"?=version={self.version}" if self.version else ""
        return f"urn:uuid:{self.id}{part}"

    @property
    def names_version(self) -> bool:
        """Every passage's address has a version, and most have no other than the first."""
        return self.version is not None and (self.kind, self.version) != ("passage", 1)

    @property
    def time(self) -> str | None:
        if self.start_ms is None:
            return None
        return minute(self.start_ms) + ("" if self.end_ms is None else f"–{minute(self.end_ms + 999)}")

    def genre(self, language: Language) -> str:
        return _LIVE_CITING[f"cite.{self.kind}"].spoken(language)

    def fiction(self, language: Language, phrases: Mapping[str, Wording] = CITING) -> str:
        """The mark that follows the title of whatever was invented."""
        return f" [{phrases['cite.fiction'].spoken(language)}]" * (self.nature == "invented")

    def machine(self, language: Language, phrases: Mapping[str, Wording] = CITING) -> str:
        """The mark of a machine's words."""
        return f" [{phrases['cite.unchecked'].spoken(language)}]" if self.unchecked else ""


class Citer(NamedTuple):
    archive: str
    base_url: str | None
    phrases: Mapping[str, Wording] = CITING

    def address(self, source: Source) -> str:
        return self.base_url + source.path if self.base_url else source.urn

    def text(self, source: Source, language: Language) -> str:
        def say(key: str) -> str:
            return self.phrases[f"cite.{key}"].spoken(language)

        quote, what = say("quoted").format, say("excerpt" if source.excerpt else source.kind)
        if source.prompt:
            what = f"{say('in_answer')} {quote(source.prompt.spoken(language))}"
        elif source.title:
            what = f"{quote(shortened(source.title, 200))}, {what}"
        *first, last = source.authors or [""]
        parts = [
            say("and").join(filter(None, [", ".join(first), last])),
            source.interviewer and f"{say('interviewer')} {source.interviewer}",
            what + source.fiction(language, self.phrases) + source.machine(language, self.phrases),
            f"{say('version')} {source.version}" if source.names_version else None,
            source.game,
            None if source.move is None else f"{say('move')} {source.move}",
            source.time and f"{say('at')} {source.time}",
            source.place and shortened(source.place, 200),
            long_date(source.day, language) if source.day else shortened(source.period or say("undated"), 200),
        ]
        said = ", ".join(filter(None, parts)).removesuffix(".")
        said = said if source.authors else said[0].upper() + said[1:]
        where = self.address(source) + ("" if self.base_url else f" ({source.path})")
        return f"{said}. {self.archive.removesuffix('.')}. {where}"


def cite(
    archive: Archive, base_url: str | None, source_in: Callable[[Language], Source], is_public: Callable[[], bool]
) -> Citation:
    """A source differs between the languages in its pseudonyms. `is_public` is asked only of what was published."""
    known, it, en = identity(archive), source_in("it"), source_in("en")
    citer = Citer(known.title, base_url, _LIVE_CITING)
    on_site = site_address(archive, known.site_address, en.path, is_public)

    def text(source: Source, language: Language) -> str:
        return citer.text(source, language) + (f" · {ALSO_AT.spoken(language)} {on_site}" if on_site else "")

    return Citation(address=citer.address(en), it=text(it, "it"), en=text(en, "en"), site_address=on_site, path=en.path)


def game_source(heading: Heading) -> Source:
    game = GAMES[heading.game]
    return Source(
        "game",
        heading.id,
        heading.players,
        title=readable(heading.title),
        nature="invented" if game.is_fiction else None,
        game=game.title,
        place=readable(heading.place),
        day=heading.played_on,
    )


def readable(text: Shown | None) -> str | None:
    return text if isinstance(text, str) else None


def shortened(text: str, most: int) -> str:
    """On one line, and cut after a word."""
    line = " ".join(text.split())
    return line if len(line) <= most else (line[:most].rpartition(" ")[0] or line[:most]).rstrip(",;:.") + "…"


def minute(milliseconds: int) -> str:
    return f"{milliseconds // 60_000}:{milliseconds // 1000 % 60:02}"


@lru_cache(maxsize=1000)
def long_date(day: date, language: Language) -> str:
    # Imported late: most commands cite nothing.
    from babel.dates import format_date

    return format_date(day, "d MMMM y", locale=language)

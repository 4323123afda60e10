"""What an export is of, what it holds, and how much of that is withheld."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import Field

from archive.publishing.export_log import Extent
from domain.media.excerpts import Excerpt
from domain.media.stretches import Stretch
from domain.play.views import View
from domain.values import Id, Words
from projections.register.filters import Filters, as_lists

LENT = ("title", "period", "place", "language")
"""The fields that an entry lends to a recording which lacks its own."""


@dataclass(frozen=True)
class Scope:
    """With nothing given, the whole archive. A `game` beside a query or a filter narrows that search."""

    game: str | None = None
    recording: str | None = None
    query: str = ""
    filters: Filters = field(default_factory=dict)
    withdrawn: bool = False
    collection: str | None = None
    """A `recording` beside it narrows it to what it holds of that one."""

    @classmethod
    def of(cls, query: str, filters: Filters, *, recording: str | None = None, withdrawn: bool = False) -> "Scope":
        """From a search's own parameters. One `game`, alone, means that whole game."""
        others = as_lists(filters)
        game = others.pop("game")[0] if len(others.get("game", ())) == 1 else None
        return cls(game, recording or None, query, others, withdrawn)

    @property
    def search(self) -> str | None:
        """As an export states it."""
        filters = [f"{facet}={value}" for facet, values in as_lists(self.filters).items() for value in values]
        words = [self.query.strip(), *filters, self.game and f"game={self.game}", "withdrawn" * self.withdrawn]
        return "; ".join(filter(None, words)).encode(errors="replace").decode() if self.extent == "search" else None

    @property
    def extent(self) -> Extent:
        if self.collection:
            return "collection"
        if self.query.strip() or self.filters or self.withdrawn:
            return "search"
        return "recording" if self.recording else "game" if self.game else "archive"


class CuePart(View):
    """What an excerpt has of one cue, in code points."""

    key: int
    text: Words
    start: int
    end: int | None
    whole: bool


class Placed(View):
    """A piece of a collection."""

    id: Id
    """For an excerpt, its recording's."""
    excerpt: Excerpt | None = None
    cues: list[CuePart] = Field(default_factory=list)
    belongs_to: Id | None = None
    """For a file that only comes along with this entry or telling."""


def quoted_only(order: Sequence[Placed]) -> set[Id]:
    """The recordings of which a collection holds nothing but excerpts."""
    return {each.id for each in order if each.excerpt} - {each.id for each in order if not each.excerpt}


class Contents(View):
    """The ids of all that one export holds."""

    games: list[Id]
    whole_games: bool
    """False if the games only say where and when the chosen items were told."""
    entries: list[Id]
    recordings: list[Id]
    chosen: list[Id] | None
    """The tellings and passages that a search found; None for all of them."""
    merged: dict[Id, Id]
    """Duplicates, and the entries that stand for them."""
    fiction: list[Id]
    """The recordings of what was invented."""
    settings: dict[Id, Id] = Field(default_factory=dict)
    """The entries that its recordings belong to, each with the one that stands for it. Unless that is among `entries`,
    the export has only what it lends them."""
    retellings: dict[Id, Excerpt | None] = Field(default_factory=dict)
    """The links that have streams of their own; an excerpt's with where its words stand today."""
    order: list[Placed] | None = None
    """Only a collection has one."""

    @property
    def only_quoted(self) -> set[Id]:
        return quoted_only(self.order or ())

    @property
    def with_files(self) -> list[Id]:
        """The recordings whose files belong to the export, as far as its level may have them."""
        without = self.only_quoted
        return [each for each in self.recordings if each not in without]

    @property
    def lenders(self) -> list[Id]:
        """The entries that are only settings."""
        return sorted(set(self.settings.values()).difference(self.entries))


class Copy(View):
    """A file that goes out in place of an original, or a clip."""

    of: Id
    """The recording or the clip."""
    media_type: str
    size: int
    sha256: str
    silenced_ms: list[Stretch]
    """In the recording's times."""


class Files(View):
    """Where an export that holds or names files does not give the original."""

    copies: list[Copy] = Field(default_factory=list)
    left_out: list[Id] = Field(default_factory=list)
    """The recordings and clips whose copies could not be made."""


class Amount(View):
    games: int = 0
    entries: int = 0
    tellings: int = 0
    passages: int = 0
    recordings: int = 0
    people: int = 0


class Gaps(View):
    """What is withheld or erased of the included games and recordings. It tells of nothing beyond them."""

    entries: int = 0
    tellings: int = 0
    """Each wording of a sentence counts."""
    passages: int = 0
    recordings: int = 0
    """Those that may be read, and not heard."""
    names: int = 0
    """People who have a pseudonym."""

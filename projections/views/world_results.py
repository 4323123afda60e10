"""The World Memory's answers."""

from domain.play.views import View
from domain.play.worlds import ElementKind
from domain.values import Id, Words
from projections.indexes.worlds import Change


class Remembered(View):
    name: str
    kind: ElementKind
    links: int


class Forgotten(Remembered):
    game: Id
    """Where it was last forgotten."""
    move: int


class World(View):
    name: str
    elements: list[Remembered]
    """The strongest first."""
    forgotten: list[Forgotten]
    """Those that have not come back, the last forgotten first."""
    fading: list[str]
    """The elements that the next scoring will forget, unless they are recalled first."""
    game: Id
    """The game and move after which the world is shown."""
    move: int
    games: list[Id]
    """Its games up to that one, in order."""
    reference: Words | None = None
    """For an archivist: what to erase its name by, until that is done."""


class Episode(View):
    change: Change
    kind: ElementKind
    links: int
    game: Id
    move: int


class Life(View):
    name: str
    links: int
    episodes: list[Episode]


class WorldLine(View):
    name: str
    games: int


class WorldList(View):
    total: int
    items: list[WorldLine]


class Scoring(View):
    game: Id
    move: int


class Tide(View):
    name: str
    kind: ElementKind
    links: list[int]
    """Just before each scoring took one away."""
    after: list[int]
    """Just after each, as its move is replayed."""
    now: int


class Tides(View):
    """How links rose and fell over a world's latest games."""

    scorings: list[Scoring]
    elements: list[Tide]
    """The strongest first, and then the forgotten."""
    earlier: Id | None
    """The game before these."""
